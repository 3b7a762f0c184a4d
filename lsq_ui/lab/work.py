"""Heavy work as a page sees it: done once, with progress while it lasts and a retry if it fails."""

import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st
from cachetools import TTLCache

from lsq_core import InputError
from lsq_ui.catalogue import t
from lsq_ui.lab.messages import explained
from lsq_ui.lab.session import session
from lsq_ui.server.workers import Job

AT_ONCE_BYTES = 20_000
"""Work on so little takes less time than starting a process."""
KEPT_BYTES = 64 * 2**20
KEPT_SECONDS = 15 * 60

_Result = TypeVar("_Result")

# Each reader's latest job of each kind, with its input's hash. Shared, so that memory is bounded.
_latest: TTLCache[tuple[str, object], tuple[int, Job[Any]]] = TTLCache(
    KEPT_BYTES, KEPT_SECONDS, getsizeof=lambda entry: min(KEPT_BYTES, 4096 + entry[1].answer_bytes)
)
_lock = threading.Lock()


def compute(work: Callable[..., _Result], /, *args: object, size: int, label: str = "") -> _Result | None:
    """`work(*args)`, or None after saying why not. The arguments are hashable, and `size` bytes in all."""
    try:
        return work(*args) if size <= AT_ONCE_BYTES else _awaited(work, args, size, label)
    except InputError as error:
        st.error(explained(error))
        if error.code.startswith("worker."):
            name = f"retry-{work.__module__}.{work.__qualname__}"
            st.button(t("work.retry"), key=name, on_click=_forget, args=(work,))
        return None


def deferred(work: Callable[..., _Result], /, *args: object, size: int) -> Callable[[], _Result]:
    """For the `data` of a download button: nothing is done until it is pressed."""
    if size <= AT_ONCE_BYTES:
        return lambda: work(*args)
    owner = session().token
    return lambda: Job(work, *args, size=size, owner=owner).result()


def _forget(work: object) -> None:
    with _lock:
        _latest.pop((session().token, work), None)


def _awaited(work: Callable[..., _Result], args: tuple[object, ...], size: int, label: str) -> _Result:
    owner, wanted = session().token, hash(args)
    with _lock:
        given, job = _latest.get((owner, work), (None, None))
        if job and given != wanted:
            job.drop()
        if job is None or given != wanted or job.dropped:
            job = Job(work, *args, size=size, owner=owner)
            _latest[owner, work] = wanted, job
    if not job.outcome.done():
        _show_progress(job, label or t("work.working"))
    with _lock:
        _latest[owner, work] = wanted, job  # again, now that its size is known
    result: _Result = job.result()
    return result


def _show_progress(job: Job[Any], label: str) -> None:
    """Each update lets Streamlit end this run, if the reader has moved on or left. Then nobody waits."""
    place = st.empty()
    while not job.wait(0.25):
        seconds = int(time.monotonic() - job.started) if job.started else None
        said = t("work.queued") if seconds is None else t("work.elapsed", doing=label, seconds=seconds)
        place.info(said, icon="spinner")
    place.empty()
