"""The one reader of written numbers. Text with one meaning is read exactly; other text is refused."""

import re
import unicodedata
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from lsq_core.errors import InputError
from lsq_core.limits import MAX_DIGITS, MAX_EXACT_DIGITS, MAX_EXPONENT

DecimalMark: TypeAlias = Literal[".", ","]

_LARGEST = 10**MAX_EXPONENT
_ASCII_TWINS = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | dict.fromkeys("\u3000\u00a0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u202a\u202c\u2060", "")  # invisible
    | dict.fromkeys("−–—―‒‐‑﹣", "-")
    | dict.fromkeys("。｡﹒", ".")
    | dict.fromkeys("⁄∕÷", "/")
    | {"’": "'", "﹢": "+"}
)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉"
_FULL_SIZE = str.maketrans(f"⁺⁻{_RAISED}{_LOWERED}", "+-" + "0123456789" * 2)

_SMALL_FRACTION = re.compile(rf"[¼-¾⅐-⅞]|[{_RAISED}]+/[{_LOWERED}]+")
_NAME = re.compile(r"((?:[^\W\d]|[∂∑∇])[\w\u0300-\u036f∂*/'() -]{0,23}(?<![-/]))?[=≈]\s*")
_MIXED = re.compile(r"([+-]?) ?(\d+)(?: +| ?又 ?)(\d+)/(\d+)")
_BRACKETED = re.compile(r"([+-]?) ?\( ?([^()]*?) ?\)")
_DECIMAL = re.compile(
    r"(?P<sign>[+-]?) ?(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)"
    r"(?:(?:[eE]|[dD](?=[+-]))(?P<power>[+-]?\d+))?"
)
_TIMES_TEN = re.compile(
    r"(?:(?P<factor>.*[\d.]) ?[×xX*·⋅] ?|(?P<sign>[+-]?))10"
    rf"(?:(?:\^|\*\*)(?P<power>[+-]?\d+|\([+-]?\d+\)|\{{[+-]?\d+\}})|(?P<raised>[⁺⁻]?[{_RAISED}]+))"
)
_UNGROUPED = re.compile(r"\d*(?P<mark>[.,]?)\d*")
_THOUSANDS = re.compile(
    r"[1-9]\d{0,2}(?P<group>[.,' ])(?:\d{3}(?P=group))*\d{3}(?:(?!(?P=group))(?P<mark>[.,])\d*)?"
)
_LAKHS = re.compile(r"[1-9]\d?(?P<group>,)(?:\d\d,)+\d{3}(?:(?P<mark>\.)\d*)?")
_THOUSANDS_OR_DECIMAL = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_OTHER_MARK = {".": ",", ",": "."}

_CAUSES = {
    "not_finite": re.compile(r"[+-]?(nan|inf|infinity|∞)", re.IGNORECASE),
    "several": re.compile(r"[(\[]?[+-]?[\d.]+((\s*[,;、]\s*|\s+)[+-]?[\d.]+)+[)\]]?"),
    "unit": re.compile(r"[+-]?([$€£¥₹￥] ?[\d.,]+|[\d.,]+ ?([%‰°℃$€]|(?![eEπ])[^\W\d_²³¹⁰-₉①-⓿])\D*)"),
    "calculation": re.compile(rf"(?=.*([\d)] ?[-+*/×·^=≈(⁻{_RAISED}]|√))[\d\s.,()*/×·^=≈√⁻{_RAISED}+-]+"),
}


class Numeral(NamedTuple):
    """A number, and what the way it is written tells."""

    value: Fraction
    last_place: Fraction = Fraction(0)
    """The place value of a decimal's last digit. Integers and fractions are meant exactly, and have 0."""
    mark: str = ""
    """The decimal mark that the text proves, if any: 2,5 and 1.234,5 prove a comma, 1.234 nothing."""
    name: str = ""
    """The b of b = 6.1."""


def tidy(text: str) -> str:
    """Full-width characters, dashes and odd spaces as their ASCII twins. NFKC would turn 2² into 22."""
    return (text if text.isascii() else text.translate(_ASCII_TWINS)).strip()


def read_number(text: str, decimal: DecimalMark | None = None) -> Numeral:
    """What `text` says, or an `InputError` with the cause.

    `decimal` only settles a lone mark before three digits. Without it, 1,234 is refused and 1.234 read.

    >>> [str(read_number(text).value) for text in ("-0,5", "1½", "-(1/2)", "b=6.1", "1.8×10⁻³", "1 234")]
    ['-1/2', '3/2', '-1/2', '61/10', '9/5000', '1234']
    >>> read_number("1,234", decimal=".").value
    Fraction(1234, 1)
    >>> read_number("1,234")
    Traceback (most recent call last):
    lsq_core.errors.InputError: “1,234” can mean 1.234 or 1234. Write the one you mean.
    """
    try:
        return _read_named(tidy(text), decimal)
    except InputError as error:
        raise InputError(error.code, {**error.details, "value": shortened(text)}) from None


def is_open_to_grouping(text: str) -> bool:
    """Whether this is a number like 1.234, which means 1234 where the decimal mark is a comma."""
    return read_number(text, ".").value != read_number(text, ",").value


def shortened(text: str) -> str:
    """As much of `text` as a message quotes."""
    return text if len(text) <= 24 else text[:23] + "…"


def _read_named(text: str, decimal: DecimalMark | None) -> Numeral:
    if len(text) > 2 * MAX_EXACT_DIGITS:
        raise _too_many_digits() if text[:MAX_DIGITS].strip("+-.").replace(".", "").isdecimal() else _unread()
    named = _NAME.match(text)
    written = text[named.end() :] if named else text
    if not written.isascii():
        written = _SMALL_FRACTION.sub(_spelled_out, written).strip()
    numeral = _read_bracketed(written, decimal)
    if numeral is None:
        raise _unread(written)
    size, denominator = abs(numeral.value.numerator), numeral.value.denominator
    if size > _LARGEST * denominator or 0 < size * _LARGEST < denominator:
        raise _out_of_range()
    return numeral._replace(name=named[1].strip()) if named and named[1] else numeral


