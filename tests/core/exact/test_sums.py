from fractions import Fraction
from operator import mul

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_core.exact import product_sums, read_columns
from lsq_core.limits import MAX_ROWS


def summed(*columns):
    numerators, denominator = product_sums([read_columns(column, "x")[0] for column in columns])
    return [[Fraction(numerator, denominator) for numerator in row] for row in numerators]


def one_by_one(*columns):
    exact = [[1] * len(columns[0]), *([Fraction(str(value)) for value in column] for column in columns)]
    return [[sum(map(mul, left, right)) for right in exact] for left in exact]


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.floats(allow_nan=False, allow_infinity=False),
            st.floats(-100, 100),
            st.integers(-(2**63), 2**63 - 1),
            st.integers(-(10**60), 10**60),
            st.fractions(-1000, 1000, max_denominator=1000),
        ),
        min_size=1,
        max_size=12,
    )
)
def test_agrees_with_plain_fractions(rows):
    columns = list(zip(*rows, strict=True))
    assert summed(*columns) == one_by_one(*columns)


@pytest.mark.parametrize("value", [10**12 - 1, -(10**12), 10**12 + 1, 2**63 - 1, -(2**63)])
def test_the_largest_limbs_in_every_row_do_not_overflow(value):
    m = MAX_ROWS
    assert summed(np.full(m, value)) == [[m, m * value], [m * value, m * value**2]]


@pytest.mark.parametrize("size", [2**25, 2**26 - 5, 2**26 + 1, 2**27 + 1])
def test_either_side_of_where_floats_stop_being_exact(size):
    columns = [size, size + 1], [size + 2, 1], [1, 2**39 + 1]
    assert summed(*columns) == one_by_one(*columns)


def test_blocks_that_need_different_limbs():
    rng = np.random.default_rng(5)
    growing = rng.normal(size=8300) * np.where(np.arange(8300) < 8192, 1e-9, 1e20)
    columns = growing.tolist(), rng.uniform(-50, 50, size=8300).round(3).tolist()
    assert summed(*columns) == one_by_one(*columns)
