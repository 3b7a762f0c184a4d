"""A whole run of descent, with the vectors of both passes at every step, so that stepping asks nothing."""

import math
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np

from lsq_core import Descent
from lsq_core.derivation.matrix_form import L, u
from lsq_core.descent import descend_on, to_floats
from lsq_core.exact import Number
from lsq_core.exact.column import Array
from lsq_core.formatting import SIGNIFICANT_DIGITS
from lsq_core.notation import Expr, Gradient, X, eta, m, theta, theta_star
from lsq_ui.page import Json
from lsq_ui.views.matrix.grids import Cell, Grid, vector
from lsq_ui.views.matrix.letters import tone
from lsq_ui.views.matrix.products import parameters
from lsq_ui.views.matrix.study import Study

STEPS = 200
RUNAWAY = 100
"""A diverging run stops once its loss has grown this many times: the point has been made."""


def slots(study: Study) -> dict[str, Grid]:
    """The vectors of one step, for the browser to fill."""

    def by_sample(name: str, label: Expr, kind: str = "") -> Grid:
        return vector(label, study.samples, lambda i: Cell(kind=kind, slot=f"{name}{i}"))

    def by_parameter(name: str, label: Expr) -> Grid:
        return vector(label, study.parameters, lambda j: Cell(kind=tone(j, study.d), slot=f"{name}{j}"))

    return {
        "theta": by_parameter("theta", theta),
        "prediction": by_sample("prediction", X * theta),
        "error": by_sample("error", u, "error"),
        "pull": by_sample("pull", u / m, "error"),
        "slope": by_parameter("slope", Gradient(L)),
        "next": by_parameter("next", theta - eta * Gradient(L)),
        "best": parameters(study, theta_star, study.best),
    }


def run(study: Study, rate: Number | None) -> Json:
    """`series` holds each slot's value at every step. With no rate given, a round and safe one is used."""
    descent = descend_on(study.equations, rate, STEPS, "half_mse")
    statuses = _statuses(descent)
    path = descent.path[: len(statuses)]
    return {
        "rate": descent.rate,
        "bound": descent.max_rate,
        "least": float(study.loss(study.best)),
        "statuses": statuses,
        "series": {
            "step": list(range(len(path))),
            "halfMse": descent.losses[: len(path)].tolist(),
            "gap": [math.dist(point, descent.minimum) for point in path.tolist()],
            **_by_sample(study, path),
            **_by_parameter(study, descent, path),
        },
    }


def _statuses(descent: Descent) -> list[str]:
    statuses = []
    for step, loss in enumerate(descent.losses):
        status = descent.status_at(step)
        statuses.append(f"lucky_{status}" if descent.lucky_at(step) else status)
        if status == "converged" or loss / RUNAWAY > descent.losses[0]:
            break
    return statuses


def _by_sample(study: Study, path: Array) -> dict[str, list[float]]:
    size = _typical(study.equations.yty, study)
    series = {}
    for i in study.samples.indices:
        predictions = path @ to_floats(study.x[i])
        errors = predictions - float(study.y[i])
        series[f"prediction{i}"] = _rounded(predictions, size)
        series[f"error{i}"] = _rounded(errors, size)
        series[f"pull{i}"] = _rounded(errors / study.m, min(size, 1) * min(1, 10 / study.m))
    return series


def _by_parameter(study: Study, descent: Descent, path: Array) -> dict[str, list[float]]:
    xtx, xty = study.equations.xtx, study.equations.xty
    series = {}
    for j in study.parameters.indices:
        slopes = (path @ to_floats(xtx[j]) - float(xty[j])) / study.m
        visits = np.append(path[:, j], path[-1, j] - descent.rate * slopes[-1])
        shown = visits.tolist() if descent.minimum[j] else _rounded(visits, np.abs(visits).max())
        series[f"theta{j}"], series[f"next{j}"] = shown[:-1], shown[1:]
        series[f"slope{j}"] = _rounded(
            slopes, _typical(xtx[j][j], study) * _typical(study.equations.yty, study)
        )
    return series


def _typical(sum_of_squares: Fraction, study: Study) -> float:
    return math.sqrt(sum_of_squares / study.m)


def _rounded(values: Array, size: float) -> list[float]:
    """A value on its way to zero reads 0.0003 and then 0, and never shows the noise of floating point."""
    places = SIGNIFICANT_DIGITS - math.floor(math.log10(min(size or 1, 1)))
    unit = Decimal(10) ** -places
    small = 10.0 ** (SIGNIFICANT_DIGITS - 1 - places)
    return [
        float(Decimal(repr(value)).quantize(unit, ROUND_HALF_UP)) if abs(value) < small else value
        for value in values.tolist()
    ]
