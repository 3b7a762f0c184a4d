"""One number, however it was given, as an exact fraction."""

import reprlib
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import TypeAlias

import numpy as np

from lsq_core.errors import InputError
from lsq_core.exact.numeral import read_number, shortened
from lsq_core.limits import MAX_EXACT_DIGITS

Number: TypeAlias = int | float | Decimal | Fraction | str

TOO_LONG = 10**MAX_EXACT_DIGITS


class Recorded(Fraction):
    """A number from a file. Unlike a Fraction that was worked out, it may be what was left of a float."""

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(Fraction(self))


def to_fraction(value: object) -> Fraction:
    """The exact value of a number or of numeric text. A float stands for its shortest decimal.

    >>> to_fraction(0.1), to_fraction("1/3"), to_fraction("-2.5e3")
    (Fraction(1, 10), Fraction(1, 3), Fraction(-2500, 1))
    >>> to_fraction("two")
    Traceback (most recent call last):
    lsq_core.errors.InputError: “two” is not a number.
    """
    if type(value) is int:
        return _bounded(Fraction(value))
    if isinstance(value, str):
        return read_number(value).value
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


def _refusal(cause: str, text: str) -> InputError:
    return InputError(f"number.{cause}", {"value": shortened(text)})
