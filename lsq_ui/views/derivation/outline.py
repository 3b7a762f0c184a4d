"""How the derivations are staged: what stays in view, which line is plotted, and where a step leads."""

from lsq_core import derivations
from lsq_core.derivation.worked import worked_parts

DERIVATIONS = list(derivations().values())
WORKED = {derivation.name: worked_parts(derivation) for derivation in DERIVATIONS}

# The results of earlier parts that a part builds on.
RECALLED = {
    "slope_w": ["loss"],
    "slope_b": ["loss", "dw"],
    "solve_b": ["dw", "db"],
    "solve_w": ["dw", "b_means"],
    "test": ["b_means", "w"],
    "second_derivatives": ["dw", "db"],
    "determinant": ["A", "B", "C"],
    "ties": ["w", "determinant"],
    "gradient": ["loss_product"],
    "passes": ["error", "row"],
    "normal_equations": ["summed_gradient"],
    "back_to_one": ["solution", "hessian"],
}

SEE_ALSO = {"determinant": "convexity", "labels": "matrix", "update": "descent", "orthogonal": "matrix"}

_BEFORE_ANY_LINE = ("data", "goal")
_PARTS_FOR_ANY_LINE = ("loss", "slope_w", "slope_b", "stack", "gradient", "passes")
_STEPS_FOR_ANY_LINE = ("bowl", "never_negative")


def line_drawn(part: str, name: str) -> str:
    """Which line the plot shows: the reader's own wherever the numbers hold for any w and b."""
    if name in _BEFORE_ANY_LINE:
        return "none"
    return "mine" if part in _PARTS_FOR_ANY_LINE or name in _STEPS_FOR_ANY_LINE else "best"
