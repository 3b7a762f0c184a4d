"""The matrix products on the page, with the current data's numbers."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from lsq_core.derivation.matrix_form import L, gram, moments, u
from lsq_core.notation import X_0, Expr, Gradient, Partial, X, b, ones, r_vec, theta, theta_star, w_vec
from lsq_ui.views.matrix.grids import Grid, matrix, number, vector
from lsq_ui.views.matrix.letters import tone
from lsq_ui.views.matrix.study import Study

NUDGE = Fraction(1, 100)


class Product(NamedTuple):
    """result = left × right / divisor + addend."""

    left: Grid
    right: Grid
    result: Grid
    divisor: int = 1
    addend: Grid | None = None


class Slopes(NamedTuple):
    """The gradient at one point, by the formula and by finite differences of the loss."""

    loss: Fraction
    row: Product
    column: Product
    formula: list[Fraction]
    forward: dict[int, Fraction]
    central: dict[int, Fraction]


def parameters(study: Study, label: Expr, values: Sequence[Fraction]) -> Grid:
    return vector(label, study.parameters, lambda j: number(values[j], tone(j, study.d)))


def _design(study: Study) -> Grid:
    return matrix(
        X, study.samples, study.parameters, lambda i, j: number(study.x[i][j], "b" * (j == study.d))
    )


def stacking(study: Study) -> dict[str, Product]:
    """The predictions with b apart, and with b inside θ."""
    samples, features = study.samples, study.features
    predictions = vector(X * theta, samples, lambda i: number(study.prediction(i)))
    apart = Product(
        matrix(X_0, samples, features, lambda i, j: number(study.x[i][j])),
        vector(w_vec, features, lambda j: number(study.best[j], "w")),
        predictions.named(X_0 * w_vec + b * ones),
        addend=vector(b * ones, samples, lambda _: number(study.fit.b, "b")),
    )
    return {
        "apart": apart,
        "joined": Product(_design(study), parameters(study, theta, study.best), predictions),
    }


def slopes(study: Study, point: Sequence[Fraction]) -> Slopes:
    design, gradient, loss = _design(study), study.gradient(point), study.loss(point)
    errors = vector(u, study.samples, lambda i: number(-study.residual(i, point), "error"))
    column = parameters(study, Gradient(L), gradient)

    def nudged(by: Fraction) -> dict[int, Fraction]:
        return {
            j: study.loss([value + by * (k == j) for k, value in enumerate(point)])
            for j in study.parameters.indices
        }

    ahead, behind = nudged(NUDGE), nudged(-NUDGE)
    return Slopes(
        loss,
        row=Product(errors.T, design, column.T.named(Partial(L, theta)), study.m),
        column=Product(design.T, errors, column, study.m),
        formula=gradient,
        forward={j: (ahead[j] - loss) / NUDGE for j in ahead},
        central={j: (ahead[j] - behind[j]) / (2 * NUDGE) for j in ahead},
    )


def solving(study: Study) -> dict[str, Product]:
    """XᵀX, the normal equations at their solution, and Xᵀr."""
    design, sides, equations = _design(study), study.parameters, study.equations
    square = matrix(gram, sides, sides, lambda i, j: number(equations.xtx[i][j]))
    right = vector(moments, sides, lambda j: number(equations.xty[j]))
    residuals = vector(r_vec, study.samples, lambda i: number(study.residual(i), "error"))
    leaning = equations.half_gradient(study.best)
    return {
        "gram": Product(design.T, design, square),
        "normal": Product(square, parameters(study, theta_star, study.best), right),
        "orthogonal": Product(design.T, residuals, vector(X.T * r_vec, sides, lambda j: number(-leaning[j]))),
    }
