"""A whole column of plain numeric text at once, read or written one character of every cell at a time."""

import numpy as np

from lsq_core.exact.column import Array, Column, from_decimals
from lsq_core.formatting import EXACT_PLAIN_EXPONENTS, exact_text
from lsq_core.limits import MAX_EXPONENT

_LONGEST_CELL = 32
_MOST_DIGITS = 18  # what always fits an int64
_POWERS = 10 ** np.arange(20, dtype=np.uint64)  # the last is above every int64


def from_text(joined: str) -> Column | None:
    """The column of cells between commas. None if any is unusual: `to_fraction` then decides.

    >>> from_text("-12.5,3e-2").fractions()
    [Fraction(-25, 2), Fraction(3, 100)]
    """
    if not joined.isascii():
        return None
    characters = np.frombuffer(f"{joined},".encode(), dtype=np.uint8)
    ends = np.flatnonzero(characters == ord(","))
    starts = np.concatenate(([0], ends[:-1] + 1))
    if (ends - starts).max() > _LONGEST_CELL:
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


def to_texts(column: Column) -> list[str]:
    """`exact_text` of each value.

    >>> to_texts(from_text("-12.50,0,3e-12"))
    ['-12.5', '0', '3e-12']
    """
    most = next((places for places in range(MAX_EXPONENT) if 10**places % column.denominator == 0), None)
    if most is None or max(column.bound, 1) * (factor := 10**most // column.denominator) >= 2**63:
        return list(map(exact_text, column.fractions()))
    integers = column.integers.astype(np.int64) * factor
    lengths = np.searchsorted(_POWERS, np.abs(integers).astype(np.uint64), "right")
    places = np.where(integers, most if column.shifts is None else most - column.shifts, 0)
    exponents = lengths - 1 - places
    is_scientific = (exponents < EXACT_PLAIN_EXPONENTS.start) | (exponents >= EXACT_PLAIN_EXPONENTS.stop)
    texts = _write(integers, lengths, np.where(is_scientific, lengths - 1, places))
    for row, exponent in zip(
        np.flatnonzero(is_scientific).tolist(), exponents[is_scientific].tolist(), strict=True
    ):
        texts[row] += f"e{exponent}"
    return texts


def _write(integers: Array, lengths: Array, places: Array) -> list[str]:
    """Each `integers[i] / 10**places[i]`, laid out in a grid in which a zero byte stands for no character."""
    sizes = np.abs(integers).astype(np.uint64)  # still to be written: the decimals end where it is 0
    characters = [(integers < 0) * np.uint8(ord("-"))]
    for power in range(max((lengths - places).max() - 1, 0), -max(places.max(), 0) - 1, -1):
        if power == -1:
            characters.append((sizes > 0) * np.uint8(ord(".")))
        is_shown = sizes > 0 if power < 0 else (power == 0) | (power + places < lengths)
        digits, sizes = np.divmod(sizes, _POWERS.take(power + places, mode="clip"))
        characters.append((digits.astype(np.uint8) + ord("0")) * is_shown)
    characters.append(np.full(len(sizes), ord(" "), dtype=np.uint8))
    return np.array(characters).T.tobytes().translate(None, b"\0").decode().split()
