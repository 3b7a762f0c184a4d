"""Where a quadratic loss stands in its box, so that any data give the same recognisable bowl.

The box runs from −1 to 1 across (w) and along (b), and from 0 to 1 up, where the bowl is cut at a level rim.
"""

from fractions import Fraction

from lsq_core import book
from lsq_ui.boards.functions import (
    as_exact,
    as_float,
    b,
    larger,
    place_value,
    rounded,
    sqrt,
    w,
    x_axis,
    y_axis,
)
from lsq_ui.boards.lines import Bowl, Line, sums_behind
from lsq_ui.boards.values import Operand, Value, variable, where
from lsq_ui.figures.text import exactly

RIM = Fraction(5, 4)
"""The rim's height above the bottom, as a multiple of that of the line it is framed for."""
THINNEST = 3
"""With x̄ more standard deviations than this from zero, the bowl over w and b would look like a blade."""
ROUND_DEVIATION = Fraction(2, 11)
"""Points whose x has this standard deviation, as a share of their plot's width, give a whole bowl."""


def round_spread(bowl: Bowl) -> Value:
    """The Sxx that axes are chosen for. With less than this, the bowl opens out toward a trough."""
    return larger(bowl.spread, bowl.m * (ROUND_DEVIATION * x_axis.span) ** 2)


def free_height(loss: Operand, reach: float) -> Value:
    """How far above or below zero a quadratic form gets within `reach`. A gentle one is left gentle."""
    A, B, C = book.curvature(sums_behind(loss))
    steepest = abs(A + C) / 2 + sqrt(((A - C) / 2) ** 2 + B**2)
    return larger(steepest, 4) * reach**2 / 2


def _lean(bowl: Bowl) -> Value:
    """The c of a second axis b + c·w over which the bowl has some width. Wherever it can be, it is 0."""
    deviation = sqrt(bowl.spread / bowl.m)
    step = place_value(deviation)
    side = where(bowl.mean_x > 0, 1, -1)
    near_mean = rounded(bowl.mean_x - side * as_exact(deviation), step).otherwise(bowl.mean_x)
    return where(abs(bowl.mean_x) > THINNEST * deviation, near_mean, 0)


def framing(bowl: Bowl, holding: list[Line]) -> dict[str, object]:
    """What surface/bowl-mesh.js and surface/box-axes.js draw from.

    The line w = b = 0 sets the rim, which so holds still, unless a line that it is `holding` is higher.
    """
    m, spread, mean_x, mean_y, best_w = map(
        as_float, (bowl.m, bowl.spread, bowl.mean_x, bowl.mean_y, bowl.best_w)
    )
    rise = spread * (w - best_w) ** 2 + m * (b + w * mean_x - mean_y) ** 2
    depth = RIM * larger(rise.at(w=0, b=0), bowl.least / 10)
    depth = where(depth > 0, depth, m)
    reach = y_axis.span / x_axis.span
    for line in holding:
        needed = rise.at(w=line.w, b=line.b)
        depth = where(needed > 1.02 * depth, RIM * needed, depth)
        reach = where(abs(line.w) > 1.02 * reach, RIM * abs(line.w), reach)

    lean = _lean(bowl)
    half_w = as_float(sqrt(depth / spread).otherwise(reach))
    drift = (bowl.mean_x - lean) * half_w
    half_b = sqrt(depth / m + drift**2)
    middle_b = bowl.mean_y - (bowl.mean_x - lean) * bowl.best_w

    def tidy(middle: Value, half: Value, share: str) -> Value:
        return rounded(middle + as_exact(half * variable(share)), place_value(half / 20))

    tidy_w = tidy(bowl.best_w, half_w, "across")
    return {
        "skew": where((bowl.m > 0) & depth.defined & half_b.defined, drift / half_b),
        "endless": bowl.spread == 0,
        "ranges": [
            (bowl.best_w - as_exact(half_w), 2 * half_w),
            (middle_b - as_exact(half_b), 2 * half_b),
            (bowl.least, depth),
        ],
        "lean": where(lean != 0, exactly(abs(lean))),
        "leansBack": lean < 0,
        "place": [(w - best_w) / half_w, (b + as_float(lean) * w - middle_b) / half_b, rise / depth],
        "lineAt": [tidy_w, tidy(middle_b, half_b, "along") - lean * tidy_w],
    }


VARIABLES = ("w", "b", "across", "along")
"""Those of `place`, and of `lineAt`, which is a tidy line near a place on the floor."""
