"""The symbols and formulas of this page, printed once. Its texts may use any of them as a field."""

from functools import cache

from markupsafe import Markup

from lsq_core.derivation import equation
from lsq_core.derivation.matrix_form import L, error, gram, u
from lsq_core.notation import (
    X_0,
    E,
    Eq,
    Expr,
    Symbol,
    X,
    b,
    eta,
    m,
    r_vec,
    theta,
    theta_star,
    w_vec,
    y_vec,
    zeros,
)
from lsq_ui.markup import formula


def parameter(j: int, d: int) -> Symbol:
    """w₁ … w_d, then b."""
    return b if j == d else Symbol("w", str(j + 1))


def tone(j: int, d: int) -> str:
    """The colour of parameter j."""
    return parameter(j, d).name


def feature(j: int) -> Symbol:
    return Symbol("x", str(j + 1))


@cache
def fields() -> dict[str, Markup]:
    trees: dict[str, Expr] = {
        **{"X": X, "X0": X_0, "y": y_vec, "w": w_vec, "b": b, "theta": theta, "best": theta_star},
        **{"m": m, "E": E, "L": L, "r": r_vec, "eta": eta, "gram": gram},
        **{"fitted": X * theta_star, "error": Eq(u, error)},
        **{"orthogonal": Eq(X.T * r_vec, zeros), "residuals": Eq(r_vec, y_vec - X * theta_star)},
        **{name: equation(name) for name in ("row", "column", "normal", "solution", "forward_loss")},
    }
    link = Markup('<a data-go="derivation?line={0}">({0})</a>')
    links = {"book_gradient": link.format("3.10"), "book_solution": link.format("3.11")}
    return {name: formula(tree, inline=True) for name, tree in trees.items()} | links
