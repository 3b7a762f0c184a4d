"""Several features on one scale: each becomes (x − mean) / deviation, and the weights convert back."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from lsq_core.book import Value
from lsq_core.exact.solve import Solutions, Vector, dot
from lsq_core.linear import NormalEquations


class Scales(NamedTuple):
    """Feature j becomes (x − shifts[j]) / units[j]."""

    shifts: Vector
    units: Vector

    def of_sample(self, x: Sequence[Fraction]) -> Vector:
        return tuple((v - shift) / unit for v, shift, unit in zip(x, self.shifts, self.units, strict=True))

    def of_theta(self, theta: Sequence[Fraction]) -> Vector:
        """The same model, for the rescaled features."""
        *w, b = theta
        return (*(weight * unit for weight, unit in zip(w, self.units, strict=True)), b + dot(w, self.shifts))

    def unscaled(self, theta: Sequence[Value]) -> list[Value]:
        """The same model, for the features as they were: wⱼ/sⱼ, and b − Σ wⱼx̄ⱼ/sⱼ."""
        w = [weight / unit for weight, unit in zip(theta[:-1], self.units, strict=True)]
        return [*w, theta[-1] - sum(weight * shift for weight, shift in zip(w, self.shifts, strict=True))]


def standard_scales(equations: NormalEquations) -> Scales:
    """The means, and the standard deviations over m as floats give them. A constant feature is only centred.

    >>> from lsq_core.linear import normal_equations
    >>> scales = standard_scales(normal_equations([[100, 3], [300, 3]], [1, 2]))
    >>> print(*scales.shifts, *scales.units)
    200 3 100 1
    """
    means = tuple(total / equations.m for total in equations.xtx[-1][:-1])
    variances = (equations.xtx[j][j] / equations.m - mean**2 for j, mean in enumerate(means))
    deviations = (math.sqrt(min(variance, Fraction(sys.float_info.max))) or 1 for variance in variances)
    return Scales(means, tuple(Fraction(repr(deviation)) for deviation in deviations))


@dataclass(frozen=True, kw_only=True)
class _Rescaled(NormalEquations):
    raw: NormalEquations
    scales: Scales

    @cached_property
    def minimisers(self) -> Solutions:
        """Those of the raw features, converted. Solving afresh would carry every unit's digits along."""
        particular, flat = self.raw.minimisers
        return Solutions(
            self.scales.of_theta(particular), {j: self.scales.of_theta(along) for j, along in flat.items()}
        )


def rescaled(equations: NormalEquations, scales: Scales) -> NormalEquations:
    """Those of the rescaled features, exactly. `equations` have an intercept."""

    def of_products(products: Sequence[Fraction]) -> Vector:
        """From Σxⱼv for each feature, and then Σv."""
        *by_feature, total = products
        entries = zip(by_feature, scales.shifts, scales.units, strict=True)
        return (*((product - shift * total) / unit for product, shift, unit in entries), total)

    xtx = tuple(map(of_products, zip(*map(of_products, equations.xtx), strict=True)))
    return _Rescaled(
        equations.m, xtx, of_products(equations.xty), equations.yty, True, raw=equations, scales=scales
    )
