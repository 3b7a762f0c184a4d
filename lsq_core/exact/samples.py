"""From whatever the caller holds (lists, arrays, data frames, generators) to checked, exact columns."""

import struct
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence, Set
from fractions import Fraction
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from lsq_core.errors import InputError
from lsq_core.exact.column import Array, Column, from_fractions, from_integers
from lsq_core.exact.floats import from_floats
from lsq_core.exact.number import Recorded, to_fraction
from lsq_core.exact.numeral import is_open_to_grouping, read_number, shortened, tidy
from lsq_core.exact.text import from_text
from lsq_core.limits import MAX_FEATURES, MAX_ROWS

Values: TypeAlias = Iterable[Any]
"""One number per sample, or one row of numbers per sample."""

_Cells: TypeAlias = Sequence[Any] | Array


def read_samples(x: Values, y: Values, *, one_feature: bool = False) -> tuple[list[Column], Column]:
    """The feature columns and the labels, all of one length."""
    features = read_columns(x, "x", single=True) if one_feature else read_columns(x, "X")
    (labels,) = read_columns(y, "y", single=True)
    if len(features[0].integers) != len(labels.integers):
        raise InputError("samples.mismatched", {"x": len(features[0].integers), "y": len(labels.integers)})
    check_same_index(x, y, "x" if one_feature else "X", "y")
    return features, labels


def check_same_index(first: Any, second: Any, first_name: str, second_name: str) -> None:
    """pandas pairs values by label and we pair them by position, so the two must come to the same."""
    if not (hasattr(first, "iloc") and hasattr(second, "iloc")) or first.index.equals(second.index):
        return
    # Bisect for the first difference, so that pandas itself judges missing and mixed labels.
    places = range(1, min(len(first), len(second)) + 1)
    row = bisect_left(places, True, key=lambda count: not first.index[:count].equals(second.index[:count]))
    raise InputError("samples.indexes", {"first": first_name, "second": second_name, "place": row + 1})


def read_columns(values: Values, name: str, *, single: bool = False) -> list[Column]:
    """The columns of a table of rows; a flat sequence is one column. Errors call the input `name`.

    >>> [column.fractions() for column in read_columns([[1, "1/3"], [2, 0.5]], "X")]
    [[Fraction(1, 1), Fraction(2, 1)], [Fraction(1, 3), Fraction(1, 2)]]
    """
    columns = _split(values, name)
    if len(columns) == 1:
        return [_convert(columns[0], name)]
    if single:
        raise InputError("samples.one_column", {"name": name, "count": len(columns)})
    return [_convert(cells, f"x{j}") for j, cells in enumerate(columns, start=1)]


def read_joined(joined: str, name: str) -> Column:
    """The column of the values between commas."""
    return from_text(joined) or read_columns(joined.split(","), name)[0]


def read_vector(values: Values, name: str) -> list[Fraction]:
    """A flat sequence, value by value."""
    return read_columns(values, name, single=True)[0].fractions()


def _split(values: Any, name: str) -> list[_Cells]:
    if isinstance(values, np.ma.MaskedArray):  # as a plain array it would show what the mask hides
        return _split_rows(values, name)
    if hasattr(values, "iloc") and values.ndim == 2:  # as one array its columns would share a type
        _check_shape(len(values), len(values.columns), name)
        return [np.asarray(column) for _, column in values.items()]
    if not hasattr(values, "__array__"):
        return _split_rows(values, name)
    array = np.asarray(values)
    if array.ndim not in (1, 2):
        raise InputError("samples.not_a_sequence", {"name": name})
    if array.ndim == 1 and array.dtype == object:
        return _split_rows(array, name)
    _check_shape(len(array), array.shape[1] if array.ndim == 2 else 1, name)
    return list(array.T) if array.ndim == 2 else [array]


