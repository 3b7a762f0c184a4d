"""Gradient descent, θ ← θ − η∇: the loop, in floats, and the run that it leaves."""

import math
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from numbers import Integral
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsq_core import batches, book, bowls, rates, verdict
from lsq_core.bowls import Centred, Direction
from lsq_core.errors import InputError
from lsq_core.exact import Column, Number, Values, read_samples, read_vector, to_fraction
from lsq_core.limits import MAX_BATCHED_SAMPLES, MAX_STEPS
from lsq_core.linear import NormalEquations, sum_columns
from lsq_core.prediction import check_names, feature_names, for_samples
from lsq_core.seeded import MAX_SEED, whole_number
from lsq_core.standardising import Scales, rescaled, standard_scales


@dataclass(frozen=True, eq=False)
class Descent:
    """A run of gradient descent. The arrays are read-only and always finite.

    `path` has a row per iterate from the start, b last, and `losses` the loss at each. A run that would
    overflow ends early. `minimum` is the minimiser nearest the start: where any rate below `max_rate` leads.
    `directions` are the Hessian's eigenvalues and eigenvectors, steepest first.

    With `scales`, all of these are of the standardised features; `w`, `b` and `predict` convert back.
    With batches, `sure_rate` is the rate below which none can overshoot.
    """

    path: NDArray[np.float64]
    losses: NDArray[np.float64]
    minimum: tuple[float, ...]
    rate: float
    max_rate: float
    directions: Sequence[Direction] = field(repr=False)
    _allowance: Sequence[float] = field(repr=False)
    _least: float = field(repr=False)
    scales: Scales | None = None
    sure_rate: float | None = None
    _names: tuple[str, ...] = field(default=(), repr=False)

    @property
    def w(self) -> tuple[float, ...]:
        """The last iterate's weights, for the features as they were given."""
        return tuple(map(float, self._model[:-1]))

    @property
    def b(self) -> float:
        """The last iterate's bias, for the features as they were given."""
        return float(self._model[-1])

    @cached_property
    def _model(self) -> list[Fraction]:
        theta = list(map(Fraction, self.path[-1].tolist()))
        return self.scales.unscaled(theta) if self.scales else theta

    @property
    def status(self) -> str:
        """The verdict on the last iterate, which is the first of these that holds:

        "converged": it agrees with `minimum` to the digits that `show` prints, or as nearly as floats allow;
        "diverging": its error has a part along a direction whose own bound, 2/λ, the rate exceeds;
        "oscillating": the same, where the rate equals that bound; "running".

        With batches it is "converged" only if the best fit meets every sample; "diverging" once the loss
        has run away; "hovering" once their noise is all that keeps it from the minimum; else "running".
        """
        return self.status_at(-1)

    @property
    def lucky(self) -> bool:
        """Whether it is "converged" or "running" though the rate is not below `max_rate`.

        The error happens to have no part along the steep directions. A nudge would give it one.
        """
        return self.lucky_at(-1)

    def predict(self, x: Number | Values) -> Any:
        """f(x) with the last iterate: a float for one sample, and a list for many."""
        check_names(x, self._names)
        w, b = self.path[-1, :-1], self.path[-1, -1]
        as_fitted = self.scales.of_sample if self.scales else tuple
        return for_samples(lambda sample: float(w @ to_floats(as_fitted(sample)) + b), x, len(w))

    def status_at(self, step: int) -> str:
        """The verdict on any iterate."""
        converged, swing = self._findings(step)
        if self.sure_rate is None:
            return book.first(verdict.statuses(converged, swing))
        first, loss = self.losses[[0, step]].tolist()
        converged &= batches.is_noiseless(self._least, first)
        limits = self.rate, self.sure_rate, self.max_rate
        return book.first(
            batches.statuses(converged, self._settled[step], (first, loss, self._least), *limits)
        )

    def lucky_at(self, step: int) -> bool:
        """`lucky`, of any iterate."""
        return not self.sure_rate and bool(verdict.lucky(*self._findings(step), self.rate, self.directions))

    def _findings(self, step: int) -> tuple[bool, float]:
        theta, reach = self.path[step].tolist(), self._reach[step].tolist()
        converged = verdict.converged(theta, self.minimum, reach, self._allowance)
        return converged, verdict.swing(theta, self.minimum, self.rate, self.directions)

    @cached_property
    def _reach(self) -> NDArray[np.float64]:
        return np.maximum.accumulate(np.abs(self.path))

    @cached_property
    @np.errstate(all="ignore")
    def _settled(self) -> NDArray[np.bool_]:
        steps, start = np.arange(len(self.path)), self.path[0].tolist()
        lost = batches.lost_in_noise(
            list(self.path.T), steps, start, self.minimum, self.rate, self.directions
        )
        return np.logical_or.accumulate(batches.settles(lost, self.losses, self._least))


