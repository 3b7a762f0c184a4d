"""Other people's words, with formulas between dollar signs. Nothing else in them has any meaning."""

import re
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element

from lsq_ui.boards.parts import Child, Part, figure, joined, tag
from lsq_ui.boards.values import Operand

# As in Pandoc, so that "$5 or $10" is no formula.
_FORMULA = re.compile(r"(?<!\\)\$\$?([^\s$](?:[^$]*[^\s$\\])?)\$\$?(?!\d)")
# A few definitions could expand to any size.
_DEFINITION = re.compile(r"\\(?:(?:re)?new|provide|def|Declare)")
_ELEMENTS = re.compile(r"m(?:[ino]|text|space|frac|sqrt|root|su[bp]|subsup|over|under|underover|table|t[rd])")
_OPERANDS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3, "mover": 2, "munder": 2}
_ACCENTS = {"¯": "¯", "^": "ˆ"}  # as the lab's own formulas set them
_ATTRIBUTES = ("accent", "fence", "form", "linethickness", "mathvariant", "stretchy")


def _copied(element: Element) -> Part:
    """Only elements and attributes that set mathematics: no links, styles or sizes."""
    name = element.tag if _ELEMENTS.fullmatch(element.tag) else "mrow"
    text = unescape(element.text or "")
    unknown_command = len(text) > 1 and text.startswith("\\")
    if unknown_command or len(element) != _OPERANDS.get(name, len(element)):
        raise ValueError(text)
    if name == "mover" and (accent := _ACCENTS.get(unescape(element[1].text or ""))):
        return tag(name, _copied(element[0]), tag("mo", accent, stretchy="true"), accent="true")
    kept = {key: value for key, value in element.items() if key in _ATTRIBUTES and value.isalnum()}
    if name == "mspace" and re.fullmatch(r"[0-2](\.\d+)?em", element.get("width", "")):
        kept["width"] = element.attrib["width"]
    css = text if name == "mi" and text in ("w", "b") else ""
    return tag(name, text, *map(_copied, element), css=css, when=True, grows=None, uses=(), **kept)


@lru_cache(maxsize=512)
def _typeset(latex: str) -> Part | None:
    from latex2mathml.converter import convert_to_element

    if _DEFINITION.search(latex):
        return None
    try:
        return tag("span", tag("math", *map(_copied, convert_to_element(latex))), css="formula inline")
    except Exception:  # the converter's errors have no common base
        return None


def unreadable_formulas(text: str) -> list[str]:
    """Those that will show as they were typed."""
    return [found[0] for found in _FORMULA.finditer(text) if not _typeset(found[1])]


def WithFormulas(text: str) -> Part:
    pieces: list[Child] = []
    start = 0
    for found in _FORMULA.finditer(text):
        if formula := _typeset(found[1]):
            pieces += [text[start : found.start()], formula]
            start = found.end()
    return joined(
        each.replace("\\$", "$") if isinstance(each, str) else each for each in [*pieces, text[start:]]
    )


def Caption(text: str, remark: Child = None, below: Child = None, when: Operand = True) -> Part:
    """A page's heading. What it takes beyond one line, the board under it gives up."""
    title = tag("h1", WithFormulas(text), remark, data_long=len(text.encode()) > 150) if text else None
    return figure("caption", {}, title, below, css="caption", when=when)
