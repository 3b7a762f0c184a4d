"""A run of descent with one feature: on plotly's surface of the loss, and among its contours."""

from functools import cache

from lsq_ui import settings
from lsq_ui.boards.lines import Line, bowl_of
from lsq_ui.boards.parts import Part, figure, html
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.values import Operand, as_value
from lsq_ui.catalogue import t
from lsq_ui.figures.contours import bowl_options
from lsq_ui.figures.plot import plot
from lsq_ui.figures.run import tracks
from lsq_ui.figures.run.descent import Run
from lsq_ui.figures.scene import plotly_json, scene_parts
from lsq_ui.figures.surface.framing import VARIABLES, framing


@cache
def _surface() -> dict[str, object]:
    """The look of the loss, in the box of surface/framing.py. The browser adds its mesh and its axes."""
    import plotly.graph_objects as go

    level_lines = {"show": True, "start": 0.01, "end": 1, "size": 0.11, "color": "var(--surface-mesh)"}
    surface = go.Surface(
        colorscale=[(0, "var(--surface-low)"), (1, "var(--surface-high)")],
        showscale=False,
        opacity=0.72,
        lighting={"ambient": 1, "diffuse": 0, "specular": 0},
        contours={"z": level_lines},
        hoverinfo="skip",
    )
    scene = go.layout.Scene(
        xaxis={"range": (-1, 1), "visible": False},
        yaxis={"range": (-1, 1), "visible": False},
        zaxis={"range": (0, 1), "visible": False},
        aspectratio={"x": 2, "y": 2, "z": 1.15},
        camera={"eye": {"x": 1.15, "y": 2.75, "z": 1.7}, "center": {"x": 0, "y": 0, "z": -0.36}},
        hovermode=False,
    )
    return plotly_json(go.Figure(surface, go.Layout(scene=scene)))


class Walk:
    """A run down `loss`, which is a formula in w and b. The reader moves the `start`, which is two settings.

    `ahead` shows the path yet to come, and `lowest` marks where it should end.
    """

    def __init__(
        self,
        loss: Operand,
        run: Run,
        start: tuple[Setting, Setting],
        *,
        rival: Run | None = None,
        racing: Operand = True,
        ahead: Operand = False,
        lowest: Operand = True,
    ) -> None:
        self.loss, self.run, self.start = as_value(loss), run, start
        self.options = {
            "tracks": tracks(run, rival, racing),
            "start": start,
            "minimum": run.problem.minimum,
            "move": [-run.rate * slope for slope in run.gradient],
            "arrived": run.converged,
            "ahead": as_value(ahead),
            "lowest": as_value(lowest),
            "startLabel": t("walk.start"),
        }

    def surface(self, whole_step: Operand = True) -> Part:
        """A click on it sets the start. The arrow shows the `whole_step`, or only its direction."""
        options = self.options | {
            "type": "surface",
            "figure": _surface(),
            "frame": framing(
                bowl_of(self.loss), [Line(w, b) for w, b in (self.start, self.run.problem.minimum)]
            ),
            "loss": self.loss,
            "wholeStep": as_value(whole_step),
        }
        children, attributes = scene_parts(t("walk.surface"), t("walk.no_webgl"))
        under = html("<canvas></canvas>")
        over = html('<svg class="plot-axes"></svg><svg class="plot-layer"></svg>')
        return figure(
            "walk",
            options,
            under,
            *children,
            over,
            variables=VARIABLES,
            css="sketch scene walk card",
            grows=True,
            **attributes,
        )

    def contours(self, subject: Operand = None) -> Part:
        """Equal scales make right angles look right. The axes start afresh when `subject` changes."""
        options = self.options | {
            "type": "contours",
            "bowl": bowl_options(self.loss),
            "level": self.run.loss,
            "axes": settings.map,
            "subject": as_value(subject),
            "handleLabel": t("walk.start_handle"),
            "arrowLabel": t("walk.downhill"),
        }
        return figure("walk", options, plot("plane", t("walk.contours")), css="column card")
