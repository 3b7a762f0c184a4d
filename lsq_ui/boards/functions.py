"""The letters and functions that a board's formulas are written with."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction

from lsq_core import book
from lsq_ui.boards.values import Operand, Value, as_value, variable, where

LONGEST_CONSTANT = 80

x, y = variable("x"), variable("y")
"""One sample."""
w, b = variable("w"), variable("b")
"""Any line."""


def total(term: Operand, held_out: bool = False) -> Value:
    """Σ over the samples of a formula in x and y. See `Scatter` for those that are `held_out`."""
    return Value("total", term, detail="held" * held_out, binds="xy")


sums = book.Sums(*map(total, book.summands(x, y)))


def first(cases: Iterable[tuple[Operand, Operand]], otherwise: Operand = None) -> Value:
    """Of (result, condition) pairs, the first result whose condition holds."""
    value = as_value(otherwise)
    for result, condition in reversed(list(cases)):
        value = where(condition, result, value)
    return value


def larger(one: Operand, other: Operand) -> Value:
    return where(as_value(one) < other, other, one)


def smaller(one: Operand, other: Operand) -> Value:
    return where(as_value(other) < one, other, one)


def rounded(value: Operand, step: Operand = 1) -> Value:
    """The nearest multiple of the step."""
    return math.floor(as_value(value) / step + Fraction(1, 2)) * as_value(step)


def as_float(value: Operand) -> Value:
    """The nearest float. Arithmetic stays exact until it meets one."""
    return Value("float", value)


def as_exact(value: Operand) -> Value:
    """A float's shortest decimal."""
    return Value("exact", value)


def shortened(value: Fraction) -> Value:
    """A number worked out in Python. Of a very long one, the browser gets only the first digits."""
    if max(abs(value.numerator), value.denominator) < 10**LONGEST_CONSTANT:
        return as_value(value)
    return Value("number", detail=str(Context(LONGEST_CONSTANT).divide(value.numerator, value.denominator)))


def sqrt(value: Operand) -> Value:
    return Value("function", value, detail="sqrt")


def log(value: Operand) -> Value:
    """The natural logarithm, undefined unless the value is positive."""
    return Value("function", value, detail="log")


ln_y = as_exact(log(y))
"""Of one sample. Only the logarithm is rounded: what is computed from it stays exact."""


def log10(value: Operand) -> Value:
    return Value("function", value, detail="log10")


def place_value(size: Operand) -> Value:
    """That of its first digit: 100 for 345."""
    return as_exact(10 ** math.floor(log10(size)))


def exp(value: Operand) -> Value:
    return Value("function", value, detail="exp")


def sin(value: Operand) -> Value:
    return Value("function", value, detail="sin")


def cos(value: Operand) -> Value:
    return Value("function", value, detail="cos")


def atan(value: Operand) -> Value:
    return Value("function", value, detail="atan")


@dataclass(frozen=True, eq=False)
class Axis:
    """An axis of the plot of the samples. `grid` is the tidy step that a drag snaps to."""

    low: Value
    span: Value
    grid: Value

    def at(self, share: float) -> Value:
        """The tidy value this far along, from 0 to 1."""
        return rounded(self.low + share * self.span, self.grid)


x_axis, y_axis = (
    Axis(*(Value("axis", detail=f"{letter} {part}") for part in ("low", "span", "grid"))) for letter in "xy"
)
