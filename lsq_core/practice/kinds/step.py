"""Take one step of gradient descent."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from lsq_core import notation as n
from lsq_core.descent import descend, loss_scale
from lsq_core.linear import normal_equations
from lsq_core.practice.parts import Columns, Exercise, Field, Mistake
from lsq_core.practice.working import (
    LOSSES,
    Writer,
    distinct,
    integers,
    is_tidy,
    loss_formula,
    loss_symbol,
    number,
    products,
    scale_slips,
    slope_scale,
    worked,
)
from lsq_core.seeded import Draws

write = Writer("step")
ERROR = n.w * n.x_i + n.b - n.y_i
_RATES = {"sse": ("0.01", "0.02"), "mse": ("0.05", "0.1"), "half_mse": ("0.1", "0.2")}
_NEW_W, _NEW_B = n.Symbol("w", "1"), n.Symbol("b", "1")


def candidates(draws: Draws) -> Iterator[Exercise]:
    loss = draws.choice(LOSSES)
    rate = Fraction(draws.choice(_RATES[loss]))
    while True:
        x, y = distinct(draws, 3, 0, 4), integers(draws, 3, 0, 8)
        w, b = draws.choice((-1, 1, 2, 3)), draws.choice((-2, -1, 1, 2))
        slopes = _slopes(x, y, loss, w, b)
        if all(slopes) and is_tidy(1, *slopes) and rate < descend(x, y, steps=0, loss=loss).max_rate * 0.99:
            yield _exercise(x, y, loss, rate, w, b)


def _slopes(x: list[int], y: list[int], loss: str, w: Fraction | int, b: int) -> list[Fraction]:
    half = normal_equations(x, y).half_gradient([Fraction(w), Fraction(b)])
    return [2 * loss_scale(loss, len(x)) * slope for slope in half]


def _exercise(x: list[int], y: list[int], loss: str, rate: Fraction, w: int, b: int) -> Exercise:
    def after(slopes: Sequence[Fraction], factor: Fraction | int = 1) -> tuple[Fraction, Fraction]:
        return w - factor * rate * slopes[0], b - factor * rate * slopes[1]

    def mistake(name: str, result: tuple[Fraction, Fraction]) -> Mistake:
        return write.mistake(name, w=result[0], b=result[1])

    slopes = _slopes(x, y, loss, w, b)
    new_w, new_b = after(slopes)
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
            *(mistake(name, after(slopes, factor)) for name, factor in scale_slips(loss, len(x)).items()),
            mistake("sign", after(slopes, -1)),
            mistake("no_rate", after(slopes, 1 / rate)),
            mistake("no_b", after(_slopes(x, y, loss, w, 0))),
            mistake("swapped", after(_slopes(y, x, loss, w, b))),
            write.mistake("no_x", w=w - rate * slopes[1]),
            write.mistake("new_w", b=after(_slopes(x, y, loss, new_w, b))[1]),
        ],
        hints=[
            write.note("hints.update", n.Listing(tuple(updates), brackets="")),
            write.note("hints.slopes", *derivatives),
            write.table("hints.errors", columns),
        ],
        solution=[
            write.table("solution.errors", columns),
            write.note("solution.slopes", *map(worked, derivatives, [known] * 2, slopes)),
            write.note("solution.update", *map(worked, updates, [known] * 2, (new_w, new_b))),
        ],
        x=[x],
        y=y,
        setup={"loss": loss, "rate": rate, "w": Fraction(w), "b": Fraction(b)},
    )
