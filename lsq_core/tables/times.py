"""Dates and times as numbers: so many days, or other units, since the earliest in the column."""

import math
import re
from contextlib import suppress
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
    "C": r"(?P<y>(?:1[89]|20)\d\d)",
    "M": r"(?P<m>\d\d?)",
    "N": r"(?P<m>[a-z]{3,9})\.?",
    "D": r"(?P<d>\d\d?)(?:st|nd|rd|th)?",
    "Q": r"(?P<quarter>[1-4一二三四])",
    "m": r"(?P<m>\d\d)",
    "d": r"(?P<d>\d\d)",
}
_FORMS = [  # the reading, what the column's name must hold, and the form
    (*key.partition(" if ")[::2], re.compile(re.sub(r"%(\w)", lambda part: _PARTS[part[1]], form), re.I))
    for key, forms in {
        "season": (r"(?:FY ?)?%y[-/](?P<next>(?:\d\d)?\d\d)(?:学?年度?)?",),
        "quarter if quarter|季": (r"%C[-/.,]?%Q", r"(?P<y>\d\d)[.,]%Q", r"%Q[-/.,]%C"),
        "half_year if half|semester|学期": (r"%C[-/.,]?(?P<half_year>[12])",),
        "date": (
            r"%Y([-/.])%M\2%D",
            r"%Y ?[年년] ?%M ?[月월](?:份| ?%D ?[日号일])?",
            r"%D\.%M\.%Y",
            r"%D\.?[- /]?%N[- /,]*%y",
            r"%N[- ](?:%D,?[- ])?%Y",
            r"%Y[- ]%N",
            r"%C[-/M]%M",
            r"%M[-/]%C",
            r"%Y[- ]?(?:Q|年 ?第?(?=.+季))%Q(?: ?季度?)?",
            r"(?=.?Q)Q?%QQ?[- /]?%y",
            r"%Y[- ]?H(?P<half_year>[12])",
            r"%Y-?W(?P<week>\d\d)",
        ),
        "dmy": (r"%D([-/.])%M\2%y",),
        "mdy": (r"%M([-/.])%D\2%y",),
        "ymd": (r"(?P<y>\d\d)([-/.])%M\2%D",),
        "packed": (r"%C%m(?:%d(?:(?P<hour>\d\d)(?P<minute>\d\d)?)?)?", r"%C[.,]%M"),
        "week if week|周": (r"%C\.?(?P<week>\d\d)",),
        "day_of_year if doy|julian": (r"%C(?P<day_of_year>[0-3]\d\d)",),
        "yymm if yymm$": (r"(?P<y>\d\d)[.,]?%m",),
        "yymmdd if date|日期|yymmdd": (r"(?!(?:19|20)\d\d(?:0[1-9]|1[0-2]))(?P<y>\d\d)%m%d",),
        "ddmmyy if ddmmyy": (r"%D%m%C", r"%d%m(?P<y>\d\d)"),
        "mmddyy if mmddyy": (r"%M%d%C", r"%m%d(?P<y>\d\d)"),
        "month_year if month|月": (r"%M[.,]?%C",),
        "month_year": (r"%N[- ] ?'?(?P<y>\d\d)", r"%M/(?P<y>\d\d)"),
        "month_day": (r"%N[- ]%D", r"%D[- ]%N", r"%M/%D", r"%m-%d", r"%M月%D[日号]"),
        "day_month": (r"%D/%M", r"%d-%m"),
        "month_day if date|日期": (r"%M\.%D", r"%m%d"),
        "month_day if ^mmdd$": (r"%M%d",),
        "day_month if dat[eu]": (r"%D\.%M\.?",),
        "hhmm": (r"(?P<h>[01]?\d|2[0-4])\.?(?P<min>[0-5]\d)",),
    }.items()
    for form in forms
]
_CLOCK = re.compile(
    r"(?:^|T|,? )(?P<h>\d{1,3}(?=:)|(?:1[0-2]|[1-9])(?= ?[ap]m))"
    r"(?::(?P<min>[0-5]\d)(?::(?P<s>[0-5]\d))?(?P<part>[.,]\d+)?)? ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|(?P<zone>[+-]\d\d):?(?P<zone_min>\d\d)?)?$",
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


def readings(text: str, name: str | None = "") -> dict[str, Moment]:
    """Every real time that a tidied cell could mean, by reading.

    Some readings need a hint in the column's `name`. With None for a name, all are tried.

    >>> list(readings("03/04/2025")), list(readings("3/15")), list(readings("soon"))
    (['dmy', 'mdy'], ['month_year', 'month_day'], [])
    """
    if len(text) > 48 or not any(map(str.isdigit, text)):
        return {}
    clock = _CLOCK.search(text) if ":" in text or text[-1] in "mM" else None
    day, time = (text[: clock.start()], clock.groupdict("")) if clock else (text, {})
    if clock and (days := re.fullmatch(r"(\d{1,5}) days?", day)):  # as Python and pandas write a duration
        return {"date": Moment(_NO_DAY + int(days[1]) * _DAY + _time_of_day(**time))}
    if clock and not day:
        as_hours = Moment(_NO_DAY + _time_of_day(**time), lacks="day")
        if time["s"] or time["half"] or time["zone"]:
            return {"date": as_hours}
        as_minutes = {"m:ss": Moment(_NO_DAY + _time_of_day("0", time["h"], time["min"] + time["part"]))}
        return as_minutes if time["part"] else {"h:mm": as_hours, **as_minutes}
    found = {}
    for reading, says, form in _FORMS:
        if (match := form.fullmatch(day)) and (name is None or re.search(says, name, re.IGNORECASE)):
            with suppress(ValueError):  # there is no such day
                moment = _moment(match.groupdict(""))
                found[reading] = moment._replace(at=moment.at + _time_of_day(**time)) if time else moment
            if "date" in found:
                break
    return found


def _time_of_day(h: str, min: str, s: str = "", part: str = "", half: str = "", **zone: str) -> timedelta:
    hours = int(h) % 12 + 12 * (half.lower() == "pm") if half else int(h)
    ahead = 60 * int(zone.get("zone") or 0) + int(zone.get("zone", "")[:1] + (zone.get("zone_min") or "0"))
    return timedelta(
        hours=hours, minutes=int(min or 0) - ahead, seconds=float(f"0{s}{part}".replace(",", "."))
    )


def _moment(fields: dict[str, str]) -> Moment:
    if "h" in fields:
        return Moment(_NO_DAY + _time_of_day(**fields), lacks="day")
    written, month = fields.get("y", ""), fields.get("m", "0")
    year = int(written or _NO_YEAR) + 2000 * (len(written) == 2)
    lacks = {0: "year", 2: "century"}.get(len(written), "")
    if "next" in fields and str(year + 1).endswith(fields["next"]):
        return Moment(datetime(year, 1, 1), "years", lacks)
    if "week" in fields:
        return Moment(datetime.fromisocalendar(year, int(fields["week"]), 1))
    if "day_of_year" in fields:
        return Moment(datetime.strptime(written + fields["day_of_year"], "%Y%j"))
    if "quarter" in fields:
        month = str(3 * ("1234一二三四".index(fields["quarter"]) % 4) + 1)
    if "half_year" in fields:
        month = str(6 * int(fields["half_year"]) - 5)
    day, hour, minute = (
        int(fields.get("d") or 1),
        int(fields.get("hour") or 0),
        int(fields.get("minute") or 0),
    )
    at = datetime(year, MONTHS.get(month.lower()) or int(month), day, hour, minute)
    return Moment(at, "" if fields.get("d") else "months", lacks)


def with_octobers(cells: list[str]) -> list[str]:
    """A sheet stores 2023.10 as 2023.1. It is October beside September or November, or among 2023.09s."""
    is_padded = any(re.search(r"\.0[1-9]$", cell) for cell in cells)

    def restored(above: str, cell: str, below: str) -> str:
        is_october = is_padded or {above, below} & {cell[:-1] + "9", cell + "1"}
        return cell + "0" if cell.endswith(".1") and is_october else cell

    return list(map(restored, ["", *cells], cells, [*cells[1:], ""]))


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
    if spans in ({"years"}, {"months"}):
        unit, step, form = ("years", 12, "%Y") if "years" in spans else ("months", 1, "%Y-%m")
        months = (12 * (at.year - first.year) + at.month - first.month for at in times)
        return [str(count // step) for count in months], TimeScale(unit, first.strftime(form))
    since = first.isoformat(" ").removesuffix(" 00:00:00")
    since = since if first.year >= 1000 else since[5:] if lacks == {"year"} else first.time().isoformat()
    gaps = [(at - first) // timedelta(microseconds=1) for at in times]
    common = math.gcd(*gaps)
    unit = next((unit for unit, seconds in _SECONDS.items() if common % (seconds * 10**6) == 0), "seconds")
    step = _SECONDS[unit] * 10**6
    counts = [exact_text(Fraction(gap, step)) if gap % step else str(gap // step) for gap in gaps]
    return counts, TimeScale(unit, since)


def durations(moments: list[Moment]) -> tuple[list[str], TimeScale]:
    """A stopwatch counts from zero, and never runs past midnight."""
    counts, scale = elapsed([Moment(_NO_DAY), *(Moment(moment.at) for moment in moments)], False, False)
    return counts[1:], scale


def _in_centuries(moments: list[Moment]) -> list[datetime]:
    """Years of two digits lie as close together as they can, and end before 2050."""
    years = sorted({moment.at.year for moment in moments if moment.lacks == "century"}) or [2000]
    _, first = max(pairwise([years[-1] - 100, *years]), key=lambda gap: gap[1] - gap[0])
    earlier = range(first if years[-1] >= 2050 or first > years[0] else 2100, 2100)
    return [m.at.replace(m.at.year - 100 * (m.lacks == "century" and m.at.year in earlier)) for m in moments]
