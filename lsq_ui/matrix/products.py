"""The matrix products on the page, with the data's numbers. This is the work that may be heavy."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from lsq_core import InputError
from lsq_core.derivation.matrix_form import L, gram, moments, u
from lsq_core.exact.solve import dot
from lsq_core.notation import X_0, Expr, Gradient, Partial, X, b, ones, r_vec, theta, theta_star, w_vec
from lsq_core.ridge_path import RidgePath, ridge_path
from lsq_core.standardising import rescaled
from lsq_ui import settings
from lsq_ui.boards.dataset import Dataset
from lsq_ui.figures.matrices.grids import Grid, matrix, number, vector
from lsq_ui.figures.matrices.products import Product
from lsq_ui.figures.run.descent import Problem
from lsq_ui.matrix.letters import parameter
from lsq_ui.matrix.study import ROOM, ROOM_ALONE, Study

NUDGE = Fraction(1, 100)


class Slopes(NamedTuple):
    """The gradient at one point. `checks` has it by finite differences of the loss, and by the formula."""

    loss: Fraction
    row: Product
    column: Product
    checks: dict[str, list[Fraction]]


@dataclass(frozen=True, eq=False)
class Solved:
    """What the page's parts show. Each piece is worked out when it is first asked for."""

    study: Study

    @cached_property
    def predictions(self) -> dict[str, Product]:
        return stacking(self.study)

    @cached_property
    def normal_equations(self) -> dict[str, Product]:
        return solving(self.study)

    @cached_property
    def slopes(self) -> dict[str, Slopes]:
        """By `slope_at`."""
        points = {"zero": [Fraction(0)] * (self.study.d + 1), "best": self.study.best}
        return {name: slopes(self.study, point) for name, point in points.items()}

    @cached_property
    def problem(self) -> Problem | InputError:
        """For descent, which may be beyond floats where the exact solution is not."""
        equations = self.study.equations
        try:
            raw, standard = (
                Problem.of_equations(each, "half_mse")
                for each in (equations, rescaled(equations, self.study.scales))
            )
        except InputError as refusal:
            return refusal.with_traceback(None)
        return raw.unless(settings.standardise, standard)

    @cached_property
    def path(self) -> RidgePath:
        return ridge_path(self.study.equations)

    @cached_property
    def reach(self) -> tuple[Fraction, Fraction]:
        """The least and the greatest weight along the path."""
        return self.path.reach()


def solve(data: Dataset) -> Solved:
    """Every piece at once, so that a worker process leaves the server nothing heavy to do."""
    solved = Solved(Study(data))
    for name, piece in vars(Solved).items():
        if isinstance(piece, cached_property):
            getattr(solved, name)
    return solved


@lru_cache(maxsize=32)
def solve_small(data: Dataset) -> Solved:
    """For the examples and tables of their size, which many readers share."""
    return Solved(Study(data))


def effort(data: Dataset) -> int:
    """The size of a plain table that takes as long. Features, exponents and fractions add exact digits."""
    stretched = data.size + 100 * data.long_numbers
    return max(data.size, stretched * (len(data.columns) - 1) ** 2 // 4)


def parameters(study: Study, label: Expr, values: Sequence[Fraction], room: int = ROOM) -> Grid:
    return vector(label, study.parameters(room), lambda j: number(values[j], parameter(j, study.d).name))


def _design(study: Study, room: int = ROOM) -> Grid:
    return matrix(
        X,
        study.samples(room),
        study.parameters(room),
        lambda i, j: number(study.x[i][j], "b" * (j == study.d)),
    )


def stacking(study: Study) -> dict[str, Product]:
    """The predictions with b apart, and with b inside θ."""
    samples, features = study.samples(ROOM_ALONE), study.features(ROOM_ALONE)
    predictions = vector(X * theta, samples, lambda i: number(study.predictions[i]))
    apart = Product(
        matrix(X_0, samples, features, lambda i, j: number(study.x[i][j])),
        vector(w_vec, features, lambda j: number(study.best[j], "w")),
        predictions.named(X_0 * w_vec + b * ones),
        addend=vector(b * ones, samples, lambda _: number(study.fit.b, "b")),
    )
    joined = Product(
        _design(study, ROOM_ALONE), parameters(study, theta, study.best, ROOM_ALONE), predictions
    )
    return {"apart": apart, "joined": joined}


def slopes(study: Study, point: Sequence[Fraction]) -> Slopes:
    design, gradient, loss = _design(study), study.gradient(point), study.loss(point)
    errors = vector(u, study.samples(), lambda i: number(dot(study.x[i], point) - study.y[i], "error"))
    column = parameters(study, Gradient(L), gradient)
    shown = study.parameters().indices
    ahead, behind = (
        [study.loss([value + by * (k == j) for k, value in enumerate(point)]) for j in shown]
        for by in (NUDGE, -NUDGE)
    )
    return Slopes(
        loss,
        row=Product(errors.T, design, column.T.named(Partial(L, theta)), study.m),
        column=Product(design.T, errors, column, study.m),
        checks={
            "forward": [(after - loss) / NUDGE for after in ahead],
            "central": [(after - before) / (2 * NUDGE) for after, before in zip(ahead, behind, strict=True)],
            "formula": [gradient[j] for j in shown],
        },
    )


def solving(study: Study) -> dict[str, Product]:
    """XᵀX, the normal equations at their solution, and Xᵀr."""
    design, sides, equations = _design(study), study.parameters(), study.equations
    square = matrix(gram, sides, sides, lambda i, j: number(equations.xtx[i][j]))
    right = vector(moments, sides, lambda j: number(equations.xty[j]))
    residuals = vector(r_vec, study.samples(), lambda i: number(study.y[i] - study.predictions[i], "error"))
    leaning = equations.half_gradient(study.best)
    return {
        "gram": Product(design.T, design, square),
        "normal": Product(square, parameters(study, theta_star, study.best), right),
        "orthogonal": Product(design.T, residuals, vector(X.T * r_vec, sides, lambda j: number(-leaning[j]))),
    }
