"""Marking answers, and naming the mistake behind a wrong one."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations

from lsq_core.practice.parts import Answer, Exercise, Field, Finding, Mark, Marking, Note, Shape
from lsq_core.practice.reading import Reading, coarsest_unit, read


def is_fair(exercise: Exercise) -> bool:
    """Whether, field by field, no rounding could confuse a mistake with the answer or another mistake."""
    for field in exercise.fields:
        wrong = [
            mistake.answers[field.name] for mistake in exercise.mistakes if field.name in mistake.answers
        ]
        if not all(_are_apart(*pair) for pair in combinations([field.answer, *wrong], 2)):
            return False
    return True


def _are_apart(first: Answer, second: Answer) -> bool:
    if isinstance(first, Fraction) and isinstance(second, Fraction):
        return abs(first - second) > coarsest_unit(first) + coarsest_unit(second)
    return first != second


def mark(exercise: Exercise, typed: Mapping[str, str]) -> Marking:
    """Mark each field. Fields that went wrong for the same reason share one finding."""
    marks: dict[str, Mark] = {}
    findings: dict[str, Finding] = {}
    earlier: dict[str, Fraction] = {}
    for field in exercise.fields:
        text = typed.get(field.name, "")
        reading = read(field, text)
        if reading is None:
            marks[field.name], note = "empty", Note(_why_unread(field, text))
        else:
            marks[field.name], note = _judge(exercise, field, reading, earlier)
            if isinstance(reading.value, Fraction):
                earlier[field.name] = reading.value
        if marks[field.name] != "right":
            others = findings[note.key].fields if note.key in findings else ()
            findings[note.key] = Finding((*others, field.name), note)
    return Marking(marks, tuple(findings.values()))


def _why_unread(field: Field, text: str) -> str:
    if field.options or not text.strip():
        return "marking.empty"
    return "marking.not_a_shape" if isinstance(field.answer, Shape) else "marking.not_a_number"


def _judge(
    exercise: Exercise, field: Field, reading: Reading, earlier: Mapping[str, Fraction]
) -> tuple[Mark, Note]:
    if reading.matches(field.answer):
        return "right", Note("marking.right")
    if _follows(field, reading, earlier):
        return "wrong", Note("marking.follows")
    for mistake in exercise.mistakes:
        if field.name in mistake.answers and reading.matches(mistake.answers[field.name]):
            return "wrong", mistake.note
    if reading.is_close(field.answer):
        return "close", Note("marking.close")
    return "wrong", Note("marking.unknown")


def _follows(field: Field, reading: Reading, earlier: Mapping[str, Fraction]) -> bool:
    try:
        return field.follows is not None and reading.matches(field.follows(earlier))
    except (KeyError, ZeroDivisionError):  # an earlier field is blank, or zero
        return False
