"""The matrix page: several features, from the column of ones to the normal equations."""

from lsq_ui.catalogue import Texts
from lsq_ui.page import Json, Page, Request, Setting
from lsq_ui.views.matrix import answers, letters
from lsq_ui.views.matrix.examples import FIFTH, TABLES
from lsq_ui.views.matrix.passes import STEPS

PARTS = ("stack", "gradient", "descend", "solve", "test", "picture")


def _browser_values(texts: Texts) -> Json:
    """With the first example already worked, the page opens without waiting for Python."""
    return {"tables": TABLES, "fifth": FIFTH, "opening": answers.solve(Request(texts, "offered", None))}


PAGE = Page(
    "matrix",
    settings=[
        Setting("part", "choice", PARTS[0], choices=PARTS),
        Setting("source", "choice", choices=(*TABLES, "shared"), follows_data=True),
        Setting("rows", "text"),
        Setting("ones", "flag", "0"),
        Setting("slope_at", "choice", "zero", choices=("zero", "best")),
        Setting("eta", "number", bounds=(1e-100, 1e100), follows_data=True),
        Setting("iterate", "integer", "0", bounds=(0, STEPS), follows_data=True),
        Setting("fifth", "choice", "hidden", choices=("hidden", "asked", "shown", "fitted")),
        Setting("picture", "choice", "plane", choices=("plane", "projection")),
    ],
    position="part",
    template_values=lambda _: {"parts": PARTS, "examples": TABLES, "math": letters.fields()},
    browser_values=_browser_values,
    actions={"solve": answers.solve, "descend": answers.descend},
)
