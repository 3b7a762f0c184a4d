"""What the exact solution says about the data, as formulas for the page's sentences."""

from collections.abc import Iterable
from fractions import Fraction

from lsq_core import Dependency
from lsq_core.notation import Add, Call, Expr, Mul, Neg, Number, Symbol, Text, f, relate
from lsq_ui.views.matrix.grids import any_rounded, number
from lsq_ui.views.matrix.letters import feature
from lsq_ui.views.matrix.study import Study

MOST_TERMS = 4


def dependency(found: Dependency) -> Expr:
    """x₂ = x₁ + 2."""
    return _linear(feature(found.column), enumerate(found.weights), found.constant, found.within_rounding)


def model(study: Study) -> Expr:
    """f(x) = 2x₁ − x₂ + 3x₃ + 1."""
    return _linear(Call(f, (Symbol("x", bold=True),)), enumerate(study.fit.w), study.fit.b)


def _linear(
    left: Expr, weights: Iterable[tuple[int, Fraction]], constant: Fraction, rounded: bool = False
) -> Expr:
    parts: list[tuple[Fraction, Expr | None]] = [(weight, feature(j)) for j, weight in weights if weight]
    if constant or not parts:
        parts.append((constant, None))
    terms = [_term(*part) for part in parts]
    if len(terms) > MOST_TERMS:
        terms[MOST_TERMS - 2 : -1] = [Text("⋯")]
    rounded = rounded or any_rounded(value for value, _ in parts)
    return relate(left, "≈" if rounded else "=", Add(tuple(terms)))


def _term(value: Fraction, letter: Expr | None) -> Expr:
    size = abs(value)
    text = number(size).text
    term: Expr = Number(size if "/" in text else text)
    if letter:
        term = letter if size == 1 else Mul((term, letter))
    return Neg(term) if value < 0 else term
