"""The normal equations solved without rounding, so that rank needs no tolerance."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

Vector: TypeAlias = tuple[Fraction, ...]


class Solutions(NamedTuple):
    """Every solution: `particular` plus any mixture of the `flat` directions.

    `flat` has a direction for each column that the columns before it can reproduce, under its index.
    """

    particular: Vector
    flat: dict[int, Vector]

    def nearest(self, point: Sequence[Fraction]) -> Vector:
        """The solution closest to `point`; closest to zero is the minimum-norm solution."""
        directions = list(self.flat.values())
        offset = [p - s for p, s in zip(point, self.particular, strict=True)]
        overlaps = [apply(directions, u) for u in directions]
        amounts = solve(overlaps, apply(directions, offset)).particular
        return tuple(s + dot(amounts, [u[j] for u in directions]) for j, s in enumerate(self.particular))


def dot(left: Sequence[Fraction], right: Sequence[Fraction]) -> Fraction:
    """The inner product."""
    return apply([left], right)[0]


def apply(rows: Sequence[Sequence[Fraction]], vector: Sequence[Fraction]) -> Vector:
    """A matrix times a vector. Reducing long fractions is slow, so each entry is reduced only once."""
    integers, denominator = _as_integers(vector)
    return tuple(
        Fraction(sum(a * b for a, b in zip(row, integers, strict=True)), row_denominator * denominator)
        for row, row_denominator in map(_as_integers, rows)
    )


def solve(gram: Sequence[Sequence[Fraction]], right: Sequence[Fraction]) -> Solutions:
    """Solve XᵀX·θ = Xᵀy, given XᵀX and Xᵀy.

    Gauss–Jordan elimination in Bareiss's form: every division is exact, so the entries stay integers.
    In XᵀX a zero pivot means a zero row, so no rows are ever swapped.

    >>> one = Fraction(1)
    >>> solve([[one, 2 * one], [2 * one, 4 * one]], [3 * one, 6 * one]).nearest([0, 0])
    (Fraction(3, 5), Fraction(6, 5))
    """
    rows = [_as_integers([*row, value])[0] for row, value in zip(gram, right, strict=True)]
    divisor = 1
    free = []
    for k in range(len(rows)):
        pivot_row, pivot = rows[k], rows[k][k]
        if not pivot:
            free.append(k)
            continue
        for i, row in enumerate(rows):
            if i != k:
                rows[i] = [(pivot * a - row[k] * p) // divisor for a, p in zip(row, pivot_row, strict=True)]
        divisor = pivot

    def direction(k: int) -> Vector:
        return tuple(Fraction(1) if i == k else Fraction(-row[k], divisor) for i, row in enumerate(rows))

    return Solutions(tuple(Fraction(row[-1], divisor) for row in rows), {k: direction(k) for k in free})


def _as_integers(row: Sequence[Fraction]) -> tuple[list[int], int]:
    common = math.lcm(*(value.denominator for value in row))
    return [value.numerator * (common // value.denominator) for value in row], common
