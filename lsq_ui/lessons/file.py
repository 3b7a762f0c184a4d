"""A lesson as a TOML file. People keep these, so version 1 is read for good. See docs/lessons.md."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from lsq_core import InputError
from lsq_core.limits import MAX_DRAGGED_POINTS, MAX_LESSON_BYTES, MAX_LESSON_CLICKS
from lsq_ui.boards.dataset import DATA_NAME, Dataset
from lsq_ui.lessons.built_in import BUILT_IN
from lsq_ui.lessons.lesson import Lesson
from lsq_ui.lessons.step import Question, Step

FORMAT, VERSION = "lsq-lab lesson", 1

_WORDING = (str, dict)
_LESSON_KEYS = {
    "format": str,
    "version": int,
    "title": _WORDING,
    "presented": bool,
    "step": list,
    "data": dict,
}
_STEP_KEYS = {
    "page": str,
    "caption": _WORDING,
    "data": (str, int),
    "settings": dict,
    "through": str,
    "options": list,
    "right": int,
    "action": str,
    "name": str,
    "like": str,
}
_INHERITED = ("board", "needs", "keeps", "experiment", "marks")
"""What only Python can say. A file has it from the built-in step that it is `like`."""


@contextmanager
def _in_step(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as cause:
        raise InputError("lesson.in_step", {"number": number, "cause": cause}) from None


def _check_size(content: bytes) -> None:
    if len(content) > MAX_LESSON_BYTES:
        raise InputError("lesson.large", {"limit": MAX_LESSON_BYTES // 2**20})


def _check_keys(table: object, name: str, kinds: Mapping[str, Any]) -> None:
    if not isinstance(table, dict):
        raise InputError("lesson.kind", {"name": name})
    for key, value in table.items():
        if key not in kinds:
            raise InputError("lesson.key", {"name": key[:24]})
        if not isinstance(value, kinds[key]):
            raise InputError("lesson.kind", {"name": key[:24]})


def _parsed(content: bytes) -> dict[str, Any]:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("lesson.encoding") from None
    if FORMAT not in text:
        raise InputError("lesson.not_one")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        # Before Python 3.14, only the message has the place. With none, the file ends too soon.
        lines, place = text.split("\n"), re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else len(text.rstrip().split("\n"))
        headers = re.findall(r"(?m)^[ \t]*\[+[ \t]*(step[ \t]*\]|data)", "\n".join(lines[:line]))
        cause = InputError("lesson.syntax", {"line": line, "text": lines[line - 1].strip()[:40]})
        if not headers or headers[-1] == "data":
            raise cause from None
        with _in_step(len(headers) - headers.count("data")):
            raise cause from None


def _read_data(table: Any, name: str) -> Dataset:
    kinds = {key: (str, list) for key in table if DATA_NAME.fullmatch(key)} if isinstance(table, dict) else {}
    _check_keys(table, f"data.{name[:24]}", kinds)
    for key, column in table.items():
        rows = column.count(",") + 1 if isinstance(column, str) else len(column)
        if rows > MAX_DRAGGED_POINTS and not key.endswith("name"):
            raise InputError("lesson.rows", {"count": rows, "limit": MAX_DRAGGED_POINTS})
    if data := Dataset.from_link(table):
        return data
    raise InputError("board.missing", {"name": "x"})


def _original(like: str) -> Step:
    lesson, _, name = like.partition("/")
    if lesson not in BUILT_IN or name not in BUILT_IN[lesson].clicks:
        raise InputError("lesson.like", {"name": like[:40]})
    return BUILT_IN[lesson].clicks[name]


def _read_step(table: Any, data_sets: dict[str, Any]) -> Step:
    """Each data set is read when a step first names it, so that a fault in it names that step."""
    _check_keys(table, "step", _STEP_KEYS)
    fields, settings = dict(table), table.get("settings", {})
    _check_keys(settings, "settings", dict.fromkeys(settings, (str, int, float)))
    if "data" in table:
        name = str(table["data"])
        if name not in data_sets:
            raise InputError("lesson.no_data", {"name": name[:24]})
        if not isinstance(data_sets[name], Dataset):
            data_sets[name] = _read_data(data_sets[name], name)
        fields["data"] = data_sets[name]
    if "options" in table or "right" in table:
        fields["question"] = Question(fields.pop("options", ()), fields.pop("right", None))
    if "like" in table:
        original = _original(table["like"])
        fields |= {name: getattr(original, name) for name in _INHERITED}
        if original.screen:  # its question and answer hold for no other samples
            fields["data"] = original.data
    return Step(**fields)


def read_lesson(content: bytes) -> Lesson:
    """Raises InputError, which names the step where there is one to name."""
    _check_size(content)
    document = _parsed(content)
    if document.get("format") != FORMAT:
        raise InputError("lesson.not_one")
    if document.get("version") != VERSION:
        raise InputError(
            "lesson.version", {"version": str(document.get("version", "?"))[:12], "known": VERSION}
        )
    _check_keys(document, "", _LESSON_KEYS)
    tables, data_sets, steps = document.get("step", []), document.get("data", {}), []
    if len(tables) > MAX_LESSON_CLICKS:
        raise InputError("lesson.clicks", {"limit": MAX_LESSON_CLICKS})
    for number, table in enumerate(tables, 1):
        with _in_step(number):
            steps.append(_read_step(table, data_sets))
    return Lesson(steps, document.get("title", ""), document.get("presented", True))


def _without_blanks(table: Mapping[str, Any]) -> dict[str, Any]:
    """A table within it stays on one line."""
    from tomlkit import inline_table, string

    def written(value: Any) -> Any:
        if isinstance(value, Mapping):
            inline = inline_table()
            inline.update({key: written(each) for key, each in value.items()})
            return inline
        if isinstance(value, list | tuple):
            return list(map(written, value))
        # Between single quotes, a formula's backslashes need no doubling.
        literal = isinstance(value, str) and "\\" in value and "'" not in value and value.isprintable()
        return string(value, literal=True) if literal else value

    return {key: written(value) for key, value in table.items() if value}


def _step_table(step: Step, lesson: Lesson) -> dict[str, Any]:
    if not step.like and any(getattr(step, name) is not getattr(Step, name) for name in _INHERITED):
        raise InputError("lesson.python_only")
    special = {
        "data": step.data and lesson.data_sets.index(step.data) + 1,
        "options": step.question and step.question.options,
        "right": step.question and step.question.right,
    }
    return _without_blanks(
        {key: special[key] if key in special else getattr(step, key) for key in _STEP_KEYS}
    )


def lesson_text(lesson: Lesson) -> str:
    from tomlkit import dumps

    steps = []
    for number, step in enumerate(lesson.steps, 1):
        with _in_step(number):
            steps.append(_step_table(step, lesson))
    head = _without_blanks({"format": FORMAT, "version": VERSION, "title": lesson.title})
    head |= {} if lesson.presented else {"presented": False}
    data = {str(number): each.link_entries() for number, each in enumerate(lesson.data_sets, 1)}
    text = dumps(head | {name: part for name, part in {"step": steps, "data": data}.items() if part})
    _check_size(text.encode())
    return text


def copy_of(name: str) -> Lesson:
    """A built-in lesson in a form that can be edited and saved. Steps with boards keep their names."""
    lesson = BUILT_IN[name]
    steps = [
        replace(step, like=f"{name}/{step.clicks(number)[0].name}", name=step.name if step.board else "")
        for number, step in enumerate(lesson.steps, 1)
    ]
    return replace(lesson, steps=steps)
