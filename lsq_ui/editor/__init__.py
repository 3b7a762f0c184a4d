"""The table editor: st.data_editor with text cells, and beside it what that widget lacks."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from lsq_core.limits import MAX_FEATURES
from lsq_ui.boards.dataset import Dataset
from lsq_ui.catalogue import t
from lsq_ui.editor.draft import PAGE_ROWS, Cells, Draft, headings
from lsq_ui.lab.messages import explained, plain

MOST_PROBLEMS_SHOWN = 3
ROW_PIXELS = 35
WIDE_PIXELS, DIGIT_PIXELS = 95, 7
MOST_NAME_CHARACTERS = 60


@dataclass
class _Editor:
    key: str
    draft: Draft
    stands_for: int
    """The hash of the data that the draft belongs to."""
    grid: list[Cells]
    """What the widget was given. It holds the edits, and would lose them and the focus if this changed."""
    rows: int
    version: int = 0

    def redraw(self) -> None:
        self.draft.leave_room(self.rows - 1)
        self.grid, self.version = list(self.draft.typed), self.version + 1

    def widget(self, name: str) -> str:
        return f"editor-{name}-{self.key}-{self.version}"


def _identity(data: Dataset) -> int:
    return hash((data.digest, data.names))


def table_editor(
    data: Dataset, on_change: Callable[[Dataset], None], *, key: str, rows: int = 8, named: bool = True
) -> None:
    """Shows the data for editing, `rows` at a time. After a change it calls `on_change` and reruns the page.

    `on_change` must see to it that the next run passes those data. Any others replace what was typed.
    """
    kept: dict[str, _Editor] = st.session_state.setdefault("lsq_editors", {})
    editor = kept.setdefault(key, _Editor(key, Draft(data.names, 0, [], []), 0, [], rows))
    if editor.stands_for != _identity(data):
        editor.draft = Draft.of(data, editor.draft.first if editor.draft.first < data.m else 0)
        editor.stands_for = _identity(data)
        editor.redraw()
    elif editor.widget("grid") not in st.session_state:  # it was off the screen, and has forgotten its edits
        editor.redraw()

    # Streamlit may end a run at any of its calls, so the draft changes only together with the data.
    editor = replace(editor, draft=copy(editor.draft))
    typed, changed = _grid(editor), data
    if typed != [_with_spare(row, editor.draft) for row in editor.draft.typed]:
        changed = editor.draft.retype(typed, data)
    notes = st.container(key=f"{key}-problems")
    with st.container(horizontal=True, vertical_alignment="center"):
        for tool in (_as_text, partial(_columns, named=named), _clear, _turn_pages):
            if reshaped := tool(editor, changed):
                changed = reshaped
                editor.redraw()
    editor.stands_for, redrawn = _identity(changed), editor.version != kept[key].version
    if is_changed := _identity(changed) != _identity(data):
        on_change(replace(changed, story=False))  # what a reader types is not the example's story
    kept[key] = editor
    if redrawn or is_changed:
        st.rerun()
    if problems := editor.draft.problems:
        lines = [explained(problem) for problem in problems[:MOST_PROBLEMS_SHOWN]]
        if more := len(problems) - len(lines):
            lines.append(t("editor.more", count=more))
        notes.warning("  \n".join([*lines, t("editor.not_used")]))


def _with_spare(row: Cells, draft: Draft) -> Cells:
    """The widget drops what is pasted beyond its last column, so a spare one is there to notice that."""
    width = len(draft.names)
    return (*row[:width], " ".join(row[width:]).strip())


def _width(editor: _Editor, place: int) -> int | None:
    """Too narrow a cell would hide a number's first digits."""
    needed = DIGIT_PIXELS * (3 + max((len(row[place]) for row in editor.grid if row[place:]), default=0))
    return needed if needed > WIDE_PIXELS else WIDE_PIXELS if len(editor.draft.names) == 2 else None


