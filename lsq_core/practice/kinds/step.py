"""Take one step of gradient descent."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from lsq_core import book
from lsq_core import notation as n
from lsq_core.descent import descend, loss_scale
from lsq_core.practice.parts import Columns, Exercise, Field, Rule
from lsq_core.practice.working import (
    NoteWriter,
    distinct,
    have_denominator,
    integers,
    loss_formula,
    loss_symbol,
    number,
    products,
    slope_scale,
    worked_out,
    wrong_scales,
)
from lsq_core.seeded import Draws

write = NoteWriter("step")
ERROR = n.w * n.x_i + n.b - n.y_i
_RATES = {"sse": ("0.01", "0.02"), "mse": ("0.05", "0.1"), "half_mse": ("0.1", "0.2")}
_NEW_W, _NEW_B = n.Symbol("w", "1"), n.Symbol("b", "1")


def candidates(draws: Draws) -> Iterator[Exercise]:
    loss = draws.choice(book.LOSSES)
    rate = Fraction(draws.choice(_RATES[loss]))
    while True:
        x, y = distinct(draws, 3, 0, 4), integers(draws, 3, 0, 8)
        w, b = draws.choice((-1, 1, 2, 3)), draws.choice((-2, -1, 1, 2))
        slopes = _slopes(x, y, loss, w, b)
        if (
            all(slopes)
            and have_denominator(1, *slopes)
            and rate < descend(x, y, steps=0, loss=loss).max_rate * 0.99
        ):
            yield exercise_on(x, y, loss, rate, w, b)


def _slopes(x: list[int], y: list[int], loss: str, w: Fraction | int, b: int) -> list[Fraction]:
    sums = book.Sums(*map(sum, zip(*map(book.summands, x, y), strict=True)))
    return [loss_scale(loss, len(x)) * slope for slope in book.gradient(sums, w, b)]


def exercise_on(x: list[int], y: list[int], loss: str, rate: Fraction, w: int, b: int) -> Exercise:
    def after(slopes: Sequence[Fraction], factor: Fraction | int = 1) -> dict[str, Fraction]:
        return {"w": w - factor * rate * slopes[0], "b": b - factor * rate * slopes[1]}

    def b_using(other_w: Fraction) -> Fraction:
        return after(_slopes(x, y, loss, other_w, b))["b"]

    slopes = _slopes(x, y, loss, w, b)
    new_w, new_b = after(slopes).values()
    wrong_factors = wrong_scales(loss, len(x)) | {"sign": Fraction(-1), "no_rate": 1 / rate}
    errors = [w * value + b - label for value, label in zip(x, y, strict=True)]
    columns: Columns = {n.x_i: x, n.y_i: y, ERROR: errors, ERROR * n.x_i: products(errors, x)}
    by_w, by_b = n.Partial(loss_symbol(loss), n.w), n.Partial(loss_symbol(loss), n.b)
    derivatives = [
        n.Eq(by_w, slope_scale(loss) * n.Sum(ERROR * n.x_i)),
        n.Eq(by_b, slope_scale(loss) * n.Sum(ERROR)),
    ]
    updates = [n.Eq(_NEW_W, n.w - n.eta * by_w), n.Eq(_NEW_B, n.b - n.eta * by_b)]
    known: dict[n.Expr, Fraction | int] = {n.Sum(head): sum(cells) for head, cells in columns.items()}
    known |= {n.m: len(x), n.w: w, n.b: b, n.eta: rate, by_w: slopes[0], by_b: slopes[1]}
    return Exercise(
        "step",
        write.note(
            "question",
            loss_formula(loss),
            start=n.Eq(n.Listing((n.w, n.b)), n.Listing((number(w), number(b)))),
            rate=n.Eq(n.eta, number(rate)),
        ),
        fields=[Field("w", new_w, _NEW_W), Field("b", new_b, _NEW_B)],
        mistakes=[
            *(
                mistake
                for name, wrong in wrong_factors.items()
                for mistake in write.mistake_in_each(name, after(slopes, wrong))
            ),
            write.mistake_in_all("no_b", after(_slopes(x, y, loss, w, 0))),
            write.mistake_in_all("swapped", after(_slopes(y, x, loss, w, b))),
            write.mistake("no_x", w=w - rate * slopes[1]),
            write.later_mistake("new_w", Rule(("w",), lambda w: [b_using(w)]), b=b_using(new_w)),
        ],
        hints=[
            write.note("hints.update", n.Listing(tuple(updates), brackets="")),
            write.note("hints.slopes", *derivatives),
            write.table("hints.errors", columns),
        ],
        solution=[
            write.table("solution.errors", columns),
            write.note("solution.slopes", *map(worked_out, derivatives, [known] * 2, slopes)),
            write.note("solution.update", *map(worked_out, updates, [known] * 2, (new_w, new_b))),
        ],
        x=[x],
        y=y,
        setup={"loss": loss, "rate": rate, "w": Fraction(w), "b": Fraction(b)},
    )
