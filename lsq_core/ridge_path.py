"""The minimiser of E + λ‖w‖² for every λ at once. Each parameter is a ratio of polynomials in λ."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

import numpy as np

from lsq_core.book import Value
from lsq_core.exact.solve import apply, dot
from lsq_core.linear import NormalEquations


class RidgePath(NamedTuple):
    """Coefficients, from the highest power of λ down: a numerator per parameter, b last, and det(S + λI).

    >>> from lsq_core.linear import normal_equations
    >>> path = ridge_path(normal_equations([[1, 3], [2, 4], [3, 5]], [1, 3, 2]))
    >>> print(*path.at(Fraction(1)))
    1/5 1/5 4/5
    """

    numerators: Sequence[Sequence[Value]]
    denominator: Sequence[Value]

    def at(self, lam: Value) -> list[Value]:
        """θ. With dependent columns, λ = 0 gives 0/0."""

        def evaluated(coefficients: Sequence[Value]) -> Value:
            return reduce(lambda so_far, coefficient: so_far * lam + coefficient, coefficients)

        below = evaluated(self.denominator)
        return [evaluated(above) / below for above in self.numerators]

    def decades(self) -> tuple[int, int]:
        """Powers of ten below and above the eigenvalues of S. Nearly all of the change lies between them."""
        terms = [term for term in self.denominator if term]
        ratios = [terms[-1] / terms[-2], terms[1] / terms[0]] if len(terms) > 1 else [Fraction(1)] * 2
        low, high = (math.log10(ratio.numerator) - math.log10(ratio.denominator) for ratio in ratios)
        return math.floor(low) - 2, math.ceil(high) + 2

    def reach(self) -> tuple[Fraction, Fraction]:
        """About the least and the greatest value that any weight takes, with the 0 that all tend to."""
        rows = (*self.numerators[:-1], self.denominator)
        *above, below = ([Decimal(term.numerator) / term.denominator for term in row] for row in rows)
        low, high = self.decades()
        lambdas = (10 ** Decimal(exponent) for exponent in np.linspace(low, high, 50))
        weights = [0, *(w for lam in lambdas for w in RidgePath(above, below).at(lam))]
        return Fraction(min(weights)), Fraction(max(weights))


def ridge_path(equations: NormalEquations) -> RidgePath:
    """(S + λI)w = s, where S and s are XᵀX and Xᵀy about the means, by the Faddeev–LeVerrier recursion."""
    (*rows, (*totals, m)), (*moments, total_y) = equations.xtx, equations.xty
    means, d = [total / m for total in totals], len(totals)
    spreads = [[row[j] - row[-1] * means[j] for j in range(d)] for row in rows]
    spread_xy = [moment - total_y * mean for moment, mean in zip(moments, means, strict=True)]

    # In integers, since reducing fractions would take most of the time.
    common = math.lcm(*(value.denominator for row in spreads for value in row))
    whole = np.array([[int(value * common) for value in row] for row in spreads], dtype=object)
    identity = adjugate = np.identity(d, dtype=object)
    weights, denominator = [(Fraction(0),) * d], [Fraction(1)]
    for k in range(1, d + 1):
        weights.append(tuple(value / common ** (k - 1) for value in apply(adjugate.tolist(), spread_xy)))
        product = whole @ adjugate
        coefficient = product.trace() // k
        adjugate = coefficient * identity - product
        denominator.append(Fraction(coefficient, common**k))
    bias = [total_y / m * below - dot(means, w) for below, w in zip(denominator, weights, strict=True)]
    return RidgePath([*zip(*weights, strict=True), bias], denominator)
