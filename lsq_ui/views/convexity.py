"""The convexity page: why AC − B² is never negative, and what it would mean if it were."""

from fractions import Fraction

from lsq_core.derivation import equation
from lsq_core.notation import A, B, C, Call, E, Eq, Number, Partial, Slot, b, f, times, w
from lsq_ui.page import Page, Setting

DETERMINANT, FOUR_M_SPREAD = equation("determinant").sides
SLIDER_REACH = 4

# Each example's A, B and C, and whether data can give its shape.
SHAPES = {
    "bowl": ((3, 1, 3), True),
    "trough": ((0, 0, 3), True),
    "saddle": ((3, 0, -3), False),
    "dome": ((-3, 0, -3), False),
}

VALUES = {
    "determinant": DETERMINANT,
    "derivatives": {
        letter: Eq(Partial(E, first, second), equation(letter.name).sides[-1])
        for letter, first, second in ((A, w, w), (B, w, b), (C, b, b))
    },
    "identity": [
        Eq(DETERMINANT, times(Slot("A"), Slot("C")) - Slot("B") ** 2, Slot("det")),
        Eq(FOUR_M_SPREAD, times(4, Slot("m"), Slot("spreadXx")), Slot("fourMSpread")),
    ],
    "undefined_w": Eq(*equation("w_spreads").sides, Slot("spreadXy") / Slot("spreadXx")),
    "free_quadratic": Eq(Call(f, (w, b)), Number(Fraction(1, 2)) * (A * w**2 + 2 * B * w * b + C * b**2)),
    "reach": SLIDER_REACH,
    "shapes": SHAPES,
}

PAGE = Page(
    "convexity",
    settings=[
        Setting("free", "flag", "0"),
        *(
            Setting(name, "number", str(value), bounds=(-SLIDER_REACH, SLIDER_REACH))
            for name, value in zip(("qa", "qb", "qc"), SHAPES["saddle"][0], strict=True)
        ),
    ],
    template_values=lambda _: VALUES,
)
