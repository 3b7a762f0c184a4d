"""What the exact solution says about the data, as formulas for the page's sentences."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from lsq_core import Dependency
from lsq_core import notation as n
from lsq_core.exact.solve import dot
from lsq_core.formatting import SIGNIFICANT_DIGITS, show, shown_value
from lsq_ui.figures.matrices.grids import number, short_text
from lsq_ui.figures.matrices.products import DIGITS_OF_A_LONG_NUMBER
from lsq_ui.matrix.letters import feature
from lsq_ui.matrix.study import Study


def stated(letter: n.Expr, value: Fraction) -> n.Expr:
    """E = 1/14, or E ≈ 0.9794."""
    cell = number(value)
    return n.relate(letter, "≈" if cell.rounded else "=", n.Number(str(cell.text)))


def coordinates(letter: n.Expr, values: Iterable[Fraction]) -> n.Expr:
    """r = (1, −2, 1)."""
    cells = list(map(number, values))
    listed = n.Listing(tuple(n.Number(str(cell.text)) for cell in cells))
    return n.relate(letter, "≈" if any(cell.rounded for cell in cells) else "=", listed)


def dependency(study: Study, found: Dependency) -> n.Expr:
    """x₂ = x₁ + 2."""
    return _linear(study, feature(found.column), (*found.weights, found.constant), found.within_rounding)


def model(study: Study) -> n.Expr:
    """f(x) = 2x₁ − x₂ + 3x₃ + 1."""
    return _linear(study, n.Call(n.f, (n.Symbol("x", bold=True),)), study.best)


def _linear(study: Study, left: n.Expr, weights: Sequence[Fraction], rounded: bool = False) -> n.Expr:
    """Every term, with the digits that it takes to give each listed sample's result."""
    samples = [study.x[i] for i in study.predictions]
    results = [show(dot(sample, weights)) for sample in samples]
    for digits in range(SIGNIFICANT_DIGITS, DIGITS_OF_A_LONG_NUMBER + 1):
        printed = [weight if short_text(weight) else shown_value(weight, digits) for weight in weights]
        if [show(dot(sample, printed)) for sample in samples] == results:
            break

    def term(j: int) -> n.Expr:
        size = abs(printed[j])
        text = short_text(size) or show(size, digits)
        factor = n.Number(size if "/" in text else text)
        whole = factor if j == study.d else feature(j) if size == 1 else n.Mul((factor, feature(j)))
        return n.Neg(whole) if printed[j] < 0 else whole

    terms = tuple(term(j) for j, weight in enumerate(weights) if weight) or (term(study.d),)
    return n.relate(left, "≈" if rounded or printed != list(weights) else "=", n.Add(terms))
