"""Reading a typed answer, and comparing it with a value."""

import re
from fractions import Fraction
from typing import NamedTuple

from lsq_core import notation as n
from lsq_core.errors import InputError
from lsq_core.exact import read_number, tidy
from lsq_core.practice.parts import Answer, Exercise, Field, Note, Shape
from lsq_core.practice.rounding import coarsest_place

_SHAPE = re.compile(r"\(?\s*(\d{1,9})\s*[×xX*,]\s*(\d{1,9})\s*\)?")
_FLOAT_NOISE = Fraction(1, 10**12)
"""What numpy prints is right to this share, and no further."""


class Reading(NamedTuple):
    """`last_place` is the place value of a decimal's last digit. All else is meant exactly, and has 0."""

    value: Answer
    last_place: Fraction = Fraction(0)

    def matches(self, answer: Answer) -> bool:
        """Equal, or rounded correctly to at least two decimals and two significant digits.

        >>> [Reading(Fraction(3, 100), Fraction(1, parts)).matches(Fraction(2, 67)) for parts in (1000, 100)]
        [True, False]
        """
        if not (isinstance(answer, Fraction) and isinstance(self.value, Fraction)):
            return self.value == answer
        error = abs(self.value - answer)
        if self.last_place and error <= _FLOAT_NOISE * (abs(answer) or 1):
            return True
        return not error or 2 * error <= self.last_place <= coarsest_place(answer)

    def is_close(self, answer: Answer) -> bool:
        """Cut off, or rounded too far, but otherwise right."""
        if not (isinstance(answer, Fraction) and isinstance(self.value, Fraction)):
            return False
        error = abs(self.value - answer)
        place = self.last_place or Fraction(self.value.denominator == 1)
        return 2 * error <= place < 1 or (error < place and self.is_near(answer))

    def is_near(self, answer: Answer) -> bool:
        """Within a fifth of a number."""
        if not (isinstance(answer, Fraction) and isinstance(self.value, Fraction)):
            return False
        return abs(self.value - answer) < abs(answer) / 5


def read(exercise: Exercise, field: Field, text: str) -> Reading | Note:
    """The answer in a field, or the reason why there is none."""
    if field.options or not tidy(text):
        return Reading(text) if text in field.options else Note("marking.empty")
    if isinstance(field.answer, Shape):
        sides = _SHAPE.fullmatch(tidy(text))
        return Reading(Shape(*map(int, sides.groups()))) if sides else Note("marking.not_a_shape")
    try:
        numeral = read_number(text)
    except InputError as error:
        return Note(error.code.replace("number.", "marking."))
    if numeral.name != _letter(field) and numeral.name in map(_letter, exercise.fields):
        return Note("marking.other_field")
    return Reading(numeral.value, numeral.last_place)


def _letter(field: Field) -> str | None:
    return field.label.name if isinstance(field.label, n.Symbol) else None
