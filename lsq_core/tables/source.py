"""From a path or bytes to text."""

import os
from pathlib import Path

from lsq_core.errors import InputError
from lsq_core.limits import MAX_FILE_BYTES

Source = str | os.PathLike[str] | bytes | bytearray

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")


def check_size(size: int) -> None:
    """Refuse a file of this many bytes if it is past the limit."""
    if size > MAX_FILE_BYTES:
        raise InputError("table.too_large", {"limit": MAX_FILE_BYTES // 2**20})


def load(source: Source) -> bytes | str:
    """The bytes of a file, or pasted text as it is. A string with a line break in it is no path."""
    content: bytes | str
    if isinstance(source, bytes | bytearray):
        content = bytes(source)
    elif isinstance(source, str) and "\n" in source:
        content = source
    else:
        try:
            with Path(source).open("rb") as file:
                content = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise InputError("table.unreadable", {"path": str(source), "cause": error.strerror}) from None
    check_size(len(content))
    return content


def decode(content: bytes) -> str:
    import chardet

    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_FILE_BYTES)["encoding"]
    if encoding is None:
        raise InputError("table.not_text")
    # A damaged character spoils only its own cell, which is then listed as no number.
    return content.decode(encoding, errors="replace")
