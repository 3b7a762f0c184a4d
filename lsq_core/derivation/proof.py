"""Proves a step: its sides differ by the zero polynomial, in symbols that stand for any data."""

from collections.abc import Iterator

import sympy as sp

from lsq_core import model
from lsq_core import notation as n
from lsq_core.derivation.lines import SHAPES, Premise, Step
from lsq_core.derivation.matrix_form import DET
from lsq_core.derivation.meaning import Meaning, Value, as_matrix
from lsq_core.derivation.worlds import Entries, OneFeature


def proves(step: Step) -> bool:
    worlds = [Entries(*shape) for shape in SHAPES] if step.any_features else [OneFeature()]
    try:
        return all(all(_obligations(step, Meaning(world, step.definitions))) for world in worlds)
    except (KeyError, TypeError, ValueError):
        # An undefined letter, or shapes that do not fit: the formula says nothing, so nothing is proved.
        return False


def _obligations(step: Step, meaning: Meaning) -> Iterator[bool]:
    formula = step.formula
    if step.premise:
        yield formula.signs == ("=",) and _rearranges(formula, step.premise, meaning)
    else:
        for left, sign, right in zip(formula.sides, formula.signs, formula.sides[1:], strict=False):
            if sign == "=":
                yield _is_zero(meaning(left - right))
            else:
                yield sign in ("≥", ">") and right == n.Number(0) and _is_positive(left, or_zero=sign == "≥")
    if step.columns:
        difference = step.columns[0] - step.columns[1]
        yield _is_zero(meaning(n.Sum(difference))) and not _is_zero(meaning(difference))
    if step.shape:
        yield as_matrix(meaning(formula.sides[0])).shape == tuple(map(meaning.world.sizes.get, step.shape))
    for divisor in list(meaning.divisors):
        yield _cannot_vanish(divisor, step.condition, meaning)


def _rearranges(equation: n.Relation, premise: Premise, meaning: Meaning) -> bool:
    before, after = (meaning(left - right) for left, right in (premise.equation.sides, equation.sides))
    difference = before - meaning.divisor(premise.divisor) * after
    if premise.using:
        difference = difference.subs(*map(meaning, premise.using.sides))
    return _is_zero(difference)


def _is_zero(value: Value) -> bool:
    # A polynomial ring multiplies out far quicker than expand() or simplify().
    ring = sp.QQ[(model.m, *(value.free_symbols - {model.m}))]
    return all(ring.from_sympy(entry.as_numer_denom()[0]) == 0 for entry in as_matrix(value))


def _is_positive(tree: n.Expr, or_zero: bool) -> bool:
    """Whether the form alone shows the sign: products and sums of squares, of m and of positive numbers."""
    match tree:
        case n.Number(int(value)):
            return value > 0
        case n.Power(_, n.Number(2)):
            return or_zero
        case n.Mark(body) | n.Group(body) | n.Sum(body, pairs=False):
            return _is_positive(body, or_zero)
        case n.Mul(factors):
            return all(_is_positive(factor, or_zero) for factor in factors)
    return tree == n.m


def _cannot_vanish(divisor: Value, condition: n.Relation | None, meaning: Meaning) -> bool:
    """Whether m > 0 and the step's condition keep a number from zero, or a matrix from being singular."""
    nonzero = model.m
    match condition:
        case n.Relation((n.Call(function, (square,)), n.Number(0)), ("≠",)) if function == DET:
            if divisor == meaning(square):
                return True
        case n.Relation((quantity, n.Number(0)), ("≠",)):
            nonzero *= sp.numer(sp.cancel(meaning(quantity)))
    if not divisor.free_symbols <= nonzero.free_symbols:
        return False
    size = sp.numer(sp.cancel(as_matrix(divisor).det()))
    return bool(size != 0 and sp.denom(sp.cancel(nonzero / size)).is_number)
