"""The table inside a grid: its names, its body, and the rows around it."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from lsq_core.errors import InputError
from lsq_core.tables.cells import is_value, kind, size
from lsq_core.tables.grid import MAX_NOTE_ROWS, SPACES, Cells, Grid, Row, check_shape, filled_width, shorten
from lsq_core.tables.header import (
    Shape,
    choose_header,
    is_units,
    may_be_title,
    may_number_the_columns,
    names_in,
    numbers_are_names,
)
from lsq_core.tables.options import Options, question, sample_or_not


class Layout(NamedTuple):
    """Every row of `body` is as wide as `names`. `faults` says, by row number, why a row is no sample."""

    names: Cells
    units: Cells
    body: list[Row]
    faults: dict[int, str]
    notes: list[Row]
    doubt: InputError | None = None  # to be answered before the layout can be trusted


def lay_out(grid: Grid, options: Options) -> Layout:
    if grid.bare and options.header is not False and options.start is None:
        return Layout(grid.rows[0].cells, ("",) * len(grid.rows[0].cells), grid.rows[1:], {}, [])
    rows, doubt = _choose_table([row for row in grid.rows if row.number >= (options.start or 0)], options)
    shape = Shape(rows)
    start = _first_sample(rows, shape)
    spaced = grid.separator == SPACES
    top = choose_header(rows[:start], shape, spaced=spaced)
    if top is not None and spaced and options.header is None and may_be_title(rows[top].cells):
        where = {"row": rows[top].number, "value": shorten(" ".join(rows[top].cells))}
        title = {"start": rows[top + 1].number}
        doubt = doubt or question("ambiguous_title", where, names={"header": True}, title=title)
    if options.header is False:
        top, start = None, start if top is None else top
    elif top is None or filled_width(rows[top].cells) <= shape.columns[-1]:
        is_told = options.header and top is None
        from_pandas = not (spaced or grid.by_hand)
        first, *below = rows[start:]
        are_names = is_told or numbers_are_names(first.cells, below, shape, may_be_from_pandas=from_pandas)
        top = top if are_names is False else start
        if are_names is None and not options.header and not doubt:
            where = {"row": first.number, "value": shorten(", ".join(first.cells))}
            doubt = question("ambiguous_header", where, names={"header": True}, sample={"header": False})

    heads = [] if top is None else rows[top : top + 2]  # the names, and perhaps their units
    heads[1:] = [row for row in heads[1:] if not shape.count(row.cells)[0] and is_units(row.cells)]
    body = rows[start if top is None else top + len(heads) :]
    while body and _is_footer(body[-1].cells, shape):
        body.pop()
    if not body:
        raise InputError("table.no_numbers")
    has_late_names = body[3 + bool(heads) :] and len(_words(body[1].cells)) == shape.width > 1
    if has_late_names and body[1].number not in options.drop:
        drop = {"drop": [*options.drop, body[1].number]}  # or else it names a table below one setting
        doubt = doubt or _which_table(heads + body, body[1:], drop=drop)
    if (
        heads
        and body[0].number not in (*options.keep, *options.drop)
        and may_number_the_columns(body[0].cells, body[1:], shape)
    ):
        doubt = doubt or sample_or_not("column_numbers", body[:1], options)
    if options.start is None and _is_lone_first_row(body, shape):
        doubt = doubt or _which_table(heads + body, body[1:], one_table={"start": (heads + body)[0].number})
    kept, inside = set(options.keep), range((heads or body)[0].number, body[-1].number + 1)
    around = [row for row in grid.rows if row.number not in inside]
    body = sorted(body + [row for row in around if row.number in kept]) if kept else body

    written = heads[0].cells if heads else ()
    wide = [row for row in body[:50] if filled_width(row.cells) > len(written) and shape.count(row.cells)[0]]
    if wide and 0 < len(written) < shape.width:
        written, unsure = _lined_up(heads[0], wide, shape, grid.separator, options)
        doubt = doubt or unsure
    names = _names(written, body, shape)
    check_shape(len(body), len(names))
    units = [cell.strip(" ()（）[]") * (kind(cell) != "missing") for row in heads[1:] for cell in row.cells]
    # Where nothing marks an empty cell, those of a short row may have slipped out of their columns.
    may_slip = spaced or (grid.separator == "," and not heads)
    faults = {}
    for i, row in enumerate(body):
        if row.width != len(names):
            number, cells = row
            body[i] = Row(number, padded(cells, len(names)))
            if number not in kept and (filled_width(cells) > len(names) or may_slip):
                faults[number] = "too_many_cells" if len(cells) > len(names) else "too_few_cells"
    notes = [row for row in around if row.number not in kept]
    return Layout(names, padded(units, len(names)), body, faults, notes, doubt)


def _words(cells: Cells) -> set[str]:
    return set() if any(map(is_value, cells)) else names_in(cells)


def _choose_table(rows: list[Row], options: Options) -> tuple[list[Row], InputError | None]:
    """The first table of two samples or more, unless a much longer one follows.

    After an empty row, a table begins with new names, or with labels where the last one had numbers.
    """
    cuts = [i for i, (above, row) in enumerate(pairwise(rows), start=1) if row.number > above.number + 1]
    tables: list[list[Row]] = [[]]
    sizes, known = [0], list[set[str]]()
    for begin, end in pairwise([0, *cuts, len(rows)]):
        block = rows[begin : min(end, begin + MAX_NOTE_ROWS)]
        top = takewhile(lambda row: not row.has_two_values(), block)
        names = [words for row in top if len(words := _words(row.cells)) > 1 and words not in known]
        is_labelled = all(kind(cells[0]) == "word" and cells[1:] for _, cells in block)
        if sizes[-1] and (names or (is_labelled and is_value(rows[begin - 1].cells[0]))):
            tables, sizes, known = [*tables[:50], []], [*sizes[:50], 0], []
        known = known[-5:] + names
        tables[-1] += rows[begin:end]
        sizes[-1] += sum(map(Row.has_two_values, block)) if cuts else 0
    first = 0 if options.start else next((i for i, size in enumerate(sizes) if size > 1), 0)
    longest = tables[sizes.index(max(sizes))]
    if options.start or max(sizes) <= (2 if sizes[first] == 2 else 2 * sizes[first]):
        return tables[first], None
    return longest, _which_table(tables[first], longest, first_table={"start": tables[first][0].number})


def _is_lone_first_row(body: list[Row], shape: Shape) -> bool:
    """Whether the only empty row follows the first sample, which also breaks the order of the rest."""
    if (
        len(body) < 4
        or body[1].number == body[0].number + 1
        or body[-1].number - body[1].number > len(body) - 2
    ):
        return False
    first, *rest = (size("".join(cells[shape.columns[0] :][:1])) for _, cells in body[:20])
    return all(a < b for a, b in pairwise(rest)) and first > rest[0]


def _which_table(short: list[Row], long: list[Row], **otherwise: dict[str, Any]) -> InputError:
    where = {"row": short[0].number, "other": long[0].number, "value": shorten(" ".join(long[0].cells))}
    return question("two_tables", where, **otherwise, longer_table={"start": long[0].number})


def _first_sample(rows: list[Row], shape: Shape) -> int:
    """The place of the first sound sample, or of the faulty ones right above it."""
    widths = range(shape.columns[-1] + 1, shape.width + 2)
    top = (cells for _, cells in rows[:MAX_NOTE_ROWS])
    counts = [shape.count(c) if len(c) in widths or filled_width(c) in widths else (0, 0) for c in top]
    sound = [i for i, (values, words) in enumerate(counts) if 2 * values > len(shape.columns) and not words]
    first = sound[0] if sound else next((i for i, (values, _) in enumerate(counts) if values), 0)
    while first and any(counts[first - 1]) and rows[first - 1].number + 1 == rows[first].number:
        if not counts[first - 1][0] and names_in(rows[first - 1].cells):
            break
        first -= 1
    return first


def _is_footer(cells: Cells, shape: Shape) -> bool:
    """Words with no value. A sample such as "Ann, ill, ill" has its words in place, and repeats them."""
    is_sample = filled_width(cells) == shape.width and len(_words(cells)) < shape.width
    return not shape.count(cells)[0] and not is_sample and "word" in map(kind, cells)


def _lined_up(
    head: Row, wide: list[Row], shape: Shape, separator: str, options: Options
) -> tuple[Cells, InputError | None]:
    """For a header with fewer cells than the rows. R and pandas leave the row names out of theirs."""
    lacks_one = head.width == shape.width - 1
    numbers = [row.cells[0] for row in wide]
    is_count = separator != "," and any(numbers == [str(i + k) for i in range(len(wide))] for k in (0, 1))
    if lacks_one and (options.header or is_count or 0 not in shape.columns):
        return ("", *head.cells), None
    details: dict[str, object] = {
        "row": wide[0].number,
        "count": filled_width(wide[0].cells),
        "expected": head.width,
    }
    if lacks_one and head.width > 1 and separator in (",", SPACES):
        details = {**details, "value": shorten(", ".join(head.cells))}
        choices: dict[str, dict[str, Any]] = {"row_names": {"header": True}}
        choices |= {"title": {"start": wide[0].number}} if separator == SPACES else {}
        return (), question("one_name_short", details, **choices)
    if separator == ",":
        raise InputError("table.wider_than_header", dict(details))
    return () if separator == SPACES else head.cells, None


def _names(cells: Cells, body: list[Row], shape: Shape) -> Cells:
    """A name, perhaps empty, for every column that holds anything."""
    names = [" ".join(cell.split()).removeprefix("" if cell.endswith("'") else "'") for cell in cells]
    # The last separator of each line leaves a column with nothing in it.
    named = filled_width(tuple(names))
    used = [filled_width(row.cells[: shape.width]) for row in body] if named < shape.width else []
    return padded(names, max(named, *used, 1))


def padded(cells: Sequence[str], width: int) -> Cells:
    return (*cells[:width], *[""] * (width - len(cells)))
