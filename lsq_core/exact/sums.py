"""Every Σ that least squares needs, exactly, at the speed of numpy's dot product.

An int64 dot product wraps around, but its last 64 bits are right. A float one rounds, but its leading bits
are right. Together they give the whole sum, provided that the float is off by less than 2**63. So integers
are cut into limbs of at most 12 digits and summed in blocks of 8,192, which keeps that error below 2**53.
No partial sum of products passes the product of the two lengths. Below 2**53, the float alone is exact.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from lsq_core.exact.column import Array, Column, common_denominator

_LIMB_DIGITS = 12
_BASE = 10**_LIMB_DIGITS
_BLOCK = 8192
_WRAP = 2**64
_EXACT_IN_FLOATS = 0.99 * 2.0**53  # the lengths are themselves rounded
_ONES = np.ones(_BLOCK, dtype=np.int64)
_FLOAT_ONES = np.ones(_BLOCK)


def product_sums(columns: Sequence[Column]) -> tuple[list[list[int]], int]:
    """ZᵀZ as numerators and their one denominator, where Z is a column of ones followed by `columns`.

    For x and y that is [[m, Σx, Σy], [Σx, Σx², Σxy], [Σy, Σxy, Σy²]].

    >>> from lsq_core.exact import read_columns
    >>> product_sums(read_columns([0.1, 0.3], "x"))
    ([[200, 40], [40, 10]], 100)
    """
    m = len(columns[0].integers)
    common = common_denominator([column.denominator for column in columns], "X, y")
    sums = [[0] * (len(columns) + 1) for _ in range(len(columns) + 1)]
    sums[0][0] = m * common**2
    for start in range(0, m, _BLOCK):
        earlier = [(0, common, _ONES[: m - start], _FLOAT_ONES[: m - start], float(_BLOCK))]
        for i, column in enumerate(columns, start=1):
            worth = common // column.denominator
            for limb in _limbs(column, slice(start, start + _BLOCK)):
                floats = limb.astype(np.float64)
                squares = float(floats.dot(floats))
                sums[i][i] += worth * worth * _dot(limb, limb, squares, squares * squares)
                for j, other_worth, other, other_floats, other_squares in earlier:
                    rounded = floats.dot(other_floats)
                    term = worth * other_worth * _dot(limb, other, rounded, squares * other_squares)
                    sums[i][j] += term
                    sums[j][i] += term
                earlier.append((i, worth, limb, floats, squares))
                worth *= _BASE
    return sums, common**2


def _dot(left: Array, right: Array, rounded: float, squared_bound: float) -> int:
    """The integer that ends in the bits of the int64 dot product and lies nearest to the float one."""
    if squared_bound < _EXACT_IN_FLOATS**2:
        return int(rounded)
    low = int(left.dot(right))
    return low + (int(rounded) - low + _WRAP // 2) // _WRAP * _WRAP


def _limbs(column: Column, rows: slice) -> Iterator[Array]:
    """The numerators of these rows in base 10**12, lowest limb first."""
    integers = column.integers[rows]
    if column.shifts is None:
        return _cut(integers, column.bound)

    # A shift moves a number up by whole limbs, and what is left of it pushes digits out of the lowest limb.
    moves, push = np.divmod(column.shifts[rows], _LIMB_DIGITS)
    high, low = np.divmod(integers, 10 ** (_LIMB_DIGITS - push))
    pieces = [low * 10**push, *_cut(high, column.bound)]
    limbs = np.zeros((moves.max() + len(pieces), len(integers)), dtype=np.int64)
    for k, piece in enumerate(pieces):
        limbs[moves + k, np.arange(len(integers))] = piece
    return iter(limbs[: np.flatnonzero(limbs.any(axis=1)).max(initial=0) + 1])


def _cut(integers: Array, bound: int) -> Iterator[Array]:
    """Limbs of these integers, lowest first. The highest carries the sign."""
    while bound > _BASE:
        yield (integers % _BASE).astype(np.int64, copy=False)
        integers, bound = integers // _BASE, bound // _BASE
    yield integers.astype(np.int64, copy=False)
