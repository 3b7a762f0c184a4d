"""The scripts in pages/, and the boards that they declare."""

import runpy
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from lsq_ui.boards.board import Board
from lsq_ui.boards.values import BoardError
from lsq_ui.catalogue import current_texts, speaking
from lsq_ui.settings import lang as language

PACKAGE = Path(__file__).parents[1]
# A wheel carries app.py, pages/ and the settings inside the package; a checkout has them beside it.
APP_FOLDER = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent

_BUILT: dict[object, Board] = {}


def script_of(name: str) -> Path:
    return APP_FOLDER / "pages" / f"{name}.py"


@cache
def declared_board(name: str, lang: str) -> Board | None:
    """A page's `board`, or what its `board()` returns. What it keeps for `__main__` is not run."""
    with speaking(lang):
        found = runpy.run_path(str(script_of(name)), run_name=name).get("board")
        found = found() if callable(found) else found
    return found if isinstance(found, Board) else None


def built_once(build: Callable[[], Board]) -> Callable[[], Board]:
    """For the `board()` of a page that is too large to build on every run. It is kept for each language."""

    def kept() -> Board:
        # Each run defines the function anew, but its code compares equal until the page is edited.
        key = build.__code__, current_texts().language
        if key not in _BUILT:
            _BUILT[key] = build()
        return _BUILT[key]

    return kept


def board(page: str, /, *, lang: str = "en", **view: Any) -> Board:
    """A page's board, with any of its link settings as keywords: `board("descent", x=x, y=y, rate=0.01)`."""
    names = sorted(script.stem for script in script_of("*").parent.glob("*.py"))
    if page not in names:
        raise BoardError(f"There is no page {page!r}. There are: {', '.join(names)}.")
    found = declared_board(page, language.text_of(lang))
    if found is None:
        raise BoardError(f"The page {page!r} declares no `board`: it needs the whole lab.")
    return found.with_view(**view)
