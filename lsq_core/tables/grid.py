"""Cells as they stand in a file, before anything is known about them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from lsq_core.errors import InputError
from lsq_core.limits import MAX_FEATURES, MAX_FILE_BYTES, MAX_ROWS
from lsq_core.tables.cells import is_value

MAX_COLUMNS = 1000
MAX_CELLS = MAX_FILE_BYTES // 2
MAX_NOTE_ROWS = 1000  # room for titles, headers and footers beside the most samples
MAX_SERIES = MAX_FEATURES + 2  # the rows of a table written sideways: labels, the features and y

SPACES = " "
_MOST_JOINED = 40
_INK = re.compile(r"[^\s\0]")

Cells = tuple[str, ...]  # as lists, 100,000 rows would keep the garbage collector busy
_Item = TypeVar("_Item")


@dataclass(init=False, repr=False, order=True, slots=True)
class Row:
    """`number` is what an editor or a spreadsheet shows beside the row. It unpacks as `number, cells`."""

    number: int
    width: int
    _kept: str | Cells
    """As one string, cells take a seventh of the memory. Many would be slow to get at."""

    def __init__(self, number: int, cells: Cells) -> None:
        self.number, self.width = number, len(cells)
        joined = "\0".join(cells) if 2 < len(cells) <= _MOST_JOINED else ""
        self._kept = joined if joined and joined.count("\0") < len(cells) else cells

    @property
    def cells(self) -> Cells:
        return tuple(self._kept.split("\0")) if isinstance(self._kept, str) else self._kept

    def __iter__(self) -> Iterator[Any]:
        return iter((self.number, self.cells))

    def __repr__(self) -> str:
        return f"Row({self.number}, {self.cells})"

    def is_blank(self) -> bool:
        return not _INK.search(self._kept if isinstance(self._kept, str) else "".join(self._kept))

    def cell(self, place: int) -> str:
        return (self._kept.split("\0", place + 1) if isinstance(self._kept, str) else self._kept)[place]

    def has_two_values(self) -> bool:
        return len(list(islice(filter(is_value, self.cells), 2))) == 2


class Grid(NamedTuple):
    """The rows that hold anything. `separator` is empty for a sheet, and `SPACES` for any white space."""

    rows: list[Row]
    separator: str = ""
    bare: bool = False  # known to be one row of names above nothing but samples
    exported: bool = False  # by `exports.data_csv`: plain numbers, with y last
    by_hand: bool = False  # as no program writes it: a list of points, or a row for each variable
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def check_limit(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(f"table.too_many_{things}", {"limit": limit})


def check_shape(rows: int, columns: int) -> None:
    check_limit(columns, MAX_COLUMNS, "columns")
    check_limit(rows * columns, MAX_CELLS, "cells")


def find(thing: str, key: object, names: Cells) -> int:
    """The place of a column or a sheet, given by its index or its name."""
    if isinstance(key, Integral) and -len(names) <= int(key) < len(names):
        return int(key) % len(names)
    alike = [j for j, name in enumerate(names) if name.casefold() == str(key).strip().casefold()]
    if isinstance(key, str) and (key in names or len(alike) == 1):
        return names.index(key) if key in names else alike[0]
    details = {"name": shorten(str(key)), "names": shorten(", ".join(names), 200)}
    raise InputError(f"table.no_such_{thing}", dict(details))


def collect(rows: Iterable[Row], separator: str = "") -> Grid:
    """Gather rows, and stop as soon as there are too many."""
    filled = (row for row in rows if not row.is_blank())
    kept = list(islice(filled, MAX_ROWS + MAX_NOTE_ROWS + 1))
    widest = max((row.width for row in kept), default=0)
    check_limit(max(len(kept), widest) - MAX_NOTE_ROWS, MAX_ROWS, "rows")
    check_limit(widest if len(kept) > MAX_SERIES else 0, MAX_COLUMNS, "columns")
    return Grid(kept, separator)


def joined_columns(rows: list[Row], places: list[int]) -> list[str]:
    """Two columns or more, each with a line per cell. Going by blocks of rows is twice as quick."""
    blocks = ([row.cells for row in rows[start : start + 256]] for start in range(0, len(rows), 256))
    pieces = [list(map("\n".join, zip(*map(itemgetter(*places), block), strict=True))) for block in blocks]
    return ["\n".join(piece[j] for piece in pieces) for j in range(len(places))]


def filled_width(cells: Cells) -> int:
    """The length without empty cells at the end."""
    return next((j + 1 for j in range(len(cells) - 1, -1, -1) if cells[j].strip()), 0)


def spread(items: Sequence[_Item], count: int = 100) -> list[_Item]:
    """The first `count` items and about as many from all over the rest: enough to judge the whole by."""
    return [*items[:count], *items[count :: max(1, len(items) // count)]]


def shorten(text: str, length: int = 40) -> str:
    """The start of a cell or a line, to quote in a message."""
    text = " ".join(text[: 4 * length].split())
    return text if len(text) <= length else text[: length - 1] + "…"
