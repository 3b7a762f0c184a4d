"""The book's exercise 3.1 with numbers: when can b be left out?"""

from collections.abc import Iterator
from fractions import Fraction

from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_core.linear import LinearFit, fit_linear
from lsq_core.practice.parts import Columns, Exercise, Field, Rule
from lsq_core.practice.working import (
    DX,
    DY,
    KnownValues,
    NoteWriter,
    best_line,
    centred_columns,
    have_denominator,
    integers,
    mean,
    number,
    products,
    with_whole_mean,
    worked_out,
)
from lsq_core.seeded import Draws

write = NoteWriter("intercept")
_W_UNSHIFTED = n.Symbol("w", "0")
_SLOPE_THROUGH_ORIGIN = n.Eq(_W_UNSHIFTED, n.Sum(n.x_i * n.y_i) / n.Sum(n.x_i**2))


def candidates(draws: Draws) -> Iterator[Exercise]:
    while True:
        x, y = with_whole_mean(draws, 4, 0, 6), integers(draws, 4, 0, 9)
        if sum(y) % len(y):
            continue
        w, b, sse = best_line(x, y)
        # With the first sample on the best line, subtracting it would happen to work as well.
        if w and b and have_denominator(10, w) and y[0] != w * x[0] + b:
            yield _exercise(x, y, w, sse, draws.shuffled(("both", "x_only", "y_only", "first")))


def _exercise(x: list[int], y: list[int], w: Fraction, sse: Fraction, ways: list[str]) -> Exercise:
    def without_b(x_shift: Fraction | int, y_shift: Fraction | int) -> LinearFit:
        return fit_linear([value - x_shift for value in x], [label - y_shift for label in y], intercept=False)

    def outcome(fit: LinearFit) -> n.Expr:
        return n.Listing((n.Eq(n.w, number(fit.w[0])), n.Eq(n.E, number(fit.sse))), brackets="")

    x_bar, y_bar = mean(x), mean(y)
    raw, centred = without_b(0, 0), without_b(x_bar, y_bar)
    others = {"x_only": without_b(x_bar, 0), "y_only": without_b(0, y_bar), "first": without_b(x[0], y[0])}
    plain: Columns = {n.x_i: x, n.y_i: y, n.x_i**2: products(x, x), n.x_i * n.y_i: products(x, y)}
    shifted = centred_columns(x, y)
    sums: KnownValues = {n.Sum(head): sum(cells) for head, cells in {**plain, **shifted}.items()}
    return Exercise(
        "intercept",
        write.note("question", model=n.Eq(n.Call(n.f, (n.x,)), n.w * n.x), raw=_W_UNSHIFTED, w=n.w),
        fields=[
            Field("raw", raw.w[0], _W_UNSHIFTED),
            Field("way", "both", options=dict.fromkeys(ways)),
            Field("w", w, n.w, follows=Rule(("way",), lambda way: others.get(way, centred).w)),
        ],
        mistakes=[
            write.mistake("kept_b", raw=w),
            write.mistake("swapped", raw=fit_linear(y, x, intercept=False).w[0]),
            write.mistake("means", n.y_bar / n.x_bar, raw=y_bar / x_bar),
            write.mistake("unshifted", w=raw.w[0]),
            *(write.mistake(way, outcome(fit), way=way) for way, fit in others.items()),
            *(write.mistake(f"slope_{way}", w=others[way].w[0]) for way in ("y_only", "first")),
        ],
        hints=[
            write.note("hints.origin", _SLOPE_THROUGH_ORIGIN),
            write.note("hints.centroid", equation("b_means")),
            write.table("hints.centred", shifted),
        ],
        solution=[
            write.table("solution.sums", plain),
            write.note(
                "solution.origin",
                worked_out(_SLOPE_THROUGH_ORIGIN, sums, raw.w[0]),
                loss=n.Eq(n.E, number(raw.sse)),
            ),
            write.table("solution.centre", shifted, b=equation("b_means")),
            write.note(
                "solution.same",
                worked_out(n.Eq(n.w, n.Sum(DX * DY) / n.Sum(DX**2)), sums, centred.w[0]),
                loss=n.Eq(n.E, number(sse)),
            ),
        ],
        x=[x],
        y=y,
    )
