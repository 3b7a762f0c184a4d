"""A setting: one name in the link, and the live value that it stands for."""

import re
from collections.abc import Sequence
from fractions import Fraction
from numbers import Real
from typing import Any, Literal, TypeAlias

from lsq_core import InputError
from lsq_core.exact import to_fraction
from lsq_core.formatting import exact_text
from lsq_core.limits import MAX_EXACT_DIGITS
from lsq_ui.boards.dataset import DATA_NAME
from lsq_ui.boards.values import BoardError, Operand, Value

Kind: TypeAlias = Literal["flag", "choice", "integer", "number", "text"]

_COMPUTED_NUMBER = re.compile(
    rf"-?\d{{1,{MAX_EXACT_DIGITS}}}(?:[./]\d{{1,{MAX_EXACT_DIGITS}}})?(?:e-?\d{{1,3}})?"
)


class Setting(Value):
    """`default` is left out of the link. A number or a choice with none is undefined until it is set.

    `bounds` are inclusive. One that `follows_data` returns to its default when other data are loaded.
    One that is `personal` belongs to the reader and not to the view: undo leaves it alone.
    One that is `private` is personal, and the lab keeps it in the reader's browser and out of every link.
    """

    def __init__(
        self,
        name: str,
        kind: Kind,
        default: object = None,
        *,
        choices: Sequence[str] = (),
        bounds: tuple[float, float] | None = None,
        follows_data: bool = False,
        personal: bool = False,
        private: bool = False,
    ) -> None:
        if not (isinstance(name, str) and name.isascii() and name.isidentifier()):
            raise BoardError(
                f'A setting\'s name goes into links, so it is a plain word such as "lam": {name!r}.'
            )
        if DATA_NAME.fullmatch(name) or name in ("data", "page"):
            raise BoardError(f"Links use {name!r} for something else. Give this setting another name.")
        super().__init__("setting", detail=name)
        self.name, self.kind, self.choices, self.bounds = name, kind, tuple(choices), bounds
        self.follows_data, self.personal, self.private = follows_data, personal or private, private
        self.default = ""
        self.default = self.text_of(bool(default) if kind == "flag" else default)

    def text_of(self, value: object) -> str:
        """A Python value as a link would have it. Raises InputError if this setting cannot take it."""
        if isinstance(value, bool):
            value = int(value)
        text = (
            exact_text(to_fraction(value)) if isinstance(value, Real) else "" if value is None else str(value)
        )
        read = self.read(text)
        return exact_text(read) if self.kind in ("integer", "number") and text else text

    def read(self, text: str) -> Any:
        """A bool, str, int or Fraction, by kind; None where it is not set."""
        if self.kind == "text":
            return text
        if text == self.default == "" and self.kind != "flag":
            return None
        if self.kind == "flag" and text in ("0", "1", "true"):  # Streamlit wants embed=true
            return text != "0"
        if self.kind == "choice" and text in self.choices:
            return text
        if self.kind in ("integer", "number") and (number := self._number(text)) is not None:
            return int(number) if self.kind == "integer" else number
        allowed = {"flag": "0, 1", "choice": ", ".join(self.choices[:12])}.get(self.kind)
        low, high = self.bounds or ("−∞", "∞")
        details = {"name": self.name, "value": text[:24], "allowed": allowed or f"{low} … {high}"}
        raise InputError("board.setting", {**details})

    def _number(self, text: str) -> Fraction | None:
        try:
            # What the lab wrote itself may be longer than what anyone may type.
            number = Fraction(text) if _COMPUTED_NUMBER.fullmatch(text) else to_fraction(text)
            within = not self.bounds or self.bounds[0] <= float(number) <= self.bounds[1]
        except (InputError, ArithmeticError):
            return None
        return number if within and (self.kind == "number" or number.denominator == 1) else None

    def __eq__(self, other: Operand) -> Value:  # type: ignore[override]
        if self.kind == "choice" and isinstance(other, str) and other not in self.choices:
            raise BoardError(f"{self.name} is never {other!r}. Its choices are {', '.join(self.choices)}.")
        return super().__eq__(other)

    __hash__ = Value.__hash__

    def declaration(self) -> dict[str, object]:
        fields = ("name", "kind", "default", "choices", "bounds", "follows_data", "personal", "private")
        return {field: getattr(self, field) for field in fields}
