"""The residual plot: each sample's distance above or below a line, against x."""

from lsq_core import book
from lsq_ui.boards.functions import x, y
from lsq_ui.boards.lines import Line
from lsq_ui.boards.parts import Part, figure, known, tag
from lsq_ui.catalogue import t
from lsq_ui.figures.plot import plot


def Residuals(line: Line) -> Part:
    note = tag("p", t("plot.no_residuals"), css="plot-note", when=~known(line.w + line.b, "A Line").defined)
    return figure(
        "residuals",
        {"w": line.w, "b": line.b, "residual": book.residual(line.w, line.b, x, y)},
        plot("residuals", t("plot.residual_label"), note),
        tag("p", t("plot.residual_hint"), css="plot-remark"),
        variables="xy",
        css="scatter residuals card",
    )
