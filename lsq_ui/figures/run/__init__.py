"""The player, the rate control and the loss curve of a run of descent."""

from lsq_core import notation as n
from lsq_ui import settings
from lsq_ui.boards.parts import Child, Part, figure, tag
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.values import BoardError, Operand, as_value, where
from lsq_ui.catalogue import t
from lsq_ui.figures.controls import Button, Changes, Field, placed
from lsq_ui.figures.controls.icons import Icon
from lsq_ui.figures.formula import Inline
from lsq_ui.figures.plot import plot
from lsq_ui.figures.readouts import Reading
from lsq_ui.figures.run.descent import Run, told_apart
from lsq_ui.figures.text import Span, Words


def tracks(run: Run, rival: Run | None, racing: Operand) -> list[dict[str, object]]:
    """The rival first, so that it is drawn underneath."""
    return [*([rival.track("rival", racing)] if rival else []), run.track()]


def Player(
    run: Run,
    *,
    until: Operand = None,
    holds: Changes | None = None,
    clicker: bool = True,
    when: Operand = True,
) -> Part:
    """Steps, scrubs and plays the run, whose step must be a setting. Its action "run" starts it playing.

    It plays to the end, or `until` a condition holds: by default, that the run has converged. Playing sets
    what `holds` lists, and stops if anything else changes one of those or the step. Without `clicker`, it
    leaves PageDown and PageUp to the page.
    """
    if not isinstance(run.wanted_step, Setting):
        raise BoardError("A Player needs a Run whose step is a setting.")
    options = {
        "type": "player",
        "track": run.track(),
        "steps": run.steps,
        "finished": run.at_end | (run.converged if until is None else until),
        "holds": [(setting, as_value(value)) for setting, value in (holds or {}).items()],
        "beat": settings.beat,
        "clicker": clicker,
    }
    play, pause = (tag("span", Icon(face), t(f"run.{face}"), css=face) for face in ("play", "pause"))

    def move(action: str, icon: str) -> Part:
        return Button(t(f"run.{action}"), action=action, icon=icon, icon_only=True)

    return figure(
        "run",
        options,
        move("restart", "first"),
        move("back", "previous"),
        Button(Words("{play}{pause}", play=play, pause=pause), action="play", key="K", style="primary"),
        move("forward", "next"),
        tag("input", type="range", min="0", css="scrub", aria_label=t("run.scrub")),
        tag("span", Words(t("run.count"), step=Reading("step", run.step.otherwise(0))), css="count"),
        css="bar player",
        role="group",
        aria_label=t("run.player"),
        when=when,
    )


def RateControl(
    run: Run, setting: Setting, *, bound: Operand = True, best: Operand = False, beside: Child = None
) -> Part:
    """A box and a slider for the run's rate. `bound` and `best` say when those two rates are marked."""
    problem = run.problem
    options = {
        "type": "rate",
        "setting": setting,
        "rate": run.rate,
        "bound": problem.max_rate,
        "best": problem.best_rate,
    }
    name = Words("{rate} {eta}", rate=t("run.rate"), eta=Inline(n.eta))
    track = tag("input", type="range", min="1", aria_label=t("run.rate"))
    marks = (tag("i", css="bound-mark", when=bound), tag("i", css="best-mark", when=best))

    def landmark(name: str, rate: Operand, style: str, when: Operand) -> Part:
        label = Span(t(f"run.{name}"), rate=told_apart(rate, run.rate))
        shown = where(as_value(rate).defined, when, False)
        return Button(label, sets={setting: rate}, style=style, when=shown, data_landmark=name)

    return figure(
        "run",
        options,
        tag("div", Field(setting, t("run.rate"), run.rate, written=name), placed(beside), css="bar spread"),
        tag("div", tag("div", *marks, css="marks"), track, css="scale"),
        tag(
            "div",
            landmark("best", problem.best_rate, "good", best),
            landmark("bound", problem.max_rate, "bad", bound),
            css="landmarks",
        ),
        css="rate",
    )


def LossCurve(
    run: Run,
    *,
    rival: Run | None = None,
    racing: Operand = True,
    log: Operand = False,
    ahead: Operand = False,
    title: str = "",
    when: Operand = True,
) -> Part:
    """The loss against the step, or the `log` of its gap to the least. `ahead` shows what is yet to come."""
    options = {
        "type": "curve",
        "tracks": tracks(run, rival, racing),
        "steps": run.steps,
        "least": run.problem.scale * run.problem.least_sse,
        "log": as_value(log),
        "ahead": as_value(ahead),
        "titles": [t("run.step_axis"), title or t("run.loss_axis"), t("run.log_axis")],
        "leastLabel": t("run.least"),
    }
    return figure("run", options, plot("curve", t("run.curve")), css="column card", when=when)
