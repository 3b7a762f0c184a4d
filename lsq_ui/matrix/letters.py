"""The page's symbols. Its texts may use any of FIELDS in braces."""

from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_core.derivation.matrix_form import error, gram, u
from lsq_ui import settings
from lsq_ui.boards.parts import Part
from lsq_ui.catalogue import t
from lsq_ui.figures.controls import Link
from lsq_ui.figures.formula import Inline
from lsq_ui.figures.text import Words

FORMULAS: dict[str, n.Expr] = {
    **{"X": n.X, "X0": n.X_0, "y": n.y_vec, "w": n.w_vec, "b": n.b, "theta": n.theta, "best": n.theta_star},
    **{"m": n.m, "E": n.E, "r": n.r_vec, "gram": gram, "fitted": n.X * n.theta_star, "error": n.Eq(u, error)},
    **{
        "orthogonal": n.Eq(n.X.T * n.r_vec, n.zeros),
        "residuals": n.Eq(n.r_vec, n.y_vec - n.X * n.theta_star),
    },
    **{name: equation(name) for name in ("row", "column", "normal", "solution", "forward_loss")},
}
FIELDS = {name: Inline(tree) for name, tree in FORMULAS.items()} | {
    name: Link(f"({number})", "derivation", {settings.line: number})
    for name, number in (("book_gradient", "3.10"), ("book_solution", "3.11"))
}


def said(key: str, /, **fields: Part | str) -> Part:
    """A text of the table `matrix`, with its formulas typeset."""
    return Words(t(f"matrix.{key}"), **(FIELDS | fields))


def parameter(j: int, d: int) -> n.Symbol:
    """w₁ … w_d, then b. Its name is also its colour."""
    return n.b if j == d else n.Symbol("w", str(j + 1))


def feature(j: int) -> n.Symbol:
    return n.Symbol("x", str(j + 1))
