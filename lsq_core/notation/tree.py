"""Expression trees that stay exactly as written: nothing is reordered, cancelled or computed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, Literal, TypeAlias

Operand: TypeAlias = "Expr | int | Fraction"


@dataclass(frozen=True)
class Expr:
    """A node. Arithmetic operators build larger trees; `==` compares their written form."""

    def __post_init__(self) -> None:
        # Lets every constructor take plain numbers where it takes trees.
        for field in fields(self):
            if "Expr" in str(field.type):
                object.__setattr__(self, field.name, _map_nested(as_expr, getattr(self, field.name)))

    def __add__(self, other: Operand) -> Expr:
        return Add((*(self.terms if isinstance(self, Add) else (self,)), as_expr(other)))

    def __sub__(self, other: Operand) -> Expr:
        return self + Neg(as_expr(other))

    def __mul__(self, other: Operand) -> Expr:
        continues = isinstance(self, Mul) and not self.sign
        return Mul((*(children(self) if continues else (self,)), as_expr(other)))

    def __truediv__(self, other: Operand) -> Expr:
        return Frac(self, as_expr(other))

    def __pow__(self, other: Operand) -> Expr:
        return Power(self, as_expr(other))

    def __neg__(self) -> Expr:
        return Neg(self)

    def __radd__(self, other: int | Fraction) -> Expr:
        return Number(other) + self

    def __rsub__(self, other: int | Fraction) -> Expr:
        return Number(other) - self

    def __rmul__(self, other: int | Fraction) -> Expr:
        return Number(other) * self

    def __rtruediv__(self, other: int | Fraction) -> Expr:
        return Number(other) / self

    @property
    def T(self) -> Expr:
        return Transpose(self)


@dataclass(frozen=True)
class Symbol(Expr):
    """A letter or a short word. Bold capitals are matrices and other bold letters are vectors."""

    name: str
    sub: str = ""
    accent: Literal["", "bar", "hat"] = ""
    star: bool = False
    bold: bool = False


@dataclass(frozen=True)
class Number(Expr):
    """A literal. A Fraction is stacked; text is a number already rounded for display."""

    value: int | Fraction | str


@dataclass(frozen=True)
class Slot(Expr):
    """A place for a number that is filled in later."""

    name: str


@dataclass(frozen=True)
class Text(Expr):
    """Upright words, or dots such as ⋯. Always escaped."""

    text: str


@dataclass(frozen=True)
class Add(Expr):
    """Terms in order; a `Neg` term is subtracted."""

    terms: tuple[Expr, ...]


@dataclass(frozen=True)
class Mul(Expr):
    """Factors in order. With no sign they stand side by side, unless two numbers would touch."""

    factors: tuple[Expr, ...]
    sign: Literal["", "×", "·"] = ""


@dataclass(frozen=True)
class Frac(Expr):
    numerator: Expr
    denominator: Expr


@dataclass(frozen=True)
class Power(Expr):
    base: Expr
    exponent: Expr


@dataclass(frozen=True)
class Unary(Expr):
    body: Expr


class Neg(Unary):
    """A minus sign."""


class Group(Unary):
    """Brackets that the meaning does not need but the reader does."""


class Mark(Unary):
    """A highlight. It changes neither the meaning nor the brackets."""


class Transpose(Unary):
    """A raised T."""


class Inverse(Unary):
    """A raised −1."""


class Norm(Unary):
    """The Euclidean length of a vector."""


class Abs(Unary):
    """The absolute value."""


class Sqrt(Unary):
    """The square root."""


class Gradient(Unary):
    """∇: the column of partial derivatives."""


@dataclass(frozen=True)
class Sum(Unary):
    """Σ over the samples. `limits` writes out i = 1 … m; `pairs` sums over all i < j instead."""

    limits: bool = False
    pairs: bool = False


@dataclass(frozen=True)
class Partial(Unary):
    """∂body/∂by, or the second derivative when `then` is given."""

    by: Expr
    then: Expr | None = None


@dataclass(frozen=True)
class Call(Expr):
    """f(x), E(w, b)."""

    function: Expr
    arguments: tuple[Expr, ...]


@dataclass(frozen=True)
class Listing(Expr):
    """Items with a separator between them, as in (w, b), (w; b) or two formulas on one line."""

    items: tuple[Expr, ...]
    separator: str = ","
    brackets: Literal["()", "{}", ""] = "()"


@dataclass(frozen=True)
class Matrix(Expr):
    rows: tuple[tuple[Expr, ...], ...]


@dataclass(frozen=True)
class Relation(Expr):
    """A chain such as a = b ≥ 0, with one sign between neighbours."""

    sides: tuple[Expr, ...]
    signs: tuple[str, ...]


def as_expr(value: Operand) -> Expr:
    return value if isinstance(value, Expr) else Number(value)


def relate(first: Operand, sign: str, second: Operand) -> Relation:
    """Join two sides with one of = ≈ ≠ ≥ ≤ > < ← → ⇒ ⇔, continuing a chain on the left."""
    if isinstance(first, Relation):
        return Relation((*first.sides, as_expr(second)), (*first.signs, sign))
    return Relation((as_expr(first), as_expr(second)), (sign,))


def Eq(*sides: Operand) -> Relation:
    return Relation(tuple(map(as_expr, sides)), ("=",) * (len(sides) - 1))


def times(*factors: Operand) -> Mul:
    return Mul(tuple(map(as_expr, factors)), "×")


def dot(*factors: Operand) -> Mul:
    return Mul(tuple(map(as_expr, factors)), "·")


def matrix(rows: Iterable[Iterable[Operand]]) -> Matrix:
    return Matrix(tuple(tuple(map(as_expr, row)) for row in rows))


def column(entries: Iterable[Operand]) -> Matrix:
    return matrix([entry] for entry in entries)


def _map_nested(change: Callable[[Any], Expr], value: Any) -> Any:
    if isinstance(value, tuple | list):
        return tuple(_map_nested(change, item) for item in value)
    return None if value is None else change(value)


def map_children(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """A copy of the node with `change` applied to each direct child."""
    branches = [field.name for field in fields(expr) if "Expr" in str(field.type)]
    return replace(expr, **{name: _map_nested(change, getattr(expr, name)) for name in branches})


def children(expr: Expr) -> list[Expr]:
    found: list[Expr] = []

    def collect(child: Expr) -> Expr:
        found.append(child)
        return child

    map_children(expr, collect)
    return found


def walk(expr: Expr) -> Iterator[Expr]:
    """Every node, parents first."""
    yield expr
    for child in children(expr):
        yield from walk(child)


def substitute(expr: Expr, replacements: dict[Expr, Expr]) -> Expr:
    """Swap whole subtrees, outermost first: `substitute(formula, {Sum(x_i): Slot("sx")})`."""
    if expr in replacements:
        return replacements[expr]
    return map_children(expr, lambda child: substitute(child, replacements))


def unmarked(expr: Expr) -> Expr:
    """The same formula without highlights."""
    return unmarked(expr.body) if isinstance(expr, Mark) else map_children(expr, unmarked)
