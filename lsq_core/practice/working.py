"""What several kinds of exercise draw and write in the same way."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeAlias, cast

from lsq_core import notation as n
from lsq_core.formatting import exact_text
from lsq_core.line import fit_line
from lsq_core.practice.parts import Answer, Columns, Mistake, Note, Numbers, Rule
from lsq_core.seeded import Draws

KnownValues: TypeAlias = Mapping[n.Expr, Fraction | int]

L = n.Symbol("L")
DX, DY = n.x_i - n.x_bar, n.y_i - n.y_bar
MODEL = n.Eq(n.Call(n.f, (n.x,)), n.w * n.x + n.b)
_LONGEST_DENOMINATOR = 1000
_SUMMED = n.Sum((n.y_i - n.w * n.x_i - n.b) ** 2)
_SCALE: dict[str, n.Expr] = {"mse": 1 / n.m, "half_mse": 1 / (2 * n.m)}
_SLOPE_SCALE: dict[str, n.Expr] = {"sse": n.Number(2), "mse": 2 / n.m, "half_mse": 1 / n.m}


def number(value: Fraction | int) -> n.Number:
    """Exactly: a short decimal where there is one, otherwise a stacked fraction."""
    return n.Number(exact_text(value) if 1000 % value.denominator == 0 else Fraction(value))


def numbers(values: Iterable[Fraction | int]) -> n.Matrix:
    return n.column(map(number, values))


def with_numbers(formula: n.Expr, known: KnownValues) -> n.Expr:
    return n.substitute(formula, {part: number(value) for part, value in known.items()})


def worked_out(formula: n.Relation, known: KnownValues, value: Fraction | int) -> n.Relation:
    """name = formula = the formula with its numbers = value.

    Exact while the fractions are short. Otherwise it is rounded, with enough digits to check on a calculator.
    """
    name, body = formula.sides
    parts = set(n.walk(body))
    used = {part: each for part, each in known.items() if part in parts}
    if any(each.denominator > _LONGEST_DENOMINATOR for each in (*used.values(), value)):
        slots = {part: n.Slot(f"known{place}") for place, part in enumerate(used)}
        line = n.Eq(name, body, n.substitute(body, dict(slots)), n.Slot("result"))
        rounded = n.worked(line, result=value, **{slots[part].name: each for part, each in used.items()})
        return cast(n.Relation, rounded)
    sides = name, body, with_numbers(body, known), number(value)
    return n.Eq(*{n.latex(side): side for side in sides}.values())


def have_denominator(denominator: int, *values: Fraction) -> bool:
    """Whether every value can be written over this denominator, which keeps work by hand short."""
    return all(denominator % value.denominator == 0 for value in values)


def products(first: Numbers, second: Numbers) -> Numbers:
    return [a * b for a, b in zip(first, second, strict=True)]


def mean(values: Numbers) -> Fraction:
    return Fraction(sum(values), len(values))


def stated_means(x: Numbers, y: Numbers) -> n.Listing:
    return n.Listing((n.Eq(n.x_bar, number(mean(x))), n.Eq(n.y_bar, number(mean(y)))), brackets="")


def centred_columns(x: Numbers, y: Numbers) -> Columns:
    """The deviations from the means, and the terms of Sxx and Sxy."""
    dx, dy = ([value - mean(column) for value in column] for column in (x, y))
    return {DX: dx, DY: dy, DX**2: products(dx, dx), DX * DY: products(dx, dy)}


def best_line(x: Numbers, y: Numbers) -> tuple[Fraction, Fraction, Fraction]:
    """w, b and E, for x that are not all equal."""
    fit = fit_line(x, y)
    assert fit.w is not None and fit.b is not None
    return fit.w, fit.b, fit.sse


def integers(draws: Draws, count: int, low: int, high: int) -> list[int]:
    return [draws.integer(low, high) for _ in range(count)]


def distinct(draws: Draws, count: int, low: int, high: int) -> list[int]:
    return sorted(draws.shuffled(range(low, high + 1))[:count])


def with_whole_mean(draws: Draws, count: int, low: int, high: int) -> list[int]:
    """Distinct x in rising order, with a mean that is whole and not zero."""
    while True:
        x = distinct(draws, count, low, high)
        if sum(x) and sum(x) % count == 0:
            return x


def loss_symbol(loss: str) -> n.Symbol:
    """E is the book's sum; L is an average."""
    return n.E if loss == "sse" else L


def loss_formula(loss: str, summed: n.Expr = _SUMMED) -> n.Relation:
    return n.Eq(loss_symbol(loss), _SCALE[loss] * summed if loss in _SCALE else summed)


def slope_scale(loss: str) -> n.Expr:
    """The factor in front of the loss's derivatives: 2, 2/m or 1/m."""
    return _SLOPE_SCALE[loss]


def wrong_scales(loss: str, m: int) -> dict[str, Fraction]:
    """The ways to get that factor wrong, and what each multiplies a derivative by."""
    two = {"extra_two": Fraction(2)} if loss == "half_mse" else {"lost_two": Fraction(1, 2)}
    return two | ({"mean_for_sum": Fraction(1, m)} if loss == "sse" else {"sum_for_mean": Fraction(m)})


class NoteWriter:
    """Makes a kind's notes, with the keys under which the pages keep their words."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def note(self, key: str, *formulas: n.Expr, **values: n.Expr) -> Note:
        return Note(f"{self.kind}.{key}", formulas, values)

    def table(self, key: str, columns: Columns, **values: n.Expr) -> Note:
        return Note(f"{self.kind}.{key}", values=values, table=columns)

    def mistake(self, name: str, *working: n.Expr, **answers: Answer) -> Mistake:
        return Mistake(self.note(f"mistakes.{name}", *working), answers)

    def mistake_in_each(self, name: str, answers: Mapping[str, Answer]) -> list[Mistake]:
        """A slip that can be made in one field and not in the next. Its words speak of one field."""
        return [Mistake(self.note(f"mistakes.{name}"), {field: answer}) for field, answer in answers.items()]

    def mistake_in_all(self, name: str, answers: Mapping[str, Answer]) -> Mistake:
        """A slip in working that the fields share, with more careful words for one that fits alone."""
        alone = dict.fromkeys(answers, self.note(f"alone.{name}"))
        return Mistake(self.note(f"mistakes.{name}"), answers, alone)

    def later_mistake(self, name: str, rule: Rule, *working: n.Expr, **answer: Answer) -> Mistake:
        """A slip in working out one field from earlier ones."""
        return Mistake(self.note(f"mistakes.{name}", *working), answer, follows=rule)
