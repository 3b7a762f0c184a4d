"""Compute the gradient in matrix form, the book's (3.10)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from lsq_core import notation as n
from lsq_core.descent import loss_scale
from lsq_core.linear import normal_equations
from lsq_core.practice.parts import Exercise, Field, Mistake
from lsq_core.practice.working import (
    Writer,
    filled,
    integers,
    loss_formula,
    loss_symbol,
    numbers,
    products,
    scale_slips,
    slope_scale,
)
from lsq_core.seeded import Draws

write = Writer("gradient")
_ERROR = n.X * n.theta - n.y_vec
_PARAMETERS = {"w1": n.Symbol("w", "1"), "w2": n.Symbol("w", "2"), "b": n.b}
_SAMPLES = 4  # X is then 4 × 3, not square, so a missing transpose cannot go unnoticed


def candidates(draws: Draws) -> Iterator[Exercise]:
    loss = draws.choice(("sse", "half_mse"))
    while True:
        x = [integers(draws, _SAMPLES, 0, 2) for _ in range(2)]
        theta = [draws.choice((-1, 1, 2)) for _ in _PARAMETERS]
        yield _exercise(x, integers(draws, _SAMPLES, 0, 6), loss, theta)


def _exercise(x: list[list[int]], y: list[int], loss: str, theta: list[int]) -> Exercise:
    columns = [*x, [1] * _SAMPLES]
    rows = list(zip(*columns, strict=True))
    equations = normal_equations([row[:-1] for row in rows], y)
    scale = 2 * loss_scale(loss, _SAMPLES)

    def gradient_at(point: Sequence[int], factor: Fraction | int = 1) -> list[Fraction]:
        return [factor * scale * half for half in equations.half_gradient(list(map(Fraction, point)))]

    def mistake(name: str, values: Sequence[Fraction]) -> Mistake:
        return write.mistake(name, **dict(zip(_PARAMETERS, values, strict=True)))

    gradient, symbol = gradient_at(theta), loss_symbol(loss)
    predictions = [sum(products(row, theta)) for row in rows]
    errors = numbers(predicted - label for predicted, label in zip(predictions, y, strict=True))
    formula = n.Eq(n.Gradient(symbol), slope_scale(loss) * n.X.T * _ERROR)
    givens = (n.Eq(n.X, n.matrix(rows)), n.Eq(n.y_vec, numbers(y)), n.Eq(n.theta, numbers(theta)))
    factor = filled(slope_scale(loss), {n.m: _SAMPLES})
    return Exercise(
        "gradient",
        write.note(
            "question",
            n.Listing(givens, brackets=""),
            loss=loss_formula(loss, _ERROR.T * _ERROR),
            theta=n.Eq(n.theta, n.Listing(tuple(_PARAMETERS.values()), ";")),
        ),
        fields=[
            Field(name, slope, n.Partial(symbol, parameter))
            for (name, parameter), slope in zip(_PARAMETERS.items(), gradient, strict=True)
        ],
        mistakes=[
            *(mistake(name, gradient_at(theta, slip)) for name, slip in scale_slips(loss, _SAMPLES).items()),
            mistake("sign", gradient_at(theta, -1)),
            mistake("no_b", gradient_at([*theta[:-1], 0])),
        ],
        hints=[
            write.note("hints.formula", formula),
            write.note("hints.predictions", n.Eq(n.X * n.theta, numbers(predictions))),
            write.note("hints.errors", n.Eq(_ERROR, errors)),
        ],
        solution=[
            write.note("solution.errors", n.Eq(_ERROR, numbers(predictions) - numbers(y), errors)),
            write.note(
                "solution.product",
                n.Eq(*formula.sides, factor * n.matrix(columns) * errors, numbers(gradient)),
            ),
        ],
        x=x,
        y=y,
        setup={"loss": loss, "theta": ",".join(map(str, theta))},
    )
