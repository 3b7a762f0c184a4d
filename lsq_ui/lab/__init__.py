"""What a page in pages/ may ask of the lab around it."""

from lsq_ui.lab.frame import heading, onward, run
from lsq_ui.lab.messages import explained, plain
from lsq_ui.lab.session import act, bound, change, edit, go, load, showing, store, stored, view
from lsq_ui.lab.work import compute, deferred

__all__ = [
    "act",
    "bound",
    "change",
    "compute",
    "deferred",
    "edit",
    "explained",
    "go",
    "heading",
    "load",
    "onward",
    "plain",
    "run",
    "showing",
    "store",
    "stored",
    "view",
]
