"""Matrix: several features, from the column of ones to the normal equations. lsq_ui/matrix has the sums."""

from fractions import Fraction
from typing import Any, Literal

import streamlit as st

import lsq_ui as ui
from lsq_ui import lab, settings, t
from lsq_ui.boards.dataset import DEFAULT, Dataset
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.view import View
from lsq_ui.catalogue import current_texts
from lsq_ui.editor import table_editor
from lsq_ui.lab.work import AT_ONCE_BYTES
from lsq_ui.matrix import parts, penalty, products, sheets, tables
from lsq_ui.snippets import sources
from lsq_ui.snippets.popover import offer_code

PARTS = {name: f"{place} {t(f'matrix.part.{name}')}" for place, name in enumerate(settings.part.choices, 1)}
AFRESH = {"rows": "", "fifth": "hidden", "eta": None, "iterate": 0} | {
    each.name: None for each in settings.new_row
}
AS_SETTINGS = {settings.DECLARED[name]: value for name, value in AFRESH.items()}
KEPT = "matrix"
"""The name under which the browser keeps the last edited table, whatever is opened after it."""


def board(own: Dataset | None = None) -> ui.Board:
    """The built-in examples or this one table, where there is no Python to work out others."""
    source = ui.where(settings.source == "shared", "four", settings.source).otherwise("four")
    four, fitted = (source == "four") & (own is None), settings.fifth == "fitted"
    variants = [(name, False, source == name) for name in tables.EXAMPLES if name != "four"]
    variants += [("four", False, four & ~fitted), ("four", True, four & fitted)]
    work, sides, penalties = [], [], []
    for name, with_fifth, shown in [("own", False, ~four)] if own else variants:
        solved = products.solve(own) if own else products.solve_small(tables.example(name, with_fifth))
        work += [
            ui.Column(parts.part(part, solved, name == "four"), when=shown & (settings.part == part))
            for part in PARTS
        ]
        penalties.append(parts.penalty_switch(solved, shown))
        sides.append(
            ui.Column(
                sheets.samples(solved.study),
                ui.SelfStudy(sheets.best_fit(solved.study)),
                parts.clicker(name == "four"),
                when=shown,
            )
        )
    heads = (
        ui.Bar(
            ui.Heading(t(f"matrix.{part}.title")),
            *parts.controls(part, four, penalties),
            spread=True,
            when=settings.part == part,
        )
        for part in PARTS
    )
    examples = (
        ui.Button(
            t(f"matrix.source.{name}"),
            sets={settings.source: name} | AS_SETTINGS,
            pressed=source == name,
            style="tile",
        )
        for name in tables.EXAMPLES
    )
    remark = ui.Text(t("matrix.editor.only_examples"), style="quiet")
    return ui.Board(
        ui.Row(
            ui.Panel(ui.Choice(settings.part, PARTS, t("matrix.parts")), *heads, *work),
            ui.Panel(*sides) if own else ui.Panel(ui.Bar(*examples), *sides, remark),
            widths=(3.3, 1),
        )
    )


def board_for(view: View) -> ui.Board | None:
    """For a lesson's step in the offline file, if it is about a table that is no example."""
    table = tables.table_of(view)
    return board(table.data) if table.source not in tables.EXAMPLES and table.data.m else None


def open_table(source: str) -> None:
    if table.source == "edited":
        lab.store(KEPT, view[settings.rows])
    if source == "edited":
        lab.change(**AFRESH | {"source": "four", "rows": kept_rows})
    else:
        lab.change(**AFRESH, source=source)


def keep_edit(data: Dataset) -> None:
    if table.source == "shared":
        lab.edit(data, source="shared")  # named, so that they stay in view when down to one feature
    elif rows := tables.as_rows(data):
        lab.store(KEPT, rows)
        lab.change(source=view[settings.source] or "four", rows=rows, fifth=None)
    else:
        lab.load(data, source="shared", **AFRESH)
        st.toast(t("matrix.editor.too_large"), duration="long")


def solution(data: Dataset) -> products.Solved | None:
    if not data.m:
        st.info(t("matrix.empty"))
        return None
    effort = products.effort(data)
    solve = products.solve_small if effort <= AT_ONCE_BYTES else products.solve
    return lab.compute(solve, data, size=effort, label=t("matrix.waiting"))


def show_table() -> None:
    has_edited = table.source == "edited" or isinstance(kept_rows, str)
    offered = [*tables.EXAMPLES, *["edited"] * has_edited, "shared"]
    labels = {name: t(f"matrix.source.{name}") for name in offered}
    shown = lab.showing("source", table.source, open_table)
    st.selectbox(
        t("matrix.editor.source"),
        offered,
        format_func=labels.__getitem__,
        label_visibility="collapsed",
        **shown,
    )
    if table.source != "shared" and view.data != DEFAULT and not presenting:
        offer = t("matrix.editor.use_mine", count=view.data.m, features=len(view.data.columns) - 1)
        st.button(offer, "use-mine", on_click=open_table, args=["shared"], type="primary", width="stretch")
    # The editor's type is too small for the back row, so a lecture shows the samples as a plain table.
    with st.expander(t("matrix.editor.edit")) if presenting else st.container():
        st.markdown(t("matrix.editor.title"))  # on a touch screen, the toolbar of the editor lies beside it
        height = min(max(table.data.m + 1, 5), 6)
        table_editor(table.data, keep_edit, key="matrix", rows=height, named=table.source == "shared")


