"""Lines, and the line at the bottom of any loss that is quadratic in w and b."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeAlias

from lsq_core import book
from lsq_ui.boards.functions import b, ln_y, total, w, x
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.values import BoardError, Operand, Value, as_value, where

Kind: TypeAlias = Literal["best", "mine", "rival", "ghost"]
_Polynomial: TypeAlias = dict[tuple[int, int], Value]
"""The coefficient of each wⁱbʲ, by (i, j)."""

ZERO, ONE = as_value(0), as_value(1)


@dataclass(frozen=True, eq=False, init=False)
class Line:
    """f(x) = wx + b: a line among the samples, and a point in the plane of w and b.

    `kind` picks its colour. With `moves`, the reader can drag it, which sets those two settings.
    """

    w: Value
    b: Value
    look: dict[str, object] = field(repr=False)

    def __init__(
        self,
        w: Operand,
        b: Operand,
        label: Operand = "",
        kind: Kind = "best",
        when: Operand = True,
        moves: tuple[Setting, Setting] | None = None,
    ) -> None:
        if kind not in ("best", "mine", "rival", "ghost"):
            raise BoardError(f"A line's kind is best, mine, rival or ghost, not {kind!r}.")
        if moves and not all(isinstance(each, Setting) for each in moves):
            raise BoardError("moves= takes two settings, such as two Sliders: one for w and one for b.")
        look = {"label": as_value(label), "kind": kind, "when": as_value(when), "moves": moves}
        vars(self).update(w=as_value(w), b=as_value(b), look=look)

    def options(self) -> dict[str, object]:
        return {"w": self.w, "b": self.b, **self.look}


def line_options(line: object, owner: str) -> dict[str, object]:
    if not isinstance(line, Line):
        raise BoardError(f"{owner} takes Line(w, b) or minimum(loss), but got a {type(line).__name__}.")
    return line.options()


@dataclass(frozen=True, eq=False)
class Bowl:
    """A quadratic about its lowest point: least + spread·(w − best_w)² + m·(b + w·mean_x − mean_y)².

    For the book's loss these are m, x̄, ȳ, Sxx, (3.7) and the least E. In a trough `best_w` is 0.
    """

    m: Value
    mean_x: Value
    mean_y: Value
    spread: Value
    best_w: Value
    least: Value


def sums_behind(loss: Operand) -> book.Sums:
    """Any quadratic in w and b is (3.4) for some six sums, so the book's formulas solve it too."""
    terms = _polynomial(as_value(loss))
    if not any(powers != (0, 0) for powers in terms):
        raise BoardError("A loss must be a formula in w and b, such as book.loss(sums, w, b).")
    ww, wb, bb, in_w, in_b, constant = (
        terms.get(powers, ZERO) for powers in ((2, 0), (1, 1), (0, 2), (1, 0), (0, 1), (0, 0))
    )
    return book.Sums(m=bb, x=wb / 2, y=-in_b / 2, xx=ww, xy=-in_w / 2, yy=constant)


def minimum(loss: Operand, label: Operand = "", kind: Kind = "best", when: Operand = True) -> Line:
    """The line with the least loss. Its w and b are undefined unless there is exactly one."""
    sums = sums_behind(loss)
    if missing := {"w", "b"} - as_value(loss).variables:
        raise BoardError(
            f"This loss has no {min(missing)}, so no one line is best. "
            "For the best line through the origin, write Line(sums.xy / sums.xx, 0)."
        )
    best_w = where((sums.m > 0) & (book.spread_xx(sums) > 0), book.best_w(sums))
    return Line(best_w.named("w"), book.best_b(sums, best_w).named("b"), label, kind, when)


def log_linear_line() -> Line:
    """The w and b of the book's (3.14), ln y = wx + b. They are undefined if a y is not positive."""
    return minimum(total(book.residual(w, b, x, ln_y) ** 2))


def bowl_of(loss: Operand) -> Bowl:
    sums = sums_behind(loss)
    best_w = book.best_w(sums).otherwise(0)
    least = book.loss(sums, best_w, book.best_b(sums, best_w))
    return Bowl(sums.m, book.mean_x(sums), book.mean_y(sums), book.spread_xx(sums), best_w, least)


def _times(one: _Polynomial, other: _Polynomial) -> _Polynomial:
    product: _Polynomial = {}
    for (i, j), left in one.items():
        for (k, n), right in other.items():
            if i + j + k + n > 2:
                raise _not_quadratic("a power above 2")
            term = right if left is ONE else left if right is ONE else left * right
            product = _plus(product, {(i + k, j + n): term})
    return product


def _plus(one: _Polynomial, other: _Polynomial) -> _Polynomial:
    return one | {powers: one[powers] + term if powers in one else term for powers, term in other.items()}


def _not_quadratic(found: str) -> BoardError:
    return BoardError(f"This loss must be quadratic in w and b, but they stand in {found}.")


@lru_cache(maxsize=1024)
def _polynomial(value: Value) -> _Polynomial:
    if value.variables.isdisjoint("wb"):
        return {(0, 0): value}
    if value.operation == "variable":
        return {(1, 0) if value.detail == "w" else (0, 1): ONE}
    inputs = value.inputs
    fixed = [each.variables.isdisjoint("wb") for each in inputs]
    match value.operation:
        case "named":
            return _polynomial(inputs[0])
        case "add":
            return _plus(*map(_polynomial, inputs))
        case "subtract":
            return _polynomial(inputs[0] + -inputs[1])
        case "negate":
            return {powers: -term for powers, term in _polynomial(inputs[0]).items()}
        case "multiply":
            return _times(*map(_polynomial, inputs))
        case "divide" if fixed[1]:
            return {powers: term / inputs[1] for powers, term in _polynomial(inputs[0]).items()}
        case "power" if inputs[1].operation == "number" and inputs[1].detail in ("1", "2"):
            base = _polynomial(inputs[0])
            return base if inputs[1].detail == "1" else _times(base, base)
        case "total":
            return {
                powers: total(term, bool(value.detail)) for powers, term in _polynomial(inputs[0]).items()
            }
        case "where" if fixed[0]:
            then, otherwise = map(_polynomial, inputs[1:])
            return {
                powers: where(inputs[0], then.get(powers, ZERO), otherwise.get(powers, ZERO))
                for powers in then | otherwise
            }
    found = {"divide": "a denominator", "power": "a power other than 2", "where": "a condition"}
    raise _not_quadratic(found.get(value.operation, f"{value.detail or value.operation}()"))
