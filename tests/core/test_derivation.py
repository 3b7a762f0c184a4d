"""Every step is proved, and no step survives being corrupted."""

import subprocess
import sys
from dataclasses import replace

import pytest
import sympy as sp

import lsq_core as lsq
from lsq_core import model
from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_core.derivation.lines import Premise, Step
from lsq_core.derivation.meaning import Meaning
from lsq_core.derivation.worlds import OneFeature
from lsq_core.notation.tree import children, map_children

ONE_FEATURE, MATRIX = lsq.derivations().values()
STEPS = [*ONE_FEATURE.steps, *MATRIX.steps]

# Inside these derivatives stand terms without the variable, whose signs and factors rightly do not matter.
HAVE_IDLE_TERMS = {"dw_chain", "A_start", "B_start", "B_keep", "B_expand", "C_start"}


def each(steps):
    return pytest.mark.parametrize("step", steps, ids=lambda step: step.name)


def mutants(tree, corrupt):
    """Each tree that differs from this one by `corrupt` applied to a single node."""
    yield from corrupt(tree)
    for position, child in enumerate(children(tree)):
        for mutant in mutants(child, corrupt):
            new_children = children(tree)
            new_children[position] = mutant
            yield map_children(tree, lambda _, queue=new_children: queue.pop(0))


def flip_a_sign(node):
    if isinstance(node, n.Add):
        for k, term in enumerate(node.terms):
            yield n.Add((*node.terms[:k], -term, *node.terms[k + 1 :]))


def change_a_number(node):
    if isinstance(node, n.Number):
        yield n.Number(node.value + 1)


def drop_a_transpose(node):
    if isinstance(node, n.Transpose):
        yield node.body


def survivors(step, formulas):
    return [n.latex(formula) for formula in formulas if replace(step, formula=formula).verify()]


@each(STEPS)
def test_step_is_proved(step):
    assert step.verify() is True


@each(STEPS)
def test_a_wrong_sign_or_factor_on_one_side_is_refuted(step):
    left, *rest = step.formula.sides
    assert not survivors(step, [replace(step.formula, sides=(wrong, *rest)) for wrong in (-left, 2 * left)])


@each([step for step in STEPS if step.name not in HAVE_IDLE_TERMS])
def test_any_wrong_sign_or_number_inside_is_refuted(step):
    wrong = [*mutants(step.formula, flip_a_sign), *mutants(step.formula, change_a_number)]
    assert not survivors(step, wrong)


@each([step for step in STEPS if any(mutants(step.formula, drop_a_transpose))])
def test_a_missing_transpose_is_refuted(step):
    assert not survivors(step, mutants(step.formula, drop_a_transpose))


@each([step for step in STEPS if step.condition])
def test_a_condition_cannot_be_left_out(step):
    assert not replace(step, condition=None).verify()


def test_steps_under_the_sum_are_false_sample_by_sample():
    steps = [step for step in STEPS if step.rule == "under_sum"]
    assert len(steps) == 4
    for step in steps:
        assert not replace(step, formula=n.Eq(*step.columns)).verify()
        assert not replace(step, columns=(step.columns[0], 2 * step.columns[1])).verify()


@pytest.mark.parametrize(
    "false",
    [
        # True for two samples only, so a check on samples could miss it.
        n.Eq(n.Sum(n.b), 2 * n.b),
        n.Eq(n.Sum(n.x_i * n.y_i), n.Sum(n.x_i) * n.Sum(n.y_i)),
        n.relate(2 * n.Sum(n.x_i**2), ">", 0),
        n.relate(2 * n.Sum(n.x_i), "≥", 0),
        n.Eq(n.Sum(n.x_i) / n.Sum(n.x_i), 1),
        n.Eq(n.Sum(n.x_i - n.x_j, pairs=True), 0),
    ],
    ids=n.latex,
)
def test_tempting_claims_are_not_proved(false):
    assert not Step("claim", false, "lemma").verify()


def test_an_equation_may_not_be_divided_by_what_could_be_zero():
    assert not Step("claim", n.Eq(n.w, 1), "divide", premise=Premise(n.Eq(n.b * n.w, n.b), n.b)).verify()


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("3.4", model.loss),
        ("3.5", model.dw),
        ("3.6", model.db),
        ("3.7", model.best_w),
        ("3.8", model.b_for_w),
        ("A", model.A),
        ("B", model.B),
        ("C", model.C),
        ("determinant", model.determinant),
    ],
)
def test_results_are_the_formulas_that_the_app_computes_with(key, expected):
    meaning = Meaning(OneFeature(), ONE_FEATURE.steps[-1].definitions)
    assert sp.cancel(meaning(equation(key).sides[1]) - expected) == 0


def test_the_books_form_is_kept():
    assert n.latex(equation("3.7")) == (
        r"w = \frac{\sum y_{i}(x_{i} - \bar{x})}{\sum x_{i}^{2} - \frac{1}{m}\left(\sum x_{i}\right)^{2}}"
    )


def test_every_equation_of_the_section_has_a_step_and_names_are_unique():
    assert {step.number for step in STEPS} == {None, *(f"3.{k}" for k in range(4, 12))}
    names = [line.name for line in (*ONE_FEATURE.lines, *MATRIX.lines)]
    assert len(names) == len(set(names))
    assert len(STEPS) >= 44


def test_building_the_derivations_does_not_load_sympy():
    code = "import sys, lsq_core; lsq_core.derivations(); sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
