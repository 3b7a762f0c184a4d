"""Data: four ways to get samples on the left, and on the right their fit and its downloads."""

from dataclasses import replace

import streamlit as st

import lsq_ui as ui
from lsq_core import InputError, book
from lsq_core.limits import MAX_DRAGGED_POINTS, MAX_FILE_BYTES, MAX_ROWS
from lsq_core.seeded import MAX_SEED, whole_number
from lsq_ui import lab, new_row, settings, sums, t
from lsq_ui.boards.dataset import Dataset
from lsq_ui.catalogue import current_texts
from lsq_ui.data import examples, fits, preview, upload
from lsq_ui.editor import table_editor
from lsq_ui.editor.draft import headings

GENERATOR = (settings.true_w, settings.true_b, settings.noise, settings.sample_count, settings.data_seed)
PLACES = (*settings.entry.choices, "file")
BYTES_PER_SAMPLE = 12
REMS_AROUND_THE_JOINT_FIT = 13


def curve_helps(line_loss: ui.Value) -> ui.Value:
    """Whether the log-linear curve is clearly nearer to y itself."""
    logs = ui.log_linear_line()
    curve_loss = ui.total((ui.y - ui.exp(book.predict(logs.w, logs.b, ui.x))) ** 2)
    return ui.where((sums.m > 3) & (sums.m <= MAX_DRAGGED_POINTS), 4 * curve_loss < 3 * line_loss, False)


@ui.built_once
def line_board(example: str | None) -> ui.Board:
    """The line through the feature on show, beside its residuals and what to try on this example."""
    w = book.best_w(sums)
    b = book.best_b(sums, w)
    loss = book.loss(sums, w, b).otherwise(book.spread_yy(sums)).otherwise(0)
    r2 = 1 - loss / book.spread_yy(sums)
    best = ui.Line(w, b, ui.where(settings.truth, t("data.best"), ""))
    truth = ui.Line(settings.true_w, settings.true_b, t("data.true_line"), "rival", when=settings.truth)
    helps = ~settings.present & curve_helps(loss)
    tools = ("undo", "redo", "reset", "add", "remove", "frame")
    return ui.Board(
        ui.Readouts(w=w, b=b, r2=r2, loss=loss, m=sums.m),
        lesson_of(example) if example else None,
        ui.AtRest(ui.Link(t("log_linear.helps"), "log_linear", {settings.my_data: True}, when=helps)),
        ui.Text(t("data.truth"), w=settings.true_w, b=settings.true_b, when=settings.truth),
        ui.Text(t("data.flat_y"), when=w.defined & ~r2.defined),
        ui.Row(ui.Scatter([*ui.tied_lines(), truth, best], residuals=True, tools=tools), ui.Residuals(best)),
        ui.SelfStudy(new_row.for_line(best)),
        ui.Spoken(
            ui.Text(t("data.summary"), m=sums.m, w=w, b=b, r2=r2, when=w.defined),
            *(ui.Text(t(f"plot.{why}"), when=ui.no_best_line == why) for why in ("none", "one", "equal_x")),
        ),
    )


def joint_board(data: Dataset, joint: fits.JointFit) -> ui.Board:
    """Every feature's weight, and the residuals against the prediction."""
    fit = joint.fit
    r2 = None if fit.r2 is None else float(fit.r2)
    weights = enumerate(zip(fit.w, headings(data.names), strict=False), start=1)
    return ui.Board(
        ui.Readouts(b=float(fit.b), r2=r2, loss=float(fit.sse), m=data.m),
        ui.Bar(*(ui.Readout(f"w{j}", float(w), f"w ({name})") for j, (w, name) in weights)),
        None if fit.unique else ui.Text(t("error.exports.label_not_unique")),
        ui.Residuals(ui.Line(1, 0)),
        ui.Text(t("data.thinned", count=data.m), style="quiet") if data.m > MAX_DRAGGED_POINTS else None,
        leaving=REMS_AROUND_THE_JOINT_FIT + 2.6 * (not fit.unique),
    ).with_view(joint.against_predictions)


