"""Compute the gradient in matrix form, the book's (3.10)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from lsq_core import notation as n
from lsq_core.descent import loss_scale
from lsq_core.linear import normal_equations
from lsq_core.practice.parts import Exercise, Field
from lsq_core.practice.working import (
    NoteWriter,
    integers,
    loss_formula,
    loss_symbol,
    numbers,
    products,
    slope_scale,
    with_numbers,
    wrong_scales,
)
from lsq_core.seeded import Draws

write = NoteWriter("gradient")
_ERROR = n.X * n.theta - n.y_vec
_PARAMETERS = {"w1": n.Symbol("w", "1"), "w2": n.Symbol("w", "2"), "b": n.b}
_SAMPLES = 4  # X is then 4 × 3, not square, so a missing transpose cannot go unnoticed


def candidates(draws: Draws) -> Iterator[Exercise]:
    loss = draws.choice(("sse", "half_mse"))
    while True:
        x = [integers(draws, _SAMPLES, 0, 2) for _ in range(2)]
        theta = [draws.choice((-1, 1, 2)) for _ in _PARAMETERS]
        yield exercise_on(x, integers(draws, _SAMPLES, 0, 6), loss, theta)


def exercise_on(x: list[list[int]], y: list[int], loss: str, theta: list[int]) -> Exercise:
    columns = [*x, [1] * _SAMPLES]
    rows = list(zip(*columns, strict=True))
    equations = normal_equations([row[:-1] for row in rows], y)
    scale = 2 * loss_scale(loss, _SAMPLES)

    def gradient_at(point: Sequence[int], factor: Fraction | int = 1) -> dict[str, Fraction]:
        halves = equations.half_gradient(list(map(Fraction, point)))
        return {name: factor * scale * half for name, half in zip(_PARAMETERS, halves, strict=True)}

    gradient, symbol = gradient_at(theta), loss_symbol(loss)
    predictions = [sum(products(row, theta)) for row in rows]
    errors = numbers(predicted - label for predicted, label in zip(predictions, y, strict=True))
    formula = n.Eq(n.Gradient(symbol), slope_scale(loss) * n.X.T * _ERROR)
    givens = (n.Eq(n.X, n.matrix(rows)), n.Eq(n.y_vec, numbers(y)), n.Eq(n.theta, numbers(theta)))
    factor = with_numbers(slope_scale(loss), {n.m: _SAMPLES})
    wrong_factors = wrong_scales(loss, _SAMPLES) | {"sign": Fraction(-1)}
    return Exercise(
        "gradient",
        write.note(
            "question",
            n.Listing(givens, brackets=""),
            loss=loss_formula(loss, _ERROR.T * _ERROR),
            theta=n.Eq(n.theta, n.Listing(tuple(_PARAMETERS.values()), ";")),
        ),
        fields=[Field(name, slope, n.Partial(symbol, _PARAMETERS[name])) for name, slope in gradient.items()],
        mistakes=[
            *(
                mistake
                for name, wrong in wrong_factors.items()
                for mistake in write.mistake_in_each(name, gradient_at(theta, wrong))
            ),
            write.mistake_in_all("no_b", gradient_at([*theta[:-1], 0])),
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
                n.Eq(*formula.sides, factor * n.matrix(columns) * errors, numbers(gradient.values())),
            ),
        ],
        x=x,
        y=y,
        setup={"loss": loss, "theta": ",".join(map(str, theta))},
    )
