"""The derivation page: both derivations, a line at a time, with the reader's numbers."""

from functools import partial

from lsq_core.derivation.claims import SHAPES
from lsq_ui.catalogue import Texts
from lsq_ui.page import Json, Page, Setting
from lsq_ui.views.derivation.documents import documents
from lsq_ui.views.derivation.outline import DERIVATIONS, RECALLED, SEE_ALSO, WORKED, line_drawn
from lsq_ui.views.derivation.terms import prose

LINES = [line.name for derivation in DERIVATIONS for line in derivation.lines]
NUMBERED = {step.number: step.name for derivation in DERIVATIONS for step in derivation.steps if step.number}


def _template_values(texts: Texts) -> dict[str, object]:
    return {
        "derivations": DERIVATIONS,
        "book": sorted(NUMBERED, key=lambda number: int(number.partition(".")[2])),
        "worked": WORKED,
        "recalled": RECALLED,
        "see_also": SEE_ALSO,
        "line_drawn": line_drawn,
        "shapes": [f"{samples}\xa0×\xa0{features}" for samples, features in SHAPES],
        "prose": partial(prose, texts),
    }


def _browser_values(texts: Texts) -> Json:
    return {"numbered": NUMBERED, "documents": {each.name: documents(each, texts) for each in DERIVATIONS}}


PAGE = Page(
    "derivation",
    settings=[
        Setting("line", "choice", LINES[0], choices=[*LINES, *NUMBERED]),
        Setting("all_lines", "flag", "0"),
        Setting("numbers", "flag", "1"),
        Setting("why", "flag", "0"),
    ],
    position="line",
    template_values=_template_values,
    browser_values=_browser_values,
    extra_texts=["fit"],
)
