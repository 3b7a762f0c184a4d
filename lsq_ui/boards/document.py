"""A board as one HTML file, and that file inside a notebook."""

import base64
import gzip
import re
from functools import cache
from importlib.resources import files

from markupsafe import escape

from lsq_ui.boards.board import Board
from lsq_ui.boards.bundle import PACKAGE, bundle
from lsq_ui.boards.dataset import DEFAULT
from lsq_ui.boards.parts import as_json

PLOTLY_JS = files("plotly") / "package_data" / "plotly.min.js"
PLOTLY_KINDS = frozenset({"scene"})
"""The kinds of figure that plotly draws."""


@cache
def packed_plotly() -> str:
    return base64.b64encode(gzip.compress(PLOTLY_JS.read_bytes(), compresslevel=3, mtime=0)).decode()


def _licences(with_plotly: bool) -> str:
    notices = ["Least Squares Lab is under the MIT licence. This file also holds:"]
    if with_plotly:
        notices += re.findall(r"(?s)/\*\*.*?\*/", PLOTLY_JS.read_bytes()[:1000].decode(errors="ignore"))[:1]
    return "\n\n".join([*notices, (PACKAGE / "runtime/fonts/OFL.txt").read_text(encoding="utf-8")])


def html_file(
    title: str, entry: str, kinds: frozenset[str], first: dict[str, str], later: dict[str, str]
) -> str:
    """A page that runs the entry module. `first` and `later` are JSON, by element id, before and after it."""

    def blocks(contents: dict[str, str]) -> str:
        return "".join(
            f'<script type="application/json" id="{id}">{text}</script>\n' for id, text in contents.items()
        )

    with_plotly = bool(kinds & PLOTLY_KINDS)
    icon = base64.b64encode((PACKAGE / "lab/icon.svg").read_bytes()).decode()
    return (
        '<!doctype html>\n<html class="lsq-page">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>{escape(title)}</title>\n<link rel="icon" href="data:image/svg+xml;base64,{icon}">\n<body>\n'
        f'{blocks(first)}<script type="module" async>{bundle(entry, kinds)}</script>\n{blocks(later)}'
        f'<script type="text/plain" id="licences">{_licences(with_plotly)}</script>\n'
        + (f'<script type="application/gzip" id="plotly">{packed_plotly()}</script>\n' if with_plotly else "")
        + "</body>\n</html>\n"
    )


def opening_view(board: Board) -> str:
    return as_json({"data": (board.data or DEFAULT).packed(), "settings": board.opening})


def document(board: Board) -> str:
    contents = {"view": opening_view(board), "drawing": board.drawing}
    return html_file(board.texts("shell.product"), "runtime/in-file.js", board.part.kinds, contents, {})


def framed(board: Board) -> str:
    """In a frame of its own, neither the notebook's styles nor its keys reach the board."""
    source = document(board).replace("&", "&amp;").replace('"', "&quot;")
    title = escape(board.texts("shell.product"))
    return f'<iframe title="{title}" style="width:100%;height:560px;border:0" srcdoc="{source}"></iframe>'
