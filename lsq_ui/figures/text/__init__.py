"""Words, with live numbers in them."""

from __future__ import annotations

from string import Formatter
from typing import Literal

from lsq_ui.boards.parts import Child, Part, figure, joined, known, tag
from lsq_ui.boards.values import BoardError, Operand, Value

Style = Literal["", "quiet", "large", "strong", "good", "bad", "marked", "best", "mine"]


def Number(value: Operand, name: str | None = None) -> Part:
    """A live number or word. `name` is its `data-slot`, by which a test can find it."""
    live = known(value, "Text")
    return tag("span", data_number=live.id, data_slot=name, uses=[live])


def Words(template: Child, /, **fields: Child | Operand) -> Part:
    """The template with each {field} filled by text, a live value or a part."""
    if not isinstance(template, str) or not fields:
        return joined([template])
    pieces: list[Child] = []
    for words, name, form, _ in Formatter().parse(template):
        if form:
            raise BoardError(
                f"A text chooses its own digits, so drop :{form}. For fewer, use rounded(value, 0.01)."
            )
        if name is not None and name not in fields:
            raise BoardError(f"The text {template!r} needs a value for {name}=.")
        field = fields[name] if name is not None else ""
        pieces += [words, field if isinstance(field, Part | str) else Number(field, name)]
    return joined(pieces)


def Text(template: Child, /, *, style: Style = "", when: Operand = True, **fields: Child | Operand) -> Part:
    """A paragraph: `Text("The slope is {w}.", w=line.w)`."""
    return tag("p", Words(template, **fields), css=f"text {style}", when=when)


def Span(template: Child, /, *, style: Style = "", when: Operand = True, **fields: Child | Operand) -> Part:
    """A stretch of a line, in its own style."""
    return tag("span", Words(template, **fields), css=style, when=when)


def Remark(*parts: Child, status: Operand = None, lines: int = 3, when: Operand = True) -> Part:
    """Words that change. They have room for this many lines, so that nothing around them moves."""
    return tag("p", *parts, css="remark", style=f"--lines:{lines}", data_status=status, when=when)


def Heading(template: Child, /, *, when: Operand = True, **fields: Child | Operand) -> Part:
    return tag("h2", Words(template, **fields), when=when)


def Points(*items: Child) -> Part:
    """A list with bullets."""
    return tag("ul", *(tag("li", item) for item in items), css="points")


def Spoken(*parts: Child) -> Part:
    """Read to a screen reader whenever it has changed and the board is at rest."""
    source = tag("div", *parts, css="to-announce", data_at_rest=True)
    return figure("text", {}, source, tag("p", css="announcer", aria_live="polite"), css="visually-hidden")


def briefly(value: Operand) -> Value:
    """Text such as 4.033×10¹¹ from a million up."""
    return Value("spell", value, detail="brief")


def exactly(value: Operand) -> Value:
    """Text for the value in full, or marked ≈ where that would be long."""
    return Value("spell", value, detail="exactly")


def labelled(words: str, value: Operand) -> Value:
    """Text such as "η = 0.02", for the label of a line."""
    return Value("labelled", value, detail=words)


def as_fraction(value: Operand) -> Value:
    """Text such as 95/97."""
    return Value("spell", value, detail="fraction")


def fraction_beside(value: Operand) -> Value:
    """Text such as "≈ 95/97" to follow the rounded value; empty where the fraction is whole or long."""
    return Value("spell", value, detail="beside")
