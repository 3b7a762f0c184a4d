"""The value of each slot of the worked lines, read from the very tree that is shown and proved."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from lsq_core import notation as n
from lsq_core.derivation.claims import Definitions
from lsq_core.derivation.polynomial import Polynomial, constant, letter
from lsq_core.derivation.worked import WorkedPart
from lsq_core.notation.arithmetic import operate
from lsq_core.notation.block import Block

Pair = tuple[Any, Any]

SLICE_DIRECTION = Fraction(3, 5), Fraction(4, 5)
"""The (p, q) that a slice is worked with: a cosine and a sine that are both tidy."""


class _RowForEachSample(Block):
    """A matrix of m rows, held as the row of one sample."""

    is_number = False

    def with_rows(self, rows: Iterable[Iterable[Any]]) -> Block:
        return type(self)(rows)

    def transposed(self) -> Block:
        return _ColumnForEachSample(super().transposed().rows)


class _ColumnForEachSample(_RowForEachSample):
    def transposed(self) -> Block:
        return _RowForEachSample(super().transposed().rows)

    def __matmul__(self, other: Block) -> Block:
        return (Block(self.rows) @ other).each(Polynomial.summed)


def _number(value: Polynomial) -> Block:
    return Block([[value]])


_x, _y, _w, _b, _other_x = map(letter, ("x", "y", "w", "b", "other x"))
_PARAMETERS: dict[n.Expr, str] = {n.w: "w", n.b: "b", n.theta: "wb"}
_LETTERS: dict[n.Expr, Block] = {
    n.m: _number(constant(1).summed()),
    n.x_j: _number(_other_x),
    n.y_i: _number(_y),
    n.b: _number(_b),
    n.lam: _number(letter("λ")),
    n.ln_y_i: _number(letter("ln y")),
    n.I_0: Block([[constant(1), constant(0)], [constant(0), constant(0)]]),
    **dict.fromkeys([n.x_i, n.Symbol("x", "i1")], _number(_x)),
    **dict.fromkeys([n.w, n.w_vec, n.Symbol("w", "1")], _number(_w)),
    # The matrix form writes its loss out for three features, and the data have one.
    **{each: _number(constant(0)) for j in "23" for each in (n.Symbol("x", f"i{j}"), n.Symbol("w", j))},
    n.X_0: _RowForEachSample([[_x]]),
    n.y_vec: _RowForEachSample([[_y]]),
    n.ones: _RowForEachSample([[constant(1)]]),
    n.zeros: Block([[constant(0)], [constant(0)]]),
    # The arbitrary direction v is worked with the line's own (w, b).
    n.v: Block([[_w], [_b]]),
    n.p: _number(constant(SLICE_DIRECTION[0])),
    n.q: _number(constant(SLICE_DIRECTION[1])),
}


class _Reader:
    """Call it on a tree for its value, a block of polynomials."""

    def __init__(self, definitions: Definitions, known: dict[n.Expr, Block] = _LETTERS) -> None:
        self.definitions = definitions
        self.known = dict(known)

    def __call__(self, tree: n.Expr) -> Block:
        if (value := self.known.get(tree)) is None:
            value = self.known[tree] = self._read(self.definitions.get(tree, tree))
        return value

    def _read(self, tree: n.Expr) -> Block:
        match tree:
            case n.Number(value):
                return _number(constant(Fraction(value)))
            case n.Power(n.Norm(body), n.Number(2)):
                return self(body).transposed() * self(body)
            case n.Sum(body, pairs=False):
                return self(body).each(Polynomial.summed)
            case n.Sum(body):
                # Half of the sum over all i and j, less its diagonal.
                term, same = self(body).only, {"other x": _x}
                return _number((term.summed().at(**same) - term.at(**same)).summed() / constant(2))
            case n.Partial(body, by, then):
                return self._derivative(body if then is None else n.Partial(body, then), by)
            case n.Gradient(body):
                return self._derivative(body, n.theta).transposed()
            case n.Matrix(rows):
                entries = ([entry for block in row for entry in self(block).entries] for row in rows)
                return self(rows[0][0]).with_rows(entries)
            case n.Call(n.det, [body]):
                (a, b), (c, d) = self(body).rows
                return _number(a * d - b * c)
        return operate(tree, self)

    def _derivative(self, body: n.Expr, by: n.Expr) -> Block:
        """In numerator layout: a row for each entry of `body`, a column for each entry of `by`."""
        if isinstance(self(by), _RowForEachSample):
            # `by` names an inner result, such as u. It becomes the variable, and is put back afterwards.
            through = _Reader(self.definitions, _LETTERS | {by: _RowForEachSample([[letter("inner")]])})
            return _ColumnForEachSample([[through(body).only.derivative("inner").at(inner=self(by).only)]])
        names = _PARAMETERS[by]
        return self(body).with_rows(map(entry.derivative, names) for entry in self(body).entries)


def slot_values(
    part: WorkedPart,
    total: Callable[[Any], Any],
    mine: Pair,
    best: Pair,
    sample: Pair,
    others: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """Every slot of `part.totals` and `part.cells` by name, in the caller's kind of number.

    `sample` is the symbols (x, y), and `total` gives Σ of a term in them. `mine` and `best` are the (w, b) of
    the reader's line and of a best line. `others` has "λ", and a sample's "ln y", where a part needs them.
    """
    on_mine, on_best = (
        dict(zip("wbxy", (*line, *sample), strict=True), **others or {}) for line in (mine, best)
    )
    return {
        slot: polynomial.value((on_best if at_best else on_mine).__getitem__, total)
        for slot, polynomial, at_best in _polynomials(part)
    }


@cache
def _polynomials(part: WorkedPart) -> list[tuple[str, Polynomial, bool]]:
    """Each slot with its polynomial, and whether that is taken on the best line."""
    readers: dict[int, _Reader] = {}
    found = []
    for quantity, slot in (*part.totals.items(), *part.cells.items()):
        read = readers.setdefault(id(quantity.definitions), _Reader(quantity.definitions))
        found.append((slot, read(quantity.tree).entries[quantity.entry], quantity.at_best))
    return found
