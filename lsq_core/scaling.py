"""Centring and standardising: x becomes (x − shift) / unit, and a line in that turns back into one in x.

>>> from fractions import Fraction
>>> centred = rescaled(Sums(*map(Fraction, (5, 10, 20, 30, 50, 94))), shift=2, unit=1)
>>> print(centred.x, centred.xx, centred.xy, *unscaled(Fraction(1), 4, shift=2, unit=1))
0 10 10 1 2
"""

from lsq_core.book import Sums, Value


def rescaled(sums: Sums, shift: Value, unit: Value) -> Sums:
    """The sums of (x − shift) / unit and y."""
    return sums._replace(
        x=(sums.x - sums.m * shift) / unit,
        xx=(sums.xx - 2 * shift * sums.x + sums.m * shift**2) / unit**2,
        xy=(sums.xy - shift * sums.y) / unit,
    )


def unscaled(w: Value, b: Value, shift: Value, unit: Value) -> tuple[Value, Value]:
    """The slope and intercept, in x, of the line w·(x − shift) / unit + b."""
    return w / unit, b - w / unit * shift
