"""What driving Firefox and WebKit have in common."""

import time


def first_truthy(evaluate, expression, tries):
    for _ in range(tries):
        if value := evaluate(expression):
            return value
        time.sleep(0.1)
    raise TimeoutError(expression)


def drag_actions(start, end):
    first, last = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, end))
    steps = [first, {"type": "pointerDown", "button": 0}, last, {"type": "pointerUp", "button": 0}]
    return [{"type": "pointer", "id": "m", "actions": steps}]
