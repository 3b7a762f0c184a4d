"""Columns that follow from others but for their floats' rounding, such as inches * 2.54 beside inches.

Taken exactly, such a column would be fitted to its rounding errors, with weights like 7e13.
"""

import heapq
from collections.abc import Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import cache

import numpy as np

from lsq_core.exact.column import Array, Column

_WORKING_DIGITS = 120
_BEYOND_REACH = Decimal("1e-50")  # a smaller share of a column is left to the exact solver
_MOST_INHERITED = Decimal("1e-4")  # of a rounded column, the share that may have been lost to cancellation
_MOST_PRINTED_DIGITS = 20  # numpy.savetxt writes 19
_VALUES_CHECKED = 50


def rounding_of(column: Column) -> float:
    """How far off each value may be, as a share of its size. It is 0 unless the column shows rounding.

    It does if its longest values use all the digits of a float, and are what floats print as.
    """
    floats = np.finfo(column.float_type or np.float64)
    if _is_short(column) or not column.is_decimal:
        return 0
    to_decimal = 10 ** column.denominator.bit_length() // column.denominator
    lengths = [len(str(abs(integer) * to_decimal).rstrip("0")) for integer in column.integers.tolist()]
    rows = heapq.nlargest(_VALUES_CHECKED, range(len(lengths)), key=lengths.__getitem__)
    longest = {column.at(row): lengths[row] for row in rows if lengths[row] >= floats.precision}
    whole_below = 2 ** (floats.nmant + 1) if column.float_type else np.inf
    if all(value.denominator == 1 and abs(value) <= whole_below for value in longest):
        return 0
    digits = max(longest.values())
    if floats.dtype == np.float64 and not _printed_from_floats(longest, column.float_type is not None):
        return 0
    return max(2 * float(floats.eps), 5 * 10.0**-digits)


def _is_short(column: Column) -> bool:
    """A quick answer for most measured data."""
    return bool(column.bound < 10 ** (np.finfo(column.float_type or np.float64).precision - 1))


def _printed_from_floats(lengths: dict[Fraction, int], given_as_floats_or_text: bool) -> bool:
    """Fractions are meant exactly, unless they spell out a float's noise, as a file's 0.10000000000000001."""
    if max(lengths.values()) > _MOST_PRINTED_DIGITS or max(map(abs, lengths)) > np.finfo(float).max:
        return False
    padded = [value for value in lengths if value != Fraction(repr(float(value)))]
    printed = all(value == Fraction(f"{float(value):.{lengths[value] - 1}e}") for value in padded)
    return printed and (given_as_floats_or_text or bool(padded))


def near_dependencies(
    gram: Sequence[Sequence[int]], columns: Sequence[Column | None]
) -> dict[int, dict[int, Fraction]]:
    """For each column that earlier ones reproduce to within rounding but not exactly: their weights.

    `gram` is any multiple of XᵀX, and None stands for the column of ones.
    """
    if all(column is None or _is_short(column) for column in columns):
        return {}

    @cache
    def rounding(j: int) -> Decimal:
        column = columns[j]
        return Decimal(rounding_of(column) if column else 0)

    kinds = [np.finfo(column.float_type if column and column.float_type else float) for column in columns]
    finest = [Decimal(2 * float(kind.eps)) for kind in kinds]
    coarsest = [Decimal(5 * 10.0**-kind.precision) for kind in kinds]

    found = {}
    with localcontext(Context(prec=_WORKING_DIGITS)):
        products = np.array([[+Decimal(entry) for entry in row] for row in gram])
        lengths = [square.sqrt(Context(prec=10)) for square in products.diagonal()]
        kept: list[int] = []
        inverse = products[:0, :0]  # of the kept columns' XᵀX
        for j in range(len(gram)):
            weights = inverse @ products[kept, j]
            unexplained = products[j, j] - weights @ products[kept, j]
            terms = {j: lengths[j]} | {k: abs(w) * lengths[k] for k, w in zip(kept, weights, strict=True)}
            if unexplained <= (_BEYOND_REACH * sum(terms.values())) ** 2:
                continue
            # Looking at the values is slow, so first see whether even the coarsest rounding would do.
            if unexplained <= sum(coarsest[k] * size for k, size in terms.items()) ** 2:
                own = sum(rounding(k) * size for k, size in terms.items())
                # Subtracting two short floats leaves their rounding in the difference.
                inherited = sum(finest[k] * size for k, size in terms.items() if not rounding(k))
                rounded_size = sum(size for k, size in terms.items() if rounding(k))
                tolerance = Decimal(own + min(inherited, _MOST_INHERITED * rounded_size))
                if unexplained <= tolerance**2:
                    found[j] = dict(zip(kept, _simplest_weights(weights, inverse, tolerance), strict=True))
                    continue
            border = np.array([*-weights, Decimal(1)])
            bordered = np.outer(border, border / unexplained)
            bordered[:-1, :-1] += inverse
            kept, inverse = [*kept, j], bordered
    return found


def _simplest_weights(weights: Array, inverse: Array, tolerance: Decimal) -> list[Fraction]:
    """2.54 and 0, not 2.5400000000000003 and −2e−14. As each is settled, the rest are fitted again."""
    settled = {}
    for k in np.argsort(weights**2 / inverse.diagonal()).tolist():  # those nearest zero first
        leeway = tolerance * inverse[k, k].sqrt()
        settled[k] = simple = _simplest(weights[k], Fraction(leeway))
        pull = inverse[k] / inverse[k, k]
        weights = weights + pull * (Decimal(simple.numerator) / simple.denominator - weights[k])
        inverse = inverse - np.outer(pull, inverse[k])
    return [settled[k] for k in range(len(weights))]


def _simplest(value: Decimal, leeway: Fraction) -> Fraction:
    """The decimal or fraction within `leeway` that takes the fewest digits."""
    exact = Fraction(value)
    if abs(exact) <= leeway:
        return Fraction(0)
    for digits in range(1, _WORKING_DIGITS):
        for simple in (
            Fraction(Context(prec=digits).plus(value)),
            exact.limit_denominator(10 ** (digits // 3)),
        ):
            if abs(simple - exact) <= leeway:
                return simple
    return exact
