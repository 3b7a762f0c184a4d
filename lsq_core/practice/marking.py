"""Marking answers, and naming the mistake behind a wrong one.

What follows from accepted numbers is accepted, and a mistake is named only if it fits all of its fields.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import combinations, product

from lsq_core.practice.parts import Answer, Exercise, Field, Finding, Mark, Marking, Mistake, Note, Rule
from lsq_core.practice.reading import Reading, read
from lsq_core.practice.rounding import are_distinguishable, roundings


def is_fair(exercise: Exercise) -> bool:
    """Whether, field by field, no rounding could confuse a mistake with the answer or another mistake."""
    return all(
        are_distinguishable(*pair)
        for field in exercise.fields
        for pair in combinations(_foreseen_answers(exercise, field), 2)
    )


def _foreseen_answers(exercise: Exercise, field: Field) -> list[Answer]:
    wrong = (mistake.answers[field.name] for mistake in exercise.mistakes if field.name in mistake.answers)
    return [field.answer, *wrong]


def mark(exercise: Exercise, typed: Mapping[str, str]) -> Marking:
    """Mark each field. Fields that went wrong for the same reason share one finding."""
    attempt = _Attempt(exercise, typed)
    for field in exercise.fields:
        if field.name in attempt.readings:
            attempt.judge(field)
    findings: dict[str, Finding] = {}
    for field in exercise.fields:
        if note := attempt.verdicts[field.name][1]:
            others = findings[note.key].fields if note.key in findings else ()
            findings[note.key] = Finding((*others, field.name), note)
    marks = {field.name: attempt.verdicts[field.name][0] for field in exercise.fields}
    return Marking(marks, tuple(findings.values()))


class _Attempt:
    """One set of typed answers. Fields are judged in order, since later ones build on earlier ones."""

    def __init__(self, exercise: Exercise, typed: Mapping[str, str]) -> None:
        self.exercise = exercise
        self.readings: dict[str, Reading] = {}
        self.verdicts: dict[str, tuple[Mark, Note | None]] = {}
        for field in exercise.fields:
            reading = read(exercise, field, typed.get(field.name, ""))
            if isinstance(reading, Note):
                self.verdicts[field.name] = "empty", reading
            else:
                self.readings[field.name] = reading

    def judge(self, field: Field) -> None:
        reading = self.readings[field.name]
        used = [name for name in field.follows.uses if name in self.readings] if field.follows else []
        builds_on_accepted = all(self.verdicts[name][0] == "right" for name in used)
        following = self._results(field.follows) if field.follows else []
        acceptable = (
            [field.answer, *following] if builds_on_accepted and not field.options else [field.answer]
        )

        if any(map(reading.matches, acceptable)):
            self.verdicts[field.name] = "right", None
        elif any(map(reading.matches, following)) and not self._shared_mistake(field):
            self.verdicts[field.name] = "wrong", Note("marking.follows")
            if builds_on_accepted:
                # A false conclusion cannot be accepted, so the rounding that led to it is not either.
                self.verdicts |= dict.fromkeys(used, ("close", Note("marking.too_coarse")))
        else:
            self.verdicts[field.name] = self._diagnosis(field, acceptable)

    def _diagnosis(self, field: Field, acceptable: Iterable[Answer]) -> tuple[Mark, Note]:
        reading = self.readings[field.name]
        if shared := self._shared_mistake(field):
            return "wrong", shared.note
        for mistake in (mistake for mistake in self.exercise.mistakes if self._fits(mistake, field)):
            if note := mistake.note if len(mistake.answers) == 1 else mistake.alone.get(field.name):
                return "wrong", note
        if any(map(reading.is_close, acceptable)):
            return "close", Note("marking.close")
        if any(map(reading.matches, field.rounded_early)):
            return "close" if reading.is_near(field.answer) else "wrong", Note("marking.rounded_early")
        return "wrong", Note("marking.unknown")

    def _shared_mistake(self, field: Field) -> Mistake | None:
        """A mistake that gives this answer, and the answers in all its other fields too."""
        for mistake in self.exercise.mistakes:
            fields = [each for each in self.exercise.fields if each.name in mistake.answers]
            if (
                len(fields) > 1
                and self._fits(mistake, field)
                and all(self._gives(mistake, each) for each in fields)
            ):
                return mistake
        return None

    def _fits(self, mistake: Mistake, field: Field) -> bool:
        """On the reader's own data a mistake can land so near the answer that a match proves nothing."""
        wrong = mistake.answers.get(field.name, field.answer)
        return are_distinguishable(wrong, field.answer) and self._gives(mistake, field)

    def _gives(self, mistake: Mistake, field: Field) -> bool:
        """Whether making this mistake leads to what was typed in the field."""
        results = self._results(mistake.follows) if mistake.follows else [mistake.answers[field.name]]
        return field.name in self.readings and any(map(self.readings[field.name].matches, results))

    def _results(self, rule: Rule) -> list[Answer]:
        """Everything that the rule can give from the reader's earlier answers."""
        used = [field for name in rule.uses for field in self.exercise.fields if field.name == name]
        return [result for values in product(*map(self._carried, used)) for result in rule.results(*values)]

    def _carried(self, field: Field) -> set[Answer]:
        """What the reader may have gone on with: the answer as typed, or with more of its digits."""
        reading = self.readings.get(field.name)
        if reading is None:
            return {field.answer}
        sources = filter(reading.matches, _foreseen_answers(self.exercise, field))
        longer = (each for source in sources if isinstance(source, Fraction) for each in roundings(source))
        return {reading.value, *filter(reading.matches, longer)}
