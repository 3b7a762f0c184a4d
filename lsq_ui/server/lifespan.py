"""What the server does once, as it starts."""

import ctypes
import gc
import os
import platform
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from lsq_ui.boards.pages import faulty_pages

WARM_UP_AFTER_SECONDS = 2
"""Until then the first reader's own page has the interpreter to itself."""
PARTIAL_COLLECTIONS_PER_FULL = 300
OPEN_FILES = 10_240
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # see mallopt(3)


def allow_many_connections() -> None:
    """A browser opens seven at once, and a process may start with room for 256 (macOS) or 1,024 (Linux)."""
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if ceiling == resource.RLIM_INFINITY else min(OPEN_FILES, ceiling)
        if 0 < allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))


def _give_memory_back() -> None:
    """Each run has a new thread, and the allocators would keep for each the most that one ever took."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 2)
        mallopt(_M_MMAP_THRESHOLD, 2**18)


def _warm_up() -> None:
    """Builds every page's board, so that no reader pays for its imports and formulas."""
    faulty_pages()
    # A full collection stops the whole class, and finds little. So it is rare, and skips what is here by now.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], PARTIAL_COLLECTIONS_PER_FULL)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    allow_many_connections()
    _give_memory_back()
    # Before any page runs: plotly fails if it finds pandas half imported by another thread.
    import_module("pandas")
    warm_up = threading.Timer(WARM_UP_AFTER_SECONDS, _warm_up)
    warm_up.daemon = True
    warm_up.start()
    yield
    warm_up.cancel()
