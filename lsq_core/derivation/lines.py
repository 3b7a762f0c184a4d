"""What a derivation is made of: statements that are given, and steps that are proved.

The checks need sympy, so they are imported when they are asked for.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Literal

from lsq_core.derivation.claims import Claim, Premise, Property, Size
from lsq_core.notation import Eq, Expr, Listing, Relation, unmarked


@dataclass(frozen=True)
class Statement(Claim):
    """A line that is shown but not proved. Later steps read the names it defines from its own formula."""

    kind: Literal["setting", "definition", "theorem"]
    tests_for: Property | None = None
    """For a theorem: the property of E that its formula is a test for."""
    number: str | None = None
    """The book's equation number."""

    def defined(self) -> list[tuple[Expr, Expr]]:
        """Each new name with its meaning."""
        links = self.links() if self.kind == "definition" else []
        return [(link.sides[0], link.sides[1]) for link in links if link.signs == ("=",)]

    @cached_property
    def is_sound(self) -> bool:
        """Whether a definition has a meaning, and a theorem holds on examples. A setting claims nothing."""
        from lsq_core.derivation import proof, theorems

        if self.kind == "theorem":
            return theorems.holds_on_examples(self, self.tests_for)
        return self.kind == "setting" or proof.is_well_defined(self)

    def establishes(self, equation: Relation) -> bool:
        # Of the theorems, only what holds at a minimum is a fact to go on from. The rest are tests to apply.
        at_a_minimum = self.tests_for == "minimum" and all(link.signs == ("=",) for link in self.links())
        is_fact = at_a_minimum if self.kind == "theorem" else self.kind == "definition"
        return is_fact and unmarked(equation) in self.links() and self.is_sound


@dataclass(frozen=True)
class Step(Claim):
    """A proved line: an identity, or with a `premise` an equation that holds on the best line."""

    formula: Relation
    rule: str
    number: str | None = None
    """The book's equation number."""
    _: KW_ONLY
    premise: Premise | None = field(default=None, repr=False)
    columns: tuple[Expr, Expr] | None = None
    """For a step that holds only under Σ: two summands that differ, though their totals are equal."""
    shape: tuple[Size, Size] | None = None
    """The rows and columns of each side, in the matrix form."""
    earlier: tuple[Line, ...] = field(default=(), repr=False, compare=False)
    """The lines above it in its derivation."""

    @property
    def equation(self) -> Relation:
        """The first two sides, without highlights."""
        return Eq(*map(unmarked, self.formula.sides[:2]))

    def verify(self) -> bool:
        """Whether the formula has a meaning and follows from the lines above it and its own condition."""
        return self.is_sound

    @cached_property
    def is_sound(self) -> bool:
        from lsq_core.derivation import proof

        cited = [self._line_that_establishes(each) for each in (self.premise.cited if self.premise else ())]
        sources = [line for line in cited if line]
        defined = [pair for line in self.earlier if isinstance(line, Statement) for pair in line.defined()]
        return len(sources) == len(cited) and proof.proves(
            self, defined, sources, self.premise, self.columns, self.shape
        )

    def establishes(self, equation: Relation) -> bool:
        return unmarked(equation) in self.links() and self.is_sound

    def _line_that_establishes(self, equation: Relation) -> Line | None:
        general_enough = (line for line in self.earlier if line.any_features or not self.any_features)
        return next((line for line in general_enough if line.establishes(equation)), None)


Line = Statement | Step


@dataclass(frozen=True, eq=False)
class Derivation:
    name: str
    parts: Mapping[str, tuple[Line, ...]]

    @property
    def lines(self) -> list[Line]:
        """Everything shown, in order."""
        return [line for part in self.parts.values() for line in part]

    @property
    def steps(self) -> list[Step]:
        """The lines that are proved."""
        return [line for line in self.lines if isinstance(line, Step)]

    @property
    def statements(self) -> list[Statement]:
        """The settings, definitions and quoted theorems."""
        return [line for line in self.lines if isinstance(line, Statement)]

    def line(self, key: str) -> Line:
        """A line by its name or by the book's equation number."""
        numbered = {line.number: line for line in self.lines}
        return numbered.get(key) or {line.name: line for line in self.lines}[key]

    def verify(self) -> bool:
        """Whether each step is proved, each definition has a meaning and each theorem holds on examples."""
        return all(line.is_sound for line in derive(self.name, self.parts).lines)


def derive(name: str, parts: Mapping[str, Sequence[Line]]) -> Derivation:
    """Give each line the definitions above it, and each step the lines that it may cite."""
    known: dict[Expr, Expr] = {}
    above: list[Line] = []

    def placed(line: Line) -> Line:
        if isinstance(line, Statement):
            # The first definition of a name stands, so that a second has to agree with it.
            known.update(dict(line.defined()) | known)
            above.append(replace(line, definitions=dict(known)))
        else:
            above.append(replace(line, definitions={**known, **line.definitions}, earlier=tuple(above)))
        return above[-1]

    return Derivation(name, {part: tuple(map(placed, lines)) for part, lines in parts.items()})


def side_by_side(*formulas: Expr) -> Listing:
    return Listing(formulas, brackets="")
