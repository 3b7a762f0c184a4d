"""`lsq-lab export`: the offline file, with the default data or a table's."""

import argparse
import gc
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from lsq_core import InputError, read_table
from lsq_core.tables import Dropped, Options
from lsq_ui.boards.dataset import Dataset
from lsq_ui.catalogue import Texts
from lsq_ui.command.messages import in_every_language, message
from lsq_ui.lessons.lesson import Lesson

LISTED_ROWS = 10


def _dropped_rows(dropped: tuple[Dropped, ...], texts: Texts) -> str:
    lines = [texts("command.dropped", count=len(dropped))]
    for row in dropped[:LISTED_ROWS]:
        reason = texts(f"error.{row.code}", name=row.name, value=row.value)
        lines.append(texts("command.dropped_row", row=row.row, reason=reason))
    return "\n".join(lines + ["  …"] * (len(dropped) > LISTED_ROWS))


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    """The keywords of `read_table` and `samples` as flags: `date_order` is --date-order."""
    group = parser.add_argument_group(description=message("reading"), argument_default=argparse.SUPPRESS)
    group.add_argument("-x", nargs="+", action="extend", metavar="COLUMN")
    group.add_argument("-y", metavar="COLUMN")
    for name in ("sheet", "encoding", "decimal", "date-order"):
        group.add_argument(f"--{name}")
    for name in ("header", "sideways", "continued", "rollover", "leap-year"):
        group.add_argument(f"--{name}", action=argparse.BooleanOptionalAction, default=argparse.SUPPRESS)
    group.add_argument("--start", type=int, metavar="ROW")
    for name in ("keep", "drop"):
        group.add_argument(f"--{name}", type=int, nargs="+", action="extend", metavar="ROW")
    group.add_argument("--read-as", nargs=2, action="append", metavar=("COLUMN", "READING"))


def reading_options(arguments: argparse.Namespace) -> dict[str, Any]:
    names = ["x", "y", *(field.name for field in fields(Options))]
    given = {name: getattr(arguments, name) for name in names if name in arguments}
    return given | {"read_as": dict(given.get("read_as", ()))}


def _as_flags(options: dict[str, Any]) -> str:
    words = []
    for name, value in options.items():
        flag = f"--{'no-' * (value is False)}{name.replace('_', '-')}"
        if isinstance(value, dict):
            words += [word for pair in value.items() for word in (flag, *pair)]
        else:
            words += [
                flag,
                *([] if isinstance(value, bool) else value if isinstance(value, list) else [value]),
            ]
    return shlex.join(map(str, words))


def _refusal(error: InputError, texts: Texts) -> str:
    choices = (
        f"  {_as_flags(choice.options)}    {texts(f'error.{choice.code}')}" for choice in error.choices
    )
    return "\n".join([texts.error(error), *choices])


def _read(file: Path, x: list[str] | None = None, y: str | None = None, **options: Any) -> Dataset:
    samples = read_table(file, **options).samples(x, y)
    names = tuple(variable.label for variable in samples.variables)
    print(message("columns", count=len(samples.y), x=", ".join(names[:-1]), y=names[-1]))
    if samples.dropped:
        print(in_every_language(lambda texts: _dropped_rows(samples.dropped, texts)))
    return Dataset(tuple(variable.joined for variable in samples.variables), names)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Nearly all that an export builds lives to the end, so searching it for garbage only costs time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@_without_collecting()
def export(
    out: Path, table: Path | None, language: str, options: dict[str, Any], lesson_file: Path | None
) -> None:
    from lsq_ui.lab.offline import offline_file, steps_left_out

    # Also keeps `export marks.csv`, a slip for --data, from overwriting the table.
    if out.suffix.lower() not in (".html", ".htm"):
        sys.exit(message("not_html", path=out))
    try:
        lesson = Lesson.open(lesson_file) if lesson_file else None
        size = out.write_bytes(
            offline_file(_read(table, **options) if table else None, language, lesson).encode()
        )
    except InputError as error:
        sys.exit(in_every_language(partial(_refusal, error)))
    except OSError as error:
        sys.exit(message("unwritable", path=out, cause=error.strerror))
    if lesson and (left_out := ", ".join(map(str, steps_left_out(lesson)))):
        print(in_every_language(lambda texts: texts("lesson.left_out", steps=left_out)))
    print(message("written", path=out, megabytes=size / 1e6))
