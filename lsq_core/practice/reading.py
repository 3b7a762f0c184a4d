"""Reading a typed answer, and deciding whether it is a sensible rounding of a value."""

import re
from fractions import Fraction
from typing import NamedTuple

from lsq_core.errors import InputError
from lsq_core.exact import read_number, tidy
from lsq_core.practice.parts import Answer, Field, Shape

_LONGEST = 100


class Reading(NamedTuple):
    """`unit` is the place value of a decimal's last digit. Everything else is meant exactly, and has 0."""

    value: Answer
    unit: Fraction = Fraction(0)

    def matches(self, answer: Answer) -> bool:
        """Equal, or rounded correctly to at least two decimals and two significant digits.

        >>> [Reading(*read_number(text)[:2]).matches(Fraction(2, 67)) for text in ("2/67", "0.030", "0.03")]
        [True, True, False]
        """
        if not (isinstance(answer, Fraction) and isinstance(self.value, Fraction)):
            return self.value == answer
        unit = self.unit if self.unit <= coarsest_unit(answer) else 0
        return 2 * abs(self.value - answer) <= unit

    def is_close(self, answer: Answer) -> bool:
        """Cut off, or rounded too far, but otherwise right."""
        if not (isinstance(answer, Fraction) and isinstance(self.value, Fraction)):
            return False
        return abs(self.value - answer) < min(self.unit, abs(answer) / 5)


def coarsest_unit(value: Fraction) -> Fraction:
    """The last place that a rounding of `value` must keep."""
    unit = Fraction(1, 100)
    while 0 < abs(value) < 10 * unit:
        unit /= 10
    return unit


def read(field: Field, text: str) -> Reading | None:
    """None if the text is not an answer of the field's sort."""
    if len(text) > _LONGEST:
        return None
    if field.options:
        return Reading(text) if text in field.options else None
    text = tidy(text)
    if isinstance(field.answer, Shape):
        sides = re.fullmatch(r"(\d+)\s*[×xX*,]\s*(\d+)", text)
        return Reading(Shape(*map(int, sides.groups()))) if sides else None
    try:
        return Reading(*read_number(text)[:2])
    except InputError:
        return None
