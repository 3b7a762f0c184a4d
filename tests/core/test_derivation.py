"""Every line is checked, and the results are the functions that the app computes with."""

import random
import subprocess
import sys
from dataclasses import replace

import pytest
import sympy as sp

import lsq_core as lsq
from lsq_core import book
from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_core.derivation.matrix_form import L
from lsq_core.derivation.meaning import Meaning, as_matrix
from lsq_core.derivation.slots import slot_values
from lsq_core.derivation.symbolic_data import SUMS, OneFeature, b, p, q, w, x, y
from lsq_core.derivation.worked import worked_parts

ONE_FEATURE, MATRIX, *BEYOND = DERIVATIONS = lsq.derivations().values()
LINES = [line for derivation in DERIVATIONS for line in derivation.lines]
STEPS = [step for derivation in DERIVATIONS for step in derivation.steps]


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.name)
def test_line_is_sound(line):
    assert line.is_sound is True


def test_steps_and_whole_derivations_verify():
    assert all(step.verify() is True for step in STEPS)
    assert all(derivation.verify() is True for derivation in DERIVATIONS)


def test_each_theorem_tests_for_what_its_explanation_says():
    theorems = [line for line in (*ONE_FEATURE.statements, *MATRIX.statements) if line.kind == "theorem"]
    assert {theorem.name: theorem.tests_for for theorem in theorems} == {
        "stationary": "minimum",
        "convex_test": "convex_and_curved_along_w",
        "concave_test": "concave_and_curved_along_w",
        "global_minimum": "minimum",
        "convex": "convex",
        "stationary_gradient": "minimum",
    }


def test_the_conditions_for_convexity_are_proved_for_any_data():
    for name, wanted in zip(("A", "C", "determinant"), ONE_FEATURE.line("convex").links(), strict=True):
        step = ONE_FEATURE.line(name)
        assert (step.formula.sides[0], step.formula.sides[-1]) == wanted.sides
        assert step.formula.signs[-1] in (">", "≥")
        assert step.condition is None


def test_steps_under_the_sum_are_false_sample_by_sample():
    steps = [step for step in STEPS if step.rule == "under_sum"]
    assert len(steps) == 4
    for step in steps:
        first, second = step.columns
        assert not replace(step, formula=n.Eq(first, second)).verify()
        assert not replace(step, columns=(first, 2 * second)).verify()
        assert not replace(step, columns=(n.y_i, n.y_bar)).verify()


A, B, C = book.curvature(SUMS)
BEST_W = book.best_w(SUMS)
BOOK = {
    "3.4": book.loss(SUMS, w, b),
    "3.5": book.gradient(SUMS, w, b)[0],
    "3.6": book.gradient(SUMS, w, b)[1],
    "3.7": BEST_W,
    "3.8": book.best_b(SUMS, w),
    "A": A,
    "B": B,
    "C": C,
    "determinant": book.determinant(A, B, C),
    "b_means": book.mean_y(SUMS) - w * book.mean_x(SUMS),
    "w_bracket": book.spread_xx(SUMS),
    "numerator": book.spread_xy(SUMS),
    "3.9": book.loss(SUMS, w, b),
    "3.10": book.gradient(SUMS, w, b),
    "3.11": (BEST_W, book.best_b(SUMS, BEST_W)),
    "hessian": (A, B, B, C),
}


@pytest.mark.parametrize("key", BOOK)
def test_the_proofs_end_at_the_books_functions(key):
    proved = Meaning(OneFeature(), MATRIX.steps[-1].definitions)(equation(key).sides[1])
    for entry, expected in zip(sp.flatten([proved]), sp.flatten([BOOK[key]]), strict=True):
        assert sp.cancel(entry - expected) == 0


def test_the_update_that_is_shown_is_the_books_function():
    assert MATRIX.line("update").links() == [
        n.relate(n.theta, "←", book.update(n.theta, n.eta, n.Gradient(L)))
    ]


