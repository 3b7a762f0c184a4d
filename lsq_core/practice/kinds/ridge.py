"""Fit a line with the penalty λw²."""

from collections.abc import Iterator
from fractions import Fraction

from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_core.practice.parts import Columns, Exercise, Field, Rule
from lsq_core.practice.working import (
    DX,
    DY,
    KnownValues,
    NoteWriter,
    centred_columns,
    have_denominator,
    integers,
    mean,
    number,
    stated_means,
    with_whole_mean,
    worked_out,
)
from lsq_core.seeded import Draws

write = NoteWriter("ridge")
_SPREADS = n.Listing((n.Eq(n.S_xx, n.Sum(DX**2)), n.Eq(n.S_xy, n.Sum(DX * DY))), brackets="")
_LOSS = n.Sum((n.y_i - n.w * n.x_i - n.b) ** 2) + n.lam * n.w**2


def candidates(draws: Draws) -> Iterator[Exercise]:
    while True:
        x, y, lam = with_whole_mean(draws, 4, 0, 6), integers(draws, 4, 0, 9), draws.integer(1, 12)
        if sum(y) % len(y):
            continue
        centred = centred_columns(x, y)
        xx, xy = Fraction(sum(centred[DX**2])), Fraction(sum(centred[DX * DY]))
        if xy and xx != lam and have_denominator(10, xy / (xx + lam)):
            yield _exercise(x, y, lam, centred, xx, xy)


def _exercise(x: list[int], y: list[int], lam: int, centred: Columns, xx: Fraction, xy: Fraction) -> Exercise:
    x_bar, y_bar, m = mean(x), mean(y), len(x)
    w = xy / (xx + lam)
    b = y_bar - w * x_bar
    known: KnownValues = {n.S_xx: xx, n.S_xy: xy, n.lam: lam, n.x_bar: x_bar, n.y_bar: y_bar}
    added = Rule(("w",), lambda slope: [y_bar + slope * x_bar])
    shrunk = Rule(("w",), lambda slope: [m * (y_bar - slope * x_bar) / (m + lam)])
    return Exercise(
        "ridge",
        write.note("question", _LOSS, penalty=n.Eq(n.lam, number(lam))),
        fields=[
            Field("w", w, n.w),
            Field("b", b, n.b, follows=Rule(("w",), lambda slope: [y_bar - slope * x_bar])),
        ],
        mistakes=[
            write.mistake("no_penalty", w=xy / xx),
            write.mistake("subtracted", n.S_xy / (n.S_xx - n.lam), w=xy / (xx - lam)),
            write.mistake("extra_two", n.S_xy / (n.S_xx + 2 * n.lam), w=xy / (xx + 2 * lam)),
            write.mistake("mean_for_sum", n.S_xy / (n.S_xx + n.m * n.lam), w=xy / (xx + m * lam)),
            write.mistake("old_b", b=y_bar - xy / xx * x_bar),
            write.later_mistake("sign_b", added, n.y_bar + n.w * n.x_bar, b=y_bar + w * x_bar),
            write.later_mistake("shrunk_b", shrunk, b=m * b / (m + lam)),
        ],
        hints=[
            write.note("hints.slopes", equation("ridge_dw")),
            write.note("hints.formulas", equation("ridge_w"), _SPREADS, equation("ridge_b")),
            write.table("hints.sums", centred),
        ],
        solution=[
            write.table("solution.sums", centred, means=stated_means(x, y)),
            write.note("solution.w", worked_out(equation("ridge_w"), known, w)),
            write.note("solution.b", worked_out(equation("ridge_b"), {**known, n.w: w}, b)),
        ],
        x=[x],
        y=y,
        setup={"ridge": Fraction(lam)},
    )
