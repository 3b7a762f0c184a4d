"""Float kernels: the loss as a bowl about its lowest point, for descent and for drawing.

The completed square E = E* + Sxx (w − w*)² + m (b + w x̄ − ȳ)² adds only non-negative terms, so floats
keep their digits where the raw sums would cancel (x near 1e9).
"""

import sympy as sp
from sympy.codegen.cfunctions import hypot, log10

from codegen.fit import A, B, C
from codegen.kernel import Kernel, Record, choose, where
from codegen.model import b, w
from lsq_core import formatting

m, mean_x, mean_y, spread, best_w, least = sp.symbols("m mean_x mean_y spread best_w least", real=True)
BOWL = Record(
    "bowl", "m, x̄, ȳ, Sxx, a best w and the least E.", [m, mean_x, mean_y, spread, best_w, least], "float"
)

# `scale` turns the summed loss into the one descended: 1, 1/m or 1/2m.
scale, rate, max_rate, level = sp.symbols("scale rate max_rate level", real=True)
value, target, fallback, unit, misses = sp.symbols("value target fallback unit misses", real=True)
high, low = sp.symbols("largest smallest", real=True)

height = least + spread * (w - best_w) ** 2 + m * (b + w * mean_x - mean_y) ** 2
floor_b = sp.solve(height.diff(b), b)[0]
slope_w, slope_b = (scale * sp.factor_terms(height.diff(unknown)) for unknown in (w, b))

hessian = sp.hessian(height, (w, b))
(_a, _b), (_, _c) = hessian.tolist()
largest = (_a + _c) / 2 + hypot((_a - _c) / 2, _b)
# Subtracting the root instead would cancel to zero for data far from the origin.
smallest = sp.expand(hessian.det()) / largest

# The same square, completed the other way round, so that b takes the place of w.
_floor_w = sp.solve(height.diff(w), w)[0]
swapped = {
    "m": _a / 2,
    "mean_x": _b / _a,
    "mean_y": sp.factor(_floor_w.subs(b, 0)),
    "spread": sp.expand(hessian.det()) / (2 * _a),
    "best_w": floor_b.subs(w, best_w),
    "least": least,
}

_size = sp.Piecewise((abs(target), sp.Ne(target, 0)), (abs(fallback), sp.Ne(fallback, 0)), (1, True))
_significant_unit = 10 ** (sp.floor(log10(value)) + 1 - formatting.SIGNIFICANT_DIGITS)
_half_chord = sp.sqrt(sp.Max(0, level - height.subs(b, floor_b)) / m)

# A rate typed as the bound's own digits differs from it by rounding alone.
AT_THE_BOUND = sp.Rational(1, 10**12)


def _kernel(
    name: str, doc: str, inputs: list[sp.Symbol | Record], outputs: object, in_python: bool = False
) -> Kernel:
    return Kernel(name, doc, inputs, outputs, "float", in_python)


KERNELS = [
    _kernel("height", "The loss at (w, b).", [BOWL, scale, w, b], scale * height, in_python=True),
    _kernel("gradient", "(3.5) and (3.6).", [BOWL, scale, w, b], {"w": slope_w, "b": slope_b}),
    _kernel(
        "descent_step",
        "θ ← θ − η∇, with both slopes taken at the old point.",
        [BOWL, scale, rate, w, b],
        {"w": w - rate * slope_w, "b": b - rate * slope_b},
        in_python=True,
    ),
    _kernel(
        "rates",
        "The Hessian's eigenvalues, the stability bound, and the rate with the best worst case.",
        [BOWL, scale],
        {
            "largest": scale * largest,
            "smallest": scale * smallest,
            "max_rate": 2 / (scale * largest),
            # A flat direction needs no progress, so it does not hold the best rate back.
            "best_rate": sp.Piecewise(
                (2 / (scale * (largest + smallest)), spread > 0), (1 / (scale * largest), True)
            ),
        },
        in_python=True,
    ),
    _kernel("condition_number", "κ; undefined in a trough.", [high, low], where(low > 0, high / low)),
    _kernel(
        "size_of",
        "How large a parameter is: its target, or the largest value it took if the target is zero.",
        [target, fallback],
        _size,
        in_python=True,
    ),
    _kernel(
        "last_digit",
        "The place value of the last digit shown of a positive number.",
        [value],
        sp.Piecewise(
            (
                sp.Min(_significant_unit, sp.Rational(1, 10**formatting.LEAST_DECIMALS)),
                value < 10**formatting.PLAIN_EXPONENTS.stop,
            ),
            (_significant_unit, True),
        ),
        in_python=True,
    ),
    _kernel(
        "agrees",
        "Whether value and target round alike to a multiple of unit; a target on a tie may go either way.",
        [value, target, unit],
        sp.Abs(value / unit - sp.floor(target / unit + sp.S.Half), evaluate=False) < sp.Rational(501, 1000),
        in_python=True,
    ),
    _kernel(
        "descent_status",
        "The verdict on a run, given how many parameters do not yet agree with the minimum.",
        [misses, rate, max_rate],
        choose(
            ("converged", sp.Eq(misses, 0)),
            ("diverging", rate / max_rate - 1 > AT_THE_BOUND),
            ("oscillating", 1 - rate / max_rate <= AT_THE_BOUND),
            ("running", True),
        ),
        in_python=True,
    ),
    _kernel(
        "overshoot",
        "What one step multiplies the error across the valley by. Negative means a zig-zag.",
        [rate, max_rate],
        1 - 2 * rate / max_rate,
    ),
    _kernel("valley_floor", "The best b for a given w, equation (3.8).", [BOWL, w], floor_b),
    _kernel(
        "contour_reach",
        "How far from the best w the contour E = level reaches; undefined in a trough, where it never ends.",
        [BOWL, level],
        where(spread > 0, sp.sqrt(sp.Max(0, level - least) / spread)),
    ),
    _kernel(
        "contour_half_chord",
        "How far above and below the valley floor E = level lies at w.",
        [BOWL, level, w],
        _half_chord,
    ),
    _kernel("swapped_bowl", "The same surface with w and b exchanged. Needs some x ≠ 0.", [BOWL], swapped),
    _kernel("standard_deviation", "The spread of x, dividing by m.", [BOWL], sp.sqrt(spread / m)),
    _kernel(
        "quadratic",
        "The free quadratic with second derivatives A, B, C.",
        [A, B, C, w, b],
        (A * w**2 + 2 * B * w * b + C * b**2) / 2,
    ),
]
