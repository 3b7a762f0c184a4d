"""A row for each sample, as one would work it by hand."""

from collections.abc import Mapping

from lsq_core.notation import Expr, Symbol
from lsq_ui.boards.functions import total
from lsq_ui.boards.parts import Part, figure, tag
from lsq_ui.boards.values import Operand, where
from lsq_ui.catalogue import t
from lsq_ui.figures.formula import Inline
from lsq_ui.figures.text import exactly


def Table(
    columns: Mapping[Expr, Operand] | Mapping[str, Operand],
    totals: Operand = True,
    grows: bool = False,
    when: Operand = True,
) -> Part:
    """`columns` maps each head to a formula in x and y. While `totals` does not hold, each shows as "?"."""
    heads = (Inline(head) if isinstance(head, Expr) else head for head in (Symbol("i"), *columns))
    sums = (tag("td", where(totals, exactly(total(term)), "?")) for term in columns.values())
    table = tag(
        "table",
        tag("thead", tag("tr", *(tag("th", head, scope="col") for head in heads))),
        tag("tbody"),
        tag("tfoot", tag("tr", tag("th", "Σ", scope="row"), *sums)),
    )
    options = {"cells": [exactly(term) for term in columns.values()]}
    scrolls = {"tabindex": "0", "role": "group", "aria_label": t("board.table")}
    return figure("table", options, table, variables="xy", css="sums card", grows=grows, when=when, **scrolls)
