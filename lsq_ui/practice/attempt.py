"""The reader at work on an exercise: how it stands, and what each of their actions changes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import streamlit as st

from lsq_core import InputError
from lsq_core.practice import Marking, mark, mark_move, sheet_seed
from lsq_core.practice.kinds.line import MAX_BY_HAND
from lsq_core.practice.parts import Mark
from lsq_core.seeded import MAX_SEED
from lsq_ui import lab, settings
from lsq_ui.boards.dataset import Dataset
from lsq_ui.boards.parts import Part
from lsq_ui.catalogue import t
from lsq_ui.figures.paper import Remark
from lsq_ui.practice.description import OWN, Description, numbered, on_own_data
from lsq_ui.practice.progress import Answers, Draft, Progress, samples_name

STORED = "practice"
TIMES_CLEARED = "practice_cleared"
_PRAISE = {"hint": "practice.right", "solution": "practice.right_after_solution"}


def progress() -> dict[str, Progress]:
    """By kind."""
    stored = lab.stored(STORED)
    return {
        kind: Progress.read(isinstance(stored, dict) and stored.get(kind))
        for kind in settings.exercise.choices
    }


def _progress_in(kind: str) -> Progress:
    stored = lab.stored(STORED)
    return Progress.read(isinstance(stored, dict) and stored.get(kind))


def _turn_to(kind: str, number: int) -> None:
    before = _progress_in(kind)
    if kind != OWN:
        lab.store(STORED, before.with_draft(before.draft(number)).stored(), part=kind)


def go_to(number: int) -> None:
    view = lab.view()
    if number != view[settings.number] and 0 <= number <= MAX_SEED:
        _turn_to(view[settings.exercise], number)
        lab.change(number=number, help=0)


def turn(by: int) -> None:
    go_to(lab.view()[settings.number] + by)


def choose(kind: str) -> None:
    """A number from a worksheet holds for every kind. Otherwise each kind resumes where it was left."""
    view = lab.view()
    number, drafts = view[settings.number], _progress_in(kind).drafts
    if kind == view[settings.exercise]:
        return
    if str(number) != settings.number.default:
        _turn_to(view[settings.exercise], number)
    if number < sheet_seed(1, 1):
        number = drafts[0].number if drafts else None
    lab.change(exercise=kind, number=number, help=0)


def forget() -> None:
    lab.store(STORED, {})
    lab.change(help=0)
    st.session_state[TIMES_CLEARED] = st.session_state.get(TIMES_CLEARED, 0) + 1


def _marking(task: Description, draft: Draft) -> Marking | None:
    if task.is_dragged:
        data = draft.moved or task.data
        return mark_move(task.exercise, data.x[0], data.y) if data else None
    if draft.marked is None:
        return None
    return mark(task.exercise, {name: "×".join(parts) for name, parts in draft.marked.items()})


@dataclass(frozen=True)
class Attempt:
    """As it stands in one run. Its actions read the store afresh, since several may come before the next."""

    kind: str
    task: Description
    draft: Draft
    level: int
    """How much help shows: the hints, and then the steps of the solution."""

    @classmethod
    def in_view(cls) -> Attempt:
        """Raises InputError if it is on the reader's own data, and they will not do."""
        view = lab.view()
        kind, number, samples = view[settings.exercise], view[settings.number], ""
        if kind != OWN:
            task = numbered(kind, number)
        elif view.data.m > MAX_BY_HAND:
            raise InputError("practice.too_many", {"limit": MAX_BY_HAND})
        else:
            task = on_own_data(view.data.x[view.data.shown], view.data.y)
            samples = samples_name(task.data or view.data)
        level = min(view[settings.help], len(task.hints) + len(task.solution))
        attempt = cls(kind, task, _progress_in(kind).draft(number, samples), level)
        # Help also comes by link and by PageDown, so it is noted when it shows and not when it is asked for.
        if (
            attempt.aid not in ("", attempt.draft.aid)
            and attempt.draft.aid != "solution"
            and not attempt.solved
        ):
            attempt._keep(aid=attempt.aid)
            st.rerun()
        return attempt

    @property
    def key(self) -> str:
        """For its widgets, so that what was typed for one exercise cannot arrive in another."""
        return f"{self.kind}-{hash(self.draft.exercise)}-{st.session_state.get(TIMES_CLEARED, 0)}"

    @property
    def most_help(self) -> int:
        return len(self.task.hints) + len(self.task.solution)

    @property
    def aid(self) -> str:
        return "solution" if self.level > len(self.task.hints) else "hint" if self.level else ""

    @property
    def notes(self) -> tuple[Part, ...]:
        """The solution takes the place of the hints."""
        hints = self.task.hints
        return (
            self.task.solution[: self.level - len(hints)] if self.aid == "solution" else hints[: self.level]
        )

    @cached_property
    def marking(self) -> Marking | None:
        return _marking(self.task, self.draft)

    @property
    def solved(self) -> bool:
        unchanged = self.task.is_dragged or self.draft.marked == self.draft.answers
        return bool(self.marking and self.marking.solved and unchanged)

    @property
    def revealed(self) -> bool:
        return self.solved or self.level == self.most_help

    def mark_of(self, name: str) -> Mark | None:
        """A field loses its mark once it is changed."""
        unchanged = (self.draft.marked or {}).get(name) == self.draft.answers.get(name)
        return self.marking.marks[name] if self.marking and unchanged else None

    @property
    def feedback(self) -> list[Part]:
        if self.solved:
            return [Remark(t(_PRAISE.get(self.draft.aid, "practice.right_unaided")), tone="right")]
        return self.task.findings(self.marking) if self.marking else []

    def type(self, answers: Answers) -> None:
        self._keep(answers=answers)

    def submit(self, answers: Answers) -> None:
        """Checks the answers, or moves on if they have already been found right."""
        if self.solved and answers == self.draft.answers and self.kind != OWN:
            go_to(self.draft.number + 1)
        else:
            self._keep(counts=True, answers=answers, marked=answers)

    def move(self, data: Dataset) -> None:
        self._keep(counts=True, moved=None if data == self.task.data else data)

    def more_help(self) -> None:
        lab.change(help=min(lab.view()[settings.help] + 1, len(self.task.hints)))

    def _keep(self, counts: bool = False, **changes: Any) -> None:
        kept = _progress_in(self.kind)
        draft = replace(kept.draft(self.draft.number, self.draft.samples), **changes)
        marking = counts and self.kind != OWN and draft.aid != "solution" and _marking(self.task, draft)
        if marking and marking.solved:
            kept = kept.with_solved(draft.number)
        lab.store(STORED, kept.with_draft(draft).stored(), part=self.kind)
