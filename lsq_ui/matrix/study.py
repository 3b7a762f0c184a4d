"""One data set, summed and solved. Only the few rows that the page draws are kept."""

from collections.abc import Sequence
from fractions import Fraction

from lsq_core.exact.solve import Vector, dot
from lsq_core.linear import sum_columns
from lsq_core.standardising import standard_scales
from lsq_ui.boards.dataset import Dataset
from lsq_ui.boards.thinning import drawn_rows
from lsq_ui.figures.matrices.grids import Side
from lsq_ui.new_row import range_of

ROOM = 6
"""The rows or columns that are written out where a sheet holds several products."""
ROOM_ALONE = 10
MOST_POINTS = 400


class Study:
    """`x[i]` is row i of X, with its 1; `best` is θ*, with b last."""

    def __init__(self, data: Dataset) -> None:
        self.d = len(data.columns) - 1
        self.names = data.names
        *features, labels = data.exact_columns()
        self.equations = sum_columns(features, labels)
        self.m = self.equations.m
        self.fit = self.equations.fit()
        self.best: Vector = (*self.fit.w, self.fit.b)
        self.ranges = list(map(range_of, features))
        self.scales = standard_scales(self.equations)

        self.plotted = (
            drawn_rows(MOST_POINTS, *(each.floats() for each in (*features, labels))) if self.d == 2 else []
        )
        listed = self.samples(ROOM_ALONE).indices
        kept = {*listed, *self.plotted}
        self.x = {i: (*(column.at(i) for column in features), Fraction(1)) for i in kept}
        self.y = {i: labels.at(i) for i in kept}
        self.predictions = {i: dot(self.x[i], self.best) for i in listed}

    def samples(self, room: int = ROOM) -> Side:
        return Side.within(room, self.m)

    def parameters(self, room: int = ROOM) -> Side:
        return Side.within(room, self.d + 1, last=2)

    def features(self, room: int = ROOM) -> Side:
        return Side(self.d, self.parameters(room).shown[:-1])

    def loss(self, theta: Sequence[Fraction]) -> Fraction:
        """L, half the mean squared error."""
        return self.equations.sse(theta) / (2 * self.m)

    def gradient(self, theta: Sequence[Fraction]) -> list[Fraction]:
        """∇L."""
        return [slope / self.m for slope in self.equations.half_gradient(theta)]
