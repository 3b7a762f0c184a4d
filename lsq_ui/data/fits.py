"""What is worked out from the reader's data on the server: the fit of all features, and the downloads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from operator import add

from lsq_core import LinearFit, exports
from lsq_core.exact import read_joined
from lsq_core.exact.solve import apply
from lsq_core.formatting import exact_text
from lsq_core.limits import MAX_DRAGGED_POINTS
from lsq_core.linear import fit_columns
from lsq_ui.boards.dataset import Dataset
from lsq_ui.boards.thinning import drawn_rows
from lsq_ui.new_row import Ranges, range_of
from lsq_ui.snippets.sources import labels_in

FILE_NAMES = {"data": "data.csv", "fit": "fit.csv", "script": "least_squares.py"}


@dataclass(frozen=True)
class JointFit:
    fit: LinearFit
    against_predictions: Dataset
    """y against f(x), for as many samples as a plot draws."""
    ranges: Ranges


def joint_fit(columns: Sequence[str]) -> JointFit:
    *features, y = (read_joined(column, "X") for column in columns)
    fit = fit_columns(features, y)
    heights = reduce(add, (float(w) * feature.floats() for w, feature in zip(fit.w, features, strict=True)))
    drawn = drawn_rows(MAX_DRAGGED_POINTS, heights, y.floats() - heights)
    rows = [[*(feature.at(i) for feature in features), Fraction(1)] for i in drawn]
    exact, labels = apply(rows, (*fit.w, fit.b)), list(map(y.at, drawn))
    # Rounding the residuals, and not the predictions, keeps the small ones true.
    rounded = [y - Fraction(f"{float(y - f):.9g}") for y, f in zip(labels, exact, strict=True)]
    plotted = tuple(",".join(map(exact_text, column)) for column in (rounded, labels))
    return JointFit(fit, Dataset(plotted, ("f(x)", "")), list(map(range_of, features)))


def _with_letters(data: Dataset) -> Dataset:
    letters = ["x"] if len(data.names) == 2 else [f"x{j}" for j in range(1, len(data.names))]
    return replace(data, names=tuple(map(lambda name, letter: name or letter, data.names, [*letters, "y"])))


def download(kind: str, data: Dataset, joint: bool, language: str) -> bytes:
    """The data have every column. The fit and the script have the features that the page is fitting."""
    data = _with_letters(data)
    places = range(len(data.columns)) if joint or kind == "data" else (data.shown, -1)
    names = [data.names[place] for place in places]
    *X, y = (read_joined(data.columns[place], data.names[place]) for place in places)
    if kind == "data":
        return exports.data_csv(names, X, y)
    labels = labels_in(language)
    if kind == "fit":
        return exports.fit_csv(names, X, y, labels)
    return exports.numpy_script(names, X, y, labels).encode()
