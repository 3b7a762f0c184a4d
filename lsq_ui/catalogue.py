"""Every text a reader sees, from the TOML files in texts/<language>/."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from lsq_core.errors import InputError, messages

FOLDER = Path(__file__).with_name("texts")
LANGUAGES = tuple(sorted(folder.name for folder in FOLDER.iterdir() if folder.is_dir()))


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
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
        return self(f"error.{error.code}", **error.details)

    def tables(self, *names: str) -> dict[str, str]:
        prefixes = tuple(f"{name}." for name in names)
        return {key: text for key, text in self.entries.items() if key.startswith(prefixes)}


@cache
def texts_in(language: str) -> Texts:
    if language not in LANGUAGES:
        raise KeyError(language)
    entries = {f"error.{code}": text for code, text in messages().items()} if language == "en" else {}
    for file in sorted((FOLDER / language).glob("*.toml")):
        entries.update(_flattened(tomllib.loads(file.read_text(encoding="utf-8"))))
    return Texts(language, entries)
