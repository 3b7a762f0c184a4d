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
from lsq_ui.catalogue import LANGUAGES, texts_in

PLOTLY_JS = files("plotly") / "package_data" / "plotly.min.js"
PLOTLY_LOADER = "figures/scene/plotly-scene.js"
"""Every figure that plotly draws imports this module."""
NEEDED_CSS = "(selector(&) and selector(:has(*)))"
MOST_PLAIN_BYTES = 100_000
"""Longer JSON is gzipped. Shorter is not, since unpacking would delay the first plot."""


def _packed(contents: bytes, level: int) -> str:
    return base64.b64encode(gzip.compress(contents, level, mtime=0)).decode()


@cache
def packed_plotly() -> str:
    return _packed(PLOTLY_JS.read_bytes(), 3)


def block(id: str, json: str, can_wait: bool = False) -> str:
    """An element that `embeddedJson` in runtime/page.js reads. One that `can_wait` is always gzipped."""
    plain = not can_wait and len(json.encode()) <= MOST_PLAIN_BYTES
    kind, text = ("json", json) if plain else ("gzip", _packed(json.encode(), 6))
    return f'<script type="application/{kind}" id="{id}">{text}</script>\n'


def _licences(with_plotly: bool) -> str:
    notices = ["Least Squares Lab is under the MIT licence. This file also holds:"]
    if with_plotly:
        notices += re.findall(r"(?s)/\*\*.*?\*/", PLOTLY_JS.read_bytes()[:1000].decode(errors="ignore"))[:1]
    return "\n\n".join([*notices, (PACKAGE / "runtime/fonts/OFL.txt").read_text(encoding="utf-8")])


def _too_old() -> str:
    """All that a browser shows if it lacks what boards need. It takes no script."""
    sentences = "<br>".join(escape(texts_in(each)("shell.opening.too_old")) for each in LANGUAGES)
    return (
        f"<style>@supports {NEEDED_CSS} {{ #too-old {{ display: none }} }}\n"
        f"@supports not {NEEDED_CSS} {{ #too-old ~ * {{ display: none !important }} }}</style>\n"
        f'<p id="too-old">{sentences}</p>\n'
    )


def html_file(
    title: str, language: str, entry: str, kinds: frozenset[str], before: list[str], after: list[str]
) -> str:
    """A page that runs the entry module as soon as the elements `before` it have been read."""
    # A module would wait its turn while the parser reads on, through megabytes of plotly.
    script = bundle(entry, kinds, module=False)
    with_plotly = PLOTLY_LOADER in script
    icon = base64.b64encode((PACKAGE / "lab/icon.svg").read_bytes()).decode()
    return (
        f'<!doctype html>\n<html class="lsq-page" lang="{language}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>{escape(title)}</title>\n<link rel="icon" href="data:image/svg+xml;base64,{icon}">\n<body>\n'
        f"{_too_old()}{''.join(before)}<script>{script}</script>\n{''.join(after)}"
        f'<script type="text/plain" id="licences">{_licences(with_plotly)}</script>\n'
        + (f'<script type="application/gzip" id="plotly">{packed_plotly()}</script>\n' if with_plotly else "")
        + "</body>\n</html>\n"
    )


def document(board: Board) -> str:
    view = as_json({"data": (board.data or DEFAULT).packed(), "settings": board.opening})
    blocks = [block("view", view), block("drawing", board.drawing)]
    product, language = board.texts("shell.product"), board.texts("shell.language_tag")
    return html_file(product, language, "runtime/in-file.js", board.part.kinds, blocks, [])


def framed(board: Board) -> str:
    """In a frame of its own, neither the notebook's styles nor its keys reach the board."""
    source = document(board).replace("&", "&amp;").replace('"', "&quot;")
    title = escape(board.texts("shell.product"))
    style = "width:100%;height:560px;border:0"
    return f'<iframe title="{title}" allowfullscreen style="{style}" srcdoc="{source}"></iframe>'
