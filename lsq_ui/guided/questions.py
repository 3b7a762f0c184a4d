"""Three ways to ask. The exercise engine marks each foreseen answer here, and the board looks them up."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from lsq_core.formatting import exact_text
from lsq_core.practice import Exercise, mark
from lsq_core.practice.parts import Field, Note
from lsq_ui.boards.functions import first
from lsq_ui.boards.parts import Child, Part, joined, tag
from lsq_ui.boards.values import Operand, Value, where
from lsq_ui.catalogue import t
from lsq_ui.figures.controls import Button, Changes
from lsq_ui.figures.formula import Inline
from lsq_ui.figures.layout import Columns
from lsq_ui.figures.quiz import AnswerBox, typed_number, why_unread
from lsq_ui.figures.text import Words
from lsq_ui.guided.progress import RIGHT, Work
from lsq_ui.practice.description import displayed, sentence

UNREAD = "unread"
MOST_DECIMALS = 8
"""Of a rounded answer that is still recognised."""


@dataclass(frozen=True)
class Question:
    control: Child
    reasons: Mapping[str, Child]
    """What is said of each wrong answer, by the value of `Work.reply`."""
    solution: Changes = field(default_factory=dict)
    check: Changes | None = None
    """What a Check button sets, where the answer is given in the picture."""


def _explained(note: Note) -> Part:
    return joined([sentence(note), *(Words(" {formula}", formula=Inline(each)) for each in note.formulas)])


def _note_on(exercise: Exercise, name: str, answer: str) -> Note | None:
    """What the engine says of this answer when the other fields are right. None if it is right too."""
    typed = {each.name: str(each.answer) for each in exercise.fields} | {name: answer}
    marking = mark(exercise, typed)
    return next((finding.note for finding in marking.findings if name in finding.fields), None)


def _as_people_write(value: Fraction) -> list[str]:
    """Exactly, and rounded or cut off at each decimal."""
    texts = [exact_text(value)]
    for places in range(MOST_DECIMALS + 1):
        for whole in (math.floor(value * 10**places), math.ceil(value * 10**places)):
            texts.append(exact_text(Fraction(whole, 10**places)))
    return list(dict.fromkeys(texts))


def _field(exercise: Exercise, name: str) -> Field:
    return next(each for each in exercise.fields if each.name == name)


def in_a_box(
    work: Work, label: Child, reply: Value, reasons: Mapping[str, Child], solution: Fraction | int
) -> Question:
    """`reply` is RIGHT or a key of `reasons`, for the number that was typed."""
    is_read = typed_number(work.typed).defined
    checked = work.checked(where(is_read, reply, UNREAD), counts=is_read)
    box = AnswerBox(work.typed, label, t("practice.check"), checked, closed=work.done)
    return Question(box, {**reasons, UNREAD: why_unread(work.typed)}, {work.typed: exact_text(solution)})


def typed(work: Work, exercise: Exercise, name: str) -> Question:
    """One number of an exercise."""
    asked, number = _field(exercise, name), typed_number(work.typed)
    foreseen = [asked.answer, *(each.answers[name] for each in exercise.mistakes if name in each.answers)]
    reasons: dict[str, Child] = {"marking.unknown": _explained(Note("marking.unknown"))}
    cases = []
    for value in foreseen:
        assert isinstance(value, Fraction)
        for text in _as_people_write(value):
            note = _note_on(exercise, name, text)
            if not note or note.key != "marking.unknown":
                cases.append((note.key if note else RIGHT, number == Fraction(text)))
                reasons |= {note.key: _explained(note)} if note else {}
    assert asked.label and isinstance(asked.answer, Fraction)
    label = Words("{name} =", name=Inline(asked.label))
    return in_a_box(work, label, first(cases, "marking.unknown"), reasons, asked.answer)


def among(
    work: Work, options: Mapping[str, Child], reasons: Mapping[str, Child], wide: bool = False
) -> Question:
    """The right option is the one that has no reason against it. Each `wide` one has a line to itself."""

    def option(name: str) -> Part:
        reply = name if name in reasons else RIGHT
        # A formula alone gives a button no name for a screen reader.
        letter = tag("span", f"({name})", css="visually-hidden") if wide else None
        button = Button(
            joined([letter, options[name]]),
            sets=work.checked(reply),
            pressed=work.reply == reply,
            style="tile",
            data_option=name,
        )
        return Columns(button, when=reply == RIGHT or ~work.done)

    css = "column" if wide else "columns"
    return Question(
        tag("div", *map(option, options), css=css, role="group", aria_label=t("lecture.options")), reasons
    )


def chosen(work: Work, exercise: Exercise, name: str, answers: Sequence[str] = ()) -> Question:
    """One field of an exercise, among its own formulas or among `answers` that could be typed into it."""
    formulas = {option: displayed(tree) for option, tree in _field(exercise, name).options.items() if tree}
    options: Mapping[str, Child] = formulas or {answer: answer for answer in answers}
    notes = {option: _note_on(exercise, name, option) for option in options}
    reasons = {option: _explained(note) for option, note in notes.items() if note}
    return among(work, options, reasons, wide=bool(formulas))


def dragged(work: Work, reached: Value, misses: Mapping[str, Operand], solution: Changes) -> Question:
    """`misses` are keys of `guided.miss`, with when each is true. The first that is gives the reason."""
    reply = first([(RIGHT, reached), *misses.items()])
    reasons = {name: t(f"guided.miss.{name}") for name in misses}
    return Question(None, reasons, solution, work.checked(reply))
