"""Live values: arithmetic that is recorded in Python and carried out, exactly, in the browser.

The book's formulas are plain functions, so handing them live values records them as they are written.
runtime/program.js knows each operation by the name it has here.
"""

from __future__ import annotations

import operator
from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from hashlib import blake2b
from numbers import Real
from typing import Any, NoReturn, TypeAlias

from lsq_core.exact import to_fraction

Operand: TypeAlias = "Value | int | float | Fraction | Decimal | str | None"
MOST_REMEMBERED = 20_000
_NUMPY_OPERATORS: dict[str, Callable[..., Value]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "power": operator.pow,
    "absolute": abs,
    "square": lambda value: value**2,
    "less": operator.lt,
    "less_equal": operator.le,
    "greater": operator.gt,
    "greater_equal": operator.ge,
    "equal": operator.eq,
    "not_equal": operator.ne,
}


class BoardError(Exception):
    """A mistake in the Python that declares a board."""


@lru_cache(maxsize=1024)
def _shared(names: frozenset[str]) -> frozenset[str]:
    """Most values have the same few sets, and a copy each would double their memory."""
    return names


class Value:
    """A number, a condition or a word that follows the hand. Dividing by zero leaves it undefined."""

    def __init__(self, operation: str, *inputs: Operand, detail: str = "", binds: Iterable[str] = ()) -> None:
        self.operation = operation
        self.inputs = tuple(map(as_value, inputs))
        self.detail = detail
        self.binds = _shared(frozenset(binds))
        own = frozenset([detail] if operation == "variable" else [])
        inherited = [value.variables for value in self.inputs]
        self.variables: frozenset[str] = _shared(own.union(*inherited) - self.binds)
        # Named by content: the same formula is computed once, and a rerun yields the same board.
        spelling = "|".join([operation, detail, *[value.id for value in self.inputs]])
        self.id: str = urlsafe_b64encode(blake2b(spelling.encode(), digest_size=6).digest()).decode()

    def at(self, **values: Operand) -> Value:
        """The same formula with values in place of variables: `loss.at(w=1, b=line.b)`."""
        if unknown := values.keys() - self.variables - {"w", "b", "x", "y"}:
            raise BoardError(f"at() sets variables such as w and b. This formula has no {min(unknown)}.")
        return _substituted(self, {name: as_value(value) for name, value in values.items()}, {})

    def named(self, letter: str) -> Value:
        """The same value, which an Equation writes as this letter and not in full."""
        return Value("named", self, detail=letter)

    @property
    def defined(self) -> Value:
        return _recorded("defined", self)

    def otherwise(self, fallback: Operand) -> Value:
        """This value, or the fallback where it is undefined."""
        return where(self.defined, self, fallback)

    def __add__(self, other: Operand) -> Value:
        return _arithmetic("add", self, other)

    def __radd__(self, other: Operand) -> Value:
        return _arithmetic("add", other, self)

    def __sub__(self, other: Operand) -> Value:
        return _arithmetic("subtract", self, other)

    def __rsub__(self, other: Operand) -> Value:
        return _arithmetic("subtract", other, self)

    def __mul__(self, other: Operand) -> Value:
        return _arithmetic("multiply", self, other)

    def __rmul__(self, other: Operand) -> Value:
        return _arithmetic("multiply", other, self)

    def __truediv__(self, other: Operand) -> Value:
        return _arithmetic("divide", self, other)

    def __rtruediv__(self, other: Operand) -> Value:
        return _arithmetic("divide", other, self)

    def __pow__(self, other: Operand) -> Value:
        return _arithmetic("power", self, other)

    def __rpow__(self, other: Operand) -> Value:
        return _arithmetic("power", other, self)

    def __neg__(self) -> Value:
        return _arithmetic("negate", self)

    def __abs__(self) -> Value:
        return _arithmetic("abs", self)

    def __floor__(self) -> Value:
        return _arithmetic("floor", self)

    def __ceil__(self) -> Value:
        return -_arithmetic("floor", -self)

    def __lt__(self, other: Operand) -> Value:
        return _arithmetic("less", self, other)

    def __le__(self, other: Operand) -> Value:
        return _arithmetic("at_most", self, other)

    def __gt__(self, other: Operand) -> Value:
        return _arithmetic("less", other, self)

    def __ge__(self, other: Operand) -> Value:
        return _arithmetic("at_most", other, self)

    def __eq__(self, other: Operand) -> Value:  # type: ignore[override]
        return _recorded("equal", self, other)

    def __ne__(self, other: Operand) -> Value:  # type: ignore[override]
        return ~(self == other)

    def __and__(self, other: Operand) -> Value:
        return where(self, other, False)

    def __or__(self, other: Operand) -> Value:
        return where(self, True, other)

    __rand__, __ror__ = __and__, __or__

    def __invert__(self) -> Value:
        return where(self, False, True)

    def __hash__(self) -> int:
        return hash(self.id)

    def __bool__(self) -> bool:
        if self.operation == "equal" and self.inputs[0].id == self.inputs[1].id:
            return True  # a dictionary is comparing its keys
        raise BoardError(
            "A live value changes in the browser, so Python's if, and, or, not, min and max cannot test it. "
            "Use where(condition, a, b), the operators & | ~, or when=condition."
        )

    def __float__(self) -> NoReturn:
        raise BoardError(
            "A live value is not a Python number. Use sqrt, log and exp from lsq_ui, not from math, "
            "and read the present numbers from what board.show() returns."
        )

    def __xor__(self, other: Operand) -> NoReturn:
        raise BoardError("In Python a power is written **, as in w**2.")

    __rxor__ = __xor__

    def __round__(self, digits: int = 0) -> NoReturn:
        raise BoardError("To round a live value, write rounded(value, 0.01), from lsq_ui.")

    def _refuse_as_array(self, *_: object, **__: object) -> NoReturn:
        raise BoardError(
            "A live value is no array: x and y stand for one sample. For a sum write total(…), for the count "
            "sums.m, and for the mean of x sums.x / sums.m."
        )

    # Left to itself, numpy would take it for an array of one, whose mean is itself.
    __array_function__ = __iter__ = __len__ = _refuse_as_array
    mean = sum = min = max = std = var = _refuse_as_array

    def __array_ufunc__(
        self, function: Callable[..., object], method: str, *inputs: Any, **options: object
    ) -> Value:
        """numpy calls this for np.exp(value), and for arithmetic with one of its numbers on the left."""
        name = function.__name__
        values = [as_value(each.item() if getattr(each, "ndim", None) == 0 else each) for each in inputs]
        if method == "__call__" and not options and name in _NUMPY_OPERATORS:
            result: Value = _NUMPY_OPERATORS[name](*values)
            return result
        if method == "__call__" and not options and name in ("sqrt", "log", "log10", "exp", "sin", "cos"):
            return Value("function", *values, detail=name)
        raise BoardError(f"numpy's {name} does not work on a live value. docs/pages.md lists what does.")

    def __format__(self, _: str) -> NoReturn:
        raise BoardError('A live value cannot go into an f-string. Write Text("w is {w}", w=value).')


