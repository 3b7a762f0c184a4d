"""The route's screens by topic. Links and stored progress hold these names, so they never change."""

from collections.abc import Mapping
from typing import NamedTuple

from lsq_ui import settings
from lsq_ui.boards.setting import Setting


class Topic(NamedTuple):
    screens: tuple[str, ...]
    page: str
    """Where the lab has more on it, with these settings."""
    view: Mapping[Setting, str | bool]
    exercise: str


TOPICS = {
    "loss": Topic(("guess", "place", "squares"), "fit", {settings.mine: True}, "drag"),
    "bowl": Topic(("bowl", "tangent"), "fit", {settings.mine: True, settings.side: "bowl"}, "drag"),
    "derivation": Topic(
        ("slope_w", "slope_b", "solve_b", "gather_w", "solve_w"),
        "derivation",
        {settings.line: "3.4"},
        "next_line",
    ),
    "formulas": Topic(("compute_w", "compute_b", "predict"), "fit", {settings.side: "table"}, "line"),
    "convexity": Topic(("saddle", "convex"), "convexity", {}, "curvature"),
    "descent": Topic(("one_step", "rate"), "descent", {}, "step"),
    "matrix": Topic(("stack", "matrix_gradient"), "matrix", {}, "gradient"),
}
SCREENS = [name for topic in TOPICS.values() for name in topic.screens]
END = "end"

BY_HAND = [0, 1, 3, 4], [5, 3, 4, 2]
"""Other samples for (3.7) and (3.8), since by then the reader has seen the example's best line."""
