"""Samples that stand in for the reader's on one board, and live in the link beside them."""

from typing import NamedTuple

from lsq_ui.boards.setting import Setting


class StandIn(NamedTuple):
    """The settings behind `Board(samples=…)`. On that board, `x`, `y` and `sums` are of what is plotted.

    `samples` is text such as "0,1,2;1,2,4", and `axes` keeps their axes. While the flag `shared` is on, the
    reader's data take their place. While `logs` is on, each y is replaced by ln y; the board sees that flag
    as off for as long as a y has no logarithm.
    """

    samples: Setting
    axes: Setting
    shared: Setting
    logs: Setting
