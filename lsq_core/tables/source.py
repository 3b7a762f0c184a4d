"""From whatever holds a table to its bytes, text or cells."""

import csv
import os
import re
from pathlib import Path
from typing import Any

import chardet

from lsq_core.errors import InputError
from lsq_core.limits import MAX_FILE_BYTES, MAX_ROWS
from lsq_core.tables.grid import Grid, Row, check_limit, check_shape, collect
from lsq_core.tables.options import Options
from lsq_core.tables.splitting import split
from lsq_core.tables.workbook import XLS_SIGNATURE, ZIP_SIGNATURE, cell_text, sheet_grid

_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")
_MOST_LINES = 2**21  # a spreadsheet may save a million empty rows below the data
_CONTROL = re.compile(r"[\0-\b\x0e-\x1a\x1c-\x1f]")
_OTHER_FORMAT = re.compile(
    r'\s*+(?:(?P<JSON>\[?\s*\{\s*"[^"]*"\s*:)|(?P<PDF>%PDF)|(?P<ARFF>(?:\s|%.*+)*+@relation\b)'
    r"|(?P<XML><\?xml)|(?P<HTML><(?:!doctype|html|table)))",
    re.IGNORECASE,
)
# A spreadsheet quotes only what it has to, so these quotes tell our own data.csv from any other.
_EXPORTED = re.compile(r'("(?:[^"]|""){0,9999}+"(?:,"(?:[^"]|""){0,9999}+")++)\r\n((?:[-+.,\deE]++\r\n)++)')


def check_size(size: int) -> None:
    """Refuse a file of this many bytes if it is past the limit."""
    if size > MAX_FILE_BYTES:
        raise InputError("table.too_large", {"limit": MAX_FILE_BYTES // 2**20})


def load(source: Any) -> bytes | str | Grid:
    """The bytes of a file, text as it is, or the cells of a data frame. Text has a line break in it."""
    if hasattr(source, "iloc") and source.ndim == 2:
        return _from_frame(source)
    content = source
    try:
        if hasattr(source, "read"):
            # An upload is often read more than once, and then stands at its end.
            content = source.getvalue() if hasattr(source, "getvalue") else source.read(MAX_FILE_BYTES + 1)
        elif isinstance(source, os.PathLike) or (isinstance(source, str) and not {*"\r\n"} & {*source}):
            with Path(source).open("rb") as file:
                content = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError("table.unreadable", {"path": str(source), "cause": cause}) from None
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise InputError("table.not_a_source", {"type": type(source).__name__})
    check_size(len(content))
    return content if isinstance(content, str) else bytes(content)


def _from_frame(frame: Any) -> Grid:
    """Samples are numbered from 1. An index that has a name, or holds more than positions, is a column."""
    check_limit(len(frame), MAX_ROWS, "rows")
    check_shape(*frame.shape)
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index(allow_duplicates=True, names=[name or "" for name in frame.index.names])
    names = [" ".join(map(str, name if isinstance(name, tuple) else [name])) for name in frame.columns]
    # As a Python float, a float32 would show digits that it never had.
    columns = (column.to_numpy() if column.dtype == "float32" else column for _, column in frame.items())
    rows = zip(*(map(cell_text, column) for column in columns), strict=True)
    return Grid([Row(n, tuple(cells)) for n, cells in enumerate([names, *rows]) if frame.size], bare=True)


def to_grid(content: bytes | str | Grid, options: Options) -> Grid:
    if isinstance(content, Grid):
        return content
    if isinstance(content, bytes) and content.startswith((ZIP_SIGNATURE, XLS_SIGNATURE)):
        return sheet_grid(content, options.sheet)
    has_mark = content[:3] == b"\xef\xbb\xbf" or content[:1] == "\ufeff"
    if isinstance(content, bytes):
        found = chardet.detect(content, include_encodings=_DETECTED, max_bytes=MAX_FILE_BYTES)["encoding"]
        try:  # a damaged character spoils only its own cell, which is then listed as no number
            content = content.decode(options.encoding or found or "utf-8", errors="replace")
        except (LookupError, UnicodeError):
            raise InputError("table.no_such_encoding", {"name": options.encoding}) from None
    text = content.lstrip("\ufeff")
    if has_mark and (own := _EXPORTED.fullmatch(text)):
        names = tuple(name.removeprefix("'") for name in next(csv.reader([own[1]])))
        rows = collect(Row(n, tuple(line.split(","))) for n, line in enumerate(own[2].split(), start=2)).rows
        if all(row.width == len(names) for row in rows):
            return Grid([Row(1, names), *rows], ",", bare=True, exported=True)
    if other := _OTHER_FORMAT.match(text):
        raise InputError("table.other_format", {"format": other.lastgroup})
    if len(_CONTROL.findall(text, 0, 2000)) > 1 + len(text[:2000]) / 16:
        raise InputError("table.not_text")
    text = (re.sub(r"\r(?:\r?\n)?", "\n", text) if "\r" in text else text).replace(" ± ", "±")
    check_limit(text.count("\n") - _MOST_LINES, MAX_ROWS, "rows")
    if any(code in text for code in "\0\x1a\x1b"):  # colours copied from a terminal, and padding
        text = re.sub(r"\x1b\[[\d;]*[a-zA-Z]|[\0\x1a\x1b]", "", text)
    return split(text)
