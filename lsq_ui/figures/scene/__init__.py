"""A 3D figure built with plotly's Python API."""

import json
from typing import TYPE_CHECKING, Any

from lsq_ui.boards.parts import Child, Part, figure, tag
from lsq_ui.boards.values import Operand
from lsq_ui.catalogue import t

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def plotly_json(drawn: "Figure") -> dict[str, object]:
    """Without plotly's template, since the board's theme takes its place."""
    parts = json.loads(drawn.to_json())
    parts["layout"].pop("template", None)
    return {"data": parts["data"], "layout": parts["layout"]}


def scene_parts(label: str, without_webgl: str) -> tuple[list[Child], dict[str, Any]]:
    """The children and the attributes of the element that plotly-scene.js draws in."""
    children: list[Child] = [tag("div", css="plotly"), tag("p", without_webgl, css="quiet no-webgl")]
    return children, {"role": "img", "tabindex": "0", "aria_label": f"{label} {t('plot.turn')}"}


def Scene(drawn: "Figure", label: str, *, name: str = "", when: Operand = True) -> Part:
    """Plotly loads when this first comes into sight. A colour such as "var(--best)" follows the theme.

    `label` describes it to a screen reader. Scenes of one `name` keep the turn that the reader gave them.
    """
    children, attributes = scene_parts(label, t("scene.no_webgl"))
    options = {"figure": plotly_json(drawn), "name": name or label}
    return figure("scene", options, *children, css="sketch scene card", grows=True, when=when, **attributes)
