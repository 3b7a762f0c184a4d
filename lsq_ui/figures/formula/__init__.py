"""Typeset formulas with live numbers in them. What is printed checks on a calculator."""

from functools import lru_cache

from lsq_core import notation as n
from lsq_core.notation.arithmetic import calculate, is_arithmetic
from lsq_ui.boards.parts import Child, Part, figure, html, tag
from lsq_ui.boards.values import BoardError, Operand, Value, as_value, variable
from lsq_ui.figures.formula.written import written


@lru_cache(maxsize=512)
def Inline(tree: n.Expr) -> Part:
    """A formula within a sentence."""
    return html(n.mathml(tree, inline=True))


def _calculation(tree: n.Expr) -> list[Value] | None:
    """What a calculator would do with this side, entry by entry, in its slots. None if it has letters."""
    slots = {node.name: variable(f"slot {node.name}") for node in n.walk(tree) if isinstance(node, n.Slot)}
    return list(map(as_value, calculate(tree, slots))) if is_arithmetic(tree) else None


@lru_cache(maxsize=512)
def _sides(tree: n.Expr, inline: bool) -> tuple[Part, list[list[Value] | None], frozenset[str]]:
    sides, signs = (tree.sides, ("", *tree.signs)) if isinstance(tree, n.Relation) else ((tree,), ("",))
    printed = (
        n.relate(n.Text(""), sign, side) if sign else side for sign, side in zip(signs, sides, strict=True)
    )
    markup = "".join(n.mathml(side, inline=inline) for side in printed)
    names = frozenset(node.name for node in n.walk(tree) if isinstance(node, n.Slot))
    return html(markup), [_calculation(side) for side in sides], names


def Formula(tree: n.Expr, /, *, inline: Operand = False, when: Operand = True, **slots: Operand) -> Part:
    """A tree of lsq_core.notation, with a live value for each of its slots.

    A side that is all numbers gets as many digits as it takes to give its result, and = turns into ≈
    wherever rounding makes it so.
    """
    if not isinstance(tree, n.Expr):
        raise BoardError(
            'Formula takes a tree of lsq_core.notation. For a live value, use Equation("w", value).'
        )
    markup, calculations, names = _sides(tree, bool(inline))
    if missing := names - slots.keys():
        raise BoardError(f"This formula has a slot {min(missing)!r}, so it needs {min(missing)}=.")
    element, css = ("span", "working") if inline else ("p", "working display")
    if not names:
        return tag(element, markup, css=css, when=when)
    options = {"slots": {name: as_value(slots[name]) for name in sorted(names)}, "calculations": calculations}
    variables = [f"slot {name}" for name in names]
    return figure("formula", options, markup, element=element, variables=variables, css=css, when=when)


def Equation(letter: str, value: Value, when: Operand = True) -> Part:
    """A live value written out three times: in letters, with the present numbers, and as its result."""
    if not (isinstance(letter, str) and isinstance(value, Value)):
        raise BoardError('Equation takes a letter and then a live value, as in Equation("w", line.w).')
    slots: dict[str, Value] = {"result": value}
    sides = dict.fromkeys([n.Symbol(letter), written(value), written(value, slots), n.Slot("result")])
    distinct = (side for side in sides if side != n.Slot(value.id))
    return Formula(n.Eq(*distinct), when=when, **slots)


def Formulas(*parts: Child) -> Part:
    """Formulas that shrink and grow with the room they have."""
    return tag("div", tag("div", *parts, css="column"), css="formulas")
