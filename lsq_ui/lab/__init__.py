"""What a page in pages/ may ask of the lab around it."""

from lsq_ui.lab.frame import heading, onward, run
from lsq_ui.lab.session import act, bound, change, edit, go, load, store, stored, view

__all__ = [
    "act",
    "bound",
    "change",
    "edit",
    "go",
    "heading",
    "load",
    "onward",
    "run",
    "store",
    "stored",
    "view",
]
