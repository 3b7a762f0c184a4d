"""Why AC − B² is the test: the curvature of a slice of E in any direction (p, q) = (cos φ, sin φ)."""

from lsq_core.derivation.closed_form import dE_db, dE_dw
from lsq_core.derivation.lines import Line, Statement, Step, side_by_side
from lsq_core.derivation.minimum import determinant
from lsq_core.notation import A, B, C, Eq, Mark, Partial, Sum, Symbol, b, p, q, relate, w, x_i

G, K, N, T = map(Symbol, "GKNT")

SLICES: list[Line] = [
    Statement("slice_slope", Eq(G, p * dE_dw + q * dE_db), "definition"),
    Statement("slice_curvature", Eq(K, p * Partial(G, w) + q * Partial(G, b)), "definition"),
    Step("slice_turned", Eq(K, Mark(A * p**2 + 2 * B * p * q + C * q**2)), "differentiate"),
    Step("slice_test", Eq(C * K, Mark((B * p + C * q) ** 2) + determinant * p**2), "square"),
    Statement(
        "slice_across",
        side_by_side(Eq(N, A * q**2 - 2 * B * p * q + C * p**2), Eq(T, (C - A) * p * q + B * (p**2 - q**2))),
        "definition",
    ),
    Step("slice_product", Eq(K * N - T**2, Mark(determinant * (p**2 + q**2) ** 2)), "expand"),
    Step("slice_never_down", relate(Eq(K, 2 * Sum(Mark((p * x_i + q) ** 2))), "≥", 0), "square"),
]

PARTS = {"slices": SLICES}
