"""The squared errors side by side, adding up to one square of area E."""

from lsq_core import book
from lsq_ui.boards.functions import sums, x, y
from lsq_ui.boards.lines import Line, line_options
from lsq_ui.boards.parts import Part, figure, html
from lsq_ui.boards.values import Operand
from lsq_ui.catalogue import t


def SquaresAddUp(line: Line, when: Operand = True) -> Part:
    """Many samples are shown by the first few, and one term for all the rest."""
    line_options(line, "SquaresAddUp")
    loss = book.loss(sums, line.w, line.b)
    options = {"square": book.residual(line.w, line.b, x, y) ** 2, "loss": loss, "rest": t("plot.the_rest")}
    drawing = html('<svg class="plot-layer"></svg>')
    label = t("plot.squares_label")
    return figure(
        "squares",
        options,
        drawing,
        variables="xy",
        css="adding card",
        when=when,
        role="img",
        aria_label=label,
    )
