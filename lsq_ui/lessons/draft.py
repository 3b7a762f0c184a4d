"""The lesson that the reader is building. Their browser keeps it, and this session what can be undone."""

from functools import lru_cache

import streamlit as st

from lsq_core import InputError
from lsq_ui import settings
from lsq_ui.boards.pages import settings_of
from lsq_ui.boards.view import View
from lsq_ui.lab import session
from lsq_ui.lessons.file import lesson_text, read_lesson
from lsq_ui.lessons.lesson import Lesson
from lsq_ui.lessons.step import Step

STORED = "lesson"
HISTORY = "lsq_lesson_history"
UNDO_DEPTH = 50
UNDO_CHARACTERS = 2_000_000


@lru_cache(maxsize=32)
def _read(text: str) -> Lesson:
    return read_lesson(text.encode()) if text else Lesson()


def text() -> str:
    """The draft as its file would have it. Empty if there is none, or until the browser has spoken."""
    stored = session.stored(STORED) if session.session().has_report else None
    return str(stored.get("file", "")) if isinstance(stored, dict) else ""


def current() -> tuple[Lesson, InputError | None]:
    """With what is wrong with it, if it names a page that has since gone, say."""
    try:
        return _read(text()), None
    except InputError as error:
        return Lesson(), error


def history() -> dict[str, list[str]]:
    found: dict[str, list[str]] = st.session_state.setdefault(HISTORY, {"undo": [], "redo": []})
    return found


def _store(file: str) -> None:
    """The browser walks the lesson without asking, even after a reload, so it gets that form too."""
    try:
        lesson = _read(file)
    except InputError:
        lesson = Lesson()
    session.store(STORED, {"file": file, **lesson.sent()})


def change(lesson: Lesson) -> None:
    """Makes this the draft, as one step to undo. Raises InputError if it is too large."""
    file, before = lesson_text(lesson), text()
    if file != before:
        earlier = [*history()["undo"], before][-UNDO_DEPTH:]
        while sum(map(len, earlier)) > UNDO_CHARACTERS:
            del earlier[0]
        history().update(undo=earlier, redo=[])
    _store(file)


def travel(direction: str) -> None:
    """Undoes or redoes."""
    if history()[direction]:
        history()["redo" if direction == "undo" else "undo"].append(text())
        _store(history()[direction].pop())


def step_showing(page: str, view: View) -> Step:
    """The view on screen, less what only other pages use."""
    own = {
        *settings.BY_PAGE.get(page, "").split(),
        *(settings_of(page).keys() - {"line"}),
    }  # others only link to one
    elsewhere = {name for names in settings.BY_PAGE.values() for name in names.split()} - own
    declared = settings.DECLARED | settings_of(page)
    kept = {
        name: value
        for name, value in view.settings.items()
        if name in declared and not declared[name].personal and name not in {*elsewhere, "answer"}
    }
    return Step(page, "", kept, data=view.data.in_link_form())
