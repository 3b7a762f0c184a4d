"""The small formulas that explanations mention, by the name of their field in the texts."""

from lsq_core import notation as n
from lsq_core.derivation.matrix_form import L, gram, u
from lsq_core.derivation.minimum import determinant
from lsq_core.notation import X_0, Eq, Sum, Symbol, b, m, v, w, x_bar, x_i, y_bar, y_i

_r = Symbol("r")

TERMS: dict[str, n.Expr] = {
    **{letter: Symbol(letter) for letter in "ABCEbdimnrwxy"},
    **{f"f_{pair}": Symbol("f", pair) for pair in ("xx", "xy", "yy")},
    "xi": x_i,
    "yi": y_i,
    "xbar": x_bar,
    "ybar": y_bar,
    "xbar2": x_bar**2,
    "fx": n.Call(n.f, (x_i,)),
    "sigma": n.Text("Σ"),
    "r2": _r**2,
    "two_r": 2 * _r,
    "mb": m * b,
    "minus_one": n.Number(-1),
    "minus_x": -x_i,
    "minus_wx": -(w * x_i),
    "y_less_b": n.Group(y_i - b),
    "deviation": n.Group(x_i - x_bar),
    "square": (x_i - x_bar) ** 2,
    "cross": x_i * x_bar,
    "centroid": n.Listing((x_bar, y_bar)),
    "through_centroid": Eq(y_bar, w * x_bar + b),
    "m_xbar_ybar": m * x_bar * y_bar,
    "w_term": y_i * (x_i - x_bar),
    "sum_b": Sum(b),
    "sum_x": Sum(x_i),
    "sum_y": Sum(y_i),
    "sum_xx": Sum(x_i**2),
    "sum_x_squared": Sum(x_i) ** 2,
    "sum_x_is": Eq(Sum(x_i), m * x_bar),
    "spread_opened": Sum(x_i**2) - 2 * x_bar * Sum(x_i) + m * x_bar**2,
    "Sxx": n.S_xx,
    "Sxy": n.S_xy,
    "four_m_Sxx": 4 * m * n.S_xx,
    "det": determinant,
    "L": L,
    "X": n.X,
    "X0": X_0,
    "Xv": n.X * v,
    "gram": gram,
    "ones": n.ones,
    "u": u,
    "v": v,
    "wv": n.w_vec,
    "w_hat": Symbol("w", accent="hat", bold=True),
    "y_hat": Symbol("y", accent="hat"),
    "theta": n.theta,
    "theta_star": n.theta_star,
    "eta": n.eta,
}
