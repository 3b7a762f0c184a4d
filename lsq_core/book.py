"""One feature, as in 周志华《机器学习》 §3.2: the book's formulas in the book's letters.

They use nothing but + − × ÷ and whole powers. Given fractions they give exact answers; given sympy symbols
they give the expressions that are proved, typeset and run in the browser.

>>> from fractions import Fraction
>>> samples = [summands(x, y) for x, y in zip([0, 1, 2, 3, 4], [1, 4, 5, 4, 6])]
>>> sums = Sums(*(Fraction(sum(terms)) for terms in zip(*samples)))
>>> w = best_w(sums)
>>> b = best_b(sums, w)
>>> print(w, b, loss(sums, w, b), *gradient(sums, w, b), shape(*curvature(sums)))
1 2 4 0 0 bowl
"""

from typing import Any, NamedTuple, TypeAlias

Value: TypeAlias = Any
"""A Fraction, a float or a sympy expression. Not an int where it is divided: 1 / 3 would round."""

Cases: TypeAlias = list[tuple[str, Value]]
"""Names and their conditions; the first that holds decides. A symbol could not pass through an `if`."""


class Sums(NamedTuple):
    """All that the loss knows of the data: m, Σxᵢ, Σyᵢ, Σxᵢ², Σxᵢyᵢ and Σyᵢ²."""

    m: Value
    x: Value
    y: Value
    xx: Value
    xy: Value
    yy: Value


def summands(x: Value, y: Value) -> Sums:
    """What one sample adds to each sum."""
    return Sums(m=1, x=x, y=y, xx=x**2, xy=x * y, yy=y**2)


def predict(w: Value, b: Value, x: Value) -> Value:
    """f(x) = wx + b, the book's (3.3)."""
    return w * x + b


def residual(w: Value, b: Value, x: Value, y: Value) -> Value:
    """y − f(x)."""
    return y - predict(w, b, x)


def loss(sums: Sums, w: Value, b: Value) -> Value:
    """(3.4): E = Σ(yᵢ − wxᵢ − b)², multiplied out."""
    return sums.yy - 2 * w * sums.xy - 2 * b * sums.y + w**2 * sums.xx + 2 * w * b * sums.x + sums.m * b**2


def gradient(sums: Sums, w: Value, b: Value) -> tuple[Value, Value]:
    """(3.5): ∂E/∂w = 2(wΣxᵢ² − Σ(yᵢ − b)xᵢ), and (3.6): ∂E/∂b = 2(mb − Σ(yᵢ − wxᵢ))."""
    by_w = 2 * (w * sums.xx - (sums.xy - b * sums.x))
    by_b = 2 * (sums.m * b - (sums.y - w * sums.x))
    return by_w, by_b


def best_w(sums: Sums) -> Value:
    """(3.7): w = Σyᵢ(xᵢ − x̄) / (Σxᵢ² − (Σxᵢ)²/m). When every x is the same, it is 0/0."""
    return (sums.xy - sums.y * mean_x(sums)) / (sums.xx - sums.x**2 / sums.m)


def best_b(sums: Sums, w: Value) -> Value:
    """(3.8): b = (1/m) Σ(yᵢ − wxᵢ)."""
    return (sums.y - w * sums.x) / sums.m


def mean_x(sums: Sums) -> Value:
    """x̄."""
    return sums.x / sums.m


def mean_y(sums: Sums) -> Value:
    """ȳ."""
    return sums.y / sums.m


def spread_xx(sums: Sums) -> Value:
    """Sxx = Σ(xᵢ − x̄)², the denominator of (3.7)."""
    return sums.xx - sums.x**2 / sums.m


def spread_xy(sums: Sums) -> Value:
    """Sxy = Σ(xᵢ − x̄)(yᵢ − ȳ), the numerator of (3.7)."""
    return sums.xy - sums.x * sums.y / sums.m


def spread_yy(sums: Sums) -> Value:
    """Syy = Σ(yᵢ − ȳ)²."""
    return sums.yy - sums.y**2 / sums.m


def curvature(sums: Sums) -> tuple[Value, Value, Value]:
    """A = ∂²E/∂w², B = ∂²E/∂w∂b and C = ∂²E/∂b²."""
    return 2 * sums.xx, 2 * sums.x, 2 * sums.m


def determinant(A: Value, B: Value, C: Value) -> Value:
    """AC − B², the least curvature of any slice times the greatest."""
    return A * C - B**2


def shapes(A: Value, B: Value, C: Value) -> Cases:
    """The shapes that a quadratic can have. Data give only a bowl or a trough."""
    product, total = determinant(A, B, C), A + C  # of the least and the greatest curvature
    return [
        ("saddle", product < 0),
        ("flat", (total >= 0) & (total <= 0)),  # on symbols, == would compare the spelling
        ("bowl", (product > 0) & (total > 0)),
        ("dome", product > 0),
        ("trough", total > 0),
        ("ridge", total < 0),
    ]


def shape(A: Value, B: Value, C: Value) -> str:
    """The shape of the quadratic whose second derivatives are A, B and C.

    >>> shape(60, 20, 10), shape(40, 20, 10), shape(1, 2, 1)
    ('bowl', 'trough', 'saddle')
    """
    return first(shapes(A, B, C))


def first(cases: Cases) -> str:
    """The name of the first case that holds."""
    return next(name for name, holds in cases if holds)


LOSSES = ("sse", "mse", "half_mse")


def loss_scale(name: str, m: Value) -> Value:
    """What E is multiplied by in each of the LOSSES. The minimiser is the same; the safe rate is not."""
    return {"sse": m / m, "mse": 1 / m, "half_mse": 1 / (2 * m)}[name]


def update(theta: Value, rate: Value, slope: Value) -> Value:
    """One step of gradient descent: θ ← θ − η∇."""
    return theta - rate * slope
