"""How wide a table is and which of its columns hold values, judged from a spread of its rows."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from lsq_core.errors import InputError
from lsq_core.tables.grid import SPACES, Grid, spread
from lsq_core.tables.kinds import DATE, MISSING, NUMBER, WORD, is_value, kind


@dataclass(frozen=True)
class Shape:
    """`kinds` has the usual kind of cell of each column that is mostly filled with values."""

    width: int
    kinds: dict[int, str]

    def count(self, cells: list[str]) -> tuple[int, int]:
        """How many values, and how many words, a row has where values belong."""
        found = [(kind(cells[j]), usual) for j, usual in self.kinds.items() if j < len(cells)]
        values = sum(own == usual or (own == NUMBER and usual != DATE) for own, usual in found)
        return values, sum(own != MISSING for own, _ in found) - values

    def is_data(self, cells: list[str]) -> bool:
        values, words = self.count(cells)
        return not words and 2 * values > len(self.kinds)


def measure(grid: Grid) -> Shape:
    rows = [row.cells for row in spread(grid.rows) if any(map(is_value, row.cells))]
    if not rows:
        raise InputError("table.no_numbers")
    if grid.separator == SPACES:
        joined = [join_words(cells) for cells in rows]
        if len(set(map(len, joined))) < len(set(map(len, rows))):
            rows = joined
    # Counting values, not rows, keeps a long preamble from outvoting a short table.
    widths: Counter[int] = Counter()
    for cells in reversed(rows):
        widths[len(cells)] += min(sum(map(is_value, cells)), 3)
    width = widths.most_common(1)[0][0]
    rows = [cells for cells in rows if len(cells) == width]
    kinds = {}
    for j, column in enumerate(zip(*rows, strict=True)):
        found = Counter(map(kind, reversed(column)))
        words, _ = found.pop(WORD, 0), found.pop(MISSING, 0)
        if found.total() >= max(words, len(rows) / 3):
            kinds[j] = found.most_common(1)[0][0]
    if not kinds:
        raise InputError("table.no_numbers")
    return Shape(width, kinds)


def join_words(cells: list[str]) -> list[str]:
    """Put a label such as "New York" together again after a split at spaces."""
    runs = groupby(cells, key=lambda cell: kind(cell) == WORD)
    return [cell for is_word, run in runs for cell in ([" ".join(run)] if is_word else run)]