def beyond_the_fit(data: Dataset, joint: fits.JointFit) -> ui.Part:
    """On the reader's view, which the plot of predictions is not."""
    to_solve: dict[ui.Setting, str | bool] = {
        settings.source: "shared",
        settings.part: "solve",
        settings.penalised: False,
    }
    return ui.Column(
        None if joint.fit.unique else ui.Link(t("data.singular") + " →", "matrix", to_solve),
        new_row.for_fit(joint.fit, joint.ranges, headings(data.names)),
    )


def lesson_of(example: str) -> ui.Part:
    credit = ui.Span(current_texts().entries.get(f"presets.{example}.credit", ""), style="quiet")
    return ui.Text("{lesson} {credit}", lesson=t(f"presets.{example}.try"), credit=credit)


def use(data: Dataset, **changes: object) -> None:
    lab.load(data, **changes)
    lab.act("reveal")  # on a phone the plot is below


def type_samples(data: Dataset) -> None:
    st.markdown(f":small[{t('data.type_hint')}]")
    table_editor(data, lambda edited: (lab.edit if edited.m else lab.load)(edited), key="samples", rows=10)


def ask_for_table() -> None:
    with st.container(key="drop-zone", horizontal_alignment="center", vertical_alignment="center"):
        st.button(t("data.choose_file"), "choose-file", type="primary", icon=":material/folder_open:")
        formats = t("data.formats", megabytes=MAX_FILE_BYTES // 2**20, rows=MAX_ROWS)
        st.markdown(f"{t('data.drop')}  \n:small[{formats}]", text_alignment="center")
    with st.form("paste", border=False):
        text = st.text_area(t("data.paste"), height=150, placeholder="x  1  2  3  4\ny  2  3.5  4  6")
        if st.form_submit_button(t("data.read_pasted")):
            upload.paste(text)
            st.rerun()


def preview_table(file: upload.Upload, data: Dataset) -> None:
    """Nothing changes until the reader accepts what was read."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{t('data.pasted') if file.pasted else lab.plain(file.name)}**", width="stretch")
        st.button(t("data.another"), icon=":material/close:", type="tertiary", on_click=upload.close)
    with st.container():
        reading = file.reading()
    if reading is None:
        return
    preview.sheets(file, reading)
    preview.first_rows(reading)
    preview.columns(file, reading)
    preview.discrete(file, reading)
    preview.outcome(file, reading)
    if found := reading.data:
        in_use = found.digest == data.digest
        label = t("data.in_use" if in_use else "data.use", count=found.m)
        if st.button(label, "use", type="primary", disabled=in_use, width="stretch"):
            use(replace(found, from_file=not file.pasted), joint=len(found.names) > 2)
            st.rerun()
    preview.left_out(file, reading)
    preview.options(file)


def offer_examples(chosen: str | None) -> None:
    with st.container(key="pictures"):
        for name in examples.PRESETS:
            st.button(
                f"{examples.sketch(name)} {t(f'presets.{name}.title')}",
                f"example-{name}",
                type="primary" if name == chosen else "secondary",
                width="stretch",
                on_click=use,
                args=[examples.example(name)],
                kwargs={"example": name},
            )


def generate_samples(view: ui.View) -> None:
    st.markdown(t("data.generate_how"))
    with st.form("generator", border=False):
        places = [*st.columns(2, wrap=False), st.container(), *st.columns(2, wrap=False)]
        typed = [
            place.text_input(t(f"data.{setting.name}"), setting.text_of(view[setting]))
            for place, setting in zip(places, GENERATOR, strict=True)
        ]
        with st.container(horizontal=True):
            draw = st.form_submit_button(t("data.draw"), type="primary")
            again = st.form_submit_button(t("data.draw_again"), icon=":material/casino:")
    st.markdown(f":small[{t('data.seed_note')}]")
    try:
        if draw or again:
            count = whole_number(typed[3], "m", 1, MAX_ROWS)
            seed = (whole_number(typed[4], "seed", 0, MAX_SEED) + again) % (MAX_SEED + 1)
            st.session_state.to_generate = (*typed[:3], count, seed)
    except InputError as error:
        st.error(lab.explained(error))
    # Kept until it is done, since a large sample may take longer than this run is given.
    wanted = st.session_state.get("to_generate")
    if wanted and (data := lab.compute(examples.generated, *wanted, size=BYTES_PER_SAMPLE * wanted[3])):
        del st.session_state.to_generate
        use(data, truth=True, **{each.name: text for each, text in zip(GENERATOR, wanted, strict=True)})
        st.rerun()


def choose_features(data: Dataset, joint: bool) -> None:
    """What is fitted here is what is downloaded."""
    together = len(data.names) - 1
    names = [*headings(data.names)[:-1], t("data.together", count=together)]
    shown, label = together if joint else data.shown, t("data.feature")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(label, width="content")
        place = st.selectbox(label, range(len(names)), shown, names.__getitem__, label_visibility="collapsed")
        st.button(
            t("data.on_matrix"), "matrix", type="tertiary", on_click=lambda: lab.go("matrix", source="shared")
        )
    if place == shown:
        return
    if place in (together, data.shown):
        lab.change(joint=place == together)
    else:
        lab.load(replace(data, shown=place), example=lab.view()[settings.example])
    st.rerun()


def offer_downloads(data: Dataset, joint: bool) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for kind, name in fits.FILE_NAMES.items():
            st.download_button(
                t(f"data.download_{kind}"),
                lab.deferred(fits.download, kind, data, joint, current_texts().language, size=data.size),
                name,
                key=f"download-{kind}",
                icon=":material/download:",
                on_click="ignore",
                disabled=not data.m,
            )


def page() -> None:
    """In a function, so that large data are let go as the run ends."""
    lab.heading(t("data.question"), t("data.try"))
    view = lab.view()
    data, entry = view.data, view[settings.entry]
    example = view[settings.example] or examples.recognised(data)
    several = len(data.names) > 2
    joint = several and view[settings.joint] and data.m > 0

    left, right = st.container(key="screen").columns(
        (1, 1.4 if view[settings.present] else 1.75), gap="xsmall"
    )
    source = left.container(key="panel-source", border=True, height="stretch", gap="xsmall")
    result = right.container(key="panel-result", border=True, height="stretch", gap="xsmall")
    lab.onward(t("data.takeaway"))

    with source:
        st.segmented_control(
            t("data.source"),
            settings.entry.choices,
            format_func=lambda name: t(f"data.{name}"),
            required=True,
            wrap=False,
            label_visibility="collapsed",
            width="stretch",
            **lab.bound(settings.entry),
        )
        upload.uploader()

    with result:
        features, figures = st.container(), st.container(key="figures-short" if several else "figures")
        if several:
            with features:
                choose_features(data, joint)
        if not view[settings.present]:
            offer_downloads(data, joint)
        if not joint:
            with figures:
                explained = entry == "examples" or example != "default"
                line_board(example if explained else None).show()

    # Whatever may take a while comes last, so that the rest of the page works meanwhile.
    file = upload.current() if entry == "open" else None
    # Each entry has a place of its own. In a shared one, the last would linger until the run ends.
    shown = "file" if file else entry
    places = [source.container(gap="xsmall") if name == shown else source.empty() for name in PLACES]
    with places[PLACES.index(shown)]:
        if entry == "type":
            type_samples(data)
        elif entry == "examples":
            offer_examples(example)
        elif entry == "generate":
            generate_samples(view)
        elif file:
            preview_table(file, data)
        else:
            ask_for_table()

    if joint:
        with figures:
            if found := lab.compute(fits.joint_fit, data.columns, size=data.size):
                joint_board(data, found).show()
                ui.Board(beyond_the_fit(data, found), height="content").show("new-row")


if __name__ == "__main__":
    page()
