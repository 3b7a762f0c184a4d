"""Integers that divide exactly.

A `Fraction` reduces itself after every operation, which for a few thousand samples costs more than summing
them. Run on these instead, a formula stays in integers until its last step.
"""

from fractions import Fraction


class Whole(int):
    """An integer whose quotients are fractions, not floats.

    >>> (Whole(1) + Whole(2) * Whole(3)) / -Whole(21)
    Fraction(-1, 3)
    """

    __slots__ = ()

    def __add__(self, other: int) -> "Whole":
        return Whole(self.real + other)

    def __sub__(self, other: int) -> "Whole":
        return Whole(self.real - other)

    def __mul__(self, other: int) -> "Whole":
        return Whole(self.real * other)

    def __neg__(self) -> "Whole":
        return Whole(-self.real)

    def __truediv__(self, other: int) -> Fraction:  # type: ignore[override]
        return Fraction(self.real, other.real)
