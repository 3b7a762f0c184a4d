"""The ways people write a number, reduced to the text that `to_fraction` reads."""

import re
from typing import NamedTuple

from lsq_core.tables.dates import MONTH_NUMBERS

PLAIN = re.compile(r"-?[0-9]{1,20}(?:\.[0-9]{1,20})?(?:[eE][+-]?[0-5]?[0-9])?")
"""Needs no cleaning, and is within every limit."""

DOUBTFUL = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
"""1,234 is a little over one in Berlin and over a thousand in Boston."""

LONGEST_CELL = 500

_NARROW = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("\u3000\u00a0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u202a\u202c\x1a", "")
    | dict.fromkeys("−–—‐‑﹣", "-")
    | {"。": ".", "’": "'", "⁄": "/", "￥": "¥"}
)
_MISSING = re.compile(
    r"[-.?*/…_ ]*|n\.?/?a\.?|<na>|nan|nat|null|none|nil|missing|#[a-z/0]+[!?]?|无|缺失|空", re.I
)
_CURRENCY = r"(?:US|HK|[RAC])?[$€£¥₹]"
_PARTS = re.compile(
    rf"(?P<sign>[+-]?) ?(?P<currency>{_CURRENCY})? ?(?P<late_sign>[+-]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)"
    r"(?:(?:[eEdD]| ?[×x*] ?10\^)(?P<power>[+-]?\d+)| ?[×x*] ?10(?P<raised>⁻?[⁰¹²³⁴-⁹]+)"
    r"| ?/ ?(?P<below>\d+(?:\.\d+)?))?"
    r"(?P<last_sign>-(?!\w)|) ?(?P<unit>[%‰$€£¥₹℃℉㎡]|°[CF]?"
    r"|(?![eE]$)[^\W\d_¼-¾⅐-⅞²³¹⁰-⁹]{1,8}(?:/[^\W\d_]{1,4})?[²³]?)?"
)
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SIMPLE = re.compile(r"\d*([.,]?)\d*")
_GROUPED = re.compile(
    r"[1-9]\d{0,2}(?P<group>[.,' ])(?:\d{3}(?P=group))*\d{3}(?:(?!(?P=group))(?P<mark>[.,])\d*)?"
)
_LAKHS = re.compile(r"[1-9]\d?(?P<group>,)(?:\d\d,)+\d{3}(?:(?P<mark>\.)\d*)?")
_NO_FRACTION = re.compile(r"0\d+/\d+|\d+/0\d+|(?:19|20)\d\d/\d\d")  # 03/04 is a day, and 2019/20 a season
_OTHER_MARK = {".": ",", ",": "."}


class Numeral(NamedTuple):
    """A number whose `text` has a decimal point and no grouping.

    `mark` is the decimal mark that the cell proves, if any. If it could be read either way, `doubt` is
    the mark in question and `text` takes it for the decimal one.
    """

    text: str
    unit: str = ""
    mark: str = ""
    doubt: str = ""


def tidy(cell: str) -> str:
    """Full-width characters, dashes and odd spaces as their ASCII twins. NFKC would turn 10² into 102."""
    return (cell if cell.isascii() else cell.translate(_NARROW)).strip(" \t\n\x1a'")


def is_missing(text: str) -> bool:
    return _MISSING.fullmatch(text) is not None


def read_numeral(text: str) -> Numeral | None:
    """What a tidied cell says, or None if it is no number.

    >>> read_numeral("($1,234.5)")
    Numeral(text='-1234.5', unit='$', mark='.', doubt='')
    >>> read_numeral("1,234").doubt
    ','
    """
    bracketed = text.startswith("(") and text.endswith(")")
    parts = _PARTS.fullmatch(text[1:-1] if bracketed else text) if len(text) <= LONGEST_CELL else None
    if not parts or _NO_FRACTION.fullmatch(text) or (parts["unit"] or "").lower() in MONTH_NUMBERS:
        return None
    signs = parts["sign"] + parts["late_sign"] + parts["last_sign"] + "-" * bracketed
    digits = parts["digits"]
    power = parts["power"] or (parts["raised"] or "").translate(_LOWERED)
    doubt = ""
    if simple := _SIMPLE.fullmatch(digits):
        mark = simple[1]
        if DOUBTFUL.fullmatch(digits) and not power:
            mark, doubt = "", mark
    elif grouped := _GROUPED.fullmatch(digits) or _LAKHS.fullmatch(digits):
        mark = grouped["mark"] or _OTHER_MARK.get(grouped["group"], "")
        digits = digits.replace(grouped["group"], "")
    else:
        return None
    if len(signs) > 1 or (parts["below"] and "," in parts["digits"]):
        return None
    number = signs.strip("+") + digits.replace(",", ".") + (f"e{power}" if power else "")
    if parts["below"]:
        return Numeral(f"{number}/{parts['below']}", parts["unit"] or "")
    return Numeral(number, (parts["currency"] or "") + (parts["unit"] or ""), mark, doubt)
