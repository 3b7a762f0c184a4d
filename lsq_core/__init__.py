"""Exact least squares, in the notation of 周志华《机器学习》 §3.2."""

from typing import TYPE_CHECKING

from lsq_core.derivation import derivations
from lsq_core.descent import Descent, descend
from lsq_core.errors import InputError
from lsq_core.line import Curvature, LineFit, curvature, fit_line, shape
from lsq_core.linear import Dependency, LinearFit, fit_linear
from lsq_core.log_linear import LogLinearFit, fit_log_linear

if TYPE_CHECKING:
    from lsq_core.tables import read_table
else:

    def __getattr__(name: str) -> object:
        # The reader's patterns take longer to compile than the rest of the package takes to load.
        if name != "read_table":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from lsq_core.tables import read_table

        return read_table


__all__ = [
    "Curvature",
    "Dependency",
    "Descent",
    "InputError",
    "LineFit",
    "LinearFit",
    "LogLinearFit",
    "curvature",
    "derivations",
    "descend",
    "fit_line",
    "fit_linear",
    "fit_log_linear",
    "read_table",
    "shape",
]
