"""An exercise in the reader's language, with no widget in it. The screen and the worksheet both show this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup

from lsq_core import notation as n
from lsq_core.formatting import exact_text
from lsq_core.practice import Exercise, Marking, exercise, own_exercise
from lsq_core.practice.parts import Field, Note, Numbers, Shape
from lsq_ui.boards.dataset import Dataset
from lsq_ui.boards.parts import Part, html, joined, tag
from lsq_ui.catalogue import current_texts, speaking, t
from lsq_ui.figures.formula import Inline
from lsq_ui.figures.paper import Line, Remark, Values
from lsq_ui.figures.text import Span, Text, Words

OWN = "own"
"""Not a seeded kind: w and b for the reader's own data."""


@dataclass(frozen=True)
class Prompt:
    """One field of the exercise, as it is asked."""

    field: Field
    label: Part
    options: Mapping[str, str | n.Expr]
    """Words or a formula for each, if the answer is chosen."""

    @property
    def name(self) -> str:
        return self.field.name

    @property
    def plain_label(self) -> str:
        return Markup(self.label.markup).striptags()

    @property
    def is_shape(self) -> bool:
        return isinstance(self.field.answer, Shape)

    @property
    def has_formulas(self) -> bool:
        return any(self.field.options.values())

    def letter(self, option: str) -> str:
        return f"({chr(ord('a') + list(self.options).index(option))})"


@dataclass(frozen=True)
class Description:
    exercise: Exercise
    task: Part
    given: tuple[Part, ...]
    """The formulas and the table of samples that the task speaks of."""
    prompts: tuple[Prompt, ...]
    hints: tuple[Part, ...]
    solution: tuple[Part, ...]

    @property
    def is_dragged(self) -> bool:
        return self.exercise.kind == "drag"

    @property
    def data(self) -> Dataset | None:
        columns = [",".join(map(exact_text, column)) for column in (*self.exercise.x, self.exercise.y)]
        return Dataset(tuple(columns), ("",) * len(columns)) if self.exercise.x else None

    def findings(self, marking: Marking) -> list[Part]:
        """What there is to say of a marking, each after the fields that it is about."""
        remarks = []
        for finding in marking.findings:
            about = [each for each in self.prompts if each.name in finding.fields]
            named = [each.label for each in about if each.field.label]
            marks = [t("data.list_separator")] * (len(named) - 1) + [t("practice.colon")]
            labels = [joined(pair) for pair in zip(named, marks, strict=False)]
            formulas = [Words(" {formula}", formula=displayed(tree)) for tree in finding.note.formulas]
            tone = marking.marks[about[0].name] if about else "close"
            remarks.append(Remark(*labels, sentence(finding.note), *formulas, tone=tone))
        return remarks


def exactly(value: Fraction | int) -> str:
    return exact_text(value).replace("-", "−")


def displayed(tree: n.Expr) -> Part:
    return html(n.mathml(tree))


def sentence(note: Note) -> Part:
    return Span(t(f"exercises.{note.key}"), **{name: Inline(tree) for name, tree in note.values.items()})  # type: ignore[arg-type]


def table_of(columns: Mapping[n.Expr, Numbers], totalled: bool) -> Part:
    rows = [(Inline(head), list(map(exactly, cells))) for head, cells in columns.items()]
    return Values(rows, [exactly(sum(cells)) for cells in columns.values() if totalled])


def _prompt(kind: str, field: Field) -> Prompt:
    label = Inline(field.label) if field.label else Words(t(f"exercises.{kind}.fields.{field.name}"))
    options = {name: tree or t(f"exercises.{kind}.options.{name}") for name, tree in field.options.items()}
    return Prompt(field, label, options)


def describe(task: Exercise, long_numbers: bool = False) -> Description:
    def explained(note: Note) -> Part:
        table = [table_of(note.table, totalled=True)] if note.table else []
        lines = (Line(each, scrolls=long_numbers) for each in (*table, *map(displayed, note.formulas)))
        words = joined(
            [
                tag("strong", t("practice.false_line")) if ".mistakes." in note.key else None,
                sentence(note),
            ]
        )
        return joined([Line(words, scrolls=long_numbers) if long_numbers else Text(words), *lines])

    samples = [table_of({n.x: task.x[0], n.y: task.y}, totalled=False)] if len(task.x) == 1 else []
    return Description(
        task,
        Text(sentence(task.question)),
        (*map(displayed, task.question.formulas), *samples),
        tuple(_prompt(task.kind, field) for field in task.fields),
        tuple(map(explained, task.hints)),
        tuple(map(explained, task.solution)),
    )


def numbered(kind: str, number: int) -> Description:
    return _numbered(kind, number, current_texts().language)


def on_own_data(x: Sequence[str], y: Sequence[str]) -> Description:
    """Raises InputError if the samples will not do."""
    return _on_own_data(tuple(x), tuple(y), current_texts().language)


@lru_cache(maxsize=128)
def _numbered(kind: str, number: int, language: str) -> Description:
    with speaking(language):
        return describe(exercise(kind, number))


@lru_cache(maxsize=64)
def _on_own_data(x: tuple[str, ...], y: tuple[str, ...], language: str) -> Description:
    with speaking(language):
        return describe(own_exercise(x, y), long_numbers=True)
