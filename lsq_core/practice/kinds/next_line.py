"""Choose the next line of a derivation. Each wrong option is the true line with one slip made in it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_core.notation import Sum, X, b, m, theta, w, x_bar, x_i, y_bar, y_i, y_vec
from lsq_core.practice.parts import Exercise, Field
from lsq_core.practice.working import NoteWriter
from lsq_core.seeded import Draws

write = NoteWriter("next_line")


class Choice(NamedTuple):
    """The step before, and for each slip the part of the true line that it changes, and into what."""

    previous: str
    slips: Mapping[str, tuple[n.Expr, n.Expr]]


_TWO, _FOUR = n.Number(2), n.Number(4)
_residual, _error = y_i - w * x_i - b, X * theta - y_vec
_sum_x, _sum_xx, _without_b = Sum(x_i), Sum(x_i**2), y_i - w * x_i
_gram = X.T * X

CHOICES = {
    "loss": Choice("loss_of_line", {
        "bracket": (_residual, y_i - w * x_i + b),
        "no_b": (_residual, _without_b),
        "swapped": (_residual, x_i - w * y_i - b),
        "square_each": (_residual**2, y_i**2 - (w * x_i) ** 2 - b**2),
    }),
    "dw_inner": Choice("dw_chain", {
        "inner_sign": (-x_i, x_i),
        "lost_two": (2 * _residual * -x_i, _residual * -x_i),
        "wrong_variable": (-x_i, -w),
        "no_inner": (2 * _residual * -x_i, 2 * _residual),
    }),
    "dw": Choice("dw_multiply", {
        "square_of_sum": (_sum_xx, _sum_x**2),
        "no_b": ((y_i - b) * x_i, y_i * x_i),
        "split_product": (Sum((y_i - b) * x_i), n.dot(Sum(y_i - b), _sum_x)),
        "mean_for_sum": (_sum_xx, x_bar**2),
    }),
    "db_chain": Choice("db_inside", {
        "inner_sign": (2 * _residual * -1, 2 * _residual),
        "lost_two": (2 * _residual * -1, _residual * -1),
        "wrong_variable": (n.Number(-1), -x_i),
        "kept_square": (_residual, _residual**2),
    }),
    "db": Choice("db_split", {
        "constant_sum": (m * b, b),
        "constant_vanishes": (m * b - Sum(_without_b), -Sum(_without_b)),
        "sign": (-Sum(_without_b), Sum(_without_b)),
        "mean_for_sum": (Sum(_without_b), y_bar - w * x_bar),
    }),
    "b": Choice("b_move", {
        "no_division": (1 / m * Sum(_without_b), Sum(_without_b)),
        "multiplied": (1 / m, m),
        "sign": (_without_b, y_i + w * x_i),
        "swapped": (_without_b, x_i - w * y_i),
    }),
    "b_means": Choice("b_split", {
        "sign": (-(w * x_bar), w * x_bar),
        "swapped": (y_bar - w * x_bar, x_bar - w * y_bar),
        "divided_twice": (y_bar - w * x_bar, (y_bar - w * x_bar) / m),
        "sum_for_mean": (x_bar, _sum_x),
    }),
    "w_expand": Choice("w_substitute", {
        "bracket": (w * x_bar * _sum_x, -(w * x_bar * _sum_x)),
        "mean_for_sum": (_sum_x, x_bar),
        "square_of_sum": (_sum_xx, _sum_x**2),
        "split_product": (Sum(y_i * x_i), n.dot(Sum(y_i), _sum_x)),
    }),
    "w_gather": Choice("w_expand", {
        "moved_sign": (-(x_bar * _sum_x), x_bar * _sum_x),
        "mean_for_sum": (x_bar * _sum_x, x_bar**2),
        "sign": (-(y_bar * _sum_x), y_bar * _sum_x),
        "square_of_sum": (_sum_xx, _sum_x**2),
    }),
    "w": Choice("w_lemmas", {
        "swapped": (y_i * (x_i - x_bar), x_i * (x_i - y_bar)),
        "sign": (x_i - x_bar, x_bar - x_i),
        "no_b": (y_i * (x_i - x_bar), y_i * x_i),
        "sum_for_mean": (1 / m * _sum_x**2, _sum_x**2),
    }),
    "A": Choice("A_keep", {
        "lost_two": (2 * _sum_xx, _sum_xx),
        "kept_variable": (2 * _sum_xx, 2 * w * _sum_xx),
        "wrong_variable": (2 * _sum_xx, 4 * w * _sum_x),
        "square_of_sum": (_sum_xx, _sum_x**2),
    }),
    "B": Choice("B_keep_again", {
        "lost_two": (2 * _sum_x, _sum_x),
        "sign": (_TWO, n.Number(-2)),
        "mean_for_sum": (_sum_x, x_bar),
        "wrong_variable": (_sum_x, m * b),
    }),
    "det_merge": Choice("det_mean", {
        "sign": (-(x_i * x_bar), x_i * x_bar),
        "lost_factor": (x_i * x_bar, x_bar),
        "square_each": (x_i**2 - x_i * x_bar, (x_i - x_i * x_bar) ** 2),
        "sum_for_mean": (x_bar, _sum_x),
    }),
    "determinant": Choice("det_swap", {
        "sign": (x_i - x_bar, x_i + x_bar),
        "square_of_sum": (Sum((x_i - x_bar) ** 2), Sum(x_i - x_bar) ** 2),
        "lost_two": (_FOUR, _TWO),
        "cross_term": (x_i - x_bar, x_i - 2 * x_bar),
    }),
    "column": Choice("row", {
        "no_transpose": (X.T, X),
        "order": (X.T * _error, _error * X.T),
        "sign": (_error, y_vec - X * theta),
        "extra_two": (1 / m, 2 / m),
    }),
    "solution": Choice("normal", {
        "no_inverse": (n.Inverse(_gram), n.Group(_gram)),
        "order": (n.Mul((n.Inverse(_gram), X.T * y_vec)), n.Mul((X.T * y_vec, n.Inverse(_gram)))),
        "no_transpose": (X.T * y_vec, X * y_vec),
        "not_square": (n.Mul((n.Inverse(_gram), X.T * y_vec)), n.Inverse(X) * y_vec),
    }),
}  # fmt: skip


def with_slip(step: str, slip: str) -> n.Expr:
    part, wrong = CHOICES[step].slips[slip]
    return n.substitute(equation(step), {part: wrong})


def candidates(draws: Draws) -> Iterator[Exercise]:
    while True:
        step = draws.choice(tuple(CHOICES))
        slips = draws.shuffled(CHOICES[step].slips)[:3]
        yield exercise_on(step, dict(zip("abcd", draws.shuffled([None, *slips]), strict=True)))


def exercise_on(step: str, slips: Mapping[str, str | None]) -> Exercise:
    """`slips` names what is wrong with each option, and has None for the true one."""
    previous = equation(CHOICES[step].previous)
    wrong = {option: slip for option, slip in slips.items() if slip}
    options = {option: with_slip(step, slip) if slip else equation(step) for option, slip in slips.items()}
    (right,) = options.keys() - wrong.keys()
    return Exercise(
        "next_line",
        write.note("question", previous),
        fields=[Field("line", right, options=options)],
        mistakes=[write.mistake(slip, line=option) for option, slip in wrong.items()],
        hints=[write.note(f"steps.{step}"), write.note("hints.not_this", options[min(wrong)])],
        solution=[
            write.note(f"steps.{step}", previous, equation(step)),
            *(write.note(f"mistakes.{slip}", options[option]) for option, slip in wrong.items()),
        ],
        setup={"step": step},
    )
