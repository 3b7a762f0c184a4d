"""How the two kinds of download spell text and mathematics."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from lsq_core.notation.dialects import latex_prose
from lsq_ui.catalogue import t


@dataclass(frozen=True)
class Format:
    """Each text has a %s where its content goes."""

    name: str
    words: Callable[[str], str]
    mathematics: Callable[[str], str]
    """From plain LaTeX."""
    tidy: Callable[[str], str]
    document: Callable[[], str]
    headings: tuple[str, str]
    strong: str
    equation: str
    number: str
    working: str
    """Takes a label, then the mathematics."""
    table: Callable[[int], str]
    """Given the number of columns. Takes the row of heads, then the other rows."""
    row: str
    between_cells: str


def _latex_document() -> str:
    engine, document_class = t("derivation_sheet.latex_engine"), t("derivation_sheet.latex_class")
    return (
        f"% !TeX program = {engine}\n\\documentclass{{{document_class}}}\n\\usepackage{{amsmath}}\n"
        "\\usepackage[margin=2cm]{geometry}\n\\raggedright\n\\setlength{\\parskip}{1ex}\n"
        "\\begin{document}\n\n%s\n\n\\end{document}\n"
    )


# Markdown is read before the mathematics in it, and would take these for emphasis, escapes or tags.
_SAFE_IN_MARKDOWN = {
    "*": r"\ast ", r"\,": r"\thinspace ", r"\{": r"\lbrace ", r"\}": r"\rbrace ", r"\|": r"\Vert ",
    "\\\\": r"\cr ", "<": r"\lt ", ">": r"\gt ", "}_": "}_ ",
}  # fmt: skip
_UNSAFE_IN_MARKDOWN = re.compile("|".join(map(re.escape, _SAFE_IN_MARKDOWN)))


def _set_apart(text: str) -> str:
    """GitHub sees inline mathematics only after a space, and not before a letter or Chinese punctuation."""
    return re.sub(
        r"( ?)(?<!\$)\$([^$\n]+)\$(?=([^ -/:-?\n])?)",
        lambda found: f" ${found[2].strip()}${' ' * bool(found[3])}",
        text,
    ).strip(" ")


FORMATS = {
    "tex": Format(
        name="LaTeX",
        words=latex_prose,
        mathematics=str,
        tidy=str,
        document=_latex_document,
        headings=(r"\section*{%s}", r"\subsection*{%s}"),
        strong=r"\textbf{%s}",
        equation="\\begin{equation*}\n%s\n\\end{equation*}",
        number=r" \tag{%s}",
        working=r"%s\quad $\displaystyle %s$",
        table=lambda columns: f"\\begin{{tabular}}{{{'c' * columns}}}\n%s\n\\hline\n%s\n\\end{{tabular}}",
        row=r"%s \\",
        between_cells=" & ",
    ),
    "md": Format(
        name="Markdown",
        words=str,
        mathematics=lambda latex: _UNSAFE_IN_MARKDOWN.sub(lambda found: _SAFE_IN_MARKDOWN[found[0]], latex),
        tidy=_set_apart,
        document=lambda: "%s\n",
        headings=("# %s", "## %s"),
        strong="**%s**",
        equation="$$\n%s\n$$",
        number=r" \qquad (%s)",
        working="%s\n\n$$\n%s\n$$",
        table=lambda columns: f"%s\n|{' :-: |' * columns}\n%s",
        row="| %s |",
        between_cells=" | ",
    ),
}
