"""Tables as people save them. What the file settles is read, and what it leaves open is asked.

source, workbook and splitting turn a file into a grid of cells. layout finds the table in it, number_column
and time_column read each column, discrete turns words into features, totals tells samples from their sums,
and table hands out the samples.
"""

from lsq_core.tables.options import ENCODINGS, Options
from lsq_core.tables.samples import Dropped, Samples
from lsq_core.tables.table import Table, read_table

__all__ = ["ENCODINGS", "Dropped", "Options", "Samples", "Table", "read_table"]
