"""The columns of a large data set, in a file, so that a class's tables take none of the server's memory."""

import hashlib
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any


def digest_of(columns: Iterable[str]) -> str:
    if isinstance(columns, ColumnFile):
        return columns.digest
    digest = hashlib.sha256()
    for column in columns:
        digest.update(f"{column}\n".encode())
    return digest.hexdigest()


class ColumnFile(Sequence[str]):
    """A line for each column, read when it is asked for.

    With no `path` given, the file lasts as long as this object. A pickled copy reads the same file.
    """

    def __init__(self, columns: Sequence[str], path: Path | None = None) -> None:
        if path is None:
            self._folder = tempfile.TemporaryDirectory(prefix="lsq-lab-")
            path = Path(self._folder.name, "columns")
        self.path = path
        with self.path.open("wb") as file:
            self._spans = [(file.tell(), file.write(f"{column}\n".encode()) - 1) for column in columns]
        self.digest = digest_of(columns)

    def __len__(self) -> int:
        return len(self._spans)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return tuple(self[place] for place in range(len(self))[index])
        start, length = self._spans[index]
        with self.path.open("rb") as file:
            file.seek(start)
            return file.read(length).decode()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ColumnFile) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_folder": None}
