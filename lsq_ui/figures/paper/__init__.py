"""What a textbook prints: numbered notes, small tables, remarks and blanks, and sheets of them to print."""

from collections.abc import Sequence
from typing import Literal

from lsq_ui.boards.parts import Child, Part, tag

Tone = Literal["right", "close", "wrong", "empty"]


def Passage(*parts: Child, role: str | None = None) -> Part:
    """Sentences, tables and formulas, one under another."""
    return tag("div", *parts, css="passage", role=role)


def Statement(*parts: Child) -> Part:
    """Set larger, with its lines centred."""
    return tag("div", *parts, css="statement")


def Small(text: str) -> Part:
    return tag("p", tag("small", text))


def Line(*parts: Child, scrolls: bool = False) -> Part:
    """Formulas, tables or blanks side by side. One that `scrolls` may be wider than the screen."""
    return tag("div", *parts, css="passage-line", tabindex=0 if scrolls else None)


def Numbered(*items: Child, start: int = 1) -> Part:
    return tag("ol", *(tag("li", item) for item in items), start=start)


def Values(rows: Sequence[tuple[Child, Sequence[Child]]], totals: Sequence[str] = ()) -> Part:
    """A row for each quantity: its head, then its value at every sample."""
    ends: Sequence[Child] = [tag("td", total, css="total") for total in totals] or [None] * len(rows)
    top = tag("tr", tag("td", colspan=len(rows[0][1]) + 1), tag("th", "Σ", scope="col")) if totals else None
    body = (
        tag("tr", tag("th", head, scope="row"), *(tag("td", cell) for cell in cells), end)
        for (head, cells), end in zip(rows, ends, strict=True)
    )
    return tag("table", tag("tbody", top, *body))


def Remark(*parts: Child, tone: Tone) -> Part:
    return tag("p", *parts, css="remark", data_tone=tone)


def Sign(sign: str, meaning: str, tone: Tone) -> Part:
    return tag("b", sign, role="img", aria_label=meaning, data_tone=tone)


def Blank(short: bool = False) -> Part:
    return tag("span", css="blank short" if short else "blank")


def Paper(title: Child, corner: Child, *parts: Child, own_page: bool = True, previewed: bool = True) -> Part:
    """A sheet. When a page that has any is printed, they are all that prints, `previewed` or not."""
    head = tag("header", tag("h2", title), tag("p", corner))
    css = f"paper passage{' own-page' * own_page}{' print-only' * (not previewed)}"
    return tag("article", head, *parts, css=css, tabindex=0)
