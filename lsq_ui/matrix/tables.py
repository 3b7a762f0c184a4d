"""Which table the page shows: one of its examples, an edited one from the link, or the reader's data."""

from functools import lru_cache
from typing import NamedTuple

from lsq_core import InputError
from lsq_core.exact import to_fraction
from lsq_core.formatting import exact_text
from lsq_core.limits import MAX_FEATURES, MAX_LINK_POINTS
from lsq_ui import settings
from lsq_ui.boards.dataset import Dataset
from lsq_ui.boards.view import View

EXAMPLES = {
    "four": "0,0,0,1;1,1,0,2;1,0,1,6;0,1,1,3",
    "plane": "0,0,2;2,0,2;4,0,6;0,3,2;2,3,8;4,3,6",
    "three": "-2,2;0,0;2,4",
    "copy": "1,3,1;2,4,3;3,5,2;4,6,5;5,7,4",
}
FIFTH = "0,0,1,8"
"""The sample that the perfect fit to "four" gets wrong."""
MOST_LINK_CHARACTERS = 6000


class Table(NamedTuple):
    source: str
    """An example's name, "edited" or "shared"."""
    data: Dataset
    broken_link: bool = False


@lru_cache(maxsize=64)
def from_rows(text: str) -> Dataset | None:
    """0,1;2,3 is two samples, each a feature and a label. Commas alone are a table with no samples yet."""
    rows = [row.split(",") for row in text.split(";")]
    width = len(rows[0])
    if (
        len(rows) > MAX_LINK_POINTS
        or not 2 <= width <= MAX_FEATURES + 1
        or any(len(row) != width for row in rows)
    ):
        return None
    if not text.strip(","):
        return Dataset(("",) * width, ("",) * width)
    try:
        columns = [[exact_text(to_fraction(cell)) for cell in column] for column in zip(*rows, strict=True)]
    except InputError:
        return None
    return Dataset(tuple(map(",".join, columns)), ("",) * width)


def as_rows(data: Dataset) -> str | None:
    """None if that is too much for a link."""
    if data.m > MAX_LINK_POINTS or sum(map(len, data.columns)) > MOST_LINK_CHARACTERS:
        return None
    return ";".join(map(",".join, zip(*(column.split(",") for column in data.columns), strict=True)))


def example(name: str, with_fifth: bool = False) -> Dataset:
    data = from_rows(f"{EXAMPLES[name]};{FIFTH}" if with_fifth else EXAMPLES[name])
    assert data
    return data


def table_of(view: View) -> Table:
    """Unless a source is named, the reader's data show only if they have several features."""
    source = view[settings.source] or ("shared" if len(view.data.columns) > 2 else "four")
    if source == "shared":
        return Table(source, view.data)
    rows = view[settings.rows]
    edited = from_rows(rows) if rows else None
    if edited and edited != example(source):
        return Table("edited", edited)
    with_fifth = source == "four" and view[settings.fifth] == "fitted"
    return Table(source, example(source, with_fifth), broken_link=bool(rows and not edited))
