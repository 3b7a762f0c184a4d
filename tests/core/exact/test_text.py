from fractions import Fraction

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lsq_core.exact import to_fraction
from lsq_core.exact.text import from_text


def test_takes_what_files_usually_hold():
    rng = np.random.default_rng(4)
    values = (rng.normal(size=2000) * 10.0 ** rng.integers(-30, 30, size=2000)).tolist()
    cells = [*map(repr, values), "0", "-0.000", "+.5", "7.", "1E3", "999999999999999999", "0" * 25 + "1"]
    assert from_text(cells).fractions() == [Fraction(cell) for cell in cells]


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
    column = from_text(cells)
    assert column is None or column.fractions() == [to_fraction(cell) for cell in cells]
