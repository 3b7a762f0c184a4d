"""The fit page: the closed form under the reader's hand."""

from lsq_core.derivation import equation
from lsq_core.notation import Eq, Slot, times
from lsq_ui.page import Page, Setting

m, sx, sy, sxx, sxy = map(Slot, ("m", "sx", "sy", "sxx", "sxy"))

WITH_SUMS = {
    "3.7": Eq(
        *equation("3.7").sides,
        (sxy - times(Slot("meanX"), sy)) / (sxx - times(1 / m, sx**2)),
        Slot("solvedW"),
    ),
    "3.8": Eq(*equation("3.8").sides, (sy - times(Slot("solvedW"), sx)) / m, Slot("solvedB")),
}

PAGE = Page(
    "fit",
    settings=[
        Setting("best", "flag", "1"),
        Setting("mine", "flag", "0"),
        Setting("my_w", "number", follows_data=True),
        Setting("my_b", "number", follows_data=True),
        Setting("side", "choice", "plane", choices=("plane", "bowl", "table")),
        Setting("alone", "flag", "0"),
        Setting("formulas", "flag", "1"),
        Setting("totals", "flag", "1"),
        Setting("guess", "flag", "0"),
    ],
    template_values=lambda _: {"equations": WITH_SUMS},
)