def _spelled_out(small_fraction: re.Match[str]) -> str:
    """The spaces keep the digits of 1½ apart from their neighbours."""
    return f" {tidy(unicodedata.normalize('NFKC', small_fraction[0]))} "


def _read_bracketed(text: str, decimal: DecimalMark | None) -> Numeral | None:
    bracketed = _BRACKETED.fullmatch(text)
    if not bracketed:
        return _read_fraction(text, decimal) if "/" in text else _read_scientific(text, decimal)
    sign, inside = bracketed[1], bracketed[2].strip()
    # (1,2) is a point, not 1.2.
    numeral = None if "," in inside else _read_bracketed(inside, decimal)
    if numeral and numeral.value and not sign and inside[0] not in "+-" and "/" not in inside:
        raise _ambiguous(inside, f"-{inside}")  # accounts put a loss in brackets
    return numeral._replace(value=-numeral.value) if numeral and sign == "-" else numeral


def _read_fraction(text: str, decimal: DecimalMark | None) -> Numeral | None:
    if mixed := _MIXED.fullmatch(text):
        return _read_mixed(*mixed.groups())
    parts = [part.strip() for part in text.split("/")]
    parts = [part[1:-1] if part[:1] + part[-1:] == "()" else part for part in parts]
    # 1,2/3 may be two numbers, and 1 234 / 567 a mixed number.
    if len(parts) != 2 or any(re.search(r",|\d \d", part) for part in parts):
        return None
    above, below = (_read_decimal(part, decimal) for part in parts)
    if above is None or below is None:
        return None
    if not below.value:
        raise InputError("number.zero_denominator")
    return Numeral(above.value / below.value)


def _read_mixed(sign: str, whole: str, above: str, below: str) -> Numeral | None:
    units, numerator, denominator = (_exact(digits, 0) for digits in (whole, above, below))
    if not denominator:
        raise InputError("number.zero_denominator")
    if numerator >= denominator:
        return None
    value = (units + numerator / denominator) * (-1 if sign == "-" else 1)
    if _THOUSANDS.fullmatch(f"{whole} {above}"):
        raise _ambiguous(str(value), f"{sign}{whole}{above}/{below}")
    return Numeral(value)


def _read_scientific(text: str, decimal: DecimalMark | None) -> Numeral | None:
    if times_ten := _TIMES_TEN.fullmatch(text):
        factor = times_ten["factor"] or times_ten["sign"] + "1"
        power = (times_ten["power"] or times_ten["raised"]).translate(_FULL_SIZE).strip("(){}")
        text = f"{factor}e{power}"
    return _read_decimal(text, decimal)


def _read_decimal(text: str, decimal: DecimalMark | None) -> Numeral | None:
    parts = _DECIMAL.fullmatch(text)
    if not parts:
        return None
    sign, digits, power = parts.groups("")
    if _THOUSANDS_OR_DECIMAL.fullmatch(digits) and not power:
        if decimal is None and "," in digits:
            raise _ambiguous(sign + digits.replace(",", "."), sign + digits.replace(",", ""))
        mark, digits = "", digits.replace(_OTHER_MARK[decimal or "."], "")
    elif ungrouped := _UNGROUPED.fullmatch(digits):
        mark = ungrouped["mark"]
    elif grouped := _THOUSANDS.fullmatch(digits) or _LAKHS.fullmatch(digits):
        mark = grouped["mark"] or _OTHER_MARK.get(grouped["group"], "")
        digits = digits.replace(grouped["group"], "")
    else:
        return None
    if len(text) > MAX_EXACT_DIGITS:
        raise _too_many_digits()
    whole, point, decimals = digits.replace(",", ".").partition(".")
    exponent = int(power or 0) - len(decimals)
    size = _exact(whole + decimals, exponent)
    # Only a zero gets here with an exponent too large to write out.
    is_rounded = (point or power) and abs(exponent) <= MAX_EXACT_DIGITS
    return Numeral(
        -size if sign == "-" else size, _power_of_ten(exponent) if is_rounded else Fraction(0), mark
    )


def _exact(digits: str, exponent: int) -> Fraction:
    """digits × 10^exponent. Limits are checked first: merely writing out 1e999999999 would take minutes."""
    significant = digits.strip("0")
    if len(significant) > MAX_DIGITS:
        raise _too_many_digits()
    if not int(significant or 0):
        return Fraction(0)
    exponent += len(digits) - len(digits.rstrip("0"))
    if abs(exponent) > MAX_EXPONENT + MAX_DIGITS:
        raise _out_of_range()
    return _power_of_ten(exponent, times=int(significant))


def _power_of_ten(exponent: int, times: int = 1) -> Fraction:
    return Fraction(times * 10**exponent) if exponent >= 0 else Fraction(times, 10**-exponent)


def _unread(text: str = "") -> InputError:
    cause = next((cause for cause, pattern in _CAUSES.items() if pattern.fullmatch(text)), "not_a_number")
    return InputError(f"number.{cause}")


def _ambiguous(first: str, second: str) -> InputError:
    return InputError("number.ambiguous", {"first": shortened(first), "second": shortened(second)})


def _too_many_digits() -> InputError:
    return InputError("number.too_many_digits", {"limit": MAX_DIGITS})


def _out_of_range() -> InputError:
    return InputError("number.out_of_range", {"limit": MAX_EXPONENT})
