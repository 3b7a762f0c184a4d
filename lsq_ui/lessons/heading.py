"""What stands above a step's view: its caption and its question."""

from lsq_ui import settings
from lsq_ui.boards.parts import Part, tag
from lsq_ui.boards.values import Operand
from lsq_ui.catalogue import t
from lsq_ui.figures.caption import Caption, WithFormulas
from lsq_ui.figures.controls import Button
from lsq_ui.figures.text import Span
from lsq_ui.lessons.step import Question, Step, said


def _options(question: Question) -> Part:
    answered = settings.answer > 0
    buttons = []
    for number, option in enumerate(question.options, 1):
        chosen = settings.answer == number
        verdict = None
        if number == question.right:
            verdict = Span(t("lecture.right"), style="good", when=answered)
        elif question.right:
            verdict = Span(t("lecture.wrong"), style="bad", when=chosen)
        label = tag(
            "span", tag("b", chr(ord("A") + number - 1)), " ", WithFormulas(said(option)), " ", verdict
        )
        buttons.append(Button(label, sets={settings.answer: number}, pressed=chosen, data_option=str(number)))
    return tag("div", *buttons, css="bar options", role="group", aria_label=t("lecture.options"))


def step_heading(step: Step, otherwise: str, when: Operand = True) -> Part:
    """`otherwise` stands in for a caption that it lacks."""
    remark = tag("small", " ", t("lecture.on_example"), css="on-example") if step.needs is not None else None
    options = _options(step.question) if step.question else None
    return Caption(said(step.caption) or otherwise, remark, options, when=when)
