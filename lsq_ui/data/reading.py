"""A file as the preview shows it. Worker processes import this, so it needs no Streamlit."""

import json
import pickle
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from lsq_core import InputError, read_table
from lsq_core.exact import read_columns
from lsq_core.tables import Dropped, Options, Table
from lsq_core.tables.grid import shorten
from lsq_core.tables.samples import Variable
from lsq_ui.boards.dataset import Dataset
from lsq_ui.catalogue import speaking, t

PREVIEW_ROWS = 5
LONGEST_NAME = 80


@dataclass(frozen=True)
class Reading:
    """With a `problem` there are no `data`, but the rest still helps: another choice may put it right."""

    problem: InputError | None = None
    data: Dataset | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    columns: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    first_rows: dict[int, list[str]] = field(default_factory=dict)
    row_count: int = 0
    sideways: bool = False
    x: tuple[int, ...] = ()
    y: int | None = None
    dropped: tuple[Dropped, ...] = ()
    notes: tuple[tuple[int, str], ...] = ()


def parsed_beside(file: Path) -> Path:
    return file.with_suffix(".parsed")


def read(file: Path, choices: str, language: str) -> Reading:
    """`choices` is JSON: the options of `read_table`, and the columns `x` and `y` once they are chosen."""
    options = json.loads(choices)
    chosen = (options.pop("x"), options.pop("y")) if "x" in options else None
    options["edits"] = {int(row): cells for row, cells in options.get("edits", {}).items()}
    try:
        table = _table(file, options)
    except InputError as error:
        return Reading(error.with_traceback(None))
    with speaking(language):
        reading = _preview(table)
        try:
            x, y = chosen or table.guess()
            reading = replace(reading, x=tuple(x), y=y)
            if not x or y is None:
                return reading
            samples = table.samples(x, y)
            columns = tuple(map(_values, samples.variables))
        except InputError as error:
            return replace(reading, problem=error.with_traceback(None))
        named = zip(samples.variables, [*x, y], strict=True)
        names = tuple(_label(variable, bool(table.headings[j])) for variable, j in named)
    return replace(reading, data=Dataset(columns, names), dropped=samples.dropped)


def _table(file: Path, options: dict[str, Any]) -> Table:
    """The file is parsed once. What follows starts from the table that was kept beside it."""
    kept, wanted = parsed_beside(file), Options(**options)
    if kept.exists():
        table: Table = pickle.loads(kept.read_bytes())
        if table.options == wanted:
            return table
        table = table.with_options(**{each.name: getattr(wanted, each.name) for each in fields(wanted)})
    else:
        table = read_table(file, **options)
    unfinished = file.with_suffix(".writing")  # the job may be dropped at any moment
    unfinished.write_bytes(pickle.dumps(table))
    unfinished.replace(kept)
    return table


def _preview(table: Table) -> Reading:
    headed = zip(table.columns, table.headings, strict=True)
    columns = tuple(
        shorten(name, LONGEST_NAME) if heading else t("data.column", number=number)
        for number, (name, heading) in enumerate(headed, start=1)
    )
    return Reading(
        sheets=table.sheets,
        sheet=table.sheet,
        columns=columns,
        kinds=table.kinds,
        first_rows={number: list(map(shorten, cells)) for number, cells in table.rows[:PREVIEW_ROWS]},
        row_count=len(table.rows),
        sideways=table.sideways,
        notes=tuple((number, shorten(" ".join(cells), 100)) for number, cells in table.notes),
    )


def _values(variable: Variable) -> str:
    if "/" in variable.joined:  # refuses fractions whose common denominator would stall the browser
        read_columns(variable.texts, variable.name)
    return variable.joined


def _label(variable: Variable, named: bool) -> str:
    name = shorten(variable.name, LONGEST_NAME) if named else ""
    time = variable.time
    unit = t(f"error.table.since_{time.unit}", since=time.since) if time else shorten(variable.unit)
    return t("data.with_unit", name=name, unit=unit) if name and unit else name or unit
