"""What one cell holds: nothing, a word, a time, or an amount with its unit."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from lsq_core.errors import InputError
from lsq_core.exact import read_number, tidy
from lsq_core.formatting import exact_text
from lsq_core.tables.times import MONTHS, readings

PLAIN = re.compile(r"-?[0-9]{1,20}+(?:\.[0-9]{1,20}+)?+(?:[eE][+-]?[0-5]?[0-9])?+")
"""Needs no cleaning, and is within every limit."""

DOUBTFUL = re.compile(r"[+-]? ?[1-9]\d{0,2}([.,])\d{3}")
"""1,234 is a little over one in Berlin and over a thousand in Boston."""

_MISSING = re.compile(
    r"[-.?*/…_ ]*|n\.?/?a\.?|<na>|nan|nat|null|none|nil|missing|absent|unknown|#[a-z/0]+[!?]?|无|缺[失考]|空",
    re.IGNORECASE,
)
_LETTER = r"[^\W\d_¼-¾⅐-⅞²³¹⁰-⁹]"
_AMOUNT = re.compile(
    r"(?!0\d+/\d+$|\d+/0\d+$)(?P<sign>[+-]?) ?(?P<currency>(?:US|HK|[RAC])?[$€£¥₹])? ?"  # 03/04 is a day
    r"(?P<number>[+-]?[.,]?[\d¼-¾⅐-⅞][\d.,]*+.*?)"
    r"(?P<minus>-(?!\w))? ?(?P<margin>(?:±|\+/?-) ?[\d.,]+%??)? ?"
    rf"(?P<unit>[%‰$€£¥₹℃℉㎡]|°[CF]?|(?![eE]$){_LETTER}{{1,8}}(?:/{_LETTER}{{1,4}})?[²³]?)?"
)
_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?:,[0-9]{3}){1,6}\.[0-9]{1,20}")


class Amount(NamedTuple):
    """`text` is the number, plainly written. `mark` is the decimal mark that the cell proves, if any.

    If it could be read either way, `doubt` is the mark in question and `text` takes it for the decimal one.
    """

    text: str
    unit: str = ""
    mark: str = ""
    doubt: str = ""
    margin: bool = False  # 2.3 ± 0.1
    refusal: InputError | None = None  # a number, but past a limit


def clean(cell: str) -> str:
    """Without the apostrophe by which a spreadsheet marks text."""
    return tidy(cell).replace("￥", "¥").strip("'")


def read_amount(cell: str) -> Amount | None:
    """
    >>> read_amount("($1,234.5)")[:3], read_amount("1,234 kg").doubt
    (('-1234.5', '$', '.'), ',')
    """
    text = clean(cell)
    is_loss = text.startswith("(") and text.endswith(")")
    parts = _AMOUNT.fullmatch(text[1:-1] if is_loss else text)
    if not parts or (parts["unit"] or "").lower() in MONTHS:
        return None
    sign, currency, number, minus, margin, unit = parts.groups("")
    number = "-" * is_loss + minus + sign + number
    doubt = doubtful[1] if (doubtful := DOUBTFUL.fullmatch(number)) else ""
    if PLAIN.fullmatch(number) or _GROUPED.fullmatch(number):  # the usual forms, far more quickly
        mark = "." if "." in number and not doubt else ""
        return Amount(number.replace(",", ""), currency + unit, mark, doubt, bool(margin))
    try:
        numeral = read_number(number, "," if doubt == "," else ".")
    except InputError as error:
        return Amount("0", refusal=error) if "limit" in error.details else None
    return Amount(exact_text(numeral.value), currency + unit, numeral.mark, doubt, bool(margin))


def size(cell: str) -> float:
    """Roughly what a cell amounts to, for comparing it with others. NaN if it is no amount."""
    amount = read_amount(cell)
    return float(Fraction(amount.text) if amount else "nan")


@lru_cache(maxsize=512)  # each rule looks at the same few cells
def kind(cell: str) -> Literal["missing", "word", "date", "number"]:
    """
    >>> [kind(cell) for cell in ("１２,５", "n/a", "3 kg", "2025-03-04", "price")]
    ['number', 'missing', 'number', 'date', 'word']
    """
    if PLAIN.fullmatch(cell):
        return "number"
    text = clean(cell)
    if _MISSING.fullmatch(text):
        return "missing"
    amount, times = read_amount(text), readings(text)
    if times and (not amount or "date" in times or (len(text) > 5 and "season" in times)):
        return "date"
    return "number" if amount else "word"


def is_value(cell: str) -> bool:
    return kind(cell) in ("number", "date")
