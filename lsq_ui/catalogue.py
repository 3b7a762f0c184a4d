"""Every text a reader sees, from the TOML files in texts/<language>/."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from lsq_core.errors import InputError, messages

FOLDER = Path(__file__).with_name("texts")
LANGUAGES = tuple(sorted(folder.name for folder in FOLDER.iterdir() if folder.is_dir()))


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The values of nested TOML tables, by their dotted names."""
    for name, value in table.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


@dataclass(frozen=True)
class Texts:
    """One language. Call it with a dotted key and the text's fields: `texts("plot.point", index=1)`."""

    language: str
    entries: Mapping[str, str]

    def __call__(self, key: str, /, **fields: object) -> str:
        return self.entries[key].format(**fields)

    def error(self, error: InputError) -> str:
        details = {
            name: self.error(each) if isinstance(each, InputError) else each
            for name, each in error.details.items()
        }
        return self(f"error.{error.code}", **details)

    def tables(self, *names: str) -> dict[str, str]:
        return _tables(self.language, names)


@cache
def _tables(language: str, names: tuple[str, ...]) -> dict[str, str]:
    prefixes = tuple(f"{name}." for name in names)
    return {key: text for key, text in texts_in(language).entries.items() if key.startswith(prefixes)}


@cache
def texts_in(language: str) -> Texts:
    if language not in LANGUAGES:
        raise KeyError(language)
    entries = {f"error.{code}": text for code, text in messages().items()} if language == "en" else {}
    for file in sorted((FOLDER / language).glob("*.toml")):
        entries.update(flattened(tomllib.loads(file.read_text(encoding="utf-8"))))
    return Texts(language, entries)


_language = ContextVar("language", default="en")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Inside it, `t` gives this language."""
    earlier = _language.set(language)
    try:
        yield
    finally:
        _language.reset(earlier)


def current_texts() -> Texts:
    return texts_in(_language.get())


def t(key: str = "", /, **fields: object) -> str:
    """A text in the reader's language: `t("fit.question")` from texts/, or `t(en="Slope", zh="斜率")`.

    Given no fields, a text keeps its {braces} for a board to fill.
    """
    texts = current_texts()
    if not key:
        if not fields or fields.keys() - set(LANGUAGES):
            raise KeyError(f"t() takes a key, or a text for any of: {', '.join(LANGUAGES)}.")
        return str(fields.get(texts.language, next(iter(fields.values()))))
    if key not in texts.entries:
        raise KeyError(f'lsq_ui/texts has no {key!r}. For a text of your own, write t(en="…", zh="…").')
    return texts(key, **fields) if fields else texts.entries[key]
