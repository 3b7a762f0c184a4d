"""The view of a board that keeps its own, from one run of a Streamlit script to the next.

The script and the reader both change it. Of what the script passes, only what has changed counts, and
what it merely hands back does not: by then the reader may have moved on.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any

from lsq_ui.boards.board import Board
from lsq_ui.boards.dataset import DEFAULT, Dataset
from lsq_ui.boards.parts import as_json


@dataclass(frozen=True)
class OwnView:
    given_data: Dataset
    given_settings: Mapping[str, str]
    """What the script last passed."""
    loaded: Dataset
    """What Reset returns to."""
    data: Dataset
    settings: Mapping[str, str]
    origin: str = ""
    """Names the script's last change. The browser starts again when it differs, and quotes it in reports."""
    report: object = None
    """Streamlit repeats the last report on every run, but it counts once."""

    @classmethod
    def opening(cls, board: Board, edited: Dataset | None = None) -> OwnView:
        data = board.data or DEFAULT
        return cls(data, board.opening, data, edited or data, board.opening)._with_new_origin()

    def _with_new_origin(self) -> OwnView:
        # Made from the content, so that a restarted server still knows the browser's reports.
        given = as_json([self.given_data.packed(), self.given_settings])
        origin = blake2b(given.encode(), digest_size=8).hexdigest()
        return replace(self, origin=f"{origin}+" if origin == self.origin else origin)

    def after_reader(self, report: Mapping[str, Any] | None) -> OwnView:
        if not report or report == self.report or report["origin"] != self.origin:
            return self
        data = Dataset.unpacked(report["data"]) if report["data"] else self.loaded
        return replace(self, data=data, settings=report["settings"], report=report)

    def after_script(self, board: Board, returned: OwnView) -> OwnView:
        """`returned` is the view that the script got on its last run."""
        given, loaded, data, settings = board.data or DEFAULT, self.loaded, self.data, dict(self.settings)
        changed = {
            name
            for name, setting in board.settings.items()
            if board.opening.get(name, setting.default)
            not in (each.get(name, setting.default) for each in (self.given_settings, returned.settings))
        }
        if given.columns not in (self.given_data.columns, returned.data.columns):
            loaded = data = given
            changed |= {name for name, setting in board.settings.items() if setting.follows_data}
        elif given.columns == self.given_data.columns and given != self.given_data:
            loaded, data = (replace(each, names=given.names, shown=given.shown) for each in (loaded, data))
        settings = {name: text for name, text in settings.items() if name not in changed}
        settings |= {name: text for name, text in board.opening.items() if name in changed}
        view = OwnView(given, board.opening, loaded, data, settings, self.origin, self.report)
        return view._with_new_origin() if changed or data != self.data else view

    def sent(self) -> dict[str, Any]:
        """For in-streamlit.js. With the edits, a board that Streamlit mounts again goes on from there."""
        edited = None if self.data == self.loaded else self.data.packed()
        view = {"data": self.loaded.packed(), "edited": edited, "settings": self.settings}
        return {"view": view, "origin": self.origin}
