"""The file that a reader has open. It is kept on disk, so that a class's uploads take no memory."""

import json
import tempfile
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from lsq_core.tables.workbook import XLS_SIGNATURE, ZIP_SIGNATURE
from lsq_ui import lab
from lsq_ui.catalogue import current_texts, t
from lsq_ui.data.reading import Reading, parsed_beside, read
from lsq_ui.lab.work import AT_ONCE_BYTES

UPLOAD, UPLOADS_SO_FAR = "lsq_upload", "lsq_uploads"
PASTED_NAME = "clipboard.pasted"
"""What lab/files.js calls pasted text."""
_KEEP_COLUMNS = {"decimal", "date_order", "read_as", "leap_year", "rollover", "keep", "drop", "edits"}


class Upload:
    """Its folder is deleted with it: when another is opened, or the session ends."""

    def __init__(self, content: bytes, name: str) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="lsq-lab-")
        self._file = Path(self._folder.name, "table")
        self._file.write_bytes(content)
        self.name, self.pasted = name, name == PASTED_NAME
        self.is_workbook = content.startswith((ZIP_SIGNATURE, XLS_SIGNATURE))
        self.choices: dict[str, Any] = {}
        self.sheets: tuple[str, ...] = ()
        """Remembered, so that another can be chosen after one that cannot be read."""

    def choose(self, changes: dict[str, Any]) -> None:
        """Adds to the choices, and forgets those that were about rows and columns that have now moved."""
        if not changes.keys() <= _KEEP_COLUMNS | {"x", "y", "ordered"}:
            moved = {
                "x",
                "y",
                "ordered",
                "keep",
                "drop",
                "edits",
                "read_as",
                *(["start"] * ("sheet" in changes)),
            }
            self.choices = {name: value for name, value in self.choices.items() if name not in moved}
        for name, value in changes.items():
            self.choices[name] = self.choices.get(name, {}) | value if isinstance(value, dict) else value

    def put_back(self, row: int, cells: dict[str, str]) -> None:
        self.choose(
            {
                "keep": [*self.choices.get("keep", []), row],
                "drop": [each for each in self.choices.get("drop", []) if each != row],
                "edits": {row: self.choices.get("edits", {}).get(row, {}) | cells},
            }
        )

    def reading(self) -> Reading | None:
        size, parsed = self._file.stat().st_size, parsed_beside(self._file)
        if self.is_workbook:  # however small, it may unpack to a great deal
            size = max(size, AT_ONCE_BYTES + 1, parsed.stat().st_size // 4 if parsed.exists() else 0)
        choices, language = json.dumps(self.choices), current_texts().language
        reading = lab.compute(read, self._file, choices, language, size=size, label=t("data.reading"))
        self.sheets = (reading.sheets if reading else ()) or self.sheets
        return reading


def current() -> Upload | None:
    return st.session_state.get(UPLOAD)


def paste(text: str) -> None:
    st.session_state[UPLOAD] = Upload(text.encode("utf-8-sig", errors="replace"), PASTED_NAME)


def close() -> None:
    """Forgets the open file, and any that is on its way."""
    st.session_state.pop(UPLOAD, None)
    st.session_state[UPLOADS_SO_FAR] = st.session_state.get(UPLOADS_SO_FAR, 0) + 1
    release_uploads()


def release_uploads() -> None:
    """Streamlit would hold every upload in memory until the session ends, and documents no way to let go."""
    if (context := get_script_run_ctx()) and runtime.exists():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def uploader() -> None:
    """Streamlit's speaks only English, so it is out of sight. lab/files.js gives it the reader's file."""
    key = f"file-{st.session_state.get(UPLOADS_SO_FAR, 0)}"
    with st.container(key="sending", horizontal=True, vertical_alignment="center"):
        st.info(t("data.sending"), icon="spinner")
        st.button(t("data.cancel"), key="cancel-sending", on_click=close)
        st.container(key="uploader").file_uploader(
            t("data.choose_file"), key=key, on_change=_take, args=[key]
        )


def _take(key: str) -> None:
    if isinstance(file := st.session_state[key], UploadedFile):  # one that was taken is reported as deleted
        close()
        st.session_state[UPLOAD] = Upload(file.getvalue(), file.name)
        lab.change(entry="open")
