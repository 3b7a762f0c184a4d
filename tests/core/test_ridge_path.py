import random
from fractions import Fraction

import pytest

import lsq_core as lsq
from lsq_core.linear import normal_equations
from lsq_core.ridge_path import ridge_path


@pytest.mark.parametrize("seed", range(12))
def test_the_path_passes_through_every_penalised_fit(seed):
    rng = random.Random(seed)
    d, m = rng.randint(1, 5), rng.randint(1, 8)
    X = [[Fraction(rng.randint(-30, 30), 10) for _ in range(d)] for _ in range(m)]
    X, y = [[*row, 2 * row[0] + 1][: d + seed % 2] for row in X], [rng.randint(-9, 9) for _ in X]
    path = ridge_path(normal_equations(X, y))
    (low, high), (least, most) = path.decades(), path.reach()
    for lam in (Fraction(10) ** low, Fraction(7, 3), Fraction(10) ** high):
        fit = lsq.fit_linear(X, y, ridge=lam)
        assert path.at(lam) == [*fit.w, fit.b]
        assert all(1.1 * least <= w <= 1.1 * most for w in fit.w)
    assert max(map(abs, fit.w)) <= (most - least) / 30
