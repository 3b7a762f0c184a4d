"""What the reader has solved, and their work so far, as the browser stores it for each kind of exercise.

A stored format: {"solved": [numbers], "draft": the exercise last turned to, "earlier": [drafts]}.
A draft is {"number", "samples", "answers", "checked", "marked", "moved", "aid"}, and only has what applies.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from lsq_ui.boards.dataset import Dataset

MOST_SOLVED = 999
MOST_DRAFTS = 50

Answers: TypeAlias = Mapping[str, list[str]]
"""By field, as typed. A shape has two parts."""


@dataclass(frozen=True)
class Draft:
    """The work on one exercise."""

    number: int
    samples: str = ""
    """Names the reader's own data, if the exercise is on those."""
    answers: Answers = field(default_factory=dict)
    marked: Answers | None = None
    """The answers as they were when last checked."""
    moved: Dataset | None = None
    """The samples of a drag challenge."""
    aid: str = ""
    """The most that has been shown: "hint" or "solution"."""

    @property
    def exercise(self) -> int | str:
        return self.samples or self.number

    @property
    def is_blank(self) -> bool:
        return not (self.answers or self.moved or self.aid) and self.marked is None

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> Draft:
        answers, moved = filled(stored.get("answers", {})), stored.get("moved")
        marked = answers if stored.get("checked") else stored.get("marked")
        return cls(
            int(stored["number"]),
            stored.get("samples", ""),
            answers,
            None if marked is None else filled(marked),
            Dataset.of([*moved["x"], moved["y"]]) if moved else None,
            stored.get("aid", ""),
        )

    def stored(self) -> dict[str, object]:
        checked = self.marked == self.answers
        entries = {
            "samples": self.samples,
            "answers": self.answers,
            "checked": checked,
            "marked": not checked and self.marked,
            "moved": self.moved and _stored_samples(self.moved.x[0], self.moved.y),
            "aid": self.aid,
        }
        return {"number": self.number} | {name: value for name, value in entries.items() if value}


@dataclass(frozen=True)
class Progress:
    """In one kind of exercise."""

    solved: tuple[int, ...] = ()
    drafts: tuple[Draft, ...] = ()
    """The latest first."""

    @classmethod
    def read(cls, stored: Any) -> Progress:
        try:
            drafts = [stored["draft"], *stored.get("earlier", [])] if "draft" in stored else []
            return cls(tuple(map(int, stored["solved"])), tuple(map(Draft.read, drafts)))
        except (TypeError, KeyError, ValueError, AttributeError):  # nothing stored, or not by the lab
            return cls()

    def stored(self) -> dict[str, object]:
        latest, *earlier = (draft.stored() for draft in self.drafts)
        return {"solved": self.solved, "draft": latest, "earlier": earlier}

    def draft(self, number: int, samples: str = "") -> Draft:
        blank = Draft(number, samples)
        return next((draft for draft in self.drafts if draft.exercise == blank.exercise), blank)

    def with_draft(self, draft: Draft) -> Progress:
        others = (each for each in self.drafts if each.exercise != draft.exercise and not each.is_blank)
        return replace(self, drafts=(draft, *others)[:MOST_DRAFTS])

    def with_solved(self, number: int) -> Progress:
        return replace(self, solved=tuple(dict.fromkeys([*self.solved, number]))[-MOST_SOLVED:])


def filled(answers: Answers) -> Answers:
    return {name: list(map(str, parts)) for name, parts in answers.items() if any(parts)}


def _stored_samples(x: list[str], y: list[str]) -> dict[str, object]:
    return {"x": [x], "y": y, "names": ["", ""], "shown": 0}


def samples_name(data: Dataset) -> str:
    return json.dumps(_stored_samples(data.x[0], data.y), separators=(",", ":"))
