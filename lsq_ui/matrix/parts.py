"""The page's six parts by name, and the clicker's way through them."""

from functools import lru_cache

import lsq_ui as ui
from lsq_ui import new_row, settings, t
from lsq_ui.boards.setting import Setting
from lsq_ui.catalogue import speaking
from lsq_ui.editor.draft import headings
from lsq_ui.matrix import passes, penalty, sheets
from lsq_ui.matrix.products import Solved

STEPS_BY_HAND = 2
"""A clicker takes this many steps of descent before it moves on."""
WIDGET_REMS = 7.4
"""The height of what the served page shows around a part."""
_STAGES = settings.fifth.choices
NEXT_STAGE = dict(zip(_STAGES, [*_STAGES[1:], _STAGES[0]], strict=True))


def slope_points() -> dict[str, str]:
    return {point: t(f"matrix.gradient.at_{point}") for point in settings.slope_at.choices}


def penalty_switch(solved: Solved, when: ui.Value | bool = True) -> ui.Part:
    label, sets = t("matrix.penalty.switch"), penalty.switched(solved, ~settings.penalised)
    return ui.Button(label, sets=sets, pressed=settings.penalised, style="switch", when=when)


def controls(name: str, has_fifth: ui.Value | bool, penalties: list[ui.Part]) -> list[ui.Part | ui.Value]:
    """What goes with a part where Streamlit's widget is absent: in the offline file, and when enlarged."""
    if name == "stack":
        return [ui.Switch(settings.ones, t("matrix.stack.join"))]
    if name == "gradient":
        return [ui.Choice(settings.slope_at, slope_points(), t("matrix.gradient.at"))]
    if name == "descend":
        label, on = t("matrix.descend.standardise"), settings.standardise
        return [
            ui.Button(
                label, sets={on: ~on, settings.eta: None, settings.iterate: 0}, pressed=on, style="switch"
            )
        ]
    if name == "solve":
        return [*penalties]
    return [
        ui.Button(
            t(f"matrix.test.after_{stage}"),
            sets={settings.fifth: following},
            style="primary",
            when=(settings.fifth == stage) & has_fifth,
        )
        for stage, following in NEXT_STAGE.items()
        if name == "test"
    ]


def part(name: str, solved: Solved, has_fifth: bool) -> ui.Part:
    if name == "test":
        study = solved.study
        asked = new_row.for_fit(study.fit, study.ranges, headings(study.names))
        return ui.Column(sheets.predict(solved, has_fifth), asked)
    if name == "solve":
        remedy = ui.Button(t("matrix.penalty.remedy"), sets=penalty.switched(solved, True), style="primary")
        return ui.Column(
            ui.Column(sheets.normal_equations(solved, remedy), when=~settings.penalised),
            ui.Column(penalty.penalised(solved), when=settings.penalised),
        )
    return {
        "stack": sheets.stack,
        "gradient": sheets.gradient,
        "descend": passes.descend,
        "picture": sheets.picture,
    }[name](solved)


@lru_cache(maxsize=32)
def part_board(name: str, solved: Solved, has_fifth: bool, language: str) -> ui.Board:
    with speaking(language):
        penalties = [penalty_switch(solved)] if name == "solve" else []
        own = controls(name, has_fifth, penalties)
        enlarged = ui.Bar(*own, when=settings.figure != "") if own else None
        return ui.Board(enlarged, part(name, solved, has_fifth), leaving=WIDGET_REMS)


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