def test_slots_hold_the_numbers_of_the_data():
    direction = {p: sp.Rational(3, 5), q: sp.Rational(4, 5)}
    draw = random.Random(3)
    samples = [
        (sp.Rational(draw.randint(-50, 50), 7), sp.Rational(draw.randint(-50, 50), 3)) for _ in range(5)
    ]

    def total(term):
        return sum(sp.S(term).subs({x: x_i, y: y_i}) for x_i, y_i in samples)

    design, labels = sp.Matrix([[x_i, 1] for x_i, _ in samples]), sp.Matrix([y_i for _, y_i in samples])
    mine, best = sp.Matrix([sp.Rational(2, 3), -5]), design.solve_least_squares(labels)
    sums = dict(zip(SUMS, map(total, book.summands(x, y)), strict=True))
    data = OneFeature(numbered_features=True)
    shown = {}
    for part in (*worked_parts(ONE_FEATURE), *worked_parts(MATRIX)):
        slots = slot_values(part, total, tuple(mine), tuple(best), (x, y))
        # The proofs read the same trees with sympy.
        for quantity, name in part.totals.items():
            if not any(isinstance(node, n.Call) and node.function == n.det for node in n.walk(quantity.tree)):
                line = dict(
                    zip((w, b, *data.direction), 2 * [*(best if quantity.at_best else mine)], strict=True)
                )
                proved = as_matrix(Meaning(data, quantity.definitions)(quantity.tree))[quantity.entry]
                assert slots[name] == proved.xreplace(sums | line | direction), quantity
        for worked in part.lines:
            if cells := [slots[cell] for column in worked.columns for cell in column.cells]:
                shown[worked.line.name] = sp.Matrix(
                    [[sp.S(cell).subs({x: x_i, y: y_i}) for cell in cells] for x_i, y_i in samples]
                )
            elif worked.sides:
                left, right = (
                    [slots[each.name] for each in n.walk(side.value) if isinstance(each, n.Slot)]
                    for side in worked.sides
                )
                assert left == right, worked.line.name
                shown[worked.line.name] = left
            if worked.line.name == "solution":
                assert slots[worked.must_not_be_zero] == (design.T * design).det()
    error = design * mine - labels
    assert shown["loss"] == shown["summed_loss"] == [error.dot(error)]
    assert shown["dw"] + shown["db"] == shown["summed_gradient"] == list(2 * design.T * error)
    assert shown["w"] + shown["b"] == shown["solution"] == list(best)
    assert shown["jacobian"] == design.row_join(design)
    assert shown["square_rule"] == 2 * error.row_join(error)
    assert shown["backward_error"] == error.row_join(error) / 5
    assert shown["absorb_b"] == (design * mine).row_join(design * mine)


@pytest.mark.parametrize("derivation", BEYOND, ids=lambda each: each.name)
def test_the_later_derivations_numbers_agree_on_both_sides_and_end_at_the_librarys_fits(derivation):
    xs, ys = [-1, 0, 2, 3, 7], [3, 2, 4, 1, 9]
    logs = derivation.name == "log_linear"
    fit = lsq.fit_log_linear(xs, ys) if logs else lsq.fit_line(xs, ys, ridge=7)

    def total(term):
        return sum(sp.S(term).subs({x: x_i, y: y_i}) for x_i, y_i in zip(xs, ys, strict=True))

    shown = {}
    for part in worked_parts(derivation):
        slots = slot_values(part, total, (2, -5), (fit.w, fit.b), (x, y), {"λ": 7, "ln y": sp.log(y)})
        for worked in (each for each in part.lines if each.sides):
            left, right = (
                [float(slots[each.name]) for each in n.walk(side.value) if isinstance(each, n.Slot)]
                for side in worked.sides
            )
            assert left == pytest.approx(right), worked.line.name
            shown[worked.line.name] = right
    assert len(shown) == len(derivation.steps)
    solved = shown.get("ridge_theta") or [*shown.get("ridge_w", shown.get("log_w")), float(fit.b)]
    assert solved == pytest.approx([float(fit.w), float(fit.b)])


def test_the_books_form_is_kept():
    assert n.latex(equation("3.7")) == (
        r"w = \frac{\sum y_{i}(x_{i} - \bar{x})}{\sum x_{i}^{2} - \frac{1}{m}\left(\sum x_{i}\right)^{2}}"
    )


def test_every_equation_of_the_section_has_a_step_and_names_are_unique():
    assert {step.number for step in STEPS} == {None, *(f"3.{k}" for k in range(4, 12))}
    assert {line.number for line in LINES} == {None, *(f"3.{k}" for k in range(4, 16))}
    assert len(LINES) == len({line.name for line in LINES})
    assert len(STEPS) >= 44


def test_building_the_derivations_does_not_load_sympy():
    code = "import sys, lsq_core; lsq_core.derivations(); sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
