"""A whole column of plain numeric text at once, reading one character of every cell at a time."""

from collections.abc import Sequence

import numpy as np

from lsq_core.exact.column import Array, Column, from_decimals
from lsq_core.limits import MAX_EXPONENT

_LONGEST_CELL = 32
_MOST_DIGITS = 18  # what always fits an int64


def from_text(cells: Sequence[str]) -> Column | None:
    """The column of cells like "-12.5" or "3e-7". None if any is unusual: `to_fraction` then decides.

    >>> from_text(["-12.5", "3e-2"]).fractions()
    [Fraction(-25, 2), Fraction(3, 100)]
    """
    joined = " ".join(cells)
    if not joined.isascii():
        return None
    characters = np.frombuffer(f"{joined} ".encode(), dtype=np.uint8)
    ends = np.flatnonzero(characters == ord(" "))
    starts = np.concatenate(([0], ends[:-1] + 1))
    if len(ends) != len(cells) or (ends - starts).max() > _LONGEST_CELL:
        return None

    marks = np.flatnonzero((characters == ord("e")) | (characters == ord("E")))
    marked = np.searchsorted(ends, marks)
    mantissa_ends = ends.copy()
    mantissa_ends[marked] = marks
    mantissas = _read(characters, starts, mantissa_ends, most_points=1)
    powers = _read(characters, marks + 1, ends[marked], most_points=0)
    if mantissas is None or powers is None:
        return None
    digits, places = mantissas
    places[marked] -= powers[0]
    if np.abs(places).max() > MAX_EXPONENT - _MOST_DIGITS:
        return None
    return from_decimals(digits, places)


def _read(characters: Array, starts: Array, ends: Array, most_points: int) -> tuple[Array, Array] | None:
    """The signed digits between each start and end, and how many of them follow the point."""
    negative = characters[starts] == ord("-")
    starts = starts + (negative | (characters[starts] == ord("+")))
    lengths = (ends - starts).astype(np.int8)
    digits = np.zeros(len(starts), dtype=np.int64)
    count, points, places = np.zeros((3, len(starts)), dtype=np.int8)
    for offset in range(lengths.max(initial=0)):
        if offset >= _MOST_DIGITS and (digits[lengths > offset] >= 10 ** (_MOST_DIGITS - 1)).any():
            return None
        character = characters[offset:].take(starts, mode="clip")
        digit = character - np.uint8(ord("0"))
        inside = lengths > offset
        is_digit = inside & (digit < 10)
        digits *= is_digit * np.uint8(9) + np.uint8(1)
        digits += digit * is_digit
        count += is_digit
        places += is_digit & (points > 0)
        points += inside & (character == ord("."))
    if ((count == 0) | (points > most_points) | (count + points != lengths)).any():
        return None
    return np.where(negative, -digits, digits), places.astype(np.int64)
