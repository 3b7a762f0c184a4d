"""Which of the rows above the data names the columns, and which gives their units."""

import re

from lsq_core.tables.grid import SPACES, Row
from lsq_core.tables.kinds import MISSING, NUMBER, kind
from lsq_core.tables.shape import Shape

_UNIT = re.compile(
    r"[(（\[].*[)）\]]|.{0,6}[%‰$€£¥￥°℃Ωµμ²³㎡].{0,6}|\w{1,4}/\w{1,4}(?:\^?\d)?"
    r"|[kcmn]?(?:m[23]?|g|s|[lL]|V|A|N|J|W|Pa|Hz|mol)|h|K|[kM]Wh?|min|sec|hrs?|in|ft|lbs?|mph|rpm|ppm|dB|bar"
    r"|(?i:(?:year|month|week|day|hour|minute|second|sec|dollar|euro|pound|ounce|ton|tonne|unit|inche|mile"
    r"|(?:kilo|centi|milli)?(?:meter|metre|gram|liter|litre)|knot|newton|joule|watt|volt|amp|ohm|degree"
    r"|thousand|million|billion)s|feet|percent|pct|celsius|fahrenheit|kelvin|deg ?[CF]?)"
    r"|yrs?|oz|psi|atm|k?cal|MPa|mmHg|USD|EUR|GBP|CNY|RMB"
    r"|[千万亿]?(?:元|美元|吨|人|件|台|个)|[千厘毫]?[米克秒升]|平方米|公[里斤]|分钟|小时|[天岁度]"
)
_YEAR = re.compile(r"(?:1[89]|20)\d\d")


def is_units(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if kind(cell) != MISSING]
    return 2 * sum(len(cell) < 30 and bool(_UNIT.fullmatch(cell)) for cell in filled) > len(filled)


def as_names(cells: list[str], shape: Shape, separator: str) -> list[str]:
    """The names in a row, without a comment mark before them and with "x (m)" as one name."""
    names = [" ".join(cell.split()) for cell in cells]
    if names[0] in ("#", "%", "//") and len(names) > shape.width:
        del names[0]
    if separator == SPACES and len(names) > shape.width:
        names = re.split(r" (?![(\[（])", " ".join(names))
    elif separator == SPACES and len(names) < shape.width == len(" ".join(names).split()):
        names = " ".join(names).split()
    names[0] = names[0].removeprefix("# ")
    return names


def choose_header(above: list[Row], shape: Shape, separator: str) -> int | None:
    """The place of the row that names the most columns. Titles and group names name fewer."""
    ranked: list[tuple[int, int, int]] = []
    for i, row in enumerate(above):
        names = as_names(row.cells, shape, separator)
        if separator == SPACES and len(names) not in (shape.width, shape.width - 1):
            continue
        values, words = shape.count(names)
        filled = sum(map(bool, names[: shape.width]))
        is_title = filled == 1 and bool(names[0]) and shape.width > 1
        has_data_only = not words and (values or len(names) >= shape.width)
        is_second_line = bool(ranked) and above[i - 1].number == row.number - 1
        if is_title or has_data_only or (is_second_line and not values and is_units(names)):
            continue
        # Among equals: the last row of words, or the first with numbers, since the next is faulty data.
        ranked.append((filled + words, -i if values else i + 1, i))
    return max(ranked)[2] if ranked else None


def numbers_are_names(first: Row, below: list[Row], shape: Shape) -> bool:
    """Whether a first row of numbers is a header: years over other figures, or ",0,1" from a data frame."""
    cells = [cell.strip() for cell in first.cells]
    if len(cells) > 2 and cells == ["", *map(str, range(len(cells) - 1))]:
        return True
    columns = [j for j in shape.kinds if j < len(cells) and kind(cells[j]) == NUMBER]
    if len(columns) < 2 or len(below) < 2 or not all(_YEAR.fullmatch(cells[j]) for j in columns):
        return False
    years = [cells[j] for j in columns]
    others = (row.cells[j].strip() for row in below[:20] for j in columns if j < len(row.cells))
    return (
        sorted(set(years)) in (years, years[::-1])
        and 0 not in shape.kinds
        and not any(map(_YEAR.fullmatch, others))
    )


def distinct(names: list[str]) -> tuple[str, ...]:
    """
    >>> distinct(["x", "", "x"])
    ('x', 'column 2', 'x (2)')
    """
    taken: dict[str, None] = {}
    for j, given in enumerate(names):
        name = base = given or f"column {j + 1}"
        copy = 1
        while name in taken or (name != given and name in names):
            copy += 1
            name = f"{base} ({copy})"
        taken[name] = None
    return tuple(taken)
