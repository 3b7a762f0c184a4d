"""One feature: the best line f(x) = wx + b, and the curvature of E(w, b) = Σ(yᵢ − wxᵢ − b)²."""

from dataclasses import dataclass
from fractions import Fraction

from lsq_core import kernels
from lsq_core.exact import Column, Values, product_sums, read_columns, read_samples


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
    numerators, denominator = _six_sums(feature, labels)
    # Counting every sample `denominator` times makes the sums whole, and changes nothing but E.
    w, b, sse, r2 = kernels.best_line(kernels.Sums(*numerators))
    return LineFit(w, b, sse / denominator, r2, unique=w is not None)


def curvature(x: Values) -> Curvature:
    """How the summed loss bends. The labels play no part in it.

    >>> bend = curvature([0, 1, 2, 3, 4])
    >>> print(bend.A, bend.B, bend.C, bend.determinant)
    60 20 10 200
    """
    (feature,) = read_columns(x, "x", single=True)
    numerators, denominator = _six_sums(feature, feature)
    sums = kernels.Sums._make(Fraction(numerator, denominator) for numerator in numerators)
    return Curvature(*kernels.second_derivatives(sums))


def _six_sums(x: Column, y: Column) -> tuple[list[int], int]:
    """m, Σx, Σy, Σx², Σxy and Σy², as numerators and their one denominator."""
    ((m, sx, sy), (_, sxx, sxy), (_, _, syy)), denominator = product_sums([x, y])
    return [m, sx, sy, sxx, sxy, syy], denominator
