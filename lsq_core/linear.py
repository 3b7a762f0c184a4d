"""Several features: θ = (w; b) from the normal equations XᵀXθ = Xᵀy, the book's (3.11) at full rank."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from lsq_core.book import Sums
from lsq_core.exact import Column, Number, Values, product_sums, read_samples
from lsq_core.exact.rounding import near_dependencies
from lsq_core.exact.solve import Solutions, Vector, apply, dot, solve
from lsq_core.prediction import check_names, feature_names, for_samples
from lsq_core.ridge import read_lambda


@dataclass(frozen=True)
class Dependency:
    """In every sample, feature `column` equals Σ weights[j]·(feature j) + constant. Features count from 0.

    If `within_rounding`, it differs from that by its floats' rounding, and was fitted as if it did not.
    """

    column: int
    weights: Vector
    constant: Fraction
    within_rounding: bool = False


@dataclass(frozen=True)
class LinearFit:
    """The best f(x) = wᵀx + b. Where several are equally good, the one with the shortest (w; b).

    `rank` counts the column of ones. `r2` compares `sse` with the spread of y about `r2_about`,
    and is None where y has no such spread. Without an intercept, `b` is 0.
    With a penalty the fit is unique and `sse` leaves it out; `rank` and `dependent` still describe X.
    """

    w: Vector
    b: Fraction
    sse: Fraction
    r2: Fraction | None
    r2_about: Literal["mean", "zero"]
    rank: int
    unique: bool
    dependent: tuple[Dependency, ...]
    names: InitVar[tuple[str, ...]] = ()
    """Of a data frame's columns, for `predict`. Not a field, so that the fields are the results alone."""

    def __post_init__(self, names: tuple[str, ...]) -> None:
        vars(self)["names"] = names

    def predict(self, x: Number | Values) -> Any:
        """f(x) = wᵀx + b, the book's (3.12): a Fraction for one row of features, and a list for many rows.

        >>> fit = fit_linear([[0, 0, 0], [1, 1, 0], [1, 0, 1], [0, 1, 1]], [1, 2, 6, 3])
        >>> print(fit.predict([0, 0, 1]), *fit.predict([[1, 1, 1], [2, 0, 0]]))
        4 5 5
        """
        check_names(x, vars(self)["names"])
        return for_samples(lambda sample: dot(self.w, sample) + self.b, x, len(self.w))


@dataclass(frozen=True)
class NormalEquations:
    """All that the loss knows of the data: XᵀX, Xᵀy and yᵀy. With an intercept, X ends in the ones."""

    m: int
    xtx: tuple[Vector, ...]
    xty: Vector
    yty: Fraction
    intercept: bool
    dependent_within_rounding: frozenset[int] = frozenset()

    @property
    def sums(self) -> Sums:
        """The same in the book's letters, for one feature with an intercept."""
        ((xx, x), (_, m)), (xy, y) = self.xtx, self.xty
        return Sums(m, x, y, xx, xy, self.yty)

    def sse(self, theta: Sequence[Fraction]) -> Fraction:
        """(y − Xθ)ᵀ(y − Xθ), the book's (3.9), multiplied out."""
        return self.yty + dot(theta, self.half_gradient(theta)) - dot(theta, self.xty)

    def half_gradient(self, theta: Sequence[Fraction]) -> Vector:
        """Xᵀ(Xθ − y), half of the book's (3.10)."""
        return apply(
            [(*row, -value) for row, value in zip(self.xtx, self.xty, strict=True)], (*theta, Fraction(1))
        )

    @cached_property
    def minimisers(self) -> Solutions:
        """Every θ at which the gradient is zero."""
        # The ones go first, so that it is a feature that depends: x₂ = x₁ + 2, not 1 = (x₂ − x₁)/2.
        size = len(self.xty)
        order = [(j - self.intercept) % size for j in range(size)]
        found = solve([[self.xtx[i][j] for j in order] for i in order], [self.xty[i] for i in order])

        def b_last(vector: Vector) -> Vector:
            return vector[self.intercept :] + vector[: self.intercept]

        return Solutions(b_last(found.particular), {order[k]: b_last(v) for k, v in found.flat.items()})

    def penalised(self, lam: Fraction) -> "NormalEquations":
        """Those of E + λ‖w‖²: λ joins the diagonal of XᵀX, except in the place of b."""
        d = len(self.xty) - self.intercept
        rows = [[v + lam if i == j < d else v for j, v in enumerate(row)] for i, row in enumerate(self.xtx)]
        return replace(self, xtx=tuple(map(tuple, rows)))

    def fit(self, lam: Fraction = Fraction(0)) -> LinearFit:
        """The minimum-norm minimiser of E + λ‖w‖², and what there is to know about it."""
        size = len(self.xty)
        d = size - self.intercept
        if lam:
            theta = self.penalised(lam).minimisers.particular
            sse = self.sse(theta)
        else:
            theta = self.minimisers.nearest([Fraction(0)] * size)
            sse = self.yty - dot(self.minimisers.particular, self.xty)
        spread = self.yty - self.xty[d] ** 2 / self.m if self.intercept else self.yty
        dependent = tuple(
            Dependency(
                column,
                weights=tuple(Fraction(0) if j == column else -direction[j] for j in range(d)),
                constant=-direction[d] if self.intercept else Fraction(0),
                within_rounding=column in self.dependent_within_rounding,
            )
            for column, direction in self.minimisers.flat.items()
        )
        return LinearFit(
            w=theta[:d],
            b=theta[d] if self.intercept else Fraction(0),
            sse=sse,
            r2=1 - sse / spread if spread else None,
            r2_about="mean" if self.intercept else "zero",
            rank=size - len(dependent),
            unique=lam > 0 or not dependent,
            dependent=dependent,
        )


