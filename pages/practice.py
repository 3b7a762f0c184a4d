"""Practice: exercises to do by hand, one at a time or as a worksheet to print."""

from functools import partial

import streamlit as st

import lsq_ui as ui
from lsq_core import InputError
from lsq_core.practice import KINDS, OPTIONAL_KINDS
from lsq_ui import lab, settings, t
from lsq_ui.catalogue import current_texts
from lsq_ui.figures.paper import Line, Numbered, Sign, Small, Statement
from lsq_ui.practice import plots, printing
from lsq_ui.practice.attempt import Attempt, choose, forget, go_to, progress, turn
from lsq_ui.practice.description import OWN
from lsq_ui.practice.progress import Progress
from lsq_ui.practice.widgets import AnswerBoxes, choosing, refusal, row, whole_number, write
from lsq_ui.practice.worksheet import Worksheet


def exercises() -> None:
    done, kind = progress(), lab.view()[settings.exercise]
    presenting = lab.view()[settings.present]
    try:
        attempt, reason = Attempt.in_view(), ""
    except InputError as error:
        attempt, reason = None, current_texts().error(error)

    with st.container(horizontal=True, gap=12):
        if not presenting:
            with st.container(key="wide-only-kinds", width=205):
                list_of_kinds(done, kind)
                worksheet_and_progress("wide")
        left, right = st.container().columns(2, gap=12)
    with left, st.container(key="panel-task", border=True, height="stretch", gap="xsmall"):
        title_and_number(done, kind, presenting)
        if attempt is None:
            write(reason)
        elif attempt.task.is_dragged:
            drag_challenge(attempt)
        else:
            typed_exercise(attempt, presenting)
        if kind == OWN:
            st.button(t("practice.enter_data"), "enter-data", on_click=lab.go, args=["data"])
    if attempt:
        with right, st.container(gap=12, height="stretch"):
            help_panel(attempt, presenting)
            picture(attempt, presenting)
    if not presenting:
        with st.container(key="narrow-only-worksheet", gap="xsmall"):
            worksheet_and_progress("narrow")


def list_of_kinds(done: dict[str, Progress], chosen: str) -> None:
    with st.container(key="menu", gap=3):
        for kind, each in done.items():
            name = t(f"practice.kind.{kind}")
            label = f":primary[**{name}**]" if kind == chosen else name
            st.button(
                f"{label} :green[✓\u00a0{len(each.solved)}]" if each.solved else label,
                f"kind-{kind}",
                type="secondary" if kind == chosen else "tertiary",
                size="medium",
                width="stretch",
                on_click=choose,
                args=[kind],
            )


def worksheet_and_progress(screen: str) -> None:
    opens = partial(lab.change, worksheet=True)
    st.button(
        t("practice.sheet.open"),
        f"worksheet-{screen}",
        icon=":material/print:",
        width="stretch",
        on_click=opens,
    )
    with st.container(gap=None):
        write(Small(t("practice.kept_here")))
        if st.button(f":primary[{t('practice.forget')}]", f"forget-{screen}", type="tertiary"):
            st.dialog(t("practice.forget_sure"))(confirm_forgetting)()


def confirm_forgetting() -> None:
    if st.button(t("practice.forget"), "forget-all", type="primary", on_click=forget):
        st.rerun()


def title_and_number(done: dict[str, Progress], kind: str, presenting: bool) -> None:
    def with_tally(kind: str) -> str:
        solved = done[kind].solved
        return t(f"practice.kind.{kind}") + (f" ✓ {len(solved)}" if solved else "")

    number = lab.view()[settings.number]
    with row(key="title"):
        if not presenting:
            with st.container(key="wide-only-title"):
                st.markdown(f"**{t(f'practice.kind.{kind}')}**")
        with st.container(key="kinds" if presenting else "narrow-only-kinds"):
            menu = choosing("kind", {each: with_tally(each) for each in done}, kind, choose)
            st.selectbox(t("practice.kinds"), label_visibility="collapsed", filter_mode=None, **menu)
        if kind == OWN:
            return
        with row(key="icons-paging", width="content", wrap=False, gap=None):
            write(Sign("✓", t("practice.solved"), "right") if number in done[kind].solved else None, width=14)
            arrow = partial(st.button, type="tertiary", on_click=turn)
            arrow(
                t("practice.previous"),
                "previous",
                icon=":material/chevron_left:",
                args=[-1],
                disabled=number <= 1,
            )
            whole_number(settings.number, t("practice.number"), go_to)
            arrow(t("practice.next"), "key-N", icon=":material/chevron_right:", args=[1])
    with st.container(gap=None):
        refusal(settings.number, t("practice.number"))
        latest = next(iter(done[kind].drafts), None)
        if latest and not latest.is_blank and latest.number not in (number, *done[kind].solved):
            label = t("practice.resume", number=latest.number)
            st.button(f":primary[{label}]", "resume", type="tertiary", on_click=go_to, args=[latest.number])


def typed_exercise(attempt: Attempt, presenting: bool) -> None:
    task, boxes = attempt.task, AnswerBoxes(attempt)
    write(Statement(task.task, Line(*task.given, scrolls=attempt.kind == OWN)))
    with st.container(key="form-answers", gap=10):
        boxes.show()
        with row(gap="small", wrap=False):
            moves_on = attempt.solved and attempt.kind != OWN
            st.button(
                t("practice.next" if moves_on else "practice.check"),
                "submit",
                type="primary",
                on_click=boxes.submit,
            )
            asks_number = not (task.prompts[0].options or task.prompts[0].is_shape)
            if presenting:  # a projector cannot scroll
                write(*attempt.feedback, role="status")
            elif asks_number and not moves_on:
                write(Small(t("practice.format")))
    if not presenting:
        write(*attempt.feedback, role="status")


