import random
import re
from fractions import Fraction

from lsq_core import notation as n
from lsq_core.formatting import show

a, b, c, result = map(n.Slot, ("a", "b", "c", "result"))
LINE = n.Eq(n.w, (n.times(a, b) - c**2) / b, result)


def cases(count):
    """Values for LINE's slots. In most, nearly all of the digits cancel."""
    rng = random.Random(5)
    for _ in range(count):
        b, c = (
            Fraction(rng.randint(1, 10 ** rng.randint(1, 12)), rng.choice([1, -1, 3, 97, 1000]))
            * Fraction(10) ** rng.choice([0, 0, 0, -2, -9, 7])
            for _ in "bc"
        )
        a = c**2 / b * (1 + rng.choice([0, 1, Fraction(1, 10 ** rng.randint(1, 25))]))
        yield {"a": a, "b": b, "c": c, "result": (a * b - c**2) / b}


def read(text):
    plain = str(text).translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))
    return Fraction(re.sub("×10", "e", plain))


def numbers(tree):
    return [node.value for node in n.walk(tree) if isinstance(node, n.Number)]


def test_what_is_printed_gives_its_result_and_equals_means_equal():
    signs = set()
    for values in cases(300):
        line = n.worked(LINE, **values)
        a, b, c, _, divisor, result = map(read, numbers(line))
        calculated = (a * b - c**2) / divisor
        assert show(calculated) == show(result) == show(values["result"])
        assert [sign == "=" for sign in line.signs] == [values["result"] == calculated, calculated == result]
        signs.add(line.signs)
    assert signs >= {("=", "="), ("=", "≈"), ("≈", "≈")}


def test_short_numbers_stay_short_and_a_minus_gets_brackets():
    line = n.worked(LINE, a=3, b=-2, c=Fraction(-1, 2), result=Fraction(25, 8))
    assert n.latex(line) == r"w = \frac{3 \times (-2) - (-0.5)^{2}}{-2} = 3.125"


def test_a_side_with_text_or_a_zero_divisor_is_left_as_it_is():
    assert n.worked(LINE, a=Fraction(1, 3), b="?", c=1, result="?").signs == ("=", "=")
    assert numbers(n.worked(LINE, a=Fraction(1, 3), b=0, c=1, result="0/0"))[0] == "0.3333"


def test_a_matrix_side_gets_the_digits_that_every_entry_needs():
    years = [Fraction(1965_001 + 1003 * k, 1000) for k in range(7)]
    values = {"a": sum(x * x for x in years), "b": sum(years), "c": Fraction(7)}
    determinant = values["a"] * 7 - values["b"] ** 2
    first, second = (7 - values["b"]) / determinant, (values["a"] - values["b"]) / determinant
    solved = n.Inverse(n.matrix([[a, b], [b, c]])) * n.column([1, 1])
    line = n.worked(n.Eq(solved, n.column(map(n.Slot, "de"))), d=first, e=second, **values)
    p, q, _, r, _, _, *results = map(read, numbers(line))
    assert [show((r - q) / (p * r - q * q)), show((p - q) / (p * r - q * q))] == list(map(show, results))
    assert line.signs == ("≈",)
