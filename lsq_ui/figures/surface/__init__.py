"""A loss as a surface to turn. It is drawn on a plain canvas, so it keeps up with a drag."""

from collections.abc import Sequence

from lsq_ui.boards.cuts import Cut
from lsq_ui.boards.functions import smaller, sqrt
from lsq_ui.boards.lines import Line, bowl_of, line_options
from lsq_ui.boards.parts import Part, figure, html
from lsq_ui.boards.values import Operand, Value, as_value, variable
from lsq_ui.catalogue import t
from lsq_ui.figures.surface.framing import LOOK, VARIABLES, Frame, framing, free_framing, round_spread

SKIN = html("<canvas></canvas>")
MARKS = html('<svg class="plot-axes"></svg><svg class="plot-layer"></svg>')


def _to_the_rim(cut: Cut, frame: Frame) -> Value:
    """How far the cut runs to either side of its lowest point before it leaves the box."""
    (_, width), _, (least, depth) = frame["ranges"]
    to_rim = sqrt(2 * (least + depth - cut.height_at(cut.flat)) / cut.curvature)
    to_side = width / 2 / abs(as_value(cut.direction[0]))
    return smaller(to_rim, to_side).otherwise(to_side)


def Surface(
    loss: Operand,
    *,
    dots: Sequence[Line] = (),
    cut: Cut | None = None,
    reach: float | None = None,
    title: str = "E",
    label: str = "",
    when: Operand = True,
) -> Part:
    """A quadratic loss, framed about its lowest point and the `dots`. Its action "turn" turns it once.

    With `reach`, it is a quadratic form of any shape, over the disc of that radius about zero.
    """
    lines = [line_options(dot, "dots=") for dot in dots]
    bowl = bowl_of(loss)
    frame = framing(bowl, dots, round_spread(bowl)) if reach is None else free_framing(loss, reach)
    across = cut and cut.line_at(
        cut.flat.otherwise(0) + variable("share") * (reach or _to_the_rim(cut, frame))
    )
    options = {
        "frame": frame,
        "look": LOOK,
        "title": title,
        "name": f"surface {title}",
        "dots": lines,
        "cut": across and {"w": across.w, "b": across.b},
    }
    return figure(
        "surface",
        options,
        SKIN,
        MARKS,
        variables=[*VARIABLES, "share"],
        css="sketch box card",
        grows=True,
        when=when,
        role="img",
        tabindex="0",
        aria_label=f"{label or t('plot.surface_label')} {t('plot.turn')}",
    )
