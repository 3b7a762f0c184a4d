"""Tables written as textbooks print them: one row of x, then one of y."""

import re

from lsq_core.errors import InputError
from lsq_core.tables.grid import MAX_SERIES, SPACES, Grid, Row, collect, spread
from lsq_core.tables.kinds import WORD, is_value, kind
from lsq_core.tables.limits import MAX_COLUMNS

_SYMBOL = re.compile(r"(?<![a-z])([xy])_?[iᵢ\d]?(?![a-z])", re.IGNORECASE)


def _series(grid: Grid) -> list[Row]:
    return [row for row in grid.rows if sum(map(is_value, spread(row.cells))) >= 2]


def is_sideways(grid: Grid) -> bool:
    """Whether the rows are variables. Two samples of many features are far rarer than two rows of samples."""
    series = _series(grid) if len(grid.rows) <= MAX_SERIES else []
    if len(series) < 2:
        return False
    length = max(sum(map(is_value, spread(row.cells))) for row in series)
    labels = [row.cells[0] for row in series if kind(row.cells[0]) == WORD]
    letters = [symbol[1].lower() for label in labels if (symbol := _SYMBOL.search(label))]
    # Samples are often called x1, x2…, so it takes a y as well.
    if set(letters) == {"x", "y"} and len(letters) >= len(series) - 1:
        return True
    above = [sum(bool(c.strip()) for c in row.cells) for row in grid.rows if row.number < series[0].number]
    # A header above means columns. Split at spaces, a title has several cells too.
    if any(abs(count - length) <= 1 if grid.separator == SPACES else count > 1 for count in above):
        return False
    if len(labels) == len(series):
        return length > len(series)
    return length > 2 if len(series) == 2 else length > MAX_SERIES


def turn(grid: Grid) -> tuple[Grid, list[Row]]:
    """Rows as columns, and the rows of words left over. A sample's number is then its place in the row."""
    if len(grid.rows) > MAX_COLUMNS:
        raise InputError("table.too_many_columns", {"limit": MAX_COLUMNS})
    series = [_with_label(row, grid.separator) for row in _series(grid)]
    if not series:
        raise InputError("table.no_numbers")
    first = series[0]
    for row in series:
        if len(row.cells) != len(first.cells):
            details = {
                "first": first.number,
                "expected": _length(first),
                "row": row.number,
                "count": _length(row),
            }
            raise InputError("table.uneven_rows", dict(details))
    start = 1 + _length(first) - len(first.cells)
    columns = enumerate(zip(*(row.cells for row in series), strict=True), start=start)
    used = {row.number for row in series}
    turned = collect((Row(number, list(cells)) for number, cells in columns), grid.separator)
    return turned, [row for row in grid.rows if row.number not in used]


def _length(row: Row) -> int:
    return len(row.cells) - (kind(row.cells[0]) == WORD)


def _with_label(row: Row, separator: str) -> Row:
    """With a label of several words, such as "time (s)", joined into one cell."""
    if separator != SPACES:
        return row
    words = next(i for i, cell in enumerate(row.cells) if kind(cell) != WORD)
    return Row(row.number, [" ".join(row.cells[:words]), *row.cells[words:]]) if words else row
