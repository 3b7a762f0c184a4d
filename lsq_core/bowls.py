"""The loss as descent sees it: its slope, its height and its directions, in floats.

The sums are taken about the means, so that nothing large cancels when x is near 1e9. With one feature, w and
the sums are numbers. With several they are arrays, and `dot` is numpy's. Either may hold symbols instead.
"""

from collections.abc import Callable, Sequence
from operator import mul
from typing import NamedTuple, TypeAlias

from lsq_core import book
from lsq_core.book import Sums, Value
from lsq_core.operations import NUMBERS, TINY, Operations

Dot: TypeAlias = Callable[[Value, Value], Value]


class Centred(NamedTuple):
    """m, x̄, ȳ, Sxx and Sxy: worked out exactly, then each rounded to a float."""

    m: Value
    mean_x: Value
    mean_y: Value
    spread_xx: Value
    spread_xy: Value


class Direction(NamedTuple):
    """An eigenvalue λ of the Hessian, and its eigenvector, with b last. A step multiplies the error along
    it by 1 − ηλ."""

    curvature: Value
    vector: Sequence[Value]


def centred(sums: Sums) -> Centred:
    return Centred(sums.m, book.mean_x(sums), book.mean_y(sums), book.spread_xx(sums), book.spread_xy(sums))


def gradient(data: Centred, scale: Value, w: Value, b: Value, dot: Dot = mul) -> tuple[Value, Value]:
    """(3.5) and (3.6) about the means: ∂E/∂b = 2m(f(x̄) − ȳ), and ∂E/∂w = 2(Sxx·w − Sxy) + x̄·∂E/∂b."""
    m, mean_x, mean_y, spread_xx, spread_xy = data
    by_b = 2 * m * (dot(mean_x, w) + b - mean_y)
    by_w = 2 * (dot(spread_xx, w) - spread_xy) + mean_x * by_b
    return by_w * scale, by_b * scale


def step(data: Centred, scale: Value, rate: Value, w: Value, b: Value, dot: Dot = mul) -> tuple[Value, Value]:
    """The next w and b. Both slopes are taken at the old point, from the data's sums alone."""
    by_w, by_b = gradient(data, scale, w, b, dot)
    return book.update(w, rate, by_w), book.update(b, rate, by_b)


def height(
    data: Centred, scale: Value, best_w: Value, least: Value, w: Value, b: Value, dot: Dot = mul
) -> Value:
    """The loss, as E* + Sxx(w − w*)² + m(f(x̄) − ȳ)². It only reports on a run, and steers nothing.

    No term is negative, so a nearly perfect fit keeps its digits, which (3.4) in floats would not.
    """
    away, lift = w - best_w, dot(data.mean_x, w) + b - data.mean_y
    # Along a flat direction, rounding can leave the middle term just below zero.
    return scale * (least + abs(dot(away, dot(data.spread_xx, away))) + data.m * (lift * lift))


def nearest_minimum(sums: Sums, w: Value, b: Value, ops: Operations = NUMBERS) -> tuple[Value, Value]:
    """The best line nearest (w, b), exactly. It is (3.7) and (3.8), unless every x is the same.

    Then descent cannot move along the level valley, and ends at the foot of the perpendicular to it.
    """
    mean_x, unique = book.mean_x(sums), book.spread_xx(sums) > 0
    above = ops.where(unique, book.spread_xy(sums), w + mean_x * (book.mean_y(sums) - b))
    below = ops.where(unique, book.spread_xx(sums), 1 + mean_x**2)
    return above / below, book.best_b(sums, above / below)


def holding_b(sums: Sums, b: Value, ops: Operations = NUMBERS) -> Sums:
    """The sums of a round bowl that agrees with E along the slice at this b, and has its bottom there.

    Descent on it never moves b, and has the slice's own bound: it is descent in w alone.

    >>> along_w = holding_b(Sums(5, 10, 20, 30, 50, 94), 2)
    >>> book.loss(along_w, 0, 2), book.gradient(along_w, 0, 2), book.curvature(along_w)
    (34, (-60, 0), (60, 0, 60))
    """
    m = ops.where(sums.xx > 0, sums.xx, sums.m)
    return Sums(m, 0, m * b, sums.xx, sums.xy - b * sums.x, book.loss(sums, 0, b) + m * b**2)


def directions(data: Centred, scale: Value, ops: Operations = NUMBERS) -> list[Direction]:
    """With one feature: across the valley, where the loss curves most, and then along it."""
    m, mean_x, _, spread_xx, _ = data
    offset = m * (mean_x * mean_x)
    difference, B = offset - m + spread_xx, 2 * m * mean_x  # (A − C)/2 and B
    root = _hypotenuse(difference, B, ops)
    largest = offset + m + spread_xx + root
    # As AC − B² over the largest: subtracting the root would leave 0 for x far from the origin.
    smallest = 4 * m * (spread_xx / largest)

    # The eigenvector is (λ − C, B), or equally (B, λ − A). Take the form in which nothing cancels.
    tilt = B / ops.max(abs(difference) + root, TINY)
    along_w, along_b = ops.where(difference >= 0, 1, tilt), ops.where(difference >= 0, tilt, 1)
    return [Direction(scale * largest, (along_w, along_b)), Direction(scale * smallest, (-along_b, along_w))]


def _hypotenuse(p: Value, q: Value, ops: Operations) -> Value:
    """√(p² + q²), with no square that could overflow."""
    longer = ops.max(ops.max(abs(p), abs(q)), TINY)
    p, q = p / longer, q / longer
    return ops.sqrt(p * p + q * q) * longer
