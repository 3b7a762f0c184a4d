"""The buttons that enlarge, save and embed a figure. enlarge.js gives them to the cards of every board."""

from functools import cache

from lsq_ui.boards.parts import Part, tag
from lsq_ui.catalogue import texts_in
from lsq_ui.figures.controls.icons import Icon


@cache
def card_buttons(language: str) -> str:
    """A card's own button, which is copied for each, and the bar above an enlarged card."""
    words = texts_in(language)

    def button(name: str, icon: str, label: str = "") -> Part:
        title = words(f"board.{name}")
        return tag("button", Icon(icon), label, data_card_tool=name, title=title, aria_label=title)

    bar = tag(
        "div",
        button("svg", "download", "SVG"),
        button("png", "download", "PNG"),
        button("embed", "share", words("board.embed")),
        button("fullscreen", "fullscreen"),
        button("close", "close"),
        css="card-bar",
    )
    return tag("button", Icon("fullscreen"), css="enlarge", title=words("board.enlarge")).markup + bar.markup
