"""A pair of axes, which the figures that draw on one share."""

from lsq_ui.boards.parts import Child, Part, html, tag

_LAYERS = html(
    '<svg class="plot-axes" aria-hidden="true"></svg>'
    '<div class="plot-area" aria-hidden="true"><canvas hidden></canvas><svg class="plot-layer"></svg></div>'
)


def plot(name: str, label: str, *over: Child, still: bool = False) -> Part:
    """The element that plot.js draws in. In a `still` one nothing can be taken hold of."""
    handles = tag("div", css="plot-handles", inert=still)
    return tag(
        "div", _LAYERS, handles, *over, css="plot", data_plot=name, role="group", aria_label=label, grows=True
    )
