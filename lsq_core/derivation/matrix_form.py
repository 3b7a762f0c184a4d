"""Several features: the loss in matrices, its gradient (3.9), (3.10), and the normal equations (3.11)."""

from dataclasses import replace

from lsq_core.derivation.claims import Definitions, Premise, Size
from lsq_core.derivation.closed_form import sum_x, sum_xx, sum_y, x_varies
from lsq_core.derivation.lines import Line, Statement, Step, derive, side_by_side
from lsq_core.derivation.one_feature import ONE_FEATURE
from lsq_core.notation import (
    X_0,
    A,
    B,
    C,
    Call,
    E,
    Eq,
    Gradient,
    Group,
    Inverse,
    Mark,
    Mul,
    Norm,
    Number,
    Partial,
    Sum,
    Symbol,
    X,
    b,
    b_star,
    column,
    det,
    eta,
    m,
    matrix,
    ones,
    r_vec,
    relate,
    theta,
    v,
    w_star,
    w_vec,
    x_i,
    y_i,
    y_vec,
    zeros,
)

L = Symbol("L")
u, H = (Symbol(letter, bold=True) for letter in "uH")
FEATURES = "123"
error = X * theta - y_vec
gram, moments = X.T * X, X.T * y_vec

SCALAR: tuple[Size, Size] = ("1", "1")
ROW: tuple[Size, Size] = ("1", "d+1")
COLUMN: tuple[Size, Size] = ("d+1", "1")
SQUARE: tuple[Size, Size] = ("d+1", "d+1")

_prediction_without_b = Symbol("w", "1") * Symbol("x", "i1") + Symbol("w", "2") * Symbol("x", "i2")
_prediction_without_b += Symbol("w", "3") * Symbol("x", "i3")

STACK: list[Line] = [
    Statement("samples", Eq(X_0, matrix([Symbol("x", i + j) for j in FEATURES] for i in "1234")), "setting"),
    Statement(
        "labels",
        side_by_side(
            Eq(y_vec, column(Symbol("y", i) for i in "1234")),
            Eq(w_vec, column(Symbol("w", j) for j in FEATURES)),
        ),
        "setting",
    ),
    Statement("half_mse", Eq(L, Norm(X_0 * w_vec + b * ones - y_vec) ** 2 / (2 * m)), "definition"),
    Step(
        "by_entry",
        Eq(L, 1 / (2 * m) * Sum(Mark(_prediction_without_b + b - y_i) ** 2)),
        "expand",
        shape=SCALAR,
    ),
    Statement(
        "augment",
        side_by_side(Eq(X, matrix([[X_0, Mark(ones)]])), Eq(theta, column([w_vec, Mark(b)]))),
        "definition",
    ),
    Step("absorb_b", Eq(X_0 * w_vec + b * ones, Mark(X * theta)), "block_product", shape=("m", "1")),
    Step("loss_norm", Eq(L, Norm(Mark(X * theta) - y_vec) ** 2 / (2 * m)), "substitute", shape=SCALAR),
    Step("loss_product", Eq(L, Mark(error.T * error) / (2 * m)), "norm", shape=SCALAR),
]

GRADIENT: list[Line] = [
    Statement("error", Eq(u, error), "definition"),
    Step("square_rule", Eq(Partial(Group(u.T * u), u), Mark(2 * u.T)), "differentiate", shape=("1", "m")),
    Step("jacobian", Eq(Partial(u, theta), Mark(X)), "differentiate", shape=("m", "d+1")),
    Step(
        "row_chain",
        Eq(Partial(L, theta), 1 / (2 * m) * Mark(Partial(Group(u.T * u), u)) * Mark(Partial(u, theta))),
        "chain_rule",
        shape=ROW,
    ),
    Step("row", Eq(Partial(L, theta), 1 / m * Mark(error.T * X)), "substitute", shape=ROW),
    Step("column", Eq(Gradient(L), 1 / m * Mark(X.T * error)), "transpose", shape=COLUMN),
    Statement("summed", Eq(E, 2 * m * L), "definition"),
    Step(
        "summed_loss",
        Eq(E, Mark((y_vec - X * theta).T * (y_vec - X * theta))),
        "substitute",
        "3.9",
        shape=SCALAR,
    ),
    Step(
        "summed_gradient", Eq(Gradient(E), Mul((Mark(Number(2)), X.T * error))), "scale", "3.10", shape=COLUMN
    ),
]

