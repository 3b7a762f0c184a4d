"""A screen that asks one thing: its frame, a box to answer in, and the number in what was typed."""

from collections.abc import Sequence

from lsq_ui.boards.functions import first
from lsq_ui.boards.parts import Child, Part, figure, tag
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.values import Operand, Value, as_value, where
from lsq_ui.catalogue import t
from lsq_ui.figures.controls import Changes
from lsq_ui.figures.layout import Bar, Panel, Row
from lsq_ui.figures.text import Span

MOST_TYPED = 40

# Why text is no number, by the keys of `exercises.marking`. Tests hold these to lsq_core.exact.read_number.
_CAUSES = {
    "empty": r"^$",
    "ambiguous": r"^[-+−]?[1-9]\d{0,2},\d{3}$",
    "zero_denominator": r"^[-+−]?[\d.]+ ?/ ?0+$",
    "out_of_range": r"^[-+−]?[\d.]+[eE][-+−]?\d+$",
    "several": r"^[-+−]?[\d.]+([,;、 ]+[-+−]?[\d.]+)+$",
    "calculation": r"^[-+−(]*\d[\d.) ]*[-+−*/×·^][-+−*/×·^\d.() ]+$",
    "unit": r"^[-+−]?[\d.]+ ?[^-+−*/×·^\d.,eE]\D*$",
}


def typed_number(text: Value) -> Value:
    """Undefined if it is none. It may have a decimal comma, and a letter and = before it."""
    return where(~_fits(text, _CAUSES["ambiguous"]), Value("typed_number", text))


def why_unread(text: Value) -> Value:
    """In the words of the Practice page."""
    cases = ((t(f"exercises.marking.{cause}"), _fits(text, pattern)) for cause, pattern in _CAUSES.items())
    return first(cases, t("exercises.marking.not_a_number"))


def _fits(text: Value, pattern: str) -> Value:
    return Value("fits", text, detail=pattern)


def AnswerBox(text: Setting, label: Child, button: str, sets: Changes, closed: Operand) -> Part:
    """Enter or the button puts what was typed into `text`, and then `sets` what follows from it."""
    box = tag("input", type="text", autocomplete="off", spellcheck="false", maxlength=MOST_TYPED)
    changes = [(setting, as_value(value)) for setting, value in sets.items()]
    return figure(
        "quiz",
        {"text": text, "sets": changes, "closed": as_value(closed)},
        tag("label", tag("span", label), box, css="field"),
        tag("button", button, css="primary", when=~as_value(closed)),
        element="form",
        css="bar answer-box",
    )


def Title(place: str, title: str, marks: Sequence[Operand]) -> Part:
    """It takes the focus as it appears. Under it, a dash for each screen shows its mark."""
    heading = tag("h1", Span(place, style="quiet"), "\u2002", title)
    dashes = tag("div", *(tag("i", data_mark=mark) for mark in marks), css="columns", style="gap:0")
    return figure("quiz", {}, heading, dashes, tabindex="-1", style="flex:1;outline:none")


def Buttons(*others: Child, last: Part) -> Part:
    return tag(
        "div", *others, tag("span", last, style="margin-left:auto"), css="bar", style="margin-top:auto"
    )


def Quiz(top: Sequence[Child], picture: Child, *asking: Child, name: str) -> Part:
    """The picture is above the question, or beside it where there is room."""
    sides = Row(Panel(picture), tag("section", *asking, css="panel passage"))
    return tag("div", Bar(*top), sides, css="column quiz", data_screen=name)


def InTheLab(link: Part, when: Operand = True) -> Part:
    """A Link that is left out where it leads nowhere, as on a saved board."""
    return tag("span", link, css="in-the-lab", style="margin-block:-0.5rem", when=when)
