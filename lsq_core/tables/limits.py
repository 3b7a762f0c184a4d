"""Bounds on a file's shape, which keep a small file from becoming huge in memory."""

from lsq_core.limits import MAX_FILE_BYTES

MAX_COLUMNS = 1000
MAX_TEXT_CELLS = MAX_FILE_BYTES // 2
MAX_SHEET_CELLS = 5_000_000
MAX_UNPACKED_BYTES = 10 * MAX_FILE_BYTES
