"""A run of descent with one feature: on plotly's surface of the loss, and among its contours."""

from functools import cache

from lsq_ui import settings
from lsq_ui.boards.cuts import Cut
from lsq_ui.boards.functions import as_exact
from lsq_ui.boards.lines import Line, bowl_of
from lsq_ui.boards.parts import Part, figure
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.values import Operand, as_value, where
from lsq_ui.catalogue import t
from lsq_ui.figures.contours import bowl_options
from lsq_ui.figures.plot import plot
from lsq_ui.figures.run import tracks
from lsq_ui.figures.run.descent import Run
from lsq_ui.figures.scene import plotly_json, scene_parts
from lsq_ui.figures.slice import Slice
from lsq_ui.figures.surface import MARKS, SKIN
from lsq_ui.figures.surface.framing import LOOK, VARIABLES, framing


@cache
def _surface() -> dict[str, object]:
    """The look of the loss, in the box of surface/framing.py. The browser adds its mesh, axes and levels."""
    import plotly.graph_objects as go

    surface = go.Surface(
        colorscale=[(0, "var(--surface-low)"), (1, "var(--surface-high)")],
        showscale=False,
        opacity=LOOK["opacity"],
        lighting={"ambient": 1, "diffuse": 0, "specular": 0},
        hoverinfo="skip",
    )
    scene = go.layout.Scene(
        xaxis={"range": (-1, 1), "visible": False},
        yaxis={"range": (-1, 1), "visible": False},
        zaxis={"range": (0, 1), "visible": False},
        aspectratio=LOOK["aspect"],
        camera=LOOK["camera"],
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
        self.tracks = tracks(run, rival, racing)
        self.options = {
            "tracks": self.tracks,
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
        bowl = bowl_of(self.loss)
        options = self.options | {
            "type": "surface",
            "figure": _surface(),
            "frame": framing(
                bowl, [Line(w, b) for w, b in (self.start, self.run.problem.minimum)], bowl.spread
            ),
            "look": LOOK,
            "title": "L",
            "loss": self.loss,
            "wholeStep": as_value(whole_step),
        }
        children, attributes = scene_parts(t("walk.surface"), t("walk.no_webgl"))
        return figure(
            "walk",
            options,
            SKIN,
            *children,
            MARKS,
            variables=VARIABLES,
            css="sketch box scene walk card",
            grows=True,
            **attributes,
        )

    def slice(self) -> Part:
        """For a run that holds b: the parabola in w. Dragging its tangent sets the start."""
        run, (start_w, start_b) = self.run, self.start
        bottom = Cut(self.loss, Line(start_w, start_b), "w").flat.otherwise(start_w)
        # An arrival agrees with the bottom in every digit shown, and so is drawn there.
        now = where(run.converged, bottom, as_exact(run.gliding[0]))
        cut = Cut(self.loss, Line(now, start_b, moves=self.start), "w")
        restart = {run.wanted_step: 0} if isinstance(run.wanted_step, Setting) else {}
        return Slice(cut, title="L", tracks=self.tracks, holding=[start_w], holds=restart)

    def contours(self, subject: Operand = None, only_w: Operand = False) -> Part:
        """Equal scales make right angles look right. The axes start afresh when `subject` changes."""
        options = self.options | {
            "type": "contours",
            "bowl": bowl_options(self.loss),
            "level": self.run.loss,
            "axes": settings.map,
            "subject": as_value(subject),
            "handleLabel": t("walk.start_handle"),
            "arrowLabel": where(only_w, "−∂L/∂w", t("walk.downhill")),
        }
        return figure("walk", options, plot("plane", t("walk.contours")), css="column card")
