"""Heavy work in a process of its own, so that one reader's large file cannot stall or exhaust the server.

Not multiprocessing: its children import the main module, which under Streamlit is whichever page last ran.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from lsq_core.errors import InputError

MOST_RUNNING = 2
MOST_WAITING = 8
MEMORY_BYTES = 2**30
SECONDS = 120

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

_admitted = threading.BoundedSemaphore(MOST_RUNNING + MOST_WAITING)
_running = threading.BoundedSemaphore(MOST_RUNNING)
_OUT_OF_MEMORY = 12
_ABORTED_OR_KILLED = (-6, -9)  # how native code, and the kernel, end a process that has run out of memory


def run(
    job: Callable[_Parameters, _Result], /, *args: _Parameters.args, **kwargs: _Parameters.kwargs
) -> _Result:
    """`job(*args, **kwargs)` in a fresh process, whose memory returns to the system when it ends.

    It blocks, and starting takes a few tenths of a second. The process imports the job's module, so keep
    that one light. Raises the job's InputError, or one that names the limit it met.
    """
    if not _admitted.acquire(blocking=False):
        raise InputError("worker.busy")
    try:
        with _running:
            result, refusal = _in_process(pickle.dumps((job, args, kwargs)))
    finally:
        _admitted.release()
    if refusal:
        raise refusal
    return cast(_Result, result)


def _in_process(order: bytes) -> Any:
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)]),
        "OPENBLAS_NUM_THREADS": "1",  # each further thread reserves memory that counts against the cap
    }
    command = [sys.executable, "-P", "-m", __name__, str(MEMORY_BYTES)]
    try:
        done = subprocess.run(command, input=order, stdout=subprocess.PIPE, env=environment, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise InputError("worker.too_slow", {"limit": SECONDS}) from None
    if done.returncode in (_OUT_OF_MEMORY, *_ABORTED_OR_KILLED):
        raise InputError("worker.out_of_memory", {"limit": MEMORY_BYTES // 2**20})
    done.check_returncode()
    return pickle.loads(done.stdout)


def _work(memory_bytes: int) -> None:
    if sys.platform != "win32":
        os.nice(10)
    if sys.platform == "linux":  # macOS does not enforce this limit, and Windows has none like it
        import resource

        ceiling = resource.getrlimit(resource.RLIMIT_AS)[0]
        cap = memory_bytes if ceiling == resource.RLIM_INFINITY else min(memory_bytes, ceiling)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        job, args, kwargs = pickle.load(sys.stdin.buffer)
        pickle.dump((job(*args, **kwargs), None), answers)
    except InputError as refusal:
        pickle.dump((None, refusal), answers)
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)
    answers.flush()


if __name__ == "__main__":
    _work(int(sys.argv[1]))
