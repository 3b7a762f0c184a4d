"""What a derivation is made of: statements that are given, and steps that are proved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from lsq_core.notation import Eq, Expr, Listing, Number, Relation, unmarked

Definitions = Mapping[Expr, Expr]
Size = Literal["1", "d+1", "m"]

# Samples × features. With its column of ones the first is square, which would hide a missing transpose.
SHAPES = ((4, 3), (5, 2))


@dataclass(frozen=True)
class Statement:
    """A line that is shown but not proved. Later steps read the names it defines from its own formula."""

    name: str
    formula: Expr
    kind: Literal["setting", "definition", "theorem"]

    def claims(self) -> list[Relation]:
        formula = unmarked(self.formula)
        items = formula.items if isinstance(formula, Listing) else (formula,)
        return [item for item in items if isinstance(item, Relation)]

    def defined(self) -> list[tuple[Expr, Expr]]:
        """Each new name with its meaning."""
        return [(claim.sides[0], claim.sides[1]) for claim in self.claims() if self.kind == "definition"]


@dataclass(frozen=True)
class Premise:
    """The equation a step rearranges: it is divided by `divisor`, after `using` is put into both."""

    equation: Relation
    divisor: Expr = field(default_factory=lambda: Number(1))
    using: Relation | None = None


@dataclass(frozen=True)
class Step:
    """A proved line: an identity, or with a `premise` an equation that is equivalent to the premise."""

    name: str
    formula: Relation
    rule: str
    number: str | None = None
    """The book's equation number."""
    condition: Relation | None = None
    premise: Premise | None = field(default=None, repr=False)
    columns: tuple[Expr, Expr] | None = None
    """For a step that holds only under Σ: two summands that differ, though their totals are equal."""
    shape: tuple[Size, Size] | None = None
    """The rows and columns of each side, in the matrix form."""
    any_features: bool = False
    """Proved on matrices of symbolic entries, rather than for one feature and symbolic m."""
    definitions: Definitions = field(default_factory=dict, repr=False, compare=False)

    @property
    def equation(self) -> Relation:
        """The first two sides, without highlights."""
        return Eq(*map(unmarked, self.formula.sides[:2]))

    def verify(self) -> bool:
        """Whether sympy proves the formula, with nothing divided by that the condition lets be zero."""
        from lsq_core.derivation.proof import proves

        return proves(self)


Line = Statement | Step


@dataclass(frozen=True)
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
        numbered = {step.number: step for step in self.steps}
        return numbered.get(key) or {line.name: line for line in self.lines}[key]


def derive(name: str, parts: Mapping[str, Sequence[Line]]) -> Derivation:
    """Give each step the definitions above it, unless it brings its own."""
    known: dict[Expr, Expr] = {}

    def placed(line: Line) -> Line:
        if isinstance(line, Statement):
            known.update(line.defined())
            return line
        return replace(line, definitions={**known, **line.definitions})

    return Derivation(name, {part: tuple(map(placed, lines)) for part, lines in parts.items()})


def side_by_side(*formulas: Expr) -> Listing:
    return Listing(formulas, brackets="")