class Batches(NamedTuple):
    """The samples in floats, and the rows that each step takes. With several features x has a row of each."""

    x: NDArray[np.float64]
    y: NDArray[np.float64]
    size: int
    rows: Iterator[NDArray[np.intp]]

    def step(self, scale: float, rate: float, w: book.Value, b: float, dot: bowls.Dot) -> tuple[Any, Any]:
        rows = next(self.rows)
        # Added one by one, as the browser adds them: `sum` would pair them up.
        pulls = (
            each.cumsum(axis=-1).T[-1] for each in batches.pulls(self.x[..., rows], self.y[rows], w, b, dot)
        )
        by_w, by_b = (batches.slope(pull, scale, len(self.y), self.size) for pull in pulls)
        return book.update(w, rate, by_w), book.update(b, rate, by_b)

    def sure_rate(self, directions: Sequence[Direction], scale: float) -> float:
        longest = float(np.atleast_2d(self.x**2).sum(axis=0).max())
        return float(batches.sure_rate(directions, longest, scale, len(self.y), self.size))


def descend(
    X: Values,
    y: Values,
    rate: Number | None = None,
    steps: int = 100,
    loss: str = "sse",
    start: Values | None = None,
    *,
    batch: int | None = None,
    seed: int = 1,
    shuffle: bool = True,
    standardise: bool = False,
) -> Descent:
    """Take `steps` steps down the loss from `start` = (w…, b), or from zero.

    X is one feature, or a row of features per sample. `loss` is the sum of squared residuals ("sse"),
    that over m ("mse"), or that over 2m ("half_mse"). With no `rate`, a round and safe one is chosen.
    With `batch`, each step sees that many samples, in an order that `seed` fixes, or unshuffled.
    With `standardise`, the run is on features of mean 0 and standard deviation 1.

    >>> x, y = [0, 1, 2, 3, 4], [1, 4, 5, 4, 6]
    >>> run = descend(x, y, steps=3)
    >>> run.rate, run.path.round(3).tolist(), run.status
    (0.02, [[0.0, 0.0], [2.0, 0.8], [1.28, 0.64], [1.488, 0.8]], 'running')
    >>> round(run.max_rate, 6), descend(x, y, rate=0.03).status
    (0.029844, 'diverging')
    """
    features, labels = read_samples(X, y)
    # A single feature is taken exactly, as by `fit_line` and in the browser.
    equations = sum_columns(features, labels, allow_for_rounding=len(features) > 1)
    scales = Scales((Fraction(0),) * len(features), (Fraction(1),) * len(features))
    seed, drawn = whole_number(seed, "seed", 0, MAX_SEED), None
    if batch is not None and not (isinstance(batch, Integral) and batch >= 1):
        raise InputError("descent.batch")
    try:
        if standardise:
            scales = standard_scales(equations)
            equations = rescaled(equations, scales)
        if batch and (size := int(batch)) < (m := equations.m):
            x = np.array(list(map(Column.floats, features, *scales)))
            rows = batches.dealt(m, size, seed) if shuffle else batches.in_order(m, size)
            drawn = Batches(x[0] if len(x) == 1 else x, labels.floats(), size, rows)
    except OverflowError:
        raise InputError("descent.beyond_floats") from None
    run = descend_on(equations, rate, steps, loss, start, drawn)
    return replace(run, scales=scales if standardise else None, _names=feature_names(X))


def descend_on(
    equations: NormalEquations,
    rate: Number | None,
    steps: int,
    loss: str,
    start: Values | None = None,
    drawn: Batches | None = None,
) -> Descent:
    """`descend`, for data that have been summed already, with an intercept."""
    if not isinstance(steps, Integral) or not 0 <= steps <= MAX_STEPS:
        raise InputError("descent.steps", {"limit": MAX_STEPS})
    if drawn and steps * drawn.size > MAX_BATCHED_SAMPLES:
        raise InputError("descent.too_many_batches", {"limit": MAX_BATCHED_SAMPLES})
    size = len(equations.xty)
    origin = [Fraction(0)] * size if start is None else read_vector(start, "start")
    if len(origin) != size:
        raise InputError("descent.start", {"count": len(origin), "expected": size})
    scale = float(loss_scale(loss, equations.m))

    with np.errstate(all="ignore"):
        data, directions, nearest = prepare(equations, scale, origin)
        bound = rates.max_rate(directions)
        if not sys.float_info.min < bound < math.inf:
            raise InputError("descent.beyond_floats")
        sure = drawn.sure_rate(directions, scale) if drawn else None
        eta = rates.round_rates(sure or bound)["safe"] if rate is None else _read_rate(rate)
        dot: bowls.Dot = mul if size == 2 else np.ndarray.dot
        *minimum, least = to_floats([*nearest, equations.sse(nearest)])
        best_w, best_b = _split(minimum)

        w, b = _split(to_floats(origin))
        weights, biases, losses = [], [], []
        for _ in range(steps + 1):
            height = bowls.height(data, scale, best_w, least, w, b, dot)
            if not math.isfinite(height):
                break
            weights.append(w)
            biases.append(b)
            losses.append(height)
            w, b = drawn.step(scale, eta, w, b, dot) if drawn else bowls.step(data, scale, eta, w, b, dot)
        allowance = verdict.allowances(data, best_w, best_b, verdict.rounding_share(eta, directions), dot)
    if not losses:
        raise InputError("descent.beyond_floats")

    path, heights = np.column_stack([weights, biases]), np.array(losses)
    path.flags.writeable = heights.flags.writeable = False
    room = np.append(*allowance).tolist()
    return Descent(path, heights, tuple(minimum), eta, bound, directions, room, scale * least, sure_rate=sure)


