"""Float kernels: the loss as a bowl about its lowest point, for drawing.

The completed square E = E* + Sxx (w − w*)² + m (b + w x̄ − ȳ)² adds only non-negative terms, so floats
keep their digits where the raw sums would cancel (x near 1e9).
"""

import sympy as sp

from codegen.fit import A, B, C
from codegen.kernel import Kernel, Record, where
from codegen.model import b, w

_fields = sp.symbols("m mean_x mean_y spread spread_xy best_w least", real=True)
m, mean_x, mean_y, spread, spread_xy, best_w, least = _fields
BOWL = Record("bowl", "m, x̄, ȳ, Sxx, Sxy, a best w and the least E.", _fields, "float")

# `scale` turns the summed loss into the one descended: 1, 1/m or 1/2m.
scale, level = sp.symbols("scale level", real=True)
high, low = sp.symbols("largest smallest", real=True)

height = least + spread * (w - best_w) ** 2 + m * (b + w * mean_x - mean_y) ** 2
floor_b = sp.solve(height.diff(b), b)[0]

hessian = sp.hessian(height, (w, b))
(_a, _b), (_, _c) = hessian.tolist()

# The same square, completed the other way round, so that b takes the place of w.
_floor_w = sp.solve(height.diff(w), w)[0]
swapped = {
    "m": _a / 2,
    "mean_x": _b / _a,
    "mean_y": sp.factor(_floor_w.subs(b, 0)),
    "spread": sp.expand(hessian.det()) / (2 * _a),
    "spread_xy": sp.expand(hessian.det()) / (2 * _a) * floor_b.subs(w, best_w),
    "best_w": floor_b.subs(w, best_w),
    "least": least,
}

_half_chord = sp.sqrt(sp.Max(0, level - height.subs(b, floor_b)) / m)


def _kernel(name: str, doc: str, inputs: list[sp.Symbol | Record], outputs: object) -> Kernel:
    return Kernel(name, doc, inputs, outputs, "float")


KERNELS = [
    _kernel("condition_number", "κ; undefined in a trough.", [high, low], where(low > 0, high / low)),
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
