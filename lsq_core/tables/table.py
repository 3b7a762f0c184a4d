"""`read_table`, and the table from which columns are chosen."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, compress, count
from operator import not_
from typing import Any

from lsq_core.errors import InputError
from lsq_core.limits import MAX_FEATURES, MAX_ROWS
from lsq_core.tables.cells import read_amount
from lsq_core.tables.column import YES_NO, Column, month_key
from lsq_core.tables.continued import stack
from lsq_core.tables.discrete import Attribute, is_discrete
from lsq_core.tables.grid import Cells, Grid, Row, check_limit, find, joined_columns
from lsq_core.tables.guess import guess_columns
from lsq_core.tables.layout import lay_out
from lsq_core.tables.number_column import read_numbers
from lsq_core.tables.options import AS_NUMBERS, Options
from lsq_core.tables.samples import Dropped, Samples, Variable
from lsq_core.tables.sideways import turn
from lsq_core.tables.source import load, to_grid
from lsq_core.tables.time_column import check_steps, may_be_times, read_times, run_on
from lsq_core.tables.times import MONTHS
from lsq_core.tables.totals import SUMMARY, find_totals
from lsq_core.tables.workbook import cell_text

Key = int | str


def read_table(path_or_bytes: object, **options: Any) -> "Table":
    """Read CSV, TSV, aligned text, xlsx, xls or ods from a path, bytes or an open file; text of several
    lines; or a pandas DataFrame. docs/data.md has the rules, the options and examples.
    """
    given, content = Options(**options), load(path_or_bytes)
    return Table(content, to_grid(content, given), given)


class Table:
    """Made by `read_table`. Nothing is asked until `samples`, so a doubtful table can still be shown.

    `columns` are distinct names in the file's order, and `headings` the same as written, perhaps empty.
    `kinds` says of each "number", "date", "yes/no" or "text". `rows` is the body, and `notes` the titles,
    footers and further tables around it. `sheet` is the one that was read, of `sheets`.
    """

    def __init__(self, content: bytes | str | Grid, grid: Grid, options: Options) -> None:
        if not grid.rows:
            raise InputError("table.empty")
        self._content, self._grid = content, grid
        self.options, self.sheets, self.sheet = options, grid.sheets, grid.sheet
        turned, around = turn(grid, options.sideways)
        layout = lay_out(turned, options)
        self._layout = layout = layout if grid.exported else stack(layout, options)
        self.headings, self.columns = layout.names, _distinct(layout.names)
        self.rows = [self._edited(row) if row.number in options.edits else row for row in layout.body]
        self.notes, self.sideways = around + layout.notes, turned is not grid
        dropped = set(options.drop)
        layout.faults.update({row.number: "by_choice" for row in self.rows if row.number in dropped})
        # Only rows whose cells are in place say anything about a column.
        self._sound = sound = [row for row in self.rows if row.number not in layout.faults]
        extra = sum(not SUMMARY.fullmatch(row.cells[0]) for row in sound[MAX_ROWS:])
        check_limit(MAX_ROWS + extra, MAX_ROWS, "rows")
        marks: set[str] = set()
        self._columns = [Column(name, j, sound, options, grid, marks) for j, name in enumerate(self.columns)]
        self.kinds = tuple(column.kind for column in self._columns)
        cells = {cell for column in self._columns if column.kind == "number" for cell in column.sample}
        marks |= {amount.mark for amount in map(read_amount, cells) if amount and amount.mark}

    def __repr__(self) -> str:
        return f"Table({len(self.rows)} rows, columns={self.columns})"

    def with_options(self, **changes: Any) -> "Table":
        """The same file under other options. It is parsed again only for another sheet or encoding."""
        options = replace(self.options, **changes)
        is_same = (options.sheet, options.encoding) == (self.options.sheet, self.options.encoding)
        return Table(self._content, self._grid if is_same else to_grid(self._content, options), options)

    def guess(self, x: list[int] | None = None, y: int | None = None) -> tuple[list[int], int]:
        """A first choice of whichever of `x` and `y` is not given. No column is chosen twice."""
        return (x, y) if x and y is not None else guess_columns(self._columns, self.headings, x, y)

    def values(self, column: Key) -> tuple[str, ...]:
        """The different words in a column, in the order they appear. Empty unless it holds only words."""
        found = self._columns[find("column", column, self.columns)]
        return Attribute.of(found).values if is_discrete(found) else ()

    def samples(
        self,
        x: Iterable[Key] | Key | None = None,
        y: Key | None = None,
        ordered: Mapping[Key, Sequence[str]] | None = None,
    ) -> Samples:
        """The rows with a value in every chosen column. Columns go by name or by index from 0.

        An x of words becomes a column per value, or one column if `ordered` lists its values, lowest first.
        """
        doubt = self._layout.doubt
        # Asking for a column by name settles that its row is no title.
        if doubt and not (doubt.code == "table.ambiguous_title" and isinstance(y, str)):
            raise doubt.with_traceback(None)
        keys = [x] if isinstance(x, str) or not isinstance(x, Iterable) else x
        features = None if x is None else [find("column", key, self.columns) for key in keys]
        if features is not None and not 1 <= len(features) <= MAX_FEATURES:
            raise InputError("table.feature_count", {"count": len(features), "limit": MAX_FEATURES})
        features, target = self.guess(features, None if y is None else find("column", y, self.columns))
        chosen = [self._columns[j] for j in [*features, target]]
        orders = {find("column", key, self.columns): order for key, order in (ordered or {}).items()}
        words = {i: Attribute.of(c) for i, c in enumerate(chosen[:-1]) if c.place in orders or is_discrete(c)}
        joined = joined_columns(self._sound, [*features, target])
        variables = [
            words[i].places if i in words else self._numbers(c, joined[i]) for i, c in enumerate(chosen)
        ]

        totals = find_totals(self._columns, [v for i, v in enumerate(variables) if i not in words])
        faults = {i: Dropped(self._sound[i].number, "table.dropped_total") for i in totals}
        for column, variable in zip(chosen, variables, strict=True):
            for i in compress(count(), map(not_, variable.texts)) if ",," in f",{variable.joined}," else []:
                faults.setdefault(i, variable.gap(self._sound[i].number, column.cells[i]))
        if len(faults) == len(self._sound):
            raise InputError("table.no_complete_row")
        if faults:
            usable = [i not in faults for i in range(len(self._sound))]
            variables = [replace(v, joined=",".join(compress(v.texts, usable))) for v in variables]
        for i in reversed(words):
            variables[i : i + 1] = words[i].encoded(variables[i], orders.get(chosen[i].place))
        if len(variables) - 1 > MAX_FEATURES:
            raise InputError("table.many_columns_made", {"count": len(variables) - 1, "limit": MAX_FEATURES})
        unsound = [Dropped(number, f"table.dropped_{why}") for number, why in self._layout.faults.items()]
        return Samples(tuple(variables), tuple(sorted([*faults.values(), *unsound], key=lambda row: row.row)))

    def _numbers(self, column: Column, joined: str) -> Variable:
        read = _read_column(column, joined)
        return replace(read, unit=read.unit or self._layout.units[column.place])

    def _edited(self, row: Row) -> Row:
        edits = {find("column", key, self.columns): v for key, v in self.options.edits[row.number].items()}
        return Row(row.number, tuple(cell_text(edits.get(j, cell)) for j, cell in enumerate(row.cells)))


def _read_column(column: Column, joined: str) -> Variable:
    """The values, with empty text for each cell that has none."""
    how = column.options.read_as.get(column.name, "number" if column.grid.exported else None)
    if column.kind == "yes/no":
        read = Variable(column.name, ",".join(YES_NO.get(cell.strip().lower(), "") for cell in column.cells))
    elif column.names_months:
        numbers = (str(MONTHS.get(month_key(cell), "")) for cell in column.cells)
        return replace(run_on(column, Variable(column.name, ",".join(numbers), "month")), unit="")
    elif how not in AS_NUMBERS and (how or column.kind == "date" or may_be_times(column)):
        read = read_times(column, how)
    else:
        read = read_numbers(column, joined, how)
    if not read.joined.strip(","):
        raise column.refusal()
    if not how:
        check_steps(column, read)
    return read if how or read.time else run_on(column, read)


def _distinct(headings: Cells) -> Cells:
    taken: dict[str, None] = {}
    for j, heading in enumerate(headings):
        base = heading or f"column {j + 1}"
        tried = (name for name in chain([base], (f"{base} ({n})" for n in count(2))) if name not in taken)
        taken[next(name for name in tried if name == heading or name not in headings)] = None
    return tuple(taken)
