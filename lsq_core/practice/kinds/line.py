"""Compute w and b from (3.7) and (3.8)."""

from collections.abc import Iterator
from fractions import Fraction

from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_core.errors import InputError
from lsq_core.exact import Values, read_samples
from lsq_core.line import fit_line
from lsq_core.practice.parts import Columns, Exercise, Field, Numbers
from lsq_core.practice.working import (
    Writer,
    best_line,
    integers,
    is_tidy,
    mean,
    number,
    products,
    with_whole_mean,
    worked,
)
from lsq_core.seeded import Draws

write = Writer("line")
MAX_BY_HAND = 20


def candidates(draws: Draws) -> Iterator[Exercise]:
    m = draws.integer(4, 5)
    while True:
        x, y = with_whole_mean(draws, m, -1, 7), integers(draws, m, 0, 9)
        w, b, sse = best_line(x, y)
        if w and sse and is_tidy(10, w, b) and abs(w) >= Fraction(1, 2):
            yield _exercise(x, y, w, b)


def own_exercise(x: Values, y: Values) -> Exercise:
    """The same exercise on the reader's samples. A slip that happens to give the right answer passes.

    >>> print(*(field.answer for field in own_exercise([-1, 0, 2, 3, 7], [3, -2, 4, 1, 9]).fields))
    95/97 82/97
    """
    (feature,), labels = read_samples(x, y, one_feature=True)
    if len(labels.integers) > MAX_BY_HAND:
        raise InputError("practice.too_many", {"limit": MAX_BY_HAND})
    samples = feature.fractions(), labels.fractions()
    fit = fit_line(*samples)
    if fit.w is None or fit.b is None:
        raise InputError("practice.not_unique")
    return _exercise(*samples, fit.w, fit.b)


def _exercise(x: Numbers, y: Numbers, w: Fraction, b: Fraction) -> Exercise:
    m, x_bar, y_bar = len(x), mean(x), mean(y)
    weighted = [label * (value - x_bar) for value, label in zip(x, y, strict=True)]
    sxx, sxy = sum(products(x, x)), sum(products(x, y))
    top, squares, cross = n.Sum(n.y_i * (n.x_i - n.x_bar)), n.Sum(n.x_i**2), n.Sum(n.x_i * n.y_i)
    known: dict[n.Expr, Fraction | int] = {
        n.m: m, n.w: w, n.x_bar: x_bar, n.y_bar: y_bar, n.Sum(n.x_i): sum(x),
        squares: sxx, top: sum(weighted),
    }  # fmt: skip
    swapped = fit_line(y, x)
    inverted = [write.mistake("upside_down", w=1 / w)] if w else []
    if swapped.w is not None and swapped.b is not None:
        inverted.insert(0, write.mistake("swapped", w=swapped.w, b=swapped.b))
    means = n.Listing((n.Eq(n.x_bar, number(x_bar)), n.Eq(n.y_bar, number(y_bar))), brackets="")
    columns: Columns = {n.x_i: x, n.y_i: y, n.x_i**2: products(x, x), top.body: weighted}
    return Exercise(
        "line",
        write.note("question", model=n.Eq(n.Call(n.f, (n.x,)), n.w * n.x + n.b)),
        fields=[Field("w", w, n.w), Field("b", b, n.b, follows=lambda own: y_bar - own["w"] * x_bar)],
        mistakes=[
            write.mistake("no_b", cross / squares, w=Fraction(sxy, sxx), b=Fraction(0)),
            *inverted,
            write.mistake("mean_for_sum", top / (squares - n.x_bar**2), w=sum(weighted) / (sxx - x_bar**2)),
            write.mistake("sign_w", w=-w),
            write.mistake("sign_b", n.y_bar + n.w * n.x_bar, b=y_bar + w * x_bar),
            write.mistake("sum_for_mean", n.Sum(n.y_i - n.w * n.x_i), b=m * b),
        ],
        hints=[
            write.note("hints.means"),
            write.note("hints.formulas", equation("3.7"), equation("b_means")),
            write.table("hints.sums", columns),
        ],
        solution=[
            write.table("solution.sums", columns, means=means),
            write.note("solution.w", worked(equation("3.7"), known, w)),
            write.note("solution.b", worked(equation("b_means"), known, b)),
        ],
        x=[x],
        y=y,
    )
