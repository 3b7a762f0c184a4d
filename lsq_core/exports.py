"""The data and their fit as files to take away: CSV for a spreadsheet, and a numpy script.

Every function takes the column names (the features, then y) and the samples as `fit_linear` does, or as
columns that have been read already.
"""

import csv
import io
import math
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from fractions import Fraction

import numpy as np

from lsq_core.errors import InputError
from lsq_core.exact import Column, Values, read_samples, to_texts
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
    columns = _columns(names, X, y)
    header = io.StringIO()
    csv.writer(header, quoting=csv.QUOTE_ALL).writerow(map(_as_text, names))
    return _csv(header, map(_decimals, columns))


def fit_csv(names: Sequence[str], X: Values, y: Values, labels: Labels | None = None) -> bytes:
    """The weights, b, E and R²; then each sample with its prediction and residual."""
    labels = labels or english_labels()
    columns = _columns(names, X, y)
    fit = sum_columns(columns[:-1], columns[-1]).fit()
    summary = [
        [labels["quantity"], labels["value"]],
        *([f"w ({name})", _as_number(w)] for name, w in zip(names, fit.w, strict=False)),
        ["b", _as_number(fit.b)],
        [labels["sse"], _as_number(fit.sse)],
        ["R²", labels["undefined"] if fit.r2 is None else _as_number(fit.r2)],
        [labels["samples"], str(len(columns[-1].integers))],
        *([] if fit.unique else [[labels["not_unique"]]]),
        [],
        [*map(_as_text, names), labels["predicted"], labels["residual"]],
    ]
    header = io.StringIO()
    csv.writer(header).writerows(summary)
    return _csv(header, [*map(_decimals, columns), *_predictions_and_residuals(fit, columns)])


def numpy_script(names: Sequence[str], X: Values, y: Values, labels: Labels | None = None) -> str:
    """Python source that holds the samples, fits them and prints w, b and E."""
    return script(names, _columns(names, X, y), labels or english_labels())


def _columns(names: Sequence[str], X: Values, y: Values) -> list[Column]:
    features, target = (list(X), y) if isinstance(y, Column) else read_samples(X, y)
    if len(names) != len(features) + 1:
        raise InputError("exports.names", {"count": len(names), "expected": len(features) + 1})
    return [*features, target]


def _predictions_and_residuals(fit: LinearFit, columns: list[Column]) -> tuple[list[str], list[str]]:
    """Summed in integers: the weights have long denominators, which fractions would keep reducing."""
    *features, y = columns
    weights = [w / column.denominator for w, column in zip(fit.w, features, strict=True)]
    common = math.lcm(fit.b.denominator, y.denominator, *(w.denominator for w in weights))
    rows = np.column_stack([column.numerators() for column in features])
    predictions = rows @ np.array([int(w * common) for w in weights], dtype=object) + int(fit.b * common)
    residuals = y.numerators() * (common // y.denominator) - predictions
    return _quotients(predictions, common), _quotients(residuals, common)


def _decimals(column: Column) -> list[str]:
    return to_texts(column) if column.is_decimal else _quotients(column.numerators(), column.denominator)


def _as_number(value: Fraction) -> str:
    return _quotients([value.numerator], value.denominator)[0]


def _quotients(numerators: Iterable[int], denominator: int) -> list[str]:
    """Always decimals, since Excel reads 1/3 as a date. Those that end are exact."""
    prime_to_ten = denominator // math.gcd(denominator, 10 ** denominator.bit_length())
    below = Decimal(denominator)
    return [
        str(_FLOAT_DIGITS.divide(above, below))
        if above % prime_to_ten
        else exact_text(Fraction(above, denominator))
        for above in numerators
    ]


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading the name as a formula, a number or a date."""
    plain = unicodedata.normalize("NFKC", name).lstrip()
    is_wordless = bool(plain) and not any(character.isalpha() for character in plain)
    return (
        f"'{name}" if plain.startswith(("=", "+", "-", "@", "'")) or is_wordless or is_value(plain) else name
    )


def _csv(header: io.StringIO, columns: Iterable[list[str]]) -> bytes:
    """With the byte order mark, without which Excel assumes the local code page. Numbers need no quotes."""
    rows = "\r\n".join(map(",".join, zip(*columns, strict=True)))
    return f"{header.getvalue()}{rows}\r\n".encode("utf-8-sig")
