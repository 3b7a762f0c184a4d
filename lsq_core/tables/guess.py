"""A first choice of x and y."""

import re
from collections.abc import Sequence

from lsq_core.limits import MAX_FEATURES
from lsq_core.tables.cells import kind, size

_INDEX_NAME = re.compile(
    r".*[a-z]I[Dd]|(?i:(?:.*[ _.-])?(?:id|index|idx|no\.?|nr\.?|#)|id[ _].*|obs|row|unnamed.*"
    r"|(?:student|user|customer|sample|patient)(?:id|no))|.*[编序学工]号"
)
_COUNTER_NAME = re.compile(r"|[inN]|\d+|(?i:.*number|num|case|run|trial|sample|subject|student|rank)")
_TIME_NAME = re.compile(r"t(?: ?[(（/].*)?|(?i:year|month|week|day|date)|年份?|月份|日期")
_X_NAME = re.compile(r"(?:.*[^a-z_ ])? ?x_?[\dᵢi₀-₉]*(?: ?[(（/].*)?", re.IGNORECASE)
_Y_NAME = re.compile(r"(?:.*[^a-z_ ])? ?y_?[ᵢi]?(?: ?[(（/].*)?|target|label", re.IGNORECASE)


def guess_columns(
    names: Sequence[str],
    kinds: Sequence[str],
    cells: dict[int, list[str]],
    x: list[int] | None,
    y: int | None,
) -> tuple[list[int], int]:
    """Whichever of `x` and `y` is not given, among the columns that `cells` has a sample of.

    Columns called x and y come first. Otherwise x is the first measurement and y the last that is no time.
    """
    names = [name[:80] for name in names]
    xs = [j for j in cells if _X_NAME.fullmatch(names[j])]
    ys = [j for j in cells if _Y_NAME.fullmatch(names[j]) and j not in xs]
    worth = {j: 4 if j in xs + ys else _worth(names[j], kinds[j], cells[j]) for j in cells}
    times = [j for j in cells if kinds[j] == "date" or _TIME_NAME.fullmatch(names[j])]
    if y is None:
        free = [j for j in cells if j not in (x or [])]
        best = sorted(worth[j] for j in free)[-1 if x else -2]
        runs_in_time = any(names[j].lower().startswith("time") for j in free)

        def rank(j: int) -> tuple[bool, ...]:
            return worth[j] >= best, j in ys, j not in times, runs_in_time or j not in xs

        y = max(reversed(free), key=rank)
    free = [j for j in cells if j != y]
    return x or [j for j in xs if j != y][:MAX_FEATURES] or [max(free, key=worth.__getitem__)], y


def _worth(name: str, column_kind: str, cells: list[str]) -> int:
    """From 0 for a constant, through an index, a mostly empty column and yes/no, to 4 for a measurement."""
    filled = [cell for cell in cells if kind(cell) != "missing"]
    if len(set(filled)) == 1 < len(filled):
        return 0
    first = list(map(size, filled[:20]))
    counts = len(first) > 2 and any(first == list(range(start, start + len(first))) for start in (0, 1))
    if _INDEX_NAME.fullmatch(name) or (counts and _COUNTER_NAME.fullmatch(name)):
        return 1
    return 2 if 2 * len(filled) <= len(cells) else 3 if column_kind == "yes/no" else 4
