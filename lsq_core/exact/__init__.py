"""Exact arithmetic on data: reading numbers, summing their products, solving the normal equations."""

from lsq_core.exact.column import Column
from lsq_core.exact.number import Number, Recorded, to_fraction
from lsq_core.exact.numeral import DecimalMark, Numeral, read_number, tidy
from lsq_core.exact.samples import Values, read_columns, read_joined, read_samples, read_vector
from lsq_core.exact.sums import product_sums
from lsq_core.exact.text import to_texts

__all__ = [
    "Column",
    "DecimalMark",
    "Number",
    "Numeral",
    "Recorded",
    "Values",
    "product_sums",
    "read_columns",
    "read_joined",
    "read_number",
    "read_samples",
    "read_vector",
    "tidy",
    "to_fraction",
    "to_texts",
]
