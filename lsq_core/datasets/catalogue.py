"""The presets of presets.toml."""

import tomllib
from pathlib import Path

from lsq_core.datasets.dataset import Dataset


def presets() -> dict[str, Dataset]:
    """Every preset by name, in teaching order.

    >>> presets()["default"].y
    ('1', '4', '5', '4', '6')
    """
    tables = tomllib.loads(Path(__file__).with_name("presets.toml").read_text(encoding="utf-8"))
    return {
        name: Dataset(tuple(table), tuple(tuple(values.split()) for values in table.values()))
        for name, table in tables.items()
    }
