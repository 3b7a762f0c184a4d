"""Formulas with numbers in their slots, printed so that they check on a calculator."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from lsq_core.formatting import show, working
from lsq_core.notation import tree as t

_JOINS: dict[type, Callable[[Any, Any], Any]] = {
    t.Add: operator.add,
    t.Frac: operator.truediv,
    t.Power: operator.pow,
}
_ARITHMETIC = t.Slot | t.Add | t.Mul | t.Frac | t.Power | t.Neg | t.Group | t.Mark


def is_arithmetic(tree: t.Expr) -> bool:
    """Whether a calculator could work it out once its slots are filled."""
    return all(
        not isinstance(node.value, str) if isinstance(node, t.Number) else isinstance(node, _ARITHMETIC)
        for node in t.walk(tree)
    )


def calculate(tree: t.Expr, slots: Mapping[str, Any]) -> Any:
    """What a calculator would do with a tree that `is_arithmetic`. The slots may hold any kind of number."""
    match tree:
        case t.Slot(name):
            return slots[name]
        case t.Number(value):
            return Fraction(value)
    inputs = [calculate(child, slots) for child in t.children(tree)]
    return -inputs[0] if isinstance(tree, t.Neg) else reduce(_JOINS.get(type(tree), operator.mul), inputs)


def _number(text: str) -> t.Expr:
    if "/" in text:
        return t.Number(Fraction(text.replace("−", "-")))
    return t.Group(t.Number(text)) if "E" in text else t.Number(text)


def worked(tree: t.Expr, /, **slots: Fraction | int | str) -> t.Expr:
    r"""The tree with its slots filled. Each side that is all numbers gets the digits that its result needs,
    and = turns into ≈ wherever rounding makes it so. A slot that holds text, such as "?", shows that text.

    >>> from lsq_core.notation import Eq, Slot, latex, times, w
    >>> line = Eq(w, times(3, Slot("a")) - 1000, Slot("result"))
    >>> print(latex(worked(line, a=Fraction(1001, 3), result=1)))
    w \approx 3 \times 333.6667 - 1000 \approx 1
    """
    sides, signs = (tree.sides, ["", *tree.signs]) if isinstance(tree, t.Relation) else ((tree,), [""])
    filled, before = [], None
    for place, side in enumerate(sides):
        given = {node.name: slots[node.name] for node in t.walk(side) if isinstance(node, t.Slot)}
        numbers = {name: Fraction(value) for name, value in given.items() if not isinstance(value, str)}
        if is_arithmetic(side) and len(numbers) == len(given):
            texts, printed, exact = working(numbers, partial(calculate, side))
        else:
            texts, printed, exact = {name: show(value) for name, value in numbers.items()}, None, None
        left = exact if before is None else before
        if signs[place] == "=" and left is not None and printed is not None and left != printed:
            signs[place] = "≈"
        before = printed
        written = {
            name: _number(texts[name]) if name in texts else t.Number(value) for name, value in given.items()
        }
        filled.append(t.substitute(side, {t.Slot(name): number for name, number in written.items()}))
    return t.Relation(tuple(filled), tuple(signs[1:])) if isinstance(tree, t.Relation) else filled[0]
