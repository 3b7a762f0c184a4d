"""A table that has been read, from which columns are chosen."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from numbers import Integral

from lsq_core.errors import InputError
from lsq_core.limits import MAX_FEATURES
from lsq_core.tables.column import Cells, DecimalMark, Values, read_dates, read_numbers, unpack_dates
from lsq_core.tables.dates import DateOrder
from lsq_core.tables.grid import Grid, Row, shorten, spread
from lsq_core.tables.guess import guess_columns
from lsq_core.tables.header import distinct
from lsq_core.tables.kinds import DATE, MISSING, WORD, kind
from lsq_core.tables.layout import lay_out
from lsq_core.tables.numerals import read_numeral, tidy
from lsq_core.tables.samples import Dropped, Samples, Variable
from lsq_core.tables.sideways import is_sideways, turn


class Table:
    """Made by `read_table`.

    `columns` are distinct names in the file's order, and `headings` the same as written, perhaps empty.
    `rows` is the body, and `notes` the titles, footers and further tables around it.
    `sheet` is the one that was read, of `sheets`.
    """

    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    def __init__(
        self,
        grid: Grid,
        header: bool | None,
        sideways: bool | None,
        decimal: DecimalMark | None,
        date_order: DateOrder | None,
    ) -> None:
        self.sideways = is_sideways(grid) if sideways is None else sideways
        turned, around = turn(grid) if self.sideways else (grid, [])
        self._layout = lay_out(turned, header)
        self._separator, self._decimal, self._date_order = grid.separator, decimal, date_order
        self.headings = tuple(self._layout.names)
        self.columns = distinct(self._layout.names)
        self.rows: list[Row] = self._layout.body
        self.notes: list[Row] = around + self._layout.notes

    def __repr__(self) -> str:
        return f"Table({len(self.rows)} rows, columns={self.columns})"

    @cached_property
    def _sound(self) -> list[Row]:
        """Only rows whose cells are in place say anything about a column."""
        return [row for i, row in enumerate(self.rows) if i not in self._layout.faults]

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        """For each column "number", "date" or "text", by what most of its cells hold."""
        rows = spread(self._sound)
        return tuple(_column_kind(row.cells[j] for row in rows) for j in range(len(self.columns)))

    def guess(self) -> tuple[list[int], int]:
        """A first choice of `x` and `y`, which passes over index and constant columns."""
        rows = self._sound
        numeric = {j: [row.cells[j] for row in rows[:200]] for j, k in enumerate(self.kinds) if k != "text"}
        for j, cells in numeric.items():
            if len(set(cells)) == 1:  # sorted data can start with a long run of one value
                cells += [row.cells[j] for row in spread(rows)]
        return guess_columns(self.headings, numeric, {j for j in numeric if self.kinds[j] == "date"})

    def samples(
        self, x: Iterable[int | str] | int | str | None = None, y: int | str | None = None
    ) -> Samples:
        """The rows with a number in every chosen column. Columns go by name or by index from 0."""
        if x is None or y is None:
            x_guess, y_guess = self.guess()
            x, y = x_guess if x is None else x, y_guess if y is None else y
        chosen = [
            self._index(key) for key in ([x] if isinstance(x, str) or not isinstance(x, Iterable) else x)
        ]
        if not 1 <= len(chosen) <= MAX_FEATURES:
            raise InputError("table.feature_count", {"count": len(chosen), "limit": MAX_FEATURES})
        chosen.append(self._index(y))

        numbers = [row.number for row in self._sound]
        columns = {j: self._read(j, numbers) for j in chosen}
        faults: dict[int, Dropped] = {}
        for j, values in columns.items():
            name = shorten(self.columns[j])
            if len(values.faults) == len(numbers):
                raise InputError("table.column_without_numbers", {"name": name})
            for i in values.faults.keys() - faults.keys():
                cell = shorten(self._sound[i].cells[j])
                faults[i] = Dropped(numbers[i], f"table.dropped_{values.faults[i]}", name, cell)
        if len(faults) == len(numbers):
            raise InputError("table.no_complete_row")

        def variable(j: int) -> Variable:
            values = columns[j]
            texts = (
                [text for i, text in enumerate(values.texts) if i not in faults] if faults else values.texts
            )
            return Variable(self.columns[j], texts, values.unit or self._layout.units[j], values.time)

        unsound = [
            Dropped(self.rows[i].number, f"table.dropped_{why}") for i, why in self._layout.faults.items()
        ]
        dropped = sorted([*faults.values(), *unsound], key=lambda row: row.row)
        return Samples(tuple(map(variable, chosen)), tuple(dropped))

    def _index(self, key: object) -> int:
        if isinstance(key, Integral) and -len(self.columns) <= int(key) < len(self.columns):
            return int(key) % len(self.columns)
        if key in self.columns:
            return self.columns.index(key)
        alike = [j for j, name in enumerate(self.columns) if name.casefold() == str(key).strip().casefold()]
        if isinstance(key, str) and len(alike) == 1:
            return alike[0]
        names = shorten(", ".join(self.columns), 200)
        raise InputError("table.no_such_column", {"name": shorten(str(key)), "names": names})

    def _read(self, j: int, numbers: list[int]) -> Values:
        column = Cells(self.columns[j], [row.cells[j].strip() for row in self._sound], numbers)
        dates = column if self.kinds[j] == "date" else unpack_dates(column)
        if dates:
            return read_dates(dates, self._date_order)
        return read_numbers(column, self._separator, self._decimal, lambda: set(self._marks))

    @cached_property
    def _marks(self) -> set[str]:
        """The decimal marks that cells anywhere in the table prove."""
        numeric = [j for j, column_kind in enumerate(self.kinds) if column_kind == "number"]
        cells = {row.cells[j] for row in spread(self._sound, 300) for j in numeric}
        return {numeral.mark for cell in cells if (numeral := read_numeral(tidy(cell)))} - {""}


def _column_kind(cells: Iterable[str]) -> str:
    found = Counter(map(kind, cells))
    words, dates, _ = found.pop(WORD, 0), found.pop(DATE, 0), found.pop(MISSING, 0)
    if dates + found.total() < max(words, 1):
        return "text"
    return "date" if dates > found.total() else "number"
