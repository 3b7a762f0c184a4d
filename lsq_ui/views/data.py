"""The data page: the reader's own samples, the examples and the generator."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from lsq_core import InputError, fit_line
from lsq_core.datasets import Dataset, presets
from lsq_core.limits import MAX_FILE_BYTES, MAX_ROWS
from lsq_core.seeded import MAX_SEED
from lsq_ui.catalogue import Texts
from lsq_ui.page import Json, Page, Setting
from lsq_ui.server.data_routes import ROUTES

MEGABYTES = MAX_FILE_BYTES // 2**20
PARAMETERS = {"w": "true_w", "b": "true_b", "noise": "noise", "m": "sample_count", "seed": "data_seed"}
"""The generator's parameters, and their names in the link."""


def _scaled(values: Sequence[str], length: int) -> list[Fraction]:
    numbers = list(map(Fraction, values))
    low, span = min(numbers), max(numbers) - min(numbers)
    return [length * ((number - low) / span if span else Fraction(1, 2)) for number in numbers]


def _sketch(data: Dataset) -> dict[str, str]:
    """SVG paths for a 100 × 50 picture of an example."""
    x, y = _scaled(data.x, 100), [50 - value for value in _scaled(data.y, 50)]
    line = fit_line(x, y)
    dots = "".join(f"M{float(across):.1f} {float(down):.1f}h0" for across, down in zip(x, y, strict=True))
    if line.w is None or line.b is None:
        return {"dots": dots, "line": ""}
    return {"dots": dots, "line": f"M0 {float(line.b):.1f}l100 {float(100 * line.w):.1f}"}


def _template_values(_: Texts) -> Mapping[str, object]:
    sketches = {name: _sketch(data) for name, data in presets().items()}
    return {"sketches": sketches, "parameters": PARAMETERS, "megabytes": MEGABYTES, "most_rows": MAX_ROWS}


def _browser_values(texts: Texts) -> Json:
    examples = {
        name: {
            "x": data.columns[:-1],
            "y": data.y,
            "names": ["" if key in ("x", "y") else texts(f"presets.columns.{key}") for key in data.names],
            "shown": 0,
        }
        for name, data in presets().items()
    }
    too_large = texts.error(InputError("table.too_large", {"limit": MEGABYTES}))
    return {"examples": examples, "mostRows": MAX_ROWS, "mostBytes": MAX_FILE_BYTES, "tooLarge": too_large}


PAGE = Page(
    "data",
    settings=[
        Setting("entry", "choice", "type", choices=("type", "open", "examples", "generate")),
        Setting("true_w", "number", "2"),
        Setting("true_b", "number", "1"),
        Setting("noise", "number", "3"),
        Setting("sample_count", "integer", "30", bounds=(1, MAX_ROWS)),
        Setting("data_seed", "integer", "1", bounds=(0, MAX_SEED)),
        Setting("truth", "flag", "0", follows_data=True),
    ],
    template_values=_template_values,
    browser_values=_browser_values,
    extra_texts=("presets",),
    routes=ROUTES,
)
