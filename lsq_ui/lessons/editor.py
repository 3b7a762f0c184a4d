"""The dialog in which a lecturer builds a lesson from the views on screen."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from zlib import crc32

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from lsq_core import InputError, derivations
from lsq_core.limits import MAX_CAPTION, MAX_DRAGGED_POINTS, MAX_OPTIONS
from lsq_ui.boards.board import Board
from lsq_ui.boards.dataset import Dataset
from lsq_ui.boards.pages import title_of
from lsq_ui.catalogue import current_texts, t
from lsq_ui.data.upload import release_uploads
from lsq_ui.figures.caption import WithFormulas, unreadable_formulas
from lsq_ui.figures.sheet.line import line_labels
from lsq_ui.figures.text import Text
from lsq_ui.lab import session
from lsq_ui.lab.messages import explained, plain
from lsq_ui.lab.offline import obstacle, offline_file, steps_left_out
from lsq_ui.lab.work import deferred
from lsq_ui.lessons import draft
from lsq_ui.lessons.built_in import BUILT_IN
from lsq_ui.lessons.file import copy_of, read_lesson
from lsq_ui.lessons.lesson import NO_STEP, OWN, Lesson
from lsq_ui.lessons.step import LINES, Question, Step, Wording, said

CHOSEN, REFUSAL, ADDED, OPENED, RERUN = (
    f"lsq_lesson_{name}" for name in ("chosen", "refusal", "added", "opened", "rerun")
)
state = st.session_state


def _attempt(action: Callable[..., object], *args: object) -> None:
    """For callbacks. A refusal changes nothing, and is shown."""
    state[REFUSAL], state[RERUN] = None, True
    try:
        action(*args)
    except InputError as error:
        state[REFUSAL] = error


def _button(
    name: str,
    icon: str,
    action: Callable[..., object],
    *args: object,
    disabled: bool = False,
    main: bool = False,
) -> None:
    st.button(
        t(f"lesson.{name}"),
        f"lesson-{name}",
        icon=f":material/{icon}:",
        type="primary" if main else "secondary",
        disabled=disabled,
        on_click=_attempt,
        args=[action, *args],
    )


def _lesson() -> Lesson:
    return draft.current()[0]


def _chosen() -> int:
    return min(int(state.get(CHOSEN, len(_lesson().steps))), len(_lesson().steps) - 1)


def _set_steps(steps: list[Step], chosen: int) -> None:
    draft.change(replace(_lesson(), steps=steps))
    state[CHOSEN] = max(chosen, 0)


def _add(step: Step) -> None:
    steps = [*_lesson().steps, step]
    _set_steps(steps, len(steps) - 1)
    state[ADDED] = state.get(ADDED, 0) + 1


def _put(*replacement: Step, at: int | None = None) -> None:
    """Takes the chosen step out, and puts this in its place or at another."""
    steps, place = list(_lesson().steps), _chosen() if at is None else at
    if 0 <= place < len(steps):
        del steps[_chosen()]
        _set_steps([*steps[:place], *replacement, *steps[place:]], place)


def _move(by: int) -> None:
    _put(_lesson().steps[_chosen()], at=_chosen() + by)


def _take_view(view: Step) -> None:
    old = _lesson().steps[_chosen()]
    through = (
        old.through if view.page == old.page and view.line in LINES[: LINES.index(old.last_line)] else ""
    )
    _put(replace(view, caption=old.caption, question=old.question, name=old.name, through=through))


def _present(index: int) -> None:
    draft.change(_lesson())
    session.change(beat=NO_STEP)  # so that the step on show is entered afresh too
    session.change(lesson=OWN, beat=_lesson().steps[index].clicks(index + 1)[0].name)
    session.act(session.CLOSE_DIALOG)


def _start_from(lesson: Lesson) -> None:
    draft.change(lesson)
    state[CHOSEN] = 0


def _open(key: str) -> None:
    if isinstance(file := state[key], UploadedFile):
        state[OPENED] = state.get(OPENED, 0) + 1
        release_uploads()
        _start_from(read_lesson(file.getvalue()))


def _as_typed(typed: str, before: Wording) -> Wording:
    """A text that was left alone keeps its other languages."""
    return before if typed == said(before) else typed


def _edited(step: Step, key: str) -> Step:
    """The step with what its form now says."""
    earlier = {said(option): option for option in step.question.options} if step.question else {}
    lines = (line.strip() for line in state[f"{key}-options"].splitlines())
    options, right = [earlier.get(line, line) for line in lines if line], state[f"{key}-right"] or None
    point, last = state[f"{key}-point"], state.get(f"{key}-through", step.last_line)
    if step.data and point > step.data.m:
        raise InputError("lesson.point", {"count": step.data.m})
    return replace(
        step,
        caption=_as_typed(state[f"{key}-caption"].strip(), step.caption),
        question=Question(options, right) if options or right else None,
        settings={**step.settings, "point": point},
        through="" if last == step.line else last,
        action="run" if state.get(f"{key}-run") else "" if step.action == "run" else step.action,
    )


def _form(step: Step, name: str, label: str, version: object, keep: Callable[[Step], None]) -> None:
    """Its boxes start afresh with each `version`."""
    key, question = f"{name}-{crc32(repr(version).encode())}", step.question
    with st.container(key=f"lesson-{name}"), st.form(key, border=False):
        st.text_input(
            label,
            said(step.caption),
            MAX_CAPTION,
            f"{key}-caption",
            placeholder=t("lesson.caption_example"),
        )
        if step.page == "derivation" and not step.board:
            lines, labels = LINES[LINES.index(step.line) :], _line_labels(current_texts().language)
            as_far_as = t("lesson.through", line=plain(labels[step.line]))
            st.selectbox(as_far_as, lines, lines.index(step.last_line), labels.__getitem__, f"{key}-through")
        if step.page == "descent" and not step.board:
            st.checkbox(t("lesson.run"), step.action == "run", f"{key}-run")
        with st.expander(t("lesson.question"), bool(question)):
            options = "\n".join(map(said, question.options)) if question else ""
            st.text_area(t("lesson.options"), options, key=f"{key}-options")
            left, right = st.columns(2, vertical_alignment="bottom")
            left.selectbox(
                t("lesson.right"),
                range(MAX_OPTIONS + 1),
                (question and question.right) or 0,
                lambda number: chr(ord("A") + number - 1) if number else t("lesson.vote"),
                f"{key}-right",
            )
            point = int(step.settings.get("point", 0))
            right.number_input(t("lesson.point"), min_value=0, value=point, key=f"{key}-point")
        st.form_submit_button(
            t(f"lesson.{name}"),
            key=f"lesson-{name}-submit",
            type="primary" if name == "add" else "secondary",
            on_click=_attempt,
            args=[lambda: keep(_edited(step, key))],
        )


@cache
def _line_labels(language: str) -> dict[str, str]:
    return line_labels(derivations().values())


def _label(number: int, step: Step) -> str:
    labels = _line_labels(current_texts().language)
    lines = " → ".join(dict.fromkeys([labels[step.line], labels[step.last_line]]))
    words = said(step.caption) or (lines if step.page == "derivation" else "")
    kind = step.name if step.board else title_of(step.page)
    if step.screen:
        kind, words = t("lesson.screen"), words or said(step.screen.title)
    return f"**{number}** :gray[{plain(kind)}] {plain(words)}"


def _steps(lesson: Lesson, view: Step | None) -> None:
    steps, chosen = lesson.steps, _chosen()
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        name, icon = ("present", "co_present") if lesson.presented else ("walk", "play_arrow")
        _button(name, icon, _present, 0, disabled=not steps, main=True)
        with st.container(key="icons-lesson", horizontal=True, gap="xsmall"):
            _button("up", "arrow_upward", _move, -1, disabled=chosen < 1)
            _button("down", "arrow_downward", _move, 1, disabled=chosen == len(steps) - 1)
            _button("delete", "delete", _put, disabled=not steps)
            for direction in ("undo", "redo"):
                _button(
                    direction, direction, draft.travel, direction, disabled=not draft.history()[direction]
                )
    if not steps:
        st.info(t("lesson.empty"))
        return
    labels = [_label(number, step) for number, step in enumerate(steps, 1)]
    st.container(key="lesson-steps", height=290 if len(steps) > 10 else "content", border=True).radio(
        t("lesson.steps"),
        range(len(steps)),
        format_func=labels.__getitem__,
        label_visibility="collapsed",
        **session.showing("lesson-step", chosen, lambda index: state.update({CHOSEN: index})),
    )
    step = steps[chosen]
    if "$" in said(step.caption):
        Board(Text(WithFormulas(said(step.caption))), height="content").show("caption-preview")
    for wording in (step.caption, *(step.question.options if step.question else ())):
        for formula in unreadable_formulas(said(wording)):
            st.warning(t("lesson.unreadable", formula=plain(formula)))
    _form(
        step,
        "edit",
        t("lesson.caption_of", number=chosen + 1),
        (chosen, draft.text(), current_texts().language),
        _put,
    )
    with st.container(horizontal=True, gap="xsmall"):
        _button("show", "visibility", _present, chosen)
        _button("take_view", "swap_horiz", _take_view, view, disabled=view is None)


def _exported(file: str, data: Dataset | None, language: str) -> str:
    return offline_file(data, language, read_lesson(file.encode()))


def _files(lesson: Lesson, view: Step | None) -> None:
    def rename(title: str) -> None:
        _attempt(draft.change, replace(_lesson(), title=title))

    def set_alone(alone: bool) -> None:
        _attempt(draft.change, replace(_lesson(), presented=not alone))

    title, language = said(lesson.title), current_texts().language
    st.text_input(t("lesson.name"), max_chars=MAX_CAPTION, **session.showing("lesson-title", title, rename))
    st.checkbox(t("lesson.alone"), **session.showing("lesson-alone", not lesson.presented, set_alone))
    stem = "-".join(re.findall(r"\w+", title))[:60] or "lesson"
    # Steps with no data of their own are about the lecturer's.
    data = view.data if view and not all(step.data for step in lesson.steps) else None
    exporting = deferred(_exported, draft.text(), data, language, size=len(draft.text()))
    refusal = obstacle()
    left_out = [] if refusal else steps_left_out(lesson)
    with st.container(horizontal=True, gap="xsmall"):
        for name, file, contents, possible in (
            ("save", f"{stem}.toml", draft.text(), bool(draft.text())),
            (
                "export",
                f"{stem}.html",
                exporting,
                not refusal and len(left_out) < len(lesson.steps),
            ),
        ):
            st.download_button(
                t(f"lesson.{name}"),
                contents,
                file,
                key=f"lesson-{name}",
                on_click="ignore",
                icon=":material/download:",
                disabled=not possible,
            )
    if refusal or left_out:
        st.warning(plain(refusal) or t("lesson.left_out", steps=", ".join(map(str, left_out))))
    st.text(t("lesson.kept"))
    st.markdown(f"**{t('lesson.start_from')}**")
    with st.container(horizontal=True, gap="xsmall"):
        _button("nothing", "draft", _start_from, Lesson())
        for name, built_in in BUILT_IN.items():
            st.button(
                said(built_in.title),
                f"lesson-from-{name}",
                on_click=_attempt,
                args=[lambda chosen: _start_from(copy_of(chosen)), name],
            )
        # Streamlit's uploader speaks only English. lab/files.js works it from this button.
        st.button(t("lesson.open"), "choose-file-lesson", icon=":material/folder_open:")
    key = f"lesson-file-{state.get(OPENED, 0)}"
    st.container(key="uploader-lesson").file_uploader(
        t("lesson.open"), key=key, on_change=_attempt, args=[_open, key]
    )


def editor(page: str, rows: int) -> None:
    """`rows` is the size of the data on screen."""
    # A dialog reruns alone, but only a whole run takes changes to the browser.
    if state.pop(RERUN, False):
        st.rerun()
    lesson, damage = draft.current()
    view = draft.step_showing(page, session.view()) if rows <= MAX_DRAGGED_POINTS else None
    notices = st.container(key="lesson-notices")
    if refusal := state.pop(REFUSAL, None) or damage:
        notices.error(explained(refusal))
    left, right = st.columns([5, 6], gap="medium")
    with left:
        with st.container(border=True):
            if view:
                _form(
                    view,
                    "add",
                    t("lesson.caption"),
                    (state.get(ADDED), page, view.line, view.settings.get("point")),
                    _add,
                )
            else:
                st.info(explained(InputError("lesson.rows", {"count": rows, "limit": MAX_DRAGGED_POINTS})))
        _files(lesson, view)
    with right:
        _steps(lesson, view)
