"""Will descent converge at this rate? The x are chosen to give the Hessian rational eigenvalues."""

import math
from collections.abc import Iterator
from fractions import Fraction

from lsq_core import notation as n
from lsq_core.book import LOSSES
from lsq_core.descent import loss_scale
from lsq_core.line import curvature
from lsq_core.practice.parts import Exercise, Field, Rule
from lsq_core.practice.working import (
    NoteWriter,
    have_denominator,
    integers,
    loss_formula,
    number,
    products,
    slope_scale,
    with_numbers,
    worked_out,
    wrong_scales,
)
from lsq_core.seeded import Draws

write = NoteWriter("rate")
H, LARGEST = n.Symbol("H", bold=True), n.Symbol("λ", "max")
BOUND = n.Symbol("η", "max")
_SUM_X, _SUM_XX = n.Sum(n.x_i), n.Sum(n.x_i**2)
_GRAM = n.matrix([[_SUM_XX, _SUM_X], [_SUM_X, n.m]])
_P, _Q = n.Symbol("p"), n.Symbol("q")
_GRAM_EIGENVALUE = (_P + n.m + n.Sqrt((_P - n.m) ** 2 + 4 * _Q**2)) / 2
_SUMS = n.Listing((n.Eq(_P, _SUM_XX), n.Eq(_Q, _SUM_X)), brackets="")
_RATES = [Fraction(digit, 10**places) for places in (1, 2) for digit in range(1, 10)]
_RATES += [Fraction(1, whole) for whole in (3, 4, 6, 7, 8, 9, 12, 15, 16, 18, 21, 30, 35, 40)]
_LARGEST_ROOT = 50
_SIGNS = {"converges": "<", "oscillates": "=", "diverges": ">"}
# Each verdict's rates as multiples of the bound. They stay near it, so that it has to be computed.
_RATE_OVER_BOUND = {"converges": ("0.55", "0.95"), "oscillates": ("1", "1"), "diverges": ("1.05", "1.8")}
_BOUND_RULE = Rule(("largest",), lambda largest: [2 / largest] if largest else [])
_HALF_BOUND_RULE = Rule(("largest",), lambda largest: [1 / largest] if largest else [])


def candidates(draws: Draws) -> Iterator[Exercise]:
    loss = draws.choice(LOSSES)
    verdict = draws.choice(("converges", "converges", "diverges", "diverges", "oscillates"))
    low, high = map(Fraction, _RATE_OVER_BOUND[verdict])
    while True:
        x = sorted(integers(draws, draws.integer(3, 5), -4, 5))
        m, squares = len(x), sum(value**2 for value in x)
        discriminant = (squares - m) ** 2 + 4 * sum(x) ** 2
        root = math.isqrt(discriminant)
        if root**2 != discriminant or root > _LARGEST_ROOT or len(set(x)) == 1:
            continue
        largest, smallest = (loss_scale(loss, m) * (squares + m + gap) for gap in (root, -root))
        rates = [rate for rate in _RATES if low <= rate * largest / 2 <= high]
        if rates and have_denominator(20, largest, 2 * loss_scale(loss, m) * sum(x)):
            y = integers(draws, m, 0, 9)
            yield _exercise(x, y, loss, draws.choice(rates), verdict, largest, smallest)


def _verdict(rate: Fraction, bound: Fraction) -> str:
    return "converges" if rate < bound else "diverges" if rate > bound else "oscillates"


def _exercise(
    x: list[int], y: list[int], loss: str, rate: Fraction, verdict: str, largest: Fraction, smallest: Fraction
) -> Exercise:
    second, m = curvature(x), len(x)
    along_w, along_b = (loss_scale(loss, m) * entry for entry in (second.A, second.C))
    known = {n.m: m, _SUM_X: sum(x), _SUM_XX: sum(products(x, x))}
    known |= {_P: known[_SUM_XX], _Q: known[_SUM_X]}
    hessian = n.Eq(H, slope_scale(loss) * _GRAM)
    entries = with_numbers(hessian.sides[1], known)
    eigenvalue = n.Eq(LARGEST, n.times(slope_scale(loss), _GRAM_EIGENVALUE))
    comparison = n.relate(n.Eq(n.eta, number(rate)), _SIGNS[verdict], number(2 / largest))
    from_bound = Rule(("bound",), lambda bound: [_verdict(rate, bound)])
    return Exercise(
        "rate",
        write.note(
            "question",
            loss_formula(loss),
            rate=n.Eq(n.eta, number(rate)),
            largest=LARGEST,
            bound=BOUND,
        ),
        fields=[
            Field("largest", largest, LARGEST),
            Field("bound", 2 / largest, BOUND, follows=_BOUND_RULE),
            Field("verdict", verdict, options=dict.fromkeys(_SIGNS), follows=from_bound),
        ],
        mistakes=[
            *(
                write.mistake(name, largest=factor * largest)
                for name, factor in wrong_scales(loss, m).items()
            ),
            write.mistake("no_b", largest=along_w),
            write.mistake("smallest", largest=smallest),
            write.mistake("trace", largest=along_w + along_b),
            write.later_mistake("half_bound", _HALF_BOUND_RULE, 1 / LARGEST, bound=1 / largest),
            *(write.mistake(other, verdict=other) for other in _SIGNS if other != verdict),
        ],
        hints=[
            write.note("hints.bound", n.Eq(BOUND, 2 / LARGEST), factor=1 - n.eta * n.Symbol("λ")),
            write.note("hints.hessian", hessian, eigenvalue, sums=_SUMS),
            write.note("hints.entries", n.Eq(H, entries)),
        ],
        solution=[
            write.note("solution.hessian", n.Eq(*hessian.sides, entries)),
            write.note("solution.largest", worked_out(eigenvalue, known, largest), sums=_SUMS),
            write.note(
                f"solution.{verdict}",
                n.Eq(BOUND, 2 / LARGEST, number(2 / largest)),
                comparison,
                factor=number(1 - rate * largest),
            ),
        ],
        x=[x],
        y=y,
        setup={"loss": loss, "rate": rate},
    )
