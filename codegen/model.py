"""The functions of lsq_core/book.py on sympy symbols, in the forms that are printed."""

import sympy as sp

from lsq_core import book

x, y, w, b = sp.symbols("x y w b", real=True)
sums = book.Sums(*sp.symbols("m sx sy sxx sxy syy", real=True))
m = sums.m
SUMMANDS = dict(zip(sums, map(sp.S, book.summands(x, y)), strict=True))


def total(summand: sp.Expr) -> sp.Expr:
    """Σ over all samples of a polynomial of degree two in x and y, in terms of the six sums."""
    sum_of = {monomial: symbol for symbol, monomial in SUMMANDS.items()}
    return sp.Add(*(factor * sum_of[x**p * y**q] for (p, q), factor in sp.Poly(summand, x, y).terms()))


prediction = book.predict(w, b, x)
residual = book.residual(w, b, x, y)
loss = book.loss(sums, w, b)

A, B, C = book.curvature(sums)
determinant = sp.factor(book.determinant(A, B, C))

best_w = sp.factor(book.best_w(sums))
best_b = sp.factor(book.best_b(sums, best_w))
b_for_w = book.best_b(sums, w)

mean_x, mean_y = book.mean_x(sums), book.mean_y(sums)
spread_xx = sp.factor(book.spread_xx(sums))
spread_xy = sp.factor(book.spread_xy(sums))
spread_yy = sp.factor(book.spread_yy(sums))
least_loss = sp.factor(book.loss(sums, best_w, best_b))
