"""Matrix arithmetic on entries of any kind: fractions, polynomials or a board's live values."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, Self


class Block:
    def __init__(self, rows: Iterable[Iterable[Any]]) -> None:
        self.rows = [list(row) for row in rows]

    @property
    def entries(self) -> list[Any]:
        return [entry for row in self.rows for entry in row]

    @property
    def only(self) -> Any:
        """The entry of a 1 × 1 block."""
        (entry,) = self.entries
        return entry

    @property
    def is_number(self) -> bool:
        return len(self.rows) == len(self.rows[0]) == 1

    def with_rows(self, rows: Iterable[Iterable[Any]]) -> Block:
        return Block(rows)

    def each(self, change: Callable[[Any], Any]) -> Block:
        return self.with_rows(map(change, row) for row in self.rows)

    def transposed(self) -> Block:
        return Block(zip(*self.rows, strict=True))

    def inverse(self) -> Block:
        """Of a 2 × 2 block."""
        (a, b), (c, d) = self.rows
        return Block([[d, -b], [-c, a]]) / Block([[a * d - b * c]])

    def __neg__(self) -> Block:
        return self.each(operator.neg)

    def __add__(self, other: Self) -> Block:
        pairs = zip(self.rows, other.rows, strict=True)
        return self.with_rows((a + b for a, b in zip(*pair, strict=True)) for pair in pairs)

    def __mul__(self, other: Block) -> Block:
        if self.is_number:
            return other.each(lambda entry: self.only * entry)
        return self.each(lambda entry: entry * other.only) if other.is_number else self @ other

    def __matmul__(self, other: Block) -> Block:
        columns = other.transposed().rows
        return self.with_rows(
            (reduce(operator.add, (a * b for a, b in zip(row, column, strict=True))) for column in columns)
            for row in self.rows
        )

    def __truediv__(self, other: Block) -> Block:
        return self.each(lambda entry: entry / other.only)

    def __pow__(self, other: Block) -> Block:
        return self.with_rows([[self.only**other.only]])
