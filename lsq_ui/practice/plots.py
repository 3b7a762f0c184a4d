"""An exercise's samples on a board of their own, and on the page of the lab that shows them best."""

from fractions import Fraction

import lsq_ui as ui
from lsq_core import InputError, book, ridge
from lsq_core.exact import to_fraction
from lsq_core.formatting import exact_text
from lsq_core.practice import Exercise
from lsq_core.practice.parts import Numbers
from lsq_ui import sums, t
from lsq_ui.practice.description import Description
from lsq_ui.practice.progress import Answers

CHALLENGE_AXES = "-1,7.5,-1,10.5"
"""They hold every challenge and its solution, and make the arrow keys move by 1."""

_best_w = book.best_w(sums)
_best_b = book.best_b(sums, _best_w)


def _best_line() -> ui.Line:
    return ui.Line(_best_w, _best_b, t("practice.best_line"))


def _typed(answers: Answers, name: str) -> Fraction | None:
    try:
        return to_fraction(answers.get(name, [""])[0])
    except InputError:
        return None


def _with_zero(values: Numbers) -> str:
    return f"{min(0, *values) - 1},{max(0, *values) + 2}"


def picture(task: Description, answers: Answers, revealed: bool, tidy: bool) -> ui.Board:
    """The samples, with the line that the answers make. `tidy` ones are whole, and framed with the origin."""
    exercise = task.exercise
    through_origin = exercise.kind == "intercept"
    w, b = (_typed(answers, "raw"), 0) if through_origin else (_typed(answers, "w"), _typed(answers, "b"))
    lines = []
    if exercise.kind == "step":
        lines.append(ui.Line(exercise.setup["w"], exercise.setup["b"], t("practice.start_line"), "rival"))
    if exercise.kind == "predict":
        lines.append(ui.Line(exercise.setup["w"], exercise.setup["b"], t("practice.fitted_line")))
    shows_best = revealed and exercise.kind in ("line", "intercept", "ridge")
    if shows_best and exercise.kind == "ridge":
        lines.append(
            ui.minimum(ridge.loss(sums, ui.w, ui.b, exercise.setup["ridge"]), t("practice.best_line"))
        )
    elif shows_best:
        lines.append(_best_line())
    if w is not None and b is not None and (through_origin or not shows_best):
        lines.append(ui.Line(w, b, t("practice.your_line"), "mine"))
    axes = f"{_with_zero(exercise.x[0])},{_with_zero(exercise.y)}" if tidy else ""
    held = {"held": exercise.setup["held"]} if "held" in exercise.setup else {}
    plot = ui.Scatter(lines, residuals=True, explain=False, still=True, testing=False if held else None)
    return ui.Board(plot, height="content").with_view(task.data, axes=axes, **held)


def challenge(task: Description, revealed: bool) -> ui.Board:
    """The samples to drag. Once `revealed`, and until one moves, a faint line shows the height to move to."""
    exercise = task.exercise
    x, height = exercise.x[0][int(exercise.setup["sample"])], exercise.setup["y"]
    unmoved = (sums.x == sum(exercise.x[0])) & (sums.y == sum(exercise.y))
    target = ui.Line(0, height, t("practice.target", x=x, y=height), "ghost", when=unmoved & revealed)
    results = {"w": _best_w, "b": _best_b, "loss": book.loss(sums, _best_w, _best_b)}
    board = ui.Board(
        ui.Scatter(
            [target, _best_line()],
            squares=True,
            tools=("undo", "redo", "reset", "snap"),
            beside_tools=ui.Readouts(**results),
        ),
        ui.Spoken(ui.Text(t("practice.summary"), when=_best_w.defined, **results)),
        height="content",
    )
    return board.with_view(task.data, axes=CHALLENGE_AXES)


def destination(exercise: Exercise) -> tuple[str, dict[str, str]]:
    """A page, and its settings as a link would have them."""
    setup = {
        name: each if isinstance(each, str) else exact_text(each) for name, each in exercise.setup.items()
    }
    descent = {"scaling": "raw", "race": "0", "ahead": "1"}
    match exercise.kind:
        case "next_line":
            return "derivation", {"line": setup["step"]}
        case "curvature":
            return "convexity", {"free": "0", "ridge": "0"}
        case "ridge":
            return "convexity", {"free": "0", **setup}
        case "predict":
            asked = {"predict": setup["predict"], "held": setup["held"]}
            return "fit", {"best": "1", "mine": "0", "alone": "0", "side": "predict", **asked}
        case "step":
            start = {"w0": setup["w"], "b0": setup["b"], "step": "0"}
            return "descent", descent | start | {"loss": setup["loss"], "rate": setup["rate"]}
        case "rate":
            return "descent", descent | setup
        case "shapes" | "gradient":
            return "matrix", {"source": "shared", "ones": "1", "part": "gradient"}
    side = "table" if exercise.kind == "line" else "plane"
    return "fit", {"best": "1", "mine": "0", "totals": "1", "side": side, "held": ""}
