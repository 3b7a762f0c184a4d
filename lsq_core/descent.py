"""Gradient descent, θ ← θ − η∇, with a verdict that comes from the Hessian and not from watching the loss."""

import math
import sys
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from lsq_core import book, kernels
from lsq_core.bowls import LinearBowl, LineBowl, Point, to_floats
from lsq_core.errors import InputError
from lsq_core.exact import Number, Values, read_vector, to_fraction
from lsq_core.limits import MAX_STEPS
from lsq_core.linear import NormalEquations, normal_equations


@dataclass(frozen=True, eq=False)
class Descent:
    """A run of gradient descent. The arrays are read-only and always finite.

    `path` has a row per iterate from the start, b last, and `losses` the loss at each. A run that would
    overflow ends early. `minimum` is the minimiser nearest the start: where any rate below `max_rate` leads.
    """

    path: NDArray[np.float64]
    losses: NDArray[np.float64]
    minimum: tuple[float, ...]
    rate: float
    max_rate: float

    @property
    def status(self) -> str:
        """The verdict on the last iterate, which is the first of these that holds:

        "converged": it agrees with `minimum` to the digits that `show` prints;
        "diverging": the rate is above `max_rate`; "oscillating": it is `max_rate`; "running".
        """
        return self.status_at(-1)

    def status_at(self, step: int) -> str:
        """The verdict on any iterate."""
        agreements = map(kernels.agrees, self.path[step].tolist(), self.minimum, self._last_digits)
        return kernels.descent_status(list(agreements).count(False), self.rate, self.max_rate)

    @cached_property
    def _last_digits(self) -> list[float]:
        sizes = map(kernels.size_of, self.minimum, np.abs(self.path).max(axis=0).tolist())
        return [kernels.last_digit(max(size, sys.float_info.min)) for size in sizes]


def descend(
    X: Values,
    y: Values,
    rate: Number = 0.02,
    steps: int = 100,
    loss: str = "sse",
    start: Values | None = None,
) -> Descent:
    """Take `steps` steps down the loss from `start` = (w…, b), or from zero.

    X is one feature, or a row of features per sample. `loss` is the sum of squared residuals ("sse"),
    that over m ("mse"), or that over 2m ("half_mse").

    >>> x, y = [0, 1, 2, 3, 4], [1, 4, 5, 4, 6]
    >>> run = descend(x, y, rate=0.02, steps=3)
    >>> run.path.round(3).tolist(), run.status
    ([[0.0, 0.0], [2.0, 0.8], [1.28, 0.64], [1.488, 0.8]], 'running')
    >>> round(run.max_rate, 6), descend(x, y, rate=0.03).status
    (0.029844, 'diverging')
    """
    return descend_on(normal_equations(X, y), rate, steps, loss, start)


def descend_on(
    equations: NormalEquations, rate: Number, steps: int, loss: str, start: Values | None = None
) -> Descent:
    """`descend`, for data that have been summed already, with an intercept."""
    step_size = _read_rate(rate)
    if not isinstance(steps, Integral) or not 0 <= steps <= MAX_STEPS:
        raise InputError("descent.steps", {"limit": MAX_STEPS})
    size = len(equations.xty)
    origin = [Fraction(0)] * size if start is None else read_vector(start, "start")
    if len(origin) != size:
        raise InputError("descent.start", {"count": len(origin), "expected": size})
    bowl = (LineBowl if size == 2 else LinearBowl)(equations, float(loss_scale(loss, equations.m)), origin)

    theta: Point = to_floats(origin)
    path, losses = np.empty((steps + 1, size)), np.empty(steps + 1)
    length = 0
    with np.errstate(all="ignore"):
        while length <= steps and math.isfinite(height := bowl.loss(theta)):
            path[length], losses[length] = theta, height
            theta = bowl.step(theta, step_size)
            length += 1
    if not length or not bowl.max_rate > 0:
        raise InputError("descent.beyond_floats")

    path, losses = path[:length], losses[:length]
    path.flags.writeable = losses.flags.writeable = False
    return Descent(path, losses, tuple(bowl.minimum), step_size, bowl.max_rate)


def loss_scale(loss: str, m: int) -> Fraction:
    """What the sum of squared residuals is multiplied by. The minimiser is the same; the safe rate is not."""
    if loss not in book.LOSSES:
        raise InputError("descent.loss")
    return Fraction(book.loss_scale(loss, Fraction(m)))


def _read_rate(rate: Number) -> float:
    try:
        exact = to_fraction(rate)
    except InputError as error:
        raise InputError("descent.rate") from error
    if exact <= 0:
        raise InputError("descent.rate")
    return to_floats([exact])[0]