def prepare(
    equations: NormalEquations, scale: float, start: Sequence[Fraction]
) -> tuple[Centred, list[Direction], Sequence[Fraction]]:
    """What a run needs of the data: their centred sums, the Hessian's directions and the nearest minimum."""
    return (_one_feature if len(start) == 2 else _several)(equations, scale, start)


def _one_feature(
    equations: NormalEquations, scale: float, start: Sequence[Fraction]
) -> tuple[Centred, list[Direction], Sequence[Fraction]]:
    """By formulas that the browser runs too, so that both get the same floats."""
    sums = equations.sums
    data = Centred(*to_floats(bowls.centred(sums)))
    return data, bowls.directions(data, scale), bowls.nearest_minimum(sums, start[0], start[1])


def _several(
    equations: NormalEquations, scale: float, start: Sequence[Fraction]
) -> tuple[Centred, list[Direction], Sequence[Fraction]]:
    """Each pair of columns has a spread, as x and y have with one feature."""
    xtx, xty = equations.xtx, equations.xty
    *totals, m = xtx[-1]

    def spreads(products: Sequence[Fraction]) -> list[float]:
        pairs = zip(totals, products[:-1], strict=True)
        return to_floats([book.spread_xy(book.Sums(m, x, products[-1], None, xy, None)) for x, xy in pairs])

    *mean_x, mean_y = to_floats([total / m for total in (*totals, xty[-1])])
    spread_xx = np.array([spreads(row) for row in xtx[:-1]])
    data = Centred(float(m), np.array(mean_x), mean_y, spread_xx, np.array(spreads(xty)))
    hessian = 2 * scale * np.array([to_floats(row) for row in xtx])
    if not np.isfinite(hessian).all():
        raise InputError("descent.beyond_floats")
    rank = len(xtx) - len(equations.minimisers.flat)
    return data, _directions(hessian, rank), equations.minimisers.nearest(start)


def _directions(hessian: NDArray[np.float64], rank: int) -> list[Direction]:
    """Parameters that never meet in a slope are solved apart, so that rounding cannot mix them."""
    linked = np.linalg.matrix_power((hessian != 0) | np.eye(len(hessian), dtype=bool), len(hessian))
    found: list[Direction] = []
    for group in np.unique(linked, axis=0):
        curvatures, parts = np.linalg.eigh(hessian[np.ix_(group, group)])
        vectors = np.zeros((len(curvatures), len(hessian)))
        vectors[:, group] = parts.T
        found += map(Direction, curvatures.tolist(), vectors.tolist())
    # The exact rank, not the rounded eigenvalues, says how many directions are flat.
    return [
        Direction(max(curvature, sys.float_info.min) if k < rank else 0.0, vector)
        for k, (curvature, vector) in enumerate(sorted(found, reverse=True))
    ]


def _split(theta: Sequence[float]) -> tuple[book.Value, float]:
    """w and b. A single weight stays a plain float, which is far quicker than an array."""
    return theta[0] if len(theta) == 2 else np.array(theta[:-1]), theta[-1]


def loss_scale(loss: str, m: int) -> Fraction:
    """`book.loss_scale`, exactly, for a name that may be wrong."""
    if loss not in book.LOSSES:
        raise InputError("descent.loss")
    return Fraction(book.loss_scale(loss, Fraction(m)))


def to_floats(values: Sequence[Fraction]) -> list[float]:
    """The nearest floats, unless one would overflow or lose its digits."""
    try:
        floats = [float(value) for value in values]
    except OverflowError:
        raise InputError("descent.beyond_floats") from None
    if any(abs(near) < sys.float_info.min and value for near, value in zip(floats, values, strict=True)):
        raise InputError("descent.beyond_floats")
    return floats


def _read_rate(rate: Number) -> float:
    try:
        exact = to_fraction(rate)
    except InputError as error:
        raise InputError("descent.rate") from error
    if exact <= 0:
        raise InputError("descent.rate")
    return to_floats([exact])[0]
