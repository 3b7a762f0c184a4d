"""What Python answers on the matrix page. Each reply has `markup`, by the name of the place it goes."""

from fractions import Fraction

from lsq_core.exact import read_vector
from lsq_core.exact.solve import dot
from lsq_ui.catalogue import Texts
from lsq_ui.markup import render
from lsq_ui.page import Json, Request
from lsq_ui.views.matrix import findings, grids, letters, passes, products
from lsq_ui.views.matrix.examples import FIFTH, example
from lsq_ui.views.matrix.figures import figures
from lsq_ui.views.matrix.study import Study, study_of


def solve(request: Request) -> Json:
    """Every exact part at once, so that moving between them asks nothing more."""
    study, texts = _study(request), request.texts
    *features, label = read_vector(FIFTH, "X")
    fifth = {"x": features, "y": label}
    points = {"zero": [Fraction(0)] * (study.d + 1), "best": study.best}
    drawn = figures(study)
    parts: dict[str, dict[str, object]] = {
        "best": {},
        "stack": {**products.stacking(study)},
        "gradient": {
            "points": {name: products.slopes(study, point) for name, point in points.items()},
            "nudge": products.NUDGE,
        },
        "solve": {**products.solving(study)},
        "test": {
            "stage": request.payload,
            "fifth": fifth,
            "guess": dot([*features, Fraction(1)], study.best) if study.d == len(features) else None,
        },
        "caption": {"drawn": drawn},
    }
    return {
        "markup": {name: _render(name, texts, study, **values) for name, values in parts.items()},
        "figures": drawn,
    }


def descend(request: Request) -> Json:
    """The payload is the rate, or null to have one chosen."""
    study = _study(request)
    markup = _render("passes", request.texts, study, **passes.slots(study))
    return {"markup": {"passes": markup}, **passes.run(study, request.payload)}


def _study(request: Request) -> Study:
    return study_of(request.data or example("four"))


def _render(name: str, texts: Texts, study: Study, /, **values: object) -> str:
    helpers = {"findings": findings, "grids": grids, "letters": letters, "math": letters.fields()}
    return render(f"matrix/{name}.html", texts, study=study, **helpers, **values)
