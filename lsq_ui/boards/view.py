"""A view: the data and the settings, as they were when the reader last let go."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from lsq_core import InputError
from lsq_core.exact import read_vector
from lsq_ui.boards.dataset import Dataset
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.values import BoardError


@dataclass(frozen=True)
class View:
    """`view.x` and `view.y` are the samples, and `view[setting]` or `view["name"]` is a setting."""

    fetch_data: Callable[[], Dataset]
    """Large data cross to Python only if a page looks at them."""
    settings: Mapping[str, str]
    """As a link would have them."""
    declared: Mapping[str, Setting]

    @property
    def data(self) -> Dataset:
        return self.fetch_data()

    @property
    def x(self) -> list[Fraction]:
        """The feature on the plot."""
        return _numbers(self.data.x[self.data.shown], "x")

    @property
    def X(self) -> list[list[Fraction]]:
        """Every feature, with a row for each sample."""
        return [list(row) for row in zip(*(_numbers(column, "x") for column in self.data.x), strict=True)]

    @property
    def y(self) -> list[Fraction]:
        return _numbers(self.data.y, "y")

    def __getitem__(self, setting: Setting | str) -> Any:
        if isinstance(setting, str):
            if setting not in self.declared:
                raise BoardError(f"There is no setting {setting!r}. There are: {', '.join(self.declared)}.")
            setting = self.declared[setting]
        try:
            return setting.read(self.settings.get(setting.name, setting.default))
        except InputError:  # from a link; the browser tells the reader
            return setting.read(setting.default)


def _numbers(cells: list[str], name: str) -> list[Fraction]:
    return list(read_vector(cells, name)) if cells else []
