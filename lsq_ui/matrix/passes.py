"""The part Descend: the vectors of the forward and the backward pass, following a run of descent."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from operator import add, mul

import lsq_ui as ui
from lsq_core import InputError
from lsq_core.derivation.matrix_form import L, u
from lsq_core.formatting import SIGNIFICANT_DIGITS
from lsq_core.notation import Expr, Gradient, X, eta, m, theta, theta_star, y_vec
from lsq_core.standardising import Scales, rescaled
from lsq_ui import settings, t
from lsq_ui.boards.functions import shortened
from lsq_ui.catalogue import current_texts
from lsq_ui.figures.matrices import Arrow, Chain, Matrices, Matrix, Pairs, Section
from lsq_ui.figures.matrices.grids import Cell, Grid, vector
from lsq_ui.figures.text import Style
from lsq_ui.matrix.letters import parameter
from lsq_ui.matrix.products import Solved, parameters
from lsq_ui.matrix.study import Study

STEPS = 200
CRAWLS = 10_000
"""Past this κ, the steps on offer make no visible progress along the gentlest direction."""
RUNAWAY = 100
"""Play stops once the loss has grown this many times: the point has been made."""


def descend(solved: Solved) -> ui.Part:
    if isinstance(solved.problem, InputError):
        return ui.Text(current_texts().error(solved.problem))
    study = solved.study
    run = ui.Run(solved.problem, settings.eta, settings.iterate, STEPS)
    runaway = run.loss > RUNAWAY * study.equations.yty / (2 * study.m)
    progress = ui.Column(
        ui.RateControl(run, settings.eta), ui.LossCurve(run, title=t("matrix.descend.curve_y"), ahead=True)
    )
    verdict = _verdict(study, run)
    return ui.Column(
        ui.Player(run, until=run.converged | runaway, clicker=False),
        ui.Row(_passes(study, run), progress, widths=(2.3, 1)),
        verdict,
        _converted(study, run),
        ui.Spoken(verdict),
    )


def _either(raw: Fraction | float, standardised: Fraction | float) -> ui.Value:
    return ui.where(settings.standardise, *(shortened(Fraction(each)) for each in (standardised, raw)))


def _goal(study: Study, run: ui.Run) -> ui.Part:
    """Exact fractions for the raw features. Standardising brings square roots."""
    goal = vector(
        theta_star, study.parameters(), lambda j: Cell(run.problem.minimum[j], parameter(j, study.d).name)
    )
    return ui.Words(
        "{raw}{standardised}",
        raw=ui.Column(Matrix(parameters(study, theta_star, study.best)), when=~settings.standardise),
        standardised=ui.Column(Matrix(goal), when=settings.standardise),
    )


def _converted(study: Study, run: ui.Run) -> ui.Part:
    """The iterate for the features as they were given. On arrival, it is where the run leads."""
    scales, equations = study.scales, study.equations
    nearest = rescaled(equations, scales).minimisers.nearest([Fraction(0)] * (study.d + 1))
    now = Scales(*(tuple(map(shortened, each)) for each in scales)).unscaled(run.theta)  # type: ignore[arg-type]
    goals = tuple(scales.unscaled(nearest))
    readouts = (
        ui.Readout(
            f"raw-{j + 1}", ui.where(run.converged, shortened(goal), value), ui.Inline(parameter(j, study.d))
        )
        for j, (goal, value) in enumerate(zip(goals, now, strict=True))
    )
    return ui.Column(
        ui.Bar(ui.Span(t("matrix.descend.converted"), style="quiet"), *readouts),
        ui.Text(t("matrix.descend.another"), style="quiet") if goals != study.best else None,
        when=settings.standardise,
    )


def _passes(study: Study, run: ui.Run) -> ui.Part:
    equations, size = study.equations, _typical(study.equations.yty, study)
    rows = {i: study.x[i] for i in study.samples().indices}
    predictions = {
        i: reduce(add, map(mul, run.theta, map(_either, x, (*study.scales.of_sample(x[:-1]), x[-1]))))
        for i, x in rows.items()
    }
    errors = {i: prediction - study.y[i] for i, prediction in predictions.items()}

    def by_sample(name: str, label: Expr, value: Callable[[int], ui.Value], tone: str = "") -> ui.Part:
        return Matrix(vector(label, study.samples(), lambda i: Cell(value(i), tone)), name=name)

    def by_parameter(name: str, label: Expr, value: Callable[[int], ui.Value]) -> ui.Part:
        return Matrix(
            vector(label, study.parameters(), lambda j: Cell(value(j), parameter(j, study.d).name)), name=name
        )

    def weight(j: int, value: ui.Value) -> ui.Value:
        return ui.where(run.converged, run.shown[j], ui.without_noise(value, run.reach[j]))

    forward = Chain(
        by_parameter("theta", theta, lambda j: weight(j, run.theta[j])),
        Arrow(X),
        by_sample("prediction", X * theta, lambda i: _tidy(predictions[i], size)),
        Arrow(-y_vec),
        by_sample("error", u, lambda i: _tidy(errors[i], size), "error"),
        Arrow(),
        Matrix(Grid(L, (1, 1), [[Cell(run.shown_loss)]]), name="loss"),
    )
    backward = Chain(
        by_parameter(
            "slope",
            Gradient(L),
            lambda j: ui.where(
                settings.standardise,
                _tidy(run.slopes[j], size),
                _tidy(run.slopes[j], size * _typical(equations.xtx[j][j], study)),
            ),
        ),
        Arrow(X.T, "backward"),
        by_sample(
            "pull", u / m, lambda i: _tidy(errors[i] / study.m, min(size, 1) * min(1, 10 / study.m)), "error"
        ),
    )
    update = Chain(
        by_parameter("next", theta - eta * Gradient(L), lambda j: weight(j, run.following[j])),
        Arrow(style="dotted"),
        _goal(study, run),
    )
    return Matrices(
        Section(t("matrix.descend.forward"), forward),
        Pairs(Section(t("matrix.descend.backward"), backward), Section(t("matrix.descend.update"), update)),
        label=t("matrix.part.descend"),
    )


def _typical(sum_of_squares: Fraction, study: Study) -> float:
    return math.sqrt(sum_of_squares / study.m)


def _tidy(value: ui.Value, size: float) -> ui.Value:
    """A value on its way to zero reads 0.0003 and then 0. `size` is that of the numbers it came from."""
    unit = Fraction(10) ** (math.floor(math.log10(min(size or 1, 1))) - SIGNIFICANT_DIGITS)
    steady = ui.without_noise(value, abs(value) + Fraction(size))
    return ui.where(abs(value) < unit * 10 ** (SIGNIFICANT_DIGITS - 1), ui.rounded(value, unit), steady)


def _verdict(study: Study, run: ui.Run) -> ui.Part:
    scale = Fraction(float(max(map(abs, study.best)))) or 1  # so that no square overflows
    offsets = ((now - goal) / scale for now, goal in zip(run.theta, run.problem.minimum, strict=True))
    fields = {
        "gap": ui.sqrt(sum(offset**2 for offset in offsets)) * scale,
        "bound": ui.told_apart(run.problem.max_rate, run.rate),
        "step": run.arrival.otherwise(run.step),
    }
    running = run.status == "running"
    steepest, gentlest = (run.problem.directions[k].curvature for k in (0, study.fit.rank - 1))
    cases = [
        ("lucky_converged", run.lucky & run.converged),
        ("lucky_running", run.lucky),
        ("crawling", running & ~settings.standardise & (gentlest * CRAWLS < steepest)),
        ("unfinished", running & run.at_end),
    ]
    status = ui.first(cases, run.status)
    styles: dict[str, Style] = {"converged": "good", "diverging": "bad", "oscillating": "bad"}
    names = [*dict(cases), "running", *styles]
    return ui.Column(
        *(
            ui.Text(t(f"matrix.descend.{name}"), style=styles.get(name, ""), when=status == name, **fields)
            for name in names
        )
    )
