"""What the caller may decide about a file, and how to ask for a decision."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from lsq_core.errors import Choice, InputError
from lsq_core.exact import DecimalMark
from lsq_core.tables.grid import Row, shorten

DATE_ORDERS = ("dmy", "mdy", "ymd")
AS_NUMBERS = ("number", "scaled", "usual_unit")
PERIODS = ("quarter", "half_year", "week")
READINGS = (
    *AS_NUMBERS,
    *PERIODS,
    *("date", "month_day", "day_month", "month_year", "day_of_year", "yymm", "yymmdd", "ddmmyy", "mmddyy"),
    *("h:mm", "m:ss", "hhmm"),
)
ENCODINGS = ("utf-8", "gb18030", "big5", "cp932", "cp949", "cp1252", "cp1250", "cp1251", "utf-16")
"""Those worth offering. `encoding` takes any that Python knows."""


@dataclass(frozen=True)
class Options:
    """The keywords of `read_table`; docs/data.md describes them. Each one left out is up to the file."""

    sheet: str | int | None = None
    encoding: str | None = None
    sideways: bool | None = None
    continued: bool | None = None
    start: int | None = None
    header: bool | None = None
    decimal: DecimalMark | None = None
    date_order: str | None = None
    leap_year: bool | None = None
    rollover: bool | None = None
    read_as: Mapping[str, str] = field(default_factory=dict)
    keep: Collection[int] = ()
    drop: Collection[int] = ()
    edits: Mapping[int, Mapping[str, object]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        given = [("decimal", self.decimal, (".", ",")), ("date_order", self.date_order, DATE_ORDERS)]
        for name, value, allowed in [*given, *(("read_as", how, READINGS) for how in self.read_as.values())]:
            if value is not None and value not in allowed:
                raise InputError("table.bad_option", {"name": name, "allowed": " ".join(map(repr, allowed))})


def question(code: str, details: dict[str, object], **choices: dict[str, Any]) -> InputError:
    """A refusal that any one of `choices` lifts. Each is the options to add, under the name of its text."""
    answers = tuple(Choice(f"table.choice_{name}", options) for name, options in choices.items())
    return InputError(f"table.{code}", details, answers)


def sample_or_not(code: str, rows: list[Row], options: Options) -> InputError:
    numbers = [row.number for row in rows]
    where = {"row": numbers[0], "value": shorten(", ".join(rows[0].cells))}
    return question(
        code, where, drop={"drop": [*options.drop, *numbers]}, keep={"keep": [*options.keep, *numbers]}
    )
