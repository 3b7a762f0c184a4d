import os
import subprocess
import sys
import threading
import time

import pytest

import lsq_core as lsq
from lsq_ui.server import workers


def test_a_job_runs_in_another_process():
    assert workers.run(os.getpid) != os.getpid()
    assert workers.run(lsq.fit_linear, [1, 2], [3, 6], intercept=False).w == (3,)


def test_printing_does_not_spoil_the_answer():
    assert workers.run(print, "noise") is None


def test_a_refusal_comes_back_whole():
    with pytest.raises(lsq.InputError, match="“two” is not a number"):
        workers.run(lsq.fit_line, [1, "two"], [1, 2])


def test_a_bug_is_no_refusal():
    with pytest.raises(subprocess.CalledProcessError):
        workers.run(divmod, 1, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_memory_is_capped():
    with pytest.raises(lsq.InputError, match="1024 MB"):
        workers.run(bytes, 2 * workers.MEMORY_BYTES)


def test_time_is_capped(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS", 0.2)
    with pytest.raises(lsq.InputError, match="stopped after"):
        workers.run(time.sleep, 60)


def test_a_full_queue_refuses_at_once_and_recovers(monkeypatch):
    monkeypatch.setattr(workers, "_admitted", threading.BoundedSemaphore(1))
    with workers._admitted, pytest.raises(lsq.InputError, match="busy"):
        workers.run(abs, -1)
    assert [workers.run(abs, -1), workers.run(abs, -2)] == [1, 2]
