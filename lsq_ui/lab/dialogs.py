"""The share dialog and the list of keys. The browser says which is open, so a rerun leaves it so."""

from collections.abc import Collection
from urllib.parse import parse_qsl, urlencode, urlsplit

import streamlit as st

from lsq_core.limits import MAX_DRAGGED_POINTS
from lsq_ui import settings
from lsq_ui.boards.board import Board
from lsq_ui.boards.dataset import DATA_NAME
from lsq_ui.catalogue import current_texts, t
from lsq_ui.figures.layout import Column, Row
from lsq_ui.figures.share import KeyList, QrCode, ShareLink
from lsq_ui.figures.text import Text
from lsq_ui.lab import session
from lsq_ui.lab.offline import obstacle, offline_file


def show_open_dialog(page: str, pages: Collection[str]) -> None:
    match session.session().dialog:
        case {"name": "share", "link": link, "address": address, "rows": rows}:
            st.dialog(t("shell.share.title"), width=860, on_dismiss=_close)(_share)(link, address, rows)
        case {"name": "lesson", "rows": rows}:
            from lsq_ui.lessons.editor import editor

            st.dialog(t("shell.lesson.title"), width=1040, on_dismiss=_close)(editor)(page, rows)
        case {"name": "keys"}:
            st.dialog(t("shell.keys.title"), width=600, on_dismiss=_close)(_keys)(pages)


def _close() -> None:
    session.act(session.CLOSE_DIALOG)


def _keys(pages: Collection[str]) -> None:
    Board(KeyList(pages), height="content").show("keys-dialog")


def _without_data(link: str) -> str:
    """The same page and settings, on the example data."""
    url = urlsplit(link)
    following = {name for name, setting in settings.DECLARED.items() if setting.follows_data}
    kept = [
        (name, text)
        for name, text in parse_qsl(url.query)
        if not DATA_NAME.fullmatch(name) and name not in following
    ]
    return url._replace(query=urlencode(kept, safe=",/;")).geturl()


def _share(link: str | None, address: str, rows: int) -> None:
    """`address` is the link, less the values if they do not fit in one."""
    code, remark = link and QrCode(link), None
    if not code:
        code = QrCode(_without_data(address))
        why = "no_qr" if not code else "qr_without_data" if link else "qr_on_example"
        remark = Text(t(f"shell.share.{why}"), style="strong")
    words = Column(remark, ShareLink())
    Board(Row(code, words, widths=(1.25, 1)) if code else words, height="content").show("share-dialog")

    too_many = t("error.offline.too_many_rows", limit=MAX_DRAGGED_POINTS, count=rows)
    refusal = too_many if rows > MAX_DRAGGED_POINTS else obstacle()
    data, language = None if refusal else session.view().data, current_texts().language
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            t("shell.share.offline"),
            (lambda: offline_file(data, language)) if data else "",
            "least-squares-lab.html",
            "text/html",
            key="offline-file",
            on_click="ignore",
            icon=":material/download:",
            disabled=bool(refusal),
        )
        st.text(refusal or t("shell.share.offline_about"), width="stretch")
