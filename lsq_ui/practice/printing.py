"""Putting every variant of a worksheet on the page, or in a file, without holding other readers up."""

from collections.abc import Callable
from functools import lru_cache

import streamlit as st

from lsq_ui import lab
from lsq_ui.boards.board import Board
from lsq_ui.catalogue import t
from lsq_ui.figures.paper import Paper
from lsq_ui.practice.worksheet import Worksheet, as_file, in_bundles

MADE_AT_ONCE = 2
"""The first variants are made in the server itself, so that the preview waits for no process."""
BYTES_PER_VARIANT = 25_000

_first_papers = lru_cache(maxsize=32)(Worksheet.papers)


def preview(sheet: Worksheet, count: int) -> None:
    Board(_first_papers(sheet, range(1, min(count, MADE_AT_ONCE) + 1))).show("preview")


def hold_the_rest(sheet: Worksheet, count: int, place: st.delta_generator.DeltaGenerator) -> bool:
    """Puts the other variants in `place`, unseen until it is printed. Returns whether they are all there."""
    rest = range(MADE_AT_ONCE + 1, count + 1)
    if not rest:
        return True
    preparing = t("practice.sheet.preparing", count=count)
    with place:  # whoever prints now is told that this is not all
        Board(Paper(preparing, "", previewed=False)).show("unfinished")
    bundles = lab.compute(in_bundles, sheet, rest, size=len(rest) * BYTES_PER_VARIANT, label=preparing)
    if bundles is None:
        return False
    with place.container(gap=None):
        for index, papers in enumerate(bundles):
            Board(papers).show(f"papers-{index}")
    return True


def download(sheet: Worksheet, count: int) -> Callable[[], str]:
    return lab.deferred(as_file, sheet, count, size=count * BYTES_PER_VARIANT)
