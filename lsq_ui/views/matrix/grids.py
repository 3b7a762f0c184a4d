"""Matrices as the page draws them: named, with their shapes, and cut down with ellipses."""

from collections.abc import Callable, Iterable
from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from lsq_core.formatting import exact_text, show
from lsq_core.notation import Expr
from lsq_ui.views.matrix.study import SINGLE, Side

SHORT = 8
_LONGEST_BITS = 4000


class Cell(NamedTuple):
    """`kind` holds style classes. A cell with a `slot` is filled by the browser."""

    text: str = ""
    kind: str = ""
    slot: str = ""


class Grid(NamedTuple):
    label: Expr
    shape: tuple[int, int]
    rows: list[list[Cell]]

    @property
    def T(self) -> "Grid":
        turned = {"⋮": "⋯", "⋯": "⋮"}
        columns = zip(*self.rows, strict=True)
        rows = [[cell._replace(text=turned.get(cell.text, cell.text)) for cell in row] for row in columns]
        return Grid(self.label.T, self.shape[::-1], rows)

    def named(self, label: Expr) -> "Grid":
        return self._replace(label=label)


def exactly(value: Fraction) -> str | None:
    """The value in full, unless that would fill pages."""
    if value.numerator.bit_length() + value.denominator.bit_length() > _LONGEST_BITS:
        return None
    return exact_text(value).replace("-", "−")


def number(value: Fraction, kind: str = "") -> Cell:
    """Exact where that is short; else rounded, and marked so."""
    exact, rounded = exactly(value), show(value)
    if exact and (exact == rounded or (len(exact) <= SHORT and "e" not in exact)):
        return Cell(exact, kind)
    return Cell(rounded, f"{kind} rounded".strip())


def matrix(label: Expr, rows: Side, columns: Side, cell: Callable[[int, int], Cell]) -> Grid:
    def entry(i: int | None, j: int | None) -> Cell:
        if i is None:
            return Cell("⋱" if j is None else "⋮", "gap")
        return Cell("⋯", "gap") if j is None else cell(i, j)

    return Grid(label, (rows.size, columns.size), [[entry(i, j) for j in columns.shown] for i in rows.shown])


def vector(label: Expr, rows: Side, cell: Callable[[int], Cell]) -> Grid:
    return matrix(label, rows, SINGLE, lambda i, _: cell(i))


def unrounded(value: Fraction) -> str:
    """For `data-value`. An exact weight can be beyond the range of a float."""
    return str(Context(prec=17).divide(Decimal(value.numerator), Decimal(value.denominator)))


def any_rounded(values: Iterable[Fraction]) -> bool:
    return any(number(value).kind for value in values)
