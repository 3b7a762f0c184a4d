"""One column of cells: what kind it is, and how to ask about one of them."""

import re
from collections import Counter
from functools import cached_property

from lsq_core.errors import InputError
from lsq_core.tables.cells import kind
from lsq_core.tables.grid import Grid, Row, shorten, spread
from lsq_core.tables.options import Options, question
from lsq_core.tables.times import MONTHS, with_octobers

YES_NO = {"yes": "1", "y": "1", "true": "1", "是": "1", "no": "0", "n": "0", "false": "0", "否": "0"}


def month_key(cell: str) -> str:
    """A name such as Jan., as `MONTHS` has it."""
    return cell.strip(" .").lower()


class Column:
    """The cells at one `place` of the rows. `marks` are the decimal marks that its table proves.

    `kind` is "number", "date", "yes/no" or "text", by what most cells of its `sample` hold.
    """

    def __init__(self, name: str, place: int, rows: list[Row], options: Options, grid: Grid, marks: set[str]):
        self.name, self.place, self.rows = name, place, rows
        self.options, self.grid, self.marks = options, grid, marks
        self.sample = [row.cell(place) for row in spread(rows)]
        found = Counter("yes/no" if cell.strip().lower() in YES_NO else kind(cell) for cell in self.sample)
        self.kind = "yes/no" if found["yes/no"] > found["word"] else "text"
        if found["number"] + found["date"] >= max(found["word"] + found["yes/no"], 1):
            self.kind = "date" if found["date"] > found["number"] else "number"

    @cached_property
    def cells(self) -> list[str]:
        cells = [row.cell(self.place) for row in self.rows]
        may_be_months = all(re.fullmatch(r"(?:(?:1[89]|20)\d\d\.\d\d?)?", cell) for cell in self.sample)
        return with_octobers(cells) if may_be_months else cells

    @cached_property
    def names_months(self) -> bool:
        """Jan, Feb, Mar count as 1, 2, 3. One row may be a total."""
        words = {month_key(cell) for cell in self.sample if kind(cell) != "missing"}
        return len(words & MONTHS.keys()) > 2 and len(words - MONTHS.keys()) < 2

    def refusal(self) -> InputError:
        if word := next((cell for cell in self.cells if kind(cell) == "word"), None):
            return InputError("table.column_of_text", self.where(word))
        return InputError("table.column_without_numbers", {"name": shorten(self.name)})

    def where(self, cell: str) -> dict[str, object]:
        row = self.rows[self.cells.index(cell)]
        return {"value": shorten(cell), "name": shorten(self.name), "row": row.number}

    def ask_reading(self, code: str, cell: str, names: list[str]) -> InputError:
        names = ["date" if name == "packed" else name for name in names]
        choices = {name: {"read_as": {**self.options.read_as, self.name: name}} for name in names}
        return question(code, self.where(cell), **choices)

    def holds(self, option: str, cell: str) -> bool:
        """Whether a yes-or-no option is set. `cell` makes it matter, so it is asked for if it is missing."""
        if getattr(self.options, option) is None:
            answers = {option: {option: True}, f"no_{option}": {option: False}}
            raise question(f"ambiguous_{option}", self.where(cell), **answers)
        return bool(getattr(self.options, option))
