"""Putting every variant of a worksheet on the page, or in a file, without holding other readers up."""

import threading
from collections.abc import Iterator

import streamlit as st
from cachetools import LRUCache, cached

from lsq_core import InputError
from lsq_ui.boards.board import Board
from lsq_ui.boards.document import document
from lsq_ui.boards.parts import Part
from lsq_ui.catalogue import current_texts, speaking, t
from lsq_ui.figures.paper import Paper
from lsq_ui.practice.worksheet import Worksheet
from lsq_ui.server import workers

MADE_AT_ONCE = 2
"""The first variants are made in the server itself, so that the preview waits for no process."""
BATCH = 50
KEPT_CHARACTERS = 32 * 2**20


def _batches(count: int) -> Iterator[range]:
    starts = [1, *range(MADE_AT_ONCE + 1, count + 1, BATCH)]
    return map(range, starts, [*starts[1:], count + 1])


@cached(LRUCache(KEPT_CHARACTERS, getsizeof=lambda part: len(part.markup)), lock=threading.Lock())
def _papers(sheet: Worksheet, variants: range) -> Part:
    return sheet.papers(variants) if variants.start == 1 else workers.run(sheet.papers, variants)


def show(sheet: Worksheet, count: int, status: st.delta_generator.DeltaGenerator) -> bool:
    """Shows the first variant, and holds the others for the printer. Returns whether all of them are there."""
    # The places are emptied first, so that nothing of an earlier worksheet can be printed with this one.
    places = [st.empty() for _ in _batches(count)]
    unfinished = st.empty()
    for place, variants in zip(places, _batches(count), strict=True):
        if variants.start > 1:
            progress = t("practice.sheet.preparing", done=variants.start, count=count)
            status.progress(variants.start / count, progress)
            with unfinished:
                Board(Paper(progress, "", previewed=False)).show(f"unfinished-{variants.start}")
        try:
            papers = _papers(sheet, variants)
        except InputError as error:
            with status.container():
                st.error(current_texts().error(error))
                st.button(t("practice.sheet.retry"))
            return False
        with place:
            Board(papers).show(f"papers-{variants.start}")
    unfinished.empty()
    status.caption(t("practice.sheet.explain"))
    return True


def as_file(sheet: Worksheet, count: int) -> str:
    with speaking(sheet.language):
        return document(Board(*(_papers(sheet, variants) for variants in _batches(count))))
