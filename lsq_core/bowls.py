"""The loss in floats, written about its lowest point so that no large sums cancel (x near 1e9).

With S the centred XᵀX, E = E* + (w − w*)ᵀS(w − w*) + m(b + wᵀx̄ − ȳ)². Every term is non-negative.
"""

import sys
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from lsq_core import kernels
from lsq_core.errors import InputError
from lsq_core.exact.column import Array
from lsq_core.linear import NormalEquations

Point: TypeAlias = Sequence[float]


class LineBowl:
    """One feature, on the generated kernels: the same floats, bit for bit, as in the browser."""

    def __init__(self, equations: NormalEquations, scale: float, start: Sequence[Fraction]) -> None:
        ((sxx, sx), (_, m)), (sxy, sy) = equations.xtx, equations.xty
        sums = kernels.Sums(m, sx, sy, sxx, sxy, equations.yty)
        self._bowl = kernels.Bowl(*to_floats(kernels.exact_bowl(sums)))
        self._scale = scale
        self.minimum = to_floats(kernels.nearest_minimum(sums, *start))
        self.max_rate = kernels.rates(self._bowl, scale).max_rate

    def loss(self, theta: Point) -> float:
        """The loss at θ = (w, b)."""
        return kernels.height(self._bowl, self._scale, *theta)

    def step(self, theta: Point, rate: float) -> Point:
        """θ − η∇."""
        return kernels.descent_step(self._bowl, self._scale, rate, *theta)


class LinearBowl:
    """Any number of features, on numpy."""

    def __init__(self, equations: NormalEquations, scale: float, start: Sequence[Fraction]) -> None:
        m, xtx = equations.m, equations.xtx
        sums = xtx[-1][:-1]
        nearest = equations.minimisers.nearest(start)
        centred = [[xtx[i][j] - si * sj / m for j, sj in enumerate(sums)] for i, si in enumerate(sums)]
        self._m, self._scale = m, scale
        self._spread = np.array([to_floats(row) for row in centred])
        self._mean_x = np.array(to_floats([total / m for total in sums]))
        self._mean_y, self._least = to_floats([equations.xty[-1] / m, equations.sse(nearest)])
        self.minimum = to_floats(nearest)
        self._best_w = np.array(self.minimum[:-1])
        largest = float(np.linalg.eigvalsh([to_floats(row) for row in xtx])[-1])
        self.max_rate = 2 / (2 * scale * largest)  # the Hessian is 2·scale·XᵀX

    def loss(self, theta: Point) -> float:
        """The loss at θ = (w; b)."""
        w = np.array(theta[:-1])
        away, lift = w - self._best_w, self._lift(w, theta[-1])
        # Along a flat direction rounding can leave the quadratic form a hair below zero.
        return float(self._scale * (self._least + abs(away @ self._spread @ away) + self._m * lift * lift))

    def step(self, theta: Point, rate: float) -> Point:
        """θ − η∇."""
        w, b = np.array(theta[:-1]), theta[-1]
        half_slope_b = self._m * self._lift(w, b)
        half_slope_w = self._spread @ (w - self._best_w) + self._mean_x * half_slope_b
        stride = 2 * self._scale * rate
        return (*(w - stride * half_slope_w).tolist(), b - stride * half_slope_b)

    def _lift(self, w: Array, b: float) -> float:
        """How far above the centroid the plane passes."""
        return float(w @ self._mean_x) + b - self._mean_y


def to_floats(values: Sequence[Fraction]) -> list[float]:
    """The nearest floats, unless one would overflow or lose its digits."""
    if any(value and not sys.float_info.min < abs(value) < sys.float_info.max for value in values):
        raise InputError("descent.beyond_floats")
    return [float(value) for value in values]
