"""The samples, to drag, add and remove, with lines through them."""

from collections.abc import Sequence

from lsq_core import book
from lsq_ui import settings
from lsq_ui.boards.functions import first, sums, x_axis, y_axis
from lsq_ui.boards.lines import Kind, Line, line_options
from lsq_ui.boards.parts import Child, Part, figure, known, tag
from lsq_ui.boards.values import BoardError, Operand, as_value
from lsq_ui.catalogue import t
from lsq_ui.figures.controls import Changes, Tools, placed
from lsq_ui.figures.plot import plot

ALL_TOOLS = ("undo", "redo", "reset", "add", "remove", "snap", "frame")
FAN_RISES = (-1.6, -0.8, -0.33, 0, 0.33, 0.8, 1.6)
"""As shares of the plot's height, over a run of its width."""

mean_x, mean_y = book.mean_x(sums), book.mean_y(sums)
no_best_line = first([("none", sums.m < 1), ("one", sums.m < 2), ("equal_x", book.spread_xx(sums) == 0)], "")
"""Why no one line is best, or "" if one is."""


def tied_lines(when: Operand = True) -> list[Line]:
    """Some of the lines that tie for best while every x is the same."""
    slopes = (rise * y_axis.span / x_axis.span for rise in FAN_RISES)
    return [Line(w, mean_y - w * mean_x, kind="ghost", when=(no_best_line != "") & when) for w in slopes]


class Curve:
    """Any formula in x, drawn among the samples."""

    def __init__(
        self, height: Operand, label: Operand = "", kind: Kind = "best", when: Operand = True
    ) -> None:
        self.options = Line(0, 0, label, kind, when).look | {"curve": known(height, "Curve", "x")}


def Scatter(
    lines: Sequence[Line | Curve] = (),
    *,
    residuals: Operand = False,
    squares: Operand = False,
    centroid: Operand = False,
    ask_at: Operand = None,
    testing: Operand = None,
    hint: Operand = "",
    explain: bool = True,
    tools: Sequence[str] = ALL_TOOLS,
    still: bool = False,
    beside_tools: Child = None,
    holds: Changes | None = None,
    when: Operand = True,
) -> Part:
    """`residuals` and `squares` are measured to the last line on show that is no ghost.

    `ask_at` marks an x, with the first such line's prediction. A `hint` stands by the last sample.
    While `testing`, dragging that mark sets the link's `predict`, and a click holds a sample out: every sum
    on this board then leaves it out, and `total(term, held_out=True)` is over such samples.
    `explain` says why no one line is best.
    Without "add" among the `tools`, the number of samples is fixed. `holds` are set as the reader takes hold
    of a sample: what was chosen from the data must not change under the hand. `still` fixes every sample,
    and leaves a line that `moves` free.
    """
    if not isinstance(lines, Sequence):
        raise BoardError("Scatter takes a list of lines, as in lines=[line].")
    if unknown := set(tools) - set(ALL_TOOLS):
        raise BoardError(f"There is no tool {min(unknown)!r}. There are: {', '.join(ALL_TOOLS)}.")
    drawn = [line.options if isinstance(line, Curve) else line_options(line, "Scatter") for line in lines]
    for line in lines:
        if isinstance(line, Line):
            known(line.w + line.b, "A Line")
    options = {
        "lines": drawn,
        "residuals": as_value(squares) | residuals,
        "squares": as_value(squares),
        "centroid": {"when": (sums.m > 1) & centroid, "x": mean_x, "y": mean_y},
        "askAt": as_value(ask_at),
        "ringed": settings.point,
        "testing": as_value(testing),
        **({} if testing is None else {"asks": settings.predict, "held": settings.held}),
        "hint": as_value(hint),
        "fixedCount": still or "add" not in tools,
        "still": still,
        "holds": [(setting, as_value(value)) for setting, value in (holds or {}).items()],
    }
    reasons = ("none", "one", "equal_x") if explain else ("none",)
    notes = (
        tag(
            "p",
            t(f"plot.{reason}"),
            " ",
            tag("span") if reason == "none" else None,
            css="plot-note",
            when=no_best_line == reason,
        )
        for reason in reasons
    )
    return figure(
        "scatter",
        options,
        plot("data", t("plot.label"), *notes, still=still and not any(line["moves"] for line in drawn)),
        tag("p", css="plot-remark"),
        tag("div", placed(beside_tools), Tools(*tools), css="bar plot-tools")
        if tools and not still
        else None,
        variables="x",
        css="scatter card with-squares" if squares is True else "scatter card",
        when=when,
    )
