"""Where a quadratic loss stands in its box, so that any data give the same recognisable bowl.

The box runs from −1 to 1 across (w) and along (b), and from 0 to 1 up, where the bowl is cut at a level rim.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from lsq_core import book
from lsq_ui.boards.cuts import curvatures
from lsq_ui.boards.functions import (
    as_exact,
    as_float,
    b,
    larger,
    place_value,
    rounded,
    smaller,
    sqrt,
    w,
    x_axis,
    y_axis,
)
from lsq_ui.boards.lines import Bowl, Line, sums_behind
from lsq_ui.boards.values import Operand, Value, as_value, variable, where
from lsq_ui.figures.text import exactly

Frame: TypeAlias = dict[str, Any]
"""What surface/box.js draws from."""

VARIABLES = ("w", "b", "across", "along")
"""Those of a frame's `place`, and of `lineAt`, which is a tidy line near a place on the floor."""
LOOK: dict[str, Any] = {
    "aspect": {"x": 2, "y": 2, "z": 1.15},
    "camera": {"eye": {"x": 1.15, "y": 2.75, "z": 1.7}, "center": {"x": 0, "y": 0, "z": -0.36}},
    "opacity": 0.72,
}
"""The same for plotly and for a canvas."""

RIM = Fraction(5, 4)
"""The rim's height above the bottom, as a multiple of that of the line it is framed for."""
THINNEST = 3
"""With x̄ more standard deviations than this from zero, the bowl over w and b would look like a blade."""
ROUND_DEVIATION = Fraction(2, 11)
"""Points whose x has this standard deviation, as a share of their plot's width, give a whole bowl."""


def round_spread(bowl: Bowl) -> Value:
    """The Sxx that axes are chosen for. With less than this, the bowl opens out toward a trough."""
    return larger(bowl.spread, bowl.m * (ROUND_DEVIATION * x_axis.span) ** 2)


def _lean(bowl: Bowl, spread: Value) -> Value:
    """The c of a second axis b + c·w over which the bowl has some width. Wherever it can be, it is 0."""
    deviation = sqrt(spread / bowl.m)
    step = place_value(deviation)
    side = where(bowl.mean_x > 0, 1, -1)
    near_mean = rounded(bowl.mean_x - side * as_exact(deviation), step).otherwise(bowl.mean_x)
    return where(abs(bowl.mean_x) > THINNEST * deviation, near_mean, 0)


def framing(bowl: Bowl, holding: Sequence[Line], framed_spread: Value) -> Frame:
    """The line w = b = 0 sets the rim, which so holds still, unless a line that it is `holding` is higher.

    The box is as wide as a bowl whose Sxx is `framed_spread`, and cuts off the ends of a longer one.
    """
    m, spread, mean_x, mean_y, best_w = map(
        as_float, (bowl.m, bowl.spread, bowl.mean_x, bowl.mean_y, bowl.best_w)
    )
    rise = spread * (w - best_w) ** 2 + m * (b + w * mean_x - mean_y) ** 2
    depth = RIM * larger(rise.at(w=0, b=0), bowl.least / 10)
    depth = where(depth > 0, depth, m)
    shown = [Line(where(line.look["when"], line.w), line.b) for line in holding]  # type: ignore[arg-type]
    for line in shown:
        needed = rise.at(w=line.w, b=line.b)
        depth = where(needed > 1.02 * depth, RIM * needed, depth)
    half_w = as_float(sqrt(depth / framed_spread).otherwise(y_axis.span / x_axis.span))
    for line in shown:
        needed = abs(line.w - best_w)
        half_w = where(needed > 1.02 * half_w, RIM * needed, half_w)
    half_w = smaller(half_w, sqrt(depth / spread))

    lean, closure = _lean(bowl, framed_spread), half_w * sqrt(spread / depth)
    drift, thickness = (bowl.mean_x - lean) * half_w, sqrt(depth / m)
    # Where across the box the rim reaches furthest along it.
    furthest = smaller(1, abs(drift) / closure / sqrt(drift**2 + (closure * thickness) ** 2))
    half_b = thickness * sqrt(abs(1 - (closure * furthest) ** 2)) + abs(drift) * furthest
    middle_b = bowl.mean_y - (bowl.mean_x - lean) * bowl.best_w

    def tidy(middle: Value, half: Value, share: str) -> Value:
        return rounded(middle + as_exact(half * variable(share)), place_value(half / 20))

    tidy_w = tidy(bowl.best_w, half_w, "across")
    return {
        "shape": [where(bowl.m > 0, drift / half_b), thickness / half_b, closure],
        "ranges": [
            (bowl.best_w - as_exact(half_w), 2 * half_w),
            (middle_b - as_exact(half_b), 2 * half_b),
            (bowl.least, depth),
        ],
        "lean": where(lean != 0, exactly(abs(lean))),
        "leansBack": lean < 0,
        "place": [
            (w - best_w) / half_w,
            (b + as_float(lean) * w - as_float(middle_b)) / half_b,
            rise / depth,
        ],
        "lineAt": [tidy_w, tidy(middle_b, half_b, "along") - lean * tidy_w],
    }


def free_height(loss: Operand, reach: float) -> Value:
    """How far above or below zero a quadratic form gets within `reach`. A gentle one is left gentle."""
    bends = curvatures(loss)
    return larger(larger(-bends.least, bends.greatest), 3) * reach**2 / 2


def free_framing(loss: Operand, reach: float) -> Frame:
    """A quadratic form of any shape, over a disc about zero."""
    top, side = free_height(loss, reach), (as_value(-reach), as_value(2 * reach))
    A, B, C = form = [as_float(each) for each in book.curvature(sums_behind(loss))]
    height = (A * w**2 + C * b**2) / as_float(2) + B * w * b
    return {
        "shape": [*map(as_value, (0, 1, 1))],
        "form": form,
        "ranges": [side, side, (-top, 2 * top)],
        "lean": as_value(None),
        "place": [w / reach, b / reach, (height + top) / (2 * top)],
    }
