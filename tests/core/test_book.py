"""The book's formulas, against the loss written out sample by sample and differentiated by sympy."""

import itertools
import random
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

import lsq_core as lsq
from lsq_core import book

w, b = sp.symbols("w b")


def sums_of(xs, ys):
    sums = book.Sums(*map(sum, zip(*map(book.summands, xs, ys), strict=True)))
    return sums._replace(m=sums.m + 0 * xs[0])


def test_on_symbols_the_formulas_are_the_loss_and_its_derivatives():
    xs, ys = sp.symbols("x:3"), sp.symbols("y:3")
    sums = sums_of(xs, ys)
    written_out = sum((y - w * x - b) ** 2 for x, y in zip(xs, ys, strict=True))
    hessian = sp.hessian(written_out, (w, b))
    x_bar, y_bar = sum(xs) / 3, sum(ys) / 3
    pairs = [
        (book.loss(sums, w, b), written_out),
        (sum(book.residual(w, b, x, y) ** 2 for x, y in zip(xs, ys, strict=True)), written_out),
        *zip(book.gradient(sums, w, b), [written_out.diff(w), written_out.diff(b)], strict=True),
        *zip(book.curvature(sums), [hessian[0, 0], hessian[0, 1], hessian[1, 1]], strict=True),
        (book.determinant(*book.curvature(sums)), hessian.det()),
        (book.spread_xx(sums), sum((x - x_bar) ** 2 for x in xs)),
        (book.spread_xy(sums), sum((x - x_bar) * (y - y_bar) for x, y in zip(xs, ys, strict=True))),
        (book.spread_yy(sums), sum((y - y_bar) ** 2 for y in ys)),
        (book.mean_x(sums), x_bar),
        (book.mean_y(sums), y_bar),
    ]
    assert [sp.expand(ours - theirs) for ours, theirs in pairs] == [0] * len(pairs)


@pytest.mark.parametrize("kind", [Fraction, float, sp.Rational])
@pytest.mark.parametrize("seed", range(3))
def test_the_closed_form_keeps_the_kind_of_number_it_is_given(kind, seed):
    rng = random.Random(seed)
    xs, ys = rng.sample(range(-50, 50), 5), rng.choices(range(-50, 50), k=5)
    sums = sums_of([kind(x) for x in xs], [kind(y) for y in ys])
    slope = book.best_w(sums)
    line = [slope, book.best_b(sums, slope)]
    assert all(isinstance(value, kind) for value in line)
    assert list(map(float, line)) == pytest.approx(np.polyfit(xs, ys, 1))


def test_the_shape_follows_the_signs_of_the_eigenvalues_for_numbers_and_for_symbols():
    by_signs = {(-1, 1): "saddle", (0, 0): "flat", (1, 1): "bowl", (-1, -1): "dome"}
    by_signs |= {(0, 1): "trough", (-1, 0): "ridge"}
    letters = sp.symbols("A B C", real=True)
    traced = book.shapes(*letters)
    for A, B, C in itertools.product([-2, -1, 0, 1, 4], repeat=3):
        expected = by_signs[tuple(np.sign(np.linalg.eigvalsh([[A, B], [B, C]]).round(9)))]
        values = dict(zip(letters, (A, B, C), strict=True))
        assert lsq.shape(A, B, C) == expected
        assert book.first([(name, holds.subs(values)) for name, holds in traced]) == expected


def test_the_shape_of_something_that_is_no_number_is_refused():
    with pytest.raises(lsq.InputError, match="finite"):
        lsq.shape(1, float("nan"), 1)
