"""One data set, summed and solved once. Only the few rows that the page draws are kept."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple
from weakref import WeakKeyDictionary

from lsq_core.exact import read_columns
from lsq_core.exact.solve import Vector, dot
from lsq_core.linear import sum_columns
from lsq_ui.dataset import Dataset

MOST_ROWS = 6
MOST_COLUMNS = 5
MOST_POINTS = 400


class Side(NamedTuple):
    """The rows or the columns of a matrix: how many, and which are written out. None is an ellipsis."""

    size: int
    shown: Sequence[int | None]

    @property
    def indices(self) -> list[int]:
        return [index for index in self.shown if index is not None]


SINGLE = Side(1, [0])


def _side(size: int, most: int, tail: int) -> Side:
    if size <= most:
        return Side(size, range(size))
    return Side(size, [0, 1, None, *range(size - tail, size)])


class Study:
    """`x[i]` is row i of X, with its 1; `best` is θ*, with b last."""

    def __init__(self, data: Dataset) -> None:
        self.d = len(data.columns) - 1
        self.names = data.names
        # Column by column, so that only one is ever held as a list of strings.
        *features, labels = (
            read_columns(column.split(",") if column else [], name or "X")[0]
            for column, name in zip(data.columns, data.names, strict=True)
        )
        self.equations = sum_columns(features, labels)
        self.m = self.equations.m
        self.fit = self.equations.fit()
        self.best: Vector = (*self.fit.w, self.fit.b)

        self.samples = _side(self.m, MOST_ROWS, tail=1)
        self.parameters = _side(self.d + 1, MOST_COLUMNS, tail=2)
        self.features = Side(self.d, self.parameters.shown[:-1])
        self.plotted = range(0, self.m, -(-self.m // MOST_POINTS)) if self.d == 2 else range(0)
        kept = {*self.samples.indices, *self.plotted}
        self.x = {i: (*(column.at(i) for column in features), Fraction(1)) for i in kept}
        self.y = {i: labels.at(i) for i in kept}

    def prediction(self, i: int, theta: Sequence[Fraction] | None = None) -> Fraction:
        return dot(self.x[i], theta or self.best)

    def residual(self, i: int, theta: Sequence[Fraction] | None = None) -> Fraction:
        return self.y[i] - self.prediction(i, theta)

    def loss(self, theta: Sequence[Fraction]) -> Fraction:
        """L, half the mean squared error."""
        return self.equations.sse(theta) / (2 * self.m)

    def gradient(self, theta: Sequence[Fraction]) -> list[Fraction]:
        """∇L."""
        return [slope / self.m for slope in self.equations.half_gradient(theta)]


# An entry lasts only as long as its data set, which server/copies.py keeps within a budget.
_studies: WeakKeyDictionary[Dataset, Study] = WeakKeyDictionary()


def study_of(data: Dataset) -> Study:
    return _studies.get(data) or _studies.setdefault(data, Study(data))
