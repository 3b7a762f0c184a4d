"""What a sheet says, written once for the screen and for the downloads.

Each paragraph carries its own text in every format, with ⟦⟧ for each live number or sign in it.
downloads.js fills those in from the paragraph's own elements, so a file cannot differ from the screen.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Any

from lsq_core import notation as n
from lsq_ui.boards.parts import Part, html, joined, tag
from lsq_ui.boards.values import Operand
from lsq_ui.catalogue import t
from lsq_ui.figures.formula import Formula, Inline
from lsq_ui.figures.sheet.formats import FORMATS, Format
from lsq_ui.figures.sheet.terms import TERMS

LIVE = "⟦⟧"
LIVE_ROWS = "⟦rows⟧"


@dataclass(frozen=True)
class Passage:
    screen: Part
    written: Callable[[Format], str]


def words(text: str) -> Passage:
    return Passage(joined([text]), lambda format: format.words(text))


def together(*passages: Passage) -> Passage:
    markup = joined(passage.screen for passage in passages)
    return Passage(markup, lambda format: "".join(passage.written(format) for passage in passages))


def strong(passage: Passage, css: str = "") -> Passage:
    return Passage(tag("strong", passage.screen, css=css), lambda form: form.strong % passage.written(form))


@cache
def _latex(tree: n.Expr) -> str:
    return n.latex(n.unmarked(tree))


def inline(tree: n.Expr) -> Passage:
    return Passage(Inline(tree), lambda format: f"${format.mathematics(_latex(tree))}$")


def prose(key: str, /, **fields: Passage) -> Passage:
    """A text of the catalogue. A field that is not given is one of the TERMS."""
    pieces: list[Passage] = []
    for plain, name, _, _ in Formatter().parse(t(key)):
        pieces += [words(plain), *([fields.get(name) or inline(TERMS[name])] if name else [])]
    passage = together(*pieces)
    # A browser would break the line between a formula and the punctuation after it.
    markup = re.sub("</math></span>([,.:;，。、：；”）])", r"</math>\1</span>", passage.screen.markup)
    return Passage(html(markup), passage.written)


def paragraph(passage: Passage, element: str = "p", css: str = "", when: Operand = True) -> Part:
    """While `when` does not hold it is left out of the files too. What hides around it does not count."""
    files: dict[str, Any] = {
        f"data_{name}": form.tidy(passage.written(form)) for name, form in FORMATS.items()
    }
    return tag(element, passage.screen, css=css, when=when, **files)


def heading(passage: Passage, level: int, css: str = "") -> Part:
    titled = Passage(passage.screen, lambda format: format.headings[level] % passage.written(format))
    return paragraph(titled, "h2", css)


def equation(tree: n.Expr, number: str | None) -> Passage:
    def written(format: Format) -> str:
        return format.equation % (
            format.mathematics(_latex(tree)) + (format.number % number if number else "")
        )

    return Passage(html(n.mathml(tree)), written)


def worked(label: str, screen: Part, latex: str = LIVE, css: str = "side", when: Operand = True) -> Part:
    """A line of working, with its label before it."""
    shown = joined([tag("span", label, css="name") if label else None, screen])
    passage = Passage(shown, lambda form: (form.working % (label, form.mathematics(latex))).strip())
    return paragraph(passage, "div", css, when)


def live_formula(sides: Sequence[n.Expr], slots: dict[str, Operand]) -> tuple[Part, str]:
    """Sides that are equal, with the present numbers in them: for the screen, and as LaTeX."""
    latex = f" {LIVE} ".join(re.sub("⟦.*?⟧", LIVE, _latex(side)) for side in sides)
    return Formula(n.Eq(*sides), inline=False, **slots), latex.removeprefix(r"\text{} ")


def table(
    heads: Sequence[Passage], rows: Sequence[Sequence[Passage]] | None = None, spans: Sequence[int] = ()
) -> Passage:
    """With no `rows`, a figure supplies them. `spans` are the numbers of columns under the heads."""
    spans = spans or [1] * len(heads)
    top = (
        tag("th", head.screen, scope="col", colspan=str(span))
        for head, span in zip(heads, spans, strict=True)
    )
    body = (
        tag("tr", tag("th", first.screen, scope="row"), *(tag("td", cell.screen) for cell in rest))
        for first, *rest in rows or ()
    )

    def written(format: Format) -> str:
        def row(cells: Sequence[Passage]) -> str:
            return format.row % format.between_cells.join(cell.written(format) for cell in cells)

        padded = [
            each
            for head, span in zip(heads, spans, strict=True)
            for each in (head, *[words("")] * (span - 1))
        ]
        return format.table(len(padded)) % (row(padded), "\n".join(map(row, rows)) if rows else LIVE_ROWS)

    return Passage(tag("table", tag("thead", tag("tr", *top)), tag("tbody", *body)), written)


def Reference(key: str, columns: Sequence[str], rows: Sequence[str]) -> Part:
    """A table that opens on request. Its texts are KEY.title, KEY.COLUMN and KEY.ROW.COLUMN."""
    cells = [[prose(f"{key}.{row}.{column}") for column in columns] for row in rows]
    contents = table([prose(f"{key}.{column}") for column in columns], cells)
    title = paragraph(strong(prose(f"{key}.title")), "summary")
    return tag("details", title, paragraph(contents, "div"), css="reference")
