"""One column of cells as numbers. What a cell leaves open, the rest of the column settles."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import Literal

from lsq_core.errors import InputError
from lsq_core.exact import to_fraction
from lsq_core.tables.dates import ORDERS, DateOrder, TimeScale, elapsed, readings
from lsq_core.tables.grid import shorten
from lsq_core.tables.numerals import DOUBTFUL, LONGEST_CELL, PLAIN, Numeral, is_missing, read_numeral, tidy

DecimalMark = Literal[".", ","]

_CURRENCIES = frozenset("$€£¥₹元")
_POINT_CURRENCIES = frozenset(("$", "US$", "£", "¥", "元"))
_DATE_NAME = re.compile(r"date|day|日期|时间", re.IGNORECASE)
_CALENDAR_NAME = re.compile(r"date|month|day|日期|月份|年月", re.IGNORECASE)
_TWO_OF_THREE = re.compile(r"\d\d?/\d\d?")
# Of bare numbers, `_decimal_mark` heeds only these: one that proves its mark, one like 1,200, one like 850.
_TELLING_CELLS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (rf"^(?!{DOUBTFUL.pattern}$)-?\d+[.,]\d.*", r"^-?[1-9]\d{0,2}[.,]\d\d0$", r"^-?\d{3}$")
]
_PACKED_DATE = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)")


@dataclass(frozen=True)
class Values:
    """Numeric text for each cell, except at the places in `faults`, which says why not."""

    texts: list[str]
    faults: dict[int, str] = field(default_factory=dict)
    unit: str = ""
    time: TimeScale | None = None


@dataclass(frozen=True)
class Cells:
    """A column as written. `rows` has the row number of each cell."""

    name: str
    cells: list[str]
    rows: list[int]

    def refusal(self, code: str, cell: str, **details: object) -> InputError:
        where = {"name": shorten(self.name), "row": self.rows[self.cells.index(cell)]}
        return InputError(code, {"value": shorten(cell), **details, **where})

    def spell(
        self, texts: dict[str, str], causes: dict[str, str], unit: str = "", time: TimeScale | None = None
    ) -> Values:
        """Values from what each distinct cell stands for."""
        faults = {
            i: causes.get(cell) or ("missing" if is_missing(tidy(cell)) else "not_a_number")
            for i, cell in enumerate(self.cells)
            if cell not in texts
        }
        return Values([texts.get(cell, "") for cell in self.cells], faults, unit, time)


def read_dates(column: Cells, order: DateOrder | None) -> Values:
    found = {cell: readings(tidy(cell)) for cell in dict.fromkeys(column.cells)}
    fits = Counter(fitting for meanings in found.values() for fitting in meanings)
    best = [order] if order else [o for o in ORDERS if fits[o] == max(fits.values(), default=0)]
    for cell, meanings in found.items():
        if len({meanings.get(o) for o in best}) > 1:
            raise column.refusal("table.ambiguous_date", cell, orders=best)
    moments = {cell: meanings[best[0]] for cell, meanings in found.items() if best[0] in meanings}
    causes = {cell: "not_a_date" for cell in found if cell not in moments and not is_missing(tidy(cell))}
    if not moments:
        return column.spell({}, causes)
    counts, time = elapsed(moments.values())
    return column.spell({cell: counts[moment] for cell, moment in moments.items()}, causes, time=time)


def unpack_dates(column: Cells) -> Cells | None:
    """20250304 under a name like "date", with dashes put in. As a number it leaps at each month's end."""
    if not _DATE_NAME.search(column.name):
        return None
    if not all(_PACKED_DATE.fullmatch(cell) or is_missing(cell) for cell in column.cells):
        return None
    return Cells(column.name, [_PACKED_DATE.sub(r"\1-\2-\3", cell) for cell in column.cells], column.rows)