def drag_challenge(attempt: Attempt) -> None:
    write(Statement(attempt.task.task))
    board = plots.challenge(attempt.task, attempt.revealed)
    board.show(f"challenge-{attempt.key}", edited=attempt.draft.moved, on_edit=attempt.move)
    with row(wrap=False):
        write(*attempt.feedback, role="status")
        if attempt.solved:
            st.button(t("practice.next"), "submit", type="primary", on_click=turn, args=[1])


def help_panel(attempt: Attempt, presenting: bool) -> None:
    hints, level = len(attempt.task.hints), attempt.level
    title = {"": "stuck", "hint": "hints", "solution": "worked_solution"}[attempt.aid]
    with st.container(key="panel-help", border=True, gap="xsmall"):
        with row(wrap=False):
            st.markdown(f"**{t(f'practice.{title}')}**", width="stretch")
            hint = f"{t('practice.hint')} {min(level, hints)}/{hints}"
            st.button(hint, "key-H", disabled=level >= hints, on_click=attempt.more_help)
            everything = partial(lab.change, help=attempt.most_help)
            st.button(
                t("practice.solution"), "solution", disabled=level == attempt.most_help, on_click=everything
            )
            if level:
                with row(key="icons-help", width="content"):
                    nothing = partial(lab.change, help=0)
                    st.button(
                        t("practice.hide"), "hide", icon=":material/close:", type="tertiary", on_click=nothing
                    )
        about = t(f"practice.about.{attempt.task.exercise.kind}")
        with st.container(gap=None):
            write(Numbered(*attempt.notes) if level else Small(about), role="log")
            # PageDown and PageUp move through the hints and then the solution.
            ui.Board(ui.Steps(*({settings.help: each} for each in range(attempt.most_help + 1)))).show(
                "steps"
            )
        if presenting and level:
            return
        page, _ = plots.destination(attempt.task.exercise)
        label = t(f"practice.open_{page if page in ('matrix', 'derivation') else 'plot'}")
        st.button(
            f":primary[{label} :material/chevron_right:]",
            "open",
            size="small",
            type="tertiary",
            on_click=open_in_lab,
            args=[attempt, t("practice.opened")],
        )


def open_in_lab(attempt: Attempt, notice: str) -> None:
    page, changes = plots.destination(attempt.task.exercise)
    data = attempt.draft.moved or attempt.task.data
    if data and attempt.kind != OWN:
        lab.load(data, **changes)
        st.toast(notice, duration="long")
    lab.go(page, **changes)


def picture(attempt: Attempt, presenting: bool) -> None:
    task = attempt.task
    if presenting and attempt.aid:
        return
    if task.is_dragged:
        with st.container(key="panel-samples", border=True):
            write(Statement(*map(Line, task.given)))
    elif len(task.exercise.x) == 1:
        plots.picture(task, attempt.draft.answers, attempt.revealed, tidy=attempt.kind != OWN).show("picture")


def worksheet() -> None:
    view = lab.view()
    without, also = view[settings.without].split(","), view[settings.also].split(",")
    kinds = tuple(kind for kind in KINDS if (kind in also if kind in OPTIONAL_KINDS else kind not in without))
    sheet = Worksheet(view[settings.series], kinds, view[settings.paper] == "key", current_texts().language)
    count = view[settings.variants]

    order, preview = st.columns([1, 2], gap=12)
    with order, st.container(key="panel-order", border=True, gap="xsmall"):
        back = partial(lab.change, worksheet=False)
        st.button(
            f":primary[:material/chevron_left: {t('practice.sheet.back')}]",
            "back",
            type="tertiary",
            on_click=back,
        )
        names = {kind: t(f"practice.kind.{kind}") for kind in KINDS}
        included = choosing("included", names, list(kinds), include)
        st.pills(t("practice.sheet.include"), selection_mode="multi", wrap=True, **included)
        numbers = {
            settings.series: t("practice.sheet.number"),
            settings.variants: t("practice.sheet.variants"),
        }
        with row(gap="small"):
            for setting, label in numbers.items():
                whole_number(setting, label)
        with st.container():
            for setting, label in numbers.items():
                refusal(setting, label)
        papers = {each: t(f"practice.sheet.{each}") for each in settings.paper.choices}
        paper = choosing("paper", papers, view[settings.paper], lambda paper: lab.change(paper=paper))
        st.segmented_control(t("practice.sheet.paper"), required=True, label_visibility="collapsed", **paper)
        buttons, status = row(), st.container()

    if not kinds:
        status.warning(t("practice.sheet.none"))
        return
    with preview, st.container(gap=None):
        printing.preview(sheet, count)
        unseen = st.empty()
    with status:
        write(Small(t("practice.sheet.explain")))
        ready = printing.hold_the_rest(sheet, count, unseen)
    with buttons:
        st.button(
            t("practice.sheet.print"),
            "print",
            type="primary",
            icon=":material/print:",
            disabled=not ready,
            on_click=lab.act,
            args=["print"],
        )
        st.download_button(
            t("practice.sheet.download"),
            printing.download(sheet, count),
            f"worksheet-{sheet.number}-{view[settings.paper]}.html",
            "text/html",
            key="download",
            icon=":material/download:",
            on_click="ignore",
        )


def include(kinds: list[str]) -> None:
    lab.change(
        without=",".join(kind for kind in KINDS if kind not in (*kinds, *OPTIONAL_KINDS)),
        also=",".join(kind for kind in OPTIONAL_KINDS if kind in kinds),
    )


if __name__ == "__main__":
    lab.heading(t("practice.question"), t("practice.try"))
    if lab.view()[settings.worksheet]:
        worksheet()
    else:
        exercises()
    lab.onward(t("practice.takeaway"))
