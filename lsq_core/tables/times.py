"""Dates and times as numbers: so many days, or other units, since the earliest in the column."""

import math
import re
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from lsq_core.formatting import exact_text

_NAMES = "january february march april may june july august september october november december"
MONTHS = {name[:size]: i + 1 for i, name in enumerate(_NAMES.split()) for size in (3, 4, 9)}
_PARTS = {  # what %Y, %M and the like stand for in the forms below
    "Y": r"(?P<y>[12]\d{3})",
    "y": r"'?(?P<y>[12]\d{3}|\d\d)",
    "M": r"(?P<m>\d\d?)",
    "N": r"(?P<m>[a-z]{3,9})\.?",
    "D": r"(?P<d>\d\d?)(?:st|nd|rd|th)?",
    "Q": r"(?P<quarter>[1-4一二三四])",
    "C": r"(?P<y>(?:1[89]|20)\d\d)",
}
_FORMS = [
    (reading, re.compile(re.sub(r"%(\w)", lambda part: _PARTS[part[1]], form), re.IGNORECASE))
    for reading, forms in {
        "date": (
            r"%Y([-/.])%M\2%D",
            r"%Y ?[年년] ?%M ?[月월](?:份| ?%D ?[日号일])?",
            r"%D\.%M\.%Y",
            r"%D\.?[- /]?%N[- /,]*%y",
            r"%N[- ](?:%D,?[- ])?%Y",
            r"%Y[- ]%N",
            r"(?:FY ?)?%C[-/](?P<next>(?:\d\d)?\d\d)(?:学?年度?)?",
            r"%C[-/M]%M",
            r"%M[-/]%C",
            r"%Y[- ]?(?:Q|年 ?第?(?=.+季))%Q(?: ?季度?)?",
            r"Q%Q[- /]?%y",
            r"%QQ[- ]?%y",
            r"%Y-?W(?P<week>\d\d)",
        ),
        "dmy": (r"%D([-/.])%M\2%y",),
        "mdy": (r"%M([-/.])%D\2%y",),
        "ymd": (r"(?P<y>\d\d)([-/.])%M\2%D",),
        "packed": (r"%C(?P<m>\d\d)(?P<d>\d\d)?", r"%C\.%M"),
        "month_year": (r"%N[- ] ?'?(?P<y>\d\d)", r"%M/(?P<y>\d\d)"),
        "month_day": (r"%N[- ]%D", r"%D[- ]%N", r"%M/%D", r"(?P<m>\d\d)-(?P<d>\d\d)", r"%M月%D[日号]"),
        "day_month": (r"%D/%M", r"(?P<d>\d\d)-(?P<m>\d\d)"),
    }.items()
    for form in forms
]
_CODES = {  # plain numbers, unless the column's name says otherwise
    "week|周": r"(?P<y>[12]\d{3})(?P<week>\d\d)",
    "quarter|季": r"(?P<y>[12]\d{3})\.?(?P<quarter>[1-4])",
    "date|日期": r"(?!(?:19|20)\d\d(?:0[1-9]|1[0-2]))(?P<y>\d\d)?(?P<m>\d\d)(?P<d>\d\d)",
}
_CLOCK = re.compile(
    r"(?:^|T|,? )(?P<h>\d{1,3}):(?P<min>[0-5]\d)(?::(?P<s>[0-5]\d))?(?:[.,](?P<part>\d{1,6})\d*)?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|(?P<side>[+-])(?P<zone_h>\d\d):?(?P<zone_min>\d\d)?)?$",
    re.IGNORECASE,
)
_SECONDS = {"days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
_NO_DAY = datetime(500, 1, 1)
_NO_YEAR = 504  # a leap year, so that 29 February exists
_DAY = timedelta(days=1)


class Moment(NamedTuple):
    """`span` is "years" or "months" if it names no day. `lacks` is "century", "year", "day" or nothing."""

    at: datetime
    span: str = ""
    lacks: str = ""


class TimeScale(NamedTuple):
    """How a column of times became numbers: `unit` is "years", "months", "days", and so on to "seconds"."""

    unit: str
    since: str


def readings(text: str, name: str = "") -> dict[str, Moment]:
    """Every real time that a tidied cell could mean, by reading. `name` is that of its column.

    >>> list(readings("03/04/2025")), list(readings("3/15")), list(readings("soon"))
    (['dmy', 'mdy'], ['month_year', 'month_day'], [])
    """
    if len(text) > 48 or not any(map(str.isdigit, text)):
        return {}
    clock = _CLOCK.search(text) if ":" in text else None
    day, time = (text[: clock.start()], _time_of_day(clock)) if clock else (text, timedelta())
    if clock and not day:
        as_hours = Moment(_NO_DAY + time, lacks="day")
        if clock["s"] or clock["half"] or clock["side"]:
            return {"date": as_hours}
        seconds = float(f"{60 * int(clock['h']) + int(clock['min'])}.{clock['part'] or 0}")
        as_minutes = {"m:ss": Moment(_NO_DAY + timedelta(seconds=seconds))}
        return as_minutes if clock["part"] else {"h:mm": as_hours, **as_minutes}
    found: dict[str, Moment] = {}
    if digits := re.fullmatch(r"([01]?\d|2[0-4])([0-5]\d)", text):
        found["hhmm"] = Moment(_NO_DAY + timedelta(hours=int(digits[1]), minutes=int(digits[2])), lacks="day")
    codes = [("packed", re.compile(code)) for says, code in _CODES.items() if re.search(says, name, re.I)]
    for reading, form in _FORMS + codes:
        if (match := form.fullmatch(day)) and (moment := _moment(match.groupdict(), time)):
            found["season" if moment.span == "years" else reading] = moment
            if reading == "date" and moment.span != "years":
                break
    return found


def _time_of_day(clock: re.Match[str]) -> timedelta:
    hours = int(clock["h"])
    if clock["half"]:
        hours = hours % 12 + 12 * (clock["half"].lower() == "pm")
    microseconds = int((clock["part"] or "").ljust(6, "0"))
    time = timedelta(0, 3600 * hours + 60 * int(clock["min"]) + int(clock["s"] or 0), microseconds)
    zone = timedelta(hours=int(clock["zone_h"] or 0) % 24, minutes=int(clock["zone_min"] or 0) % 60)
    return time - zone if clock["side"] == "+" else time + zone


def _moment(fields: dict[str, str], time: timedelta) -> Moment | None:
    written = fields.get("y") or ""
    year = int(written or _NO_YEAR) + 2000 * (len(written) == 2)
    lacks = {0: "year", 2: "century"}.get(len(written), "")
    month = fields.get("m", "0")
    if "quarter" in fields:
        month = str(3 * ("1234一二三四".index(fields["quarter"]) % 4) + 1)
    try:
        if "next" in fields:
            return Moment(datetime(year, 1, 1), "years") if str(year + 1).endswith(fields["next"]) else None
        if "week" in fields:
            return Moment(datetime.fromisocalendar(year, int(fields["week"]), 1))
        at = datetime(year, MONTHS.get(month.lower()) or int(month), int(fields.get("d") or 1))
    except ValueError:
        return None
    return Moment(at + time, "" if fields.get("d") else "months", lacks)


def elapsed(moments: list[Moment], rollover: bool, leap_year: bool) -> tuple[list[str], TimeScale]:
    """Each moment as a count since the earliest, in the largest unit that keeps the counts whole."""
    times = _in_centuries(moments)
    lacks, spans = {moment.lacks for moment in moments}, {moment.span for moment in moments}
    cycle = _DAY / 2 if all(1 <= at.hour <= 12 for at in times) else _DAY
    if lacks == {"year"}:
        leap_year = leap_year or any((at.month, at.day) == (2, 29) for at in times)
        cycle = (365 + leap_year) * _DAY
        times = times if leap_year else [at.replace(_NO_YEAR + 1) for at in times]
    steps = [later - earlier for earlier, later in pairwise(times)]
    directions = [step < timedelta() for step in steps if step]
    may_turn = lacks in ({"day"}, {"year"}) and any(directions) and (len(steps) == 1 or not all(directions))
    if rollover and may_turn and cycle / 2 <= max(map(abs, steps)) < cycle:  # 23:45, 00:00, 00:15
        turn = -cycle if 2 * sum(directions) > len(directions) > 1 else cycle
        times = [times[0], *(times[0] + gone for gone in accumulate(step % turn for step in steps))]
    first = min(times)
    if spans == {"years"}:
        return [str(at.year - first.year) for at in times], TimeScale("years", str(first.year))
    if spans == {"months"}:
        counts = [str(12 * (at.year - first.year) + at.month - first.month) for at in times]
        return counts, TimeScale("months", f"{first:%Y-%m}")
    since = first.isoformat(" ").removesuffix(" 00:00:00")
    since = since if first.year >= 1000 else since[5:] if lacks == {"year"} else first.time().isoformat()
    gaps = [(at - first) // timedelta(microseconds=1) for at in times]
    common = math.gcd(*gaps)
    unit = next((unit for unit, seconds in _SECONDS.items() if common % (seconds * 10**6) == 0), "seconds")
    step = _SECONDS[unit] * 10**6
    counts = [exact_text(Fraction(gap, step)) if gap % step else str(gap // step) for gap in gaps]
    return counts, TimeScale(unit, since)


def _in_centuries(moments: list[Moment]) -> list[datetime]:
    """Years of two digits lie as close together as they can, and end before 2050."""
    years = sorted({moment.at.year for moment in moments if moment.lacks == "century"}) or [2000]
    _, first = max(pairwise([years[-1] - 100, *years]), key=lambda gap: gap[1] - gap[0])
    earlier = range(first if years[-1] >= 2050 or first > years[0] else 2100, 2100)
    return [m.at.replace(m.at.year - 100 * (m.lacks == "century" and m.at.year in earlier)) for m in moments]
