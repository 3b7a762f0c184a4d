"""Tables as people save them, read without guessing in silence.

source and workbook turn a file into cells, with splitting for text. layout finds the table among them,
column settles how each column is written, and table hands out the samples.
"""

from lsq_core.tables.reader import read_table
from lsq_core.tables.samples import Dropped, Samples
from lsq_core.tables.table import Table

__all__ = ["Dropped", "Samples", "Table", "read_table"]
