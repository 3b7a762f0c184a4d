"""Answers and worked solutions, against numpy, sympy and the derivation's prover."""

import math
import operator
from dataclasses import replace
from fractions import Fraction
from functools import reduce

import numpy as np
import pytest
import sympy as sp

import lsq_core as lsq
from lsq_core import notation as n
from lsq_core.derivation import derivations, equation
from lsq_core.practice import KINDS
from lsq_core.practice.kinds.next_line import CHOICES, with_slip

STEPS = {step.name: step for derivation in derivations().values() for step in derivation.steps}


def answers(task):
    return {field.name: field.answer for field in task.fields}


def design(task):
    return np.column_stack([*task.x, np.ones(len(task.y))])


def scale(task):
    return {"sse": 1, "mse": 1 / len(task.y), "half_mse": 0.5 / len(task.y)}[task.setup["loss"]]


def test_line(many):
    for task in many("line"):
        assert list(answers(task).values()) == pytest.approx(np.polyfit(task.x[0], task.y, 1), abs=1e-9)
        assert all(10 % value.denominator == 0 for value in answers(task).values())


def test_curvature(many):
    w, b = sp.symbols("w b")
    for task in many("curvature")[:40]:
        H = sp.hessian(sum((y - w * x - b) ** 2 for x, y in zip(task.x[0], task.y, strict=True)), (w, b))
        surface = "bowl" if len(set(task.x[0])) > 1 else "trough"
        assert list(answers(task).values()) == [H[0, 0], H[0, 1], H[1, 1], H.det(), surface]
    assert {answers(task)["surface"] for task in many("curvature")} == {"bowl", "trough"}


def test_predict(many):
    for task in many("predict"):
        x, y, new_x = np.array(task.x[0]), np.array(task.y), float(task.setup["predict"])
        line = np.polyfit(x[:4], y[:4], 1)
        mse = np.mean((np.polyval(line, x[4:]) - y[4:]) ** 2)
        assert [answers(task)["value"], answers(task)["mse"]] == pytest.approx([np.polyval(line, new_x), mse])
        assert (answers(task)["place"] == "inside") == (x[:4].min() < new_x < x[:4].max())
    assert {answers(task)["place"] for task in many("predict")} == {"inside", "outside"}


def test_ridge(many):
    for task in many("ridge"):
        pulled = np.vstack([design(task), [math.sqrt(task.setup["ridge"]), 0]])
        assert list(answers(task).values()) == pytest.approx(
            np.linalg.lstsq(pulled, [*task.y, 0])[0], abs=1e-9
        )


def test_step(many):
    for task in many("step"):
        X, theta = design(task), np.array([task.setup["w"], task.setup["b"]], dtype=float)
        expected = theta - task.setup["rate"] * 2 * scale(task) * X.T @ (X @ theta - task.y)
        assert list(answers(task).values()) == pytest.approx(list(expected))
        assert all(100 % value.denominator == 0 for value in answers(task).values())


def test_rate(many):
    statuses = {
        "converges": {"converged", "running"},
        "oscillates": {"oscillating"},
        "diverges": {"diverging"},
    }
    for task in many("rate"):
        largest = np.linalg.eigvalsh(2 * scale(task) * design(task).T @ design(task))[-1]
        run = lsq.descend(task.x[0], task.y, task.setup["rate"], 5, task.setup["loss"], start=[0.3, 0.77])
        assert (answers(task)["largest"], answers(task)["bound"]) == pytest.approx((largest, 2 / largest))
        assert run.status in statuses[answers(task)["verdict"]]
    assert len({(task.setup["loss"], answers(task)["verdict"]) for task in many("rate")}) == 9


def test_shapes(many):
    for task in many("shapes"):
        X, y, theta = design(task), np.c_[task.y], np.ones((len(task.x) + 1, 1))
        u = X @ theta - y
        pieces = {"X": X, "theta": theta, "error": u, "gram": X.T @ X, "moments": X.T @ y, "loss": u.T @ u}
        pieces |= {"row": u.T @ X, "column": X.T @ u, "solver": np.linalg.pinv(X)}
        assert answers(task) == {name: pieces[name].shape for name in answers(task)}


def test_gradient(many):
    for task in many("gradient"):
        theta = np.array(task.setup["theta"].split(","), dtype=float)
        # A central difference is exact for a quadratic.
        up, down = (((theta + sign * np.eye(3)) @ design(task).T - task.y) ** 2 for sign in (1, -1))
        assert list(answers(task).values()) == pytest.approx(list(scale(task) * (up - down).sum(axis=1) / 2))


