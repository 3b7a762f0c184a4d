"""The data and their fit as files to take away: CSV for a spreadsheet, and a numpy script.

Every function takes the column names (the features, then y) and the samples as `fit_linear` does.
"""

import csv
import io
import math
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Context
from fractions import Fraction

import numpy as np

from lsq_core.errors import InputError
from lsq_core.exact import Column, Values, read_samples
from lsq_core.formatting import exact_text
from lsq_core.labels import Labels, english_labels
from lsq_core.linear import LinearFit, sum_columns
from lsq_core.snippets import script
from lsq_core.tables.cells import is_value

_FLOAT_DIGITS = Context(prec=17)


def data_csv(names: Sequence[str], X: Values, y: Values) -> bytes:
    r"""The samples under their names, whose quotes tell `read_table` that all columns but the last are x.

    >>> data_csv(["=1+1", "y"], [1, 2], ["0.50", "1/3"]).decode("utf-8-sig").splitlines()
    ['"\'=1+1","y"', '1,0.5', '2,0.33333333333333333']
    """
    columns = [column.fractions() for column in _columns(names, X, y)]
    header = io.StringIO()
    csv.writer(header, quoting=csv.QUOTE_ALL).writerow(map(_as_text, names))
    return _csv((map(_as_number, row) for row in zip(*columns, strict=True)), opening=header.getvalue())


def fit_csv(names: Sequence[str], X: Values, y: Values, labels: Labels | None = None) -> bytes:
    """The weights, b, E and R²; then each sample with its prediction and residual."""
    labels = labels or english_labels()
    columns = _columns(names, X, y)
    values = [column.fractions() for column in columns]
    fit = sum_columns(columns[:-1], columns[-1]).fit()
    summary = [
        [labels["quantity"], labels["value"]],
        *([f"w ({name})", _as_number(w)] for name, w in zip(names, fit.w, strict=False)),
        ["b", _as_number(fit.b)],
        [labels["sse"], _as_number(fit.sse)],
        ["R²", labels["undefined"] if fit.r2 is None else _as_number(fit.r2)],
        [labels["samples"], str(len(values[-1]))],
        *([] if fit.unique else [[labels["not_unique"]]]),
        [],
        [*map(_as_text, names), labels["predicted"], labels["residual"]],
    ]
    samples = zip(*values, _predictions(fit, columns[:-1]), strict=True)
    return _csv(summary, (map(_as_number, (*row, row[-2] - row[-1])) for row in samples))


def numpy_script(names: Sequence[str], X: Values, y: Values, labels: Labels | None = None) -> str:
    """Python source that holds the samples, fits them and prints w, b and E."""
    return script(names, _columns(names, X, y), labels or english_labels())


def _columns(names: Sequence[str], X: Values, y: Values) -> list[Column]:
    features, target = read_samples(X, y)
    if len(names) != len(features) + 1:
        raise InputError("exports.names", {"count": len(names), "expected": len(features) + 1})
    return [*features, target]


def _predictions(fit: LinearFit, features: list[Column]) -> Iterator[Fraction]:
    """Xw + b, summed in integers: the weights have long denominators, which fractions would keep reducing."""
    weights = [w / column.denominator for w, column in zip(fit.w, features, strict=True)]
    common = math.lcm(fit.b.denominator, *(w.denominator for w in weights))
    totals = np.full(len(features[0].integers), int(fit.b * common), dtype=object)
    for w, column in zip(weights, features, strict=True):
        totals += column.numerators() * int(w * common)
    return (Fraction(total, common) for total in totals)


def _as_number(value: Fraction) -> str:
    """Always a decimal, since Excel reads 1/3 as a date."""
    if pow(10, value.denominator.bit_length(), value.denominator) == 0:
        return exact_text(value)
    return str(_FLOAT_DIGITS.divide(value.numerator, value.denominator))


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading the name as a formula, a number or a date."""
    plain = unicodedata.normalize("NFKC", name).lstrip()
    is_wordless = bool(plain) and not any(character.isalpha() for character in plain)
    return (
        f"'{name}" if plain.startswith(("=", "+", "-", "@", "'")) or is_wordless or is_value(plain) else name
    )


def _csv(*tables: Iterable[Iterable[str]], opening: str = "") -> bytes:
    """With the byte order mark, without which Excel assumes the local code page."""
    text = io.StringIO()
    for rows in tables:
        csv.writer(text).writerows(rows)
    return (opening + text.getvalue()).encode("utf-8-sig")
