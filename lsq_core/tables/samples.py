"""The chosen columns of a table, ready to fit, and an account of the rows left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from lsq_core.errors import messages
from lsq_core.exact import Recorded
from lsq_core.tables.cells import kind
from lsq_core.tables.grid import shorten
from lsq_core.tables.times import TimeScale

_AS_ZEROS = bytes.maketrans(b"123456789", b"000000000")


@dataclass(frozen=True)
class Dropped:
    """A row that is no sample. `row` is its number in the file, and `code` names the cause.

    `keep` puts it back, unless `column` names a cell that has no number: then `edits` has to give one.
    """

    row: int
    code: str
    name: str = ""
    value: str = ""
    column: str | None = None

    @property
    def reason(self) -> str:
        return messages()[self.code].format(name=self.name, value=self.value)


@dataclass(frozen=True)
class Variable:
    """One column: its values as exact numeric text between commas, and what they are measured in.

    One that is `made_from` a column of words has its name, and in `coding` each word with its number here.
    """

    name: str
    joined: str = field(repr=False)
    unit: str = ""
    time: TimeScale | None = None
    made_from: str | None = None
    coding: tuple[tuple[str, str], ...] = ()

    @cached_property
    def texts(self) -> list[str]:
        return self.joined.split(",")

    @property
    def label(self) -> str:
        """The name with its unit, such as "date (days since 2025-03-04)"."""
        since = self.time and messages()[f"table.since_{self.time.unit}"].format(since=self.time.since)
        return f"{self.name} ({since or self.unit})" if since or self.unit else self.name

    def as_array(self) -> NDArray[Any]:
        """Floats if each one stands for the very number, else Fractions."""
        # A float keeps any 15 digits, and more if they are its own shortest form.
        long = self.texts if b"0" * 16 in self.joined.encode().translate(_AS_ZEROS, b".") else []
        if "/" in self.joined or any(len(text) > 15 and text != repr(float(text)) for text in long):
            return np.array(list(map(Recorded, self.texts)), dtype=object)
        return np.loadtxt([self.joined], delimiter=",", ndmin=1)

    def gap(self, row: int, cell: str) -> Dropped:
        """Why a cell of this column gave no value."""
        why = "not_a_date" if self.time else "other_unit" if kind(cell) == "number" else "not_a_number"
        code = "table.dropped_missing" if kind(cell) == "missing" else f"table.dropped_{why}"
        column = None if why == "other_unit" else self.name
        return Dropped(row, code, shorten(self.name), shorten(cell), column)


class Numbers(Sequence[Any]):
    """Fractions, or rows of them, made on demand. A fit takes them as one array, which is far quicker."""

    def __init__(self, variables: Sequence[Variable], *, rows: bool) -> None:
        self._variables, self._rows = variables, rows

    def __len__(self) -> int:
        return len(self._variables[0].texts)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        row = tuple(Recorded(variable.texts[index]) for variable in self._variables)
        return row if self._rows else row[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self[:] == [tuple(r) if type(r) is list else r for r in other]

    def __repr__(self) -> str:
        return repr(self[:10]) if len(self) <= 10 else f"{repr(self[:10])[:-1]}, …]"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        columns = [variable.as_array() for variable in self._variables]
        return np.asarray(np.stack(columns).T if self._rows else columns[0], dtype=dtype)


@dataclass(frozen=True)
class Samples:
    """`x` has a row of Fractions per sample and `y` one each. `variables` describes the x columns, then y."""

    variables: tuple[Variable, ...]
    dropped: tuple[Dropped, ...]

    @property
    def x(self) -> Numbers:
        return Numbers(self.variables[:-1], rows=True)

    @property
    def y(self) -> Numbers:
        return Numbers(self.variables[-1:], rows=False)
