"""`read_table`, and the table from which columns are chosen."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain, compress, count
from numbers import Integral
from operator import not_
from typing import Any

from lsq_core.errors import InputError
from lsq_core.limits import MAX_FEATURES, MAX_ROWS
from lsq_core.tables.cells import kind, read_amount
from lsq_core.tables.column import Column, column_kind
from lsq_core.tables.grid import Cells, Grid, Row, shorten, spread, unknown
from lsq_core.tables.guess import guess_columns
from lsq_core.tables.layout import lay_out
from lsq_core.tables.options import Options
from lsq_core.tables.samples import Dropped, Samples, Variable
from lsq_core.tables.sideways import turn
from lsq_core.tables.source import load, to_grid
from lsq_core.tables.totals import SUMMARY, find_totals
from lsq_core.tables.workbook import cell_text

Key = int | str


def read_table(path_or_bytes: object, **options: Any) -> "Table":
    """Read CSV, TSV, aligned text, xlsx, xls or ods from a path, bytes or an open file; text of several
    lines; or a pandas DataFrame. The keywords are those of `lsq_core.tables.Options`.

    >>> samples = read_table("Area;Price\\n50;1,5\\n70;n/a\\n90;2,25").samples(x=["Area"], y="Price")
    >>> samples.y, [(dropped.row, dropped.reason) for dropped in samples.dropped]
    ([Fraction(3, 2), Fraction(9, 4)], [(3, '“Price” has no value.')])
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
        turned, around = turn(grid, options.sideways) or (grid, [])
        self.sideways = turned is not grid
        self._layout = layout = lay_out(turned, options)
        self.headings, self.columns = layout.names, _distinct(layout.names)
        self.rows = [self._edited(row) if row.number in options.edits else row for row in layout.body]
        self.notes = around + layout.notes
        dropped = set(options.drop)
        self._faults = layout.faults | {row.number: "by_choice" for row in self.rows if row.number in dropped}
        # Only rows whose cells are in place say anything about a column.
        self._sound = [row for row in self.rows if row.number not in self._faults]
        if not all(SUMMARY.fullmatch(row.cells[0]) for row in self._sound[MAX_ROWS:]):
            raise InputError("table.too_many_rows", {"limit": MAX_ROWS})
        self._numbers = [row.number for row in self._sound]
        self._spread = [[row.cells[j] for row in spread(self._sound)] for j in range(len(self.columns))]
        self.kinds = tuple(map(column_kind, self._spread))
        self._variables: dict[int, Variable] = {}

    def __repr__(self) -> str:
        return f"Table({len(self.rows)} rows, columns={self.columns})"

    def with_options(self, **changes: Any) -> "Table":
        """The same file under other options. It is parsed again only for another sheet or encoding."""
        options = replace(self.options, **changes)
        is_same = (options.sheet, options.encoding) == (self.options.sheet, self.options.encoding)
        return Table(self._content, self._grid if is_same else to_grid(self._content, options), options)

    def guess(self, x: list[int] | None = None, y: int | None = None) -> tuple[list[int], int]:
        """A first choice of whichever of `x` and `y` is not given. No column is chosen twice."""
        if x and y is not None:
            return x, y
        cells = {j: cells for j, cells in enumerate(self._spread) if self.kinds[j] != "text"}
        free = [j for j in cells if j != y and j not in (x or [])]
        if len(free) < (not x) + (y is None):
            # A column that is full of digits and still no numbers is the likelier cause.
            for j, texts in enumerate(self._spread):
                if j not in cells and 2 * sum(any(map(str.isdigit, text[:2])) for text in texts) > len(texts):
                    raise self._no_numbers(j)
            raise InputError("table.one_column")
        if self._grid.exported:
            y = free.pop() if y is None else y
            return x or free[:MAX_FEATURES], y
        return guess_columns(self.headings, self.kinds, cells, x, y)

    def samples(self, x: Iterable[Key] | Key | None = None, y: Key | None = None) -> Samples:
        """The rows with a number in every chosen column. Columns go by name or by index from 0."""
        if self._layout.doubt:
            raise self._layout.doubt.with_traceback(None)
        keys = [x] if isinstance(x, str) or not isinstance(x, Iterable) else x
        features = None if x is None else [self._index(key) for key in keys]
        if features is not None and not 1 <= len(features) <= MAX_FEATURES:
            raise InputError("table.feature_count", {"count": len(features), "limit": MAX_FEATURES})
        features, target = self.guess(features, None if y is None else self._index(y))
        variables = [self._read(j) for j in [*features, target]]

        totals = find_totals(self._sound, self.kinds, variables, self.options)
        faults = {i: Dropped(self._numbers[i], "table.dropped_total") for i in totals}
        for j, variable in zip([*features, target], variables, strict=True):
            for i in compress(count(), map(not_, variable.texts)) if ",," in f",{variable.joined}," else []:
                faults.setdefault(i, variable.gap(self._numbers[i], self._sound[i].cells[j]))
        if len(faults) == len(self._sound):
            raise InputError("table.no_complete_row")
        if faults:
            usable = [i not in faults for i in range(len(self._sound))]
            variables = [replace(v, joined=",".join(compress(v.texts, usable))) for v in variables]
        unsound = [Dropped(number, f"table.dropped_{why}") for number, why in self._faults.items()]
        return Samples(tuple(variables), tuple(sorted([*faults.values(), *unsound], key=lambda row: row.row)))

    def _edited(self, row: Row) -> Row:
        edits = {self._index(key): cell_text(value) for key, value in self.options.edits[row.number].items()}
        return Row(row.number, tuple(edits.get(j, cell) for j, cell in enumerate(row.cells)))

    def _no_numbers(self, j: int) -> InputError:
        name = shorten(self.columns[j])
        for row, cells in self._sound:
            if kind(cells[j]) == "word":
                return InputError(
                    "table.column_of_text", {"name": name, "row": row, "value": shorten(cells[j])}
                )
        return InputError("table.column_without_numbers", {"name": name})

    def _index(self, key: object) -> int:
        if isinstance(key, Integral) and -len(self.columns) <= int(key) < len(self.columns):
            return int(key) % len(self.columns)
        if key in self.columns:
            return self.columns.index(key)
        alike = [j for j, name in enumerate(self.columns) if name.casefold() == str(key).strip().casefold()]
        if isinstance(key, str) and len(alike) == 1:
            return alike[0]
        raise unknown("column", key, self.columns)

    def _read(self, j: int) -> Variable:
        if j not in self._variables:
            name, cells = self.columns[j], self._cells[j :: len(self.columns)]
            column = Column(name, cells, self._numbers, self.options, self._grid.separator, self._marks)
            how = self.options.read_as.get(name, "number" if self._grid.exported else None)
            variable = column.read(self.kinds[j], how)
            self._variables[j] = replace(variable, unit=variable.unit or self._layout.units[j])
        if not self._variables[j].joined.strip(","):
            raise self._no_numbers(j)
        return self._variables[j]

    @cached_property
    def _cells(self) -> Cells:
        return tuple(chain.from_iterable(row.cells for row in self._sound))

    @cached_property
    def _marks(self) -> set[str]:
        """The decimal marks that cells anywhere in the table prove."""
        numeric = compress(self._spread, (kind == "number" for kind in self.kinds))
        return {amount.mark for cell in set(chain(*numeric)) if (amount := read_amount(cell))} - {""}


def _distinct(headings: Cells) -> Cells:
    taken: dict[str, None] = {}
    for j, heading in enumerate(headings):
        base = heading or f"column {j + 1}"
        tried = (name for name in chain([base], (f"{base} ({n})" for n in count(2))) if name not in taken)
        taken[next(name for name in tried if name == heading or name not in headings)] = None
    return tuple(taken)
