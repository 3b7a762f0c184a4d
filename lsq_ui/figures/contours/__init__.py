"""The plane of w and b, with the contours of a loss."""

from lsq_ui import settings
from lsq_ui.boards.lines import Line, bowl_of, line_options
from lsq_ui.boards.parts import Part, figure
from lsq_ui.boards.values import Operand, Value, as_value, where
from lsq_ui.catalogue import t
from lsq_ui.figures.controls import Changes
from lsq_ui.figures.plot import plot


def bowl_options(loss: Operand) -> dict[str, Value]:
    """What contours/bowl.js draws from."""
    bowl = bowl_of(loss)
    names = {
        "m": bowl.m,
        "meanX": bowl.mean_x,
        "meanY": bowl.mean_y,
        "bestW": bowl.best_w,
        "least": bowl.least,
    }
    return names | {"spread": where((bowl.m > 0) & (bowl.spread >= 0), bowl.spread)}


def Contours(
    loss: Operand,
    *,
    dot: Line | None = None,
    hint: Operand = "",
    lowest: Operand = True,
    holds: Changes | None = None,
    when: Operand = True,
) -> Part:
    """The loss must be quadratic in w and b. A cross marks its `lowest` point.

    The `dot` is a line as a point, with the contour through it. It can be dragged if the line can; that also
    sets what `holds` lists. While the line is not on show, the dot waits at the lowest point with the `hint`.
    """
    level = None if dot is None else as_value(loss).at(w=line_options(dot, "dot=")["w"], b=dot.b)  # type: ignore[arg-type]
    options = {
        "bowl": bowl_options(loss),
        "dot": dot and dot.options(),
        "level": level,
        "hint": as_value(hint),
        "lowest": as_value(lowest),
        "holds": [(setting, as_value(value)) for setting, value in (holds or {}).items()],
        "axes": settings.plane,
    }
    return figure("contours", options, plot("plane", t("plot.plane_label")), css="column card", when=when)
