"""A column of words as features: ordered values become one number, and others a column of 0 and 1 each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from lsq_core.errors import InputError
from lsq_core.formatting import exact_text
from lsq_core.limits import MAX_FEATURES
from lsq_core.tables.cells import clean, is_value, kind
from lsq_core.tables.column import Column
from lsq_core.tables.grid import shorten
from lsq_core.tables.samples import Variable

_WORDS_FOR_NONE = {"none", "nil", "absent", "unknown", "无", "空"}
"""Among numbers these are gaps. Among words they are values: a flat's lift may be "none"."""
_MOSTLY_DIFFERENT = Fraction(9, 10)


def _key(text: str) -> str:
    """Red, red and "red " are one value."""
    return " ".join(clean(text).casefold().split())


def is_discrete(column: Column) -> bool:
    """Words and no numbers. With some of each, the words are taken for gaps."""
    return column.kind == "text" and not any(map(is_value, column.sample))


@dataclass(frozen=True)
class Attribute:
    """`values` are as first written, in that order. `places` has each row's place among them, or no text."""

    column: Column
    values: tuple[str, ...]
    places: Variable

    @classmethod
    def of(cls, column: Column) -> "Attribute":
        keys = {cell: _key(cell) for cell in dict.fromkeys(column.cells)}
        values: dict[str, str] = {}
        for cell, key in keys.items():
            if key in _WORDS_FOR_NONE or kind(cell) != "missing":
                values.setdefault(key, cell.strip())
        if not values:
            raise column.refusal()
        places = {key: str(place) for place, key in enumerate(values)}
        joined = ",".join(places.get(keys[cell], "") for cell in column.cells)
        return cls(column, tuple(values.values()), Variable(column.name, joined))

    def encoded(self, kept: Variable, order: Sequence[str] | None) -> list[Variable]:
        """The columns for the rows of `places` that were kept. `order` runs from the lowest value up."""
        present = {place: self.values[int(place)] for place in dict.fromkeys(kept.texts)}
        name = self.column.name

        def made(title: str, numbers: dict[str, str]) -> Variable:
            coding = tuple((present[place], number) for place, number in numbers.items())
            joined = ",".join(map(numbers.__getitem__, kept.texts))
            return replace(kept, name=title, joined=joined, made_from=name, coding=coding)

        if order is not None:
            return [made(name, self._ranks(present, order))]
        self._check_repeats(len(present), len(kept.texts))
        return [
            made(f"{name} = {value}", {other: str(int(other == place)) for other in present})
            for place, value in present.items()
        ]

    def _ranks(self, present: dict[str, str], order: Sequence[str]) -> dict[str, str]:
        """Evenly spaced from 0 to 1, as the book has low, medium and high."""
        ranks = {_key(str(value)): rank for rank, value in enumerate(order)}
        name = shorten(self.column.name)
        if isinstance(order, str) or len(ranks) != len(order):
            raise InputError("table.order_repeats", {"name": name})
        if absent := next((value for value in present.values() if _key(value) not in ranks), None):
            raise InputError("table.order_lacks", {"name": name, "value": shorten(absent)})
        ranked = sorted((ranks[_key(value)], place) for place, value in present.items())
        return {place: exact_text(Fraction(rank, max(len(ranks) - 1, 1))) for rank, place in ranked}

    def _check_repeats(self, count: int, rows: int) -> None:
        details = {"name": shorten(self.column.name), "count": count, "rows": rows, "limit": MAX_FEATURES}
        are_identifiers = count > 1 and count > _MOSTLY_DIFFERENT * rows
        if are_identifiers or count > MAX_FEATURES:
            # Cells that all begin with a digit were more likely meant as numbers.
            if all(value[0].isdigit() for value in self.values):
                raise self.column.refusal()
            raise InputError("table.identifiers" if are_identifiers else "table.many_values", details)
