"""A first choice of x and y."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lsq_core.errors import InputError
from lsq_core.limits import MAX_FEATURES
from lsq_core.tables.cells import kind, size
from lsq_core.tables.column import Column
from lsq_core.tables.discrete import is_discrete

_INDEX_NAME = re.compile(
    r".*[a-z]I[Dd]|(?i:(?:.*[ _.-])?(?:id|index|idx|no\.?|nr\.?|#)|id[ _].*|obs|row|unnamed.*"
    r"|(?:student|user|customer|sample|patient)(?:id|no))|.*[编序学工]号"
)
_COUNTER_NAME = re.compile(
    r"|[inN]|\d+|(?i:.*number|num|case|run|trial|sample|subject|student|rank|roll|serial|s/?n|seq|.*号|.*次数?)"
)
_TIME_NAME = re.compile(r"t(?: ?[(（/].*)?|(?i:year|month|week|day|date)|年份?|月份|日期")
_X_NAME = re.compile(r"(?:.*[^a-z_ ])? ?x_?[\dᵢi₀-₉]*(?: ?[(（/].*)?", re.IGNORECASE)
_Y_NAME = re.compile(r"(?:.*[^a-z_ ])? ?y_?[ᵢi]?(?: ?[(（/].*)?|target|label", re.IGNORECASE)


def guess_columns(
    columns: list[Column], names: Sequence[str], x: list[int] | None, y: int | None
) -> tuple[list[int], int]:
    """Columns called x and y come first. Otherwise x is the first measurement, y the last that is no time."""
    free = [j for j, column in enumerate(columns) if column.kind != "text" and j not in (*(x or []), y)]
    unused = (c for c in columns if c.place != y and (c.names_months or (is_discrete(c) and _repeats(c))))
    if not x and len(free) == (y is None) and len(words := list(unused)) == 1:
        return [words[0].place], free[0] if y is None else y
    if len(free) < (not x) + (y is None):
        # A column that is full of digits and still no numbers is the likelier cause.
        spoilt = (c for c in columns if c.kind == "text" and all(re.match(r".?\d", s) for s in c.sample[:2]))
        raise next(map(Column.refusal, spoilt), InputError("table.one_column"))
    if columns[0].grid.exported:
        y = free.pop() if y is None else y
        return x or free[:MAX_FEATURES], y
    xs = [j for j in free if _X_NAME.fullmatch(names[j][:80])]
    ys = [j for j in free if _Y_NAME.fullmatch(names[j][:80]) and j not in xs]
    worth = {j: 4 if j in xs + ys else _worth(names[j][:80], columns[j]) for j in free}
    worth |= {j: min(worth[j], 2) for j in free if any(names) and not names[j]}  # workings beside the table
    if y is None:
        good = [j for j in free if worth[j] >= sorted(worth.values())[-1 if x else -2]]
        times = [j for j in good if _is_time(names[j], columns[j])]
        runs_in_time = any(names[j].lower().startswith("time") for j in free)
        y = max(good, key=lambda j: (j in ys, j not in times, runs_in_time or j not in xs, j))
        free.remove(y)
    return x or [j for j in xs if j != y][:MAX_FEATURES] or [max(free, key=worth.__getitem__)], y


def _repeats(column: Column) -> bool:
    words = [cell for cell in column.sample if cell.strip()]
    return 1 < len(set(words)) < len(words)


def _is_time(name: str, column: Column) -> bool:
    """A column called time may be what was measured, unless it steps evenly."""
    steps = {round(b - a, 9) for a, b in pairwise(map(size, column.sample[:20]))}
    is_clock = name.lower().startswith(("time", "时间")) and len(steps) == 1 and len(column.sample) > 2
    return is_clock or column.kind == "date" or bool(_TIME_NAME.fullmatch(name))


def _worth(name: str, column: Column) -> int:
    """From 0 for a constant, through an index, a mostly empty column and yes/no, to 4 for a measurement."""
    filled = [cell for cell in column.sample if kind(cell) != "missing"]
    if len(set(filled)) == 1 < len(filled):
        return 0
    first = list(map(size, filled[:20]))
    counts = len(first) > 2 and any(first == list(range(start, start + len(first))) for start in (0, 1))
    if _INDEX_NAME.fullmatch(name) or (counts and _COUNTER_NAME.fullmatch(name)):
        return 1
    return 2 if 2 * len(filled) <= len(column.sample) else 3 if column.kind == "yes/no" else 4
