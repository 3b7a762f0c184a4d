"""Python's copy of a data set, in the shape that the browser sends and takes."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from lsq_core import InputError
from lsq_core.exact import Column, Values, read_columns, read_joined, to_texts
from lsq_core.exact.samples import check_same_index
from lsq_core.limits import MAX_FEATURES, MAX_ROWS
from lsq_ui.boards.column_file import ColumnFile, digest_of

MOST_IN_MEMORY = 100_000
DATA_NAME = re.compile(r"(?:x\d*|y)(?:name)?|show|story")
"""The names in a link that belong to its data."""


def _cells(column: str) -> list[str]:
    return column.split(",") if column else []


@dataclass(frozen=True)
class Dataset:
    """Columns of numeric text. Each stays one string until needed, at a tenth of a list's memory."""

    columns: Sequence[str]
    """Comma-separated values, as `exact_text` writes them: each x column, then y. See `filed`."""
    names: tuple[str, ...]
    """One per column, empty where it has none."""
    shown: int = 0
    """The x column that the one-feature pages show."""
    from_file: bool = False
    """Keeps the values out of the address."""
    story: bool = False
    """Whether these are the example's made-up students, dragged or not: the plots name their axes so."""

    @cached_property
    def m(self) -> int:
        return self.columns[-1].count(",") + bool(self.columns[-1])

    @cached_property
    def size(self) -> int:
        """In characters."""
        return sum(map(len, chain(self.columns, self.names)))

    @cached_property
    def long_numbers(self) -> int:
        """How many values have an exponent or a denominator, and so add many exact digits to a sum."""
        return sum(column.count("e") + column.count("/") for column in self.columns)

    @cached_property
    def digest(self) -> str:
        """Of the values alone, wherever they are kept."""
        return digest_of(self.columns)

    def filed(self, path: Path | None = None) -> Dataset:
        """The same data, in a file if they are large."""
        return replace(self, columns=ColumnFile(self.columns, path)) if self.size > MOST_IN_MEMORY else self

    @property
    def x(self) -> list[list[str]]:
        """The x columns."""
        return [_cells(column) for column in self.columns[:-1]]

    @property
    def y(self) -> list[str]:
        return _cells(self.columns[-1])

    def exact_columns(self) -> list[Column]:
        """Each x column, then y, ready to be summed."""
        return [
            read_joined(column, name or "X") for column, name in zip(self.columns, self.names, strict=True)
        ]

    @classmethod
    def of(cls, columns: Sequence[Values], names: Sequence[str] = (), shown: int = 0) -> Dataset:
        """From numbers of any kind: each x column, then y. Raises InputError."""
        letters = _letters(len(columns) - 1)
        read = [
            () if _is_empty(column) else to_texts(read_columns(column, letter, single=True)[0])
            for column, letter in zip(columns, letters, strict=True)
        ]
        for letter, column in zip(letters, read, strict=True):
            if len(column) != len(read[0]):
                raise InputError(
                    "board.lengths", {"name": letter, "count": len(column), "expected": len(read[0])}
                )
        texts = tuple(map(",".join, read))
        return cls(texts, tuple(names) or ("",) * len(texts), shown)

    @classmethod
    def from_link(cls, entries: Mapping[str, Any]) -> Dataset | None:
        """From x, y, x2, xname and so on. A column is a list of numbers, or text as in a link."""
        features = max([1, *(int(name[1:]) for name in entries if re.fullmatch(r"x\d{1,3}", name))])
        letters = _letters(features)
        if not any(letter in entries for letter in letters):
            return None
        shown = str(entries.get("show", "x"))
        for letter in (*letters, shown):
            if letter not in entries or shown not in letters[:-1]:
                raise InputError("board.missing", {"name": letter})
        columns = [_cells(each) if isinstance(each := entries[letter], str) else each for letter in letters]
        names = [str(entries.get(f"{letter}name", "")) for letter in letters]
        return replace(cls.of(columns, names, letters.index(shown)), story=entries.get("story") == "1")

    @classmethod
    def from_keywords(cls, entries: Mapping[str, Any]) -> Dataset | None:
        """As from a link, but x, or X, may hold a row for each sample, and pandas' names label the axes."""
        entries = dict(entries)
        if "X" in entries:
            if "x" in entries:
                raise InputError("board.both", {})
            entries["x"] = entries.pop("X")
        given = {name: each for name, each in entries.items() if re.fullmatch(r"x\d*|y", name)}
        for name, values in given.items():
            check_same_index(values, given.get("y"), name, "y")
            labels, letters = getattr(values, "columns", [getattr(values, "name", None)]), [name]
            if name == "x" and not isinstance(values, str) and not _is_empty(values):
                columns = [column.fractions() for column in read_columns(values, "x")]
                letters = _letters(len(columns))[:-1]
                if given.keys() & letters[1:]:
                    raise InputError("board.both", {})
                entries.update(zip(letters, columns, strict=True))
            for letter, label in zip(letters, labels, strict=False):
                entries.setdefault(f"{letter}name", label if isinstance(label, str) else "")
        return cls.from_link(entries)

    def in_link_form(self) -> Dataset:
        """A table's cells are as its author typed them, and the browser reads only the link's form."""
        return replace(self, columns=Dataset.of([*self.x, self.y]).columns)

    def link_entries(self) -> dict[str, str]:
        """What `from_link` reads."""
        letters = _letters(len(self.columns) - 1)
        names = {f"{letter}name": name for letter, name in zip(letters, self.names, strict=True)}
        more = names | {"show": letters[self.shown] if self.shown else "", "story": "1" if self.story else ""}
        given = {name: text for name, text in more.items() if text}
        return given | dict(zip(letters, self.columns, strict=True))

    def packed(self) -> dict[str, object]:
        return {
            "columns": tuple(self.columns),
            "names": self.names,
            "shown": self.shown,
            "fromFile": self.from_file,
            "story": self.story,
        }

    @classmethod
    def unpacked(cls, sent: Mapping[str, Any]) -> Dataset:
        data = cls(
            tuple(sent["columns"]),
            tuple(sent["names"]),
            sent["shown"],
            bool(sent.get("fromFile")),
            bool(sent.get("story")),
        )
        _letters(len(data.columns) - 1)
        if data.m > MAX_ROWS:
            raise InputError("samples.too_many_rows", {"name": "y", "limit": MAX_ROWS})
        return data


def _is_empty(values: object) -> bool:
    return isinstance(values, Sized) and getattr(values, "ndim", 1) > 0 and len(values) == 0


def _letters(features: int) -> list[str]:
    if features > MAX_FEATURES:
        raise InputError("samples.too_many_features", {"name": "X", "limit": MAX_FEATURES})
    return ["x", *(f"x{number}" for number in range(2, features + 1)), "y"]


DEFAULT = Dataset(("0,1,2,3,4", "1,4,5,4,6"), ("", ""), story=True)
