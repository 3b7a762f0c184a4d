"""The gradient and one step of descent in numpy, and the same gradient by PyTorch."""

from collections.abc import Sequence
from decimal import Context
from fractions import Fraction

from lsq_core.exact import Column
from lsq_core.formatting import exact_text
from lsq_core.labels import Labels
from lsq_core.linear import NormalEquations, sum_columns
from lsq_core.snippets.fits import WITH_ONES, printed
from lsq_core.snippets.source import Snippet, agrees, array, arrays, snippet

_LONGEST_DIGITS = 300
_NOISE = 1e-11
"""What floats may leave of a gradient that is 0, as a share of the one at θ = 0."""
_MOST_NOISE = 1e-5
_FAR = 10**4
"""Past this many standard deviations from zero, rounding x to floats shows in the centred x."""

_GRADIENT = """\
m = len(y)
u = X @ theta - y
L = u @ u / (2 * m)
gradient = X.T @ u / m
"""

_BACKWARD = """\
X, y = torch.tensor(X), torch.tensor(y)
theta = torch.tensor({theta}, dtype=torch.float64, requires_grad=True)
u = X @ theta - y
L = u @ u / (2 * len(y))
L.backward()
print(f"L = {{L.item():.12g}}")
print("gradient =", theta.grad.numpy())
"""

_LOSSES = {"sse": ("", "2 * "), "mse": (" / m", "2 / m * "), "half_mse": (" / (2 * m)", "1 / m * ")}
"""What follows the sum of squares, and what stands before each sum of the gradient."""


def _floats(values: Sequence[Fraction | float]) -> list[str]:
    return [repr(float(value)).removesuffix(".0") for value in values]


def _gradient_in_floats(columns: Sequence[Column], theta: Sequence[Fraction]) -> str | None:
    """The lines, if floats get them right."""
    equations = sum_columns(columns[:-1], columns[-1])
    m = equations.m
    expected = {
        "L": [equations.sse(theta) / (2 * m)],
        "gradient": [slope / m for slope in equations.half_gradient(theta)],
    }
    try:
        lines = f"{WITH_ONES}theta = {array(_floats(theta))}\n{_GRADIENT}"
        zero = min(_NOISE * float(max(map(abs, equations.xty)) / m), _MOST_NOISE)
    except OverflowError:
        return None
    return lines if agrees(lines, arrays(columns), expected, zero) else None


def _quoted(value: Fraction) -> str:
    is_short = max(abs(value.numerator), value.denominator) < 10**_LONGEST_DIGITS
    return (
        f'"{exact_text(value) if is_short else Context(_LONGEST_DIGITS).divide(*value.as_integer_ratio())}"'
    )


def gradient(columns: Sequence[Column], labels: Labels, theta: Sequence[Fraction]) -> Snippet:
    """Of half the mean squared error, at θ."""
    if lines := _gradient_in_floats(columns, theta):
        return snippet(columns, "X", lines + printed("L") + 'print("gradient =", gradient)\n', labels)
    lines = f"{WITH_ONES}theta = {array([*map(_quoted, theta)], exact=True)}\n{_GRADIENT}"
    lines += printed("L", exact=True) + 'print("gradient =", gradient.astype(float))\n'
    return snippet(columns, "X", lines, labels, exact=True)


def backward(columns: Sequence[Column], labels: Labels, theta: Sequence[Fraction]) -> Snippet:
    """`gradient`, with PyTorch to work it out from the loss. It has only floats, and says if that matters."""
    note = "" if _gradient_in_floats(columns, theta) else f"# {labels['script_only_floats']}\n"
    near = (str(Context(17).divide(*value.as_integer_ratio())) for value in theta)
    lines = note + WITH_ONES + _BACKWARD.format(theta=f"[{', '.join(near)}]")
    return snippet(columns, "X", lines, labels, imports="import torch\n")


def _rescaling(letter: str, scaling: str, equations: NormalEquations) -> tuple[str, bool]:
    """Lines that centre or standardise, and whether they need the samples as fractions."""
    if scaling == "raw":
        return "", False
    m, sums = equations.m, equations.xtx
    means = [total / m for total in sums[-1][:-1]]
    variances = [sums[j][j] / m - mean**2 for j, mean in enumerate(means)]
    exact = any(mean**2 > _FAR**2 * variance for mean, variance in zip(means, variances, strict=True))
    axis = "axis=0" * (letter == "X")
    lines = f"{letter} = {letter} - {letter}.mean({axis})\n"
    if exact:
        lines += f"{letter}, y = {letter}.astype(float), y.astype(float)\n"
    if scaling == "standardised" and any(variances):
        deviation = f"{letter}.std({axis})"
        unit = deviation if all(variances) else f"np.where({deviation}, {deviation}, 1)"
        lines += f"{letter} = {letter} / {unit}\n"
    return lines, exact


def matrix_step(
    columns: Sequence[Column], labels: Labels, theta: Sequence[float], rate: float, scaling: str = "raw"
) -> Snippet:
    """One step from θ, on half the mean squared error."""
    lines, exact = _rescaling("X", scaling, sum_columns(columns[:-1], columns[-1]))
    lines += f"{WITH_ONES}theta = {array(_floats(theta))}  # {labels['script_iterate']}\neta = {rate!r}\n\n"
    lines += f"{_GRADIENT}theta = theta - eta * gradient\n{printed('L')}"
    lines += 'print("gradient =", gradient)\nprint("theta =", theta)\n'
    return snippet(columns, "X", lines, labels, exact=exact)


def line_step(
    columns: Sequence[Column],
    labels: Labels,
    theta: Sequence[float],
    rate: float,
    *,
    loss: str = "sse",
    scaling: str = "raw",
    batch: Sequence[int] = (),
    only_w: bool = False,
) -> Snippet:
    """One step from (w, b): on all the samples, or on the rows in `batch`."""
    lines, exact = _rescaling("x", scaling, sum_columns(columns[:1], columns[1], allow_for_rounding=False))
    share, factor = _LOSSES[loss]
    lines += (
        f"w, b = {', '.join(_floats(theta))}  # {labels['script_iterate']}\neta, m = {rate!r}, len(y)\n\n"
    )
    lines += f"error = w * x + b - y\nL = np.sum(error**2){share}\n"
    if batch:
        lines += f"batch = {list(batch)}  # {labels['script_batch']}\n"
        lines += "x, error = x[batch], error[batch] * m / len(batch)\n"
    lines += f"dw = {factor}np.sum(error * x)  # (3.5)\n"
    if only_w:
        lines += f"w = w - eta * dw\n{printed('L', 'dw', 'w')}"
    else:
        lines += f"db = {factor}np.sum(error)  # (3.6)\nw, b = w - eta * dw, b - eta * db\n"
        lines += printed("L", "dw", "db", "w", "b")
    return snippet(columns, "x", lines, labels, exact=exact)
