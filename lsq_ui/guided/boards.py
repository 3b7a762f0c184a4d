"""The route's boards: what surrounds every question, and the summary at the end."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import and_, or_

import lsq_ui as ui
from lsq_core import notation as n
from lsq_ui import settings, t
from lsq_ui.boards.parts import Child, tag
from lsq_ui.boards.values import Operand, as_value
from lsq_ui.catalogue import speaking
from lsq_ui.figures.paper import Remark
from lsq_ui.figures.quiz import Buttons, InTheLab, Quiz, Title
from lsq_ui.guided import screens
from lsq_ui.guided.outline import END, SCREENS, TOPICS, Topic
from lsq_ui.guided.progress import HINT, reached, work_on
from lsq_ui.guided.questions import UNREAD

LETTERS = {
    "x_bar": n.x_bar,
    "y_bar": n.y_bar,
    "by_w": n.Partial(n.E, n.w),
    "by_b": n.Partial(n.E, n.b),
}
"""What plain text cannot set."""


@cache
def board(name: str, language: str) -> ui.Board:
    with speaking(language):
        return ui.Board(_summary() if name == END else _asking(name), height="content")


def _top(name: str) -> list[Child]:
    index = [*SCREENS, END].index(name)
    place = f"{index + 1}/{len(SCREENS)}" if name != END else ""
    return [
        ui.Button(
            t("guided.back"), action="previous-beat", icon="previous", icon_only=True, enabled=index > 0
        ),
        Title(place, t(f"guided.{name}.title"), [work_on(each).outcome for each in SCREENS]),
        ui.Button(t("guided.leave"), action="leave-lesson", icon="close", icon_only=True),
    ]


def _go_to(screen: Operand) -> dict[ui.Setting, Operand]:
    return {settings.beat: screen, reached: screen}


def _asking(name: str) -> ui.Part:
    work = work_on(name)
    screen: screens.Screen = getattr(screens, name)(work)
    question, is_open = screen.question, ~work.done

    def words(key: str) -> ui.Part:
        letters = {letter: ui.Inline(tree) for letter, tree in LETTERS.items()}
        return ui.Words(t(f"guided.{name}.{key}"), **letters, **screen.fields)

    def reply(key: str, *said: Child) -> ui.Part:
        remark = Remark(*said, tone="close" if key in (HINT, UNREAD) else "wrong")
        return tag("div", remark, when=is_open & (work.reply == key))

    praise = ui.Span(t("guided.right"), style="good", when=work.outcome != "shown")
    replies = tag(
        "div",
        reply(HINT, ui.Span(t("guided.hint_is"), style="strong"), screen.hint or words("hint")),
        *(reply(key, reason) for key, reason in question.reasons.items()),
        tag("div", Remark(praise, words("tell"), tone="right"), when=work.done),
        role="status",
    )
    following = [*SCREENS, END][SCREENS.index(name) + 1]
    check = question.check and ui.Button(
        t("practice.check"), sets=question.check, style="primary", when=is_open, data_does="check"
    )
    buttons = Buttons(
        check or None,
        ui.Button(t("practice.hint"), sets=work.hinted(), when=is_open, data_does="hint"),
        ui.Button(
            t("guided.show"),
            sets={**work.shown(), **question.solution},
            when=work.outcome == "helped",
            data_does="show",
        ),
        ui.Button(
            t("guided.resume"),
            sets={settings.beat: reached},
            when=name == SCREENS[0] and _any(reached == each for each in [*SCREENS[2:], END]),
            data_does="resume",
        ),
        last=ui.Button(
            ui.Number(ui.where(work.done, t("guided.next"), t("guided.skip"))),
            sets={reached: following},
            action="next-beat",
            data_does="next",
            data_ready=work.done,
        ),
    )
    ask = ui.Text(words("ask"), when=is_open if question.check else True)
    return Quiz(_top(name), screen.picture, ask, question.control, replies, buttons, name=name)


def _any(conditions: Iterable[ui.Value]) -> ui.Value:
    return reduce(or_, conditions)


def _mastered(topic: Topic) -> ui.Value:
    return reduce(and_, (work_on(name).mastered for name in topic.screens))


def _to_revisit(name: str, topic: Topic) -> ui.Part:
    works = {screen: work_on(screen) for screen in topic.screens}
    afresh = {key: value for work in works.values() for key, value in work.cleared(work.mastered).items()}
    first_missed = ui.first((screen, ~work.mastered) for screen, work in works.items())
    outside = {settings.lesson: "", settings.beat: ""}
    practice = ui.Link(t("shell.page.practice"), "practice", {**outside, settings.exercise: topic.exercise})
    retry = ui.Button(t("guided.end.retry"), sets={**afresh, **_go_to(first_missed)}, data_does="retry")
    return tag(
        "div",
        ui.Link(t(f"guided.topic.{name}"), topic.page, {**outside, **topic.view}),
        ui.Bar(InTheLab(practice), retry),
        css="bar spread",
        when=~_mastered(topic),
        data_revisit=name,
    )


def _summary() -> ui.Part:
    count, helped = (
        sum((ui.where(work_on(name).outcome == outcome, 1, 0) for name in SCREENS), as_value(0))
        for outcome in ("mastered", "solved")
    )
    mastered = (
        tag("li", t(f"guided.topic.{name}"), when=_mastered(topic), data_mastered=name)
        for name, topic in TOPICS.items()
    )
    some, everything = _any(map(_mastered, TOPICS.values())), count == len(SCREENS)
    forgotten = {key: value for name in SCREENS for key, value in work_on(name).cleared().items()}
    learned = ui.Column(
        ui.Text(t("guided.end.count"), count=count, helped=helped, total=len(SCREENS), style="strong"),
        ui.Heading(ui.Span(t("guided.end.mastered"), style="good"), when=some),
        tag("ul", *mastered, css="points", when=some),
        ui.Text(t("guided.end.recap")),
    )
    buttons = Buttons(
        ui.Button(t("guided.end.again"), sets={**forgotten, **_go_to(SCREENS[0])}, data_does="again"),
        last=ui.Button(t("guided.end.explore"), action="leave-lesson", style="primary"),
    )
    return Quiz(
        _top(END),
        learned,
        ui.Heading(t("guided.end.revisit"), when=~everything),
        ui.Text(t("guided.end.nothing_left"), when=everything),
        *(_to_revisit(name, topic) for name, topic in TOPICS.items()),
        ui.Text(t("practice.kept_here"), style="quiet"),
        buttons,
        name=END,
    )
