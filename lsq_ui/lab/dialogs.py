"""The share dialog and the list of keys."""

import streamlit as st

from lsq_ui.catalogue import t
from lsq_ui.lab import session


def share_dialog() -> None:
    def forget() -> None:
        session.session().share = None

    link = (session.session().share or {}).get("link")
    st.dialog(t("shell.share.title"), on_dismiss=forget)(lambda: st.code(link, language=None))()


def keys_dialog() -> None:
    st.dialog(t("shell.keys.title"))(lambda: st.write(t("shell.keys.step")))()
