"""A lesson: its steps in order, and the form in which the browser walks them."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from warnings import warn

from lsq_core import InputError
from lsq_core.limits import MAX_LESSON_BYTES, MAX_LESSON_CLICKS
from lsq_ui.boards.dataset import Dataset
from lsq_ui.boards.values import program_of, with_inputs
from lsq_ui.catalogue import t
from lsq_ui.lessons.step import Place, Step, Wording, check_choice, check_wording

OWN = "mine"
"""In links, the lesson that the reader has built, or that an offline file was exported with."""
NO_STEP = "view"
"""As `beat`: the view on screen is being presented as it is."""


@dataclass(frozen=True)
class Lesson:
    """`presented` lessons open in presenter mode. Others are for a reader alone."""

    steps: Sequence[Step] = ()
    title: Wording = ""
    presented: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "steps", tuple(self.steps))
        check_wording(self.title, "title")
        if sum(len(step.lines) or 1 for step in self.steps) > MAX_LESSON_CLICKS:
            raise InputError("lesson.clicks", {"limit": MAX_LESSON_CLICKS})
        taken = {NO_STEP}
        for number, step in enumerate(self.steps, 1):
            stem = step.name or str(number)
            names = {f"{stem}_{line}" for line in step.lines} or {stem}
            if names & taken or not re.fullmatch(r"[\w-]{1,40}", stem):
                cause = InputError("lesson.name", {"name": stem[:40]})
                raise InputError("lesson.in_step", {"number": number, "cause": cause})
            taken |= names

    @staticmethod
    def built_in(name: str) -> Lesson:
        """A copy of one of the lab's own, to take steps from."""
        from lsq_ui.lessons.built_in import BUILT_IN
        from lsq_ui.lessons.file import copy_of

        check_choice("name", name, list(BUILT_IN))
        return copy_of(name)

    @staticmethod
    def open(path: str | Path) -> Lesson:
        """Reads a lesson file. Raises InputError."""
        from lsq_ui.lessons.file import read_lesson

        try:
            with Path(path).open("rb") as file:
                return read_lesson(file.read(MAX_LESSON_BYTES + 1))
        except OSError as error:
            raise InputError("lesson.unreadable", {"path": path, "cause": error.strerror}) from None

    def save(self, path: str | Path) -> None:
        """Writes a lesson file, which the lab can open and edit."""
        from lsq_ui.lessons.file import lesson_text

        Path(path).write_text(lesson_text(self), encoding="utf-8")

    def export(self, path: str | Path, lang: str = "") -> None:
        """Writes the offline file, opening on this lesson. Warns of steps that it has to leave out."""
        from lsq_ui.lab.offline import offline_file, steps_left_out

        Path(path).write_text(offline_file(None, lang, self), encoding="utf-8")
        if left_out := steps_left_out(self):
            warn(t("lesson.left_out", steps=", ".join(map(str, left_out))), stacklevel=2)

    @cached_property
    def clicks(self) -> dict[str, Step]:
        """What each click shows, by name: the steps, with every stretch of derivation spelled out."""
        steps = [each for number, step in enumerate(self.steps, 1) for each in step.clicks(number)]
        beats = tuple(step.name for step in steps)
        screens = tuple(step.screen.name if step.screen else "" for step in steps)
        for at, step in enumerate(steps):
            if step.screen:
                steps[at] = replace(step, board=replace(step.screen, place=Place(at, beats, screens)))
        return dict(zip(beats, steps, strict=True))

    @cached_property
    def data_sets(self) -> list[Dataset]:
        return list(dict.fromkeys(step.data for step in self.steps if step.data))

    def sent(self, without: Collection[str] = ()) -> dict[str, object]:
        """For lab/lessons.js. `without` names the pages that cannot be shown."""
        steps = [step for step in self.clicks.values() if step.board or step.page not in without]
        return {
            "presented": self.presented,
            "data": [data.packed() for data in self.data_sets],
            "program": program_of(with_inputs(step.needs for step in steps if step.needs is not None)),
            "steps": [self._sent_step(step) for step in steps],
        }

    def _sent_step(self, step: Step) -> dict[str, object]:
        optional = {
            "data": step.data and self.data_sets.index(step.data) + 1,
            "line": step.page == "derivation" and not step.board and step.line,
            "options": step.question and len(step.question.options),
            "right": step.question and step.question.right,
            "board": bool(step.board),
            "needs": step.needs is not None and step.needs.id,
            **{name: getattr(step, name) for name in ("action", "keeps", "experiment", "marks")},
        }
        given = {name: value for name, value in optional.items() if value}
        return {"name": step.name, "page": step.page, "settings": step.settings, **given}
