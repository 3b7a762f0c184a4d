"""What the data page asks of Python: read a table, generate samples, write a download.

Each job takes the bytes of a request and returns those of the answer, so it can run in a worker process.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from lsq_core import exports, read_table
from lsq_core.datasets import generate
from lsq_core.errors import InputError
from lsq_core.exact import read_columns, to_fraction
from lsq_core.formatting import exact_text
from lsq_core.tables import Table
from lsq_core.tables.cells import PLAIN
from lsq_core.tables.grid import shorten
from lsq_core.tables.samples import Variable
from lsq_ui.catalogue import Texts, texts_in
from lsq_ui.dataset import Dataset

PREVIEW_ROWS = 5
LISTED_ROWS = 200
LONGEST_NAME = 80
READING_OPTIONS = ("sheet", "encoding", "start", "header", "sideways", "decimal", "date_order")

Job = Callable[[bytes, Mapping[str, Any], str], bytes]
"""From the request's body, its options and the reader's language."""


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def read(body: bytes, options: Mapping[str, Any], language: str) -> bytes:
    """A preview of the table, with the chosen samples or the reason there are none."""
    texts = texts_in(language)
    table = read_table(body, **{name: options.get(name) for name in READING_OPTIONS})
    names = [
        shorten(name, LONGEST_NAME) if heading else texts("data.column", number=j + 1)
        for j, (name, heading) in enumerate(zip(table.columns, table.headings, strict=True))
    ]
    reply: dict[str, object] = {
        "sheets": table.sheets,
        "sheet": table.sheet,
        "columns": names,
        "kinds": table.kinds,
        "rows": [[number, *map(shorten, cells[: len(names)])] for number, cells in table.rows[:PREVIEW_ROWS]],
        "rowCount": len(table.rows),
        "sideways": table.sideways,
        "noteCount": len(table.notes),
        "notes": [[number, shorten(" ".join(cells), 100)] for number, cells in table.notes[:LISTED_ROWS]],
        "x": [],
        "y": None,
    }
    try:
        x, y = (options["x"], options["y"]) if "x" in options else table.guess()
        reply |= {"x": x, "y": y}
        if not x or y is None:
            reply["problem"] = texts("data.choose")
        else:
            reply |= _chosen(table, x, y, texts)
    except InputError as error:
        # The preview still helps: another column, or an option, may put it right.
        reply |= {"problem": texts.error(error), "code": error.code}
    return _json(reply)


def _chosen(table: Table, x: list[int], y: int, texts: Texts) -> dict[str, object]:
    samples = table.samples(x, y)
    named = zip(samples.variables, [*x, y], strict=True)
    return {
        "values": [_joined(variable) for variable in samples.variables],
        "names": [_label(variable, bool(table.headings[j]), texts) for variable, j in named],
        "droppedCount": len(samples.dropped),
        "dropped": [
            [row.row, texts(f"error.{row.code}", name=row.name, value=row.value)]
            for row in samples.dropped[:LISTED_ROWS]
        ],
    }


def _joined(variable: Variable) -> str:
    text = ",".join(t if PLAIN.fullmatch(t) else exact_text(to_fraction(t)) for t in variable.texts)
    if "/" in text:  # refuses fractions whose common denominator would stall the browser
        read_columns(variable.texts, variable.name)
    return text


def _label(variable: Variable, named: bool, texts: Texts) -> str:
    name = shorten(variable.name, LONGEST_NAME) if named else ""
    time = variable.time
    unit = texts(f"error.table.since_{time.unit}", since=time.since) if time else shorten(variable.unit)
    return texts("data.with_unit", name=name, unit=unit) if name and unit else name or unit


def generated(_: bytes, options: Mapping[str, Any], __: str) -> bytes:
    """Samples around a line, and its parameters as a link would have them."""
    given = {name: str(options[name]) for name in ("w", "b", "noise", "m", "seed")}
    values = [",".join(column) for column in generate(**given).columns]
    return _json({"values": values, "parameters": {k: exact_text(to_fraction(v)) for k, v in given.items()}})


def download(body: bytes, options: Mapping[str, Any], language: str) -> bytes:
    """The file of one `kind`, for the data set in the body."""
    texts = texts_in(language)
    data = Dataset(**json.loads(body))
    names, X, y = _with_letters(data.names), list(zip(*data.x, strict=True)), data.y
    if options["kind"] == "data":
        return exports.data_csv(names, X, y)
    labels = {name: texts(f"error.exports.label_{name}") for name in exports.english_labels()}
    if options["kind"] == "fit":
        return exports.fit_csv(names, X, y, labels)
    return exports.numpy_script(names, X, y, labels).encode()


def _with_letters(names: Sequence[str]) -> list[str]:
    letters = ["x"] if len(names) == 2 else [f"x{j}" for j in range(1, len(names))]
    return [name or letter for name, letter in zip(names, [*letters, "y"], strict=True)]
