"""The book's formulas as a few lines of plain numpy, on given samples, that print the lab's own numbers.

Floats cannot always reach those numbers. So each snippet is tried first, and where its answer would be off,
a more careful form takes its place. `columns` are the features and then y; `labels`, as in `lsq_core.labels`.
"""

from lsq_core.snippets.fits import line, linear, script
from lsq_core.snippets.gradients import backward, gradient, line_step, matrix_step
from lsq_core.snippets.source import FILE_NAME, Snippet, samples_file

__all__ = [
    "FILE_NAME",
    "Snippet",
    "backward",
    "gradient",
    "line",
    "line_step",
    "linear",
    "matrix_step",
    "samples_file",
    "script",
]
