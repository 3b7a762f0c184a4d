"""Log-linear regression, the book's (3.14): ln y = wᵀx + b, so that y = exp(wᵀx + b)."""

import math
import sys
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from lsq_core.errors import InputError
from lsq_core.exact import Number, Values, read_columns, read_samples
from lsq_core.formatting import show
from lsq_core.line import LineFit, line_through
from lsq_core.linear import LinearFit, fit_columns
from lsq_core.prediction import feature_names


@dataclass(frozen=True)
class LogLinearFit:
    """The best ln y = wx + b. `sse` and `r2` are those of ln y, whose squares are minimised, and not of y.

    `w` is a number for one feature and a tuple for several. What is undefined is None, as in `LineFit`.
    """

    w: float | tuple[float, ...] | None
    b: float | None
    sse: float
    r2: float | None
    unique: bool
    _of_logs: LineFit | LinearFit = field(repr=False, compare=False)

    def predict(self, x: Number | Values) -> Any:
        """y = exp(wx + b), the book's (3.15) with g = ln: a float for one sample, and a list for many."""
        logs = self._of_logs.predict(x)
        return list(map(_exp, logs)) if isinstance(logs, list) else _exp(logs)


def fit_log_linear(x: Values, y: Values) -> LogLinearFit:
    """Least squares on ln y. The logarithms are rounded to floats, and the fit to them is exact.

    >>> fit = fit_log_linear([0, 1, 2, 3, 4], [1, 2, 4, 8, 16])
    >>> round(fit.w, 6), round(fit.predict(5), 6)
    (0.693147, 32.0)
    """
    features, labels = read_samples(x, y)
    (logs,) = read_columns([_ln(label, row) for row, label in enumerate(labels.fractions(), 1)], "ln y")
    one = len(features) == 1
    fit = line_through(features[0], logs) if one else fit_columns(features, logs, names=feature_names(x))
    try:
        w, b, sse, r2 = map(_rounded, (fit.w, fit.b, fit.sse, fit.r2))
    except OverflowError:
        raise InputError("fit.beyond_floats") from None
    return LogLinearFit(w, b, sse, r2, fit.unique, fit)


def _ln(y: Fraction, row: int) -> float:
    if y <= 0:
        raise InputError("fit.not_positive", {"row": row, "value": show(y)})
    if abs(y - 1) < 0.25:  # as a float, y would lose the digits that ln y consists of
        return math.log1p(y - 1)
    if sys.float_info.min < y < sys.float_info.max:
        return math.log(y)
    return math.log(y.numerator) - math.log(y.denominator)


def _exp(log: Fraction | None) -> float | None:
    try:
        return None if log is None else math.exp(log)
    except OverflowError:
        raise InputError("fit.beyond_floats") from None


def _rounded(exact: Fraction | tuple[Fraction, ...] | None) -> Any:
    if exact is None:
        return None
    return tuple(map(float, exact)) if isinstance(exact, tuple) else float(exact)