def _split_rows(values: Any, name: str) -> list[_Cells]:
    if not _is_sequence(values):
        raise InputError("samples.not_a_sequence", {"name": name})
    rows = values if isinstance(values, list | tuple) else list(islice(values, MAX_ROWS + 1))
    _check_shape(len(rows), 1, name)
    if not _is_sequence(rows[0]):
        return [rows]
    if not set(map(type, rows)) <= {list, tuple}:
        for i, row in enumerate(rows if hasattr(rows[0], "iloc") else []):
            check_same_index(rows[0], row, f"{name}[0]", f"{name}[{i}]")
        rows = [list(islice(row, MAX_FEATURES + 1)) if _is_sequence(row) else [row] for row in rows]
    width = len(rows[0])
    _check_shape(len(rows), width, name)
    if set(map(len, rows)) != {width}:
        index = next(i for i, row in enumerate(rows) if len(row) != width)
        details = {"name": name, "row": index + 1, "count": len(rows[index]), "expected": width}
        raise InputError("samples.ragged", details)
    return [[row[j] for row in rows] for j in range(width)]


def _is_sequence(value: object) -> bool:
    unordered_or_text = isinstance(value, str | bytes | Mapping | Set)
    return isinstance(value, Iterable) and not unordered_or_text and getattr(value, "ndim", 1) > 0


def _check_shape(rows: int, columns: int, name: str) -> None:
    if not rows or not columns:
        raise InputError("samples.empty", {"name": name})
    if rows > MAX_ROWS:
        raise InputError("samples.too_many_rows", {"name": name, "limit": MAX_ROWS})
    if columns > MAX_FEATURES:
        raise InputError("samples.too_many_features", {"name": name, "limit": MAX_FEATURES})


def _convert(cells: _Cells, name: str) -> Column:
    """All at once where the cells are of one plain kind; else one by one, which also finds any bad cell."""
    column = _from_array(cells, name) if isinstance(cells, np.ndarray) else _from_list(cells, name)
    if column:
        return column
    values = [_read_cell(cell, name, i + 1) for i, cell in enumerate(cells)]
    _check_decimal_marks(cells, name)
    return from_fractions(values, name)._replace(float_type=_float_type(set(map(type, cells))))


def _float_type(kinds: set[type]) -> type[np.floating[Any]] | None:
    """The coarsest float among these kinds of cell. Text may have been saved from ordinary floats."""
    floats = [kind for kind in kinds if issubclass(kind, np.floating)]
    floats += [np.float64 for kind in kinds if issubclass(kind, float | str | Recorded)]
    return min(floats, key=lambda kind: np.finfo(kind).precision, default=None)


def _check_decimal_marks(cells: _Cells, name: str) -> None:
    """Beside 987,5 or 1.234.567, the point in 1.234 may well group thousands."""
    texts = {row: tidy(cell) for row, cell in enumerate(cells, start=1) if isinstance(cell, str)}
    marked = (text for text in texts.values() if "," in text or text.count(".") > 1)
    if other := next((text for text in marked if read_number(text).mark == ","), None):
        for row, text in texts.items():
            if "." in text and is_open_to_grouping(text):
                details = {"name": name, "row": row, "value": shortened(text), "other": shortened(other)}
                raise InputError("cell.mixed_marks", details)


def _from_array(cells: Array, name: str) -> Column | None:
    if cells.dtype == np.float64:
        return from_floats(np.ascontiguousarray(cells))
    kind = cells.dtype.kind
    if kind in "biu":
        integers = cells.astype(np.int64 if np.can_cast(cells.dtype, np.int64) else object)
        return from_integers(integers)._replace(float_type=None)
    if kind == "f":  # widening a float32 would change its shortest decimal
        column = from_text(",".join(cells.astype(str).tolist()))
        return column._replace(float_type=cells.dtype.type) if column else None
    return _from_list(cells.tolist(), name) if kind in "OUT" else None


def _from_list(cells: Sequence[Any], name: str) -> Column | None:
    kinds = set(map(type, cells))
    if kinds == {str}:
        joined = ",".join(cells)
        return from_text(joined) if joined.count(",") < len(cells) else None
    if kinds <= {int, Fraction, Recorded}:
        return from_fractions(cells, name)._replace(float_type=_float_type(kinds))
    if kinds <= {float, np.float64, int}:
        exact = int not in kinds or all(abs(cell) <= 2**53 for cell in cells)
        return from_floats(np.frombuffer(struct.pack(f"{len(cells)}d", *cells))) if exact else None
    return None


def _read_cell(cell: object, name: str, row: int) -> Fraction:
    try:
        return to_fraction(cell)
    except InputError as error:
        details = {**error.details, "name": name, "row": row}
        raise InputError(error.code.replace("number.", "cell."), details) from None
