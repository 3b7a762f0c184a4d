"""A table of samples, as exact numeric text."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Dataset:
    """`columns` holds the values of each feature, then of y. `names` are keys for the pages to translate."""

    names: tuple[str, ...]
    columns: tuple[tuple[str, ...], ...]

    @property
    def x(self) -> tuple[str, ...]:
        """The first feature, for `fit_line`."""
        return self.columns[0]

    @property
    def X(self) -> tuple[tuple[str, ...], ...]:
        """A row of features per sample, for `fit_linear`."""
        return tuple(zip(*self.columns[:-1], strict=True))

    @property
    def y(self) -> tuple[str, ...]:
        return self.columns[-1]
