"""Cells as they stand in a file, before anything is known about them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, TypeVar

from lsq_core.errors import InputError
from lsq_core.limits import MAX_FEATURES, MAX_ROWS
from lsq_core.tables.limits import MAX_COLUMNS

SPACES = " "
SHEET = ""
"""As a `Grid.separator`: any run of white space, and the cells of a workbook."""

MAX_NOTE_ROWS = 1000
"""Room for titles, headers and footers beside the most samples."""

MAX_SERIES = MAX_FEATURES + 2
"""The most rows of a table written sideways: a row of labels, the features and y."""

_Item = TypeVar("_Item")


class Row(NamedTuple):
    """`number` is what an editor or a spreadsheet shows beside the row."""

    number: int
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    """The rows that hold anything."""

    rows: list[Row]
    separator: str


def too_many_rows() -> InputError:
    return InputError("table.too_many_rows", {"limit": MAX_ROWS})


def collect(rows: Iterable[Row], separator: str) -> Grid:
    """Gather rows, and stop as soon as there are too many."""
    most = MAX_ROWS + MAX_NOTE_ROWS
    kept = list(islice((row for row in rows if "".join(row.cells).strip()), most + 1))
    if not kept:
        raise InputError("table.empty")
    widest = max(len(row.cells) for row in kept)
    if len(kept) > most or widest > most:
        raise too_many_rows()
    if widest > MAX_COLUMNS and len(kept) > MAX_SERIES:
        raise InputError("table.too_many_columns", {"limit": MAX_COLUMNS})
    return Grid(kept, separator)


def spread(items: Sequence[_Item], count: int = 100) -> list[_Item]:
    """The first `count` items and about as many from all over the rest: enough to judge the whole by."""
    return [*items[:count], *items[count :: max(1, len(items) // count)]]


def shorten(text: str, length: int = 40) -> str:
    """The start of a cell or a line, to quote in a message."""
    text = " ".join(text[: 4 * length].split())
    return text if len(text) <= length else text[: length - 1] + "…"
