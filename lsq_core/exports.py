"""The data and their fit as files to take away: CSV for a spreadsheet, and a numpy script.

Every function takes the column names (the features, then y) and the samples as `fit_linear` does.
"""

import csv
import io
import math
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Context
from fractions import Fraction

import numpy as np

from lsq_core.errors import InputError, messages
from lsq_core.exact import Column, Values, read_samples
from lsq_core.formatting import exact_text
from lsq_core.linear import LinearFit, fit_linear

_FLOAT_DIGITS = Context(prec=17)
_WORST_CONDITION = 1e6
"""Past this, floats would lose too many of their 16 digits, and the script solves in fractions."""


Labels = Mapping[str, str]
"""The words in the files. For another language, give the keys of `english_labels()` other values."""


def english_labels() -> Labels:
    prefix = "exports.label_"
    return {code.removeprefix(prefix): text for code, text in messages().items() if code.startswith(prefix)}


def data_csv(names: Sequence[str], X: Values, y: Values) -> bytes:
    r"""The samples under their names.

    >>> data_csv(["=1+1", "y"], [1, 2], ["0.50", "1/3"]).decode("utf-8-sig").splitlines()
    ["'=1+1,y", '1,0.5', '2,0.33333333333333333']
    """
    columns = [column.fractions() for column in _columns(names, X, y)]
    return _csv([map(_as_text, names)], (map(_as_number, row) for row in zip(*columns, strict=True)))


def fit_csv(names: Sequence[str], X: Values, y: Values, labels: Labels | None = None) -> bytes:
    """The weights, b, E and R²; then each sample with its prediction and residual."""
    labels = labels or english_labels()
    columns = _columns(names, X, y)
    values = [column.fractions() for column in columns]
    fit = _fit(values)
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


_SCRIPT = '''\
# {labels[script_title]}
from fractions import Fraction

import numpy as np

# {labels[script_data]}
names = {names!r}
rows = """
{rows}
"""
data = np.array([[Fraction(value) for value in row.split()] for row in rows.strip().splitlines()])
X, y = data[:, :-1], data[:, -1]

{solve}
for name, weight in zip(names, w):
    print(f"w ({{name}}) = {{float(weight):.10g}}")
print(f"b = {{float(b):.10g}}")
print(f"E = {{float(residuals @ residuals):.10g}}")
'''

_SOLVE_IN_FLOATS = """\
# {labels[script_centre]}
x_mean, y_mean = X.mean(axis=0), y.mean()
X, y = (X - x_mean).astype(float), (y - y_mean).astype(float)
scale = np.abs(X).max(axis=0)
w = np.linalg.lstsq(X / scale, y, rcond=None)[0] / scale
b = y_mean - x_mean @ w
residuals = y - X @ w
"""

_SOLVE_EXACTLY = """\
# {labels[script_exact]}
X = np.column_stack([X, np.ones_like(y)])
gram, gap = X.T @ X, X.T @ y
theta, direction = 0 * gap, gap
while gap.any():
    stride = (gap @ gap) / (direction @ gram @ direction)
    theta, new_gap = theta + stride * direction, gap - stride * (gram @ direction)
    direction, gap = new_gap + (new_gap @ new_gap) / (gap @ gap) * direction, new_gap
w, b = theta[:-1], theta[-1]
residuals = y - X @ theta
"""


def numpy_script(names: Sequence[str], X: Values, y: Values, labels: Labels | None = None) -> str:
    """Python source that holds the samples, fits them and prints w, b and E."""
    labels = labels or english_labels()
    values = [column.fractions() for column in _columns(names, X, y)]
    if not _fit(values).unique:
        solve = "# {labels[not_unique]}\n" + _SOLVE_EXACTLY
    else:
        solve = _SOLVE_IN_FLOATS if _condition(values[:-1]) < _WORST_CONDITION else _SOLVE_EXACTLY
    rows = "\n".join(" ".join(map(exact_text, row)) for row in zip(*values, strict=True))
    return _SCRIPT.format(labels=labels, names=list(names), rows=rows, solve=solve.format(labels=labels))


def _columns(names: Sequence[str], X: Values, y: Values) -> list[Column]:
    features, target = read_samples(X, y)
    if len(names) != len(features) + 1:
        raise InputError("exports.names", {"count": len(names), "expected": len(features) + 1})
    return [*features, target]


def _fit(values: list[list[Fraction]]) -> LinearFit:
    return fit_linear(list(zip(*values[:-1], strict=True)), values[-1])


def _predictions(fit: LinearFit, features: list[Column]) -> Iterator[Fraction]:
    """Xw + b, summed in integers: the weights have long denominators, which fractions would keep reducing."""
    weights = [w / column.denominator for w, column in zip(fit.w, features, strict=True)]
    common = math.lcm(fit.b.denominator, *(w.denominator for w in weights))
    totals = np.full(len(features[0].integers), int(fit.b * common), dtype=object)
    for w, column in zip(weights, features, strict=True):
        powers = 1 if column.shifts is None else 10 ** column.shifts.astype(object)
        totals += column.integers.astype(object) * powers * int(w * common)
    return (Fraction(total, common) for total in totals)


def _condition(features: list[list[Fraction]]) -> float:
    """Of the matrix that the script would hand to lstsq."""
    centred = np.array([[float(value - column[0]) for value in column] for column in features]).T
    centred -= centred.mean(axis=0)
    return float(np.linalg.cond(centred / np.abs(centred).max(axis=0)))


def _as_number(value: Fraction) -> str:
    """Always a decimal, since Excel reads 1/3 as a date."""
    if pow(10, value.denominator.bit_length(), value.denominator) == 0:
        return exact_text(value)
    return str(_FLOAT_DIGITS.divide(value.numerator, value.denominator))


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading the name as a formula, a number or a date."""
    plain = unicodedata.normalize("NFKC", name).lstrip()
    is_wordless = bool(plain) and not any(character.isalpha() for character in plain)
    return f"'{name}" if plain.startswith(("=", "+", "-", "@")) or is_wordless else name


def _csv(*tables: Iterable[Iterable[str]]) -> bytes:
    """With the byte order mark, without which Excel assumes the local code page."""
    text = io.StringIO()
    for rows in tables:
        csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")
