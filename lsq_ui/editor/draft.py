"""A table as it is being typed: its cells, what is wrong with them, and the samples that they stand for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lsq_core import InputError
from lsq_core.exact import read_vector, to_fraction
from lsq_core.formatting import exact_text
from lsq_core.limits import MAX_FEATURES, MAX_ROWS
from lsq_ui.boards.dataset import Dataset

PAGE_ROWS = 500

Cells = tuple[str, ...]


def headings(names: Sequence[str]) -> list[str]:
    """Each column's name, or else its letter."""
    subscripts = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
    features = [f"x{j}".translate(subscripts) for j in range(1, len(names))] if len(names) > 2 else ["x"]
    return [name or letter for name, letter in zip(names, [*features, "y"], strict=True)]


def split_rows(text: str) -> list[Cells]:
    """Lines of cells. A comma separates only where nothing else does, since it may be a decimal mark."""
    lines = text.strip("\r\n").splitlines()
    separators = (r"\t", r"[;；]", r"[,，]?(?<=\S) +(?=\S)", r"[,，]")
    separator = next((each for each in separators if re.search(each, text)), r"\t")
    return [tuple(cell.strip() for cell in re.split(separator, line.strip(" "))) for line in lines]


@dataclass
class Draft:
    """One page of a data set's rows. A row that cannot be read stands for the sample that it last was."""

    names: Cells
    first: int
    """How many samples come before this page."""
    typed: list[Cells]
    samples: list[Cells | None]
    """For each typed row, the sample in the data, if it has one."""
    problems: list[InputError] = field(default_factory=list)

    @classmethod
    def of(cls, data: Dataset, first: int = 0) -> "Draft":
        last = first + PAGE_ROWS
        columns = [column.split(",", last)[first:last] for column in data.columns] if data.m else []
        rows = list(zip(*columns, strict=True))
        return cls(data.names, first, rows, list(rows))

    def leave_room(self, rows: int) -> None:
        """Adds empty rows to type in, up to this many rows in all."""
        self.typed = self.typed + [("",) * len(self.names)] * (rows - len(self.typed))
        self.samples = self.samples + [None] * (len(self.typed) - len(self.samples))

    def retype(self, rows: Sequence[Cells], data: Dataset) -> Dataset:
        """Takes the rows as they now stand, and returns the data with them in place of the earlier ones."""
        replaced = sum(map(bool, self.samples))
        if data.m - replaced + sum(map(any, rows)) > MAX_ROWS:
            self.problems = [InputError("samples.too_many_rows", {"name": "y", "limit": MAX_ROWS})]
            return data
        by_text = dict(zip(self.typed, self.samples, strict=True))
        # Rows keep their places unless some were removed, and then the others keep their text.
        earlier = [by_text.get(row) for row in rows] if len(rows) < len(self.typed) else self.samples
        earlier = [*earlier, *[None] * (len(rows) - len(earlier))]
        self.typed, self.problems = list(rows), []
        self.samples = [self._read(place, row, earlier[place]) for place, row in enumerate(rows)]
        for place in range(len(self.names)):
            self._check_column(place, earlier)
        columns = []
        for place, column in enumerate(data.columns):
            cells = column.split(",") if column else []
            cells[self.first : self.first + replaced] = [row[place] for row in self.samples if row]
            columns.append(",".join(cells))
        return replace(data, columns=tuple(columns))

    def _read(self, place: int, row: Cells, earlier: Cells | None) -> Cells | None:
        if not any(row):
            return None
        width, known = len(self.names), len(self.problems)
        where = {"row": self.first + place + 1}
        if any(row[width:]):
            self.problems.append(InputError("cell.beyond", where | {"limit": width}))
        values = []
        for name, cell in zip(headings(self.names), row, strict=False):
            try:
                values.append(exact_text(to_fraction(cell)))
            except InputError as error:
                code = error.code.replace("number.", "cell.") if cell else "cell.empty"
                self.problems.append(InputError(code, error.details | where | {"name": name}))
        return tuple(values) if len(self.problems) == known else earlier

    def _check_column(self, place: int, earlier: list[Cells | None]) -> None:
        """Some cells are numbers alone but not together, such as 1.234 under 987,5."""
        if self.problems or not any(self.samples):
            return
        try:
            read_vector([row[place] or "0" for row in self.typed], headings(self.names)[place])
        except InputError as error:
            self.problems.append(error)
            self.samples = earlier

    def add_feature(self, data: Dataset) -> Dataset:
        """A column of zeros, before y."""
        zeros = ",".join("0" * data.m)
        self._splice(len(self.names) - 1, 0, ("0",))
        return replace(data, columns=(*data.columns[:-1], zeros, data.columns[-1]), names=self.names)

    def remove_feature(self, place: int, data: Dataset) -> Dataset:
        self._splice(place, 1, ())
        columns = (*data.columns[:place], *data.columns[place + 1 :])
        shown = max(0, data.shown - (place <= data.shown))
        return self.retype(self.typed, replace(data, columns=columns, names=self.names, shown=shown))

    def _splice(self, place: int, removed: int, added: Cells) -> None:
        def spliced(row: Cells, cells: Cells) -> Cells:
            return row[:place] + cells + row[place + removed :]

        blank = ("",) * len(added)
        self.names = spliced(self.names, blank)
        self.typed = [spliced(row, added if any(row) else blank) for row in self.typed]
        self.samples = [row and spliced(row, added) for row in self.samples]

    def rewrite(self, text: str, data: Dataset) -> Dataset:
        """Takes the page as lines of text. If it is the whole table, the text also settles its width."""
        rows = split_rows(text)
        width = max(map(len, rows), default=0)
        whole = data.m == sum(map(bool, self.samples))
        if whole and width != len(self.names) and 2 <= width <= MAX_FEATURES + 1:
            wide = Draft(("",) * width, 0, [], [])
            read = wide.retype(_padded(rows, width), Dataset(("",) * width, wide.names, 0, data.from_file))
            if not wide.problems:
                self.names, self.typed, self.samples, self.problems = wide.names, wide.typed, wide.samples, []
                return read
        earlier = self.samples
        read = self.retype(_padded(rows, len(self.names)), data)
        if self.problems:  # lines may have moved, so no line can be trusted to stand for an earlier sample
            self.samples = earlier
            self.leave_room(len(earlier))
        return data if self.problems else read


def _padded(rows: Sequence[Cells], width: int) -> list[Cells]:
    return [row + ("",) * (width - len(row)) for row in rows]
