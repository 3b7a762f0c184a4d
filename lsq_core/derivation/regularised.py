"""The book's remedy for many equally good fits: a penalty on w, with one feature and then in matrices."""

from dataclasses import replace

from lsq_core.derivation.claims import Premise
from lsq_core.derivation.closed_form import residual, slope_b, slope_w, sum_x, sum_xx, sum_y
from lsq_core.derivation.lines import Line, Statement, Step, derive, side_by_side
from lsq_core.derivation.matrix_form import COLUMN, SCALAR, error, gram, moments
from lsq_core.derivation.minimum import determinant
from lsq_core.notation import (
    I_0,
    X_0,
    A,
    B,
    C,
    Call,
    E_ridge,
    Eq,
    Gradient,
    Inverse,
    Mark,
    Mul,
    Norm,
    Number,
    Partial,
    S_xx,
    S_xy,
    Sum,
    X,
    b,
    column,
    det,
    lam,
    m,
    matrix,
    ones,
    relate,
    theta,
    v,
    w,
    w_vec,
    x_bar,
    x_i,
    y_bar,
    y_i,
    zeros,
)

_by_w, _by_b = Partial(E_ridge, w), Partial(E_ridge, b)
_b_by_means = Eq(b, Mark(y_bar - w * x_bar))
_w_gathered = Eq((S_xx + Mark(lam)) * w, S_xy)

PENALTY: list[Line] = [
    Statement("ridge_loss", Eq(E_ridge, Sum(residual**2) + Mark(lam * w**2)), "definition"),
    Step("ridge_dw", Eq(_by_w, slope_w + Mark(2 * lam * w)), "differentiate"),
    Step("ridge_db", Eq(_by_b, Mark(slope_b)), "differentiate"),
    Statement("ridge_stationary", side_by_side(Eq(_by_w, 0), Eq(_by_b, 0)), "theorem", "minimum"),
    Statement("ridge_means", side_by_side(Eq(x_bar, 1 / m * sum_x), Eq(y_bar, 1 / m * sum_y)), "definition"),
    Step("ridge_b", _b_by_means, "set_to_zero", premise=Premise(Eq(_by_b, 0), 2 * m)),
    Statement(
        "ridge_spreads",
        side_by_side(Eq(S_xx, Sum((x_i - x_bar) ** 2)), Eq(S_xy, Sum((x_i - x_bar) * (y_i - y_bar)))),
        "definition",
    ),
    Step("ridge_gather", _w_gathered, "substitute", premise=Premise(Eq(_by_w, 0), Number(2), _b_by_means)),
    Step(
        "ridge_w",
        Eq(w, S_xy / Mark(S_xx + lam)),
        "divide",
        condition=relate(S_xx + lam, "≠", 0),
        premise=Premise(_w_gathered, S_xx + lam),
    ),
]

BOWL: list[Line] = [
    Statement(
        "ridge_bends",
        side_by_side(
            Eq(A, Partial(E_ridge, w, w)), Eq(B, Partial(E_ridge, w, b)), Eq(C, Partial(E_ridge, b, b))
        ),
        "definition",
    ),
    Step("ridge_A", Eq(A, 2 * sum_xx + Mark(2 * lam)), "differentiate"),
    Step("ridge_det_start", Eq(determinant, 4 * m * sum_xx - 4 * sum_x**2 + Mark(4 * m * lam)), "substitute"),
    Step("ridge_determinant", Eq(determinant, 4 * m * Mark(S_xx + lam)), "square"),
]

RIDGE = derive("ridge", {"penalty": PENALTY, "penalty_bowl": BOWL})

lifted = gram + lam * I_0
_normal = Eq(Mul((gram + Mark(lam * I_0), theta)), moments)

IN_MATRICES: list[Line] = [
    Statement(
        "ridge_stack", side_by_side(Eq(X, matrix([[X_0, ones]])), Eq(theta, column([w_vec, b]))), "definition"
    ),
    Statement("ridge_norm", Eq(E_ridge, Norm(error) ** 2 + Mark(lam * Norm(w_vec) ** 2)), "definition"),
    Step("ridge_weights", Eq(Norm(w_vec) ** 2, theta.T * Mark(I_0) * theta), "block_product", shape=SCALAR),
    Step(
        "ridge_gradient",
        Eq(Gradient(E_ridge), Mul((Number(2), X.T * error)) + Mark(2 * lam * I_0 * theta)),
        "differentiate",
        shape=COLUMN,
    ),
    Statement("ridge_level", Eq(Gradient(E_ridge), zeros), "theorem", "minimum"),
    Step(
        "ridge_normal",
        _normal,
        "rearrange",
        premise=Premise(Eq(Gradient(E_ridge), zeros), Number(2)),
        shape=COLUMN,
    ),
    Step(
        "ridge_invertible",
        Eq(v.T * lifted * v, Norm(X * v) ** 2 + Mark(lam * Norm(I_0 * v) ** 2)),
        "norm",
        shape=SCALAR,
    ),
    Step(
        "ridge_theta",
        Eq(theta, Mul((Mark(Inverse(lifted)), moments))),
        "invert",
        condition=relate(Call(det, (lifted,)), "≠", 0),
        premise=Premise(_normal, lifted),
        shape=COLUMN,
    ),
]

RIDGE_MATRIX = derive(
    "ridge_matrix", {"penalty_matrix": [replace(line, any_features=True) for line in IN_MATRICES]}
)
