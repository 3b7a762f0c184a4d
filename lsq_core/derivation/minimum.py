"""Why the stationary point is a minimum: A, B, C, the sign of AC − B², and what ties them to (3.7)."""

from lsq_core.derivation.claims import Premise
from lsq_core.derivation.closed_form import (
    dE_db,
    dE_dw,
    denominator,
    numerator,
    slope_b,
    slope_w,
    sum_x,
    sum_xx,
    sum_yx,
    w_solved,
    x_varies,
)
from lsq_core.derivation.lines import Line, Statement, Step, side_by_side
from lsq_core.notation import (
    A,
    B,
    C,
    E,
    E_star,
    Eq,
    Mark,
    Partial,
    S_xx,
    S_xy,
    Sum,
    b,
    b_star,
    dot,
    m,
    min_E,
    relate,
    w,
    w_star,
    x_bar,
    x_i,
    x_j,
    y_bar,
    y_i,
)

determinant = A * C - B**2
_cross = x_i * x_bar
_deviations = (x_i - x_bar) * (y_i - y_bar)

TEST: list[Line] = [
    Statement(
        "second_derivatives",
        side_by_side(Eq(A, Partial(E, w, w)), Eq(B, Partial(E, w, b)), Eq(C, Partial(E, b, b))),
        "definition",
    ),
    Statement(
        "convex_test",
        side_by_side(relate(A, ">", 0), relate(determinant, "≥", 0)),
        "theorem",
        "convex_and_curved_along_w",
    ),
    Statement(
        "concave_test",
        side_by_side(relate(A, "<", 0), relate(determinant, "≥", 0)),
        "theorem",
        "concave_and_curved_along_w",
    ),
    Statement(
        "global_minimum",
        relate(relate(Eq(dE_dw, dE_db, 0), "⇒", E), "=", min_E),
        "theorem",
        "minimum",
    ),
]

SECOND_DERIVATIVES: list[Line] = [
    Step("A_start", Eq(A, Partial(Mark(slope_w), w)), "substitute"),
    Step("A_keep", Eq(A, Partial(Mark(2 * w * sum_xx), w)), "drop_constants"),
    Step("A", relate(Eq(A, Mark(2 * sum_xx)), "≥", 0), "differentiate"),
    Step("B_start", Eq(B, Partial(Mark(slope_w), b)), "substitute"),
    Step("B_keep", Eq(B, Partial(Mark(-2 * Sum((y_i - b) * x_i)), b)), "drop_constants"),
    Step("B_expand", Eq(B, Partial(Mark(-2 * sum_yx + 2 * Sum(b * x_i)), b)), "split_sum"),
    Step("B_keep_again", Eq(B, Partial(Mark(2 * Sum(b * x_i)), b)), "drop_constants"),
    Step("B", Eq(B, Mark(2 * sum_x)), "differentiate"),
    Step("C_start", Eq(C, Partial(Mark(slope_b), b)), "substitute"),
    Step("C_keep", Eq(C, Partial(Mark(2 * m * b), b)), "drop_constants"),
    Step("C", relate(Eq(C, Mark(2 * m)), ">", 0), "differentiate"),
]

DETERMINANT: list[Line] = [
    Step("det_start", Eq(determinant, Mark(4 * m * sum_xx) - Mark(4 * sum_x**2)), "substitute"),
    Step(
        "det_insert",
        Eq(determinant, 4 * m * sum_xx - dot(4, Mark(dot(m, 1 / m)), sum_x**2)),
        "multiply_by_one",
    ),
    Step("det_mean", Eq(determinant, 4 * m * sum_xx - 4 * m * Mark(x_bar) * sum_x), "substitute"),
    Step("det_merge", Eq(determinant, 4 * m * Mark(Sum(x_i**2 - _cross))), "merge_sums"),
    Step("cross_total", Eq(Sum(_cross), Mark(m * x_bar**2)), "lemma"),
    Step("cross_as_sum", Eq(Sum(_cross), Mark(Sum(x_bar**2))), "under_sum", columns=(_cross, x_bar**2)),
    Step("det_add", Eq(determinant, 4 * m * Sum(x_i**2 - _cross + Mark(-_cross) + Mark(_cross))), "add_zero"),
    Step(
        "det_swap",
        Eq(determinant, 4 * m * Sum(x_i**2 - 2 * x_i * x_bar + Mark(x_bar**2))),
        "under_sum",
        columns=(x_i**2 - _cross, x_i**2 - 2 * x_i * x_bar + x_bar**2),
    ),
    Step("determinant", relate(Eq(determinant, 4 * m * Sum(Mark((x_i - x_bar) ** 2))), "≥", 0), "square"),
    Statement(
        "convex", side_by_side(*(relate(part, "≥", 0) for part in (A, C, determinant))), "theorem", "convex"
    ),
]

TIES: list[Line] = [
    Statement("joint_spread", Eq(S_xy, Sum(_deviations)), "definition"),
    Step(
        "numerator",
        Eq(numerator, Mark(S_xy)),
        "under_sum",
        columns=(y_i * (x_i - x_bar), _deviations),
    ),
    Step("w_spreads", Eq(w, Mark(S_xy / S_xx)), "substitute", condition=x_varies, premise=Premise(w_solved)),
    Step("denominator", Eq(denominator, Mark(determinant / (4 * m))), "substitute"),
    Step("pairs", Eq(determinant, 4 * Mark(Sum((x_i - x_j) ** 2, pairs=True))), "expand"),
    Statement(
        "best",
        side_by_side(
            Eq(w_star, S_xy / S_xx),
            Eq(b_star, y_bar - w_star * x_bar),
            Eq(E_star, Sum((y_i - w_star * x_i - b_star) ** 2)),
        ),
        "definition",
        condition=x_varies,
    ),
    Step(
        "bowl",
        Eq(E, E_star + Mark(S_xx * (w - w_star) ** 2) + Mark(m * (b + w * x_bar - y_bar) ** 2)),
        "square",
        condition=x_varies,
    ),
]

PARTS = {"test": TEST, "second_derivatives": SECOND_DERIVATIVES, "determinant": DETERMINANT, "ties": TIES}
