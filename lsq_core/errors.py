"""The one error that bad input raises, and the English sentences behind it."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple


@cache
def messages() -> dict[str, str]:
    """Every English message template, by code: `"number.not_finite"` is `not_finite` in number.toml."""
    import tomllib

    return {
        f"{file.stem}.{name}": template
        for file in sorted(Path(__file__).with_name("messages").glob("*.toml"))
        for name, template in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }


class Choice(NamedTuple):
    """One answer to an `InputError`: the code of its text, and the keyword options that select it."""

    code: str
    options: dict[str, Any]

    def __str__(self) -> str:
        keywords = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        return f"{messages()[self.code]}: {keywords}"


class InputError(ValueError):
    """Input that cannot be used. `code` and `details` let a page say the same in another language.

    Where the input can be read in several ways, `choices` has one for each.
    """

    def __init__(
        self, code: str, details: dict[str, object] | None = None, choices: tuple[Choice, ...] = ()
    ) -> None:
        super().__init__(code, details)
        self.code = code
        self.details = details or {}
        self.choices = choices

    def __str__(self) -> str:
        return "\n  ".join([messages()[self.code].format(**self.details), *map(str, self.choices)])
