"""The closed forms in numpy: for each, the plainest lines that reproduce the exact fit."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from lsq_core.exact import Column
from lsq_core.formatting import exact_text
from lsq_core.labels import Labels
from lsq_core.linear import Dependency, LinearFit, sum_columns
from lsq_core.snippets.source import Snippet, agrees, arrays, snippet

_BOOK_SLOPE = "w = np.sum(y * (x - x.mean())) / (np.sum(x**2) - np.sum(x)**2 / m)  # (3.7)"
_CENTRED_SLOPE = """\
dx, dy = x - x.mean(), y - y.mean()  # {labels[script_centre]}
w = np.sum(dx * dy) / np.sum(dx**2)  # (3.7)"""
_LINE = """\
m = len(x)
{slope}
b = np.sum(y - w * x) / m  # (3.8)
E = np.sum((y - w * x - b)**2)  # (3.4)
"""

WITH_ONES = "X = np.column_stack([X, np.ones(len(y), dtype=int)])\n"
_READ_OFF = """\
w, b = theta[:-1], theta[-1]
E = np.sum((y - X @ theta)**2)  # (3.9)
"""
_SOLVE = "theta = np.linalg.solve(X.T @ X, X.T @ y)  # (3.11)\n"
_LSTSQ = "theta = np.linalg.lstsq(X, y, rcond=1e-12)[0]\n"
_PENALISED = """\
I0 = np.diag([1] * {d} + [0])
theta = np.linalg.solve(X.T @ X + {lam} * I0, X.T @ y)
"""

_CENTRE = """\
# {labels[script_centre]}
mean_X, mean_y = X.mean(axis=0), y.mean()
X, y = (X - mean_X).astype(float), (y - mean_y).astype(float)
"""
_FROM_CENTRED = """\
{weights}
b = mean_y - mean_X @ w
E = np.sum((y - X @ w)**2)
"""
_SCALED_WEIGHTS = """\
scale = np.abs(X).max(axis=0)
w = np.linalg.lstsq(X / scale, y, rcond=None)[0] / scale"""
_PENALISED_WEIGHTS = "w = np.linalg.solve(X.T @ X + {lam} * np.eye({d}), X.T @ y)"

_EXACTLY = """\
# {labels[script_exact]}
{relations}data = np.column_stack([X, np.ones(len(y), dtype=int), y])
unit = np.lcm.reduce(np.array([v.denominator for v in data.flat], dtype=object))
whole = data * unit // 1
table = whole.T @ whole * Fraction(1, unit**2)  # [X y]ᵀ[X y]
{penalty}size, flat = len(table) - 1, []
for k in range(size):
    if table[k, k]:
        row = table[k] / table[k, k]
        table -= np.outer(table[:, k], row)
        table[k] = row
    else:
        flat.append(table[:size, k] - (np.arange(size) == k))
theta, E = table[:size, -1], table[-1, -1]
{finish}w, b = theta[:-1].astype(float), theta[-1]
"""
_SHORTEN = """\
# {labels[script_shorten]}
while flat:
    along = flat.pop()
    theta, *flat = (v - along * (v @ along / (along @ along)) for v in [theta, *flat])
"""

_NAMED_WEIGHTS = """\
for name, weight in zip(names, w):
    print(f"w ({name}) = {weight:.12g}")
"""


def printed(*names: str, exact: bool = False) -> str:
    """Lines that print these numbers. A Fraction takes no format before Python 3.12."""
    return "".join(f'print(f"{name} = {{{f"float({name})" if exact else name}:.12g}}")\n' for name in names)


def line(columns: Sequence[Column], labels: Labels) -> Snippet:
    """(3.7) and (3.8). Where every x is the same they are 0/0, so this is `linear`."""
    fit = sum_columns(columns[:1], columns[1], allow_for_rounding=False).fit()
    if not fit.unique:
        return linear(columns, labels)
    floats, exact = arrays(columns), False
    for slope in (_BOOK_SLOPE, _CENTRED_SLOPE.format(labels=labels)):
        if agrees(_LINE.format(slope=slope), floats, _expected(fit)):
            break
    else:
        slope, exact = _BOOK_SLOPE, True
    lines = _LINE.format(slope=slope) + printed("w", "b", "E", exact=exact)
    return snippet(columns, "x", lines, labels, exact=exact)


def linear(columns: Sequence[Column], labels: Labels, lam: Fraction = Fraction(0)) -> Snippet:
    """(3.11), or its penalised form."""
    lines, exact = _solution(columns, labels, lam)
    lines += 'print("w =", w)\n' + printed("b", "E", exact=exact)
    return snippet(columns, "X", lines, labels, exact=exact)


def script(names: Sequence[str], columns: Sequence[Column], labels: Labels) -> str:
    """`linear` as one file, however many samples it has to hold, with each weight under its name."""
    lines, exact = _solution(columns, labels, Fraction(0))
    lines += f"\nnames = {list(names)!r}\n{_NAMED_WEIGHTS}{printed('b', 'E', exact=exact)}"
    return (
        f"# {labels['script_title']}\n{snippet(columns, 'X', lines, labels, exact=exact, whole=True).source}"
    )


def _expected(fit: LinearFit) -> dict[str, Sequence[Fraction]]:
    return {"w": fit.w, "b": [fit.b], "E": [fit.sse]}


def _solution(columns: Sequence[Column], labels: Labels, lam: Fraction) -> tuple[str, bool]:
    """Lines that find w, b and E from X and y, and whether they need those as fractions."""
    equations = sum_columns(columns[:-1], columns[-1])
    fit = equations.fit(lam)
    fields = {"d": len(fit.w), "lam": exact_text(lam)}
    note = "" if fit.unique else f"# {labels['not_unique']}\n"
    floats = arrays(columns)
    for solve in [_PENALISED.format(**fields)] if lam else [_SOLVE, _LSTSQ] if fit.unique else [_LSTSQ]:
        if agrees(lines := WITH_ONES + note + solve + _READ_OFF, floats, _expected(fit)):
            return lines, False
    lines = _FROM_CENTRED.format(weights=_PENALISED_WEIGHTS.format(**fields) if lam else _SCALED_WEIGHTS)
    # The trial starts from what `_CENTRE` leaves, which is slow to run on many fractions.
    means = [total / equations.m for total in (*equations.xtx[-1][:-1], equations.xty[-1])]
    centred = arrays(columns, means) | {"mean_X": np.array(means[:-1]), "mean_y": means[-1]}
    if fit.unique and agrees(lines, centred, _expected(fit)):
        return _CENTRE.format(labels=labels) + lines, True
    relations = "".join(_relation(found, labels) for found in fit.dependent if found.within_rounding)
    penalty, finish = "", "" if fit.unique else _SHORTEN.format(labels=labels)
    if lam:
        penalty = f'lam = Fraction("{fields["lam"]}")\ntable[np.diag_indices({fields["d"]})] += lam\n'
        finish = "E -= lam * (theta[:-1] @ theta[:-1])\n"
    return note + _EXACTLY.format(labels=labels, relations=relations, penalty=penalty, finish=finish), True


def _relation(found: Dependency, labels: Labels) -> str:
    terms = [f'Fraction("{exact_text(w)}") * X[:, {j}]' for j, w in enumerate(found.weights) if w]
    if found.constant:
        terms.append(f'Fraction("{exact_text(found.constant)}")')
    return f"X[:, {found.column}] = {' + '.join(terms)}  # {labels['script_rounding']}\n"
