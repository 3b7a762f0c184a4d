"""The value of each slot of the worked lines, read from the very tree that is shown. Loads sympy."""

from dataclasses import dataclass

import sympy as sp

from lsq_core.book import Sums
from lsq_core.derivation.meaning import Meaning, as_matrix
from lsq_core.derivation.symbolic_data import SUMS, OneFeature, b, w, x, y
from lsq_core.derivation.worked import Quantity, WorkedPart

Pair = tuple[sp.Expr, sp.Expr]

_DATA = OneFeature(numbered_features=True)
# Cancels common factors far quicker than cancel().
_RATIOS = sp.ZZ.frac_field(*SUMS, w, b, x, y)


@dataclass(frozen=True)
class SlotValue:
    value: sp.Expr
    needs_x_to_vary: bool
    """If so, the slot has no value when every x is the same. Every slot needs m > 0."""


def slot_values(part: WorkedPart, sums: Sums, mine: Pair, best: Pair, sample: Pair) -> dict[str, SlotValue]:
    """Every slot of `part.totals` and `part.cells` by name, in the caller's symbols.

    `mine` and `best` are the (w, b) of the reader's line and of a best line. Only cells use `sample`, (x, y).
    """
    values = {}
    for quantity, slot in (*part.totals.items(), *part.cells.items()):
        value, needs_x_to_vary = _value(quantity)
        given = (*sums, *(best if quantity.at_best else mine), *sample)
        values[slot] = SlotValue(
            value.xreplace(dict(zip(_RATIOS.symbols, given, strict=True))), needs_x_to_vary
        )
    return values


def _value(quantity: Quantity) -> tuple[sp.Expr, bool]:
    meaning = Meaning(_DATA, quantity.definitions)
    entries = as_matrix(meaning(quantity.tree))
    if _DATA.sizes["m"] in entries.shape:
        entries = _DATA.at_one_sample(entries)
    # The arbitrary direction v is worked with the line's own (w, b).
    value = entries[quantity.entry].xreplace(dict(zip(_DATA.direction, (w, b), strict=True)))
    # The proofs show that the only divisor besides m that can vanish is Sxx.
    needs_x_to_vary = any(divisor.free_symbols - {SUMS.m} for divisor in meaning.divisors)
    return _RATIOS.from_sympy(value).as_expr(), needs_x_to_vary
