"""What surrounds every page: the menu, the buttons beside it, the question above and the way on below."""

from functools import cache
from pathlib import Path

import streamlit as st

from lsq_ui import settings
from lsq_ui.boards.pages import page_names, script_of, title_of
from lsq_ui.boards.values import BoardError
from lsq_ui.catalogue import LANGUAGES, current_texts, speaking, t, texts_in
from lsq_ui.lab import session
from lsq_ui.lab.dialogs import show_open_dialog
from lsq_ui.lecture import BEATS, Beat

FOLDER = Path(__file__).parent
MENU = "lsq_menu"


@cache
def _styles() -> str:
    return f"<style>{(FOLDER / 'streamlit.css').read_text(encoding='utf-8')}</style>"


@cache
def _icon() -> str:
    return (FOLDER / "icon.svg").read_text(encoding="utf-8")


def language() -> str:
    """The link's, else the browser's if the lab speaks it."""
    spoken = (st.context.locale or "").partition("-")[0]
    return str(session.view()[settings.lang] or (spoken if spoken in LANGUAGES else "en"))


def run(order: list[str]) -> None:
    """Shows the page in the address. Every script in pages/ is one: these first, then any others."""
    others = [name for name in page_names() if name not in order]
    with speaking(language()):
        pages = {name: _page(name, first=name == order[0]) for name in [*order, *others]}
        embedded = session.view()[settings.embed]
        shown = st.navigation(list(pages.values()), position="hidden" if embedded else "top")
        name = shown.url_path or order[0]
        st.session_state[MENU] = name, list(pages)
        st.set_page_config(f"{shown.title} · {t('shell.product')}", _icon(), layout="wide")
        st.logo(_icon())
        st.html(_styles())
        with st.container(
            key="tools", horizontal=True, gap=None, vertical_alignment="center", width="content"
        ):
            with st.container(key="unseen", width=1):
                session.connect(name, language())
                # For the lecture and the boards to click. st.switch_page would leave two entries for Back.
                for each, page in () if _opening() else pages.items():
                    st.container(key=f"open-{each}").page_link(page)
            if not (embedded or _opening()):
                _tools()
        show_open_dialog(pages)
        with st.container(key="page"):
            try:
                shown.run()
            except BoardError as mistake:
                st.error(str(mistake))
                raise


def _opening() -> bool:
    """A session's first run leaves out what the page can show without. The browser's reply starts another."""
    return MENU in st.session_state and not session.session().has_report


def _page(name: str, first: bool) -> st.Page:
    return st.Page(script_of(name), title=title_of(name), url_path=None if first else name, default=first)


def _beat() -> Beat | None:
    view, (page, _) = session.view(), st.session_state[MENU]
    beats = (
        beat
        for beat in BEATS
        if view[settings.present] and (beat.name, beat.page) == (view[settings.beat], page)
    )
    return next(beats, None)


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
    if session.view()[settings.present]:
        _tool("previous-beat", t("shell.previous_beat"), "chevron_left")
        st.text(f"{BEATS.index(beat) + 1} / {len(BEATS)}" if (beat := _beat()) else "")
        _tool("next-beat", t("shell.next_beat"), "chevron_right")
        _tool("fullscreen", t("shell.fullscreen"), "open_in_full")
    following = LANGUAGES[(LANGUAGES.index(language()) + 1) % len(LANGUAGES)]
    name = texts_in(following)("shell.language_name")
    st.button(name, "language", type="tertiary", on_click=session.change, kwargs={"lang": following})
    _tool("theme", t("shell.theme"), "contrast")
    _tool("share", t("shell.share.title"), "link")
    _tool("present", t("shell.present"), "co_present")
    _tool("keys", t("shell.keys.title"), "help")


def heading(question: str, hint: str = "") -> None:
    """The page's question, with something to try. In a lecture, its caption takes their place."""
    beat = _beat() if MENU in st.session_state else None
    title = t(f"lecture.{beat.caption}") if beat and beat.caption else question
    remark = f" :small[:gray[{t('lecture.on_example')}]]" if session.session().on_example else ""
    with st.container(key="heading", gap=None):
        st.title(title + remark, anchor=False)
        if hint and not session.view()[settings.present]:
            st.markdown(hint)


def onward(takeaway: str) -> None:
    """What to remember, and a link to the next page: at the foot, and beside the heading of a wide screen."""
    view = session.view()
    if view[settings.present] or view[settings.embed]:
        return
    foot = st.container(
        key="onward", horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
    )
    top = st.container(key="shortcuts", horizontal=True, vertical_alignment="center", width="content")
    if _opening():
        return
    foot.markdown(f":primary[**{t('shell.takeaway')}**] {takeaway}", width="content")
    if MENU in st.session_state:
        page, names = st.session_state[MENU]
        following = names[(names.index(page) + 1) % len(names)]
        question = current_texts().entries.get(f"{following}.question", title_of(following))
        top.popover(t("shell.takeaway"), type="tertiary").markdown(takeaway)
        for place, name in ((foot, question), (top, title_of(following))):
            place.page_link(script_of(following), label=t("shell.next", question=name) + " →")
