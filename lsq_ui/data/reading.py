"""A file as the preview shows it. Worker processes import this, so it needs no Streamlit."""

import json
import pickle
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from lsq_core import InputError, read_table
from lsq_core.exact import read_columns
from lsq_core.limits import MAX_FEATURES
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
    labels: tuple[str, ...] = ()
    """What to call each column of `data`, which may itself have no name for it."""
    dropped: tuple[Dropped, ...] = ()
    notes: tuple[tuple[int, str], ...] = ()
    words: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """The values of each chosen column of words, unless they are too many to put in order."""
    made: dict[int, dict[str, dict[str, str]]] = field(default_factory=dict)
    """For each of those, the columns made from it: by name, the number for each value."""


def parsed_beside(file: Path) -> Path:
    return file.with_suffix(".parsed")


def read(file: Path, choices: str, language: str) -> Reading:
    """`choices` is JSON: the options of `read_table`, and `x`, `y` and `ordered` once they are chosen."""
    options = json.loads(choices)
    chosen = (options.pop("x"), options.pop("y")) if "x" in options else None
    ordered = {int(j): order for j, order in options.pop("ordered", {}).items() if order is not None}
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
            words = {j: values for j in x if 0 < len(values := table.values(j)) <= MAX_FEATURES}
            reading = replace(reading, words=words)
            if not x or y is None:
                return reading
            samples = table.samples(x, y, {j: ordered[j] for j in words if j in ordered})
            columns = tuple(map(_values, samples.variables))
        except InputError as error:
            return replace(reading, problem=error.with_traceback(None))
        headings = dict(zip(table.columns, table.headings, strict=True))
        names = tuple(_label(v, bool(v.made_from or headings[v.name])) for v in samples.variables)
    made = {
        j: {v.name: dict(v.coding) for v in samples.variables if v.made_from == table.columns[j]} for j in x
    }
    unnamed = (reading.columns[table.columns.index(v.made_from or v.name)] for v in samples.variables)
    reading = replace(
        reading, made=made, labels=tuple(name or other for name, other in zip(names, unnamed, strict=True))
    )
    data = Dataset(columns, names).filed(file.with_suffix(".columns"))
    return replace(reading, data=data, dropped=samples.dropped)


def _table(file: Path, options: dict[str, Any]) -> Table:
    """A workbook is parsed once, and its table kept beside it. Text is as quickly parsed again."""
    kept, wanted = parsed_beside(file), Options(**options)
    if kept.exists():
        table: Table = pickle.loads(kept.read_bytes())
        if table.options == wanted:
            return table
        table = table.with_options(**{each.name: getattr(wanted, each.name) for each in fields(wanted)})
    else:
        table = read_table(file, **options)
    if table.sheets:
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
