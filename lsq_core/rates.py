"""Learning rates, from the Hessian's directions, steepest first. For any number of features."""

from collections.abc import Sequence

from lsq_core.book import Value
from lsq_core.bowls import Direction
from lsq_core.operations import NUMBERS, Operations


def max_rate(directions: Sequence[Direction]) -> Value:
    """2/λmax. Below it, descent arrives from any start."""
    return 2 / directions[0].curvature


def best_rate(directions: Sequence[Direction], ops: Operations = NUMBERS) -> Value:
    """2/(λmax + λmin), the best for the worst start. A flat direction needs no progress, and is left out."""
    largest = smallest = directions[0].curvature
    for curvature, _ in directions[1:]:
        smallest = ops.where(curvature > 0, curvature, smallest)
    return 2 / (largest + smallest)


def round_rates(bound: Value, ops: Operations = NUMBERS) -> dict[str, Value]:
    """A round rate for each pace. "safe" is the default rate everywhere.

    >>> round_rates(0.029844)
    {'safe': 0.02, 'below': 0.028, 'above': 0.03}
    """
    return {
        "safe": round_down(0.7 * bound, 1, ops),
        "below": round_down(0.95 * bound, 2, ops),
        "above": -round_down(-1.001 * bound, 2, ops),
    }


def rival_rate(best: Value, ops: Operations = NUMBERS) -> Value:
    """The default for the second run in a race: a round rate near the best."""
    return round_down(best, 2, ops)


def round_down(value: Value, digits: int, ops: Operations = NUMBERS) -> Value:
    """To that many significant digits."""
    exponent = ops.floor(ops.log10(abs(value))) + 1 - digits
    return ops.decimal(ops.floor(value / ops.decimal(1, exponent)), exponent)
