"""The sheets of an xlsx, ods or xls workbook. A packed one is weighed before it is read."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal
from typing import Any
from xml.etree import ElementTree

from lsq_core.errors import InputError
from lsq_core.limits import MAX_FILE_BYTES
from lsq_core.tables.cells import DOUBTFUL
from lsq_core.tables.grid import Grid, Row, collect, find

ZIP_SIGNATURE, XLS_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_SHEET_CELLS = 5_000_000
MAX_UNPACKED_BYTES = 10 * MAX_FILE_BYTES

_Sheets = dict[str, Iterator[list[Any]]]  # the rows of each visible sheet, read when they are asked for
# Only cells with content count: formatting alone often reaches to the edge of a sheet.
_ADDRESS = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]*(?<!/)><(?!/)""")
_SHARED_USE = re.compile(rb"""\st=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})<""")
_ODS_PART = re.compile(
    rb"""<table:(table|table-row|[\w-]*cell)(?![\w-])(?:[^<>]*-repeated=["'](\d+))?([^<>]*)>"""
)
_PERCENT_FORMAT = re.compile(r'(?:"[^"]*"|\\.|[^"\\%])*+%')
_ODS_PERCENT = re.compile(rb'<table:table-cell(?=[^<>]*"percentage")([^<>]*?) office:value="([^"]+)"')


def sheet_grid(content: bytes, sheet: str | int | None) -> Grid:
    """The chosen sheet, or else the first with two rows of values: a cover often comes before the data."""
    try:
        sheets = _open_xls(content) if content.startswith(XLS_SIGNATURE) else _open_packed(content)
        names, grids = tuple(sheets), []
        for name in names if sheet is None else [names[find("sheet", sheet, names)]]:
            filled = ((n, row) for n, row in enumerate(sheets[name], start=1) if row.count("") < len(row))
            grid = collect(Row(n, tuple(map(cell_text, row))) for n, row in filled)
            grids.append(grid._replace(sheet=name, sheets=names))
            if sum(row.has_two_values() for row in grid.rows[:1000]) > 1:
                return grids[-1]
        return max(grids, key=lambda grid: len(grid.rows))
    except (InputError, MemoryError):
        raise
    except Exception:  # on a damaged file the libraries raise anything from KeyError to struct.error
        raise InputError("table.not_workbook") from None


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    text = f"{value.total_seconds():.6f} s" if isinstance(value, timedelta) else str(value)
    # A stored 1.234 is certain. With a fourth decimal nothing can take its point for a thousands mark.
    return text + "0" if text[-4:-3] == "." and DOUBTFUL.fullmatch(text) else text.removesuffix(".0")


def _percent(stored: float | bytes) -> bytes:
    """A stored 0.12 as the 12% that the sheet shows, and that a CSV file of it would hold."""
    return f"{cell_text(float(Decimal(repr(float(stored))).scaleb(2)))}%".encode()


def _open_xls(content: bytes) -> _Sheets:
    """calamine reads these too, but does not tell which cells are percentages."""
    import xlrd

    log = io.StringIO()
    book = xlrd.open_workbook(logfile=log, file_contents=content, formatting_info=True, ragged_rows=True)

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            at = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return at.time() if cell.value < 1 else at
        shown = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
        if cell.ctype == xlrd.XL_CELL_NUMBER and _PERCENT_FORMAT.match(shown):
            return _percent(cell.value).decode()
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    visible = (sheet for sheet in book.sheets() if not sheet.visibility)
    return {sheet.name: (list(map(value, row)) for row in sheet.get_rows()) for sheet in visible}


def _open_packed(content: bytes) -> _Sheets:
    import python_calamine as calamine

    def rows(name: str) -> Iterator[list[Any]]:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        yield from [] if sheet.start is None else sheet.iter_rows()

    parts, file = _unpack(content), io.BytesIO()
    # calamine passes no formats on, so percentages are rewritten as text before it reads them.
    styles = ElementTree.fromstring(parts.get("xl/styles.xml", b"<none/>"))
    codes = {f.get("numFmtId"): f.get("formatCode", "") for f in styles.iterfind(".//{*}numFmt")}
    formats = {"9", "10", *(number for number, code in codes.items() if _PERCENT_FORMAT.match(code))}
    used = [b"%d" % i for i, xf in enumerate(styles.findall("{*}cellXfs/*")) if xf.get("numFmtId") in formats]
    cell = rb'<c( r="\w+"|) s="(?:%b)"(?: t="n")?>(?:<f[^<]*(?:</f>)?)?<v>([^<]+)</v>' % b"|".join(used)
    as_ods = b'<table:table-cell office:string-value="%b"%b'
    with zipfile.ZipFile(file, "w") as archive:
        while parts:
            name, xml = parts.popitem()
            if used:
                xml = re.sub(cell, lambda c: b'<c%b t="str"><v>%b</v>' % (c[1], _percent(c[2])), xml)
            archive.writestr(name, _ODS_PERCENT.sub(lambda c: as_ods % (_percent(c[2]), c[1]), xml))
    book = calamine.load_workbook(io.BytesIO(file.getvalue()))
    shown = (calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible)
    return {s.name: rows(s.name) for s in book.sheets_metadata if (s.typ, s.visible) == shown}


def _unpack(content: bytes) -> dict[str, bytes]:
    """Refuse what is small as a file and huge in memory, where each cell has its own copy of a text."""
    too_large = InputError("table.unpacks_too_large", {"limit": MAX_UNPACKED_BYTES // 2**20})
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large
        # With a size, so that a false one cannot unpack more.
        parts = {part.filename: archive.open(part).read(part.file_size + 1) for part in archive.infolist()}
    shared = b"".join(xml for name, xml in parts.items() if "sharedstrings" in name.lower())
    lengths = dict(enumerate(map(len, re.split(rb"</(?:\w+:)?si>", shared))))
    for xml in parts.values():
        copies = sum(lengths.get(int(use[1]), 0) for use in _SHARED_USE.finditer(xml))
        if _weigh(xml) + copies > MAX_UNPACKED_BYTES:
            raise too_large
    return parts


def _weigh(xml: bytes, step: int = 2**22) -> int:
    """The bytes that repeated ods cells add. calamine builds a full rectangle, so that is checked too."""
    rows = columns = added = row = column = height = 0
    for start in range(0, len(xml), step):
        # The windows overlap so that no tag is lost between two of them.
        if addresses := _ADDRESS.findall(xml, start, start + step + 1000):
            letters, numbers = map(set, zip(*addresses, strict=True))
            places = (sum((c % 32) * 26**k for k, c in enumerate(reversed(name))) for name in letters)
            rows, columns = max(rows, *map(int, numbers)), max(columns, *places)
    for part in _ODS_PART.finditer(xml):
        times = int(part[2] or 1)
        if part[1] == b"table-row":
            row, column, height = row + times, 0, times
        row, column = row * (part[1] != b"table"), column + times * part[1].endswith(b"cell")
        if b"value-type" in part[0]:
            rows, columns = max(rows, row), max(columns, column)
            end = part.end() if part[0].endswith(b"/>") else xml.find(b"table-cell>", part.end())
            added += (times * height - 1) * (end - part.start())
    if rows * columns > MAX_SHEET_CELLS:
        extent = {"rows": rows, "columns": columns}
        raise InputError("table.sheet_too_large", {**extent, "limit": MAX_SHEET_CELLS})
    return added
