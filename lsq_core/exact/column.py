"""A column of numbers as integers over one denominator, so that numpy can sum it without rounding."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lsq_core.errors import InputError
from lsq_core.exact.number import TOO_LONG
from lsq_core.limits import MAX_EXACT_DIGITS

Array: TypeAlias = NDArray[Any]


class Column(NamedTuple):
    """Value i is `integers[i] * 10**shifts[i] / denominator`.

    The shifts let numbers of very different sizes share a denominator and still be machine integers.
    """

    integers: Array
    denominator: int
    bound: int  # no integer is larger in size
    shifts: Array | None = None
    float_type: type[np.floating[Any]] | None = np.float64  # None if given as ints, Fractions or Decimals

    @property
    def is_decimal(self) -> bool:
        """Whether every value is a decimal that ends: then the denominator divides a power of ten."""
        return pow(10, self.denominator.bit_length(), self.denominator) == 0

    def at(self, row: int) -> Fraction:
        """One value."""
        shift = 0 if self.shifts is None else self.shifts.item(row)
        return Fraction(self.integers.item(row) * 10**shift, self.denominator)

    def fractions(self) -> list[Fraction]:
        """All the values."""
        return [self.at(row) for row in range(len(self.integers))]

    def numerators(self) -> Array:
        """Of all the values, as Python's integers."""
        integers = self.integers.astype(object)
        return integers if self.shifts is None else np.asarray(integers * 10 ** self.shifts.astype(object))

    def floats(self, shift: Fraction = Fraction(0), unit: Fraction = Fraction(1)) -> Array:
        """The float nearest to each (value − shift) / unit."""
        factor, offset = (
            shift.denominator * unit.denominator,
            shift.numerator * unit.denominator * self.denominator,
        )
        below = self.denominator * shift.denominator * unit.numerator
        fits_floats = (
            self.shifts is None and max((self.bound + 1) * factor + abs(offset), abs(below)) <= 2**53
        )
        numerators = self.integers if fits_floats else self.numerators()
        return np.array((numerators * factor - offset) / below, dtype=float)


def from_integers(integers: Array, denominator: int = 1, shifts: Array | None = None) -> Column:
    """The column of these numerators."""
    return Column(integers, denominator, max(int(integers.max()), -int(integers.min())), shifts)


def from_decimals(digits: Array, places: Array) -> Column:
    """The column of `digits[i] / 10**places[i]`.

    >>> from_decimals(np.array([15, 2]), np.array([1, 3]))[:2]
    (array([1500,    2]), 1000)
    """
    most = max(int(places.max()), 0)
    shifts = most - places
    column = from_integers(digits, 10**most, shifts)
    if max(column.bound, 1) * 10 ** int(shifts.max()) < 2**63:
        return from_integers(digits * 10**shifts, 10**most)
    return column


def from_fractions(values: Sequence[Fraction | int], name: str) -> Column:
    """The column of any rationals."""
    denominators = {value.denominator for value in values}
    common = common_denominator(denominators, name)
    factors = {denominator: common // denominator for denominator in denominators}
    integers = [value.numerator * factors[value.denominator] for value in values]
    bound = _within_limit(max(max(integers), -min(integers)), name)
    return Column(
        np.array(integers, dtype=np.int64 if bound < 2**63 else object), common, bound, float_type=None
    )


def common_denominator(denominators: Iterable[int], name: str) -> int:
    """The least one. That of 1, 1/2, …, 1/100000 has 43,000 digits, so it is refused as it grows."""
    common = 1
    for denominator in denominators:
        common = _within_limit(math.lcm(common, denominator), name)
    return common


def _within_limit(integer: int, name: str) -> int:
    if integer >= TOO_LONG:
        raise InputError("samples.too_long", {"name": name, "limit": MAX_EXACT_DIGITS})
    return integer
