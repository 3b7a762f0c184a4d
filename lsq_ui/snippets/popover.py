"""The button that shows the code. Nothing is worked out until it is pressed."""

from collections.abc import Callable

import streamlit as st

from lsq_core.snippets import FILE_NAME
from lsq_ui import lab, settings, t
from lsq_ui.boards.dataset import Dataset
from lsq_ui.catalogue import current_texts
from lsq_ui.snippets import sources


def offer_code(
    key: str,
    work: Callable[..., sources.Sources],
    *args: object,
    data: Dataset | None = None,
    size: int = 0,
    holds_out: bool = False,
) -> None:
    """`work` is one of `sources`, for `data` or else the plotted samples. `size` is as for `lab.compute`.

    `holds_out` says that the page's board leaves some samples out of its fit.
    """
    box = st.popover(t("code.show"), icon=":material/code:", type="tertiary", key=key, on_change="rerun")
    if not box.open:
        return
    data = data or sources.plotted(lab.view().data)
    if holds_out:
        data = sources.fitted(data, lab.view()[settings.held])
    with box:
        if not data.m:
            st.info(t("code.no_samples"))
            return
        st.caption(t(f"code.{work.__name__}"))
        found = lab.compute(work, data, current_texts().language, *args, size=max(size, data.size))
        if not found:
            return
        for place, snippet in zip(
            st.tabs(list(found)) if len(found) > 1 else [st.container()], found.values(), strict=True
        ):
            place.code(snippet.source, "python")
        if found["numpy"].reads_file:
            st.download_button(
                t("code.file", name=FILE_NAME),
                lab.deferred(sources.samples_file, data, size=data.size),
                FILE_NAME,
                key=f"{key}-file",
                icon=":material/download:",
                on_click="ignore",
            )
