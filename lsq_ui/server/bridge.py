"""The one Streamlit component: it carries the browser's questions to Python and the answers back."""

import json
import logging
import time
from functools import cache

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from lsq_core import InputError
from lsq_ui import webfiles
from lsq_ui.catalogue import texts_in
from lsq_ui.page import Json, Page, Request
from lsq_ui.server.copies import NoCopy, copy_of
from lsq_ui.sharing import qr_code

KEY = "lab"


@cache
def _component(_runtime: object) -> ComponentRenderer:
    source = (webfiles.WEB / "hosts" / "adapter.js").read_text(encoding="utf-8")
    return st.components.v2.component("lsq_lab", js=source)


def answer(page: Page, question: Json) -> Json:
    """The reply to one `lab.ask`: a value, an error in the reader's language, or a call for the data."""
    texts = texts_in(question["language"])
    try:
        data = copy_of(question["data"]) if question.get("data") else None
        action = {"qr_code": qr_code, **page.actions}[question["action"]]
        return {"value": action(Request(texts, question.get("payload"), data))}
    except NoCopy:
        return {"needsData": True}
    except InputError as error:
        return {"error": texts.error(error)}
    except Exception:
        logging.getLogger(__name__).exception("The %s page could not answer", page.name)
        return {"error": texts("shell.failed")}


def serve(page: Page) -> None:
    """Show the page, and answer what it has just asked, if anything."""
    mount = _component(st.runtime.get_instance())
    question = st.session_state.get(KEY, {}).get("question")
    # As text: Streamlit would import pandas and pyarrow, some 80 MB, to see whether a dict is a table.
    reply = json.dumps(question and {"id": question["id"], **answer(page, question)}, ensure_ascii=False)
    # The browser hears of a run only if its data differs from the last run's.
    data = {"version": webfiles.version(), "page": page.name, "reply": reply, "run": time.time_ns()}
    mount(key=KEY, data=data, on_question_change=lambda: None)
