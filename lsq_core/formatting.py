"""Numbers as text. The browser follows the same rules, and tests hold the two together."""

import math
from collections.abc import Callable, Mapping
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

SIGNIFICANT_DIGITS = 4
LEAST_DECIMALS = 2
PLAIN_EXPONENTS = range(-4, 12)
"""Powers of ten written out in full; the rest are written as 1.818×10⁻⁷."""
EXACT_PLAIN_EXPONENTS = range(-8, 21)
"""The same for `exact_text`, which writes the rest as 1.818e-9."""
MOST_WORKING_DIGITS = 20
"""Past this many, the numbers in a line of working are written exactly."""

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _rounded(value: Fraction, digits: int) -> Decimal:
    context = Context(prec=digits, rounding=ROUND_HALF_UP)
    return context.divide(Decimal(value.numerator), Decimal(value.denominator)).normalize(context)


def _as_shown(value: Fraction, digits: int) -> Decimal:
    rounded = _rounded(value, digits)
    if rounded.adjusted() not in PLAIN_EXPONENTS:
        return rounded
    return (
        _rounded(value, max(digits, len(str(math.trunc(abs(value)))) + LEAST_DECIMALS))
        if abs(value) >= 1
        else rounded
    )


def shown_value(value: Fraction, digits: int = SIGNIFICANT_DIGITS) -> Fraction:
    """The number that `show` prints."""
    return Fraction(_as_shown(value, digits))


def show(value: Fraction | float, digits: int = SIGNIFICANT_DIGITS) -> str:
    """Four significant digits or two decimals, whichever is more, with halves rounded away from zero.

    >>> show(Fraction(95, 97)), show(-799999999.4), show(1.8181e-7), show(-0.0)
    ('0.9794', '−799999999.4', '1.818×10⁻⁷', '0')
    """
    shown = _as_shown(Fraction(str(value)) if isinstance(value, float) else Fraction(value), digits)
    sign, figures, _ = shown.as_tuple()
    exponent = shown.adjusted()
    if exponent in PLAIN_EXPONENTS:
        text = f"{shown:f}"
    else:
        text = f"{Decimal((sign, figures, 1 - len(figures))):f}×10{str(exponent).translate(_SUPERSCRIPT)}"
    return text.replace("-", "−")


def exact_text(value: Fraction | int) -> str:
    """Text that reads back as the same number: a decimal where one exists, otherwise a fraction.

    >>> exact_text(Fraction(-5, 4)), exact_text(Fraction(1, 3)), exact_text(Fraction(3, 10**30))
    ('-1.25', '1/3', '3e-30')
    """
    places = value.denominator.bit_length()
    if 10**places % value.denominator:
        # Through Decimal, since str() refuses an integer of thousands of digits.
        return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}"
    decimal = _rounded(Fraction(value), value.numerator.bit_length() + places + 1)
    return f"{decimal:f}" if decimal.adjusted() in EXACT_PLAIN_EXPONENTS else f"{decimal:e}".replace("+", "")


Result = Fraction | list[Fraction]
"""A number, or the entries of a matrix."""


class Working(NamedTuple):
    """The texts of a calculation's numbers, and what it comes to as printed and in truth. x/0 is None."""

    texts: dict[str, str]
    printed: Result | None
    exact: Result | None


def working(values: Mapping[str, Fraction], calculate: Callable[[Mapping[str, Fraction]], Result]) -> Working:
    """Writes the values with as many digits as it takes for a calculator to give the result that is shown.

    >>> values = {"a": Fraction("41.45035"), "b": Fraction("20.3593")}
    >>> working(values, lambda v: 10 * v["a"] - v["b"] ** 2).texts
    {'a': '41.45035', 'b': '20.3593'}
    """

    def result(numbers: Mapping[str, Fraction]) -> Result | None:
        try:
            return calculate(numbers)
        except ZeroDivisionError:
            return None

    def text(value: Result | None) -> object:
        return value if value is None else list(map(show, value)) if isinstance(value, list) else show(value)

    exact = result(values)
    for digits in range(SIGNIFICANT_DIGITS, MOST_WORKING_DIGITS + 1):
        printed = result({name: shown_value(value, digits) for name, value in values.items()})
        if text(printed) == text(exact):
            return Working({name: show(value, digits) for name, value in values.items()}, printed, exact)
    in_full = {name: exact_text(value).replace("-", "−").replace("e", "E") for name, value in values.items()}
    return Working(in_full, exact, exact)
