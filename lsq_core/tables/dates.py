"""Dates and times as numbers: so many days, or other units, since the earliest in the column."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Literal, NamedTuple

from lsq_core.formatting import exact_text

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")

_MONTHS = "january february march april may june july august september october november december"
MONTH_NUMBERS = {name[:size]: i + 1 for i, name in enumerate(_MONTHS.split()) for size in (3, 4, 9)}
_YEAR = r"(?P<y>[12]\d{3})"
_NAME = r"(?P<name>[a-z]{3,9})\.?"
_DAYS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}([-/.])(?P<m>\d\d?)\2(?P<d>\d\d?)",
        rf"{_YEAR} ?年 ?(?P<m>\d\d?) ?月(?:份| ?(?P<d>\d\d?) ?[日号])?",
        rf"(?P<d>\d\d?)\.(?P<m>\d\d?)\.{_YEAR}",
        r"(?P<a>\d\d?)([-/.])(?P<b>\d\d?)\2(?P<c>[12]\d{3}|\d\d)",
        rf"(?P<d>\d\d?)\.?[- /]?{_NAME}[- /,]*(?P<y>[12]\d{{3}}|\d\d)",
        rf"{_NAME}[- ](?:(?P<d>\d\d?)(?:st|nd|rd|th)?,?[- ])?{_YEAR}",
        rf"{_NAME}-(?P<y>\d\d)",  # as Excel writes a month
        r"(?P<y>(?:1[89]|20)\d\d)[-/M](?P<m>\d\d?)",
        r"(?P<m>\d\d?)[-/](?P<y>(?:19|20)\d\d)",
        rf"{_YEAR}[- ]?Q(?P<quarter>[1-4])",
    )
]
_CLOCK = re.compile(
    r"(?:^|T|,? )(?P<h>\d\d?):(?P<min>[0-5]\d)(?::(?P<s>[0-5]\d)(?:[.,](?P<part>\d{1,6})0*)?)?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|(?P<side>[+-])(?P<zone_h>\d\d):?(?P<zone_min>\d\d)?)?$",
    re.IGNORECASE,
)
_MIDNIGHT = datetime(1, 1, 1)
_UNITS = ("days", "hours", "minutes")


class Moment(NamedTuple):
    at: datetime
    whole_month: bool = False


class TimeScale(NamedTuple):
    """How a column of dates became numbers: `unit` is "months", "days", "hours", "minutes" or "seconds"."""

    unit: str
    since: str


def readings(text: str) -> dict[DateOrder, Moment]:
    """What a tidied cell means under each order of day, month and year that makes it a real date.

    >>> list(readings("03/04/2025")), list(readings("13/04/2025")), list(readings("soon"))
    (['dmy', 'mdy'], ['dmy'], [])
    """
    if len(text) > 48:
        return {}
    clock = _CLOCK.search(text) if ":" in text else None
    day, time = (text[: clock.start()], _time_of_day(clock)) if clock else (text, timedelta())
    if clock and not day:
        # 12:30 alone could be hours or minutes.
        return dict.fromkeys(ORDERS, Moment(_MIDNIGHT + time)) if clock["s"] and not clock["side"] else {}
    match = next(filter(None, (pattern.fullmatch(day) for pattern in _DAYS)), None)
    if not match:
        return {}
    fields = match.groupdict()
    if "a" not in fields:
        moment = _moment(fields, time)
        return dict.fromkeys(ORDERS, moment) if moment else {}
    values = fields["a"], fields["b"], fields["c"]
    moments = {order: _moment(dict(zip(order, values, strict=True)), time) for order in ORDERS}
    return {order: moment for order, moment in moments.items() if moment}


def _time_of_day(clock: re.Match[str]) -> timedelta:
    hours = int(clock["h"])
    if clock["half"]:
        hours = hours % 12 + 12 * (clock["half"].lower() == "pm")
    microseconds = int((clock["part"] or "").ljust(6, "0"))
    time = timedelta(0, 3600 * hours + 60 * int(clock["min"]) + int(clock["s"] or 0), microseconds)
    if not clock["side"]:
        return time
    zone = timedelta(hours=int(clock["zone_h"]), minutes=int(clock["zone_min"] or 0))
    return time - zone if clock["side"] == "+" else time + zone


def _moment(fields: dict[str, str], time: timedelta) -> Moment | None:
    year = int(fields["y"])
    if len(fields["y"]) < 2:
        return None
    if year < 100:
        year += 2000 if year < 69 else 1900  # as strptime reads %y
    if "name" in fields:
        month = MONTH_NUMBERS.get(fields["name"].lower(), 0)
    else:
        month = 3 * int(fields["quarter"]) - 2 if "quarter" in fields else int(fields["m"])
    try:
        return Moment(datetime(year, month, int(fields.get("d") or 1)) + time, not fields.get("d"))
    except ValueError:
        return None


def elapsed(moments: Iterable[Moment]) -> tuple[dict[Moment, str], TimeScale]:
    """Each moment as a count since the first, in the largest unit that keeps the counts whole."""
    distinct = set(moments)
    first = min(distinct).at
    if all(moment.whole_month for moment in distinct):
        counts = {m: str(12 * (m.at.year - first.year) + m.at.month - first.month) for m in distinct}
        return counts, TimeScale("months", f"{first:%Y-%m}")
    since = first.isoformat(" ").removeprefix("0001-01-01 ").removesuffix(" 00:00:00")
    for unit in (*_UNITS, "seconds"):
        step = timedelta(**{unit: 1})
        if not any((moment.at - first) % step for moment in distinct):
            return {m: str((m.at - first) // step) for m in distinct}, TimeScale(unit, since)
    tick = timedelta(microseconds=1)
    counts = {m: exact_text(Fraction((m.at - first) // tick, 10**6)) for m in distinct}
    return counts, TimeScale("seconds", since)
