"""Compute w and b from (3.7) and (3.8)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_core.errors import InputError
from lsq_core.exact import Values, read_samples
from lsq_core.line import fit_line
from lsq_core.practice.parts import Columns, Exercise, Field, Mistake, Numbers, Rule
from lsq_core.practice.rounding import roundings
from lsq_core.practice.working import (
    MODEL,
    NoteWriter,
    best_line,
    have_denominator,
    integers,
    mean,
    products,
    stated_means,
    with_whole_mean,
    worked_out,
)
from lsq_core.seeded import Draws

write = NoteWriter("line")
MAX_BY_HAND = 20


def candidates(draws: Draws) -> Iterator[Exercise]:
    m = draws.integer(4, 5)
    while True:
        x, y = with_whole_mean(draws, m, -1, 7), integers(draws, m, 0, 9)
        w, b, sse = best_line(x, y)
        if w and sse and have_denominator(10, w, b) and abs(w) >= Fraction(1, 2):
            yield _exercise(x, y, w, b)


def own_exercise(x: Values, y: Values) -> Exercise:
    """The same exercise on the reader's samples. A slip that happens to give the right answer passes.

    >>> print(*(field.answer for field in own_exercise([-1, 0, 2, 3, 7], [3, -2, 4, 1, 9]).fields))
    95/97 82/97
    """
    (feature,), labels = read_samples(x, y, one_feature=True)
    if len(labels.integers) > MAX_BY_HAND:
        raise InputError("practice.too_many", {"limit": MAX_BY_HAND})
    samples = feature.fractions(), labels.fractions()
    fit = fit_line(*samples)
    if fit.w is None or fit.b is None:
        raise InputError("practice.not_unique")
    return _exercise(*samples, fit.w, fit.b, _slopes_rounded_early(*samples))


def _slopes_rounded_early(x: Numbers, y: Numbers) -> list[Fraction]:
    """w from the usual forms of (3.7), with the means, the numerator or the denominator rounded."""
    m, squares, cross = len(x), sum(products(x, x)), sum(products(x, y))
    quotients = set()
    for x_bar in roundings(mean(x)):
        dx = [value - x_bar for value in x]
        tops = {sum(products(y, dx))}
        for y_bar in roundings(mean(y)):
            tops |= {cross - m * x_bar * y_bar, sum(products(dx, [label - y_bar for label in y]))}
        bottoms = (squares - sum(x) * mean(x), squares - m * x_bar**2, sum(products(dx, dx)))
        quotients |= {(Fraction(top), Fraction(bottom)) for top in tops for bottom in bottoms}
    quotients |= {(round(top, 2), round(bottom, 2)) for top, bottom in quotients}
    return sorted({top / bottom for top, bottom in quotients if bottom})


def _intercepts(x_bar: Fraction, y_bar: Fraction, w: Fraction) -> list[Fraction]:
    """ȳ − w·x̄, with the means and the product rounded or not."""
    terms = {w * rounded for rounded in roundings(x_bar)}
    for term in tuple(terms):
        # The product's later decimals show in b only if the subtraction cancels the earlier ones.
        terms |= roundings(term) if abs(y_bar - term) < Fraction(1, 10) else {round(term, 2)}
    return [rounded - term for rounded in roundings(y_bar) for term in terms]


def _other_lines(x: Numbers, y: Numbers) -> Iterator[Mistake]:
    """The best line through the origin, and the one that predicts x from y."""
    slope = n.Sum(n.x_i * n.y_i) / n.Sum(n.x_i**2)
    yield replace(
        write.mistake("no_b", slope, w=Fraction(sum(products(x, y)), sum(products(x, x))), b=Fraction(0)),
        alone={"w": write.note("alone.origin_slope", slope), "b": write.note("alone.zero_b")},
    )
    swapped = fit_line(y, x)
    if swapped.w is not None and swapped.b is not None:
        yield write.mistake_in_all("swapped", {"w": swapped.w, "b": swapped.b})


def _exercise(
    x: Numbers, y: Numbers, w: Fraction, b: Fraction, rounded_early: Sequence[Fraction] = ()
) -> Exercise:
    m, x_bar, y_bar = len(x), mean(x), mean(y)
    weighted = [label * (value - x_bar) for value, label in zip(x, y, strict=True)]
    sxx = sum(products(x, x))
    top, squares = n.Sum(n.y_i * (n.x_i - n.x_bar)), n.Sum(n.x_i**2)
    known: dict[n.Expr, Fraction | int] = {
        n.m: m, n.w: w, n.x_bar: x_bar, n.y_bar: y_bar, n.Sum(n.x_i): sum(x),
        squares: sxx, top: sum(weighted),
    }  # fmt: skip
    inverted = [write.mistake("upside_down", w=1 / w)] if w else []
    from_w = Rule(("w",), lambda w: _intercepts(x_bar, y_bar, w))
    added = Rule(("w",), lambda w: _intercepts(x_bar, y_bar, -w))
    undivided = Rule(("w",), lambda w: [sum(y) - w * sum(x)])
    columns: Columns = {n.x_i: x, n.y_i: y, n.x_i**2: products(x, x), top.body: weighted}
    return Exercise(
        "line",
        write.note("question", model=MODEL),
        fields=[Field("w", w, n.w, rounded_early=rounded_early), Field("b", b, n.b, follows=from_w)],
        mistakes=[
            *_other_lines(x, y),
            *inverted,
            write.mistake("mean_for_sum", top / (squares - n.x_bar**2), w=sum(weighted) / (sxx - x_bar**2)),
            write.mistake("sign_w", w=-w),
            write.later_mistake("sign_b", added, n.y_bar + n.w * n.x_bar, b=y_bar + w * x_bar),
            write.later_mistake("sum_for_mean", undivided, n.Sum(n.y_i - n.w * n.x_i), b=m * b),
        ],
        hints=[
            write.note("hints.means"),
            write.note("hints.formulas", equation("3.7"), equation("b_means")),
            write.table("hints.sums", columns),
        ],
        solution=[
            write.table("solution.sums", columns, means=stated_means(x, y)),
            write.note("solution.w", worked_out(equation("3.7"), known, w)),
            write.note("solution.b", worked_out(equation("b_means"), known, b)),
        ],
        x=[x],
        y=y,
    )
