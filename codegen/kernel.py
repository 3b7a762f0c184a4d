"""What a generated function is: named inputs, named sympy outputs, and a kind of arithmetic."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import sympy as sp
from sympy.codegen.ast import String
from sympy.logic.boolalg import Boolean

Arithmetic = Literal["exact", "float"]
Kind = Literal["number", "optional", "text", "flag"]

UNDEFINED = sp.Symbol("UNDEFINED")
"""Printed as null."""


@dataclass(frozen=True)
class Record:
    """Symbols that travel together as one argument."""

    name: str
    doc: str
    fields: Sequence[sp.Symbol]
    arithmetic: Arithmetic


@dataclass(frozen=True)
class Kernel:
    """One function. A mapping of outputs is returned as a record, a bare expression as itself."""

    name: str
    doc: str
    inputs: Sequence[sp.Symbol | Record]
    outputs: sp.Basic | Mapping[str, sp.Basic]
    arithmetic: Arithmetic = "exact"
    traced: bool = False  # printed operation by operation, as lsq_core performs them

    @property
    def expressions(self) -> list[sp.Basic]:
        values = self.outputs.values() if isinstance(self.outputs, Mapping) else [self.outputs]
        return [sp.S(value) for value in values]

    def used(self, record: Record) -> list[sp.Symbol]:
        return [field for field in record.fields if any(value.has(field) for value in self.expressions)]

    def shared_terms(self) -> tuple[list[tuple[sp.Symbol, sp.Basic]], list[sp.Basic]]:
        """Common subexpressions, then the outputs in terms of them."""
        # Hoisting a term out of a branch could divide by the zero that the branch guards against.
        if any(value.has(sp.Piecewise) or isinstance(value, Boolean) for value in self.expressions):
            return [], self.expressions
        terms, outputs = sp.cse(self.expressions, symbols=sp.numbered_symbols("t"))
        return terms, outputs


def where(condition: Boolean, value: sp.Basic) -> sp.Piecewise:
    """`value`, undefined unless `condition` holds."""
    return sp.Piecewise((value, condition), (UNDEFINED, True))


def choose(*cases: tuple[str, Boolean | bool]) -> sp.Piecewise:
    """The word of the first case that holds."""
    return sp.Piecewise(*((String(word), condition) for word, condition in cases))


def kind_of(value: sp.Basic) -> Kind:
    if value.has(String):
        return "text"
    if isinstance(value, Boolean) and not isinstance(value, sp.Symbol):
        return "flag"
    return "optional" if value.has(UNDEFINED) else "number"


def records_of(kernels: Sequence[Kernel]) -> Iterator[Record]:
    yield from {i.name: i for kernel in kernels for i in kernel.inputs if isinstance(i, Record)}.values()


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))