def normal_equations(X: Values, y: Values, intercept: bool = True) -> NormalEquations:
    """Sum the data once; nothing after this depends on the number of samples."""
    return sum_columns(*read_samples(X, y), intercept)


def sum_columns(
    features: Sequence[Column], labels: Column, intercept: bool = True, *, allow_for_rounding: bool = True
) -> NormalEquations:
    """`normal_equations`, for columns of one length that have been read already.

    A feature that follows from others to within its floats' rounding is summed as if it followed exactly.
    """
    numerators, denominator = product_sums([*features, labels])
    sums = [[Fraction(numerator, denominator) for numerator in row] for row in numerators]
    first = 0 if intercept else 1
    gram, columns = [row[first:-1] for row in numerators[first:-1]], [None, *features][first:]
    near = near_dependencies(gram, columns) if allow_for_rounding else {}
    for j, weights in near.items():
        _substitute(sums, first + j, [weights.get(k - first, Fraction(0)) for k in range(len(sums))])
    order = [*range(1, len(features) + 1), *([0] if intercept else [])]
    return NormalEquations(
        m=int(sums[0][0]),
        xtx=tuple(tuple(sums[i][j] for j in order) for i in order),
        xty=tuple(sums[i][-1] for i in order),
        yty=sums[-1][-1],
        intercept=bool(intercept),
        dependent_within_rounding=frozenset(first + j - 1 for j in near),
    )


def _substitute(sums: list[list[Fraction]], column: int, weights: Sequence[Fraction]) -> None:
    """Give `column` the sums of products that this mixture of the other columns has."""
    products = list(apply(sums, weights))
    products[column] = dot(products, weights)
    sums[column] = products
    for row, product in zip(sums, products, strict=True):
        row[column] = product


def fit_linear(X: Values, y: Values, intercept: bool = True, ridge: Number = 0) -> LinearFit:
    """The exact least-squares fit of y on the columns of X, which has a row per sample.

    >>> fit = fit_linear([[0, 0, 0], [1, 1, 0], [1, 0, 1], [0, 1, 1]], [1, 2, 6, 3])
    >>> print(*fit.w, fit.b, fit.sse)
    2 -1 3 1 0

    A column that others reproduce is named. Here the second is the first plus 2:

    >>> fit = fit_linear([[1, 3], [2, 4], [3, 5]], [1, 3, 2])
    >>> (found,) = fit.dependent
    >>> print(fit.rank, fit.unique, found.column, *found.weights, found.constant)
    2 False 1 1 0 2

    With `ridge` = λ it minimises E + λ‖w‖², which has one minimiser for every λ > 0:

    >>> print(*fit_linear([[1, 3], [2, 4], [3, 5]], [1, 3, 2], ridge=1).w)
    1/5 1/5
    """
    return fit_columns(*read_samples(X, y), intercept, read_lambda(ridge), feature_names(X))


def fit_columns(
    features: Sequence[Column],
    labels: Column,
    intercept: bool = True,
    lam: Fraction = Fraction(0),
    names: tuple[str, ...] = (),
) -> LinearFit:
    """`fit_linear`, for columns of one length that have been read already."""
    return replace(sum_columns(features, labels, intercept).fit(lam), names=names)
