"""Reads a formula tree as a sympy value, keeping note of everything it divides by."""

import random
from copy import copy
from fractions import Fraction
from functools import reduce
from typing import TypeAlias

import sympy as sp

from lsq_core import notation as n
from lsq_core.derivation.claims import Definitions
from lsq_core.derivation.symbolic_data import NoMeaning, SymbolicData

Value: TypeAlias = sp.Expr | sp.Matrix


def as_matrix(value: Value) -> sp.Matrix:
    return value if isinstance(value, sp.MatrixBase) else sp.Matrix([value])


def _shape(value: Value) -> tuple[int, int]:
    return value.shape if isinstance(value, sp.MatrixBase) else (1, 1)


def _scalar_if_single(value: Value) -> Value:
    return value[0] if isinstance(value, sp.MatrixBase) and value.shape == (1, 1) else value


def _add(left: Value, right: Value) -> Value:
    if _shape(left) != _shape(right):
        raise NoMeaning(f"cannot add shapes {_shape(left)} and {_shape(right)}")
    return left + right


def _can_be_invertible(square: Value) -> bool:
    """True is certain, since values were found at which it is. False is wrong only by a rare chance."""
    values = {each: sp.Integer(random.Random(each.name).getrandbits(40)) for each in square.free_symbols}
    determinant = as_matrix(square).xreplace(values).det()
    return bool(determinant.is_Rational and determinant != 0)


class Meaning:
    """Call it on a tree for its value, a ratio of polynomials or a matrix of them. May raise NoMeaning."""

    def __init__(self, data: SymbolicData, definitions: Definitions) -> None:
        self.data = data
        self.definitions = definitions
        self.divisors: list[Value] = []
        self.abbreviations: dict[sp.Expr, sp.Dummy] = {}
        """A letter for each sum in an inverted matrix, whose inverse is huge when multiplied out."""
        self._known: dict[n.Expr, tuple[Value, list[Value]]] = {}
        self._being_defined: set[n.Expr] = set()

    def __call__(self, tree: n.Expr) -> Value:
        if tree in self.data.letters:
            return self.data.letters[tree]
        if known := self._known.get(tree):
            self.divisors += known[1]
            return known[0]
        start = len(self.divisors)
        try:
            value = self._defined(tree) if tree in self.definitions else self._compound(tree)
        except sp.ShapeError as error:
            raise NoMeaning(str(error)) from error
        self._known[tree] = _scalar_if_single(value), self.divisors[start:]
        return _scalar_if_single(value)

    def scalar(self, tree: n.Expr) -> sp.Expr:
        if _shape(value := self(tree)) != (1, 1):
            raise NoMeaning("a matrix stands where a number is needed")
        return value

    def column(self, tree: n.Expr) -> sp.Matrix:
        if (value := as_matrix(self(tree))).cols != 1:
            raise NoMeaning("a matrix or a row stands where a column is needed")
        return value

    def invertible(self, tree: n.Expr) -> Value:
        """A number that is not always zero, or a square matrix that is not always singular."""
        rows, columns = _shape(value := self(tree))
        if rows != columns or not _can_be_invertible(value):
            raise NoMeaning("it never has an inverse")
        return value

    def divisor(self, tree: n.Expr) -> Value:
        self.divisors.append(value := self.invertible(tree))
        return value

    def _defined(self, name: n.Expr) -> Value:
        if name in self._being_defined:
            raise NoMeaning("a name is defined by itself")
        self._being_defined.add(name)
        value = self(self.definitions[name])
        self._being_defined.remove(name)
        return value

    def _compound(self, tree: n.Expr) -> Value:
        match tree:
            case n.Number(int() | Fraction() as value):
                return sp.Rational(value.numerator, value.denominator)
            case n.Mark(body) | n.Group(body):
                return self(body)
            case n.Neg(body):
                return -self(body)
            case n.Add(terms) if terms:
                return reduce(_add, map(self, terms))
            case n.Mul(factors) if factors:
                return reduce(lambda left, right: _scalar_if_single(left * right), map(self, factors))
            case n.Frac(numerator, denominator):
                self.divisor(denominator)
                return self(numerator) / self.scalar(denominator)
            case n.Power(n.Norm(body), n.Number(2)):
                return self.data.transpose(self.column(body)) * self.column(body)
            case n.Power(base, n.Number(int(exponent))) if exponent > 0:
                return self(base) ** exponent
            case n.Sum(body, pairs=pairs):
                return (self.data.pair_total if pairs else self.data.total)(self.scalar(body))
            case n.Partial(body, by, then):
                return self._derivative(body if then is None else n.Partial(body, then), by)
            case n.Gradient(body):
                return self(n.Partial(body, n.theta).T)
            case n.Transpose(body):
                return self.data.transpose(as_matrix(self(body)))
            case n.Inverse(body):
                return self._inverse(as_matrix(self.divisor(body)))
            case n.Matrix(rows) if rows and all(rows):
                return self.data.join([[as_matrix(self(block)) for block in row] for row in rows])
        raise NoMeaning(f"cannot read {tree!r}")

    def _inverse(self, square: sp.Matrix) -> sp.Matrix:
        letters = {
            entry: self.abbreviations.setdefault(entry, sp.Dummy()) for entry in square if entry.is_Add
        }
        adjugate, determinant = square.xreplace(letters).to_DM().adj_det()
        inverse = adjugate.to_Matrix() / adjugate.domain.to_sympy(determinant)
        return inverse.xreplace({letter: entry for entry, letter in letters.items()})

    def _derivative(self, body: n.Expr, by: n.Expr) -> sp.Matrix:
        """In numerator layout: a row for each entry of `body`, a column for each entry of `by`."""
        point = self.column(by)
        if len(set(point) & self.data.variables) == len(point):
            return self.column(body).jacobian(point)
        if by not in self.definitions or not point.free_symbols & self.data.variables:
            raise NoMeaning("a derivative is taken by a parameter, or by a named result of the parameters")
        # `by` names an inner result, such as u = Xθ − y. It becomes the variable, and is put back afterwards.
        inner = sp.Matrix([sp.Dummy() for _ in point])
        data = copy(self.data)
        data.letters, data.variables = data.letters | {by: _scalar_if_single(inner)}, set(inner)
        through_inner = Meaning(data, self.definitions)
        through_inner.divisors, through_inner._being_defined = self.divisors, self._being_defined
        function = through_inner.column(body)
        if function.free_symbols & self.data.variables:
            raise NoMeaning("it is not written as a function of what it is differentiated by")
        return function.jacobian(inner).xreplace(dict(zip(inner, point, strict=True)))
