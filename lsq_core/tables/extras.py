"""Rows among and below the data that are no samples: totals, and a second table."""

import math
import re

from lsq_core.tables.grid import Row
from lsq_core.tables.kinds import WORD, is_value, kind
from lsq_core.tables.numerals import read_numeral, tidy
from lsq_core.tables.shape import Shape

_SUMMARY = re.compile(
    r"(?:(?:grand )?totals?|sums?|summe|gesamt|all|overall|mean|average|avg|mittelwert|moyenne|median"
    r"|min(?:imum)?|max(?:imum)?|std|stdev|sd|count|[Σ∑]"
    r"|[合总共] *计|总和|求和|平均[值数]?|均值|标准差|最[大小]值)(?: ?[(（].*[)）])?",
    re.IGNORECASE,
)
_ALSO_NAMES = {"Max", "Min", "SD"}  # of people, and of South Dakota
_SUBTOTAL = re.compile(r"sub-?total|小计", re.IGNORECASE)


def _label(row: Row) -> str:
    return next((cell.strip(" :：.") for cell in row.cells if cell.strip()), "")


def total_rows(body: list[Row], shape: Shape) -> set[int]:
    """The places of rows that sum up others. "Average" can be a grade too, so it counts only at the ends."""
    labels = [row.cells[0].strip(" :：.") or _label(row) for row in body]
    subtotals = {label for label in set(labels) if _SUBTOTAL.fullmatch(label)}
    found = {i for i, label in enumerate(labels) if label in subtotals}
    for end in (range(len(body) - 1, 0, -1), range(len(body) - 1)):
        for i in end:
            if not _SUMMARY.fullmatch(labels[i]) or labels.count(labels[i]) > 1:
                break
            found.add(i)
    if len(found) == 1 and labels[min(found)] in _ALSO_NAMES and 0 not in shape.kinds:
        found.clear()
    if not found and _sums_the_rest(body, shape):
        found.add(len(body) - 1)
    return found


def _sums_the_rest(body: list[Row], shape: Shape) -> bool:
    """Whether the last row is a total with no label that says so."""
    *rest, last = body
    columns = [j for j in shape.kinds if j < len(last.cells) and is_value(last.cells[j])]
    has_gap = any(not cell.strip() for cell in last.cells[:1]) and len(rest) >= 2
    # With fewer rows, tidy data such as 1, 2, 3 add up by chance.
    if len(columns) < 2 or not (has_gap or len(rest) >= 5):
        return False
    for j in columns:
        total, running = _size(last, j), 0.0
        for row in rest:
            running += _size(row, j)
            if abs(running) > 1000 * abs(total):
                return False
        if not total or not math.isclose(running, total, rel_tol=1e-9):
            return False
    return True


def _size(row: Row, column: int) -> float:
    numeral = read_numeral(tidy(row.cells[column])) if column < len(row.cells) else None
    return float(numeral.text) if numeral and "/" not in numeral.text else 0


def next_table(body: list[Row], header: list[str], shape: Shape) -> int:
    """Where another table starts, or else the end.

    It follows an empty row, and has a header of its own or labels where the first had numbers.
    """
    if len(shape.kinds) < 2:
        return len(body)
    numbered = (i for i in reversed(range(len(body))) if is_value(body[i].cells[0]))
    last_numbered = next(numbered, len(body)) if 0 in shape.kinds else len(body)
    for i in range(1, len(body)):
        if body[i].number == body[i - 1].number + 1:
            continue
        if i > last_numbered and kind(body[i].cells[0]) == WORD:
            return i
        for row in body[i : i + 3]:
            if any(map(is_value, row.cells)):
                break
            names = [cell.strip() for cell in row.cells]
            if shape.count(row.cells)[1] == len(shape.kinds) and names != header[: len(names)]:
                return i
    return len(body)
