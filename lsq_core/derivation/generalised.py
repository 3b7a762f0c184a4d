"""From the learned model (3.12) to log-linear regression (3.14) and the generalised linear model (3.15)."""

from lsq_core.derivation.claims import Premise
from lsq_core.derivation.closed_form import sum_x, sum_xx, x_varies
from lsq_core.derivation.lines import Line, Statement, Step, derive, side_by_side
from lsq_core.derivation.matrix_form import gram, moments
from lsq_core.notation import (
    Call,
    E_log,
    Eq,
    Inverse,
    Mark,
    Mul,
    Partial,
    S_xx,
    Sum,
    Symbol,
    b,
    f,
    ln,
    ln_y_i,
    m,
    w,
    w_vec,
    x_bar,
    x_i,
    y,
)

x_hat, g = Symbol("x", "i", accent="hat", bold=True), Symbol("g")
linear = w_vec.T * Symbol("x", bold=True) + b
_by_w, _by_b = Partial(E_log, w), Partial(E_log, b)
_b_solved = Eq(b, 1 / m * Sum(Mark(ln_y_i) - w * x_i))

MODELS: list[Line] = [
    Statement(
        "learned",
        Eq(Call(f, (x_hat,)), Mul((x_hat.T, Mark(Inverse(gram)), Mark(moments)))),
        "setting",
        number="3.12",
    ),
    Statement("in_short", Eq(y, linear), "setting", number="3.13"),
    Statement("log_model", Eq(Mark(Call(ln, (y,))), linear), "setting", number="3.14"),
]

SOLVE: list[Line] = [
    Statement("log_loss", Eq(E_log, Sum((Mark(ln_y_i) - w * x_i - b) ** 2)), "definition"),
    Step("log_dw", Eq(_by_w, 2 * (w * sum_xx - Sum((Mark(ln_y_i) - b) * x_i))), "differentiate"),
    Step("log_db", Eq(_by_b, 2 * (m * b - Sum(Mark(ln_y_i) - w * x_i))), "differentiate"),
    Statement("log_stationary", side_by_side(Eq(_by_w, 0), Eq(_by_b, 0)), "theorem", "minimum"),
    Step("log_b", _b_solved, "set_to_zero", premise=Premise(Eq(_by_b, 0), 2 * m)),
    Statement(
        "log_spread", side_by_side(Eq(x_bar, 1 / m * sum_x), Eq(S_xx, Sum((x_i - x_bar) ** 2))), "definition"
    ),
    Step(
        "log_w",
        Eq(w, Sum((x_i - x_bar) * Mark(ln_y_i)) / S_xx),
        "substitute",
        condition=x_varies,
        premise=Premise(Eq(_by_w, 0), 2 * S_xx, _b_solved),
    ),
]

BACK: list[Line] = [
    Statement("log_undone", Eq(y, Mark(Symbol("e") ** linear)), "setting"),
    Statement("link_function", Eq(y, Call(Mark(Inverse(g)), (linear,))), "setting", number="3.15"),
]

LOG_LINEAR = derive("log_linear", {"models": MODELS, "log_solve": SOLVE, "generalised": BACK})
