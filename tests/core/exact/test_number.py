from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_core import InputError
from lsq_core.exact import to_fraction


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (0.1, "1/10"),
        (np.float32(0.1), "1/10"),
        (np.float64(-2.3), "-23/10"),
        (np.uint64(2**64 - 1), 2**64 - 1),
        (np.True_, 1),
        (Decimal("1.10"), "11/10"),
        (Decimal("0e999999999"), 0),
        (Fraction(1, 3), "1/3"),
        (" -1 / 3 ", "-1/3"),
        ("1.5/0.25", 6),
        ("−.5", "-1/2"),
        ("+5.", 5),
        ("１２", 12),
        ("1E100", 10**100),
        ("-1e-100", Fraction(-1, 10**100)),
        ("0e999999999", 0),
        ("1" + "0" * 60, 10**60),
        ("0." + "9" * 40, 1 - Fraction(1, 10**40)),
        (5e-324, Fraction(5, 10**324)),
    ],
)
def test_reads(value, expected):
    assert to_fraction(value) == Fraction(expected)


REFUSED = {
    "not_a_number": [
        *["", " ", ".", "-", "e5", "1e", "1_000", "0x10", "--1", "²", "x" * 10**6],
        *[None, 1j, b"1", [1], np.timedelta64(1, "s"), np.datetime64("2020")],
    ],
    "calculation": ["1/2/3"],
    "several": ["1 2"],
    "not_finite": ["nan", "-Infinity", float("inf"), np.float32("nan"), Decimal("sNaN")],
    "zero_denominator": ["1/0", "0/0.0"],
    "too_many_digits": ["1" * 41, "1" * 10**6, "0." + "0" * 10**6 + "1"],
    "out_of_range": ["1e999999999", "1e-999999999", "1.1e100", "9e-101", "1e60/1e-60", "1e" + "9" * 600],
    "too_long": [10**5000, Fraction(1, 10**700), Decimal("1e999999999"), Decimal("1e-999999999")],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refuses_and_names_the_cause(cause):
    for value in REFUSED[cause]:
        with pytest.raises(InputError) as caught:
            to_fraction(value)
        assert caught.value.code == f"number.{cause}"
        assert len(str(caught.value)) < 160


def test_overlong_text_is_never_read_by_its_beginning():
    with pytest.raises(InputError):
        to_fraction("1e" + "0" * 800 + "5")


@settings(derandomize=True, deadline=None)
@given(st.from_regex(r"[+-]?[0-9]{1,15}(\.[0-9]{0,15})?([eE][+-]?[0-7]?[0-9])?", fullmatch=True))
def test_text_agrees_with_the_standard_library(text):
    assert to_fraction(text) == Fraction(text)
