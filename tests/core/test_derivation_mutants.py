"""No line of the derivations survives a wrong sign, factor, relation, premise or condition."""

import random
from dataclasses import replace

import pytest

import lsq_core as lsq
from lsq_core import notation as n
from lsq_core.derivation.lines import derive
from lsq_core.notation.tree import children, map_children

ONE_FEATURE, *_ = DERIVATIONS = lsq.derivations().values()
STEPS = [step for derivation in DERIVATIONS for step in derivation.steps]
STATEMENTS = [line for derivation in DERIVATIONS for line in derivation.statements]
THEOREMS = [line for line in STATEMENTS if line.kind == "theorem"]
SIGNS = ("=", "≠", "≈", "<", "≤", ">", "≥")

# Inside these derivatives stand terms without the variable, whose signs and factors rightly do not matter.
HAVE_CONSTANT_TERMS = {"dw_chain", "A_start", "B_start", "B_keep", "B_expand", "C_start"}


def each(lines):
    return pytest.mark.parametrize("line", lines, ids=lambda line: line.name)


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


def double_a_term(node):
    if isinstance(node, n.Add):
        for k, term in enumerate(node.terms):
            yield n.Add((*node.terms[:k], 2 * term, *node.terms[k + 1 :]))


def change_a_number(node):
    if isinstance(node, n.Number):
        yield n.Number(node.value + 1)


def drop_a_transpose(node):
    if isinstance(node, n.Transpose):
        yield node.body


def change_a_relation(node):
    if isinstance(node, n.Relation):
        for k, old in enumerate(node.signs):
            for new in SIGNS:
                if new != old:
                    yield replace(node, signs=(*node.signs[:k], new, *node.signs[k + 1 :]))


def drop_a_condition(node):
    if isinstance(node, n.Listing):
        for k in range(len(node.items)):
            yield replace(node, items=(*node.items[:k], *node.items[k + 1 :]))
    if isinstance(node, n.Relation) and "⇒" in node.signs:
        yield n.Relation(node.sides[1:], node.signs[1:])


def wrong_inside(tree):
    return [
        each for corrupt in (flip_a_sign, double_a_term, change_a_number) for each in mutants(tree, corrupt)
    ]


def some(line, candidates, count):
    return random.Random(line.name).sample(candidates, min(count, len(candidates)))


def survivors(line, formulas):
    return [n.latex(formula) for formula in formulas if replace(line, formula=formula).is_sound]


def with_line(derivation, new):
    parts = derivation.parts.items()
    return {part: [new if old.name == new.name else old for old in lines] for part, lines in parts}


@each(STEPS)
def test_a_wrong_sign_or_factor_on_one_side_is_refuted(line):
    left, *rest = line.formula.sides
    assert not survivors(line, [replace(line.formula, sides=(wrong, *rest)) for wrong in (-left, 2 * left)])


@each([step for step in STEPS if step.name not in HAVE_CONSTANT_TERMS])
def test_any_wrong_sign_or_number_inside_is_refuted(line):
    assert not survivors(line, wrong_inside(line.formula))


@each([step for step in STEPS if any(mutants(step.formula, drop_a_transpose))])
def test_a_missing_transpose_is_refuted(line):
    assert not survivors(line, mutants(line.formula, drop_a_transpose))


@each(STEPS)
def test_another_relation_is_refuted(line):
    still_true = [r"C = \underline{2m} \ge 0"] if line.name == "C" else []
    assert survivors(line, mutants(line.formula, change_a_relation)) == still_true


@each([line for line in (*STEPS, *STATEMENTS) if line.condition])
def test_a_condition_cannot_be_left_out_or_changed(line):
    others = [n.relate(side, "≠", 0) for side in (n.m, n.Sum(n.x_i), n.m - n.m, n.Sum(n.x_i**2))]
    for wrong in (
        None,
        *others,
        *change_a_relation(line.condition),
        *mutants(line.condition, change_a_number),
    ):
        assert not replace(line, condition=wrong).is_sound, wrong


@each([step for step in STEPS if step.premise])
def test_a_wrong_premise_is_refuted(line):
    premise = line.premise
    wrong = [None, replace(premise, divisor=-premise.divisor), replace(premise, divisor=2 * premise.divisor)]
    equations = [*change_a_relation(premise.equation), *wrong_inside(premise.equation)]
    wrong += [replace(premise, equation=each) for each in some(line, equations, 8)]
    if premise.using:
        wrong += [replace(premise, using=each) for each in (None, *wrong_inside(premise.using))]
    assert not [each for each in wrong if replace(line, premise=each).verify()]


@each([step for step in STEPS if step.premise])
def test_a_line_cannot_be_its_own_premise_even_when_true(line):
    for formula in (line.formula, *some(line, wrong_inside(line.formula), 3)):
        premise = replace(line.premise, equation=formula, divisor=n.Number(1), using=None)
        assert not replace(line, formula=formula, premise=premise).verify()


@each([step for step in STEPS if step.premise])
def test_a_step_falls_with_the_line_it_cites(line):
    for cited in line.premise.cited:
        source = next(above for above in line.earlier if above.establishes(cited))
        others = tuple(above for above in line.earlier if above is not source)
        unproved = replace(source, **{"premise" if source in STEPS else "tests_for": None})
        assert not replace(line, earlier=others).verify()
        assert not replace(line, earlier=(*others, unproved)).verify()


@each(THEOREMS)
def test_a_reversed_weakened_or_narrowed_theorem_fails(line):
    wrong = [*mutants(line.formula, change_a_relation), *mutants(line.formula, drop_a_condition)]
    # On a convex function no value is below the least, so this says the same as the theorem.
    still_true = [formula for formula in wrong if formula_ends_in(formula, "≤", n.min_E)]
    assert survivors(line, [*wrong, *wrong_inside(line.formula)]) == list(map(n.latex, still_true))


def formula_ends_in(formula, sign, side):
    return isinstance(formula, n.Relation) and (formula.signs[-1], formula.sides[-1]) == (sign, side)


def test_a_theorem_read_backwards_fails():
    theorem = ONE_FEATURE.line("global_minimum")
    sides, signs = theorem.formula.sides, theorem.formula.signs
    assert not survivors(theorem, [n.Relation(sides[::-1], signs[::-1])])


def test_a_wrong_theorem_fails_its_whole_derivation():
    dome = replace(ONE_FEATURE.line("convex_test"), formula=ONE_FEATURE.line("concave_test").formula)
    assert not derive("mutant", with_line(ONE_FEATURE, dome)).verify()


def placed_anew(parts):
    """The steps, with no definitions but those of the lines above them."""
    bare = {part: [replace(line, definitions={}) for line in lines] for part, lines in parts.items()}
    return derive("anew", bare).steps


@each([line for line in STATEMENTS if line.kind == "definition" and wrong_inside(line.formula)])
def test_a_wrong_definition_fails_a_later_step(line):
    derivation = next(each for each in DERIVATIONS if line in each.lines)
    pairs = zip(derivation.steps, placed_anew(derivation.parts), strict=True)
    bring_their_own = {step.name for step, anew in pairs if step.definitions != anew.definitions}
    for formula in some(line, wrong_inside(line.formula), 1):
        steps = placed_anew(with_line(derivation, replace(line, formula=formula)))
        assert not all(step.verify() for step in reversed(steps) if step.name not in bring_their_own)
