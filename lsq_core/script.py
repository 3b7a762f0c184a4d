"""The numpy script that fits a data set: the plainest of three that reproduces our own answer."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from lsq_core.exact import Column
from lsq_core.exact.column import Array
from lsq_core.formatting import exact_text
from lsq_core.linear import Dependency, LinearFit, sum_columns

_AGREEMENT = 1e-10  # the script prints ten digits
_FLAT = 1e-12  # a singular value below this share of the largest is taken for rounding

_SCRIPT = '''\
# {labels[script_title]}
{imports}import numpy as np

# {labels[script_data]}
names = {names!r}
rows = """\\
{rows}
""".splitlines()

{solve}
for name, weight in zip(names, w):
    print(f"w ({{name}}) = {{float(weight):.10g}}")
print(f"b = {{float(b):.10g}}")
print(f"E = {{float(E):.10g}}")
'''

_IN_FLOATS = """\
data = np.loadtxt(rows, ndmin=2)
X, y = np.column_stack([data[:, :-1], np.ones(len(data))]), data[:, -1]
theta = np.linalg.lstsq(X, y, rcond={flat})[0]
w, b = theta[:-1], theta[-1]
E = np.sum((y - X @ theta) ** 2)
"""

_CENTRED = """\
# {labels[script_centre]}
data = np.array([[Fraction(value) for value in row.split()] for row in rows])
means = data.mean(axis=0)
data = (data - means).astype(float)
X, y = data[:, :-1], data[:, -1]
scale = np.abs(X).max(axis=0)
w = np.linalg.lstsq(X / scale, y, rcond=None)[0] / scale
b = means[-1] - means[:-1] @ w
E = np.sum((y - X @ w) ** 2)
"""

_EXACTLY = """\
# {labels[script_exact]}
data = np.array([[Fraction(value) for value in row.split()] for row in rows])
{relations}data = np.insert(data, -1, Fraction(1), axis=1)
unit = math.lcm(*(value.denominator for value in data.flat))
whole = np.frompyfunc(lambda value: value.numerator * (unit // value.denominator), 1, 1)(data)
table = whole.T @ whole * Fraction(1, unit**2)  # [X y]'[X y]
size, flat = len(table) - 1, []
for k in range(size):
    if table[k, k]:
        row = table[k] / table[k, k]
        table -= np.outer(table[:, k], row)
        table[k] = row
    else:
        flat.append(table[:size, k] - (np.arange(size) == k))
theta, E = table[:size, -1], table[-1, -1]
{shorten}w, b = theta[:-1], theta[-1]
"""

_SHORTEN = """\
# {labels[script_shorten]}
while flat:
    along = flat.pop()
    theta, *flat = (v - along * (v @ along / (along @ along)) for v in [theta, *flat])
"""


def write_script(names: Sequence[str], columns: Sequence[Column], labels: Mapping[str, str]) -> str:
    """`columns` are the features and then y."""
    fit = sum_columns(columns[:-1], columns[-1]).fit()
    values = [column.fractions() for column in columns]
    if _floats_suffice(values, fit):
        imports, solve = "", _IN_FLOATS.format(flat=_FLAT)
        texts = [[repr(float(value)).removesuffix(".0") for value in column] for column in values]
    else:
        imports, solve = _careful_solution(values, fit, labels)
        texts = [list(map(exact_text, column)) for column in values]
    if not fit.unique:
        solve = f"# {labels['not_unique']}\n{solve}"
    rows = "\n".join(map(" ".join, zip(*texts, strict=True)))
    return _SCRIPT.format(labels=labels, imports=imports, names=list(names), rows=rows, solve=solve)


def _careful_solution(
    values: list[list[Fraction]], fit: LinearFit, labels: Mapping[str, str]
) -> tuple[str, str]:
    """The imports and the code."""
    imports = "from fractions import Fraction\n\n"
    if fit.unique and _centring_suffices(values, fit):
        return imports, _CENTRED.format(labels=labels)
    relations = "".join(_relation(found, labels) for found in fit.dependent if found.within_rounding)
    shorten = "" if fit.unique else _SHORTEN.format(labels=labels)
    return f"import math\n{imports}", _EXACTLY.format(labels=labels, relations=relations, shorten=shorten)


def _relation(found: Dependency, labels: Mapping[str, str]) -> str:
    terms = [f'Fraction("{exact_text(w)}") * data[:, {j}]' for j, w in enumerate(found.weights) if w]
    if found.constant:
        terms.append(f'Fraction("{exact_text(found.constant)}")')
    return f"data[:, {found.column}] = {' + '.join(terms)}  # {labels['script_rounding']}\n"


@np.errstate(all="ignore")
def _floats_suffice(values: list[list[Fraction]], fit: LinearFit) -> bool:
    try:
        *features, y = np.array(values, dtype=float)
        X = np.column_stack([*features, np.ones(len(y))])
        theta = np.linalg.lstsq(X, y, rcond=_FLAT)[0]
        return _agrees(theta, y - X @ theta, fit)
    except (OverflowError, np.linalg.LinAlgError):
        return False


@np.errstate(all="ignore")
def _centring_suffices(values: list[list[Fraction]], fit: LinearFit) -> bool:
    try:
        offsets = np.array([[value - column[0] for value in column] for column in values], dtype=float).T
        means = offsets.mean(axis=0)
        X, y = (offsets - means)[:, :-1], (offsets - means)[:, -1]
        means += [float(column[0]) for column in values]
        scale = np.abs(X).max(axis=0)
        w = np.linalg.lstsq(X / scale, y)[0] / scale
        return _agrees(np.append(w, means[-1] - means[:-1] @ w), y - X @ w, fit)
    except (OverflowError, np.linalg.LinAlgError):
        return False


def _agrees(theta: Array, residuals: Array, fit: LinearFit) -> bool:
    """What should be 0 may be printed as 1e-16."""
    exact = np.array([*fit.w, fit.b, fit.sse], dtype=float)
    sizes = np.where(exact, np.abs(exact), min(np.abs(exact).max(), 1) / 100)
    return bool((np.abs([*theta, residuals @ residuals] - exact) <= _AGREEMENT * sizes).all())
