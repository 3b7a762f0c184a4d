"""The printer keeps the written form and adds exactly the brackets the meaning needs."""

import random
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from sympy.parsing.sympy_parser import parse_expr

from lsq_core.notation import (
    E,
    Eq,
    Group,
    Inverse,
    Mark,
    Number,
    Partial,
    Slot,
    Sum,
    Symbol,
    Text,
    X,
    b,
    latex,
    m,
    mathml,
    matrix,
    substitute,
    theta,
    times,
    unmarked,
    w,
    w_star,
    x,
    x_i,
    y,
)


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (y - w * x - b, "y - wx - b"),
        (y - (w * x + b), "y - (wx + b)"),
        (b + b - b, "b + b - b"),
        (Group(w + b) + x, "(w + b) + x"),
        (2 * (y - b) * -x, "2(y - b)(-x)"),
        (w * 2, r"w \times 2"),
        (3 - Number(-2), "3 - (-2)"),
        (Number("−0.5") ** 2, "(-0.5)^{2}"),
        (Number("1.5×10⁻⁷") ** 2, r"(1.5\times 10^{-7})^{2}"),
        (Number(Fraction(-1, 3)), r"-\frac{1}{3}"),
        (Sum(x) ** 2, r"\left(\sum x\right)^{2}"),
        (Sum(x) * y, r"\left(\sum x\right)y"),
        (Sum(x + y, limits=True), r"\sum_{i=1}^{m} (x + y)"),
        (x_i**2, "x_{i}^{2}"),
        (w_star**2, "(w^{*})^{2}"),
        (Inverse(X.T * X), r"(\mathbf{X}^{\text{T}}\mathbf{X})^{-1}"),
        (Partial(E, w, w), r"\frac{\partial ^{2}E}{\partial w^{2}}"),
        (y - Mark(w + b), r"y - \underline{(w + b)}"),
        (matrix([[1, w], [b, -2]]), r"\begin{bmatrix}1 & w \\ b & -2\end{bmatrix}"),
        (Slot("a") - times(Slot("c"), Slot("d")), r"⟦a⟧ - ⟦(c)⟧ \times ⟦(d)⟧"),
        (Text(r"$\x_&"), r"\text{\$\textbackslash{}x\_\&}"),
    ],
)
def test_latex(tree, expected):
    assert latex(tree) == expected


def random_arithmetic(rng, depth):
    if depth == 0:
        value = rng.randint(-9, 9)
        return Number(value), value
    (left, p), (right, q) = (random_arithmetic(rng, rng.randrange(depth)) for _ in range(2))
    return rng.choice(
        [
            (left + right, p + q),
            (left - right, p - q),
            (times(left, right), p * q),
            (-left, -p),
            (left**2, p**2),
        ]
    )


def test_printed_arithmetic_reads_back_as_the_same_number():

    rng = random.Random(1)
    for _ in range(300):
        tree, value = random_arithmetic(rng, 4)
        assert parse_expr(latex(tree).replace(r"\times", "*").replace("^{2}", "**2")) == value


def test_mathml_breaks_before_top_level_signs_only():
    pieces = ElementTree.fromstring(mathml(Eq(E, y - w * (x + b) + m)))
    assert ["".join(piece.itertext()) for piece in pieces] == ["E", "=y", "−w(x+b)", "+m"]


def test_mathml_colours_w_and_b_and_spells_bold_letters():
    assert re.findall(r'class="(\w)">(.)', mathml(w * x + b)) == [("w", "w"), ("b", "b")]
    assert re.findall("<mi>(.)</mi>", mathml(X * theta)) == ["𝐗", "𝜽"]


def test_text_cannot_become_markup():
    assert "<b>" not in mathml(Text("<b>") * Symbol("<b>") * Number("<b>") * Slot('"><b>'))


def test_substitute_and_unmarked():
    assert substitute(w * Sum(x_i) + x_i, {Sum(x_i): Slot("sx")}) == w * Slot("sx") + x_i
    assert unmarked(Mark(y - Mark(b))) == y - b
