"""A column of times: which reading fits all of it, and whether plain numbers may be times too."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise

from lsq_core.tables.cells import clean, is_value
from lsq_core.tables.column import Column
from lsq_core.tables.options import DATE_ORDERS, PERIODS, question
from lsq_core.tables.samples import Variable
from lsq_core.tables.times import Moment, durations, elapsed, readings

_TIME_NAME = re.compile(r"date|day|week|month|quarter|yyyy|日期|时间|月份|年月|周|季", re.IGNORECASE)
_CLOCK_NAME = re.compile(r"time|clock|hhmm|hour\b|时[间刻]", re.IGNORECASE)
_MINUTES_NAME = re.compile(r"m:ss|min:s|pace|配速|分:秒", re.IGNORECASE)
_USUAL_FRACTIONS = {f"{n}/{d}" for d in (*range(2, 11), 16) for n in range(1, 32) if math.gcd(n, d) == 1}
_CYCLES = {r"month|月": 12, r"hour|[时点]": 24, r"quarter|季|Q$": 4, r"week|周": 52, r"year|年": 100}
_MOST_STEPS_COMPARED = 2000


def check_steps(column: Column, read: Variable) -> None:
    """Ask about a reading that steps more evenly, as 2023.3, 2023.4, 2024.1 do as quarters."""
    names = [*PERIODS] if read.time else None
    for cell in filter(is_value, column.sample):
        names = [name for name in readings(clean(cell), None) if names is None or name in names]
        if not names:
            return
    values = {cell: text for cell, text in zip(column.cells, read.texts, strict=True) if text}
    cells = list(values)[:_MOST_STEPS_COMPARED]
    found = [readings(clean(cell), None) for cell in cells]
    evenness = {
        name: _even_steps(elapsed([times[name] for times in found], rollover=True, leap_year=False)[0])
        for name in names or ()
        if all(name in times for times in found)
    }
    # Two equal steps out of three happen by chance, so they count only under a name such as "time".
    steps = len(cells) - 1
    enough = 2 if steps < 3 or _CLOCK_NAME.search(column.name) else max(3, 2 * steps / 3)
    needed = max(enough, _even_steps(values[cell] for cell in cells) + 1, *evenness.values())
    if evener := [name for name, count in evenness.items() if count >= needed]:
        raise column.ask_reading("ambiguous_time", cells[0], [*evener, "date" if read.time else "number"])


def run_on(column: Column, numbers: Variable) -> Variable:
    """Months 11, 12, 1 may stand for 11, 12, 13, and so may hours, weeks, quarters and years after 99."""
    called = column.name.lower() + numbers.unit
    cycle = next((length for says, length in _CYCLES.items() if re.search(says, called)), 0)
    cycle = cycle or 100 * (",99,00," in f",{numbers.joined},")
    counts = {i: int(text) for i, text in enumerate(numbers.texts if cycle else ()) if text.isdecimal()}
    steps = [(later - earlier) % cycle for earlier, later in pairwise(counts.values())]
    falls = [column.cells[j] for i, j in pairwise(counts) if counts[j] < counts[i] <= cycle]
    if not falls or max(steps) > cycle / 4 or not column.holds("rollover", falls[0]):
        return numbers
    run = map(str, accumulate(steps, initial=counts[min(counts)]))
    return replace(numbers, joined=",".join(next(run) if t.isdecimal() else t for t in numbers.texts))


def may_be_times(column: Column) -> bool:
    """Whether numbers such as 202311, 2023.11, 0930 or 3/8 are all real times too."""
    cells = [clean(cell) for cell in column.sample if is_value(cell)]
    are_tenths = all(re.fullmatch(r"\d+[.,]\d", c) for c in cells) and any(c[-1] > "4" for c in cells)
    if (
        not cells
        or (are_tenths and not _TIME_NAME.search(column.name))
        or not all(readings(cell, column.name) for cell in cells)
    ):
        return False
    if all([*readings(cell, column.name)] == ["hhmm"] for cell in cells):
        has_minutes = _CLOCK_NAME.search(column.name) and len({cell[-2:] for cell in cells}) > 5
        is_clock = has_minutes or re.match(r"0\d", min(cells))
        return bool(is_clock) and len({cell[:-2] for cell in cells}) > 1
    return bool(_TIME_NAME.search(column.name)) or not set(cells) <= _USUAL_FRACTIONS


def _clock_or_stopwatch(column: Column, cells: list[str], fits: Counter[str]) -> str:
    """A clock never shows 25:00. Times in the small hours are as likely a stopwatch's."""
    padded = [clean(cell).zfill(5) for cell in cells]
    if _MINUTES_NAME.search(column.name) or max(padded) > "24:00" or fits["h:mm"] < fits["m:ss"]:
        return "m:ss"
    if fits["date"] or (min(padded) < "05:00" and max(padded) < "12:00"):
        raise column.ask_reading("ambiguous_time", cells[0], ["h:mm", "m:ss"])
    return "h:mm"


