"""One step of a lesson: a whole view, a caption and perhaps a question."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias

from lsq_core import InputError, derivations
from lsq_core.limits import MAX_CAPTION, MAX_DRAGGED_POINTS, MAX_OPTIONS
from lsq_ui import settings as link
from lsq_ui.boards.board import Board
from lsq_ui.boards.dataset import DATA_NAME, Dataset
from lsq_ui.boards.pages import page_names, settings_of
from lsq_ui.boards.values import Value
from lsq_ui.catalogue import LANGUAGES, current_texts, texts_in

Wording: TypeAlias = str | Mapping[str, str]
"""The same text for every reader, or one for each language. A formula stands between dollar signs."""

ACTIONS = ("run", "turn", "share")
LINES = [line.name for derivation in derivations().values() for line in derivation.lines]
LINE_OF_EQUATION = {
    line.number: line.name for each in derivations().values() for line in each.lines if line.number
}


def in_each_language(key: str) -> dict[str, str]:
    """A text of the catalogue."""
    return {language: texts_in(language).entries[key] for language in LANGUAGES}


def said(wording: Wording) -> str:
    """In the reader's language, or else in the first that it has."""
    if isinstance(wording, str):
        return wording
    return wording.get(current_texts().language) or next(iter(wording.values()), "")


def check_wording(wording: object, name: str) -> None:
    by_language = isinstance(wording, Mapping) and wording.keys() <= set(LANGUAGES)
    for text in wording.values() if isinstance(wording, Mapping) and by_language else [wording]:
        if not isinstance(text, str):
            raise InputError("lesson.not_text", {"name": name})
        if len(text) > MAX_CAPTION:
            raise InputError("lesson.long_text", {"name": name, "limit": MAX_CAPTION, "count": len(text)})


def check_choice(name: str, value: object, allowed: Sequence[str]) -> None:
    if value not in allowed:
        details = {"name": name, "value": str(value)[:24], "allowed": ", ".join(allowed[:12])}
        raise InputError("lesson.choice", {**details})


@dataclass(frozen=True)
class Question:
    """Options to choose from. The caption asks the question, and the setting `answer` holds the choice.

    `right` counts from 1. With none it is a vote, which a later step may settle.
    """

    options: Sequence[Wording]
    right: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.options, list | tuple) or not 2 <= len(self.options) <= MAX_OPTIONS:
            raise InputError("lesson.options", {"limit": MAX_OPTIONS})
        for option in self.options:
            check_wording(option, "options")
        if self.right is not None and not (type(self.right) is int and 1 <= self.right <= len(self.options)):
            raise InputError("lesson.right", {"count": len(self.options)})
        object.__setattr__(self, "options", tuple(self.options))


class Place(NamedTuple):
    """Where a screen stands among the clicks of its lesson."""

    at: int
    beats: tuple[str, ...]
    screens: tuple[str, ...]
    """Empty for a click that shows none."""


@dataclass(frozen=True)
class Screen:
    """A step's board that has buttons to lead on, and tells the reader how far they are."""

    name: str
    title: Wording
    build: Callable[[Place], Board]
    place: Place | None = field(default=None, compare=False)

    def __call__(self) -> Board:
        return self.build(self.place or Place(0, (self.name,), (self.name,)))


@dataclass(frozen=True)
class Step:
    """`Step("descent", "Too fast", {"rate": 0.03, "x": x, "y": y})`. It can be entered from any side.

    `settings` are a link's, and all that it leaves out are at their defaults. Data given among them, or as
    `data`, are shown on a copy. With none, the step is about the reader's own.
    """

    page: str = "fit"
    caption: Wording = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    _: KW_ONLY
    data: Dataset | None = None
    question: Question | None = None
    through: str = ""
    """Makes it a stretch of derivation: a click for each line from the setting `line` to this one."""
    action: str = ""
    """What starts on arrival: "run" a descent, "turn" the bowl, or "share" the link."""
    name: str = ""
    """Stands in links as `beat`. With none, its number does."""
    board: Callable[[], Board] | None = None
    """Builds what is shown in place of the page, in the reader's language."""
    needs: Value | None = field(default=None, compare=False)
    """What must be true of the data. Where it is not, the example stands in."""
    keeps: Sequence[str] = ()
    """Settings that stay as the reader left them."""
    experiment: str = ""
    """A drag of runtime/experiments.js, or "free" for the lecturer's own, made on a copy of the data."""
    marks: str = ""
    """An experiment that is yet to come. The sample that it will move is ringed."""
    like: str = ""
    """The built-in step that this is a copy of, as "lecture/place"."""

    def __post_init__(self) -> None:
        check_choice("page", self.page, page_names())
        check_wording(self.caption, "caption")
        if self.action:
            check_choice("action", self.action, ACTIONS)
        samples = {
            name: each for name, each in self.settings.items() if DATA_NAME.fullmatch(name) or name == "X"
        }
        data = self.data or Dataset.from_keywords(samples)
        if data and data.m > MAX_DRAGGED_POINTS:
            raise InputError("lesson.rows", {"count": data.m, "limit": MAX_DRAGGED_POINTS})
        texts = {name: self._text(name, each) for name, each in self.settings.items() if name not in samples}
        object.__setattr__(self, "data", data and replace(data, from_file=False))
        object.__setattr__(self, "settings", {name: text for name, text in texts.items() if text is not None})
        if self.through and (self.page != "derivation" or not self.lines):
            raise InputError("lesson.stretch", {"first": self.line, "last": str(self.through)[:24]})

    def _text(self, name: str, value: object) -> str | None:
        """As a link would have it, which leaves out a default."""
        setting = link.DECLARED.get(name)
        if setting is None:
            setting = (self.board().settings if self.board else settings_of(self.page)).get(name)
        if setting is None or setting.personal:
            raise InputError("lesson.setting", {"name": name[:24]})
        text = setting.text_of(value)
        return None if text == setting.default else text

    @property
    def screen(self) -> Screen | None:
        return self.board if isinstance(self.board, Screen) else None

    @property
    def line(self) -> str:
        """The line of derivation that it shows first."""
        key: str = self.settings.get("line", link.line.default)
        return LINE_OF_EQUATION.get(key, key)

    @property
    def lines(self) -> list[str]:
        """Those of its stretch."""
        last = LINE_OF_EQUATION.get(self.through, self.through)
        return LINES[LINES.index(self.line) : LINES.index(last) + 1] if last in LINES else []

    @property
    def last_line(self) -> str:
        return (self.lines or [self.line])[-1]

    def clicks(self, number: int) -> list[Step]:
        """Itself with a name, or a step for each line of its stretch. The question waits for the last."""
        name = self.name or str(number)
        return [
            replace(
                self,
                name=f"{name}_{line}",
                settings={**self.settings, "line": line},
                through="",
                question=self.question if line == self.last_line else None,
            )
            for line in self.lines
        ] or [replace(self, name=name)]
