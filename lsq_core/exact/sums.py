"""Every Σ that least squares needs, exactly, at the speed of one floating-point matrix product.

Each integer is cut into limbs of six digits. A block of 8,192 products of limbs sums to less than 2**53,
so floats add them without rounding. Python's integers then put the limbs together, and divide once.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

import numpy as np

from lsq_core.exact.column import Array, Column

_LIMB_DIGITS = 6
_BASE = 10**_LIMB_DIGITS
_BLOCK = 8192


def product_sums(columns: Sequence[Column]) -> list[list[Fraction]]:
    """ZᵀZ, where Z is a column of ones followed by `columns`.

    For x and y that is [[m, Σx, Σy], [Σx, Σx², Σxy], [Σy, Σxy, Σy²]].

    >>> from lsq_core.exact import read_columns
    >>> [[int(s) for s in row] for row in product_sums(read_columns([[1, 2], [3, 4]], "X"))]
    [[2, 4, 6], [4, 10, 14], [6, 14, 20]]
    """
    m = len(columns[0].integers)
    heights = [1, *map(_height, columns)]
    edges = [0, *accumulate(heights)]
    totals = np.zeros((edges[-1], edges[-1]), dtype=np.int64)
    for start in range(0, m, _BLOCK):
        limbs = np.empty((edges[-1], min(_BLOCK, m - start)))
        limbs[0] = 1
        for column, top, bottom in zip(columns, edges[1:], edges[2:], strict=False):
            _write_limbs(column, slice(start, start + _BLOCK), limbs[top:bottom])
        totals += (limbs @ limbs.T).astype(np.int64)

    weights = np.array([_BASE**k for height in heights for k in range(height)], dtype=object)
    half_joined = np.add.reduceat(totals * weights, edges[:-1], axis=1)
    joined = np.add.reduceat(half_joined.T * weights, edges[:-1], axis=1).tolist()
    scales = [1, *(column.denominator for column in columns)]
    for i, row in enumerate(joined):
        for j in range(i + 1):
            row[j] = joined[j][i] = Fraction(row[j], scales[i] * scales[j])
    return list(joined)


def _limb_count(bound: int) -> int:
    return -(-len(str(bound)) // _LIMB_DIGITS)


def _height(column: Column) -> int:
    room_to_shift = 0 if column.shifts is None else int(column.shifts.max()) // _LIMB_DIGITS + 1
    return _limb_count(column.bound) + room_to_shift


def _write_limbs(column: Column, rows: slice, limbs: Array) -> None:
    """Fill `limbs`, lowest first. Only the highest limb of a number carries its sign."""
    rest = column.integers[rows]
    if column.shifts is None:
        for limb in limbs[:-1]:
            rest, limb[:] = _cut(rest)
        limbs[-1] = rest
        return

    # A shift moves a number up by whole limbs, and multiplies it by what is left over.
    moves = column.shifts[rows] // _LIMB_DIGITS
    factors = 10 ** (column.shifts[rows] - moves * _LIMB_DIGITS)
    samples = np.arange(len(rest))
    count = _limb_count(column.bound)
    carry = np.zeros_like(rest)
    limbs[:] = 0
    for k in range(count):
        rest, low = _cut(rest) if k < count - 1 else (rest, rest)
        carry, limbs[moves + k, samples] = _cut(low * factors + carry)
    limbs[moves + count, samples] = carry


def _cut(integers: Array) -> tuple[Array, Array]:
    """divmod by the base; numpy's own is several times slower."""
    high = integers // _BASE
    return high, integers - high * _BASE
