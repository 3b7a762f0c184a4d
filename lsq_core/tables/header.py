"""Which row names the columns: one that lines up with them, and has words where they have values."""

import re
from collections import Counter
from itertools import pairwise

from lsq_core.errors import InputError
from lsq_core.tables.cells import is_value, kind, size
from lsq_core.tables.grid import Cells, Row, filled_width, spread

_UNIT = re.compile(
    r"[(（\[].*[)）\]]|.{0,6}[%‰$€£¥￥°℃Ωµμ²³㎡].{0,6}|\w{1,4}/\w{1,4}(?:\^?\d)?|bar|psi|atm|USD|EUR|GBP|CNY"
    r"|[kcmnM]?(?:m[23]?|g|s|[lLVANJ]|Wh?|Pa|Hz|mol|cal)|h|K|min|sec|hrs?|yrs?|in|ft|oz|lbs?|mph|rpm|ppm|dB"
    r"|(?i:(?:year|month|week|day|hour|minute|second|dollar|euro|pound|ton|unit|inche|mile|point|\w*meter"
    r"|\w*metre|\w*gram|liter|litre|newton|volt|degree|thousand|million|billion)s|feet|percent|deg ?[CF]?)"
    r"|[千万亿]?(?:美?元|[吨人件台个])|[千厘毫]?[米克秒升]|平方米|公[里斤]|分钟?|小时|[天岁度]"
)


class Shape:
    """How wide a table is, and which columns mostly hold values, judged from a spread of its rows."""

    def __init__(self, rows: list[Row]) -> None:
        sample = [row.cells for row in spread(rows) if row.has_two_values()]
        sample = sample if sample[1:] else [c for _, c in spread(rows) if any(map(is_value, c))]
        # Counting values, not rows, keeps a long preamble from outvoting a short table.
        widths: Counter[int] = Counter()
        for cells in reversed(sample):
            widths[len(cells)] += min(sum(map(is_value, cells[:40])), 3)
        self.width = max(widths, key=widths.__getitem__, default=0)
        self.columns = []
        for j, column in enumerate(zip(*(c for c in sample if len(c) == self.width), strict=True)):
            if sum(map(is_value, column)) >= max(list(map(kind, column)).count("word"), len(column) / 3):
                self.columns.append(j)
        if not self.columns:
            raise InputError("table.no_numbers")

    def count(self, cells: Cells) -> tuple[int, int]:
        """How many values, and how many words, a row has where values belong."""
        found = [cells[j] for j in self.columns if j < len(cells)]
        return sum(map(is_value, found)), sum(kind(cell) == "word" for cell in found)


def names_in(cells: Cells) -> set[str]:
    """The cells that could be names. "<1" is no number, but no name either."""
    return {
        cell.strip() for cell in cells if kind(cell) == "word" and not re.fullmatch(r"\W*\d[\W\d]*", cell)
    }


def is_units(cells: Cells) -> bool:
    filled = [cell.strip() for cell in cells if kind(cell) != "missing"]
    return 2 * sum(len(cell) < 30 and bool(_UNIT.fullmatch(cell)) for cell in filled) > len(filled)


def choose_header(above: list[Row], shape: Shape, *, spaced: bool) -> int | None:
    """The place of the row that names most columns. Titles, group names and faulty samples name fewer."""
    ranked: list[tuple[int, ...]] = []
    for i, (number, cells) in enumerate(above):
        names = names_in(cells[: shape.width])
        lines_up = shape.width - len(cells) in (0, 1) if spaced else filled_width(cells) >= shape.columns[-1]
        is_second_line = bool(ranked) and above[i - 1].number == number - 1
        if names and shape.count(cells)[1] and lines_up and filled_width(cells) >= min(2, shape.width):
            # Of equals the last is taken, but below a wide header a second line is a faulty sample.
            is_lower = is_second_line and (is_units(cells) or (shape.width > 2 and not spaced))
            ranked.append((len(names), not is_lower, i))
    return max(ranked)[-1] if ranked else None


def numbers_are_names(first: Cells, below: list[Row], shape: Shape) -> bool | None:
    """Whether a first row with values in it names the columns, or None if it could be either."""
    if len(first) > 2 and first == ("", *map(str, range(len(first) - 1))):  # as pandas writes them
        return True
    tops, columns, has_names = [], [], False
    for j, cell in enumerate(first):
        under = [cells[j] for _, cells in spread(below) if j < len(cells) and is_value(cells[j])]
        if j not in shape.columns or not under or kind(cell) == "missing":
            continue
        if cell[0] == "'" != under[0][0] or (
            re.match(r"\d{4}\D", cell) and _letters(cell) > _letters(*under)
        ):
            return True  # marked as text, or such as "2015 GDP"
        if kind(cell) != kind(under[0]):
            has_names |= is_value(cell) or bool(names_in((cell,)))
        elif kind(cell) == "number":
            tops.append(size(cell))
            columns.append(list(map(size, under)))
    if not tops or not all(top.is_integer() for top in tops):
        return has_names and not tops
    # How far each top lies outside the values below it, in units of their range.
    gaps = [max(min(c) - t, t - max(c)) / (max(c) - min(c) or 1) for t, c in zip(tops, columns, strict=True)]
    in_order = {(b > a) - (b < a) for a, b in pairwise(tops)} in ({1}, {-1})
    if (in_order or has_names) and min(tops) >= 1800 and max(tops) <= min(2600, min(tops) + 20 * len(tops)):
        near = [abs(value - tops[0]) < 200 for column in columns for value in column]
        return (
            False if all(near) else None if any(near) and not has_names else True
        )  # years over other figures
    if has_names:
        return None if in_order or (min(gaps) > 1 and len(below) > 1) else False
    # 0,1 is how pandas names columns, but also where a rising x begins.
    rises = columns[0] == sorted(columns[0]) and gaps[0] <= 1
    is_count = tops == list(range(len(tops))) and not rises and set(columns[0]) - {0, 1}
    return None if in_order and len(below) > 2 and (is_count or (min(gaps) > 0 and max(gaps) > 3)) else False


def _letters(*cells: str) -> set[str]:
    return set(filter(str.isalpha, "".join(cells)))
