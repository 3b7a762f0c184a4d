"""The sheets of an xlsx workbook, weighed before they are unpacked."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from lsq_core.errors import InputError
from lsq_core.tables.grid import SHEET, Grid, Row, collect
from lsq_core.tables.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES
from lsq_core.tables.numerals import DOUBTFUL

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"

# Only cells with content count: formatting alone often reaches to the edge of a sheet.
_ADDRESS = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]*(?<!/)><(?!/)""")
_SHARED_USE = re.compile(rb"""\st=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})<""")
_SHARED_END = re.compile(rb"</(?:\w+:)?si>")


class Workbook:
    """`sheets` names the visible worksheets, in order."""

    def __init__(self, content: bytes) -> None:
        import python_calamine as calamine

        with _refusing_damage():
            _weigh(content)
            self._book = calamine.load_workbook(io.BytesIO(content))
        self.sheets = tuple(
            sheet.name
            for sheet in self._book.sheets_metadata
            if sheet.typ == calamine.SheetTypeEnum.WorkSheet
            and sheet.visible == calamine.SheetVisibleEnum.Visible
        )

    def grid(self, name: str) -> Grid:
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.start is None:
            raise InputError("table.empty")
        numbered = enumerate(sheet.iter_rows(), start=1)
        rows = (Row(n, list(map(_text, cells))) for n, cells in numbered if cells.count("") < len(cells))
        return collect(rows, SHEET)


def _text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A stored 1.234 is certain. With a fourth decimal nothing can take its point for a thousands mark.
        return text + "0" if text[-4:-3] == "." and DOUBTFUL.fullmatch(text) else text
    if isinstance(value, timedelta):
        return f"{value.total_seconds()} s"
    return str(value)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    from python_calamine import CalamineError

    try:
        yield
    # zipfile raises RuntimeError for a password or an unknown compression.
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError):
        raise InputError("table.not_workbook") from None


def _weigh(content: bytes) -> None:
    """Refuse what is small as a file and huge in memory: the reader builds each sheet as a full rectangle."""
    too_large = InputError("table.unpacks_too_large", {"limit": MAX_UNPACKED_BYTES // 2**20})
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if not any(part.filename.lower().endswith("workbook.xml") for part in parts):
            raise InputError("table.not_workbook")
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise too_large
        shared = b"".join(_read(archive, part) for part in parts if "sharedstrings" in part.filename.lower())
        lengths = [len(text) for text in _SHARED_END.split(shared)]
        for part in parts:
            xml = _read(archive, part)
            _check_extent(xml)
            # Each cell gets its own copy of a shared text.
            uses = (int(use[1]) for use in _SHARED_USE.finditer(xml))
            if sum(lengths[use] for use in uses if use < len(lengths)) > MAX_UNPACKED_BYTES:
                raise too_large


def _read(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    with archive.open(part) as file:
        return file.read(part.file_size + 1)  # with a size, so that a false one cannot unpack more


def _check_extent(xml: bytes, step: int = 2**22) -> None:
    letters: set[bytes] = set()
    numbers: set[bytes] = set()
    for start in range(0, len(xml), step):
        # The windows overlap so that no tag is lost between two of them.
        addresses = _ADDRESS.findall(xml, start, start + step + 1000)
        letters.update(letter for letter, _ in addresses)
        numbers.update(number for _, number in addresses)
        if not addresses:
            continue
        columns, rows = list(map(_column_number, letters)), list(map(int, numbers))
        numbers = {b"%d" % min(rows), b"%d" % max(rows)}
        height, width = max(rows) - min(rows) + 1, max(columns) - min(columns) + 1
        if height * width > MAX_SHEET_CELLS:
            raise InputError(
                "table.sheet_too_large", {"rows": height, "columns": width, "limit": MAX_SHEET_CELLS}
            )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))
