"""The route's boards: what surrounds every question, and the summary at the end."""

from collections.abc import Iterable
from functools import lru_cache, reduce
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
from lsq_ui.guided.outline import END, TOPICS, Topic
from lsq_ui.guided.progress import HINT, reached, work_on
from lsq_ui.guided.questions import UNREAD
from lsq_ui.lessons.step import Place

LETTERS = {
    "x_bar": n.x_bar,
    "y_bar": n.y_bar,
    "by_w": n.Partial(n.E, n.w),
    "by_b": n.Partial(n.E, n.b),
}
"""What plain text cannot set."""


class Way:
    """The lesson as one screen sees it. A teacher's copy may lack some, and have other steps."""

    def __init__(self, place: Place) -> None:
        self.screen, self.is_first = place.screens[place.at], place.at == 0
        self.start, self.following = place.beats[0], place.beats[place.at + 1 :]
        self.beat_of = dict(zip(place.screens, place.beats, strict=True))
        self.questions = [screen for screen in self.beat_of if screen not in ("", END)]
        topics = {
            name: topic._replace(screens=tuple(each for each in self.questions if each in topic.screens))
            for name, topic in TOPICS.items()
        }
        # Where other steps lie between, it counts as the header does.
        is_plain = place.screens == (*self.questions, END)
        self.count = f"{place.at + 1}/{len(place.screens) - is_plain}" if self.screen != END else ""
        self.topics = {name: topic for name, topic in topics.items() if topic.screens}


@lru_cache(maxsize=100)
def board(place: Place, language: str) -> ui.Board:
    way = Way(place)
    with speaking(language):
        return ui.Board(_summary(way) if way.screen == END else _asking(way), height="content")


def _top(way: Way) -> list[Child]:
    return [
        ui.Button(
            t("guided.back"),
            action="previous-beat",
            icon="previous",
            icon_only=True,
            enabled=not way.is_first,
        ),
        Title(way.count, t(f"guided.{way.screen}.title"), [work_on(each).outcome for each in way.questions]),
        ui.Button(t("guided.leave"), action="leave-lesson", icon="close", icon_only=True),
    ]


def _go_to(beat: Operand) -> dict[ui.Setting, Operand]:
    return {settings.beat: beat, reached: beat}


def _asking(way: Way) -> ui.Part:
    name, following = way.screen, way.following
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
            when=way.is_first and _any(reached == each for each in following[1:]),
            data_does="resume",
        ),
        last=ui.Button(
            ui.Number(ui.where(work.done, t("guided.next"), t("guided.skip"))),
            sets={reached: following[0] if following else None},
            action="next-beat" if following else "leave-lesson",
            data_does="next",
            data_ready=work.done,
        ),
    )
    ask = ui.Text(words("ask"), when=is_open if question.check else True)
    return Quiz(_top(way), screen.picture, ask, question.control, replies, buttons, name=name)


def _any(conditions: Iterable[ui.Value]) -> ui.Value:
    return reduce(or_, conditions, as_value(False))


def _mastered(topic: Topic) -> ui.Value:
    return reduce(and_, (work_on(name).mastered for name in topic.screens))


def _to_revisit(name: str, topic: Topic, way: Way) -> ui.Part:
    works = {screen: work_on(screen) for screen in topic.screens}
    afresh = {key: value for work in works.values() for key, value in work.cleared(work.mastered).items()}
    first_missed = ui.first((way.beat_of[screen], ~work.mastered) for screen, work in works.items())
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


def _summary(way: Way) -> ui.Part:
    count, helped = (
        sum((ui.where(work_on(name).outcome == outcome, 1, 0) for name in way.questions), as_value(0))
        for outcome in ("mastered", "solved")
    )
    mastered = (
        tag("li", t(f"guided.topic.{name}"), when=_mastered(topic), data_mastered=name)
        for name, topic in way.topics.items()
    )
    some, everything = _any(map(_mastered, way.topics.values())), count == len(way.questions)
    forgotten = {key: value for name in way.questions for key, value in work_on(name).cleared().items()}
    learned = ui.Column(
        ui.Text(t("guided.end.count"), count=count, helped=helped, total=len(way.questions), style="strong"),
        ui.Heading(ui.Span(t("guided.end.mastered"), style="good"), when=some),
        tag("ul", *mastered, css="points", when=some),
        ui.Text(t("guided.end.recap")),
    )
    buttons = Buttons(
        ui.Button(t("guided.end.again"), sets={**forgotten, **_go_to(way.start)}, data_does="again"),
        last=ui.Button(t("guided.next"), action="next-beat", style="primary")
        if way.following
        else ui.Button(t("guided.end.explore"), action="leave-lesson", style="primary"),
    )
    return Quiz(
        _top(way),
        learned,
        ui.Heading(t("guided.end.revisit"), when=~everything),
        ui.Text(t("guided.end.nothing_left"), when=everything),
        *(_to_revisit(name, topic, way) for name, topic in way.topics.items()),
        ui.Text(t("practice.kept_here"), style="quiet"),
        buttons,
        name=END,
    )
