"""From a kind and a seed to an exercise.

Links and printed sheets store both, so a seed's exercise must never change. It depends on the order of the
draws and on the answers of the known mistakes (see `is_fair`): to change either, add a kind with a new name.
"""

import zlib
from collections.abc import Callable, Iterator

from lsq_core.errors import InputError
from lsq_core.practice.kinds import (
    curvature,
    drag,
    gradient,
    intercept,
    line,
    next_line,
    predict,
    rate,
    ridge,
    shapes,
    step,
)
from lsq_core.practice.marking import is_fair
from lsq_core.practice.parts import Exercise
from lsq_core.seeded import MAX_SEED, Draws, whole_number

MAX_VARIANTS = 999
MAX_SHEET = MAX_SEED // (MAX_VARIANTS + 1)

_CANDIDATES: dict[str, Callable[[Draws], Iterator[Exercise]]] = {
    "line": line.candidates,
    "drag": drag.candidates,
    "next_line": next_line.candidates,
    "curvature": curvature.candidates,
    "step": step.candidates,
    "rate": rate.candidates,
    "shapes": shapes.candidates,
    "gradient": gradient.candidates,
    "intercept": intercept.candidates,
    "predict": predict.candidates,
    "ridge": ridge.candidates,
}
KINDS = tuple(_CANDIDATES)
OPTIONAL_KINDS = ("predict", "ridge")
"""A worksheet has these only when it asks for them, so that a stored one stays as it was printed."""


def exercise(kind: str, seed: int | str) -> Exercise:
    """The first exercise drawn from the seed in which each known mistake gives an answer of its own."""
    if kind not in KINDS:
        raise InputError("practice.kind", {"kinds": ", ".join(KINDS)})
    # The name joins the seed, or all kinds on one sheet would start from the same numbers.
    draws = Draws(zlib.crc32(kind.encode()) << 32 | whole_number(seed, "seed", 0, MAX_SEED))
    return next(filter(is_fair, _CANDIDATES[kind](draws)))


def sheet_seed(sheet: int | str, variant: int | str) -> int:
    """The seed of every exercise on one variant of a worksheet.

    >>> sheet_seed(12, 3)
    12003
    """
    first = whole_number(sheet, "sheet", 1, MAX_SHEET) * (MAX_VARIANTS + 1)
    return first + whole_number(variant, "variant", 1, MAX_VARIANTS)
