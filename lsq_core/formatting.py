"""Numbers as text. lsq_ui/web/model/format.js follows the same rules, and a test holds them together."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

SIGNIFICANT_DIGITS = 4
LEAST_DECIMALS = 2
PLAIN_EXPONENTS = range(-4, 12)
"""Powers of ten written out in full; the rest are written as 1.818×10⁻⁷."""

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _rounded(value: Fraction, digits: int) -> Decimal:
    context = Context(prec=digits, rounding=ROUND_HALF_UP)
    return context.divide(Decimal(value.numerator), Decimal(value.denominator)).normalize(context)


def show(value: Fraction | float) -> str:
    """Four significant digits or two decimals, whichever is more, with halves rounded away from zero.

    >>> show(Fraction(95, 97)), show(-799999999.4), show(1.8181e-7), show(-0.0)
    ('0.9794', '−799999999.4', '1.818×10⁻⁷', '0')
    """
    exact = Fraction(str(value)) if isinstance(value, float) else Fraction(value)
    rounded = _rounded(exact, SIGNIFICANT_DIGITS)
    exponent = rounded.adjusted()
    if exponent in PLAIN_EXPONENTS:
        whole_digits = len(str(math.trunc(abs(exact))))
        text = f"{_rounded(exact, max(SIGNIFICANT_DIGITS, whole_digits + LEAST_DECIMALS)):f}"
    else:
        text = f"{rounded.scaleb(-exponent):f}×10{str(exponent).translate(_SUPERSCRIPT)}"
    return text.replace("-", "−")


def exact_text(value: Fraction | int) -> str:
    """Text that reads back as the same number: a decimal where one exists, otherwise a fraction.

    >>> exact_text(Fraction(-5, 4)), exact_text(Fraction(1, 3)), exact_text(Fraction(3, 10**30))
    ('-1.25', '1/3', '3e-30')
    """
    places = value.denominator.bit_length()
    if 10**places % value.denominator:
        return str(value)
    decimal = _rounded(Fraction(value), value.numerator.bit_length() + places + 1)
    return f"{decimal:f}" if -8 <= decimal.adjusted() <= 20 else f"{decimal:e}".replace("+", "")
