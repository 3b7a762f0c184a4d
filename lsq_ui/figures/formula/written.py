"""A live value as the formula that it was written as."""

from fractions import Fraction

from lsq_core import notation as n
from lsq_core.formatting import exact_text
from lsq_ui.boards.values import BoardError, Value

_SAMPLE = {"x": n.x_i, "y": n.y_i}


def written(value: Value, slots: dict[str, Value] | None = None) -> n.Expr:
    """In letters; or, given `slots` to collect them in, with a slot for each sum, setting and named value."""
    operation, detail = value.operation, value.detail
    decimal = operation == "number" and Fraction(detail).denominator > 1
    if slots is not None and (decimal or operation in ("total", "setting", "named")):
        slots[value.id] = value
        return n.Slot(value.id)
    match operation:
        case "named" | "setting":
            return n.Symbol(getattr(value, "label", detail))
        case "variable":
            return _SAMPLE.get(detail, n.Symbol(detail))
        case "number":
            return n.Number(exact_text(Fraction(detail)) if decimal else int(detail))
    inputs = [written(each, slots) for each in value.inputs]
    match operation, inputs:
        case "total", [term]:
            return n.m if term == n.Number(1) else n.Sum(term)
        case "add", [left, right]:
            return left + right
        case "subtract", [left, right]:
            return left - right
        case "multiply", [left, right]:
            return left * right
        case "divide", [left, right]:
            return left / right
        case "power", [left, right]:
            return left**right
        case "negate", [body]:
            return -body
        case "abs", [body]:
            return n.Abs(body)
        case "function", [body]:
            return (
                n.Sqrt(body)
                if detail == "sqrt"
                else n.Call(n.Symbol({"log": "ln"}.get(detail, detail)), (body,))
            )
    raise BoardError(f'An Equation cannot write out {operation}(). Give that part a letter with .named("a").')
