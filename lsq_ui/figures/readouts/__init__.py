"""The numbers that a board is about. Outside checks find each by its `data-readout`."""

from collections.abc import Sequence

from lsq_core.notation import A, B, C, E, Symbol
from lsq_ui.boards.parts import Child, Part, known, tag
from lsq_ui.boards.values import Operand
from lsq_ui.figures.formula import Inline
from lsq_ui.figures.text import briefly

LETTERS = {"r2": Symbol("R") ** 2, "loss": E, "det": A * C - B**2}


def Reading(name: str, value: Operand, shown: Operand = None) -> Part:
    """The number alone. It is the first thing written when the hand moves, and has its unrounded value.

    `shown` is what the reader sees, if that is tidier.
    """
    if shown is None:
        shown = briefly(value) if name == "loss" else value
    live, seen = (known(each, f"The readout {name}") for each in (value, shown))
    return tag(
        "span", css="reading", data_readout=name, data_number=live.id, data_shown=seen.id, uses=[live, seen]
    )


def Readout(name: str, value: Operand, label: Child = None, shown: Operand = None) -> Part:
    label = Inline(LETTERS.get(name, Symbol(name))) if label is None else label
    return tag("span", label, " = ", Reading(name, value, shown), css=f"readout readout-{name}")


def Readouts(**values: Operand) -> Part:
    """`Readouts(w=line.w, b=line.b)`. `loss` is written E, `r2` R², and `det` AC − B²."""
    return tag("p", *(Readout(name, value) for name, value in values.items()), css="readouts")


def Scores(heads: Sequence[Child], corner: Child = None, **rows: Sequence[Child]) -> Part:
    """Lines compared in a table. Each row is named for its kind of line, and starts with its own head."""
    top = tag("tr", tag("td", corner), *(tag("th", head, scope="col") for head in heads))
    body = (
        tag("tr", tag("th", head, scope="row"), *(tag("td", tag("div", cell)) for cell in cells), css=kind)
        for kind, (head, *cells) in rows.items()
    )
    return tag("table", tag("thead", top), tag("tbody", *body), css="scores", data_fits=True)
