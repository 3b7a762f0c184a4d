import random
from decimal import Decimal
from fractions import Fraction

import pytest

from lsq_core.formatting import exact_text, show

SHOWN = [
    ("0", "0"),
    ("1", "1"),
    ("95/97", "0.9794"),
    ("1.488", "1.488"),
    ("-1/3", "−0.3333"),
    ("0.99996", "1"),
    ("1.0005", "1.001"),
    ("-1.0005", "−1.001"),
    ("99.996", "100"),
    ("123.455", "123.46"),
    ("-799999999.4", "−799999999.4"),
    ("0.0001", "0.0001"),
    ("0.000099996", "0.0001"),
    ("0.00009", "9×10⁻⁵"),
    ("-8e-10", "−8×10⁻¹⁰"),
    ("999900000000.126", "999900000000.13"),
    ("1e12", "1×10¹²"),
    ("1.23456e100", "1.235×10¹⁰⁰"),
]


@pytest.mark.parametrize(("value", "expected"), SHOWN)
def test_show(value, expected):
    assert show(Fraction(value)) == expected


def test_a_float_is_shown_as_its_shortest_decimal():
    assert show(1.0005) == "1.001"
    assert show(0.1 + 0.2) == "0.3"


def test_exact_text_reads_back_and_is_a_decimal_whenever_one_exists():
    rng = random.Random(1)
    for _ in range(500):
        decimal = Fraction(Decimal(f"{rng.randint(-(10**25), 10**25)}e{rng.randint(-60, 40)}"))
        assert "/" not in exact_text(decimal)
        for value in (decimal, decimal / rng.randint(1, 30)):
            assert Fraction(exact_text(value)) == value
