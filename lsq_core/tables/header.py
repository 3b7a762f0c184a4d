"""Which row names the columns: one that lines up with them, and has words where they have values."""

import re
from collections import Counter
from itertools import chain, pairwise

from lsq_core.errors import InputError
from lsq_core.tables.cells import is_value, kind, read_amount, size
from lsq_core.tables.grid import Cells, Row, filled_width, spread

_PROSE = re.compile(r"the|of|by|from|on|for|with|and|is|are|was|this|=|(?i:results|experiment)")
_TITLE = re.compile(r"[A-Z].* (?i:data|test|lab|law|report|measurements|study|survey)|.*[a-z]{3}[:!]")
_HEADING = re.compile(
    r"|name|area|region|city|country|state|year|item|group|id|.*[\\名]|地区|城市|省份|国家|年份|项目",
    re.IGNORECASE,
)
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
    return {c.strip() for c in cells if kind(c) == "word" and not re.fullmatch(r"\W*\d[\W\d]*", c)}


def is_prose(words: Cells) -> bool:
    """A sentence or a title may have just as many words as the table has columns."""
    return any(map(_PROSE.fullmatch, words)) or bool(_TITLE.fullmatch(" ".join(words)[:200]))


def is_units(cells: Cells) -> bool:
    filled = [cell.strip() for cell in cells if kind(cell) != "missing"]
    return 2 * sum(len(cell) < 30 and bool(_UNIT.fullmatch(cell)) for cell in filled) > len(filled)


def choose_header(above: list[Row], shape: Shape, *, spaced: bool) -> int | None:
    """The place of the row that names most columns. Titles, group names and faulty samples name fewer."""
    ranked: list[tuple[int, ...]] = []
    for i, (number, cells) in enumerate(above):
        names = names_in(cells[: shape.width])
        lines_up = filled_width(cells) >= max(shape.columns[-1], min(2, shape.width))
        lines_up &= not (spaced and (len(cells) > shape.width or is_prose(cells) or is_value(cells[-1])))
        is_second_line = bool(ranked) and above[i - 1].number == number - 1
        if names and shape.count(cells)[1] and lines_up:
            # Of equals the last is taken, but among labelled rows a second line is a faulty sample.
            is_lower = is_second_line and (is_units(cells) or 0 not in shape.columns)
            ranked.append((len(names), not is_lower, i))
    return max(ranked)[-1] if ranked else None


def numbers_are_names(first: Cells, below: list[Row], shape: Shape) -> bool | None:
    """Whether a first row with values in it names the columns, or None if it could be either."""
    if len(first) > 2 and first == ("", *map(str, range(len(first) - 1))):  # as pandas writes them
        return True
    tops, columns, has_names, is_headed = [], [], False, False
    for j, cell in enumerate(first):
        under = [cells[j] for _, cells in spread(below) if j < len(cells) and kind(cells[j]) != "missing"]
        values = list(filter(is_value, under))
        if j == 0 not in shape.columns:  # "area" above A, B and C
            is_headed = bool(
                under and (_HEADING.fullmatch(cell) or cell.islower() > any(map(str.islower, under)))
            )
        elif j not in shape.columns or not values or kind(cell) == "missing":
            continue
        elif cell[0] == "'" != values[0][0]:  # marked as text
            return True
        elif kind(cell) != kind(values[0]) or _unit(cell) not in ("", *map(_unit, values)):  # or "2015 GDP"
            has_names |= is_value(cell) or bool(names_in((cell,)))
        elif kind(cell) == "number":
            tops.append(size(cell))
            columns.append(list(map(size, values)))
    if not tops:
        return has_names
    # How far each top lies outside the values below it, in units of their range.
    gaps = [max(min(c) - t, t - max(c)) / (max(c) - min(c) or 1) for t, c in zip(tops, columns, strict=True)]
    steps, figures = {b - a for a, b in pairwise(tops)}, list(chain(*columns))
    in_order = bool(steps) and (min(steps) > 0 or max(steps) < 0)
    are_years = all(top in range(1800, 2600) and abs(top - tops[0]) < 100 for top in tops)
    if are_years and (in_order or has_names):
        # Years are names, unless the figures below could be years too.
        near = [abs(figure - tops[0]) < 200 for figure in figures]
        return False if all(near) else None if any(near) and not has_names else True
    if has_names or is_headed or not below[1:]:
        return None if (has_names or is_headed) and (in_order or min(gaps) > 1) else False
    stands_out = in_order and min(gaps) > 1 and max(gaps) > (3 if below[3:] else 10)
    # 0,1 is how pandas names columns, but also where a rising x begins.
    rises = [tops[0], *columns[0]] == sorted([tops[0], *columns[0]]) and gaps[0] <= 2
    is_odd = (tops[0] == 0 != min(columns[0]) or min(gaps) > (0 if tops[2:] else 0.5)) and not rises
    is_count = steps == {1} and (is_odd or not any(map(float.is_integer, figures))) and tops[0].is_integer()
    return None if stands_out or is_count else False


def _unit(cell: str) -> str:
    amount = read_amount(cell)
    return amount.unit if amount else ""