def _grid(editor: _Editor) -> list[Cells]:
    import pandas as pd  # slow to import, and most pages have no table

    draft = editor.draft
    places = [str(place) for place in range(len(draft.names) + 1)]
    columns = [
        st.column_config.TextColumn(name, width=_width(editor, place), alignment="right")
        for place, name in enumerate(headings(draft.names))
    ]
    spare, numbering = st.column_config.TextColumn(" ", width=20), st.column_config.Column(width=50)
    numbers = pd.RangeIndex(draft.first + 1, draft.first + 1 + len(editor.grid))
    edited = st.data_editor(
        pd.DataFrame([_with_spare(row, draft) for row in editor.grid], numbers, places, dtype="string"),
        column_config=dict(zip(places, [*columns, spare], strict=True)) | {"_index": numbering},
        num_rows="dynamic",
        hide_index=False,
        placeholder="",
        height=ROW_PIXELS * (editor.rows + 1) + 3,
        key=editor.widget("grid"),
        alt=t("editor.table"),
    )
    return [tuple(cell.strip() for cell in row) for row in edited.fillna("").itertuples(index=False)]


def _as_text(editor: _Editor, data: Dataset) -> Dataset | None:
    """The same rows in a plain text box, for a keyboard, a screen reader or a block of any width."""
    draft = editor.draft
    text = "\n".join("; ".join(_with_spare(row, draft)).removesuffix("; ") for row in draft.typed if any(row))
    with st.popover(t("editor.as_text"), type="tertiary"), st.form(f"{editor.key}-form", border=False):
        label = t("editor.lines", columns=plain("; ".join(headings(draft.names))))
        written = st.text_area(label, text, height=220, key=editor.widget(f"text{hash(text)}"))
        return draft.rewrite(written, data) if st.form_submit_button(t("editor.apply")) else None


def _columns(editor: _Editor, data: Dataset, named: bool) -> Dataset | None:
    draft, changed = editor.draft, None
    letters = headings(("",) * len(data.names))
    with st.popover(t("editor.columns"), type="tertiary"):
        for place, (letter, name) in enumerate(zip(letters, data.names, strict=True)):
            with st.container(horizontal=True, vertical_alignment="bottom"):
                label, field = t("editor.name_of", column=letter), editor.widget(f"name{place}")
                limit = max(MOST_NAME_CHARACTERS, len(name))
                if named and (given := st.text_input(label, name, limit, field)) != name:
                    draft.names = (*draft.names[:place], given.strip(), *draft.names[place + 1 :])
                    changed = replace(data, names=draft.names)
                removable = len(letters) > 2 and letter != "y"
                if removable and st.button(t("editor.remove", column=letter), key=f"{field}-remove"):
                    changed = draft.remove_feature(place, changed or data)
        if st.button(t("editor.add"), key=f"{editor.key}-add", disabled=len(letters) > MAX_FEATURES):
            changed = draft.add_feature(changed or data)
    return changed


def _clear(editor: _Editor, data: Dataset) -> Dataset | None:
    if not st.button(t("editor.clear"), type="tertiary", key=f"{editor.key}-clear"):
        return None
    editor.draft = Draft(data.names, 0, [], [])
    return replace(data, columns=("",) * len(data.columns), from_file=False)


def _turn_pages(editor: _Editor, data: Dataset) -> Dataset | None:
    if data.m <= PAGE_ROWS and not editor.draft.first:
        return None
    starts = sorted({editor.draft.first, *range(0, data.m, PAGE_ROWS)})
    spans = {s: t("editor.range", first=s + 1, last=min(s + PAGE_ROWS, data.m), count=data.m) for s in starts}
    first = st.selectbox(
        t("editor.rows"),
        starts,
        starts.index(editor.draft.first),
        spans.__getitem__,
        key=editor.widget("page"),
        label_visibility="collapsed",
    )
    if first == editor.draft.first:
        return None
    editor.draft = Draft.of(data, first)
    return data
