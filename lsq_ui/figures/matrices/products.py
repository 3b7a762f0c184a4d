"""A product of matrices, with the sum behind each entry written so that it checks on a calculator."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod

from lsq_core.formatting import show, shown_value, working
from lsq_ui.figures.matrices.grids import Cell, Grid

LONGEST_NUMBER = 24
"""Past this many characters, a number is rounded even though its sum then misses the result."""
DIGITS_OF_A_LONG_NUMBER = 12


class Product:
    """result = left × right / divisor + addend. `sums[i, j]` writes out an entry of the result."""

    def __init__(
        self, left: Grid, right: Grid, result: Grid, divisor: int = 1, addend: Grid | None = None
    ) -> None:
        self.left, self.right, self.result, self.divisor, self.addend = left, right, result, divisor, addend
        self.sums = {
            (i, j): _sum(self._terms(i, j), divisor, entry)
            for i, row in enumerate(result.rows)
            for j, entry in enumerate(row)
            if entry.value is not None
        }

    @property
    def rounded(self) -> bool:
        grids = filter(None, (self.left, self.right, self.result, self.addend))
        return any(cell.rounded for grid in grids for row in grid.rows for cell in row)

    def _terms(self, i: int, j: int) -> list[Sequence[Cell]]:
        pairs = [(cell, row[j]) for cell, row in zip(self.left.rows[i], self.right.rows, strict=True)]
        return [*pairs, *([self.addend.rows[i]] if self.addend else [])]


def _sum(terms: Sequence[Sequence[Cell]], divisor: int, entry: Cell) -> str:
    places = [[f"{k} {side}" for side in range(len(term))] for k, term in enumerate(terms)]
    cells = {
        place: cell
        for names, term in zip(places, terms, strict=True)
        for place, cell in zip(names, term, strict=True)
    }
    values = {place: cell.value for place, cell in cells.items() if cell.value is not None}

    def calculate(numbers: Mapping[str, Fraction]) -> Fraction:
        return Fraction(sum(prod(numbers[place] for place in term) for term in places), divisor)

    def written(texts: Mapping[str, str], exactly: bool, result: object = entry.text) -> str:
        factors = {
            place: f"({text})" if re.search("^−|[×/E]", text) else text for place, text in texts.items()
        }
        added = " + ".join(
            "×".join(map(factors.__getitem__, term)) if term[0] in values else "⋯" for term in places
        )
        return f"{added if divisor == 1 else f'[{added}] / {divisor}'} {'=' if exactly else '≈'} {result}"

    rounded = any(cell.rounded for cell in cells.values())
    if len(values) < len(cells) or not rounded:
        return written(
            {place: str(cell.text) for place, cell in cells.items()}, not (rounded or entry.rounded)
        )
    texts, printed, _ = working(values, calculate)
    if max(map(len, texts.values())) <= LONGEST_NUMBER:
        return written(texts, printed == entry.value and not entry.rounded)
    near = calculate({place: shown_value(value, DIGITS_OF_A_LONG_NUMBER) for place, value in values.items()})
    texts = {place: show(value, DIGITS_OF_A_LONG_NUMBER) for place, value in values.items()}
    return written(texts, shown_value(near) == near, f"{show(near)} ≈ {entry.text}")
