"""A straight cut through a quadratic loss, as live values. Along any cut the loss is a parabola."""

import math
from dataclasses import dataclass
from typing import Literal

from lsq_core import book
from lsq_ui.boards.functions import as_exact, as_float, atan, cos, first, sin, sqrt
from lsq_ui.boards.lines import Line, sums_behind
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.values import BoardError, Operand, Value, as_value, where

DEGREE = math.pi / 180


@dataclass(frozen=True, eq=False)
class Curvatures:
    """The least and the greatest curvature of any cut, and the angle of the flattest, from 0° to 180°."""

    least: Value
    greatest: Value
    flattest: Value
    product: Value
    """Of the two, exactly: AC − B²."""

    def at(self, angle: Value) -> Value:
        """A cos²φ + 2B cos φ sin φ + C sin²φ, in a form that keeps the digits of the least."""
        return self.least + (self.greatest - self.least) * sin((angle - self.flattest) * DEGREE) ** 2


def curvatures(loss: Operand) -> Curvatures:
    A, B, C = book.curvature(sums_behind(loss))
    middle, swing = as_float(A + C) / 2, sqrt(((A - C) / 2) ** 2 + B**2)
    # The one nearer zero is AC − B² over the other, and so is zero exactly when AC − B² is.
    far = where(middle < 0, middle - swing, middle + swing)
    product = book.determinant(A, B, C)
    near = (product / far).otherwise(0)
    lean = (atan(2 * B / (A - C)) / (2 * DEGREE)).otherwise(where(B > 0, 45, -45))
    flattest = first([(0, swing == 0), (lean + 90, A >= C), (lean + 180, lean < 0)], lean)
    return Curvatures(where(middle < 0, far, near), where(middle < 0, near, far), as_exact(flattest), product)


def _flattest_direction(sums: book.Sums, least: Value) -> tuple[Value, Value]:
    """An eigenvector of length 1. With x far from zero, an angle has too few digits to stay in the valley."""
    A, B, C = book.curvature(sums)
    along_w, along_b = where(A >= C, -B, where(B > 0, least - C, C - least)), where(A >= C, A - least, abs(B))
    length = as_exact(sqrt(along_w**2 + along_b**2))
    round_bowl = (A == C) & (B == 0)
    return where(round_bowl, 1, along_w / length), where(round_bowl, 0, along_b / length)


class Cut:
    """It passes `through` a line, along "w", along "b", or at an angle to the w axis, in degrees.

    While the angle is undefined, it is that of the flattest cut. A place on the cut is a value of w or of b;
    at an angle it is the distance from `through`, and the present one is `at`. `line`, `height` and `slope`
    are those of the present place, and `flat` is the place where the slope is zero.
    """

    def __init__(
        self, loss: Operand, through: Line, along: Literal["w", "b"] | Operand, at: Operand = 0
    ) -> None:
        self.loss, self.through, self.sums = as_value(loss), through, sums_behind(loss)
        A, _, C = book.curvature(self.sums)
        self.letter = along if isinstance(along, str) else ""
        self.turn = None if self.letter else as_value(along)
        self.direction: tuple[Operand, Operand]
        if self.turn is not None:
            bends = curvatures(loss)
            self.angle = self.turn.otherwise(bends.flattest)
            along_w, along_b = _flattest_direction(self.sums, as_exact(bends.least))
            turned = self.turn * DEGREE
            self.direction = (
                as_exact(cos(turned)).otherwise(along_w),
                as_exact(sin(turned)).otherwise(along_b),
            )
            self.curvature = as_exact(bends.at(self.angle))
            self._origin, self.place = as_value(0), as_value(at)
        elif self.letter in ("w", "b"):
            self.direction, self.curvature = ((1, 0), A) if self.letter == "w" else ((0, 1), C)
            self._origin = self.place = getattr(through, self.letter)
        else:
            raise BoardError(f'A Cut runs along "w", along "b" or at an angle, not along {along!r}.')
        by_w, by_b = book.gradient(self.sums, through.w, through.b)
        self._slope = by_w * self.direction[0] + by_b * self.direction[1]
        self.flat: Value = self._origin - self._slope / self.curvature
        self.line, self.height = self.line_at(self.place), self.height_at(self.place)
        self.slope: Value = self._slope + self.curvature * (self.place - self._origin)

    def line_at(self, place: Value) -> Line:
        away = place - self._origin
        return Line(self.through.w + away * self.direction[0], self.through.b + away * self.direction[1])

    def height_at(self, place: Value) -> Value:
        away, start = place - self._origin, book.loss(self.sums, self.through.w, self.through.b)
        return as_value(start + away * (self._slope + away * self.curvature / 2))

    def moved_to(self, place: Value) -> dict[Setting, Operand]:
        """The settings that bring the present place there. There are none if it cannot move."""
        if not self.letter:
            return {self.place: place} if isinstance(self.place, Setting) else {}
        held = (self.through.w, self.through.b)
        values = (place if letter == self.letter else value for letter, value in zip("wb", held, strict=True))
        return dict(zip(self.through.look["moves"] or (), values, strict=False))  # type: ignore[call-overload]
