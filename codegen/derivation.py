"""Exact kernels for the derivation page: the value of every slot, read from the tree that is shown."""

from collections.abc import Iterator

import sympy as sp

from codegen.fit import SUMS, unique
from codegen.kernel import Kernel, where
from lsq_core.derivation import derivations
from lsq_core.derivation.meaning import Meaning, as_matrix
from lsq_core.derivation.worked import Quantity, worked_parts
from lsq_core.derivation.worlds import OneFeature
from lsq_core.model import b, m, w, x, y

best_w, best_b = sp.symbols("best_w best_b", real=True)
WORLD = OneFeature()


def _value(quantity: Quantity) -> sp.Basic:
    meaning = Meaning(WORLD, quantity.definitions)
    entries = as_matrix(meaning(quantity.tree))
    if WORLD.sizes["m"] in entries.shape:
        entries = WORLD.at_one_sample(entries)
    value = sp.cancel(entries[quantity.entry])
    if quantity.at_best:
        value = value.xreplace({w: best_w, b: best_b})
    # The proofs show that the only divisor besides m that can vanish is Sxx.
    divides_by_spread = any(divisor.free_symbols - {m} for divisor in meaning.divisors)
    return where(unique, value) if divides_by_spread else value


def _kernels() -> Iterator[Kernel]:
    inputs = [SUMS, w, b, best_w, best_b]
    for derivation in derivations().values():
        for part in worked_parts(derivation):
            totals = {slot: _value(quantity) for quantity, slot in part.totals.items()}
            yield Kernel(f"totals_of_{part.name}", "The slots of one part. Needs m > 0.", inputs, totals)
            if cells := {slot: _value(quantity) for quantity, slot in part.cells.items()}:
                yield Kernel(f"cells_of_{part.name}", "Its columns at one sample.", [*inputs, x, y], cells)


KERNELS = list(_kernels())
