"""The one error that bad input raises, and the English sentences behind it."""

from functools import cache
from pathlib import Path


@cache
def messages() -> dict[str, str]:
    """Every English message template, by code: `"number.not_finite"` is `not_finite` in number.toml."""
    import tomllib

    return {
        f"{file.stem}.{name}": template
        for file in sorted(Path(__file__).with_name("messages").glob("*.toml"))
        for name, template in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }


class InputError(ValueError):
    """Input that cannot be used. `code` and `details` let a page say the same in another language."""

    def __init__(self, code: str, details: dict[str, object] | None = None) -> None:
        super().__init__(code, details)
        self.code = code
        self.details = details or {}

    def __str__(self) -> str:
        return messages()[self.code].format(**self.details)
