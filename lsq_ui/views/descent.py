"""The descent page: gradient descent on the loss surface."""

import sys
from functools import cache

from markupsafe import Markup

from lsq_core.limits import MAX_STEPS
from lsq_core.notation import Eq, Expr, Gradient, Listing, Slot, Symbol, b, eta, relate, theta, times, w
from lsq_ui.page import Json, Page, Setting

POSITIVE = (sys.float_info.min, sys.float_info.max)
LOSS = Symbol("L")


def _update(parameter: Symbol) -> Expr:
    name = parameter.name
    with_numbers = Slot(name) - times(Slot("rate"), Slot(f"slope{name.upper()}"))
    return relate(relate(parameter, "←", with_numbers), "=", Slot(f"next{name.upper()}"))


@cache
def _figure() -> Json:
    """The surface, two paths, the minimum and the iterate. The browser adds numbers and colours."""
    import plotly.graph_objects as go

    hover = "w = %{x:.4~g}<br>b = %{y:.4~g}<br>L = %{z:.4~g}<extra></extra>"
    quiet = {"highlight": False}
    figure = go.Figure(
        [
            go.Surface(
                showscale=False,
                opacity=0.8,
                lighting={"ambient": 0.95, "diffuse": 0.25, "specular": 0},
                contours={"x": quiet, "y": quiet, "z": {"show": True, **quiet}},
            ),
            go.Scatter3d(mode="lines", line={"width": 6, "dash": "dot"}),
            go.Scatter3d(mode="lines", line={"width": 7}),
            go.Scatter3d(mode="markers", marker={"size": 3, "symbol": "x"}),
            go.Scatter3d(mode="markers", marker={"size": 6}),
        ],
        go.Layout(
            template={},
            scene={
                **{
                    axis: {"title": {"text": title}, "nticks": 4}
                    for axis, title in (("xaxis", "w"), ("yaxis", "b"), ("zaxis", "L"))
                },
                "aspectratio": {"x": 1, "y": 1, "z": 0.6},
                "camera": {
                    "eye": {"x": 0.8, "y": -1.6, "z": 0.85},
                    "center": {"x": -0.08, "y": -0.04, "z": -0.17},
                },
            },
        ),
    )
    return figure.update_traces(hovertemplate=hover).to_plotly_json()


PAGE = Page(
    "descent",
    settings=[
        Setting("step", "integer", "0", bounds=(0, MAX_STEPS), follows_data=True),
        Setting("steps", "integer", "150", bounds=(1, MAX_STEPS)),
        Setting("rate", "number", bounds=POSITIVE, follows_data=True),
        Setting("pace", "choice", "safe", choices=("safe", "below", "above"), follows_data=True),
        Setting("race", "flag", "0"),
        Setting("rate2", "number", bounds=POSITIVE, follows_data=True),
        Setting("loss", "choice", "sse", choices=("sse", "mse", "half_mse")),
        Setting("scaling", "choice", "raw", choices=("raw", "centred", "standardised")),
        Setting("w0", "number", "0", follows_data=True),
        Setting("b0", "number", "0", follows_data=True),
        Setting("ahead", "flag", "1"),
        Setting("curve", "choice", "loss", choices=("loss", "log")),
    ],
    position="step",
    template_values=lambda _: {
        "rule": relate(theta, "←", theta - eta * Gradient(LOSS)),
        "gradient": Eq(Gradient(LOSS), Listing((Slot("slopeW"), Slot("slopeB")), ";")),
        "updates": [_update(w), _update(b)],
        "max_steps": MAX_STEPS,
        "step_readout": Markup('<span data-readout="step"></span>'),
    },
    browser_values=lambda _: {"figure": _figure()},
)
