"""The small data sets that the page offers. Each row is a sample: its features, then its label."""

from lsq_ui.dataset import Dataset

TABLES = {
    "four": "0,0,0,1;1,1,0,2;1,0,1,6;0,1,1,3",
    "plane": "0,0,2;2,0,2;4,0,6;0,3,2;2,3,8;4,3,6",
    "three": "-2,2;0,0;2,4",
    "copy": "1,3,1;2,4,3;3,5,2;4,6,5;5,7,4",
}
FIFTH = ("0", "0", "1", "8")
"""The sample that the perfect fit to "four" gets wrong."""


def example(name: str) -> Dataset:
    rows = [row.split(",") for row in TABLES[name].split(";")]
    return Dataset(tuple(map(",".join, zip(*rows, strict=True))), ("",) * len(rows[0]))
