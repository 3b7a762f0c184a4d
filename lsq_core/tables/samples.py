"""The chosen columns of a table, ready to fit, and an account of the rows left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from lsq_core.errors import messages
from lsq_core.exact import to_fraction
from lsq_core.tables.dates import TimeScale


@dataclass(frozen=True)
class Dropped:
    """A row that is no sample. `row` is its number in the file, and `code` names the cause."""

    row: int
    code: str
    name: str = ""
    value: str = ""

    @property
    def reason(self) -> str:
        return messages()[self.code].format(name=self.name, value=self.value)


class Numbers(Sequence[Any]):
    """Fractions, or rows of them, made on demand. A fit takes them as one array, which is far quicker."""

    def __init__(self, columns: Sequence[list[str]], *, rows: bool) -> None:
        self._columns = columns
        self._rows = rows

    def __len__(self) -> int:
        return len(self._columns[0])

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        row = tuple(to_fraction(column[index]) for column in self._columns)
        return row if self._rows else row[0]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return list(self) == [tuple(row) if isinstance(row, list) else row for row in other]

    def __repr__(self) -> str:
        return repr(self[:10]) if len(self) <= 10 else f"{repr(self[:10])[:-1]}, …]"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """Floats where each one stands for the very number, else Fractions."""
        columns = [_losslessly(column) for column in self._columns]
        return np.asarray(np.column_stack(columns) if self._rows else columns[0], dtype=dtype)


def _losslessly(texts: list[str]) -> NDArray[Any]:
    if "/" not in "".join(texts):
        floats = list(map(float, texts))
        # A float keeps any 15 digits, and more if they are its own shortest form.
        if max(map(len, texts)) <= 15 or all(
            len(t) <= 15 or t == repr(f) for t, f in zip(texts, floats, strict=True)
        ):
            return np.array(floats)
    fractions: list[Fraction] = list(map(to_fraction, texts))
    return np.array(fractions, dtype=object)


@dataclass(frozen=True)
class Variable:
    """One chosen column: its values as exact numeric text, and what they are measured in."""

    name: str
    texts: list[str]
    unit: str
    time: TimeScale | None

    @property
    def label(self) -> str:
        """The name with its unit, such as "date (days since 2025-03-04)"."""
        unit = (
            messages()[f"table.since_{self.time.unit}"].format(since=self.time.since)
            if self.time
            else self.unit
        )
        return f"{self.name} ({unit})" if unit else self.name

    def __repr__(self) -> str:
        return f"Variable({self.label!r}, {len(self.texts)} values)"


@dataclass(frozen=True)
class Samples:
    """`x` has a row of Fractions per sample and `y` one each. `variables` describes the x columns, then y."""

    variables: tuple[Variable, ...]
    dropped: tuple[Dropped, ...]

    @property
    def x(self) -> Numbers:
        return Numbers([variable.texts for variable in self.variables[:-1]], rows=True)

    @property
    def y(self) -> Numbers:
        return Numbers([self.variables[-1].texts], rows=False)