def _reading(column: Column, found: dict[str, dict[str, Moment]], may_be_numbers: bool) -> str:
    """The reading of times that fits the most cells. Equals that disagree are asked about."""
    fits = Counter(name for times in found.values() for name in times)
    if column.options.date_order and fits.keys() & DATE_ORDERS:
        return column.options.date_order
    if fits["season"] >= max(fits.values(), default=1):  # 2009-10 is a month only among other months
        return "season"
    if fits["m:ss"] and all(times["date"].lacks == "day" for times in found.values() if "date" in times):
        return _clock_or_stopwatch(column, [cell for cell, times in found.items() if "m:ss" in times], fits)
    names = [o for o in DATE_ORDERS if fits[o]] or ([*fits] if fits and not fits["date"] else ["date"])
    names = [period for period in PERIODS if fits[period] == max(fits.values(), default=1)] or names
    best = [name for name in names if fits[name] == max(map(fits.__getitem__, names))]
    cells = [cell for cell, times in found.items() if times]
    # Excel writes a month as Mar-25. It may be a day only where neighbours share their month.
    if "month_year" in best and cells[0][0].isalpha() and all(a[:3] != b[:3] for a, b in pairwise(cells)):
        return "month_year"
    doubt = next((cell for cell in cells if len({found[cell].get(name) for name in best}) > 1), "")
    if doubt and best[0] in DATE_ORDERS:
        raise question("ambiguous_date", column.where(doubt), **{o: {"date_order": o} for o in best})
    is_named = _TIME_NAME.search(column.name) and "." not in "".join(cells) and best != ["hhmm"]
    if doubt or (may_be_numbers and not is_named):
        hinted = [readings(clean(cell), None) for cell in cells]
        periods = [p for p in ("quarter", "half_year") if all(p in times for times in hinted)]
        choices = [*best, *periods, *["number"] * may_be_numbers]
        raise column.ask_reading("ambiguous_time", doubt or cells[0], choices)
    return best[0]


def read_times(column: Column, how: str | None) -> Variable:
    told = None if how == "date" else how
    found = {
        cell: readings(clean(cell), None if told else column.name) for cell in dict.fromkeys(column.cells)
    }
    reading = told or _reading(column, found, may_be_numbers=column.kind == "number" and not how)
    read = {cell: at for cell, times in found.items() if (at := times.get(reading) or times.get("date"))}
    cells = [cell for cell in column.cells if cell in read]
    if not (moments := [read[cell] for cell in cells]):
        raise column.refusal()
    given = {"rollover": False, "leap_year": False}
    counts, time = durations(moments) if reading == "m:ss" else elapsed(moments, **given)
    for name in given if reading != "m:ss" and any(each.lacks in ("day", "year") for each in moments) else ():
        other = elapsed(moments, **given | {name: True})
        differing = [cell for cell, a, b in zip(cells, counts, other[0], strict=True) if a != b]
        if differing and column.holds(name, differing[0]):
            given[name], (counts, time) = True, other
    each = iter(counts)
    return Variable(column.name, ",".join(next(each) if c in read else "" for c in column.cells), time=time)


def _even_steps(texts: Iterable[str]) -> int:
    """How often the commonest step between these values occurs."""
    return max(Counter(b - a for a, b in pairwise(sorted(set(map(Fraction, texts))))).values(), default=0)
