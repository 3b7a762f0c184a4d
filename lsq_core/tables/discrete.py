"""A column of words as features: ordered values become one number, and others a column of 0 and 1 each."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from lsq_core.errors import InputError
from lsq_core.formatting import exact_text
from lsq_core.limits import MAX_FEATURES
from lsq_core.tables.cells import clean, is_value, kind
from lsq_core.tables.column import Column
from lsq_core.tables.grid import shorten
from lsq_core.tables.samples import Variable

_MEANT = re.compile("(?i:none|nil|absent|unknown)|无|空|Na")
"""Among numbers these are gaps. Among words they are values: a lift may be "none", and Na is sodium."""
_MOSTLY_DIFFERENT = Fraction(9, 10)


def _key(text: str, cased: bool = False) -> str:
    """Red, red and "red " are one value."""
    return " ".join((clean(text) if cased else clean(text).casefold()).split())


def _case_matters(words: Collection[str]) -> bool:
    """Genotypes differ in nothing else: AA, Aa and aa, or AaBb and aabb."""
    spellings = Counter(map(_key, {_key(word, True) for word in words}))
    varied = (word for word in words if spellings[_key(word)] > 1)
    is_odd = any(word not in (word.lower(), word.upper(), word.title(), word.capitalize()) for word in varied)
    return is_odd or any(len(key) == 2 and key[0] == key[1] and count > 1 for key, count in spellings.items())


def is_discrete(column: Column) -> bool:
    """Words and no numbers. With some of each, the words are taken for gaps."""
    return column.kind == "text" and not any(map(is_value, column.sample)) and not column.names_months


@dataclass(frozen=True)
class Attribute:
    """`values` are as first written, in that order. `places` has each row's place among them, or no text."""

    column: Column
    values: tuple[str, ...]
    places: Variable
    cased: bool

    @classmethod
    def of(cls, column: Column) -> "Attribute":
        words = [
            c for c in dict.fromkeys(column.cells) if kind(c) != "missing" or _MEANT.fullmatch(c.strip())
        ]
        cased = _case_matters(words)
        keys = {cell: _key(cell, cased) for cell in words}
        values: dict[str, str] = {}
        for cell, key in keys.items():
            values.setdefault(key, cell.strip())
        if not values:
            raise column.refusal()
        places = {key: str(place) for place, key in enumerate(values)}
        joined = ",".join(places[keys[cell]] if cell in keys else "" for cell in column.cells)
        return cls(column, tuple(values.values()), Variable(column.name, joined), cased)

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
        key = partial(_key, cased=self.cased)
        ranks = {key(str(value)): rank for rank, value in enumerate(order)}
        name = shorten(self.column.name)
        if isinstance(order, str) or len(ranks) != len(order):
            raise InputError("table.order_repeats", {"name": name})
        if absent := next((value for value in present.values() if key(value) not in ranks), None):
            raise InputError("table.order_lacks", {"name": name, "value": shorten(absent)})
        ranked = sorted((ranks[key(value)], place) for place, value in present.items())
        return {place: exact_text(Fraction(rank, max(len(ranks) - 1, 1))) for rank, place in ranked}

    def _check_repeats(self, count: int, rows: int) -> None:
        details = {"name": shorten(self.column.name), "count": count, "rows": rows, "limit": MAX_FEATURES}
        are_identifiers = count > 1 and count > _MOSTLY_DIFFERENT * rows
        if are_identifiers or count > MAX_FEATURES:
            # Cells that all begin with a digit were more likely meant as numbers.
            if all(value[0].isdigit() for value in self.values):
                raise self.column.refusal()
            raise InputError("table.identifiers" if are_identifiers else "table.many_values", details)
