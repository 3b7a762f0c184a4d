import random
from fractions import Fraction as F

import numpy as np
import pytest
import sympy as sp

from lsq_core import Dependency, fit_linear

X, Y = [[0, 0, 0], [1, 1, 0], [1, 0, 1], [0, 1, 1]], [1, 2, 6, 3]


def test_four_samples_fit_perfectly_and_a_fifth_does_not():
    four, five = fit_linear(X, Y), fit_linear([*X, [0, 0, 1]], [*Y, 8])
    assert (four.w, four.b, four.sse, four.r2, four.rank, four.unique) == ((2, -1, 3), 1, 0, 1, 4, True)
    assert (five.w, five.b, five.sse) == ((1, -2, 4), 2, 8)


def test_without_an_intercept_r2_is_about_zero_and_says_so():
    fit = fit_linear([1, 2, 3], [10, 11, 12], intercept=False)
    assert (fit.w, fit.b, fit.r2, fit.r2_about) == ((F(34, 7),), 0, F(68**2, 14 * 365), "zero")
    assert fit_linear([1, 2, 3], [10, 11, 12]).r2_about == "mean"


def test_a_shifted_copy_is_named():
    fit = fit_linear([[x, x + 2] for x in range(1, 6)], [1, 3, 2, 5, 4])
    assert (fit.rank, fit.unique, fit.sse) == (2, False, F("3.6"))
    assert fit.dependent == (Dependency(column=1, weights=(1, 0), constant=2),)


def test_a_constant_column_depends_on_the_ones():
    fit = fit_linear([2] * 5, [1, 4, 5, 4, 6])
    assert (fit.w, fit.b, fit.sse) == ((F("1.6"),), F("0.8"), 14)
    assert fit.dependent == (Dependency(column=0, weights=(0,), constant=2),)


def test_nearly_dependent_is_not_dependent():
    assert fit_linear([[1, 1], [2, 2], [3, "3." + "0" * 38 + "1"]], [1, 2, 4]).unique


def test_a_polynomial_of_degree_ten_is_recovered():
    powers = [[F(x, 7) ** k for k in range(1, 11)] for x in range(40, 70)]
    fit = fit_linear(powers, [sum(row) - 3 for row in powers])
    assert (fit.w, fit.b, fit.sse) == ((1,) * 10, -3, 0)


def test_agrees_with_numpy_on_full_precision_floats():
    rng = np.random.default_rng(6)
    features, labels = rng.normal(size=(9000, 20)), rng.normal(size=9000)
    theta, (sse,), *_ = np.linalg.lstsq(np.c_[features, np.ones(9000)], labels)
    fit = fit_linear(features, labels)
    assert [*map(float, fit.w), float(fit.b), float(fit.sse)] == pytest.approx([*theta, sse], rel=1e-9)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_the_pseudoinverse_at_any_rank(seed, intercept):
    rng = random.Random(seed)
    m, d, inner = rng.randint(1, 7), rng.randint(1, 4), rng.randint(1, 4)

    def matrix(rows, columns):
        return sp.Matrix(rows, columns, lambda *_: sp.Rational(rng.randint(-2, 2), rng.randint(1, 3)))

    features, labels = matrix(m, inner) * matrix(inner, d) + sp.ones(m, 1) * matrix(1, d), matrix(m, 1)
    design = features.row_join(sp.ones(m, 1)) if intercept else features
    theta = design.pinv() * labels

    fit = fit_linear(features.tolist(), list(labels), intercept=intercept)
    assert [*fit.w, fit.b] == [*theta, 0][: d + 1]
    assert fit.sse == (labels - design * theta).norm() ** 2
    assert (fit.rank, fit.unique) == (design.rank(), design.rank() == design.cols)
    for found in fit.dependent:
        assert found.weights[found.column] == 0
        assert (
            features * sp.Matrix(found.weights) + sp.ones(m, 1) * found.constant == features[:, found.column]
        )