_forward = Step("forward_loss", Eq(L, Mark(u.T * u) / (2 * m)), "substitute", shape=SCALAR)
# The backward pass reads L as a function of u, which the forward pass has proved it is.
_through_u: Definitions = {L: _forward.equation.sides[1]}

PASSES: list[Line] = [
    Statement("forward", relate(relate(relate(theta, "→", X * theta), "→", u), "→", L), "setting"),
    _forward,
    Step(
        "backward_error",
        Eq(Partial(L, u), Mark(1 / m * u.T)),
        "differentiate",
        shape=("1", "m"),
        definitions=_through_u,
    ),
    Step(
        "backward_theta",
        Eq(Partial(L, theta), Partial(L, u) * Mark(X)),
        "chain_rule",
        shape=ROW,
        definitions=_through_u,
    ),
    Statement("update", relate(theta, "←", theta - Mark(eta * Gradient(L))), "setting"),
]

_full_rank = relate(Call(det, (gram,)), "≠", 0)
_gradient_is_zero = Eq(Mul((Number(2), X.T * error)), Mark(zeros))
_normal = Eq(Mul((gram, theta)), Mark(moments))

NORMAL_EQUATIONS: list[Line] = [
    Statement("stationary_gradient", Eq(Gradient(E), zeros), "theorem", "minimum"),
    Step(
        "gradient_zero",
        _gradient_is_zero,
        "set_to_zero",
        premise=Premise(Eq(Gradient(E), zeros)),
        shape=COLUMN,
    ),
    Step("normal", _normal, "rearrange", premise=Premise(_gradient_is_zero, Number(2)), shape=COLUMN),
    Step(
        "solution",
        Eq(theta, Mul((Mark(Inverse(gram)), moments))),
        "invert",
        "3.11",
        condition=_full_rank,
        premise=Premise(_normal, gram),
        shape=COLUMN,
    ),
    Statement("residuals", Eq(r_vec, y_vec - X * theta), "definition"),
    Step(
        "orthogonal",
        Eq(X.T * Mark(r_vec), zeros),
        "rearrange",
        premise=Premise(_normal, Number(-1)),
        shape=COLUMN,
    ),
    Statement("hessian_of", Eq(H, Partial(Gradient(E), theta)), "definition"),
    Step("hessian", Eq(H, Mark(Mul((Number(2), gram)))), "differentiate", shape=SQUARE),
    Step("never_negative", relate(Eq(v.T * H * v, 2 * Mark(Norm(X * v) ** 2)), "≥", 0), "norm", shape=SCALAR),
]

_one_feature_definitions = ONE_FEATURE.steps[-1].definitions

BACK_TO_ONE: list[Line] = [
    Step("one_gram", Eq(gram, Mark(matrix([[sum_xx, sum_x], [sum_x, m]]))), "block_product", shape=SQUARE),
    Step("one_moments", Eq(moments, Mark(column([Sum(x_i * y_i), sum_y]))), "block_product", shape=COLUMN),
    Step(
        "one_hessian",
        Eq(H, Mark(matrix([[A, B], [B, C]]))),
        "substitute",
        shape=SQUARE,
        definitions=_one_feature_definitions,
    ),
    Step(
        "one_solution",
        Eq(Mul((Inverse(gram), moments)), Mark(column([w_star, b_star]))),
        "invert",
        condition=x_varies,
        shape=COLUMN,
        definitions=_one_feature_definitions,
    ),
]


def _for_any_features(lines: list[Line]) -> list[Line]:
    return [replace(line, any_features=True) for line in lines]


_GENERAL = {"stack": STACK, "gradient": GRADIENT, "passes": PASSES, "normal_equations": NORMAL_EQUATIONS}
MATRIX = derive(
    "matrix",
    {part: _for_any_features(lines) for part, lines in _GENERAL.items()} | {"back_to_one": BACK_TO_ONE},
)
