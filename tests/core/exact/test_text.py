from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lsq_core.exact import read_columns, to_fraction
from lsq_core.exact.text import from_text, to_texts
from lsq_core.formatting import exact_text


def test_takes_what_files_usually_hold():
    rng = np.random.default_rng(4)
    values = (rng.normal(size=2000) * 10.0 ** rng.integers(-30, 30, size=2000)).tolist()
    cells = [*map(repr, values), "0", "-0.000", "+.5", "7.", "1E3", "999999999999999999", "0" * 25 + "1"]
    assert from_text(",".join(cells)).fractions() == [Fraction(cell) for cell in cells]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.text("0123456789" * 2 + "+-.eE /", max_size=6), min_size=1, max_size=2))
@example(["1e2e3"])
@example(["1", ""])
@example(["1e", "2"])
@example(["1e2.5"])
@example(["9" * 19])
@example(["18446744073709551617"])
@example(["1e101"])
@example(["1\x00"])
@example(["\ud800"])
def test_either_declines_or_agrees_with_the_one_parser(cells):
    column = from_text(",".join(cells))
    assert column is None or column.fractions() == [to_fraction(cell) for cell in cells]


def test_a_decimal_comma_does_not_part_a_cell():
    assert read_columns(["1,5", "2"], "x")[0].fractions() == [1.5, 2]


@pytest.mark.parametrize("seed", range(40))
def test_a_column_is_written_as_each_of_its_values_would_be(seed):
    rng = np.random.default_rng(seed)
    digits = rng.integers(-(10**18) + 1, 10**18, size=100) // 10 ** rng.integers(seed % 18, 19, size=100)
    powers = rng.integers(-seed - 2, seed + 1, size=100)
    for cells in (
        [f"{each}e{power}" for each, power in zip(digits, powers, strict=True)],
        [f"{each}e{powers[0]}" for each in digits],
        digits * 10.0**powers,
        [Fraction(2**63 - 1, 10**seed), Fraction(1, 10**seed)],
        [0, 2**63 - 1, -(2**63) + seed, *digits.tolist()],
        [Fraction(int(each), seed + 1) for each in digits],
    ):
        (column,) = read_columns(cells, "x")
        assert to_texts(column) == [exact_text(value) for value in column.fractions()]
