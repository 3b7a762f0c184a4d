"""Checks a quoted theorem on bowls, troughs, planes, domes and saddles.

A theorem here is a test for a property of E. It has to pick out exactly the examples that have the
property, so a reversed test fails, and so does one that asks too little or too much.
"""

import random
from collections.abc import Iterator
from functools import cache
from itertools import product
from math import prod
from operator import eq, ge, gt, le, lt, ne

import sympy as sp

from lsq_core import notation as n
from lsq_core.derivation.claims import Claim, Property
from lsq_core.derivation.meaning import Meaning, as_matrix
from lsq_core.derivation.symbolic_data import NoMeaning, SymbolicData, b, w

_SIGNS = {"=": eq, "≠": ne, ">": gt, "≥": ge, "<": lt, "≤": le}
_SMALL = range(-2, 3)

# Any quadratic with a flat spot: p(w − w₀)² + 2q(w − w₀)(b − b₀) + r(b − b₀)² + height.
_POLYNOMIALS = sp.QQ[(*sp.symbols("p q r w_0 b_0 height"), w, b)]
Example = tuple[sp.Rational, ...]
"""A value for each symbol of those polynomials."""


def _rise(p: sp.Expr, q: sp.Expr, r: sp.Expr, along_w: sp.Expr, along_b: sp.Expr) -> sp.Expr:
    return p * along_w**2 + 2 * q * along_w * along_b + r * along_b**2


class _Quadratic(SymbolicData):
    def __init__(self) -> None:
        p, q, r, w_0, b_0, height, *_ = _POLYNOMIALS.symbols
        self.variables = {w, b}
        self.letters = {
            n.w: w, n.w_vec: w, n.b: b, n.zeros: sp.zeros(2, 1), n.min_E: height,
            **dict.fromkeys([n.E, n.E_ridge, n.E_log], _rise(p, q, r, w - w_0, b - b_0) + height),
        }  # fmt: skip


@cache
def _examples(sought: Property) -> list[tuple[Example, bool]]:
    """Each example with whether it has the property, judged from its heights alone, with no derivative."""
    draw = random.Random(0)
    examples = []
    for p, q, r in product(_SMALL, repeat=3):
        # With coefficients this small, a surface that bends down does so in one of these directions.
        rises = [_rise(p, q, r, *direction) for direction in product(_SMALL, repeat=2)]
        convex, concave, curved_along_w = min(rises) >= 0, max(rises) <= 0, _rise(p, q, r, 1, 0) != 0
        if sought == "minimum":
            offsets = product(_SMALL, repeat=2) if convex else ()
            points = [(offset, _rise(p, q, r, *offset) == min(rises)) for offset in offsets]
        else:
            has_property = {
                "convex": convex,
                "convex_and_curved_along_w": convex and curved_along_w,
                "concave_and_curved_along_w": concave and curved_along_w,
            }[sought]
            points = [((draw.choice(_SMALL), draw.choice(_SMALL)), has_property) for _ in range(3)]
        for (along_w, along_b), verdict in points:
            # Tiny and huge surfaces catch a test that compares with anything but zero.
            scale = sp.QQ(10) ** draw.choice([-6, 0, 6])
            w_0, b_0, height = (draw.randint(-9, 9) for _ in range(3))
            values = (p * scale, q * scale, r * scale, w_0, b_0, height, w_0 + along_w, b_0 + along_b)
            examples.append((values, verdict))
    return examples


def holds_on_examples(theorem: Claim, sought: Property | None) -> bool:
    """The formula is a list of conditions, or has the form `conditions ⇒ E = min E`."""
    links = theorem.links()
    tests = [links]
    if arrows := [k for k, link in enumerate(links) if link.signs == ("⇒",)]:
        tests = [links[: arrows[0]], links[arrows[0] + 1 :]]
    speaks_of_min = [any(n.min_E in n.walk(link) for link in test) for test in tests]
    if sought is None or speaks_of_min not in ([False], [False, True]):
        return False
    meaning = Meaning(_Quadratic(), theorem.definitions)
    values, verdicts = zip(*_examples(sought), strict=True)
    try:
        return all(_passes(test, meaning, values) == verdicts for test in tests)
    except NoMeaning:
        return False


def _passes(test: list[n.Relation], meaning: Meaning, examples: tuple[Example, ...]) -> tuple[bool, ...]:
    columns = [column for link in test for column in _truth_values(link, meaning, examples)]
    return tuple(map(all, zip(*columns, strict=True)))


def _truth_values(link: n.Relation, meaning: Meaning, examples: tuple[Example, ...]) -> Iterator[list[bool]]:
    """For each entry of the link, whether it holds on each example."""
    (left, right), (sign,) = link.sides, link.signs
    difference = meaning(left - right) if sign == "=" else meaning.scalar(left - right)
    if sign not in _SIGNS or any(divisor.free_symbols for divisor in meaning.divisors):
        raise NoMeaning("a theorem compares polynomials")
    for entry in as_matrix(difference):
        terms = _POLYNOMIALS.from_sympy(entry).terms()
        values = (sum(c * prod(map(pow, example, powers)) for powers, c in terms) for example in examples)
        yield [_SIGNS[sign](value, 0) for value in values]
