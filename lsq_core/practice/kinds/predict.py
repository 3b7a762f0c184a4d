"""Use a fitted line: predict at a new x, and judge it on two samples that it has not seen."""

import math
from collections.abc import Iterator
from fractions import Fraction

from lsq_core import book
from lsq_core import notation as n
from lsq_core.practice.parts import Columns, Exercise, Field
from lsq_core.practice.working import (
    MODEL,
    NoteWriter,
    best_line,
    distinct,
    have_denominator,
    integers,
    number,
    products,
    worked_out,
)
from lsq_core.seeded import Draws

write = NoteWriter("predict")
_FITTED, _HELD = 4, 2
_PREDICTED = n.Call(n.f, (n.x_i,))
_ERROR = n.y_i - _PREDICTED
_MSE = n.Eq(n.Symbol("MSE"), n.Sum(_ERROR**2) / _HELD)


def candidates(draws: Draws) -> Iterator[Exercise]:
    while True:
        x, y = distinct(draws, _FITTED, 0, 6), integers(draws, _FITTED, 0, 9)
        w, b, sse = best_line(x, y)
        if not (w and b and sse and have_denominator(2, w, b)):
            continue
        *held_x, new_x = draws.shuffled(each for each in range(9) if each not in x)[: _HELD + 1]
        held_y = [math.floor(book.predict(w, b, each)) + draws.integer(-3, 3) for each in held_x]
        yield _exercise([*x, *held_x], [*y, *held_y], new_x)


def _exercise(x: list[int], y: list[int], new_x: int) -> Exercise:
    w, b, sse = best_line(x[:_FITTED], y[:_FITTED])
    predictions = [book.predict(w, b, each) for each in x[_FITTED:]]
    errors = [label - each for label, each in zip(y[_FITTED:], predictions, strict=True)]
    squares, value = products(errors, errors), book.predict(w, b, new_x)
    mse, low, high = Fraction(sum(squares), _HELD), x[0], x[_FITTED - 1]
    place, other = ("inside", "outside") if low <= new_x <= high else ("outside", "inside")
    held: Columns = {n.x_i: x[_FITTED:], n.y_i: y[_FITTED:], _PREDICTED: predictions}
    asked = n.Call(n.f, (number(new_x),))
    given = n.Listing((MODEL, n.Eq(n.w, number(w)), n.Eq(n.b, number(b))), brackets="")
    return Exercise(
        "predict",
        write.note("question", given, asked=asked),
        fields=[
            Field("value", value, asked),
            Field("place", place, options=dict.fromkeys(("inside", "outside"))),
            Field("mse", mse, _MSE.sides[0]),
        ],
        mistakes=[
            write.mistake("no_b", value=w * new_x),
            write.mistake("swapped", n.b * n.x + n.w, value=b * new_x + w),
            write.mistake("backwards", (n.x - n.b) / n.w, value=(new_x - b) / w),
            write.mistake(other, place=other),
            write.mistake("sum_for_mean", mse=mse * _HELD),
            write.mistake("unsquared", mse=Fraction(sum(map(abs, errors)), _HELD)),
            write.mistake("fitted", mse=sse / _FITTED),
            write.mistake("all", mse=(sse + sum(squares)) / len(x)),
        ],
        hints=[
            write.note("hints.put_in"),
            write.note("hints.unseen", _MSE),
            write.table("hints.predictions", held),
        ],
        solution=[
            write.note(
                "solution.value",
                worked_out(n.Eq(asked, MODEL.sides[1]), {n.w: w, n.x: new_x, n.b: b}, value),
            ),
            write.note(f"solution.{place}", low=number(low), high=number(high)),
            write.table("solution.errors", {**held, _ERROR: errors, _ERROR**2: squares}),
            write.note(
                "solution.mean",
                worked_out(_MSE, {n.Sum(_ERROR**2): sum(squares)}, mse),
                fitted=number(sse / _FITTED),
            ),
        ],
        x=[x],
        y=y,
        setup={"w": w, "b": b, "predict": Fraction(new_x), "held": f"{_FITTED + 1},{_FITTED + 2}"},
    )
