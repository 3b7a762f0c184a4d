"""A loss as a surface to turn. It is drawn on a plain canvas, so it keeps up with a drag."""

from collections.abc import Sequence

from lsq_ui.boards.lines import Line, line_options
from lsq_ui.boards.parts import Part, figure, html
from lsq_ui.boards.values import Operand, as_value
from lsq_ui.catalogue import t
from lsq_ui.figures.contours import bowl_options


def Surface(
    loss: Operand,
    *,
    dots: Sequence[Line] = (),
    reach: float | None = None,
    rim: float | None = None,
    titles: tuple[str, str, str] = ("w", "b", "E"),
    label: str = "",
    when: Operand = True,
) -> Part:
    """A quadratic loss, framed about its lowest point and the `dots`. Its action "turn" turns it once.

    With `reach`, it is any formula in w and b, over the square from −reach to reach; a `rim` cuts a quadratic
    off at that height.
    """
    options = {
        "bowl": bowl_options(loss) if reach is None or rim else None,
        "height": as_value(loss),
        "dots": [line_options(dot, "dots=") for dot in dots],
        "reach": reach,
        "rim": rim,
        "titles": titles,
    }
    name = f"{label or t('plot.surface_label')} {t('plot.turn')}"
    turned = {"role": "img", "tabindex": "0", "aria_label": name}
    canvas = html("<canvas></canvas>")
    return figure(
        "surface", options, canvas, variables="wb", css="sketch card", grows=True, when=when, **turned
    )
