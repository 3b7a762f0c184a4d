"""A first choice of x and y."""

import re
from collections.abc import Sequence

from lsq_core.errors import InputError
from lsq_core.limits import MAX_FEATURES
from lsq_core.tables.numerals import is_missing, read_numeral, tidy

_INDEX_NAME = re.compile(
    r"(?:.*[ _])?(?:id|index|idx)|no\.?|nr\.?|#|i|obs|row|unnamed.*|.*(?:编号|序号|学号)", re.IGNORECASE
)
_X_NAME = re.compile(r"(?:.*[^a-z_ ])? ?x_?[\dᵢi₀-₉]*(?: ?[(（/].*)?", re.IGNORECASE)
_Y_NAME = re.compile(r"(?:.*[^a-z_ ])? ?y_?[ᵢi]?(?: ?[(（/].*)?|target|label", re.IGNORECASE)


def guess_columns(
    names: Sequence[str], numeric: dict[int, list[str]], dates: set[int]
) -> tuple[list[int], int]:
    """Columns called x and y if there are any; else the first and the last that are no index or constant.

    `numeric` has the first cells of each column of numbers or dates.
    """
    if len(numeric) < 2:
        raise InputError("table.one_column")
    xs = [j for j in numeric if _X_NAME.fullmatch(names[j][:80])]
    ys = [j for j in numeric if _Y_NAME.fullmatch(names[j][:80]) and j not in xs]
    merit = {j: 2 if j in xs + ys else _merit(names[j], cells) for j, cells in numeric.items()}
    second_best = sorted(merit.values())[-2]
    useful = [j for j in numeric if merit[j] >= second_best]
    y = ys[0] if ys else max(useful, key=lambda j: (j not in dates, j not in xs, j))
    return [j for j in xs if j != y][:MAX_FEATURES] or [next(j for j in useful if j != y)], y


def _merit(name: str, cells: list[str]) -> int:
    """0 for a constant, 1 for an index, 2 for the rest."""
    texts = [text for text in map(tidy, cells) if not is_missing(text)]
    if len(set(texts)) == 1 < len(texts):
        return 0
    wholes = [re.sub(r"\.0*$", "", numeral.text) for text in texts if (numeral := read_numeral(text))]
    counts = any(wholes == [str(start + i) for i in range(len(wholes))] for start in (0, 1))
    return 1 if (counts and len(wholes) > 2) or _INDEX_NAME.fullmatch(name[:80]) else 2
