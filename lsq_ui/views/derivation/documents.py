"""A derivation as LaTeX and as Markdown. The browser puts the current numbers in place of each ⟦slot⟧."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lsq_core import notation as n
from lsq_core.derivation.lines import Derivation, Step
from lsq_core.derivation.worked import WorkedLine
from lsq_core.notation.dialects import escape_latex
from lsq_ui.catalogue import Texts
from lsq_ui.views.derivation.outline import WORKED, line_drawn
from lsq_ui.views.derivation.terms import typeset


@dataclass(frozen=True)
class Format:
    """Each text has a %s where its content goes."""

    escape: Callable[[str], str]
    document: str
    title: str
    heading: str
    strong: str
    display: str


MARKDOWN = Format(str, "%s\n", "# %s", "## %s", "**%s**", "$$\n%s\n$$")


def _latex(texts: Texts) -> Format:
    engine, document_class = texts("derivation_sheet.latex_engine"), texts("derivation_sheet.latex_class")
    preamble = f"%% !TeX program = {engine}\n\\documentclass{{{document_class}}}"
    return Format(
        escape_latex,
        preamble + "\n\\usepackage{amsmath}\n\\raggedright\n\\setlength{\\parskip}{1ex}\n"
        "\\begin{document}\n\n%s\n\n\\end{document}\n",
        r"\section*{%s}",
        r"\subsection*{%s}",
        r"\textbf{%s}",
        "\\begin{equation*}\n%s\n\\end{equation*}",
    )


def _inline(tree: n.Expr) -> str:
    return f"${n.latex(n.unmarked(tree))}$"


def _in_part(part: str, text: str) -> str:
    return re.sub(r"⟦\(?", rf"\g<0>{part}.", text)


@dataclass(frozen=True)
class _Writer:
    texts: Texts
    format: Format

    def say(self, key: str) -> str:
        return typeset(self.texts.entries[key], self.format.escape, _inline)

    def paragraphs(self, derivation: Derivation) -> Iterator[str]:
        yield self.format.title % self.say(f"derivation_sheet.title.{derivation.name}")
        yield f"{self.say('derivation_sheet.samples')} {_inline(n.Eq(n.m, n.Slot('sums.m')))}; ⟦samples⟧"
        for which in ("mine", "best"):
            values = (_inline(n.Eq(letter, n.Slot(f"{which}.{letter.name}"))) for letter in (n.w, n.b))
            yield f"{self.say(f'derivation_sheet.with_{which}')} {', '.join(values)}"
        for part in WORKED[derivation.name]:
            yield self.format.heading % self.say(f"derivation_sheet.part.{part.name}")
            for worked in part.lines:
                yield from (_in_part(part.name, text) for text in self.line(part.name, worked))

    def line(self, part: str, worked: WorkedLine) -> Iterator[str]:
        line = worked.line
        formula = n.latex(n.unmarked(line.formula))
        if isinstance(line, Step):
            formula += rf" \tag{{{line.number}}}" if line.number else ""
        needs = f" ({_inline(line.condition)})" if line.condition else ""
        label = self.say(f"derivation_sheet.rule.{line.rule if isinstance(line, Step) else line.kind}")
        reason = self.say(f"explain.{line.name}.reason") + needs
        yield self.texts("derivation_sheet.labelled", label=self.format.strong % label, reason=reason)
        yield self.format.display % formula
        names = ("left", "right")
        numbers = [
            f"{self.say(f'derivation_sheet.{name}')} {_inline(side.numbers)}"
            for name, side in zip(names, worked.sides, strict=False)
        ]
        if numbers := numbers or list(map(_inline, worked.values)):
            source = "with_mine" if line_drawn(part, line.name) == "mine" else "with_data"
            yield f"{self.say(f'derivation_sheet.{source}')} {'; '.join(numbers)}"


def documents(derivation: Derivation, texts: Texts) -> dict[str, str]:
    """The derivation by file extension."""
    formats = {"tex": _latex(texts), "md": MARKDOWN}
    return {
        extension: form.document % "\n\n".join(_Writer(texts, form).paragraphs(derivation))
        for extension, form in formats.items()
    }
