"""A formula together with everything that it may rest on."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from lsq_core.notation import Expr, Listing, Number, Relation, unmarked

Definitions = Mapping[Expr, Expr]
Size = Literal["1", "d+1", "m"]
Property = Literal["minimum", "convex", "convex_and_curved_along_w", "concave_and_curved_along_w"]

# Samples × features. With its column of ones the first is square, which would hide a missing transpose.
SHAPES = ((4, 3), (5, 2))


@dataclass(frozen=True)
class Claim:
    name: str
    formula: Expr
    _: KW_ONLY
    condition: Relation | None = None
    """The one assumption about the data, of the form a ≠ b or det(M) ≠ 0."""
    any_features: bool = False
    """Checked on matrices of symbolic entries, as well as for one feature and symbolic m."""
    definitions: Definitions = field(default_factory=dict, repr=False, compare=False)

    def relations(self) -> list[Relation]:
        """The relations that stand side by side in the formula, without highlights."""
        formula = unmarked(self.formula)
        items = formula.items if isinstance(formula, Listing) else (formula,)
        return [item for item in items if isinstance(item, Relation)]

    def links(self) -> list[Relation]:
        """Each pair of neighbouring sides: a = b ≥ 0 gives a = b and b ≥ 0."""
        return [
            Relation(relation.sides[k : k + 2], (sign,))
            for relation in self.relations()
            for k, sign in enumerate(relation.signs)
        ]


@dataclass(frozen=True)
class Premise:
    """The equation a step rearranges: it is divided by `divisor`, after `using` is put into both."""

    equation: Relation
    divisor: Expr = field(default_factory=lambda: Number(1))
    using: Relation | None = None

    @property
    def cited(self) -> list[Relation]:
        """The equations that an earlier line has to establish."""
        return [self.equation] if self.using is None else [self.equation, self.using]
