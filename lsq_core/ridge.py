"""Regularisation with one feature: E + λw², in which b is not penalised. Plain formulas, as in `book`.

>>> from fractions import Fraction
>>> sums = Sums(*map(Fraction, (5, 10, 20, 30, 50, 94)))
>>> w = best_w(sums, 10)
>>> b = book.best_b(sums, w)
>>> print(w, b, book.loss(sums, w, b), loss(sums, w, b, 10), book.determinant(*curvature(sums, 10)))
1/2 3 13/2 9 400
"""

from fractions import Fraction

from lsq_core import book
from lsq_core.book import Sums, Value
from lsq_core.errors import InputError
from lsq_core.exact import Number, to_fraction


def loss(sums: Sums, w: Value, b: Value, lam: Value) -> Value:
    """E + λw²."""
    return book.loss(sums, w, b) + lam * w**2


def best_w(sums: Sums, lam: Value) -> Value:
    """w = Sxy / (Sxx + λ). With λ = 0 it is (3.7), and b is (3.8) for every λ."""
    return book.spread_xy(sums) / (book.spread_xx(sums) + lam)


def curvature(sums: Sums, lam: Value) -> tuple[Value, Value, Value]:
    """A grows by 2λ, and B and C stay, so that AC − B² = 4m(Sxx + λ)."""
    A, B, C = book.curvature(sums)
    return A + 2 * lam, B, C


def read_lambda(ridge: Number) -> Fraction:
    """λ, exactly. A negative one would reward large weights, and could leave no minimum."""
    try:
        lam = to_fraction(ridge)
    except InputError as error:
        raise InputError("fit.ridge") from error
    if lam < 0:
        raise InputError("fit.ridge")
    return lam
