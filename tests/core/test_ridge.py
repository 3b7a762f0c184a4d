import random
from fractions import Fraction as F

import pytest
import sympy as sp

from lsq_core import InputError, fit_line, fit_linear

X, Y = [0, 1, 2, 3, 4], [1, 4, 5, 4, 6]


def test_the_worked_values():
    line, column = fit_line(X, Y, ridge=10), fit_line([2] * 5, Y, ridge=0.001)
    assert (line.w, line.b, line.sse, line.r2) == (F(1, 2), 3, F(13, 2), F(15, 28))
    assert (column.w, column.b, column.sse, column.unique) == (0, 4, 14, True)
    fit = fit_linear([[0, 0, 0], [1, 1, 0], [1, 0, 1], [0, 1, 1]], [1, 2, 6, 3], ridge=1)
    assert (fit.w, fit.b) == ((1, F(-1, 2), F(3, 2)), 2)


@pytest.mark.parametrize("seed", range(24))
def test_agrees_with_least_squares_on_rows_that_pull_each_weight_to_zero(seed):
    rng = random.Random(seed)
    m, d, intercept = rng.randint(1, 6), 1 + seed % 3, seed % 4 > 0

    def matrix(rows, columns):
        return sp.Matrix(rows, columns, lambda *_: sp.Rational(rng.randint(-3, 3), rng.choice([1, 3, 10])))

    features, labels, root = matrix(m, 2) * matrix(2, d), matrix(m, 1), sp.Rational(rng.randint(1, 30), 7)
    design = features.row_join(sp.ones(m, 1)) if intercept else features
    theta = design.col_join(root * sp.eye(d, design.cols)).pinv() * labels.col_join(sp.zeros(d, 1))

    fit = fit_linear(features.tolist(), list(labels), intercept, ridge=root**2)
    assert [*fit.w, fit.b] == [*theta, 0][: d + 1]
    assert (fit.sse, fit.rank, fit.unique) == ((labels - design * theta).norm() ** 2, design.rank(), True)
    if d == 1 and intercept:
        line = fit_line(list(features), list(labels), ridge=root**2)
        assert (line.w, line.b, line.sse, line.r2) == (*theta, fit.sse, fit.r2)


@pytest.mark.parametrize("fit", [fit_line, fit_linear])
@pytest.mark.parametrize("ridge", [-1, "-1e-50", float("nan"), float("inf"), None, "much", [1]])
def test_lambda_is_a_number_and_not_negative(fit, ridge):
    with pytest.raises(InputError, match="λ, must be a number that is 0 or more"):
        fit(X, Y, ridge=ridge)
