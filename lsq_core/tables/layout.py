"""The table inside a grid: its names, its body, and the rows around it."""

from dataclasses import dataclass

from lsq_core.errors import InputError
from lsq_core.limits import MAX_ROWS
from lsq_core.tables.extras import next_table, total_rows
from lsq_core.tables.grid import MAX_NOTE_ROWS, SPACES, Grid, Row, too_many_rows
from lsq_core.tables.header import as_names, choose_header, is_units, numbers_are_names
from lsq_core.tables.kinds import MISSING, is_value, kind
from lsq_core.tables.limits import MAX_COLUMNS, MAX_TEXT_CELLS
from lsq_core.tables.shape import Shape, join_words, measure


@dataclass(frozen=True)
class Layout:
    """Every row of `body` is as wide as `names`. `faults` says, by place in it, why a row is no sample."""

    names: list[str]
    units: list[str]
    body: list[Row]
    faults: dict[int, str]
    notes: list[Row]


def lay_out(grid: Grid, header: bool | None) -> Layout:
    """`header` overrules the judgement of whether a row of names is there."""
    shape = measure(grid)
    rows = grid.rows
    start, top = _find_top(grid, shape, header)
    names = [] if top is None else as_names(rows[top].cells, shape, grid.separator)
    notes = [row for i, row in enumerate(rows[:start]) if i != top]
    units: list[str] = []
    while names and start < len(rows) and _is_subheading(rows[start], shape):
        if not units and is_units(rows[start].cells):
            units = [cell.strip(" ()（）[]") if kind(cell) != MISSING else "" for cell in rows[start].cells]
        else:
            notes.append(rows[start])
        start += 1

    end = start + next_table(rows[start:], names, shape)
    while end > start and _is_note(rows[end - 1], shape):
        end -= 1
    body = rows[start:end]
    if not body:
        raise InputError("table.no_numbers")
    names = _complete(names, body, shape, grid.separator)
    faults = dict.fromkeys(total_rows(body, shape), "total")
    if len(body) - len(faults) > MAX_ROWS:
        raise too_many_rows()
    if len(names) > MAX_COLUMNS:
        raise InputError("table.too_many_columns", {"limit": MAX_COLUMNS})
    if len(names) * len(body) > MAX_TEXT_CELLS:
        raise InputError("table.too_many_cells", {"limit": MAX_TEXT_CELLS})
    faults = _square(body, len(names), grid.separator, named=top is not None) | faults
    # The last separator of each line leaves a column with nothing in it.
    while not names[-1] and len(names) > 1 and not any(row.cells[len(names) - 1].strip() for row in body):
        names.pop()
    return Layout(names, _padded(units, len(names)), body, faults, notes + rows[end:])


def _find_top(grid: Grid, shape: Shape, header: bool | None) -> tuple[int, int | None]:
    """The places where the body may start and where the header is."""
    rows = grid.rows[:MAX_NOTE_ROWS]
    opening = next((i for i, row in enumerate(rows) if not _is_note(row, shape)), 0)
    first = next((i for i in range(len(rows)) if _starts_data(rows[i : i + 3], shape)), opening + 1)
    top = None if header is False else choose_header(rows[:first], shape, grid.separator)
    narrow = top is None or _filled(rows[top].cells) <= max(shape.kinds)
    if narrow and header is not False and first < len(rows):
        top = first if header or numbers_are_names(rows[first], rows[first + 1 :], shape) else top
    if top is not None:
        return top + 1, top
    start = min(first, len(rows))
    while start and not _is_note(rows[start - 1], shape):
        start -= 1
    return start, None


def _starts_data(rows: list[Row], shape: Shape) -> bool:
    """A line of numbers in a preamble is followed by more prose."""
    first, *after = rows
    stray = len(after) == 2 and all(_is_note(row, shape) for row in after)
    return shape.is_data(first.cells) and _filled(first.cells) <= shape.width + 1 and not stray


def _filled(cells: list[str]) -> int:
    """The length without empty cells at the end."""
    return next((j + 1 for j in range(len(cells) - 1, -1, -1) if cells[j].strip()), 0)


def _is_note(row: Row, shape: Shape) -> bool:
    """A title, a source or a comment, as opposed to a sample with faults."""
    values, words = shape.count(row.cells)
    if row.cells[0].startswith(("# ", "//")):
        return True
    if _filled(row.cells) == 1 and shape.width > 1:
        return not is_value(row.cells[0])
    return not values and (words > 0 or len(row.cells) != shape.width)


def _is_subheading(row: Row, shape: Shape) -> bool:
    values, words = shape.count(row.cells)
    return not values and (words > 0 or set("".join(row.cells)) <= set("-= "))


def _complete(names: list[str], body: list[Row], shape: Shape, separator: str) -> list[str]:
    """A name, perhaps empty, for every column."""
    if not names or len(names) >= shape.width:
        return _padded(names, max(shape.width, _filled(names)))
    wide = [row for row in body[:50] if _filled(row.cells) > len(names)]
    if not wide:
        return names
    firsts = [row.cells[0].strip() for row in wide]
    is_count = firsts == [str(i + 1) for i in range(len(firsts))] and separator != ","
    if len(names) == shape.width - 1 and (is_count or 0 not in shape.kinds):
        return ["", *names]  # R leaves the row names out of the header
    if separator == ",":
        details = {"row": wide[0].number, "count": _filled(wide[0].cells), "expected": len(names)}
        raise InputError("table.wider_than_header", dict(details))
    return _padded(names, shape.width)


def _square(body: list[Row], width: int, separator: str, *, named: bool) -> dict[int, str]:
    """Bring every row to one width, and name those whose cells may have slipped out of their columns."""
    faults = {}
    for i, (number, cells) in enumerate(body):
        if len(cells) == width:
            continue
        if separator == SPACES and len(cells) > width:
            cells = join_words(cells)
        if _filled(cells) > width:
            faults[i] = "too_many_cells"
        elif len(cells) < width and (separator == SPACES or (separator == "," and not named)):
            faults[i] = "too_few_cells"
        body[i] = Row(number, _padded(cells, width))
    return faults


def _padded(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))
