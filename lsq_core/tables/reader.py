"""`read_table`: any file that holds a table."""

from collections.abc import Callable

from lsq_core.errors import InputError
from lsq_core.tables.column import DecimalMark
from lsq_core.tables.dates import ORDERS, DateOrder
from lsq_core.tables.grid import Grid, shorten
from lsq_core.tables.source import Source, decode, load
from lsq_core.tables.splitting import split
from lsq_core.tables.table import Table
from lsq_core.tables.workbook import OLD_OFFICE_SIGNATURE, ZIP_SIGNATURE, Workbook


def read_table(
    path_or_bytes: Source,
    *,
    sheet: str | int | None = None,
    header: bool | None = None,
    sideways: bool | None = None,
    decimal: DecimalMark | None = None,
    date_order: DateOrder | None = None,
) -> Table:
    """Read CSV, TSV, aligned text or xlsx, from a path, from bytes, or from text of several lines.

    Each option left out is worked out from the file. `sheet` is a name or an index from 0; `header` says
    whether a row names the columns; `sideways` that each row is a variable. `decimal` ("." or ",") and
    `date_order` ("dmy", "mdy" or "ymd") settle what the file leaves open, such as 1,234 or 03/04/2025.

    >>> table = read_table("Area;Price\\n50;1,5\\n70;n/a\\n90;2,25")
    >>> table.columns
    ('Area', 'Price')
    >>> samples = table.samples(x=["Area"], y="Price")
    >>> samples.y
    [Fraction(3, 2), Fraction(9, 4)]
    >>> [(dropped.row, dropped.reason) for dropped in samples.dropped]
    [(3, '“Price” has no value.')]
    """
    for name, value, allowed in (("decimal", decimal, (".", ",")), ("date_order", date_order, ORDERS)):
        if value is not None and value not in allowed:
            raise InputError("table.bad_option", {"name": name, "allowed": " ".join(map(repr, allowed))})

    def build(grid: Grid) -> Table:
        return Table(grid, header, sideways, decimal, date_order)

    content = load(path_or_bytes)
    if isinstance(content, str):
        return build(split(content))
    if content.startswith(OLD_OFFICE_SIGNATURE):
        raise InputError("table.old_workbook")
    if content.startswith(ZIP_SIGNATURE):
        return _from_workbook(Workbook(content), sheet, build)
    return build(split(decode(content)))


def _from_workbook(book: Workbook, sheet: str | int | None, build: Callable[[Grid], Table]) -> Table:
    def read(name: str) -> Table:
        table = build(book.grid(name))
        table.sheets, table.sheet = book.sheets, name
        return table

    if isinstance(sheet, int) and 0 <= sheet < len(book.sheets):
        return read(book.sheets[sheet])
    if isinstance(sheet, str) and sheet in book.sheets:
        return read(sheet)
    if sheet is not None:
        details = {"name": shorten(str(sheet)), "names": shorten(", ".join(book.sheets), 200)}
        raise InputError("table.no_such_sheet", dict(details))

    # A cover or a page of notes often comes before the data.
    best: Table | None = None
    for name in book.sheets:
        try:
            table = read(name)
        except InputError as error:
            if error.code not in ("table.empty", "table.no_numbers"):
                raise
            continue
        if len(table.rows) > 1 and sum(kind != "text" for kind in table.kinds) > 1:
            return table
        best = best or table
    if best is None:
        raise InputError("table.no_numbers")
    return best
