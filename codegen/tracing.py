"""Float formulas traced with symbols, and printed with their operations in Python's own order.

Sympy would sort and merge terms, which changes how floats round. Under `sp.evaluate(False)` it does not.
"""

from collections import Counter
from collections.abc import Sequence

import sympy as sp

from lsq_core.operations import Operations

SYMBOLS = Operations(
    sqrt=sp.Function("Math.sqrt"),
    floor=sp.Function("Math.floor"),
    log10=sp.Function("Math.log10"),
    max=sp.Function("Math.max"),
    min=sp.Function("Math.min"),
    where=sp.Function("where"),  # Piecewise would rework a condition that holds another Piecewise
    decimal=sp.Function("decimal"),
)


def in_order(outputs: Sequence[sp.Basic], atom: sp.printing.printer.Printer) -> tuple[list[str], list[str]]:
    """JavaScript for the terms that are used more than once, and then for each output."""
    uses = Counter(node for output in outputs for node in sp.preorder_traversal(output))
    names: dict[sp.Basic, str] = {}
    lines: list[str] = []

    def code(node: sp.Basic, parent_uses: int = 1) -> str:
        if node.is_Number:
            return repr(float(node)).removesuffix(".0")
        if node.is_Atom:
            return str(atom.doprint(node))
        if node not in names:
            text = operation(node)
            if uses[node] == parent_uses:
                return text
            names[node] = f"t{len(names)}"
            lines.append(f"const {names[node]} = {text};")
        return names[node]

    def operation(node: sp.Basic) -> str:
        def of(child: sp.Basic) -> str:
            return code(child, uses[node])

        if isinstance(node, sp.Piecewise):
            *guarded, (otherwise, _) = node.args
            return f"({''.join(f'{of(test)} ? {of(value)} : ' for value, test in guarded)}{of(otherwise)})"
        if isinstance(node, sp.Mul):
            first, *rest = node.args
            divisions = (f" / {of(f.base)}" if f.is_Pow and f.exp == -1 else f" * {of(f)}" for f in rest)
            return f"({of(first)}{''.join(divisions)})"
        if node.is_Pow and node.exp == -1:
            return f"(1 / {of(node.base)})"
        parts = list(map(of, node.args))
        if sign := {sp.Add: "+", sp.And: "&&", sp.Or: "||"}.get(node.func, getattr(node, "rel_op", "")):
            return f"({f' {sign} '.join(parts)})"
        if node.func == SYMBOLS.where:
            return "({} ? {} : {})".format(*parts)
        if node.func == SYMBOLS.decimal:
            return "Number(`${{{}}}e${{{}}}`)".format(*parts)
        return f"{'Math.abs' if node.func == sp.Abs else node.name}({', '.join(parts)})"

    return lines, list(map(code, outputs))
