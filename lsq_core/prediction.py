"""Using a fit: f(x) for one new sample, or for each of many."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from lsq_core.errors import InputError
from lsq_core.exact import Number, Values, read_columns, to_fraction
from lsq_core.limits import MAX_ROWS

Result = TypeVar("Result")


def for_samples(
    f: Callable[[Sequence[Fraction]], Result], x: Number | Values, d: int
) -> Result | list[Result]:
    """f of the sample that `x` is, or a list with f of each sample in it. A sample has `d` features.

    >>> print(for_samples(sum, [1, 2], d=2), *for_samples(sum, [[1, 2], [3, 4]], d=2))
    3 3 7
    """
    if isinstance(x, str) or not isinstance(x, Iterable) or getattr(x, "ndim", 1) == 0:
        return f(_checked([to_fraction(getattr(x, "flat", [x])[0])], d))
    if isinstance(x, Iterator):
        x = list(islice(x, MAX_ROWS + 1))
    columns = [column.fractions() for column in read_columns(x, "x")]
    if d > 1 and len(columns) == 1 and np.asarray(x, dtype=object).ndim == 1:
        return f(_checked(columns[0], d))
    return [f(_checked(sample, d)) for sample in zip(*columns, strict=True)]


def feature_names(x: Any) -> tuple[str, ...]:
    """What a data frame, or one row of it, calls its features. Nothing else names them."""
    labels = tuple(x.axes[-1]) if hasattr(x, "iloc") else ()
    return labels if len(labels) > 1 and all(isinstance(label, str) for label in labels) else ()


def check_names(x: Any, fitted: tuple[str, ...]) -> None:
    """Features are matched by position, so named ones must stand as they did in the fit."""
    given = feature_names(x)
    if given and fitted and given != fitted:
        raise InputError("fit.names", {"given": ", ".join(given), "fitted": ", ".join(fitted)})


def _checked(sample: Sequence[Fraction], d: int) -> Sequence[Fraction]:
    if len(sample) != d:
        raise InputError("fit.features", {"count": len(sample), "expected": d})
    return sample
