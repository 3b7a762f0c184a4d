from collections import Counter
from itertools import islice

import numpy as np
import pytest

import lsq_core as lsq
from lsq_core.batches import dealt

X, Y = [0, 1, 2, 3, 4], [1, 4, 5, 4, 6]


def noisy_plane(seed, m=40, noise=0.3):
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(m, 3)).round(2)
    return features, (features @ [2, -3.4, 1] + 4.2 + noise * rng.normal(size=m)).round(6)


def test_steps_are_those_of_a_textbook_loop():
    features, y = noisy_plane(0)
    design, theta = np.column_stack([features, np.ones(40)]), np.zeros(4)
    for rows in islice(dealt(40, 7, 3), 30):
        theta = theta - 0.05 * design[rows].T @ (design[rows] @ theta - y[rows]) / 7
    assert lsq.descend(features, y, 0.05, 30, "half_mse", batch=7, seed=3).path[-1] == pytest.approx(theta)


def test_every_batch_is_as_likely_as_any_other():
    counts = Counter(frozenset(rows.tolist()) for rows in islice(dealt(5, 2, 1), 5000))
    assert len(counts) == 10 and all(abs(count - 500) < 80 for count in counts.values())


def test_a_seed_keeps_its_batches_for_good():
    assert [rows.tolist() for rows in islice(dealt(5, 2, 1), 3)] == [[1, 0], [3, 4], [0, 3]]


@pytest.mark.parametrize("batch", [5, 8])
def test_a_batch_of_every_sample_is_plain_descent(batch):
    plain, run = lsq.descend(X, Y, steps=200), lsq.descend(X, Y, steps=200, batch=batch, seed=7)
    assert (run.path == plain.path).all() and run.status == "converged"


@pytest.mark.parametrize("seed", range(8))
def test_the_verdict_is_true_of_the_run(seed):
    features, y = noisy_plane(seed, noise=0.01)
    run = lsq.descend(features, y, steps=1500, batch=1 + seed, seed=seed)
    least = float(lsq.fit_linear(features, y).sse)
    assert (run.status_at(3), run.status) == ("running", "hovering")
    assert all(run.losses[k] < 5 * least for k in range(0, 1500, 5) if run.status_at(k) == "hovering")
    assert lsq.descend(*noisy_plane(seed, noise=0), steps=1500, batch=1 + seed).status == "converged"


def test_a_batch_can_diverge_below_the_bound_but_not_at_the_default_rate():
    x, y = [0, 0.1, 0.2, 0.3, 30], [1, 2, 1, 2, 3]
    run = lsq.descend(x, y, steps=5000, batch=1)
    assert run.losses.max() < 3 * run.losses[0] and run.rate < run.sure_rate < run.max_rate
    assert lsq.descend(x, y, rate=0.9 * run.max_rate, batch=1).status == "diverging"


@pytest.mark.parametrize("wrong", [{"batch": 0}, {"batch": 1.5}, {"batch": "2"}, {"batch": 2, "seed": -1}])
def test_a_wrong_batch_or_seed_is_named(wrong):
    with pytest.raises(lsq.InputError, match=[*wrong][-1]):
        lsq.descend(X, Y, **wrong)


def test_too_much_work_is_refused():
    with pytest.raises(lsq.InputError, match=r"100,?000,?000"):
        lsq.descend(range(3000), range(3000), steps=100_000, batch=2000)


@pytest.mark.parametrize("offset", [0, 10**9])
def test_standardised_descent_converts_back_to_the_closed_form(offset):
    features, y = noisy_plane(1)
    houses = [[offset + round(2000 + 500 * a), round(3 + b), c] for a, b, c in features]
    fit, run = lsq.fit_linear(houses, y), lsq.descend(houses, y, steps=300, standardise=True)
    assert lsq.descend(houses, y, steps=300).status == "running" and run.status == "converged"
    assert [*run.w, run.b] == pytest.approx([*map(float, fit.w), float(fit.b)], rel=1e-9)
    assert run.predict(houses[0]) == pytest.approx(float(fit.predict(houses[0])))
    table = np.array(houses)
    by_hand = lsq.descend((table - table.mean(0)) / table.std(0), y, steps=5, batch=8)
    assert lsq.descend(houses, y, steps=5, batch=8, standardise=True).path == pytest.approx(by_hand.path)


def test_constant_and_copied_columns_can_be_standardised():
    run = lsq.descend([[x, 7, 100 * x] for x in X], Y, standardise=True)
    assert run.status == "converged" and [*run.w, run.b] == pytest.approx([0.5, 0, 0.005, 2])
