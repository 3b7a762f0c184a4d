"""A board as a Streamlit component: on the lab's view, or on one of its own in any app."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b
from itertools import count
from typing import Any

import streamlit as st
from streamlit.errors import StreamlitDuplicateElementKey

from lsq_ui import settings as link
from lsq_ui.boards.board import Board
from lsq_ui.boards.bundle import bundle
from lsq_ui.boards.dataset import DEFAULT, Dataset
from lsq_ui.boards.document import PLOTLY_KINDS, opening_view, packed_plotly
from lsq_ui.boards.values import BoardError
from lsq_ui.boards.view import View

LAB = "lsq_lab"
"""In the session's state: the Host that the lab offers to the boards on its pages."""


@dataclass(frozen=True)
class Host:
    script: str
    """A module that loads the lab's script, which the browser keeps."""
    view: Callable[[], View]


def mount(name: str, script: str, **arguments: Any) -> Any:
    # Registered on every run, since tests start a new Streamlit runtime for each script.
    return st.components.v2.component(name, js=script, isolate_styles=False)(**arguments)


def show(board: Board, key: str | None) -> View:
    lab: Host | None = st.session_state.get(LAB)
    if lab and board.data is None and not board.opening:
        for name, setting in board.settings.items():
            if link.DECLARED.get(name, setting).declaration() != setting.declaration():
                raise BoardError(f"The lab's links already use {name!r}. Give this setting another name.")
        _mount_board(LAB, lab.script, key, {"drawing": board.drawing})
        shared = lab.view()
        return View(shared.fetch_data, shared.settings, {**shared.declared, **board.settings})

    opening = opening_view(board)
    origin = blake2b(opening.encode(), digest_size=8).hexdigest()
    sent = {"drawing": board.drawing, "view": opening, "origin": origin}
    if lab:
        left = _mount_board(LAB, lab.script, key, sent)
    else:
        plotly = {"plotly": packed_plotly()} if board.part.kinds & PLOTLY_KINDS else {}
        left = _mount_board("lsq_board", bundle("runtime/in-streamlit.js"), key, sent | plotly)
    # What was done to other data says nothing about these.
    left = left if left and left["origin"] == origin else {"settings": board.opening}
    data = Dataset.unpacked(left["data"]) if left.get("data") else board.data or DEFAULT
    return View(lambda: data, left["settings"], link.DECLARED | board.settings)


def _mount_board(name: str, script: str, key: str | None, sent: dict[str, str]) -> Any:
    """Returns the view that the browser last sent. Boards with no key are told apart by their order."""
    # As text: given a dictionary, Streamlit would import pandas to see whether it holds a table.
    data = "\n".join(f"{field}={text}" for field, text in sent.items())
    numbers = count(1)
    while True:
        try:
            return mount(
                name, script, key=key or f"board-{next(numbers)}", data=data, on_view_change=lambda: None
            ).view
        except StreamlitDuplicateElementKey:
            if key:
                raise
