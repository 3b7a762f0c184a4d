"""One feature: the best line f(x) = wx + b, and the curvature of E(w, b) = Σ(yᵢ − wxᵢ − b)²."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from fractions import Fraction
from typing import Any

from lsq_core import book, ridge
from lsq_core.exact import Column, Number, Values, product_sums, read_columns, read_samples, to_fraction
from lsq_core.prediction import for_samples
from lsq_core.ridge import read_lambda


@dataclass(frozen=True)
class LineFit:
    """The best line.

    When every x is the same, (3.7) is 0/0: all lines through (x̄, ȳ) reach `sse`, and `w` and `b` are None.
    `r2` is about the mean of y, and is None when every y is the same. `sse` leaves out any penalty.
    """

    w: Fraction | None
    b: Fraction | None
    sse: Fraction
    r2: Fraction | None
    unique: bool
    means: InitVar[tuple[Fraction, Fraction] | None] = None
    """(x̄, ȳ) if w is open, for `predict`. Not a field, so that the fields are the results alone."""

    def __post_init__(self, means: tuple[Fraction, Fraction] | None) -> None:
        vars(self)["means"] = means

    def predict(self, x: Number | Values) -> Any:
        """f(x) = wx + b: a Fraction for one x, and a list for many. None where the best lines disagree.

        >>> print(*fit_line([0, 1, 2, 3, 4], [1, 4, 5, 4, 6]).predict([5, 0.5]))
        7 5/2
        >>> print(*fit_line([2, 2], [1, 4]).predict([2, 3]))
        5/2 None
        """
        return for_samples(self._at, x, d=1)

    def _at(self, sample: Sequence[Fraction]) -> Fraction | None:
        (x,) = sample
        if self.w is None:
            mean_x, mean_y = vars(self)["means"]
            return mean_y if x == mean_x else None
        return Fraction(book.predict(self.w, self.b, x))


@dataclass(frozen=True)
class Curvature:
    """The second derivatives of E: A by w twice, B by w and b, C by b twice; and AC − B²."""

    A: Fraction
    B: Fraction
    C: Fraction
    determinant: Fraction


def fit_line(x: Values, y: Values, ridge: Number = 0) -> LineFit:
    """The exact least-squares line: w from the book's (3.7), b from (3.8).

    With `ridge` = λ it minimises E + λw², which adds λ to the denominator of (3.7).

    >>> line = fit_line([0, 1, 2, 3, 4], [1, 4, 5, 4, 6])
    >>> print(line.w, line.b, line.sse, line.r2)
    1 2 4 5/7
    >>> fit_line([0.1, 0.1, 0.1], [1, 2, 4]).unique
    False
    """
    (feature,), labels = read_samples(x, y, one_feature=True)
    return line_through(feature, labels, read_lambda(ridge))


def line_through(x: Column, y: Column, lam: Fraction = Fraction(0)) -> LineFit:
    """`fit_line`, for columns of one length that have been read already."""
    sums, repeats = _whole_sums(x, y)
    # E and R² are worked in integers, which are far quicker: these are Sxx, Sxy and Syy, each times m.
    m = sums.m.numerator
    xx, xy, yy = m * sums.xx - sums.x**2, m * sums.xy - sums.x * sums.y, m * sums.yy - sums.y**2
    if not xx and not lam:
        means = book.mean_x(sums), book.mean_y(sums)
        return LineFit(None, None, Fraction(yy, m * repeats), Fraction(0) if yy else None, False, means)
    w = ridge.best_w(sums, lam * repeats) if lam else book.best_w(sums)
    p, q = w.as_integer_ratio()
    total, explained = yy * q * q, (2 * xy * q - xx * p) * p  # Syy and Syy − E = 2wSxy − w²Sxx, times mq²
    sse, r2 = Fraction(total - explained, m * q * q * repeats), Fraction(explained, total) if yy else None
    return LineFit(w, book.best_b(sums, w), sse, r2, unique=True)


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
