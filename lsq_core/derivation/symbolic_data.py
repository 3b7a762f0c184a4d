"""What the letters of a formula stand for: data made of symbols, so that one check covers all values."""

from functools import lru_cache
from itertools import zip_longest

import sympy as sp

from lsq_core import book
from lsq_core import notation as n

x, y, w, b, other_x, lam, p, q = sp.symbols("x y w b x_j lambda p q", real=True)
ln_y = sp.Symbol("ln_y", real=True)
"""A column of its own: what is proved holds whatever the logarithms are."""
SUMS = book.Sums(*sp.symbols("m sx sy sxx sxy syy", real=True))
_SUM_OF = dict(zip(map(sp.S, book.summands(x, y)), SUMS, strict=True))
_POLYNOMIALS = sp.EXRAW[x, y, ln_y]


class NoMeaning(ValueError):
    """A formula says nothing that can be checked: an unknown letter, a zero divisor, mismatched shapes."""


class SymbolicData:
    """The values of the letters, and the operations that depend on how the samples are held."""

    letters: dict[n.Expr, sp.Expr | sp.Matrix]
    sizes: dict[str, int]
    variables: set[sp.Symbol]
    """The symbols that are not data. Only these can vary while all the others stay fixed."""

    def total(self, summand: sp.Expr) -> sp.Expr:
        raise NoMeaning("there are no samples to sum over")

    def pair_total(self, summand: sp.Expr) -> sp.Expr:
        raise NoMeaning("a sum over pairs needs one feature")

    def transpose(self, matrix: sp.Matrix) -> sp.Matrix:
        return matrix.T

    def join(self, blocks: list[list[sp.Matrix]]) -> sp.Matrix:
        return sp.Matrix.vstack(*(sp.Matrix.hstack(*row) for row in blocks))


def feature_letters(entries: list[sp.Expr], weights: list[sp.Expr]) -> dict[n.Expr, sp.Expr]:
    """The matrix form writes the loss out for three features; with fewer, the missing ones are zero."""
    letters: dict[n.Expr, sp.Expr] = {}
    for j, entry, weight in zip_longest("123", entries, weights, fillvalue=sp.S.Zero):
        letters |= {n.Symbol("x", f"i{j}"): entry, n.Symbol("w", j): weight}
    return letters


@lru_cache(maxsize=1024)
def total(summand: sp.Expr) -> sp.Expr:
    """Σ over all samples of a polynomial in x, y and ln y, with a symbol for the sum of each power."""
    if not summand.is_polynomial(x, y, ln_y):
        raise NoMeaning(f"cannot sum {summand}")
    return sp.Add(
        *(
            factor * _SUM_OF.get(x**i * y**j * ln_y**k, sp.Symbol(f"sum_x{i}_y{j}_ln{k}", real=True))
            for (i, j, k), factor in _POLYNOMIALS.from_sympy(summand).terms()
        )
    )


class OneFeature(SymbolicData):
    """One feature and a symbolic number of samples: every Σ becomes m, Σx, Σy, Σx², Σxy and Σy².

    Each vector of length m here is a mix of the columns x, 1 and y, so it is kept as those three
    coefficients, and the sums enter when it is transposed.
    """

    sample = sp.Matrix([x, 1, y])
    products = (sample * sample.T).applyfunc(total)
    direction = sp.Matrix(sp.symbols("v:2", real=True))

    def __init__(self, *, numbered_features: bool = False) -> None:
        self.sizes = {"1": 1, "d+1": 2, "m": len(self.sample)}
        self.variables = {w, b, *self.direction}
        self.letters = {
            n.m: SUMS.m, n.w: w, n.b: b, n.x_i: x, n.y_i: y, n.x_j: other_x,
            n.X_0: sp.Matrix([1, 0, 0]), n.ones: sp.Matrix([0, 1, 0]), n.y_vec: sp.Matrix([0, 0, 1]),
            n.w_vec: w, n.v: self.direction, n.zeros: sp.zeros(2, 1),
            n.lam: lam, n.I_0: sp.diag(1, 0), n.ln_y_i: ln_y, n.p: p, n.q: q,
        }  # fmt: skip
        if numbered_features:
            self.letters |= feature_letters([x], [w])

    def total(self, summand: sp.Expr) -> sp.Expr:
        if summand.has(other_x):
            raise NoMeaning("the index j belongs to a sum over pairs")
        return total(summand)

    def pair_total(self, summand: sp.Expr) -> sp.Expr:
        """Σ over i < j of a symmetric summand: half of the sum over all i and j, less its diagonal."""
        swapped = summand.xreplace({x: other_x, other_x: x})
        if summand.has(y, ln_y) or sp.expand(summand - swapped) != 0:
            raise NoMeaning("a sum over pairs depends on the order of the samples unless it is symmetric")
        every_pair = total(total(summand).xreplace({other_x: x}))
        return (every_pair - total(summand.xreplace({other_x: x}))) / 2

    def transpose(self, matrix: sp.Matrix) -> sp.Matrix:
        turned = matrix.T * self.products if matrix.rows == self.sizes["m"] else matrix.T
        if matrix.cols == self.sizes["m"]:
            adjugate, determinant = self.products.to_DM().adj_det()
            field = sp.QQ.frac_field(*turned.free_symbols | self.products.free_symbols)
            scaled = adjugate.convert_to(field) * turned.to_DM(field)
            return (scaled / field.convert_from(determinant, adjugate.domain)).to_Matrix()
        return turned

    def join(self, blocks: list[list[sp.Matrix]]) -> sp.Matrix:
        joined = super().join(blocks)
        # Three rows or columns stand for m of them, so blocks may not add up to as many.
        counts = (len(blocks), max(map(len, blocks)))
        if any(count > 1 and size > 2 for count, size in zip(counts, joined.shape, strict=True)):
            raise NoMeaning("with one feature, blocks join to at most two rows or columns")
        return joined


class FixedShape(SymbolicData):
    """A fixed number of samples and features, with a symbol of its own for every entry."""

    def __init__(self, samples: int, features: int) -> None:
        self.sizes = {"1": 1, "d+1": features + 1, "m": samples}
        self.table = sp.Matrix(samples, features + 1, lambda i, j: sp.Symbol(f"a{i}{j}"))
        self.row = sp.symbols(f"row:{features + 1}")
        weights, direction = sp.symbols(f"w:{features}"), sp.symbols(f"v:{features + 1}")
        self.variables = {*weights, b, *direction}
        self.letters = feature_letters(list(self.row[:-1]), list(weights)) | {
            n.m: sp.Integer(samples), n.b: b, n.y_i: self.row[-1],
            n.X_0: self.table[:, :-1], n.y_vec: self.table[:, -1], n.ones: sp.ones(samples, 1),
            n.w_vec: sp.Matrix(weights), n.v: sp.Matrix(direction), n.zeros: sp.zeros(features + 1, 1),
            n.lam: lam, n.I_0: sp.diag(*[1] * features, 0),
        }  # fmt: skip

    def total(self, summand: sp.Expr) -> sp.Expr:
        rows = self.table.tolist()
        return sp.Add(*(summand.xreplace(dict(zip(self.row, row, strict=True))) for row in rows))