def as_value(given: Operand) -> Value:
    if isinstance(given, Value):
        return given
    if not (given is None or isinstance(given, str | int | Real | Decimal)):
        raise BoardError(
            f"Expected a number or a live value, but got the {type(given).__name__} {given!r:.60}."
        )
    return _constant(
        given if given is None or isinstance(given, str | int | Fraction) else to_fraction(given)
    )


@lru_cache(maxsize=4096, typed=True)
def _constant(given: int | Fraction | str | None) -> Value:
    if given is None:
        return Value("undefined")
    if isinstance(given, bool):
        return Value("flag", detail=str(int(given)))
    if isinstance(given, str):
        return Value("word", detail=given)
    return Value("number", detail=str(given))


_earlier: dict[tuple[object, ...], Value] = {}


def _recorded(operation: str, *operands: Operand, detail: str = "", binds: Iterable[str] = ()) -> Value:
    """Every run of a page repeats the arithmetic of the last, and gets the same values back.

    Inputs are told apart by identity, since two settings may share a name. Each value keeps its inputs alive.
    """
    inputs = [each if isinstance(each, Value) else as_value(each) for each in operands]
    key = (operation, detail, binds, *map(id, inputs))
    if (value := _earlier.get(key)) is None:
        if len(_earlier) >= MOST_REMEMBERED:
            _earlier.clear()
        value = _earlier[key] = Value(operation, *inputs, detail=detail, binds=binds)
    return value


def _arithmetic(operation: str, *operands: Operand) -> Value:
    value = _recorded(operation, *operands)
    for each in value.inputs:
        if each.operation == "word":
            raise BoardError(f"Arithmetic needs numbers, but got the text {each.detail!r}.")
    return value


def _substituted(value: Value, given: dict[str, Value], done: dict[str, Value]) -> Value:
    if value.variables.isdisjoint(given):
        return value
    if value.operation == "variable":
        return given[value.detail]
    if value.id not in done:
        inner = {name: each for name, each in given.items() if name not in value.binds}
        inputs = [_substituted(each, inner, {} if value.binds else done) for each in value.inputs]
        done[value.id] = _recorded(value.operation, *inputs, detail=value.detail, binds=value.binds)
    return done[value.id]


def where(condition: Operand, then: Operand, otherwise: Operand = None) -> Value:
    """`then` while the condition holds, else `otherwise`, which is undefined unless given."""
    return _recorded("where", condition, then, otherwise)


def variable(name: str) -> Value:
    """A letter that a figure or a sum gives its values."""
    return Value("variable", detail=name)


def program_of(values: Iterable[Value]) -> list[list[str | int]]:
    """The lines that runtime/program.js carries out, for values that come after their inputs."""
    return [[v.id, v.operation, v.detail, len(v.variables), *(each.id for each in v.inputs)] for v in values]


def with_inputs(values: Iterable[Value]) -> list[Value]:
    """These values and all that they are computed from, each once and after its own inputs."""
    found: dict[str, Value] = {}

    def visit(wanted: Iterable[Value]) -> None:
        for value in wanted:
            if value.id not in found:
                visit(value.inputs)
                found[value.id] = value

    visit(values)
    return list(found.values())
