"""Reads a formula tree as a sympy value, keeping note of everything it divides by."""

import operator
from functools import reduce
from typing import TypeAlias

import sympy as sp

from lsq_core import notation as n
from lsq_core.derivation.lines import Definitions
from lsq_core.derivation.matrix_form import zeros
from lsq_core.derivation.worlds import Entries, OneFeature

Value: TypeAlias = sp.Expr | sp.Matrix


def as_matrix(value: Value) -> sp.Matrix:
    return value if isinstance(value, sp.MatrixBase) else sp.Matrix([value])


def _collapsed(value: Value) -> Value:
    return value[0] if isinstance(value, sp.MatrixBase) and value.shape == (1, 1) else value


class Meaning:
    """Call it on a tree. Shapes that do not fit raise ValueError or TypeError; unknown letters, KeyError."""

    def __init__(self, world: OneFeature | Entries, definitions: Definitions) -> None:
        self.world = world
        self.definitions = definitions
        self.letters = dict(world.letters) | {zeros: sp.zeros(world.sizes["d+1"], 1)}
        self.divisors: list[Value] = []

    def __call__(self, tree: n.Expr) -> Value:
        if tree in self.letters:
            return self.letters[tree]
        if tree in self.definitions:
            return self(self.definitions[tree])
        return _collapsed(self._compound(tree))

    def _compound(self, tree: n.Expr) -> Value:
        match tree:
            case n.Number(value) if not isinstance(value, str):
                return sp.Rational(value.numerator, value.denominator)
            case n.Mark(body) | n.Group(body):
                return self(body)
            case n.Neg(body):
                return -self(body)
            case n.Add(terms):
                return reduce(operator.add, map(self, terms))
            case n.Mul(factors):
                return reduce(lambda left, right: _collapsed(left * right), map(self, factors))
            case n.Frac(numerator, denominator):
                return self(numerator) / self.divisor(denominator)
            case n.Power(base, n.Number(int(exponent))) if exponent >= 0:
                return self(base) ** exponent
            case n.Sum(body, pairs=False):
                return self.world.total(self(body))
            case n.Sum(body) if isinstance(self.world, OneFeature):
                return self.world.pair_total(self(body))
            case n.Partial(body, by, then):
                return self._derivative(body if then is None else n.Partial(body, then), by)
            case n.Gradient(body):
                return self(n.Partial(body, n.theta).T)
            case n.Transpose(body):
                return self.world.transpose(as_matrix(self(body)))
            case n.Norm(body):
                return sp.sqrt(self(body.T * body))
            case n.Inverse(body):
                square = as_matrix(self.divisor(body))
                adjugate, determinant = square.to_DM().adj_det()
                return adjugate.to_Matrix() / adjugate.domain.to_sympy(determinant)
            case n.Matrix(rows):
                blocks = ([as_matrix(self(block)) for block in row] for row in rows)
                return sp.Matrix.vstack(*(sp.Matrix.hstack(*row) for row in blocks))
        raise KeyError(tree)

    def divisor(self, tree: n.Expr) -> Value:
        self.divisors.append(self(tree))
        return self.divisors[-1]

    def _derivative(self, body: n.Expr, by: n.Expr) -> sp.Matrix:
        """In numerator layout: a row for each entry of `body`, a column for each entry of `by`."""
        actual = as_matrix(self(by))
        if all(entry.is_Symbol for entry in actual):
            return as_matrix(self(body)).jacobian(actual)
        # `by` names an inner result, so it is freed for the derivative and put back afterwards.
        free = sp.Matrix([sp.Dummy() for _ in actual])
        self.letters[by] = free
        slopes = as_matrix(self(body)).jacobian(free)
        del self.letters[by]
        return slopes.xreplace(dict(zip(free, actual, strict=True)))
