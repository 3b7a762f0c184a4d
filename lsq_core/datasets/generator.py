"""Samples scattered around a line whose true w and b are known."""

from fractions import Fraction

from lsq_core.datasets.dataset import Dataset
from lsq_core.errors import InputError
from lsq_core.exact import Number, to_fraction
from lsq_core.formatting import exact_text
from lsq_core.limits import MAX_ROWS
from lsq_core.seeded import MAX_SEED, Draws, whole_number


def generate(w: Number, b: Number, noise: Number, m: int | str, seed: int | str) -> Dataset:
    """m samples of y = wx + b + ε, with x uniform on 0…10 and ε normal with standard deviation `noise`.

    A seed fixes every x and every ε/noise, so changing `noise` stretches the same scatter and raising `m`
    only adds samples.

    >>> generate(w=2, b=1, noise=0, m=3, seed=1).columns
    (('1.34', '7.64', '4.95'), ('3.68', '16.28', '10.9'))
    """
    slope, intercept, spread = to_fraction(w), to_fraction(b), to_fraction(noise)
    if spread < 0:
        raise InputError("datasets.negative_noise")
    count = whole_number(m, "m", 1, MAX_ROWS)
    draws = Draws(whole_number(seed, "seed", 0, MAX_SEED))
    x_text, y_text = [], []
    for _ in range(count):
        x = Fraction(draws.integer(0, 1000), 100)
        y = slope * x + intercept + spread * Fraction(draws.normal_hundredths(), 100)
        x_text.append(exact_text(x))
        y_text.append(_readable(exact_text(y)))
    return Dataset(("x", "y"), (tuple(x_text), tuple(y_text)))


def _readable(text: str) -> str:
    """Parameters within the limits can still add up to a value past them."""
    try:
        to_fraction(text)
    except InputError as error:
        raise InputError("datasets.too_many_digits") from error
    return text
