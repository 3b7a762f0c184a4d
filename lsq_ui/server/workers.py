"""Heavy work in a process of its own, so that one reader's large file cannot stall or exhaust the server.

No pool fits. Those built on multiprocessing import the main module, which under Streamlit is whichever page
last ran, and loky can only stop a job by stopping its whole pool.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from pathlib import Path
from typing import Any, Generic, TypeVar

from lsq_core.errors import InputError

MEMORY_BYTES = 2**30
SECONDS = 120
UNWATCHED_SECONDS = 3
"""Work that nobody has waited for this long is dropped."""
LIGHT_BYTES = 2**20
MOST_HEAVY = 2
HEAVY_BYTES_TOGETHER = 25 * 2**20
"""Reading takes some ten times a file's size in memory, so two of the largest take turns."""
MOST_RUNNING = 3
"""One more than the heavy jobs may take, so that a light one never waits for them."""
MOST_PER_OWNER = 6

_Result = TypeVar("_Result")

_jobs: list["Job[Any]"] = []
_turns = threading.Condition()
_CHECK_SECONDS = 0.1
_OUT_OF_MEMORY = 12
_ABORTED_OR_KILLED = (-6, -9)  # how native code, and the kernel, end a process that has run out of memory


class Job(Generic[_Result]):
    """`work(*args)` in a fresh process, whose memory returns to the system when it ends.

    `size` is that of the input, in bytes. The process imports the module of `work`, so keep that one light.
    """

    def __init__(self, work: Callable[..., _Result], *args: object, size: int, owner: str) -> None:
        self.owner, self.size, self.heavy = owner, size, size > LIGHT_BYTES
        self.started: float | None = None
        self.answer_bytes = 0
        self.outcome: Future[_Result] = Future()
        self._wanted_until = time.monotonic() + UNWATCHED_SECONDS
        with _turns:
            if sum(job.owner == owner for job in _jobs) >= MOST_PER_OWNER:
                raise InputError("worker.busy")
            _jobs.append(self)
        threading.Thread(target=self._see_through, args=((work, args),), daemon=True).start()

    def wait(self, seconds: float) -> bool:
        """Whether it has ended. Waiting is what keeps it alive."""
        self._wanted_until = time.monotonic() + seconds + UNWATCHED_SECONDS
        try:
            self.outcome.exception(seconds)
        except TimeoutError:
            return False
        return True

    def result(self) -> _Result:
        """Blocks. Raises the work's InputError, or one that names the limit it met."""
        while not self.wait(1):
            pass
        return self.outcome.result()

    def drop(self) -> None:
        self._wanted_until = 0

    @property
    def dropped(self) -> bool:
        return self.outcome.done() and isinstance(self.outcome.exception(), CancelledError)

    def _stop_if_unwanted(self) -> None:
        if time.monotonic() > self._wanted_until:
            raise CancelledError

    def _may_start(self) -> bool:
        """First come, first served, except that an owner has one job running at most."""
        running = [job for job in _jobs if job.started]
        owners = {job.owner for job in running}
        heavy = [job.size for job in running if job.heavy]
        room = HEAVY_BYTES_TOGETHER - sum(heavy) if len(heavy) < MOST_HEAVY else 0
        fitting = (job for job in _jobs if not (job.heavy and heavy) or job.size <= room)
        able = (job for job in fitting if job.owner not in owners)
        return len(running) < MOST_RUNNING and next(able, None) is self

    def _see_through(self, order: object) -> None:
        try:
            with _turns:
                while not self._may_start():
                    _turns.wait(_CHECK_SECONDS)
                    self._stop_if_unwanted()
                self.started = time.monotonic()
            self.outcome.set_result(self._in_process(order, self.started + SECONDS))
        except (InputError, CancelledError) as error:
            self.outcome.set_exception(error.with_traceback(None))  # a traceback would keep the input alive
        except Exception as error:
            self.outcome.set_exception(error)
        finally:
            with _turns:
                _jobs.remove(self)
                _turns.notify_all()

    def _in_process(self, order: object, deadline: float) -> Any:
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)]),
            "OPENBLAS_NUM_THREADS": "1",  # each further thread reserves memory that counts against the cap
        }
        command = [sys.executable, "-P", "-m", __name__, str(MEMORY_BYTES)]
        with tempfile.TemporaryFile() as orders, tempfile.TemporaryFile() as answers:
            pickle.dump(order, orders)
            orders.seek(0)
            with subprocess.Popen(command, stdin=orders, stdout=answers, env=environment) as process:
                try:
                    self._watch(process, deadline)
                finally:
                    process.kill()
            if process.returncode in (_OUT_OF_MEMORY, *_ABORTED_OR_KILLED):
                raise InputError("worker.out_of_memory", {"limit": MEMORY_BYTES // 2**20})
            if process.returncode:
                raise subprocess.CalledProcessError(process.returncode, command)
            self.answer_bytes = answers.seek(0, os.SEEK_END)
            answers.seek(0)
            result, refusal = pickle.load(answers)
        if refusal:
            raise refusal
        return result

    def _watch(self, process: "subprocess.Popen[bytes]", deadline: float) -> None:
        while time.monotonic() < deadline:
            self._stop_if_unwanted()
            try:
                process.wait(_CHECK_SECONDS)
            except subprocess.TimeoutExpired:
                continue
            return
        raise InputError("worker.too_slow", {"limit": SECONDS})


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
        work, args = pickle.load(sys.stdin.buffer)
        pickle.dump((work(*args), None), answers)
    except InputError as refusal:
        pickle.dump((None, refusal), answers)
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)
    answers.flush()


if __name__ == "__main__":
    _work(int(sys.argv[1]))
