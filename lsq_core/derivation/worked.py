"""Each line with a slot wherever a number of the data goes.

The page typesets these trees and `slots.py` gives the value of each slot, so the numbers are
computed from the formula that is shown. The matrix form is worked on the same data, with d = 1.
"""

from dataclasses import dataclass, field, replace
from functools import cache

from lsq_core import notation as n
from lsq_core.derivation.claims import Definitions
from lsq_core.derivation.lines import Derivation, Line, Statement, Step
from lsq_core.derivation.matrix_form import H, L, error, gram, moments, u
from lsq_core.derivation.minimum import determinant
from lsq_core.derivation.regularised import lifted
from lsq_core.notation.tree import children, map_children

# A side with m rows is worked one sample at a time, so it counts as one row.
_SLOTS_ALONG = {"1": 1, "d+1": 2, "m": 1}
# Products that are shown as one value, rather than factor by factor.
_SHAPE_OF_WHOLE = {
    gram: (2, 2), H: (2, 2), moments: (2, 1), n.X.T * error: (2, 1), n.theta: (2, 1), n.v: (2, 1),
    n.I_0: (2, 2), lifted: (2, 2), error.T * n.X: (1, 2), error.T * error: (1, 1), u.T * u: (1, 1),
}  # fmt: skip
# A statement about one of these shows its value.
_SHOWN_NAMES = (
    n.E, L, n.x_bar, n.y_bar, n.S_xx, n.S_xy, n.A, n.B, n.C, determinant, n.w_star, n.b_star, n.E_star,
    n.E_ridge, n.E_log,
)  # fmt: skip
_WITH_M_ROWS = (n.X, n.X_0, n.y_vec, n.r_vec, u)


@dataclass(frozen=True)
class Quantity:
    """One number: an entry of a tree's value, on the reader's trial line or on the best line."""

    tree: n.Expr
    entry: int
    at_best: bool
    definitions: Definitions = field(compare=False, repr=False)


@dataclass(frozen=True)
class Side:
    working: n.Expr | None
    """The side with its numbers put in, or its letters if it is a name. None if it cannot be written out."""
    value: n.Expr
    terms: str | None = None
    """If the side is one Σ, the column that holds its terms."""


@dataclass(frozen=True)
class Column:
    head: n.Expr
    cells: tuple[str, ...]
    total: n.Expr | None = None


@dataclass(frozen=True)
class WorkedLine:
    line: Line
    sides: tuple[Side, ...] = ()
    values: tuple[n.Relation, ...] = ()
    """For a statement, the quantities it names."""
    columns: tuple[Column, ...] = ()
    must_not_be_zero: str | None = None
    """For a line with a condition a ≠ b, the slot of a − b."""


class WorkedPart:
    """A part's lines, and what their slots stand for: `totals` once, `cells` once for each sample."""

    def __init__(self, derivation: Derivation, name: str) -> None:
        self.name = name
        self.totals: dict[Quantity, str] = {}
        self.cells: dict[Quantity, str] = {}
        self._definitions = dict(pair for line in derivation.statements for pair in line.defined())
        self.lines = list(map(self._line, derivation.parts[name]))

    def _line(self, line: Line) -> WorkedLine:
        worked = self._step(line) if isinstance(line, Step) else self._statement(line)
        if line.condition is None:
            return worked
        left, right = line.condition.sides
        return replace(worked, must_not_be_zero=self._slot(left - right, line).name)

    def _quantity(self, tree: n.Expr, line: Line, entry: int) -> Quantity:
        if isinstance(line, Statement):
            return Quantity(tree, entry, False, self._definitions)
        return Quantity(n.unmarked(tree), entry, line.premise is not None, line.definitions)

    def _slot(self, tree: n.Expr, line: Line, entry: int = 0) -> n.Slot:
        return n.Slot(self.totals.setdefault(self._quantity(tree, line, entry), f"q{len(self.totals)}"))

    def _total(self, tree: n.Expr, line: Line, shape: tuple[int, int] = (1, 1)) -> n.Expr:
        rows, columns = shape
        slots = [self._slot(tree, line, entry) for entry in range(rows * columns)]
        if len(slots) == 1:
            return slots[0]
        return n.matrix(slots[row * columns : (row + 1) * columns] for row in range(rows))

    def _cell(self, tree: n.Expr, line: Line, entry: int = 0) -> str:
        return self.cells.setdefault(self._quantity(tree, line, entry), f"c{len(self.cells)}")

    def _statement(self, statement: Statement) -> WorkedLine:
        named = [each.sides[0] for each in statement.relations() if each.sides[0] in _SHOWN_NAMES]
        return WorkedLine(statement, values=tuple(n.Eq(name, self._total(name, statement)) for name in named))

    def _step(self, step: Step) -> WorkedLine:
        sides = step.formula.sides[:2]
        rows, columns = step.shape or ("1", "1")
        if "m" in (rows, columns):
            entries = range(_SLOTS_ALONG[rows] * _SLOTS_ALONG[columns])
            table = (
                Column(side, tuple(self._cell(side, step, k) for k in entries))
                for side in step.equation.sides
            )
            return WorkedLine(step, columns=tuple(table))
        table = (
            Column(summand, (self._cell(summand, step),), self._total(n.Sum(summand), step))
            for summand in step.columns or ()
        )
        shape = _SLOTS_ALONG[rows], _SLOTS_ALONG[columns]
        return WorkedLine(step, tuple(self._side(side, step, shape) for side in sides), columns=tuple(table))

    def _side(self, side: n.Expr, step: Step, shape: tuple[int, int]) -> Side:
        value, plain = self._total(side, step, shape), n.unmarked(side)
        if isinstance(plain, n.Sum) and not plain.pairs:
            return Side(None, value, self._cell(plain.body, step))
        if _is_name(plain):
            return Side(plain, value)
        if isinstance(plain, n.Number | n.Matrix | n.Symbol) or not _can_fill(plain):
            return Side(None, value)
        working = self._filled(side, step)
        return Side(None if n.unmarked(working) == value else working, value)

    def _filled(self, tree: n.Expr, step: Step) -> n.Expr:
        if _is_one_value(tree):
            return self._total(tree, step, _SHAPE_OF_WHOLE.get(tree, (1, 1)))
        return map_children(tree, lambda child: self._filled(child, step))


def _is_name(tree: n.Expr) -> bool:
    """Such as E or ∂E/∂w."""
    named = tree.body if isinstance(tree, n.Partial | n.Gradient) else tree
    return isinstance(named, n.Symbol) and named != n.zeros


def _is_one_value(tree: n.Expr) -> bool:
    return (
        tree in _SHAPE_OF_WHOLE
        or isinstance(tree, n.Symbol | n.Sum | n.Partial | n.Gradient)
        or _is_squared_length(tree)
    )


def _is_squared_length(tree: n.Expr) -> bool:
    return isinstance(tree, n.Power) and isinstance(tree.base, n.Norm)


def _can_fill(tree: n.Expr) -> bool:
    """False if writing its numbers out would take a row for every sample."""
    if isinstance(tree, n.Partial | n.Gradient) or tree in _WITH_M_ROWS:
        return False
    return _is_one_value(tree) or all(map(_can_fill, children(tree)))


@cache
def worked_parts(derivation: Derivation) -> tuple[WorkedPart, ...]:
    return tuple(WorkedPart(derivation, name) for name in derivation.parts)
