"""Descent on a batch of the samples at each step: which samples, their gradient, and the verdict on the run.

The formulas are plain, as in `book`, so the browser runs them too.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq_core import rates
from lsq_core.book import Cases, Value
from lsq_core.bowls import Direction, Dot
from lsq_core.operations import NUMBERS, Operations
from lsq_core.verdict import NEGLIGIBLE, Vector

THROWN_OUT = 100
"""A loss this many times the first is no longer noise."""
NOISE_ROOM = 10
"""At a rate that may overshoot, a run hovers only while its loss is within this many times the least."""


def dealt(m: int, size: int, seed: int) -> Iterator[NDArray[np.intp]]:
    """The rows of each step's batch. The samples are shuffled, and dealt until too few are left for a batch.

    Seeds are stored in links, so this order is fixed for good. run/batches.js deals alike.

    >>> batches = dealt(5, 2, seed=1)
    >>> first, second = next(batches), next(batches)
    >>> len({*first, *second})
    4
    """
    rows, key = np.arange(m, dtype=np.uint32), _scrambled(np.array([seed], dtype=np.uint32))
    for epoch in count():
        order = np.argsort(_scrambled(_scrambled(key + epoch) + rows))
        yield from order[: m - m % size].reshape(-1, size)


def _scrambled(values: NDArray[Any]) -> NDArray[Any]:
    """MurmurHash3's last step. It keeps different 32-bit numbers different, so no two rows tie."""
    values = (values ^ (values >> 16)) * 0x85EBCA6B
    values = (values ^ (values >> 13)) * 0xC2B2AE35
    return np.asarray(values ^ (values >> 16))


def in_order(m: int, size: int) -> Iterator[NDArray[np.intp]]:
    """As on a blackboard: from the first sample to the last, and round again."""
    return (np.arange(first, first + size) % m for first in count(0, size))


def pulls(x: Value, y: Value, w: Value, b: Value, dot: Dot = mul) -> tuple[Value, Value]:
    """What a sample adds to half of (3.5) and to half of (3.6)."""
    error = dot(w, x) + b - y
    return error * x, error


def slope(total_pull: Value, scale: Value, m: Value, size: Value) -> Value:
    """The batch stands in for all m samples, so on average this is the slope of the whole loss."""
    return 2 * scale * (m / size) * total_pull


def sure_rate(
    directions: Sequence[Direction],
    longest: Value,
    scale: Value,
    m: Value,
    size: Value,
    ops: Operations = NUMBERS,
) -> Value:
    """Below this no batch can overshoot its own minimum. `longest` is the largest ‖x‖² of any sample.

    A batch's loss curves no more than m copies of that sample's would, nor than m/size times the whole.
    """
    return ops.max(1 / (scale * m * (longest + 1)), rates.max_rate(directions) * (size / m))


def is_noiseless(least: Value, first_loss: Value) -> Value:
    """Whether the best fit meets every sample. Only then do all batches agree on where to stop."""
    return least <= NEGLIGIBLE**2 * first_loss


def lost_in_noise(
    theta: Vector,
    step: Value,
    start: Vector,
    minimum: Vector,
    rate: Value,
    directions: Sequence[Direction],
    ops: Operations = NUMBERS,
) -> Value:
    """Whether `theta` is twice as far from the minimum as plain descent would be by this step."""
    left = 0
    for curvature, vector in directions:
        part = sum(along * (value - goal) for along, value, goal in zip(vector, start, minimum, strict=True))
        part = part * ops.min(abs(1 - rate * curvature), 1) ** step
        left = left + part * part / sum(along * along for along in vector)
    return sum((value - goal) * (value - goal) for value, goal in zip(theta, minimum, strict=True)) > 4 * left


def settles(lost: Value, loss: Value, least: Value) -> Value:
    """Whether what is left of the way is mostly noise, and the loss is down to the size of the least."""
    return lost & (loss <= 2 * least)


def statuses(
    converged: Value,
    settled: Value,
    losses: tuple[Value, Value, Value],
    rate: Value,
    sure: Value,
    bound: Value,
) -> Cases:
    """The verdict. `losses` are the first, the present and the least; `settled`, whether any step `settles`.

    Between the sure rate and the bound the outcome depends on the batches, so it is read from the loss.
    """
    first, loss, least = losses
    return [
        ("converged", converged),
        ("diverging", (rate > sure) & ((loss > THROWN_OUT * first) | ((rate > bound) & (loss > first)))),
        ("hovering", settled & ((rate < sure) | (loss <= NOISE_ROOM * least))),
        ("running", True),
    ]
