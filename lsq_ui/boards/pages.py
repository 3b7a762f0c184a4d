"""The scripts in pages/, and the boards that they declare."""

import runpy
from functools import cache
from pathlib import Path
from typing import Any

from lsq_ui.boards.board import Board
from lsq_ui.boards.values import BoardError
from lsq_ui.catalogue import speaking
from lsq_ui.settings import lang as language

PACKAGE = Path(__file__).parents[1]
# A wheel carries app.py, pages/ and the settings inside the package; a checkout has them beside it.
APP_FOLDER = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent


def script_of(name: str) -> Path:
    return APP_FOLDER / "pages" / f"{name}.py"


@cache
def declared_by(name: str, lang: str) -> dict[str, Any]:
    """A page's names, without running what stands under its `if __name__ == "__main__"`."""
    with speaking(lang):
        return runpy.run_path(str(script_of(name)), run_name=name)


def board(page: str, /, *, lang: str = "en", **view: Any) -> Board:
    """A page's board, with any of its link settings as keywords: `board("descent", x=x, y=y, rate=0.01)`."""
    names = sorted(script.stem for script in script_of("*").parent.glob("*.py"))
    if page not in names:
        raise BoardError(f"There is no page {page!r}. There are: {', '.join(names)}.")
    found = declared_by(page, language.text_of(lang)).get("board")
    if not isinstance(found, Board):
        raise BoardError(f"The page {page!r} declares no `board`: it needs the whole lab.")
    return found.with_view(**view)
