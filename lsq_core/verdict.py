"""What is true of one iterate of descent. It is read from the Hessian's directions, not from the loss.

`theta`, `minimum`, `reach` and `allowance` have an entry per parameter, b last: floats or symbols.
"""

import sys
from collections.abc import Sequence
from functools import reduce
from operator import add, and_, mul

from lsq_core.book import Cases, Value
from lsq_core.bowls import Centred, Direction, Dot
from lsq_core.formatting import LEAST_DECIMALS, PLAIN_EXPONENTS, SIGNIFICANT_DIGITS
from lsq_core.operations import NUMBERS, TINY, Operations

NEGLIGIBLE = 1e-12
"""A difference this small, as a share of the numbers it lies between, may be no more than their rounding."""

_ROUNDING_PER_STEP = 2 * sys.float_info.epsilon

Vector = Sequence[Value]


def statuses(converged: Value, swing: Value) -> Cases:
    """The verdict, given the values of `converged` and `swing`."""
    return [
        ("converged", converged),
        ("diverging", swing > 2 * (1 + NEGLIGIBLE)),
        ("oscillating", _never_shrinks(swing)),
        ("running", swing < 2),
    ]


def lucky(converged: Value, swing: Value, rate: Value, directions: Sequence[Direction]) -> Value:
    """Whether the run arrives, or is on its way, at a rate that would fail after the slightest nudge."""
    arriving = converged | (swing < 2 * (1 - NEGLIGIBLE))
    return arriving & _never_shrinks(rate * directions[0].curvature)


def _never_shrinks(swing: Value) -> Value:
    # A rate typed as the bound's own digits differs from it by rounding alone.
    return swing >= 2 * (1 - NEGLIGIBLE)


def swing(
    theta: Vector, minimum: Vector, rate: Value, directions: Sequence[Direction], ops: Operations = NUMBERS
) -> Value:
    """ηλ of the steepest direction along which the error has a part, or 0 if there is no error.

    A step multiplies that part by 1 − ηλ: above 1 the run zig-zags, and above 2 it diverges.
    """
    steepest = 0
    for curvature, vector in reversed(directions):
        entries = list(zip(vector, theta, minimum, strict=True))
        part = reduce(add, (along * (value - target) for along, value, target in entries))
        size = reduce(add, (abs(along) * (abs(value) + abs(target)) for along, value, target in entries))
        steepest = ops.where(abs(part) > NEGLIGIBLE * size, rate * curvature, steepest)
    return steepest


def converged(
    theta: Vector, minimum: Vector, reach: Vector, allowance: Vector, ops: Operations = NUMBERS
) -> Value:
    """Whether every parameter agrees with the minimum to the digits shown, or to within its `allowance`.

    `reach` is the largest size that each parameter has had so far.
    """
    agreements = (
        _rounds_alike(value, target, last_digit(target, largest, ops), ops) | (abs(value - target) <= room)
        for value, target, largest, room in zip(theta, minimum, reach, allowance, strict=True)
    )
    return reduce(and_, agreements)


def last_digit(target: Value, reach: Value, ops: Operations = NUMBERS) -> Value:
    """The place value of the last digit shown of `target`. Zero has none, and borrows that of `reach`."""
    size = ops.max(ops.where(abs(target) > 0, abs(target), ops.min(reach, 10)), TINY)
    exponent = ops.floor(ops.log10(size))
    place = exponent + 1 - SIGNIFICANT_DIGITS
    return ops.decimal(1, ops.where(exponent < PLAIN_EXPONENTS.stop, ops.min(place, -LEAST_DECIMALS), place))


def _rounds_alike(value: Value, target: Value, unit: Value, ops: Operations) -> Value:
    return abs(value / unit - ops.floor(target / unit + 0.5)) < 0.501  # a target on a tie may go either way


def allowances(
    data: Centred, best_w: Value, best_b: Value, share: Value, dot: Dot = mul
) -> tuple[Value, Value]:
    """How near w and b can get in floats: `share` of the terms that cancel in each slope, over its curvature.

    So b = 1e−17 beside w = 0.1 is out of reach, unless x is centred and the two never meet in a sum.
    """
    m, mean_x, _, spread_xx, _ = data
    in_b = dot(abs(mean_x), abs(best_w)) + abs(best_b)
    in_w = dot(abs(spread_xx), abs(best_w)) + abs(mean_x) * (m * in_b)
    own_spread = spread_xx if dot is mul else spread_xx.diagonal()
    return in_w / (own_spread + mean_x * mean_x * m + TINY) * share, in_b * share


def rounding_share(rate: Value, directions: Sequence[Direction], ops: Operations = NUMBERS) -> Value:
    """The relative error at which a step gains no more than it loses to rounding, if that is negligible."""
    gain = reduce(ops.min, (1 - abs(1 - rate * curvature) for curvature, _ in directions))
    return _ROUNDING_PER_STEP / ops.max(gain, _ROUNDING_PER_STEP / NEGLIGIBLE)
