"""The page's six parts by name, and the clicker's way through them."""

from functools import lru_cache

import lsq_ui as ui
from lsq_ui import settings
from lsq_ui.boards.setting import Setting
from lsq_ui.catalogue import speaking
from lsq_ui.matrix import passes, sheets
from lsq_ui.matrix.products import Solved

STEPS_BY_HAND = 2
"""A clicker takes this many steps of descent before it moves on."""
WIDGET_REMS = 7.4
"""The height of what the served page shows around a part."""


def part(name: str, solved: Solved, has_fifth: bool) -> ui.Part:
    if name == "test":
        return sheets.predict(solved, has_fifth)
    return {
        "stack": sheets.stack,
        "gradient": sheets.gradient,
        "descend": passes.descend,
        "solve": sheets.normal_equations,
        "picture": sheets.picture,
    }[name](solved)


@lru_cache(maxsize=128)
def part_board(name: str, solved: Solved, has_fifth: bool, language: str) -> ui.Board:
    with speaking(language):
        return ui.Board(part(name, solved, has_fifth), leaving=WIDGET_REMS)


def clicker(has_fifth: bool) -> ui.Part:
    """Within a part it reveals one thing at a time, and then it opens the next part."""
    last_step = ui.larger(settings.iterate, STEPS_BY_HAND)
    reveals: dict[str, list[dict[Setting, ui.Value | str | int]]] = {
        "stack": [{settings.ones: False}, {settings.ones: True}],
        "descend": [{settings.iterate: step} for step in (*range(STEPS_BY_HAND), last_step)],
        "test": [{settings.fifth: stage} for stage in settings.fifth.choices if has_fifth],
    }
    stops = (
        {settings.part: name} | stop for name in settings.part.choices for stop in reveals.get(name) or [{}]
    )
    return ui.Steps(*stops)
