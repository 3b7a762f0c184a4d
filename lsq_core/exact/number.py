"""One number, however it was given, as an exact fraction."""

import re
import reprlib
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import TypeAlias

import numpy as np

from lsq_core.errors import InputError
from lsq_core.limits import MAX_DIGITS, MAX_EXACT_DIGITS, MAX_EXPONENT

Number: TypeAlias = int | float | Decimal | Fraction | str

TOO_LONG = 10**MAX_EXACT_DIGITS
_LARGEST = 10**MAX_EXPONENT
_DECIMAL = re.compile(r"([+-]?)(?=\.?\d)(\d*+)(?:\.(\d*+))?(?:[eE]([+-]?\d++))?")
_NOT_FINITE = re.compile(r"[+-]?(nan|inf|infinity|∞)", re.IGNORECASE)


def to_fraction(value: object) -> Fraction:
    """The exact value of a number or of numeric text. A float stands for its shortest decimal.

    >>> to_fraction(0.1), to_fraction("1/3"), to_fraction("-2.5e3")
    (Fraction(1, 10), Fraction(1, 3), Fraction(-2500, 1))
    >>> to_fraction("two")
    Traceback (most recent call last):
    lsq_core.errors.InputError: “two” is not a number.
    """
    if isinstance(value, str):
        return _from_text(value)
    if isinstance(value, float | np.floating):
        return _from_decimal(Decimal(str(value)))
    if isinstance(value, Decimal):
        return _from_decimal(value)
    if isinstance(value, np.bool_):
        return Fraction(bool(value))
    # numpy counts a duration as an integer, though its unit would be lost.
    if isinstance(value, Rational) and not isinstance(value, np.timedelta64):
        return _bounded(Fraction(int(value.numerator), int(value.denominator)))
    raise _refusal("not_a_number", reprlib.repr(value))


def _from_decimal(value: Decimal) -> Fraction:
    if not value.is_finite():
        raise _refusal("not_finite", str(value))
    _, digits, exponent = value.as_tuple()
    # Checked first because merely writing out 1e999999999 would take minutes.
    if value and max(len(digits), abs(int(exponent))) > 2 * MAX_EXACT_DIGITS:
        raise InputError("number.too_long", {"limit": MAX_EXACT_DIGITS})
    return _bounded(Fraction(value))


def _bounded(value: Fraction) -> Fraction:
    if max(abs(value.numerator), value.denominator) >= TOO_LONG:
        raise InputError("number.too_long", {"limit": MAX_EXACT_DIGITS})
    return value


def _from_text(text: str) -> Fraction:
    above, slash, below = text.replace("−", "-").partition("/")
    value = _from_decimal_text(above.strip(), text)
    if slash:
        divisor = _from_decimal_text(below.strip(), text)
        if not divisor:
            raise _refusal("zero_denominator", text)
        value /= divisor
    size = abs(value.numerator)
    if size > _LARGEST * value.denominator or 0 < size * _LARGEST < value.denominator:
        raise _refusal("out_of_range", text, limit=MAX_EXPONENT)
    return value


def _from_decimal_text(part: str, text: str) -> Fraction:
    match = _DECIMAL.fullmatch(part)
    if not match:
        raise _refusal("not_finite" if _NOT_FINITE.fullmatch(part) else "not_a_number", text)
    sign, whole, decimals, power = match.groups("")
    digits = (whole + decimals).rstrip("0")
    if len(digits.lstrip("0")) > MAX_DIGITS or len(part) > MAX_EXACT_DIGITS:
        raise _refusal("too_many_digits", text, limit=MAX_DIGITS)
    integer = int(sign + digits) if digits else 0
    exponent = int(power or 0) + len(whole) - len(digits) if integer else 0
    if abs(exponent) > MAX_EXPONENT + MAX_DIGITS:
        raise _refusal("out_of_range", text, limit=MAX_EXPONENT)
    return Fraction(integer * 10**exponent) if exponent >= 0 else Fraction(integer, 10**-exponent)


def _refusal(cause: str, text: str, **details: object) -> InputError:
    quoted = text if len(text) <= 24 else text[:23] + "…"
    return InputError(f"number.{cause}", {"value": quoted, **details})
