"""What sort of thing a cell holds, for finding one's way in a file."""

from lsq_core.tables.dates import readings
from lsq_core.tables.numerals import LONGEST_CELL, PLAIN, is_missing, read_numeral, tidy

MISSING = "missing"
WORD = "word"
DATE = "date"
NUMBER = "number "
"""Followed by the unit, if the cell has one: "2015 GDP" is of another kind than the numbers below it."""


def kind(cell: str) -> str:
    """
    >>> [kind(cell) for cell in ("１２,５", "n/a", "3 kg", "2025-03-04", "price")]
    ['number ', 'missing', 'number kg', 'date', 'word']
    """
    if PLAIN.fullmatch(cell):
        return NUMBER
    text = tidy(cell)
    if len(text) > LONGEST_CELL:
        return NUMBER if PLAIN.match(text) and text[-20:].isdigit() else WORD
    if is_missing(text):
        return MISSING
    if readings(text):
        return DATE
    numeral = read_numeral(text)
    return NUMBER + numeral.unit if numeral else WORD


def is_value(cell: str) -> bool:
    return kind(cell) not in (MISSING, WORD)
