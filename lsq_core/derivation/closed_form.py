"""From the loss (3.4), through its slopes (3.5) and (3.6), to b (3.8) and w (3.7)."""

from lsq_core.derivation.claims import Premise
from lsq_core.derivation.lines import Line, Statement, Step, side_by_side
from lsq_core.notation import (
    Call,
    E,
    Eq,
    Group,
    Listing,
    Mark,
    Number,
    Partial,
    S_xx,
    Sum,
    Symbol,
    Text,
    b,
    b_star,
    f,
    m,
    relate,
    w,
    w_star,
    x_bar,
    x_i,
    y_bar,
    y_i,
)

prediction = Call(f, (x_i,))
residual = y_i - w * x_i - b
dE_dw, dE_db = Partial(E, w), Partial(E, b)
sum_x, sum_y, sum_xx, sum_yx = Sum(x_i), Sum(y_i), Sum(x_i**2), Sum(y_i * x_i)
slope_w = 2 * (w * sum_xx - Sum((y_i - b) * x_i))
slope_b = 2 * (m * b - Sum(y_i - w * x_i))
numerator, denominator = Sum(y_i * (x_i - x_bar)), sum_xx - 1 / m * sum_x**2
x_varies = relate(S_xx, "≠", 0)

LOSS: list[Line] = [
    Statement(
        "data",
        side_by_side(
            Eq(Symbol("D"), Listing((Listing((x_i, y_i)),), brackets="{}")),
            Eq(Symbol("i"), Text("1, …, ") * m),
        ),
        "setting",
    ),
    Statement("goal", relate(prediction, "≈", y_i), "setting"),
    Statement("model", Eq(prediction, Mark(w * x_i + b)), "definition"),
    Statement("squared_error", Eq(E, Sum((y_i - prediction) ** 2, limits=True)), "definition"),
    Step("loss_of_line", Eq(E, Sum((y_i - Mark(w * x_i + b)) ** 2, limits=True)), "substitute"),
    Step("loss", Eq(E, Sum((y_i + Mark(-(w * x_i)) + Mark(-b)) ** 2, limits=True)), "expand", "3.4"),
    Statement("least_squares", Eq(Listing((w_star, b_star)), Text("arg min ") * Call(E, (w, b))), "setting"),
]

SLOPE_W: list[Line] = [
    Step("dw_inside", Eq(dE_dw, Sum(Mark(Partial(residual**2, w)))), "sum_rule"),
    Step("dw_chain", Eq(dE_dw, Sum(Mark(2 * residual) * Partial(Group(residual), w))), "chain_rule"),
    Step("dw_inner", Eq(dE_dw, Sum(2 * residual * Mark(-x_i))), "differentiate"),
    Step("dw_multiply", Eq(dE_dw, 2 * Sum(Mark(w * x_i**2 - (y_i - b) * x_i))), "expand"),
    Step("dw", Eq(dE_dw, 2 * (Mark(w * sum_xx) - Mark(Sum((y_i - b) * x_i)))), "split_sum", "3.5"),
]

SLOPE_B: list[Line] = [
    Step("db_inside", Eq(dE_db, Sum(Mark(Partial(residual**2, b)))), "sum_rule"),
    Step("db_chain", Eq(dE_db, Sum(2 * residual * Mark(Number(-1)))), "chain_rule"),
    Step("db_multiply", Eq(dE_db, 2 * Sum(Mark(b - (y_i - w * x_i)))), "expand"),
    Step("db_split", Eq(dE_db, 2 * (Mark(Sum(b)) - Mark(Sum(y_i - w * x_i)))), "split_sum"),
    Step("db", Eq(dE_db, 2 * (Mark(m * b) - Sum(y_i - w * x_i))), "constant_sum", "3.6"),
]

_b_zero = Eq(slope_b, Mark(Number(0)))
_b_moved = Eq(m * b, Mark(Sum(y_i - w * x_i)))
_b_solved = Eq(b, Mark(1 / m) * Sum(y_i - w * x_i))
_b_split = Eq(b, Mark(1 / m * sum_y) - w * Mark(Group(1 / m * sum_x)))
_b_by_means = Eq(b, Mark(y_bar) - w * Mark(x_bar))

SOLVE_B: list[Line] = [
    Statement("stationary", side_by_side(Eq(dE_dw, 0), Eq(dE_db, 0)), "theorem", "minimum"),
    Step("b_zero", _b_zero, "set_to_zero", premise=Premise(Eq(dE_db, 0))),
    Step("b_move", _b_moved, "rearrange", premise=Premise(_b_zero, Number(2))),
    Step("b", _b_solved, "divide", "3.8", premise=Premise(_b_moved, m)),
    Step("b_split", _b_split, "split_sum", premise=Premise(_b_solved)),
    Statement("means", side_by_side(Eq(x_bar, 1 / m * sum_x), Eq(y_bar, 1 / m * sum_y)), "definition"),
    Step("b_means", _b_by_means, "substitute", premise=Premise(_b_split)),
]

_w_zero = Eq(slope_w, Mark(Number(0)))
_w_moved = Eq(w * sum_xx, Mark(sum_yx - Sum(b * x_i)))
_w_without_b = Eq(w * sum_xx, sum_yx - Sum(Mark(y_bar - w * x_bar) * x_i))
_w_expanded = Eq(w * sum_xx, sum_yx - Mark(y_bar * sum_x) + Mark(w * x_bar * sum_x))
_w_gathered = Eq(Mark(w * (sum_xx - x_bar * sum_x)), sum_yx - y_bar * sum_x)
_w_divided = Eq(w, (sum_yx - y_bar * sum_x) / Mark(sum_xx - x_bar * sum_x))
_w_swapped = Eq(w, (sum_yx - Mark(x_bar * sum_y)) / (sum_xx - Mark(1 / m * sum_x**2)))
w_solved = Eq(w, Mark(numerator) / denominator)

SOLVE_W: list[Line] = [
    Step("w_zero", _w_zero, "set_to_zero", premise=Premise(Eq(dE_dw, 0))),
    Step("w_move", _w_moved, "rearrange", premise=Premise(_w_zero, Number(2))),
    Step("w_substitute", _w_without_b, "substitute", premise=Premise(_w_moved, using=_b_by_means)),
    Step("w_expand", _w_expanded, "split_sum", premise=Premise(_w_without_b)),
    Step("w_gather", _w_gathered, "rearrange", premise=Premise(_w_expanded)),
    Statement("spread", Eq(S_xx, Sum((x_i - x_bar) ** 2)), "definition"),
    Step("w_bracket", Eq(sum_xx - x_bar * sum_x, Mark(S_xx)), "lemma"),
    Step("w_divide", _w_divided, "divide", condition=x_varies, premise=Premise(_w_gathered, S_xx)),
    Step(
        "swap_means",
        Eq(y_bar * sum_x, Mark(x_bar * sum_y)),
        "under_sum",
        columns=(y_bar * x_i, x_bar * y_i),
    ),
    Step("mean_times_sum", Eq(x_bar * sum_x, Mark(1 / m * sum_x**2)), "lemma"),
    Step("w_lemmas", _w_swapped, "substitute", condition=x_varies, premise=Premise(_w_divided)),
    Step("w", w_solved, "merge_sums", "3.7", condition=x_varies, premise=Premise(_w_swapped)),
]

PARTS = {"loss": LOSS, "slope_w": SLOPE_W, "slope_b": SLOPE_B, "solve_b": SOLVE_B, "solve_w": SOLVE_W}
