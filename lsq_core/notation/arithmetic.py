"""Formulas with numbers in their slots, printed so that they check on a calculator."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from lsq_core.formatting import show, working
from lsq_core.notation import tree as t
from lsq_core.notation.block import Block

_OPERATORS: dict[type, Callable[..., Block]] = {
    t.Add: lambda *terms: reduce(operator.add, terms),
    t.Mul: lambda *factors: reduce(operator.mul, factors),
    t.Frac: operator.truediv,
    t.Power: operator.pow,
    t.Neg: operator.neg,
    t.Group: lambda body: body,
    t.Mark: lambda body: body,
    t.Transpose: lambda body: body.transposed(),
    t.Inverse: lambda body: body.inverse(),
}


def is_arithmetic(tree: t.Expr) -> bool:
    """Whether a calculator could work it out once its slots are filled. It inverts only 2 × 2 matrices."""
    match tree:
        case t.Number(value):
            return not isinstance(value, str)
        case t.Inverse(body) if not (isinstance(body, t.Matrix) and len(body.rows) == 2):
            return False
    known = type(tree) in _OPERATORS or isinstance(tree, t.Slot | t.Matrix)
    return known and all(map(is_arithmetic, t.children(tree)))


def operate(tree: t.Expr, value_of: Callable[[t.Expr], Block]) -> Block:
    """Carries out the outermost + − × ÷, power, transpose or inverse on the values of its parts."""
    return _OPERATORS[type(tree)](*map(value_of, t.children(tree)))


def calculate(tree: t.Expr, slots: Mapping[str, Any]) -> list[Any]:
    """Each entry of what a tree that `is_arithmetic` comes to. The slots may hold any kind of number."""

    def value_of(part: t.Expr) -> Block:
        match part:
            case t.Slot(name):
                return Block([[slots[name]]])
            case t.Number(value):
                return Block([[Fraction(value)]])
            case t.Matrix(rows):
                return Block((value_of(entry).only for entry in row) for row in rows)
        return operate(part, value_of)

    return value_of(tree).entries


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
