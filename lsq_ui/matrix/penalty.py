"""Solve with a penalty: the weights drawn against λ, which settles dependent columns."""

import math
from fractions import Fraction

import lsq_ui as ui
from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_core.ridge_path import RidgePath
from lsq_ui import settings, t
from lsq_ui.boards.functions import as_float, log10, shortened
from lsq_ui.figures.slice import PLACE, Family
from lsq_ui.matrix.letters import parameter, said
from lsq_ui.matrix.products import Solved

MOST_LABELS = 6
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
LARGEST_EXPONENT = 99
"""Of a λ that a link can hold."""


def decades(path: RidgePath) -> tuple[int, int]:
    low, high = path.decades()
    return min(max(low, -LARGEST_EXPONENT), LARGEST_EXPONENT - 1), max(min(high, LARGEST_EXPONENT), -98)


def first_lambda(solved: Solved) -> Fraction:
    """One that shrinks the weights enough to see."""
    low, high = decades(solved.path)
    return Fraction(10) ** min(low + 2, high)


def switched(solved: Solved, on: ui.Value | bool) -> dict[ui.Setting, ui.Value | bool]:
    return {
        settings.penalised: on,
        settings.ridge: ui.where(settings.ridge > 0, settings.ridge, first_lambda(solved)),
    }


def _converted(path: RidgePath, unit: Fraction, in_floats: bool) -> RidgePath:
    """As live values, for λ / unit."""
    rows = [
        [shortened(term / unit**k) for k, term in enumerate(row)]
        for row in (*path.numerators, path.denominator)
    ]
    *numerators, denominator = ([*map(as_float, row)] for row in rows) if in_floats else rows
    return RidgePath(numerators, denominator)


def _plot(solved: Solved) -> ui.Part:
    low, high = decades(solved.path)
    middle = (low + high) // 2
    heights = _converted(solved.path, Fraction(10) ** middle, True).at(as_float(10 ** (PLACE - middle)))[:-1]
    names = [f"w{j + 1}".translate(SUBSCRIPTS) * (len(heights) <= MOST_LABELS) for j in range(len(heights))]
    least, most = solved.reach
    margin = (most - least or Fraction(1)) / 6
    window = [shortened(Fraction(end)) for end in (low, high, least - margin, most + margin)]
    return Family(
        "penalty",
        list(zip(names, heights, strict=True)),
        ui.smaller(ui.larger(log10(settings.ridge).otherwise(low), low), high),
        window,
        ["log₁₀ λ", "w"],
        {settings.ridge: ui.rounded(ui.as_exact(10**PLACE), ui.as_exact(10 ** (math.floor(PLACE) - 1)))},
    )


def penalised(solved: Solved) -> ui.Part:
    study, lam = solved.study, settings.ridge
    theta = _converted(solved.path, Fraction(1), False).at(lam)
    # The penalised normal equations turn θᵀXᵀXθ into θᵀXᵀy − λ‖w‖².
    explained = sum(
        value * shortened(moment) for value, moment in zip(theta, study.equations.xty, strict=True)
    )
    loss = shortened(study.equations.yty) - explained - lam * sum(w**2 for w in theta[:-1])
    readouts = [
        ui.Readout(f"ridge-{j + 1}", value, ui.Inline(parameter(j, study.d))) for j, value in enumerate(theta)
    ]
    verdict = (
        [ui.Text(said("penalty.shrinks"))]
        if study.fit.unique
        else [
            ui.Text(said("penalty.settled"), when=lam > 0),
            ui.Text(said("penalty.unsettled"), when=lam == 0),
        ]
    )
    beside = ui.Column(
        ui.Bar(
            ui.Formula(equation("ridge_theta")),
            ui.Link(t("matrix.penalty.why"), "derivation", {settings.line: "ridge_theta"}),
        ),
        ui.Text(said("penalty.what", ones=ui.Inline(n.I_0)), style="quiet"),
        ui.Bar(ui.Field(lam, "λ", written=ui.Inline(n.lam))),
        ui.Bar(*readouts, ui.Readout("ridge-loss", ui.larger(loss, 0), ui.Inline(n.E))),
        *verdict,
    )
    return ui.Row(_plot(solved), beside, widths=(1.3, 1))
