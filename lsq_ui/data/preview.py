"""An open file before it is used: its first rows, the choice of columns, and the rows left out."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from lsq_core.tables import ENCODINGS, Dropped
from lsq_ui import lab, t
from lsq_ui.data.reading import Reading
from lsq_ui.data.upload import Upload

LISTED_ROWS = 5
MOST_COLUMNS_UNFOLDED = 12
OPTIONS: dict[str, dict[object, str]] = {
    "decimal": {".": "decimal_point", ",": "decimal_comma"},
    "date_order": {"dmy": "dmy", "mdy": "mdy", "ymd": "ymd"},
    "header": {True: "header_true", False: "header_false"},
    "sideways": {False: "sideways_false", True: "sideways_true"},
    "encoding": {name: f"encodings.{name}" for name in ENCODINGS},
}


def _held(name: str, value: object, take: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a widget that shows this value, and hands over any other that the reader picks."""
    key = f"reading-{name}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: take(st.session_state[key])}


def sheets(file: Upload, reading: Reading) -> None:
    if len(file.sheets) > 1:
        shown = file.choices.get("sheet", reading.sheet)
        st.selectbox(
            t("data.sheet"), file.sheets, **_held("sheet", shown, lambda s: file.choose({"sheet": s}))
        )


def first_rows(reading: Reading) -> None:
    import pandas as pd

    if reading.columns:
        rows = pd.DataFrame.from_dict(reading.first_rows, orient="index").rename(columns=str)
        names = {str(place): name for place, name in enumerate(reading.columns)}
        st.dataframe(rows, column_config=names, row_height=26, alt=t("data.preview"))


def columns(file: Upload, reading: Reading) -> None:
    """One row of buttons for x and one for y. No column is both."""
    usable = [place for place, kind in enumerate(reading.kinds) if kind != "text"]
    x, y = list(reading.x), reading.y

    def take_x(places: list[int]) -> None:
        file.choose({"x": sorted(places), "y": None if y in places else y})

    def take_y(place: int | None) -> None:
        swapped = [y] if x == [place] and y is not None else [each for each in x if each != place]
        file.choose({"x": swapped, "y": place})

    def name(place: int) -> str:
        return lab.plain(reading.columns[place])

    if usable:
        with st.container(
            height=200 if len(reading.kinds) > MOST_COLUMNS_UNFOLDED else "content", gap="xsmall"
        ):
            st.pills(
                t("data.as_x"),
                range(len(reading.kinds)),
                selection_mode="multi",
                format_func=name,
                **_held("x", x, take_x),
            )
            st.pills(t("data.as_y"), usable, format_func=name, **_held("y", y, take_y))


def discrete(file: Upload, reading: Reading) -> None:
    """For each x that holds words: how it becomes numbers, and the columns that this makes."""
    for place, values in reading.words.items():
        _encoding(file, place, lab.plain(reading.columns[place]), values)
        if made := reading.made.get(place):
            st.dataframe(made, row_height=26, alt=t("data.discrete.made"))
            if len(made) > 1:
                st.caption(t("data.discrete.singular", count=len(made)))


def _encoding(file: Upload, place: int, name: str, values: Sequence[str]) -> None:
    order = file.choices.get("ordered", {}).get(place)

    def take(chosen: Sequence[str] | None) -> None:
        file.choose({"ordered": {place: chosen}})

    st.segmented_control(
        t("data.discrete.how", name=name),
        ("columns", "ordered"),
        format_func=lambda way: t(f"data.discrete.{way}"),
        required=True,
        **_held(
            f"encoding-{place}",
            "columns" if order is None else "ordered",
            lambda way: take([] if way == "ordered" else None),
        ),
    )
    if order is not None:
        listed = [value for value in order if value in values]
        st.multiselect(
            t("data.discrete.order"),
            values,
            placeholder=t("data.discrete.lowest"),
            **_held(f"order-{place}", listed, take),
        )


def outcome(file: Upload, reading: Reading) -> None:
    """The choice in words, with the units that dates and amounts were given. Or what stands in its way."""
    if (problem := reading.problem) and problem.choices:
        st.warning(lab.explained(problem))
        with st.container(horizontal=True, gap="xsmall", key="answers"):
            for choice in problem.choices:
                st.button(t(f"error.{choice.code}"), on_click=file.choose, args=[choice.options])
    elif problem:
        st.error(f"{lab.explained(problem)} {t('data.unchanged')}")
    elif reading.data:
        *x, y = map(lab.plain, reading.labels)
        sentence = t("data.chosen", y=y, x=t("data.list_separator").join(x))
        st.container(key="chosen").markdown(f"{t('data.turned') if reading.sideways else ''} {sentence}")
    else:
        st.info(t("data.choose"))


def left_out(file: Upload, reading: Reading) -> None:
    if reading.dropped:
        title = t("data.dropped", count=len(reading.dropped), total=reading.row_count)
        with st.expander(title, key="dropped"):
            for row in _page_of(reading.dropped, "dropped"):
                _dropped_row(file, row)
    if reading.notes:
        with st.expander(t("data.notes", count=len(reading.notes)), key="notes"):
            for number, text in _page_of(reading.notes, "notes"):
                with _listed(number, text):
                    st.button(t("data.put_back"), f"note-{number}", on_click=file.put_back, args=[number, {}])


def _page_of(rows: Sequence[Any], name: str) -> Sequence[Any]:
    pages = -(-len(rows) // LISTED_ROWS)
    page = st.pagination(pages, key=f"{name}-page", max_visible_pages=5) if pages > 1 else 1
    return rows[(page - 1) * LISTED_ROWS : page * LISTED_ROWS]


def _listed(number: int, text: str) -> Any:
    line = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    line.markdown(f"**{t('data.listed', row=number)}** {lab.plain(text)}", width="stretch")
    return line


def _dropped_row(file: Upload, row: Dropped) -> None:
    """One that lacks a number comes back when it is given one."""
    with _listed(row.row, t(f"error.{row.code}", name=row.name, value=row.value)):
        if column := row.column:
            st.text_input(
                t("data.value_for", row=row.row, name=lab.plain(row.name)),
                placeholder=t("data.its_value"),
                label_visibility="collapsed",
                width=120,
                **_held(f"value-{row.row}", "", lambda text: file.put_back(row.row, {column: text})),
            )
        else:
            st.button(t("data.put_back"), f"row-{row.row}", on_click=file.put_back, args=[row.row, {}])


def options(file: Upload) -> None:
    with st.expander(t("data.options"), key="options"):
        for name, texts in OPTIONS.items():
            if name != "encoding" or not (file.is_workbook or file.pasted):
                _option(file, name, texts)
        st.button(t("data.forget"), disabled=not file.choices, on_click=file.choices.clear)


def _option(file: Upload, name: str, texts: dict[object, str]) -> None:
    values = {"automatic": None} | {text: value for value, text in texts.items()}
    st.selectbox(
        t(f"data.{name}"),
        values,
        format_func=lambda text: t(f"data.{text}"),
        **_held(
            name, texts.get(file.choices.get(name), "automatic"), lambda s: file.choose({name: values[s]})
        ),
    )
