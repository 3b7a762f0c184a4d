from fractions import Fraction

import numpy as np
import pytest

from lsq_core import InputError, descend

pytestmark = pytest.mark.filterwarnings("error")

X, Y = [0, 1, 2, 3, 4], [1, 4, 5, 4, 6]
ROWS, LABELS = [[0, 0, 0], [1, 1, 0], [1, 0, 1], [0, 1, 1]], [1, 2, 6, 3]


@pytest.mark.parametrize(
    ("loss", "rate", "bound", "first_loss"),
    [("sse", 0.02, 0.029844, 94), ("mse", 0.1, 0.149219, 18.8), ("half_mse", 0.2, 0.298438, 9.4)],
)
def test_the_three_scalings_take_the_same_path(loss, rate, bound, first_loss):
    run = descend(X, Y, rate=rate, steps=3, loss=loss)
    np.testing.assert_allclose(run.path, [[0, 0], [2, 0.8], [1.28, 0.64], [1.488, 0.8]])
    assert (run.max_rate, run.losses[0]) == pytest.approx((bound, first_loss), abs=1e-6)


@pytest.mark.parametrize(
    ("rate", "steps", "status"),
    [
        (0.02, 20, "running"),
        (0.02, 300, "converged"),
        (0.028, 10, "running"),
        (0.028, 300, "converged"),
        (0.03, 1, "diverging"),
        (2 / (35 + 5 * 41**0.5), 1000, "oscillating"),
    ],
)
def test_status(rate, steps, status):
    assert descend(X, Y, rate=rate, steps=steps).status == status


@pytest.mark.parametrize(("factor", "status"), [(0.9, "converged"), (1, "oscillating"), (1.001, "diverging")])
def test_status_with_several_features(factor, status):
    bound = descend(ROWS, LABELS, steps=0).max_rate
    assert descend(ROWS, LABELS, rate=factor * bound, steps=500).status == status


def test_each_iterate_has_its_own_status():
    run = descend(X, Y, steps=300)
    assert (run.status_at(0), run.status_at(93), run.status_at(200)) == ("running", "running", "converged")


def test_starting_at_the_minimum_is_converged_at_any_rate():
    assert descend(X, Y, rate=5, start=(1, 2)).status == "converged"


def test_large_x_neither_overflows_nor_claims_to_converge():
    x, y = [1000, 2000, 3000, 4000, 5000], [1, 3, 2, 5, 4]
    fast = descend(x, y, rate=0.01, steps=1000, loss="half_mse")
    assert (fast.status, fast.max_rate) == ("diverging", pytest.approx(1.818e-7, rel=1e-3))
    assert descend(x, y, rate=1e-7, steps=10_000, loss="half_mse").status == "running"


@pytest.mark.parametrize(("features", "labels"), [(X, Y), (ROWS, LABELS), ([[0, 0]] * 5, Y), ([2] * 5, Y)])
@pytest.mark.parametrize("rate", [10, 1e300])
def test_a_run_that_would_overflow_ends_early(features, labels, rate):
    run = descend(features, labels, rate=rate, steps=5000)
    assert run.status == "diverging"
    assert 1 <= len(run.path) == len(run.losses) < 5000
    assert np.isfinite(run.path).all()
    assert np.isfinite(run.losses).all()


@pytest.mark.parametrize(("start", "end"), [(None, (1.6, 0.8)), ((3, 3), (1, 2))])
def test_a_trough_is_descended_to_the_nearest_point(start, end):
    run = descend([2] * 5, Y, rate=0.01, start=start)
    assert (run.status, run.losses[-1]) == ("converged", pytest.approx(14))
    np.testing.assert_allclose([run.path[-1], run.minimum], [end, end])


@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_the_textbook_iteration(seed):
    rng = np.random.default_rng(seed)
    m, d = rng.integers(1, 9), rng.integers(1, 5)
    features, labels, start = rng.integers(-3, 4, (m, d)), rng.normal(size=m), rng.normal(size=d + 1)
    design = np.c_[features, np.ones(m)]
    bound = 2 * m / np.linalg.norm(design, 2) ** 2
    path = [start]
    for _ in range(30):
        path.append(path[-1] - 0.7 * bound * design.T @ (design @ path[-1] - labels) / m)

    run = descend(features, labels, rate=0.7 * bound, steps=30, loss="half_mse", start=start)
    assert run.max_rate == pytest.approx(bound)
    np.testing.assert_allclose(run.path, path, atol=1e-10)
    np.testing.assert_allclose(run.losses, ((path @ design.T - labels) ** 2).mean(axis=1) / 2, atol=1e-10)
    np.testing.assert_allclose(
        run.minimum, start + np.linalg.pinv(design) @ (labels - design @ start), atol=1e-9
    )


def test_the_loss_keeps_its_digits_far_from_the_origin():
    rows = [[10**9 + x, z] for x, z in zip(X, [1, 0, 0, 0, 1], strict=True)]
    run = descend(rows, Y, rate=1e-20, steps=0, start=(1, 0, 2 - 10**9))
    assert run.losses[0] == pytest.approx(4, rel=1e-9)


def test_rate_and_start_may_be_exact():
    exact = descend(X, Y, rate="1/50", start=["1/2", Fraction(1)])
    assert exact.path.tolist() == descend(X, Y, start=np.array([0.5, 1])).path.tolist()


def test_the_result_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        descend(X, Y).path[0, 0] = 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        *(({"rate": rate}, "rate must be") for rate in (0, -1, np.nan, "fast", None)),
        *(({"steps": steps}, "from 0 to 100000") for steps in (-1, 100_001, 2.5, "3")),
        ({"loss": "mae"}, "half_mse"),
        ({"start": [1]}, "needs 2 numbers"),
        ({"start": [1, np.inf]}, "Row 2 of start"),
        ({"start": [1e200, 0]}, "too large or too small"),
        ({"X": [x * 1e200 for x in X]}, "too large or too small"),
        ({"X": [x * 1e-200 for x in X]}, "too large or too small"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        descend(**{"X": X, "y": Y, **settings})
