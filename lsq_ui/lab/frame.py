"""What surrounds every page: the menu, the buttons beside it, the question above and the way on below."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st

from lsq_ui import settings
from lsq_ui.boards.board import Board
from lsq_ui.boards.pages import page_names, script_of, title_of
from lsq_ui.boards.values import BoardError
from lsq_ui.catalogue import LANGUAGES, current_texts, speaking, t, texts_in
from lsq_ui.lab import session
from lsq_ui.lab.dialogs import show_open_dialog
from lsq_ui.lessons import draft
from lsq_ui.lessons.built_in import BUILT_IN
from lsq_ui.lessons.heading import step_heading
from lsq_ui.lessons.lesson import OWN, Lesson
from lsq_ui.lessons.step import Step

FOLDER = Path(__file__).parent
MENU = "lsq_menu"


@cache
def _icon() -> str:
    return (FOLDER / "icon.svg").read_text(encoding="utf-8")


def language() -> str:
    """The link's, else the browser's if the lab speaks it."""
    spoken = (st.context.locale or "").partition("-")[0]
    return str(session.view()[settings.lang] or (spoken if spoken in LANGUAGES else "en"))


def run(order: list[str]) -> None:
    """Shows the page in the address. Every script in pages/ is one: these first, then any others."""
    session.begin_run()
    others = [name for name in page_names() if name not in order]
    with speaking(language()):
        pages = {name: _page(name, first=name == order[0]) for name in [*order, *others]}
        has_header = session.session().has_report and not session.view()[settings.embed]
        shown = st.navigation(list(pages.values()), position="top" if has_header else "hidden")
        name = shown.url_path or order[0]
        st.session_state[MENU] = name, list(pages)
        st.set_page_config(f"{shown.title} · {t('shell.product')}", _icon(), layout="wide")
        if has_header:
            st.logo(_icon())
        with st.container(
            key="tools", horizontal=True, gap=None, vertical_alignment="center", width="content"
        ):
            unseen = st.container(key="unseen", width=1)
            with unseen:
                session.connect(name, language())
                # For the lecture and the boards to click. st.switch_page would leave two entries for Back.
                for page in () if _opening() else pages.values():
                    st.page_link(page)
            if has_header:
                _tools()
        show_open_dialog(name, pages)
        with st.container(key="page"):
            try:
                if (step := _step()) and step.board:
                    if step.caption or step.question:
                        heading("")
                    step.board().show()
                else:
                    shown.run()
            except BoardError as mistake:
                st.error(str(mistake))
                raise
        with unseen:
            session.listen(name, language())


def _opening() -> bool:
    """A session's first run leaves out what the page can show without. The browser's reply starts another."""
    return MENU in st.session_state and not session.session().has_report


def _page(name: str, first: bool) -> st.Page:
    return st.Page(script_of(name), title=title_of(name), url_path=None if first else name, default=first)


def _lesson() -> Lesson:
    view = session.view()
    if view[settings.lesson] == OWN:
        return draft.current()[0]
    return BUILT_IN.get(view[settings.lesson] or ("lecture" if view[settings.present] else ""), Lesson())


def _step() -> Step | None:
    """The step on show, if any. A link may name just the lesson."""
    view, clicks = session.view(), _lesson().clicks
    step = clicks.get(view[settings.beat] or (next(iter(clicks), "") if view[settings.lesson] else ""))
    return step if step and MENU in st.session_state and step.page == st.session_state[MENU][0] else None


def _tool(action: str, label: str, icon: str) -> None:
    st.button(
        label,
        f"tool-{action}",
        icon=f":material/{icon}:",
        type="tertiary",
        on_click=session.act,
        args=[action],
    )


def _tools() -> None:
    presenting, step = session.view()[settings.present], _step()
    if presenting or (step and not step.screen):
        _tool("previous-beat", t("shell.previous_beat"), "chevron_left")
        names = list(_lesson().clicks)
        st.text(f"{names.index(step.name) + 1} / {len(names)}" if step else "")
        _tool("next-beat", t("shell.next_beat"), "chevron_right")
    if presenting:
        _tool("fullscreen", t("shell.fullscreen"), "open_in_full")
    following = LANGUAGES[(LANGUAGES.index(language()) + 1) % len(LANGUAGES)]
    name = texts_in(following)("shell.language_name")
    st.button(name, "language", type="tertiary", on_click=session.change, kwargs={"lang": following})
    _tool("theme", t("shell.theme"), "contrast")
    _tool("share", t("shell.share.title"), "link")
    _tool("lesson", t("shell.lesson.title"), "playlist_add")
    _tool("present", t("shell.present"), "co_present")
    _tool("keys", t("shell.keys.title"), "help")


def heading(question: str, hint: str = "") -> None:
    """The page's question, with something to try. In a lesson, the step's caption takes their place."""
    step = _step()
    with st.container(key="heading", gap=None):
        if step and (step.caption or step.question):
            Board(step_heading(step, question), height="content").show("caption")
            return
        st.title(question, anchor=False)
        if hint and not session.view()[settings.present]:
            st.markdown(hint)


def onward(takeaway: str, also: Callable[[str], None] | None = None) -> None:
    """What to remember, and a link to the next page: at the foot, and beside the heading of a wide screen.

    `also` draws one more button in each place, under the key that it is given.
    """
    view = session.view()
    if view[settings.present] or view[settings.lesson] or view[settings.embed] or _opening():
        return
    foot = st.container(
        key="onward", horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
    )
    top = st.container(key="shortcuts", horizontal=True, vertical_alignment="center", width="content")
    foot.markdown(f":primary[**{t('shell.takeaway')}**] {takeaway}", width="content")
    if also:
        for key, place in (("also-foot", foot), ("also-top", top)):
            with place:
                also(key)
    if MENU in st.session_state:
        page, names = st.session_state[MENU]
        following = names[(names.index(page) + 1) % len(names)]
        question = current_texts().entries.get(f"{following}.question", title_of(following))
        top.popover(t("shell.takeaway"), type="tertiary").markdown(takeaway)
        for place, name in ((foot, question), (top, title_of(following))):
            place.page_link(script_of(following), label=t("shell.next", question=name) + " →")
