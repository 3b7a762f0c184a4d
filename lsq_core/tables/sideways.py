"""Tables written as textbooks print them: one row of x, then one of y."""

import re
from itertools import starmap, zip_longest

from lsq_core.errors import InputError
from lsq_core.tables.cells import is_value, kind
from lsq_core.tables.continued import block_width
from lsq_core.tables.grid import MAX_SERIES, SPACES, Grid, Row, collect, spread

_SYMBOL = re.compile(r"(?<![a-z])([xy])_?[iᵢ\d]?(?![a-z])", re.IGNORECASE)


def turn(grid: Grid, sideways: bool | None) -> tuple[Grid, list[Row]]:
    """Rows as columns and the rows left over, if the rows are variables. Samples are numbered by place."""
    may_turn = sideways or (sideways is None and not grid.bare and len(grid.rows) <= MAX_SERIES)
    series = [row for row in grid.rows if row.has_two_values()] if may_turn else []
    if not series or not (sideways or _are_variables(series, grid)):
        return grid, []
    labelled = kind(series[0].cells[0]) == "word"
    block = block_width([row.cells[0] for row in series]) if labelled else 0
    for i, (number, cells) in enumerate(series):
        top = series[i - i % block if block else 0]
        if len(cells) != top.width:
            counts = {"first": top.number, "expected": top.width - labelled, "count": len(cells) - labelled}
            raise InputError("table.uneven_rows", {**counts, "row": number})
    columns = enumerate(zip_longest(*(row.cells for row in series), fillvalue=""), start=1 - labelled)
    turned = collect(starmap(Row, columns), grid.separator)
    return turned._replace(by_hand=True), [row for row in grid.rows if not row.has_two_values()]


def _are_variables(series: list[Row], grid: Grid) -> bool:
    """Two samples of many features are far rarer than two rows of samples."""
    length = max(sum(map(is_value, spread(row.cells))) for row in series)
    labels = [row.cells[0] for row in series if kind(row.cells[0]) == "word"]
    letters = [symbol[1].lower() for label in labels if (symbol := _SYMBOL.search(label))]
    # Samples are often called x1, x2…, so it takes a y as well.
    if set(letters) == {"x", "y"} and len(letters) >= len(series) - 1:
        return True
    above = [sum(map(bool, row.cells)) for row in grid.rows if row.number < series[0].number]
    # A header above means columns. Split at spaces, a title has several cells too.
    if len(series) < 2 or any(abs(n - length) <= 1 if grid.separator == SPACES else n > 1 for n in above):
        return False
    return length > (len(series) if len(labels) == len(series) or len(series) == 2 else MAX_SERIES)
