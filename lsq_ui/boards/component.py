"""A board as a Streamlit component: on the lab's view, or on one of its own in any app."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b
from itertools import count
from typing import Any
from zlib import crc32

import streamlit as st
from streamlit.errors import StreamlitDuplicateElementKey

from lsq_ui import settings as link
from lsq_ui.boards.board import Board
from lsq_ui.boards.bundle import bundle
from lsq_ui.boards.dataset import Dataset
from lsq_ui.boards.document import packed_plotly
from lsq_ui.boards.own_view import OwnView
from lsq_ui.boards.values import BoardError
from lsq_ui.boards.view import View

LAB = "lsq_lab"
"""In the session's state: the Host that the lab offers to the boards on its pages."""
OWN_VIEWS = "lsq_views"

OnEdit = Callable[[Dataset], None]


@dataclass(frozen=True)
class Host:
    script: str
    """A module that loads the lab's script, which the browser keeps."""
    view: Callable[[], View]


def mount(name: str, script: str, fields: dict[str, Any], drawing: bytes = b"", **arguments: Any) -> Any:
    # As bytes: Streamlit writes a text as JSON twice, and imports pandas to search a dictionary for tables.
    data = b"%b\n%b" % (json.dumps(fields).encode(), drawing)
    # Registered on every run, since tests start a new Streamlit runtime for each script.
    return st.components.v2.component(name, js=script, isolate_styles=False)(data=data, **arguments)


def show(board: Board, key: str | None, place: str, edited: Dataset | None, on_edit: OnEdit | None) -> View:
    """Boards with no key are told apart by their `place` in the script, and then by their order."""
    lab: Host | None = st.session_state.get(LAB)
    shared = lab if board.data is None and not board.opening else None
    # Order alone is not enough for a view of its own: a fragment reruns without the boards before it.
    stem = "board" if shared else f"board-{crc32(place.encode())}"
    numbers = count(1)
    while True:
        name = key or f"{stem}-{next(numbers)}"
        try:
            return (
                _on_shared_view(board, name, shared)
                if shared
                else _on_own_view(board, name, lab, edited, on_edit)
            )
        except StreamlitDuplicateElementKey:
            if key:
                raise


def _on_shared_view(board: Board, key: str, lab: Host) -> View:
    for name, setting in board.settings.items():
        if link.DECLARED.get(name, setting).declaration() != setting.declaration():
            raise BoardError(f"The lab's links already use {name!r}. Give this setting another name.")
    _mount_board(board, lab, key, {})
    shared = lab.view()
    return View(shared.fetch_data, shared.settings, {**shared.declared, **board.settings})


def _on_own_view(
    board: Board, key: str, lab: Host | None, edited: Dataset | None, on_edit: OnEdit | None
) -> View:
    views: dict[str, OwnView] = st.session_state.setdefault(OWN_VIEWS, {})
    # A script that keeps the edits itself says where each visit starts.
    if key not in views or (on_edit and key not in st.session_state):
        returned = OwnView.opening(board, edited)
    else:
        returned = views[key]
    heard = st.session_state.get(key) or {}
    view = returned.after_reader(heard.get("view")).after_script(board, returned)
    # plotly is 2 MB, so it crosses only when a 3D view finds that the page lacks it.
    plotly = {"plotly": packed_plotly()} if heard.get("plotly") else {}

    def tell() -> None:
        if on_edit:
            on_edit(view.after_reader(st.session_state[key].view).data)

    report = _mount_board(board, lab, key, view.sent() | plotly, tell)
    # A new session knows of the browser's report only once the board is mounted.
    view = views[key] = view.after_reader(report)
    return View(lambda: view.data, view.settings, link.DECLARED | board.settings)


def _mount_board(
    board: Board, lab: Host | None, key: str, sent: dict[str, Any], on_view: Callable[[], None] = lambda: None
) -> Any:
    """Returns the view that the browser last sent."""
    name, script = (LAB, lab.script) if lab else ("lsq_board", bundle("runtime/in-streamlit.js"))
    drawing = board.packed_drawing
    sent = sent | {"name": blake2b(drawing, digest_size=8).hexdigest()}
    events = {"on_view_change": on_view, "on_plotly_change": lambda: None}
    return mount(name, script, sent, drawing, key=key, **events).view