def read_numbers(
    column: Cells, separator: str, decimal: DecimalMark | None, elsewhere: Callable[[], set[str]]
) -> Values:
    """`elsewhere` gives the decimal marks that the other columns prove."""
    cells = column.cells
    if quick := _plain_numbers(column, separator, decimal, elsewhere):
        return quick
    if _CALENDAR_NAME.fullmatch(column.name) and _TWO_OF_THREE.fullmatch(cells[0]):
        raise column.refusal("table.partial_date", cells[0])
    numerals = {cell: numeral for cell in dict.fromkeys(cells) if (numeral := _numeral(column, cell))}
    units = Counter(numerals[cell].unit for cell in cells if cell in numerals)
    unit = units.most_common(1)[0][0] if units else ""
    signs = [sign for sign in units if sign in _CURRENCIES]
    # A currency is often written on some amounts only. Any other difference of unit changes the value.
    alike = {"", *signs} if len(signs) == 1 and unit in ("", *signs) else {unit}

    grouping = {}
    for cell, numeral in numerals.items():
        if numeral.doubt and numeral.doubt not in grouping:
            mark = decimal or _decimal_mark(numeral.doubt, list(numerals.values()), separator, elsewhere)
            if mark is None:
                raise column.refusal("table.ambiguous_number", cell)
            grouping[numeral.doubt] = mark != numeral.doubt
    texts, causes = {}, {}
    for cell, numeral in numerals.items():
        text = numeral.text.replace(".", "") if grouping.get(numeral.doubt) else numeral.text
        if numeral.unit not in alike:
            causes[cell] = "other_unit"
        elif PLAIN.fullmatch(text) or _is_number(column, cell, text):
            texts[cell] = text
    return column.spell(texts, causes, max(alike))


def _plain_numbers(
    column: Cells, separator: str, decimal: DecimalMark | None, elsewhere: Callable[[], set[str]]
) -> Values | None:
    """The usual column, at once: bare numbers with one decimal mark, and gaps."""
    joined = "\n".join(column.cells)
    mark, other = (",", ".") if "," in joined else (".", ",")
    if other in joined:
        return None
    if mark in joined and decimal != mark:
        found = (pattern.search(joined) for pattern in _TELLING_CELLS)
        telling = [numeral for match in found if match and (numeral := read_numeral(match[0]))]
        if decimal or _decimal_mark(mark, telling, separator, elsewhere) != mark:
            return None
    texts = column.cells if mark == "." else [cell.replace(",", ".") for cell in column.cells]
    odd = set(filterfalse(PLAIN.fullmatch, texts))
    if not all(is_missing(tidy(text)) for text in odd):
        return None
    return Values(texts, {i: "missing" for i, text in enumerate(texts) if text in odd} if odd else {})


def _numeral(column: Cells, cell: str) -> Numeral | None:
    if PLAIN.fullmatch(cell):
        doubt = DOUBTFUL.fullmatch(cell)
        return Numeral(cell, doubt=".") if doubt else Numeral(cell, mark="." if "." in cell else "")
    text = tidy(cell)
    if len(text) > LONGEST_CELL:
        return Numeral(text) if _is_number(column, cell, text) else None
    return read_numeral(text)


def _is_number(column: Cells, cell: str, text: str) -> bool:
    """A number past a limit is refused, not dropped: it is data, and the fit would be wrong without it."""
    try:
        to_fraction(text)
    except InputError as error:
        if "limit" in error.details:
            raise column.refusal(error.code.replace("number.", "cell."), cell, **error.details) from None
        return False
    return True


def _decimal_mark(
    doubt: str, numerals: list[Numeral], separator: str, elsewhere: Callable[[], set[str]]
) -> str | None:
    """The decimal mark of a column in which `doubt` stands before three digits, or None if nothing tells."""
    other = "," if doubt == "." else "."
    proved = {numeral.mark for numeral in numerals} - {""}
    if proved:
        return proved.pop() if len(proved) == 1 else None
    if any(numeral.unit in _POINT_CURRENCIES for numeral in numerals):
        return "."
    # No way of writing decimals keeps the zeros of 1,200 and leaves them off 850.
    looks_grouped = any(n.doubt and n.text.endswith("0") for n in numerals) and any(
        not n.doubt and len(n.text.lstrip("-")) == 3 for n in numerals
    )
    around = elsewhere()
    if doubt == "." and separator != ";":
        # The point is the usual decimal mark, so it is questioned only when something speaks against it.
        if around == {","}:
            return None if separator == "," else ","
        return None if looks_grouped and separator != "," and not around else "."
    if len(around) == 1:
        return around.pop()
    return other if looks_grouped else None
