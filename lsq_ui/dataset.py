"""Python's copy of the browser's data set."""

from dataclasses import dataclass


def _cells(column: str) -> list[str]:
    return column.split(",") if column else []


@dataclass(frozen=True)
class Dataset:
    """Columns of numeric text. Each stays one string until needed, at a tenth of a list's memory."""

    columns: tuple[str, ...]
    """Comma-separated values: each x column, then y."""
    names: tuple[str, ...]
    """One per column, empty where it has none."""
    shown: int = 0
    """The x column that the one-feature pages show."""

    @property
    def m(self) -> int:
        return self.columns[-1].count(",") + bool(self.columns[-1])

    @property
    def x(self) -> list[list[str]]:
        """The x columns."""
        return [_cells(column) for column in self.columns[:-1]]

    @property
    def y(self) -> list[str]:
        return _cells(self.columns[-1])


DEFAULT = Dataset(("0,1,2,3,4", "1,4,5,4,6"), ("", ""))
