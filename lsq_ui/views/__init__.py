"""The pages, in the order of the menu."""

from importlib import import_module
from importlib.util import find_spec

from lsq_ui.page import Page

NAMES = ("fit", "derivation", "convexity", "descent", "matrix", "practice", "data")
PAGES: tuple[Page, ...] = tuple(
    import_module(f"{__name__}.{name}").PAGE for name in NAMES if find_spec(f"{__name__}.{name}")
)
