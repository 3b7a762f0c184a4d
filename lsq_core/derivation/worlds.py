"""What the letters stand for while a step is proved."""

from itertools import zip_longest

import sympy as sp

from lsq_core import model
from lsq_core import notation as n
from lsq_core.derivation.matrix_form import FEATURES, X_0, v


def _feature_letters(entries: list[sp.Expr], weights: list[sp.Expr]) -> dict[n.Expr, sp.Expr]:
    """The loss is written out for three features; with fewer, the missing ones are zero."""
    letters: dict[n.Expr, sp.Expr] = {}
    for j, entry, weight in zip_longest(FEATURES, entries, weights, fillvalue=sp.S.Zero):
        letters |= {n.Symbol("x", f"i{j}"): entry, n.Symbol("w", j): weight}
    return letters


class OneFeature:
    """One feature and a symbolic number of samples: every Σ becomes the six sums of the model.

    Each vector of length m here is a mix of the columns x, 1 and y, so it is kept as those three
    coefficients, and the sums enter when it is transposed.
    """

    sample = sp.Matrix([model.x, 1, model.y])
    other_x = sp.Symbol("x_j", real=True)

    def __init__(self) -> None:
        self.sizes = {"1": 1, "d+1": 2, "m": len(self.sample)}
        self.products = (self.sample * self.sample.T).applyfunc(model.total)
        self.letters = _feature_letters([model.x], [model.w]) | {
            n.m: model.m, n.w: model.w, n.b: model.b, n.x_i: model.x, n.y_i: model.y, n.x_j: self.other_x,
            X_0: sp.eye(3)[:, 0], n.ones: sp.eye(3)[:, 1], n.y_vec: sp.eye(3)[:, 2],
            n.w_vec: model.w, v: sp.Matrix([model.w, model.b]),
        }  # fmt: skip

    def total(self, summand: sp.Expr) -> sp.Expr:
        return model.total(summand)

    def pair_total(self, summand: sp.Expr) -> sp.Expr:
        """Σ over i < j of a symmetric summand: half of the sum over all i and j, less its diagonal."""
        swapped = summand.xreplace({model.x: self.other_x, self.other_x: model.x})
        if sp.expand(summand - swapped) != 0:
            raise ValueError("a sum over pairs depends on the order of the samples unless it is symmetric")
        every_pair = self.total(self.total(summand).subs(self.other_x, model.x))
        return (every_pair - self.total(summand.subs(self.other_x, model.x))) / 2

    def at_one_sample(self, matrix: sp.Matrix) -> sp.Matrix:
        """The entries that belong to the sample (x, y), of a matrix with m rows or m columns."""
        return self.sample.T * (self.transpose(matrix) if matrix.cols == self.sizes["m"] else matrix)

    def transpose(self, matrix: sp.Matrix) -> sp.Matrix:
        if matrix.rows == self.sizes["m"]:
            return matrix.T * self.products
        if matrix.cols == self.sizes["m"]:
            return (self.products.adjugate() * matrix.T / self.products.det()).applyfunc(sp.cancel)
        return matrix.T


class Entries:
    """A fixed number of samples and features, with a symbol of its own for every entry."""

    def __init__(self, samples: int, features: int) -> None:
        self.sizes = {"1": 1, "d+1": features + 1, "m": samples}
        self.table = sp.Matrix(samples, features + 1, lambda i, j: sp.Symbol(f"a{i}{j}"))
        self.row = sp.symbols(f"row:{features + 1}")
        weights = sp.symbols(f"w:{features}")
        self.letters = _feature_letters(list(self.row[:-1]), list(weights)) | {
            n.m: sp.Integer(samples), n.b: model.b, n.y_i: self.row[-1],
            X_0: self.table[:, :-1], n.y_vec: self.table[:, -1], n.ones: sp.ones(samples, 1),
            n.w_vec: sp.Matrix(weights), v: sp.Matrix(sp.symbols(f"v:{features + 1}")),
        }  # fmt: skip

    def total(self, summand: sp.Expr) -> sp.Expr:
        rows = self.table.tolist()
        return sp.Add(*(summand.xreplace(dict(zip(self.row, row, strict=True))) for row in rows))

    def transpose(self, matrix: sp.Matrix) -> sp.Matrix:
        return matrix.T
