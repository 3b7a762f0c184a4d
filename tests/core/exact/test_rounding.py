"""Columns that follow from others to within their floats' rounding, and columns that only seem to."""

from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest

import lsq_core as lsq

INCHES, Y = np.array([61.1, 64.3, 67.7, 70.9, 72.3]), [50, 58, 66, 71, 80]


def test_inches_beside_centimetres():
    fit = lsq.fit_linear(np.c_[INCHES, INCHES * 2.54], Y)
    assert [round(float(w), 3) for w in fit.w] == [0.331, 0.841]
    assert (fit.unique, fit.rank, fit.sse) == (False, 2, lsq.fit_line(INCHES, Y).sse)
    assert fit.dependent == (lsq.Dependency(1, (F("2.54"), 0), 0, within_rounding=True),)


RELATIONS = {
    "a unit": (lambda a, b: a * 0.45359237, (F("0.45359237"), 0), 0),
    "Fahrenheit": (lambda a, b: (a - 32) * 5 / 9, (F(5, 9), 0), F(-160, 9)),
    "a third": (lambda a, b: b / 3, (0, F(1, 3)), 0),
    "a mean": (lambda a, b: (a + b) / 3, (F(1, 3), F(1, 3)), 0),
    "a small difference": (lambda a, b: a / 7 - 10, (F(1, 7), 0), -10),
    "a huge unit": (lambda a, b: a * 1e30 / 3, None, 0),
    "radians": (lambda a, b: np.radians(a), None, 0),
    "standardised": (lambda a, b: (a - a.mean()) / a.std(), None, None),
}
SAVED = {
    "floats": lambda table: table,
    "lists": lambda table: table.tolist(),
    "float32": lambda table: table.astype(np.float32),
    **{
        form: lambda table, form=form: np.char.mod(form, table)
        for form in ("%.15g", "%.16g", "%.17g", "%.18e")
    },
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("relation", RELATIONS)
@pytest.mark.parametrize("m", [6, 300])
def test_a_computed_column_is_dependent_however_it_was_saved(relation, saved, m):
    rng = np.random.default_rng(m)
    a, b, y = rng.uniform(60, 80, (3, m)).round(1)
    compute, weights, constant = RELATIONS[relation]
    table = SAVED[saved](np.c_[a, b, compute(a, b)])
    fit = lsq.fit_linear(table, y)
    (found,) = fit.dependent
    assert found.column == 2
    assert float(fit.sse) == pytest.approx(np.linalg.lstsq(np.c_[a, b, a**0], y)[1][0])
    if saved != "float32":
        assert weights is None or found.weights[:2] == weights
        assert constant is None or found.constant == constant
    assert lsq.fit_linear(np.array(table)[:, ::-1], y).rank == 3


@pytest.mark.parametrize("form", ["%.15g", "%.17g", "%.18e", "%s"])
def test_through_the_table_reader(form):
    rows = [f"{x},{form % (x / 0.3937)},{y}" for x, y in zip(INCHES.tolist(), Y, strict=True)]
    samples = lsq.read_table("\n".join(["a,b,y", *rows]).encode()).samples(["a", "b"], "y")
    assert lsq.fit_linear(samples.x, samples.y).rank == 2


def test_shares_that_add_up_to_one_and_a_column_that_is_constant():
    counts = np.random.default_rng(0).integers(1, 99, (30, 4))
    shares = counts / counts.sum(axis=1, keepdims=True)
    (found,) = lsq.fit_linear(shares, range(30)).dependent
    assert (found.weights, found.constant) == ((-1, -1, -1, 0), 1)
    assert lsq.fit_linear(shares, range(30), intercept=False).unique
    assert lsq.fit_linear([0.3, 0.1 + 0.2, 0.3], [1, 2, 4]).dependent[0].constant == F("0.3")


def test_a_difference_inherits_the_rounding_of_what_was_subtracted():
    start, end = (1.7e9 + np.random.default_rng(1).uniform(0, 50, (2, 20))).round(3)
    (found,) = lsq.fit_linear(np.c_[start, end, end - start], range(20)).dependent
    assert (found.weights, found.constant) == ((-1, 1, 0), 0)


def test_several_at_once_with_no_intercept_and_in_descent():
    table = np.c_[INCHES, INCHES * 2.54, INCHES * 2.54, INCHES / 12]
    assert lsq.fit_linear(table, Y, intercept=False).rank == 1
    fit = lsq.fit_linear(table, Y)
    assert lsq.descend(table, Y).minimum == tuple(map(float, (*fit.w, fit.b)))


NOISE = np.random.default_rng(2).normal(size=5)
INDEPENDENT = {
    "fractions": [[x, x + F(x * x, 10**15)] for x in range(1, 6)],
    "decimals": [[x, x + Decimal(x * x) / 10**15] for x in range(1, 6)],
    "text that no float prints": [[x, f"{x}.000000000000000{x % 2}"] for x in range(1, 6)],
    "14 typed digits": [[x, float(f"{x}.000000000000{x % 2}")] for x in range(1, 6)],
    "a real difference of 1e-12": np.c_[NOISE, NOISE + 1e-12 * NOISE**2],
    "huge integers beside floats": [[10**20 + k, z] for k, z in enumerate(NOISE)],
    "whole floats beside floats": np.c_[8e15 + np.arange(5), NOISE],
    "nanoseconds": np.arange(5) * 100 + 1_700_000_000_000_000_000,
    "an exact near copy beside floats": [[z, k, k + F(k * k, 10**25)] for k, z in enumerate(NOISE)],
    "a tiny column": np.c_[NOISE, 1e-90 * NOISE**2],
}


@pytest.mark.parametrize("name", INDEPENDENT)
def test_exact_data_and_real_differences_are_kept(name):
    assert lsq.fit_linear(INDEPENDENT[name], Y).unique


def test_float_powers_up_to_ten_keep_their_rank():
    x = np.linspace(-9, -3, 82)
    assert lsq.fit_linear(x[:, None] ** np.arange(1, 11), np.sin(x)).unique
