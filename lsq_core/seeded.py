"""Random draws that a seed fixes for good, because seeds are stored in links."""

from collections.abc import Iterable, Sequence
from random import Random
from statistics import NormalDist
from typing import TypeVar

from lsq_core.errors import InputError

MAX_SEED = 999_999_999

Item = TypeVar("Item")


def whole_number(value: int | str, name: str, low: int, high: int) -> int:
    """`value` as an int from `low` to `high`; the error calls it `name`."""
    text = str(value).strip()
    if not (text.isdecimal() and len(text) <= len(str(high)) and low <= int(text) <= high):
        raise InputError("seeded.whole_number", {"name": name, "low": low, "high": high})
    return int(text)


class Draws:
    """Built on `Random.random` alone: Python promises that sequence, but not `randint`'s or `shuffle`'s."""

    def __init__(self, seed: int) -> None:
        self._uniform = Random(seed).random

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int(self._uniform() * (high - low + 1))

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.integer(0, len(items) - 1)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._uniform())

    def normal_hundredths(self) -> int:
        """A standard normal value times 100. Rounding hides the last bit, where platforms differ."""
        return round(100 * NormalDist().inv_cdf(self._uniform() or 0.5))
