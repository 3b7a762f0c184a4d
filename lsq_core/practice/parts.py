"""What an exercise and its marking are made of. Words are named by keys, for the pages to translate."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from lsq_core.notation import Expr


class Shape(NamedTuple):
    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows}×{self.columns}"


Numbers: TypeAlias = Sequence[Fraction | int]

Answer: TypeAlias = Fraction | Shape | str
"""A number, the shape of a matrix, or the name of an option."""

Columns: TypeAlias = Mapping[Expr, Numbers]
"""Working by hand: for each quantity its value at every sample, to be totalled."""


@dataclass(frozen=True)
class Note:
    """A sentence with `values` set into it, then a table and formulas."""

    key: str
    formulas: Sequence[Expr] = ()
    values: Mapping[str, Expr] = field(default_factory=dict)
    table: Columns = field(default_factory=dict)


class Rule(NamedTuple):
    """How an answer is worked out from earlier ones, right or wrong."""

    uses: tuple[str, ...]
    results: Callable[..., Iterable[Answer]]
    """Takes the answers to the fields in `uses`. Gives several results if one can round on the way."""


@dataclass(frozen=True)
class Field:
    """One thing to answer. A field or an option without a formula is described in words."""

    name: str
    answer: Answer
    label: Expr | None = None
    options: Mapping[str, Expr | None] = field(default_factory=dict)
    follows: Rule | None = field(default=None, compare=False)
    rounded_early: Sequence[Fraction] = ()
    """What the right method gives if numbers that no field asks for are rounded first."""


@dataclass(frozen=True)
class Mistake:
    """A known slip. Its note is shown only if the reader gave all of its `answers`."""

    note: Note
    answers: Mapping[str, Answer]
    alone: Mapping[str, Note] = field(default_factory=dict)
    """What can still be said of one field that fits when the others do not."""
    follows: Rule | None = field(default=None, compare=False)
    """For a slip in one field: the same slip, made with the reader's own earlier answers."""


@dataclass(frozen=True)
class Exercise:
    kind: str
    question: Note
    fields: Sequence[Field]
    mistakes: Sequence[Mistake]
    hints: Sequence[Note]
    solution: Sequence[Note]
    x: Sequence[Numbers] = ()
    """A column per feature; none if the exercise has no data."""
    y: Numbers = ()
    setup: Mapping[str, Fraction | str] = field(default_factory=dict)
    """What else it takes to see the exercise in the lab, such as the rate or the line of the derivation."""


Mark: TypeAlias = Literal["right", "close", "wrong", "empty"]


@dataclass(frozen=True)
class Finding:
    """What there is to say about some of the fields."""

    fields: tuple[str, ...]
    note: Note


@dataclass(frozen=True)
class Marking:
    marks: Mapping[str, Mark]
    findings: Sequence[Finding]

    @property
    def solved(self) -> bool:
        return all(mark == "right" for mark in self.marks.values())
