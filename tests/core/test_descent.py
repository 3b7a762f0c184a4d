from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

from lsq_core import InputError, book, bowls, descend
from lsq_core.operations import NUMBERS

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
        *(({"rate": rate}, "rate must be") for rate in (0, -1, np.nan, "fast", [1])),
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


SEVEN = range(-3, 4)
SQUARES = [x * x for x in SEVEN]
LUCKY = {
    "level labels": ([-100, 0, 100], [1, 1, 1], 0.1, None),
    "a parabola": (SEVEN, SQUARES, 0.05, None),
    "b is the steep one": ([-0.5, 0, 0.5], [-1, 0, 1], 1, None),
    "at the bound": (SEVEN, SQUARES, 1 / 28, None),
    "a start on the axis": ([-2, -1, 0, 1, 2], Y, 0.15, (1, 0)),
    "odd and even powers": ([[x, x * x / 4, x**3] for x in SEVEN], SQUARES, 0.02, None),
    "a trough": ([[x, x] for x in SEVEN], SQUARES, 0.05, None),
}


@pytest.mark.parametrize("name", LUCKY)
def test_a_start_with_no_error_in_the_steep_direction_arrives_by_luck(name):
    features, labels, rate, start = LUCKY[name]
    run = descend(features, labels, rate, steps=400, start=start)
    assert (run.status_at(0), run.status) == ("running", "converged")
    assert all(run.lucky_at(step) for step in range(401))
    nudged = descend(features, labels, rate, steps=400, start=run.path[0] + 0.01)
    assert (nudged.status, nudged.lucky) == ("oscillating" if name == "at the bound" else "diverging", False)
    assert not descend(features, labels, start=start).lucky


def test_the_smallest_part_along_the_steep_direction_counts():
    run = descend([-100, 0, 100], [1, 1, 1], rate=0.001, steps=150, start=(1e-30, 0))
    assert {run.status_at(step) for step in range(len(run.path))} == {"diverging"}


def test_each_direction_has_its_own_bound():
    statuses = [descend(SEVEN, SQUARES, rate, steps=5).status for rate in (0.14, 1 / 7, 0.15)]
    assert statuses == ["running", "oscillating", "diverging"]


def test_rounding_can_end_the_luck():
    design = np.c_[X, np.ones(5)]
    gentle = np.linalg.eigh(design.T @ design)[1][:, 0]
    run = descend(X, Y, rate=0.1, steps=60, start=np.add((1, 2), gentle))
    assert (run.status_at(0), run.lucky_at(0), run.status, run.lucky) == ("running", True, "diverging", False)


def test_a_verdict_does_not_depend_on_later_steps():
    run = descend([-100, 0, 100], [1, 1, 1], rate=0.001, steps=150, start=(0.001, 1))
    assert run.status_at(0) == "diverging"


@pytest.mark.parametrize("seed", range(30))
def test_a_parameter_that_is_only_rounding_converges_to_the_limit_of_floats(seed):
    rng = np.random.default_rng(seed)
    d = 1 + seed % 3
    features = rng.normal(0.5, 1, (8, d)).round(1)
    weights = rng.normal(size=d) * (np.arange(d) != 1) * 10.0 ** rng.integers(-9, 9)
    labels = features @ weights
    rate = descend(features, labels, steps=0).max_rate * rng.choice([0.2, 0.7, 0.98])
    run = descend(features, labels, rate, steps=6000)
    assert (run.status_at(3), run.status) == ("running", "converged")


def test_the_limit_of_floats_excuses_nothing_that_more_steps_would_mend():
    assert descend([1, 2, 3], [0.1, 0.2, 0.30000000000000004], steps=3000).status == "converged"
    assert descend([1, 2, 3], [0.1, 0.2, 0.30000000000000004], steps=300).status == "running"
    assert descend([-0.1, 0, 0.1], [10**15 - 1, 10**15, 10**15 + 1], steps=50).status == "running"
    assert descend([10**9 + x for x in X], Y, steps=1000).status == "running"
    assert descend(X, Y, rate=1e-30, start=(1.1, 2)).status == "running"


@pytest.mark.parametrize(("features", "labels"), [(X, Y), (ROWS, LABELS)])
def test_the_path_owes_nothing_to_the_closed_form(features, labels, monkeypatch):
    honest = descend(features, labels)
    monkeypatch.setattr(bowls, "nearest_minimum", lambda _, w, b: (w + 7, b))
    monkeypatch.setattr("lsq_core.exact.solve.Solutions.nearest", lambda _, point: [p + 7 for p in point])
    misled = descend(features, labels)
    assert misled.minimum != honest.minimum
    assert misled.path.tolist() == honest.path.tolist()


def test_the_centred_gradient_is_the_books():
    sums, (w, b) = book.Sums(*sp.symbols("m x y xx xy yy")), sp.symbols("w b")
    pairs = zip(bowls.gradient(bowls.centred(sums), 1, w, b), book.gradient(sums, w, b), strict=True)
    assert [sp.cancel(ours - books) for ours, books in pairs] == [0, 0]


def test_the_step_can_be_traced_for_several_features():
    x, y, w = (sp.symarray(name, shape) for name, shape in (("x", (2, 2)), ("y", 2), ("w", 2)))
    b, about = sp.Symbol("b"), x - x.sum(axis=0) / 2
    data = bowls.Centred(2, x.sum(axis=0) / 2, y.sum() / 2, about.T @ about, about.T @ y)
    new_w, new_b = bowls.step(data, 1, 3, w, b, np.dot)
    loss = ((x @ w + b - y) ** 2).sum()
    for old, new in zip([*w, b], [*new_w, new_b], strict=True):
        assert sp.expand(old - 3 * loss.diff(old) - new) == 0


@pytest.mark.parametrize("loss", book.LOSSES)
@pytest.mark.parametrize("features", [X, [1000 * x for x in X], [[x, x * x] for x in X]])
def test_the_default_rate_is_round_and_safe(features, loss):
    run = descend(features, Y, loss=loss)
    assert 0.35 * run.max_rate <= run.rate <= 0.7 * run.max_rate
    assert run.rate == float(f"{run.rate:.0e}")


def test_the_smallest_eigenvalue_survives_far_from_the_origin():
    steep, gentle = descend([1_700_000_000 + x for x in X], Y, steps=0).directions
    assert steep.curvature * gentle.curvature == pytest.approx(200)


@pytest.mark.parametrize(("x", "end"), [(X, (1, 2)), ([2] * 5, (Fraction(8, 5), Fraction(4, 5)))])
def test_the_nearest_minimum_can_be_traced(x, end):
    symbols = book.Sums(*sp.symbols("m x y xx xy yy", real=True))
    ops = NUMBERS._replace(where=lambda test, then, otherwise: sp.Piecewise((then, test), (otherwise, True)))
    sums = dict(zip(symbols, map(sum, zip(*map(book.summands, x, Y), strict=True)), strict=True))
    assert tuple(value.subs(sums) for value in bowls.nearest_minimum(symbols, 0, 0, ops)) == end
