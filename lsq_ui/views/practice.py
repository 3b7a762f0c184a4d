"""The practice page: Python sets, marks and explains each exercise, and lays out the worksheet."""

from functools import lru_cache

from lsq_core import InputError
from lsq_core.formatting import exact_text
from lsq_core.practice import (
    KINDS,
    MAX_SHEET,
    MAX_VARIANTS,
    Exercise,
    exercise,
    mark,
    mark_move,
    own_exercise,
    sheet_seed,
)
from lsq_core.seeded import MAX_SEED
from lsq_ui.markup import render
from lsq_ui.page import Json, Page, Request, Setting

OWN = "own"
"""Not a seeded kind: w and b for the reader's own data."""

VARIANTS_AT_ONCE = 3
"""A class's worth of variants is asked for in small batches, so that it holds nobody else up."""

_exercise = lru_cache(maxsize=128)(exercise)


def _asked(request: Request) -> Exercise:
    if request.payload["kind"] == OWN and request.data:
        return own_exercise(request.data.x[request.data.shown], request.data.y)
    return _exercise(str(request.payload["kind"]), str(request.payload["number"]))


def _destination(task: Exercise) -> tuple[str, dict[str, str]]:
    """The page that shows an exercise best, and its settings as a link would have them."""
    setup = {name: each if isinstance(each, str) else exact_text(each) for name, each in task.setup.items()}
    descent = {"scaling": "raw", "race": "0", "ahead": "1"}
    match task.kind:
        case "next_line":
            return "derivation", {"line": setup["step"]}
        case "curvature":
            return "convexity", {"free": "0"}
        case "step":
            start = {"w0": setup["w"], "b0": setup["b"], "step": "0"}
            return "descent", descent | start | {"loss": setup["loss"], "rate": setup["rate"]}
        case "rate":
            return "descent", descent | setup
        case "shapes" | "gradient":
            return "matrix", {"source": "shared", "ones": "1", "part": "gradient"}
    return "fit", {
        "best": "1",
        "mine": "0",
        "totals": "1",
        "side": "table" if task.kind == "line" else "plane",
    }


def show_exercise(request: Request) -> Json:
    try:
        task = _asked(request)
    except InputError as error:
        return {"task": render("practice/refusal.html", request.texts, reason=request.texts.error(error))}
    page, settings = _destination(task)
    columns = [list(map(exact_text, column)) for column in task.x]
    data = {"x": columns, "y": list(map(exact_text, task.y)), "names": [""] * (len(columns) + 1), "shown": 0}
    return {
        "task": render("practice/task.html", request.texts, task=task, own=request.payload["kind"] == OWN),
        "help": render("practice/help.html", request.texts, task=task, page=page),
        "data": data if columns else None,
        "setup": {name: str(value) for name, value in task.setup.items()},
        "destination": {"page": page, "settings": settings},
    }


def check(request: Request) -> Json:
    """Marks typed answers, or for a drag challenge the samples that came with the question."""
    task, data = _asked(request), request.data
    if task.kind == "drag" and data:
        marking = mark_move(task, data.x[0], data.y)
    else:
        marking = mark(task, {name: str(text) for name, text in request.payload["answers"].items()})
    return {
        "solved": marking.solved,
        "marks": marking.marks,
        "findings": render("practice/findings.html", request.texts, task=task, marking=marking),
    }


def variants(request: Request) -> Json:
    """The next few variants of a worksheet, from `first` up to `last`: a piece of markup for each."""
    asked = request.payload
    template = "practice/key.html" if asked["paper"] == "key" else "practice/sheet.html"
    pieces = []
    for variant in range(asked["first"], asked["last"] + 1)[:VARIANTS_AT_ONCE]:
        seed = sheet_seed(asked["sheet"], variant)
        tasks = [exercise(kind, seed) for kind in KINDS if kind in asked["kinds"]]
        values = {"sheet": asked["sheet"], "variant": variant, "seed": seed, "tasks": tasks}
        pieces.append(render(template, request.texts, **values))
    return pieces


PAGE = Page(
    "practice",
    settings=[
        Setting("exercise", "choice", KINDS[0], choices=(*KINDS, OWN)),
        Setting("number", "integer", "1", bounds=(0, MAX_SEED)),
        Setting("help", "integer", "0", bounds=(0, 9)),
        Setting("worksheet", "flag", "0"),
        Setting("series", "integer", "1", bounds=(1, MAX_SHEET)),
        Setting("variants", "integer", "2", bounds=(1, MAX_VARIANTS)),
        Setting("without", "text"),
        Setting("paper", "choice", "questions", choices=("questions", "key")),
    ],
    position="help",
    template_values=lambda _: {"kinds": KINDS, "choices": (*KINDS, OWN)},
    browser_values=lambda _: {"firstSheetSeed": sheet_seed(1, 1)},
    actions={"exercise": show_exercise, "check": check, "variants": variants},
)
