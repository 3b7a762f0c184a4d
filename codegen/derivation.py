"""Exact kernels for the derivation page: the value of every slot, read from the tree that is shown."""

from collections.abc import Iterator

import sympy as sp

from codegen.fit import SUMS, unique
from codegen.kernel import Kernel, where
from codegen.model import b, sums, w, x, y
from lsq_core.derivation import derivations
from lsq_core.derivation.slots import slot_values
from lsq_core.derivation.worked import worked_parts

best_w, best_b = sp.symbols("best_w best_b", real=True)


def _kernels() -> Iterator[Kernel]:
    inputs = [SUMS, w, b, best_w, best_b]
    for derivation in derivations().values():
        for part in worked_parts(derivation):
            values = {
                name: where(unique, slot.value) if slot.needs_x_to_vary else slot.value
                for name, slot in slot_values(part, sums, (w, b), (best_w, best_b), (x, y)).items()
            }
            totals = {name: values[name] for name in part.totals.values()}
            yield Kernel(f"totals_of_{part.name}", "The slots of one part. Needs m > 0.", inputs, totals)
            if cells := {name: values[name] for name in part.cells.values()}:
                yield Kernel(f"cells_of_{part.name}", "Its columns at one sample.", [*inputs, x, y], cells)


KERNELS = list(_kernels())
