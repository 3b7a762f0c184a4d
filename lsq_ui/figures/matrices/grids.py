"""Matrices as they are written out: named, with their shapes, and cut down with ellipses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from lsq_core.formatting import exact_text, show, shown_value
from lsq_core.notation import Expr
from lsq_ui.boards.values import Value

SHORT = 8
"""The most characters in which an entry is written exactly though `show` would round it."""


class Side(NamedTuple):
    """The rows or the columns of a matrix: how many, and which are written out. None is an ellipsis."""

    size: int
    shown: Sequence[int | None]

    @classmethod
    def within(cls, room: int, size: int, last: int = 1) -> Side:
        """As many as there is room for. The `last` ones are always among them."""
        if size <= room:
            return cls(size, range(size))
        return cls(size, [*range(room - last - 1), None, *range(size - last, size)])

    @property
    def indices(self) -> list[int]:
        return [index for index in self.shown if index is not None]


class Cell(NamedTuple):
    """`tone` is "w", "b", "error" or "gap". An ellipsis has no value."""

    text: str | Value
    tone: str = ""
    value: Fraction | None = None
    rounded: bool = False


class Grid(NamedTuple):
    label: Expr
    shape: tuple[int, int]
    rows: list[list[Cell]]

    @property
    def T(self) -> Grid:
        turned = {gap("⋮"): gap("⋯"), gap("⋯"): gap("⋮")}
        rows = [[turned.get(cell, cell) for cell in column] for column in zip(*self.rows, strict=True)]
        return Grid(self.label.T, self.shape[::-1], rows)

    def named(self, label: Expr) -> Grid:
        return self._replace(label=label)


def gap(dots: str) -> Cell:
    return Cell(dots, "gap")


def short_text(value: Fraction) -> str | None:
    """The value exactly, if that takes little room."""
    if shown_value(value) == value:
        return show(value)
    text = exact_text(value).replace("-", "−") if value.denominator < 10**SHORT else ""
    return text if 0 < len(text) <= SHORT and "e" not in text else None


def number(value: Fraction, tone: str = "") -> Cell:
    exact = short_text(value)
    return Cell(exact or show(value), tone, value, rounded=not exact)


def matrix(label: Expr, rows: Side, columns: Side, cell: Callable[[int, int], Cell]) -> Grid:
    def entry(i: int | None, j: int | None) -> Cell:
        if i is None:
            return gap("⋱" if j is None else "⋮")
        return gap("⋯") if j is None else cell(i, j)

    return Grid(label, (rows.size, columns.size), [[entry(i, j) for j in columns.shown] for i in rows.shown])


def vector(label: Expr, rows: Side, cell: Callable[[int], Cell]) -> Grid:
    return matrix(label, rows, Side(1, [0]), lambda i, _: cell(i))
