"""Exact kernels: the fit and the curvature, as functions of the six sums."""

import sympy as sp

from codegen import model
from codegen.kernel import Kernel, Record, choose, where
from codegen.model import b, m, w, x, y

SUMS = Record("sums", "The six sums m, Σx, Σy, Σx², Σxy, Σy².", list(model.SUMMANDS), "exact")

unique = sp.Ne(model.determinant, 0)
# With every x equal all slopes are as good, and zero stands for them.
a_best_w = sp.Piecewise((model.best_w, unique), (0, True))
least_loss = sp.Piecewise((model.least_loss, unique), (model.spread_yy, True))
explained = sp.Piecewise((sp.factor(1 - model.least_loss / model.spread_yy), unique), (0, True))

A, B, C = sp.symbols("A B C", real=True)
free_determinant = A * C - B**2

x0, y0, x1, y1 = sp.symbols("x0 y0 x1 y1", real=True)
_through = sp.solve([model.residual.subs({x: x0, y: y0}), model.residual.subs({x: x1, y: y1})], [w, b])

# Descent never moves along a flat direction, so in a trough it ends at the foot of the perpendicular.
_foot = sp.Dummy(real=True)
_distance = (_foot - w) ** 2 + (model.b_for_w.subs(w, _foot) - b) ** 2
foot_w = sp.factor(sp.solve(_distance.diff(_foot), _foot)[0])
foot_b = sp.factor(model.b_for_w.subs(w, foot_w))

shift, unit = sp.symbols("shift unit", real=True)
rescaled_x = (x - shift) / unit

KERNELS = [
    Kernel(
        "summands",
        "What one sample adds to each of the six sums.",
        [x, y],
        {symbol.name: summand for symbol, summand in model.SUMMANDS.items()},
    ),
    Kernel(
        "best_line",
        "(3.7) and (3.8), with the least E and R². Needs m > 0.",
        [SUMS],
        {
            "w": where(unique, model.best_w),
            "b": where(unique, model.best_b),
            "sse": least_loss,
            "r2": where(sp.Ne(model.spread_yy, 0), explained),
        },
    ),
    Kernel(
        "moments",
        "The centroid, and the sums of products about it. Needs m > 0.",
        [SUMS],
        {
            "mean_x": model.mean_x,
            "mean_y": model.mean_y,
            "spread_xx": model.spread_xx,
            "spread_xy": model.spread_xy,
            "spread_yy": model.spread_yy,
        },
    ),
    Kernel(
        "second_derivatives",
        "A, B, C and AC − B² of the summed loss.",
        [SUMS],
        {"A": model.A, "B": model.B, "C": model.C, "determinant": model.determinant},
    ),
    Kernel("four_m_spread", "4m Σ(x − x̄)². Needs m > 0.", [SUMS], 4 * m * model.spread_xx),
    Kernel("loss_at", "E(w, b), equation (3.4).", [SUMS, w, b], model.loss),
    Kernel(
        "loss_scales",
        "What the summed loss is multiplied by. The minimiser is the same; the safe rate is not.",
        [m],
        {"sse": sp.S.One, "mse": 1 / m, "half_mse": 1 / (2 * m)},
    ),
    Kernel("residual", "y − f(x) on the line (w, b).", [w, b, x, y], model.residual),
    Kernel("predict", "f(x) on the line (w, b).", [w, b, x], model.prediction),
    Kernel(
        "line_through", "The line through two points.", [x0, y0, x1, y1], {"w": _through[w], "b": _through[b]}
    ),
    Kernel(
        "exact_bowl",
        "The fields of a Bowl, before they are rounded to floats. Needs m > 0.",
        [SUMS],
        {
            "m": m,
            "mean_x": model.mean_x,
            "mean_y": model.mean_y,
            "spread": model.spread_xx,
            "spread_xy": model.spread_xy,
            "best_w": a_best_w,
            "least": least_loss,
        },
    ),
    Kernel(
        "nearest_minimum",
        "Where descent from (w, b) ends. Needs m > 0.",
        [SUMS, w, b],
        {
            "w": sp.Piecewise((model.best_w, unique), (foot_w, True)),
            "b": sp.Piecewise((model.best_b, unique), (foot_b, True)),
        },
    ),
    Kernel(
        "rescaled_sums",
        "The six sums after x becomes (x − shift) / unit.",
        [SUMS, shift, unit],
        {symbol.name: model.total(term.subs(x, rescaled_x)) for symbol, term in model.SUMMANDS.items()},
    ),
    Kernel(
        "unscaled_line",
        "The line (w, b) in rescaled x, as a line in x itself.",
        [w, b, shift, unit],
        dict(zip("wb", sp.Poly(model.prediction.subs(x, rescaled_x), x).all_coeffs(), strict=True)),
    ),
    Kernel(
        "classify",
        "The shape of any quadratic with second derivatives A, B, C, and whether data can give it.",
        [A, B, C],
        {
            "determinant": free_determinant,
            "shape": choose(
                ("saddle", free_determinant < 0),
                ("flat", sp.Eq(A + C, 0)),
                ("bowl", (free_determinant > 0) & (A + C > 0)),
                ("dome", free_determinant > 0),
                ("trough", A + C > 0),
                ("ridge", True),
            ),
            "from_data": (free_determinant >= 0) & (C > 0),
        },
    ),
]
