"""Recent large data sets, so that a browser sends one once and not with every question."""

import threading

from cachetools import TTLCache

from lsq_core import InputError
from lsq_core.limits import MAX_FEATURES, MAX_ROWS
from lsq_ui.dataset import Dataset
from lsq_ui.page import Json

BUDGET_BYTES = 64 * 1024 * 1024
KEPT_SECONDS = 15 * 60
ENTRY_OVERHEAD_BYTES = 4096


class NoCopy(LookupError):
    """This server does not hold the data set; the browser will send it."""


def _size(data: Dataset) -> int:
    return ENTRY_OVERHEAD_BYTES + sum(map(len, data.columns + data.names))


_copies: TTLCache[str, Dataset] = TTLCache(BUDGET_BYTES, KEPT_SECONDS, getsizeof=_size)
_lock = threading.Lock()


def copy_of(sent: Json) -> Dataset:
    """The data set in a question. Its `key` is random and known to one browser tab alone."""
    if "columns" not in sent:
        with _lock:
            data = _copies.get(sent["key"])
        if data is None:
            raise NoCopy
        return data
    data = Dataset(tuple(sent["columns"]), tuple(sent["names"]), sent["shown"])
    if data.m > MAX_ROWS:
        raise InputError("samples.too_many_rows", {"name": "y", "limit": MAX_ROWS})
    if len(data.columns) > MAX_FEATURES + 1:
        raise InputError("samples.too_many_features", {"name": "X", "limit": MAX_FEATURES})
    if "key" in sent and _size(data) <= BUDGET_BYTES:
        with _lock:
            _copies[sent["key"]] = data
    return data
