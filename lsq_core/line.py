"""One feature: the best line f(x) = wx + b, and the curvature of E(w, b) = Σ(yᵢ − wxᵢ − b)²."""

from dataclasses import dataclass
from fractions import Fraction

from lsq_core import book
from lsq_core.exact import Column, Number, Values, product_sums, read_columns, read_samples, to_fraction


@dataclass(frozen=True)
class LineFit:
    """The best line.

    When every x is the same, (3.7) is 0/0: all lines through (x̄, ȳ) reach `sse`, and `w` and `b` are None.
    `r2` is about the mean of y, and is None when every y is the same.
    """

    w: Fraction | None
    b: Fraction | None
    sse: Fraction
    r2: Fraction | None
    unique: bool


@dataclass(frozen=True)
class Curvature:
    """The second derivatives of E: A by w twice, B by w and b, C by b twice; and AC − B²."""

    A: Fraction
    B: Fraction
    C: Fraction
    determinant: Fraction


def fit_line(x: Values, y: Values) -> LineFit:
    """The exact least-squares line: w from the book's (3.7), b from (3.8).

    >>> line = fit_line([0, 1, 2, 3, 4], [1, 4, 5, 4, 6])
    >>> print(line.w, line.b, line.sse, line.r2)
    1 2 4 5/7
    >>> fit_line([0.1, 0.1, 0.1], [1, 2, 4]).unique
    False
    """
    (feature,), labels = read_samples(x, y, one_feature=True)
    sums, repeats = _whole_sums(feature, labels)
    spread_yy = book.spread_yy(sums)
    if not book.spread_xx(sums):
        return LineFit(None, None, spread_yy / repeats, Fraction(0) if spread_yy else None, unique=False)
    w = book.best_w(sums)
    b = book.best_b(sums, w)
    explained = w * book.spread_xy(sums)
    r2 = explained / spread_yy if spread_yy else None
    return LineFit(w, b, (spread_yy - explained) / repeats, r2, unique=True)


def curvature(x: Values) -> Curvature:
    """How the summed loss bends. The labels play no part in it.

    >>> bend = curvature([0, 1, 2, 3, 4])
    >>> print(bend.A, bend.B, bend.C, bend.determinant)
    60 20 10 200
    """
    (feature,) = read_columns(x, "x", single=True)
    sums, repeats = _whole_sums(feature, feature)
    A, B, C = (Fraction(bend, repeats) for bend in book.curvature(sums))
    return Curvature(A, B, C, book.determinant(A, B, C))


def shape(A: Number, B: Number, C: Number) -> str:
    """The shape of the quadratic whose second derivatives are A, B and C, decided without rounding.

    It is "bowl", "trough", "flat", "ridge", "dome" or "saddle". Data give only the first two.

    >>> shape(60, 20, 10), shape(0.1, 0.3, 0.9), shape(1, 2, 1)
    ('bowl', 'trough', 'saddle')
    """
    return book.shape(*map(to_fraction, (A, B, C)))


def _whole_sums(x: Column, y: Column) -> tuple[book.Sums, int]:
    """The sums with every sample repeated until they are whole numbers, and how many times that is.

    Whole numbers are much quicker than fractions, and repeating the samples multiplies E but moves no line.
    """
    ((m, sx, sy), (_, sxx, sxy), (_, _, syy)), repeats = product_sums([x, y])
    return book.Sums(Fraction(m), sx, sy, sxx, sxy, syy), repeats  # dividing by a Fraction never rounds
