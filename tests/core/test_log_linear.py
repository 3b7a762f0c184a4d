import math
from fractions import Fraction as F

import numpy as np
import pytest

from lsq_core import InputError, fit_log_linear


def test_the_worked_values():
    doubling, usual = fit_log_linear(range(5), [1, 2, 4, 8, 16]), fit_log_linear(range(5), [1, 4, 5, 4, 6])
    assert (doubling.w, doubling.b, doubling.r2) == pytest.approx((math.log(2), 0, 1), abs=1e-15)
    assert (usual.w, usual.b) == pytest.approx((0.358352, 0.518053), abs=1e-6)


@pytest.mark.parametrize("d", [1, 3])
def test_agrees_with_numpy(d):
    rng = np.random.default_rng(d)
    features, labels = rng.normal(size=(50, d)), rng.lognormal(sigma=3, size=50)
    design = np.c_[features, np.ones(50)]
    theta, (sse,), *_ = np.linalg.lstsq(design, np.log(labels))
    fit = fit_log_linear(features, labels)
    assert [*np.atleast_1d(fit.w), fit.b, fit.sse] == pytest.approx([*theta, sse], rel=1e-10)
    assert fit.predict(features) == pytest.approx(np.exp(design @ theta), rel=1e-10)


def test_digits_survive_far_from_the_origin_near_one_and_beyond_floats():
    assert fit_log_linear([10**15 + k for k in range(3)], [1, 2, 4]).predict(10**15 + 3) == pytest.approx(8)
    assert fit_log_linear([0, 1], [1, 1 + F(1, 10**30)]).w == pytest.approx(1e-30, abs=0)
    assert fit_log_linear([0, 1], [1, 10**400]).w == pytest.approx(400 * math.log(10))


def test_one_x_leaves_only_the_geometric_mean():
    fit = fit_log_linear([3, 3], [2, 8])
    assert (fit.w, fit.unique, fit.predict([3, 4])) == (None, False, [pytest.approx(4), None])


def test_refusals_name_their_cause():
    with pytest.raises(InputError, match=r"Sample 3 has y = .2\.5"):
        fit_log_linear([0, 1, 2, 3], [1, 2, -2.5, 0])
    with pytest.raises(InputError, match="too large"):
        fit_log_linear([0, 1], [1, 2]).predict(2000)