def test_only_centring_both_lets_b_go(many):
    for task in many("intercept"):
        x, y = np.array(task.x[0]), np.array(task.y)
        (w, _), (sse,), *_ = np.linalg.lstsq(design(task), y, rcond=None)
        shifts = {"both": (x.mean(), y.mean()), "x_only": (x.mean(), 0), "y_only": (0, y.mean())}
        for way, (dx, dy) in (shifts | {"first": (x[0], y[0])}).items():
            slope, loss, *_ = np.linalg.lstsq(np.c_[x - dx], y - dy, rcond=None)
            assert np.allclose([*slope, *loss], [w, sse]) == (way == answers(task)["way"])
        assert (answers(task)["raw"], answers(task)["w"]) == pytest.approx((x @ y / (x @ x), w))


@pytest.mark.parametrize("name", CHOICES)
def test_the_next_line_is_proved_and_every_other_option_refuted(name):
    step = STEPS[name]
    assert list(STEPS).index(CHOICES[name].previous) == list(STEPS).index(name) - 1
    assert replace(step, formula=equation(name)).verify()
    assert len({n.latex(with_slip(name, slip)) for slip in CHOICES[name].slips}) == 4
    for slip in CHOICES[name].slips:
        assert not replace(step, formula=with_slip(name, slip)).verify(), slip


@pytest.mark.parametrize("name", [name for name in CHOICES if STEPS[name].premise and not STEPS[name].shape])
def test_a_wrong_rearrangement_is_false_and_not_just_another_way_to_write_it(name):
    x, y = np.array([-1, 0, 2, 3, 7]), np.array([3, -2, 4, 1, 9])
    w, b = np.polyfit(x, y, 1)
    letters = {n.x_i: x, n.y_i: y, n.w: w, n.b: b, n.m: 5, n.x_bar: x.mean(), n.y_bar: y.mean()}
    assert np.isclose(*(value(side, letters) for side in equation(name).sides))
    for slip in CHOICES[name].slips:
        assert not np.isclose(*(value(side, letters) for side in with_slip(name, slip).sides)), slip


def test_the_true_line_has_no_favourite_place(many):
    places = [task.fields[0].answer for task in many("next_line")]
    assert min(map(places.count, "abcd")) > 15
    for task, place in zip(many("next_line"), places, strict=True):
        assert task.fields[0].options[place] == equation(task.setup["step"])


def value(tree, letters):
    """Raises KeyError at a letter that has no value."""

    def each(trees):
        return [value(part, letters) for part in trees]

    match tree:
        case n.Number(number):
            return float(Fraction(number))
        case n.Add(terms):
            return sum(each(terms))
        case n.Mul(factors):
            return reduce(lambda a, b: a @ b if np.ndim(a) == np.ndim(b) == 2 else a * b, each(factors))
        case n.Frac(top, bottom):
            return operator.truediv(*each([top, bottom]))
        case n.Power(base, exponent):
            return operator.pow(*each([base, exponent]))
        case n.Matrix(rows):
            return np.array([each(row) for row in rows])
        case n.Neg(body) | n.Group(body) | n.Sqrt(body) | n.Sum(body):
            operations = {n.Neg: operator.neg, n.Group: operator.pos, n.Sqrt: math.sqrt, n.Sum: np.sum}
            return operations[type(tree)](value(body, letters))
    return letters[tree]


def numeric_sides(relation, letters):
    for side in relation.sides:
        try:
            yield value(side, letters)
        except KeyError:
            continue


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in ("next_line", "shapes")])
def test_the_arithmetic_in_worked_solutions_holds(kind, many):
    compared = 0
    for task in many(kind):
        letters = (
            {n.Symbol("Δ"): 1, n.y: float(task.setup["y"]) - task.y[int(task.setup["sample"])]}
            if kind == "drag"
            else {}
        )
        for formula in (formula for note in task.solution for formula in note.formulas):
            if isinstance(formula, n.Relation) and set(formula.signs) == {"="}:
                sides = list(numeric_sides(formula, letters))
                assert all(np.allclose(side, sides[0]) for side in sides), n.latex(formula)
                compared += len(sides) > 1
    assert compared >= len(many(kind))
