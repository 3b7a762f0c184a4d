"""A board: figures and controls that follow the hand, wherever they are shown."""

from __future__ import annotations

import gzip
import traceback
from collections.abc import Callable
from copy import copy
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from lsq_ui import settings as link
from lsq_ui.boards.dataset import DATA_NAME, Dataset
from lsq_ui.boards.parts import Child, Part, as_json, joined, tag
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.stand_in import StandIn
from lsq_ui.boards.values import BoardError, Value, program_of, with_inputs
from lsq_ui.boards.view import View
from lsq_ui.catalogue import current_texts
from lsq_ui.figures.cards import card_buttons
from lsq_ui.figures.layout import Column


class Board:
    """Its parts stand one above another, and together fill one screen. Those `below` come after that.

    `height` may instead be a number of pixels, or "content". `leaving` is the part of the screen, in rem,
    that Streamlit's widgets take above or below it. With `samples`, it leaves the reader's data alone.
    """

    def __init__(
        self,
        *parts: Child,
        below: Child | list[Child] = None,
        height: Literal["screen", "content"] | int = "screen",
        leaving: float = 0,
        samples: StandIn | None = None,
    ) -> None:
        if not parts:
            raise BoardError("A board needs at least one figure, as in Board(Scatter()).")
        stage = Column(*parts)
        style = f"--stage-height:{height}px" if isinstance(height, int) else None
        if leaving and not style:
            style = f"--stage-height:calc(var(--screen-height,34rem) - {leaving}rem)"
        fills = stage.grows and height != "content"
        self.part: Part = joined(
            [
                tag("div", stage, css="stage" if fills else "", style=style, grows=False),
                Column(*(below if isinstance(below, list) else [below])) if below is not None else None,
            ]
        )
        self.samples = samples
        self.texts = current_texts()
        self.data: Dataset | None = None
        """Its own samples. With none it shows the reader's in the lab, and the example elsewhere."""
        self.opening: dict[str, str] = {}
        """Settings that it opens with, as a link would have them."""

    def with_view(self, data: Dataset | None = None, /, **entries: Any) -> Board:
        """A copy that keeps a view of its own. It takes what a link does: x, y, xname… and any setting."""
        board = copy(self)
        given = {name: value for name, value in entries.items() if DATA_NAME.fullmatch(name) or name == "X"}
        board.data = data or Dataset.from_keywords(given) or self.data
        board.opening = dict(self.opening)
        if self.samples and board.data:
            board.opening.setdefault(self.samples.shared.name, "1")
        declared = link.DECLARED | self.settings
        for name in entries.keys() - given.keys():
            if name not in declared:
                similar = get_close_matches(name, [*declared, "x", "y"], 1)
                advice = f"Did you mean {similar[0]}?" if similar else f"It has {', '.join(self.settings)}."
                raise BoardError(f"This board has no setting {name!r}. {advice}")
            board.opening[name] = declared[name].text_of(entries[name])
        return board

    @cached_property
    def _values(self) -> list[Value]:
        return with_inputs(
            [
                *self.part.values,
                *(self.samples or ()),
                link.axes,
                link.snap,
                link.letters,
                link.theme,
                link.figure,
            ]
        )

    @cached_property
    def settings(self) -> dict[str, Setting]:
        found: dict[str, Setting] = {}
        for value in (*self.part.values, *self._values):
            if isinstance(value, Setting):
                earlier = found.setdefault(value.name, value)
                if earlier is not value and earlier.declaration() != value.declaration():
                    raise BoardError(f"Two different settings are both named {value.name!r}.")
        return found

    @property
    def drawing(self) -> str:
        """All that runtime/board.js needs to draw it, as JSON."""
        return as_json(
            {
                "markup": self.part.markup,
                "cardButtons": card_buttons(self.texts.language),
                "program": program_of(self._values),
                "settings": [setting.declaration() for setting in self.settings.values()],
                "texts": self.texts.tables("plot", "board"),
                "standIn": self.samples and {use: each.name for use, each in self.samples._asdict().items()},
            }
        )

    @cached_property
    def packed_drawing(self) -> bytes:
        """Every run sends it again, and the derivation's is a megabyte."""
        return gzip.compress(self.drawing.encode(), 3, mtime=0)

    def show(
        self,
        key: str | None = None,
        *,
        edited: Dataset | None = None,
        on_edit: Callable[[Dataset], None] | None = None,
    ) -> View:
        """Draws it in the running Streamlit script, and returns its view as the reader last left it.

        A board with a view of its own calls `on_edit` with its samples whenever the reader lets go. Give them
        back as `edited` on a later visit, and it opens there, one undo away from its own samples.
        """
        from lsq_ui.boards.component import show

        (caller, _) = traceback.extract_stack(limit=2)
        return show(self, key, f"{caller.filename}:{caller.lineno}", edited, on_edit)

    def save(self, path: str | Path) -> None:
        """Writes one HTML file that needs no server and no network."""
        from lsq_ui.boards.document import document

        Path(path).write_text(document(self), encoding="utf-8")

    def _repr_html_(self) -> str:
        from lsq_ui.boards.document import framed

        return framed(self)
