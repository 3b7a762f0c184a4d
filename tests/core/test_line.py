import subprocess
import sys
from dataclasses import FrozenInstanceError, astuple
from fractions import Fraction as F

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_core import curvature, fit_line

X, Y = np.array([1, 2, 3, 4, 5]), [1, 3, 2, 5, 4]
numbers = st.fractions(-20, 20, max_denominator=6) | st.integers(0, 1).map(F)


@pytest.mark.parametrize(
    ("x", "y", "w", "b", "sse"),
    [
        (range(5), [1, 4, 5, 4, 6], 1, 2, 4),
        (X, Y, "0.8", "0.6", "3.6"),
        (X + 1e9, Y, "0.8", "-799999999.4", "3.6"),
        (X.astype(np.int64) * 10**9, Y, "8e-10", "0.6", "3.6"),
        ([1, 2, 4, 5], [1, 3, 5, 4], "0.8", "0.85", "2.35"),
    ],
)
def test_known_lines(x, y, w, b, sse):
    line = fit_line(x, y)
    assert (line.w, line.b, line.sse, line.unique) == (F(w), F(b), F(sse), True)
    assert {type(value) for value in (line.w, line.b, line.sse, line.r2)} == {F}


def test_untidy_numbers():
    x = [-1, 0, 2, 3, 7]
    line = fit_line(x, [3, -2, 4, 1, 9])
    assert (line.w, line.b, curvature(x).determinant) == (F(95, 97), F(82, 97), 776)


def test_equal_x_leaves_the_line_open_but_not_the_loss():
    assert astuple(fit_line([0.1] * 3, [1, 2, 4])) == (None, None, F(14, 3), 0, False)
    assert curvature([0.1] * 3).determinant == curvature([2.3] * 5).determinant == 0


def test_one_sample():
    assert astuple(fit_line([2], [3])) == (None, None, 0, None, False)


def test_equal_y_has_no_r2():
    assert astuple(fit_line([1, 2, 3], [0.1] * 3)) == (0, F(1, 10), 0, None, True)


def test_results_are_frozen():
    with pytest.raises(FrozenInstanceError):
        fit_line(X, Y).w = 0


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=6))
def test_agrees_with_sympy(samples):
    x, y = zip(*samples, strict=True)
    w, b = sp.symbols("w b")
    loss = sum((yi - w * xi - b) ** 2 for xi, yi in samples)
    hessian = sp.hessian(loss, (w, b))
    assert astuple(curvature(x)) == (hessian[0, 0], hessian[0, 1], hessian[1, 1], hessian.det())

    line = fit_line(x, y)
    (best,) = sp.linsolve([loss.diff(w), loss.diff(b)], w, b)
    assert line.unique == (not best.free_symbols)
    assert line.sse == loss.subs({w: best[0], b: best[1]}, simultaneous=True).expand()
    assert (line.w, line.b) == (tuple(best) if line.unique else (None, None))
    spread = sum((yi - sum(y) / len(y)) ** 2 for yi in y)
    assert line.r2 == (1 - line.sse / spread if spread else None)


def test_fitting_does_not_load_the_table_reader():
    code = "import sys, lsq_core; lsq_core.fit_line([1], [2]); sys.exit('lsq_core.tables' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
