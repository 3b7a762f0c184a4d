"""Polynomials in letters and in sums over the samples: all the algebra that the numbers under a line need.

Every Σ is multiplied out into plain sums such as Σxᵢyᵢ, so a value costs the same for any number of samples.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from typing import Any, Literal, TypeAlias

Factor: TypeAlias = tuple[Literal["letter", "sum", "reciprocal"], Any]
"""A letter's name, the Product that is summed, or the terms of a divisor."""
Product: TypeAlias = tuple[tuple[Factor, int], ...]
"""Factors in order, each with its power."""

OF_A_SAMPLE = ("x", "y", "ln y", "inner")
"""The letters that differ from sample to sample. `inner` is a result that is differentiated by."""


def _gathered(pairs: Iterable[tuple[Any, Any]]) -> tuple[tuple[Any, Any], ...]:
    """Adds up the amounts of equal things, and drops those that come to nothing."""
    amounts: dict[Any, Any] = {}
    for thing, amount in pairs:
        amounts[thing] = amounts.get(thing, 0) + amount
    return tuple(sorted(pair for pair in amounts.items() if pair[1]))


class Polynomial:
    def __init__(self, terms: Iterable[tuple[Product, Fraction]] = ()) -> None:
        self.terms: tuple[tuple[Product, Fraction], ...] = _gathered(terms)

    def __add__(self, other: Polynomial) -> Polynomial:
        return Polynomial(self.terms + other.terms)

    def __neg__(self) -> Polynomial:
        return Polynomial((product, -times) for product, times in self.terms)

    def __sub__(self, other: Polynomial) -> Polynomial:
        return self + -other

    def __mul__(self, other: Polynomial) -> Polynomial:
        return Polynomial((_gathered(p + q), a * b) for p, a in self.terms for q, b in other.terms)

    def __truediv__(self, other: Polynomial) -> Polynomial:
        match other.terms:
            case [(product, times)]:
                return self * Polynomial([(tuple((factor, -power) for factor, power in product), 1 / times)])
        return self * _single(("reciprocal", other.terms))

    def __pow__(self, other: Polynomial) -> Polynomial:
        match other.terms:
            case [((), power)] if power > 0 and power.denominator == 1:
                return reduce(operator.mul, [self] * int(power))
        raise ValueError("a power must be a positive whole number")

    def summed(self) -> Polynomial:
        """Σ over the samples. What is the same for all of them comes out of the sum."""

        def summed(product: Product) -> Product:
            inside = tuple(each for each in product if each[0][1] in OF_A_SAMPLE)
            return _gathered([*(each for each in product if each not in inside), (("sum", inside), 1)])

        return Polynomial((summed(product), times) for product, times in self.terms)

    def derivative(self, name: str) -> Polynomial:
        """By one sample's letter, only that sample's term of a sum counts."""
        result = Polynomial()
        for product, times in self.terms:
            for factor, power in product:
                rest = Polynomial([(_gathered([*product, (factor, -1)]), times * power)])
                result += rest * _derivative(factor, name)
        return result

    def value(
        self,
        letter: Callable[[str], Any],
        total: Callable[[Any], Any],
        number: Callable[[Fraction], Any] = Fraction,
    ) -> Any:
        """In any kind of number. `total` is Σ of a term, which is made of the `letter`s of a sample."""

        def of_factor(factor: Factor) -> Any:
            kind, content = factor
            if kind == "letter":
                return letter(content)
            if kind == "sum":
                return total(of_term(content, Fraction(1)))
            return number(Fraction(1)) / Polynomial(content).value(letter, total, number)

        def of_term(product: Product, times: Fraction) -> Any:
            above = [of_factor(factor) for factor, power in product for _ in range(power)]
            below = [of_factor(factor) for factor, power in product for _ in range(-power)]
            above += [number(times)] if times != 1 or not above else []
            return reduce(operator.truediv, below, reduce(operator.mul, above))

        return reduce(operator.add, [of_term(*term) for term in self.terms] or [number(Fraction(0))])

    def at(self, **values: Polynomial) -> Polynomial:
        """With other polynomials in place of some letters."""
        return self.value(lambda name: values.get(name, letter(name)), Polynomial.summed, constant)  # type: ignore[no-any-return]


def _single(factor: Factor) -> Polynomial:
    return Polynomial([(((factor, 1),), Fraction(1))])


def letter(name: str) -> Polynomial:
    return _single(("letter", name))


def constant(value: Fraction | int) -> Polynomial:
    return Polynomial([((), Fraction(value))])


def _derivative(factor: Factor, name: str) -> Polynomial:
    kind, content = factor
    if kind == "letter":
        return constant(content == name)
    if kind == "sum":
        return Polynomial([(content, Fraction(1))]).derivative(name)
    return -(_single(factor) * _single(factor) * Polynomial(content).derivative(name))
