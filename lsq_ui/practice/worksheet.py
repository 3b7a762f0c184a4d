"""A worksheet's variants, and their key, as sheets of paper."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from lsq_core import notation as n
from lsq_core.formatting import show, shown_value
from lsq_core.practice import exercise, sheet_seed
from lsq_ui.boards.board import Board
from lsq_ui.boards.document import document
from lsq_ui.boards.parts import Part, joined
from lsq_ui.catalogue import speaking, t
from lsq_ui.figures.formula import Inline
from lsq_ui.figures.paper import Blank, Line, Numbered, Paper
from lsq_ui.figures.text import Span, Text, Words
from lsq_ui.practice.description import Description, Prompt, describe, displayed, exactly

BUNDLE = 20


@dataclass(frozen=True)
class Worksheet:
    number: int
    kinds: tuple[str, ...]
    is_key: bool
    language: str

    def papers(self, variants: range) -> Part:
        with speaking(self.language):
            return joined(map(self._paper, variants))

    def _paper(self, variant: int) -> Part:
        seed = sheet_seed(self.number, variant)
        tasks = [describe(exercise(kind, seed)) for kind in self.kinds]
        name = t("practice.sheet.variant", variant=variant)
        title = t("practice.sheet.key_title" if self.is_key else "practice.sheet.title", sheet=self.number)
        if self.is_key:
            corner = Words(f"{t('practice.number')} {seed}")
            parts = [Numbered(*(Line(*_answers(task)) for task in tasks))]
        else:
            corner = joined([t("practice.sheet.name"), Blank(), " ", t("practice.sheet.date"), Blank()])
            questions = (joined([task.task, Line(*task.given), Line(*_blanks(task))]) for task in tasks)
            online = Text(f"{name} · {t('practice.sheet.online', number=seed)}", style="quiet")
            parts = [Numbered(*questions), online]
        return Paper(f"{title} · {name}", corner, *parts, own_page=not self.is_key, previewed=variant == 1)


def in_bundles(sheet: Worksheet, variants: range) -> list[Part]:
    """Short enough that the server can turn to other readers between sending one and the next."""
    return [sheet.papers(variants[start : start + BUNDLE]) for start in range(0, len(variants), BUNDLE)]


def as_file(sheet: Worksheet, count: int) -> str:
    with speaking(sheet.language):
        return document(Board(sheet.papers(range(1, count + 1)), height="content"))


def _option(prompt: Prompt, name: str) -> Part:
    option = prompt.options[name]
    shown = displayed(option) if isinstance(option, n.Expr) else option
    return Span("{letter} {option}", letter=prompt.letter(name), option=shown)


def _blanks(task: Description) -> Iterator[Part]:
    if task.is_dragged:
        point = Words("({x}, {y})", x=Blank(short=True), y=Blank(short=True))
        yield Span(t("practice.sheet.move"), start=point, end=point)
        return
    for prompt in task.prompts:
        if prompt.options:
            label = None if prompt.has_formulas else Span(prompt.label)
            yield Line(label, *(_option(prompt, name) for name in prompt.options))
        elif prompt.is_shape:
            yield Span("{label} : {side} × {side}", label=prompt.label, side=Blank(short=True))
        else:
            yield Span("{label} = {blank}", label=prompt.label, blank=Blank())


def _answers(task: Description) -> Iterator[Part]:
    if task.is_dragged:
        move = task.exercise.solution[-1].values
        words = f"{t('practice.sheet.move')} {t('practice.sheet.other_moves')}"
        yield Span(words, start=Inline(move["start"]), end=Inline(move["end"]))
        return
    for prompt in task.prompts:
        answer = prompt.field.answer
        if isinstance(answer, str):
            yield Span(prompt.letter(answer)) if prompt.has_formulas else _option(prompt, answer)
        elif isinstance(answer, Fraction):
            rounded = f" ≈ {show(answer)}" if shown_value(answer) != answer else ""
            yield Span("{label} = {value}", label=prompt.label, value=exactly(answer) + rounded)
        else:
            yield Span("{label} : {shape}", label=prompt.label, shape=f"{answer.rows} × {answer.columns}")