def choose(
    setting: Setting, labels: dict[str, str], name: str, width: Literal["content", "stretch"] = "content"
) -> None:
    st.segmented_control(
        name,
        labels,
        format_func=labels.__getitem__,
        required=True,
        label_visibility="collapsed",
        width=width,
        **lab.bound(setting),
    )


def show_control(solved: products.Solved) -> None:
    """The one widget that goes with the part."""
    if part == "stack":
        st.toggle(t("matrix.stack.join"), **lab.bound(settings.ones))
    elif part == "gradient":
        choose(settings.slope_at, parts.slope_points(), t("matrix.gradient.at"))
    elif part == "descend":
        shown = lab.showing(
            "standardise",
            view[settings.standardise],
            lambda on: lab.change(standardise=on, eta=None, iterate=0),
        )
        st.toggle(t("matrix.descend.standardise"), **shown)
    elif part == "solve":
        lam = view[settings.ridge] or penalty.first_lambda(solved)
        shown = lab.showing(
            "penalised", view[settings.penalised], lambda on: lab.change(penalised=on, ridge=lam)
        )
        st.toggle(t("matrix.penalty.switch"), **shown)
    elif part == "test" and has_fifth:
        stage = view[settings.fifth]
        st.button(
            t(f"matrix.test.after_{stage}"),
            "fifth",
            on_click=lab.change,
            kwargs={"fifth": parts.NEXT_STAGE[stage]},
            type="primary",
        )
    elif part == "picture" and len(sheets.drawable(solved.study)) > 1:
        pictures = {name: t(f"matrix.picture.{name}") for name in settings.picture.choices}
        choose(settings.picture, pictures, t("matrix.part.picture"))


def show_code(solved: products.Solved) -> None:
    best, lam = solved.study.best, view[settings.ridge] * view[settings.penalised]
    calls: dict[str, tuple[Any, ...]] = {
        "gradient": (
            sources.gradient,
            best if view[settings.slope_at] == "best" else (Fraction(0),) * len(best),
        ),
        "descend": (
            sources.matrix_step,
            view[settings.eta],
            view[settings.iterate],
            view[settings.standardise],
        ),
        "solve": (sources.normal_equations, Fraction(lam)),
    }
    if part in calls:
        offer_code(f"code-{part}", *calls[part], data=table.data, size=products.effort(table.data))


def show_part(solved: products.Solved) -> None:
    with st.container(
        key="bar", horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.subheader(t(f"matrix.{part}.title"), anchor=False, width="content")
        show_code(solved)
        show_control(solved)
    parts.part_board(part, solved, has_fifth, current_texts().language).show("part")
    if part == "picture" and not sheets.drawable(solved.study):
        for name, source in (("plane", "plane"), ("projection", "three")):
            label = f"**{t(f'matrix.picture.{name}')}** · {t(f'matrix.picture.offer_{name}')}"
            st.button(
                label, f"offer-{name}", on_click=open_table, args=[source], icon=":material/view_in_ar:"
            )


def show_summary(solved: products.Solved | None) -> None:
    resets = (
        {"action": "reset"}
        if table.source == "shared"
        else {"sets": AS_SETTINGS, "enabled": (settings.rows != "") | (settings.fifth == "fitted")}
    )
    reset = ui.Button(t("matrix.editor.reset"), icon="reset", icon_only=True, data_tool="reset", **resets)
    summary = (sheets.samples if presenting else sheets.best_fit)(solved.study) if solved else None
    ui.Board(
        ui.Bar(ui.Tools("undo", "redo"), reset), summary, parts.clicker(has_fifth), height="content"
    ).show("side")


if __name__ == "__main__":
    view, kept_rows = lab.view(), lab.stored(KEPT)
    table, part = tables.table_of(view), view[settings.part]
    has_fifth, presenting = table.source == "four", view[settings.present]

    lab.heading(t("matrix.question"), t("matrix.try"))
    if table.broken_link:
        st.warning(t("matrix.broken_rows"))
    width = 230 if presenting or view[settings.embed] else 345 if len(table.data.columns) <= 4 else 450
    panels = st.container(horizontal=True, gap="xsmall")
    work = panels.container(key="panel-work", border=True, height="stretch", gap="xxsmall")
    side = panels.container(key="panel-table", border=True, height="stretch", gap="xsmall", width=width)
    with work:
        choose(settings.part, PARTS, t("matrix.parts"), width="stretch")
    with side:
        show_table()
    with work:
        if solved := solution(table.data):
            show_part(solved)
    with side:
        show_summary(solved)
    lab.onward(t("matrix.takeaway"))
