from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_core.exact.floats import from_floats


def assert_shortest(values):
    values = np.asarray(values, dtype=float)
    assert from_floats(values).fractions() == [Fraction(repr(value)) for value in values.tolist()]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1))
def test_any_floats(values):
    assert_shortest(values)


@pytest.mark.parametrize("size", [1e-30, 1e-6, 1, 1e9, 1e15, 1e17, 1e23, 1e190])
def test_full_precision_over_more_than_one_block(size):
    assert_shortest(np.random.default_rng(1).normal(size=9000) * size)


def test_random_bit_patterns():
    values = np.frombuffer(np.random.default_rng(2).bytes(8 * 5000))
    assert_shortest(values[np.isfinite(values)])


@pytest.mark.parametrize("base", [2.0, 10.0])
def test_powers_and_their_neighbours(base):
    powers = base ** np.arange(-220, 220)
    assert_shortest([*powers, *np.nextafter(powers, 0), *np.nextafter(powers, np.inf), 0.0, -0.0])


def test_ties_between_two_decimals():
    odd = 2 * np.random.default_rng(3).integers(2**40, 2**52, size=4000) + 1
    assert_shortest(odd / 2.0 ** (np.arange(4000) % 16 - 6))


def test_a_late_value_with_more_places():
    assert_shortest([1, 2.5, 3.125, 0.1 + 0.2, 4])
    assert_shortest([1, 2.5, 3.00000000001, 4])


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_declines_what_is_not_finite(bad):
    assert from_floats(np.array([1e300, bad, 2.0])) is None
