"""The shortest decimals of a whole array of floats: what `repr` gives, without a call per value."""

from fractions import Fraction
from functools import cache

import numpy as np

from lsq_core.exact.column import Array, Column, from_decimals

# No two decimals of 15 digits round to the same float, so one that rounds to it is its shortest.
_UNAMBIGUOUS = 1e15
_LAST_EXACT_POWER = 22  # 10**22 is a float, 10**23 is not
_REACH = 200  # within 1e±200 the products below neither overflow nor lose bits
_DOUBT = 1e-6  # far above the error of those products, in units of the 17th digit
_BLOCK = 8192  # small enough for the processor's cache


def from_floats(values: Array) -> Column | None:
    """The column of these float64 values, or None if one is not finite.

    >>> from_floats(np.array([0.1, 2.25])).fractions()
    [Fraction(1, 10), Fraction(9, 4)]
    """
    size = abs(values.item(np.abs(values).argmax()))
    if not size < np.inf:
        return None
    if short := _with_few_places(values, size):
        return short
    blocks = [_shortest(values[start : start + _BLOCK]) for start in range(0, len(values), _BLOCK)]
    return from_decimals(*map(np.concatenate, zip(*blocks, strict=True)))


def _parts(value: float) -> tuple[int, int]:
    """The digits of the shortest decimal, and how many of them follow the point."""
    mantissa, _, power = repr(value).removesuffix(".0").partition("e")
    whole, _, decimals = mantissa.partition(".")
    return int(whole + decimals), len(decimals) - int(power or 0)


def _with_few_places(values: Array, size: float) -> Column | None:
    """Measured data: guess the number of decimal places from one value and check the guess on all."""
    places = max(_parts(values.item(-1))[1], 0)
    while places <= _LAST_EXACT_POWER and size * (scale := 10.0**places) < _UNAMBIGUOUS:
        integers = values * scale
        np.rint(integers, out=integers)
        wrong = integers / scale != values
        first = wrong.argmax()
        if not wrong[first]:
            return Column(integers.astype(np.int64), 10**places, round(size * scale))
        places = max(places + 1, _parts(values.item(first))[1])
    return None


def _shortest(values: Array) -> tuple[Array, Array]:
    """Computed data: round each value to 15, 16 and 17 digits and keep the first that reads back as it."""
    sizes = np.abs(values)
    beyond = (sizes < 10.0**-_REACH) | (sizes > 10.0**_REACH)
    sizes[beyond] = 1.0
    places = 16 - np.floor(np.log10(sizes)).astype(np.int64)
    scale, scale_error = (table[places + _REACH] for table in _powers_of_ten())
    product, error = _exact_product(sizes, scale)
    hundreds = product.astype(np.int64) // 100 * 100
    tail = (product.astype(np.int64) - hundreds) + (error + sizes * scale_error)

    mantissas, exponents = np.frexp(sizes)
    half_gap = np.ldexp(scale, exponents - 54)  # a decimal nearer than this reads back as the float
    # Below a power of two the floats are twice as dense; next to a power of ten log10 may be off by one.
    doubtful = (mantissas == 0.5) | (product <= 1e16) | (product >= 1e17)
    chosen = tail
    for unit in (1, 10, 100):
        rounded = np.rint(tail / unit) * unit
        distance = np.abs(rounded - tail)
        chosen = np.where(distance < half_gap, rounded, chosen)
        doubtful |= np.abs(distance - np.minimum(half_gap, unit / 2)) < _DOUBT

    digits = (hundreds + chosen.astype(np.int64)) * np.sign(values).astype(np.int64)
    for index in np.flatnonzero(doubtful & (values != 0)).tolist():
        digits[index], places[index] = _parts(values.item(index))
    return digits, places


def _exact_product(left: Array, right: Array) -> tuple[Array, Array]:
    """Dekker's product: the rounded result, and exactly what the rounding lost."""
    (a, a_low), (b, b_low) = _halves(left), _halves(right)
    product = left * right
    return product, ((a * b - product) + a * b_low + a_low * b) + a_low * b_low


def _halves(values: Array) -> tuple[Array, Array]:
    spread = values * (2.0**27 + 1)
    high = spread - (spread - values)
    return high, values - high


@cache
def _powers_of_ten() -> tuple[Array, Array]:
    """10**k from k = -_REACH up, as the nearest float and the remainder."""
    powers = [Fraction(10) ** k for k in range(-_REACH, _REACH + 18)]
    return np.array(powers, dtype=float), np.array([float(p - Fraction(float(p))) for p in powers])
