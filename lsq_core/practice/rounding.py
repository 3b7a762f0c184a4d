"""How far an answer may be rounded: to two decimals or two significant digits, whichever is more."""

import math
from fractions import Fraction
from functools import lru_cache

_EXTRA_PLACES = 4


def coarsest_place(value: Fraction) -> Fraction:
    """The last place that a rounding of `value` must keep."""
    place = Fraction(1, 100)
    while 0 < abs(value) < 10 * place:
        place /= 10
    return place


@lru_cache(maxsize=256)
def roundings(value: Fraction) -> frozenset[Fraction]:
    """The numbers that someone working by hand may carry on with, `value` included. A half goes either way.

    >>> sorted(map(float, roundings(Fraction(1, 8))))
    [0.12, 0.125, 0.13]
    """
    found, half, coarsest = {value}, Fraction(1, 2), coarsest_place(value)
    for place in (coarsest / 10**extra for extra in range(_EXTRA_PLACES)):
        found |= {math.floor(value / place + half) * place, math.ceil(value / place - half) * place}
    return frozenset(found)


def are_distinguishable(first: object, second: object) -> bool:
    """Whether two answers still differ after any rounding that is allowed."""
    if isinstance(first, Fraction) and isinstance(second, Fraction):
        return abs(first - second) > coarsest_place(first) + coarsest_place(second)
    return first != second
