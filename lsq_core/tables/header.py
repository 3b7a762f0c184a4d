"""Which row names the columns: one that lines up with them, and has words where they have values."""

import re
from collections import Counter
from itertools import chain, islice, pairwise
from statistics import median, mode

from lsq_core.errors import InputError
from lsq_core.tables.cells import Amount, clean, is_value, kind, read_amount, size
from lsq_core.tables.grid import Cells, Row, filled_width, spread

_PROSE = re.compile(
    r"(?:^|\t)(?:the|of|by|from|on|for|with|and|is|are|was|this|=|vs\.?|versus|against|(?i:results|experiment))(?:\t|$)"
    r"|^[A-Z].*\t(?i:data|test|lab|law|report|measurements|study|survey)$"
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
        self.width = mode([len(c) for c in reversed(sample) for _ in islice(filter(is_value, c), 3)] or [0])
        columns = zip(*(cells for cells in sample if len(cells) == self.width), strict=True)
        kinds = enumerate(Counter(map(kind, cells)) for cells in columns)
        self.columns = [j for j, n in kinds if n["number"] + n["date"] >= max(n["word"], n.total() / 3)]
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
    return bool(_PROSE.search("\t".join(words)[:1000]))


def may_be_title(words: Cells) -> bool:
    """Names are all capitalised, or none is. "Free fall" is capitalised as a sentence."""
    return bool(re.fullmatch(r"[A-Z][a-z']+(?: [a-z]{3,})+", " ".join(words)[:1000]))


def is_units(cells: Cells) -> bool:
    filled = [cell.strip() for cell in cells if kind(cell) != "missing"]
    return 2 * sum(len(cell) < 30 and bool(_UNIT.fullmatch(cell)) for cell in filled) > len(filled)


def choose_header(above: list[Row], shape: Shape, *, spaced: bool) -> int | None:
    """The place of the row that names most columns. Titles, group names and faulty samples name fewer."""
    ranked: list[tuple[int, ...]] = []
    for i, (number, cells) in enumerate(above):
        names = names_in(cells[: shape.width])
        lines_up = filled_width(cells) >= max(shape.columns[-1], min(2, shape.width))
        lines_up |= len(cells) == shape.width and shape.count(cells)[1] > 1  # workings beside the table
        lines_up &= not (spaced and (len(cells) > shape.width or is_prose(cells) or is_value(cells[-1])))
        is_second_line = bool(ranked) and above[i - 1].number == number - 1
        if names and shape.count(cells)[1] and lines_up:
            # Of equals the last is taken, but among labelled rows a second line is a faulty sample.
            is_lower = is_second_line and (is_units(cells) or 0 not in shape.columns)
            ranked.append((len(names), shape.count(cells)[1], not is_lower, i))
    return max(ranked)[-1] if ranked else None


def numbers_are_names(
    first: Cells, below: list[Row], shape: Shape, *, may_be_from_pandas: bool
) -> bool | None:
    """Whether a first row with values in it names the columns, or None if it could be either."""
    if len(first) > 2 and first == ("", *map(str, range(len(first) - 1))):  # as pandas writes them
        return True
    if may_be_from_pandas and below[1:] and first == tuple(map(str, range(len(first)))):
        return None
    tops, columns, has_names = [], [], False
    for j in (j for j in shape.columns if j < len(first) and kind(first[j]) != "missing"):
        under = [cells[j] for _, cells in spread(below) if j < len(cells) and is_value(cells[j])]
        under = under or [first[j]]
        if first[j][0] == "'" != under[0][0]:  # marked as text
            return True
        if kind(first[j]) != kind(under[0]) or _unit(first[j]) not in ("", *map(_unit, under)):  # "2015 GDP"
            has_names |= is_value(first[j]) or bool(names_in((first[j],)))
        elif kind(first[j]) == "number":
            tops.append(size(first[j]))
            columns.append(list(map(size, under)))
    if not tops or not below:
        return has_names
    steps, figures = {b - a for a, b in pairwise(tops)}, list(chain(*columns))
    in_order = bool(steps) and (min(steps) > 0 or max(steps) < 0)
    if (in_order or has_names) and all(top in range(1800, 2600) and abs(top - tops[0]) < 100 for top in tops):
        # Years are names, unless the figures below could be years too.
        near = [abs(figure - tops[0]) < 200 for figure in figures]
        return False if all(near) else None if any(near) and not has_names else True
    # How far the tops lie outside the values below them, in units of their range.
    gaps = [max(min(c) - t, t - max(c)) / (max(c) - min(c) or 1) for t, c in zip(tops, columns, strict=True)]
    is_apart = min(gaps) > (3 if in_order and below[3:] else 10) and below[1:]
    if has_names or any(below[0].cells[: shape.columns[0]]):  # beside a word: "area,5,6" or "dose,10,20"
        is_scale = steps == {1} or (in_order and len(steps) == 1 and tops[0] % min(steps) == 0 < tops[0])
        is_far = min(gaps) > 1 and (has_names or (in_order and below[2:]))
        return None if is_apart or is_far or is_scale or (in_order and has_names) else False
    are_places = steps == {1} or (0 in tops and len({*tops} & {*range(10)}) == len(tops))  # 1,2 or 0,2
    is_count = are_places and min(gaps) > 1
    is_whole = all(map(float.is_integer, tops)) and not any(map(float.is_integer, figures))
    is_odd = is_count or (is_whole and (steps == {1} or tops[0] == len(below)))
    return None if is_apart or (is_odd and below[1:]) else False


def may_number_the_columns(first: Cells, below: list[Row], shape: Shape) -> bool:
    """Yearbooks put "(1), (2)" or "甲, 1, 2" under the names, and reports "(000)"."""
    cells = [clean(first[j]) for j in shape.columns if j < len(first) and is_value(first[j])]
    counts = [cell.strip("()") for cell in cells] == [str(n + 1) for n in range(len(cells))]
    if all(cell.startswith("(") for cell in cells):
        return bool(cells) and (counts or "(000)" in cells)
    others = [size(c[j]) for _, c in below[:20] for j in shape.columns if j < len(c) and is_value(c[j])]
    is_far = bool(others) and median(map(abs, others)) >= 20 * len(cells)
    return counts and len(cells) > 1 and 0 not in shape.columns and is_far


def _unit(cell: str) -> str:
    return (read_amount(cell) or Amount("")).unit
