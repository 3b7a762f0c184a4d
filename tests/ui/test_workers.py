import os
import subprocess
import sys
import time

import psutil
import pytest
from streamlit.testing.v1 import AppTest

import lsq_core as lsq
from lsq_core.limits import MAX_FILE_BYTES
from lsq_ui.server import workers
from lsq_ui.server.workers import Job

HEAVY = workers.LIGHT_BYTES + 1


def run(work, *args, owner="reader"):
    return Job(work, *args, size=1, owner=owner).result()


@pytest.fixture
def sleepers():
    jobs = []

    def start(owner, size=HEAVY):
        jobs.append(Job(time.sleep, 60, size=size, owner=owner))
        return jobs[-1]

    yield start
    for job in jobs:
        job.drop()
    for job in jobs:
        job.outcome.exception(10)


def test_a_job_runs_in_another_process():
    assert run(os.getpid) != os.getpid()
    assert run(lsq.fit_line, [1, 2], [3, 6]).w == 3


def test_printing_does_not_spoil_the_answer():
    assert run(print, "noise") is None


def test_a_refusal_comes_back_whole():
    with pytest.raises(lsq.InputError, match="“two” is not a number"):
        run(lsq.fit_line, [1, "two"], [1, 2])


def test_a_bug_is_no_refusal():
    with pytest.raises(subprocess.CalledProcessError):
        run(divmod, 1, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_memory_is_capped():
    with pytest.raises(lsq.InputError, match="1024 MB"):
        run(bytes, 2 * workers.MEMORY_BYTES)


def test_time_is_capped(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS", 0.2)
    with pytest.raises(lsq.InputError, match="stopped after"):
        run(time.sleep, 60)


def test_work_that_nobody_waits_for_is_ended(monkeypatch, sleepers):
    monkeypatch.setattr(workers, "UNWATCHED_SECONDS", 0.3)
    before = set(psutil.Process().children())
    job = sleepers("gone")
    job.outcome.exception(10)
    assert job.started
    assert job.dropped
    assert set(psutil.Process().children()) <= before


def test_one_reader_takes_one_place_and_is_the_only_one_refused(monkeypatch, sleepers):
    monkeypatch.setattr(workers, "UNWATCHED_SECONDS", 60)
    jobs = [sleepers("eager") for _ in range(workers.MOST_PER_OWNER)]
    with pytest.raises(lsq.InputError, match="your own jobs"):
        sleepers("eager")
    assert Job(abs, -1, size=HEAVY, owner="other").result() == 1
    assert sum(bool(job.started) for job in jobs) == 1


def test_a_light_job_passes_any_number_of_heavy_ones(monkeypatch, sleepers):
    monkeypatch.setattr(workers, "UNWATCHED_SECONDS", 60)
    jobs = [sleepers(f"reader {number}") for number in range(12)]
    assert run(abs, -2) == 2
    assert sum(bool(job.started) for job in jobs) == workers.MOST_HEAVY


def test_two_of_the_largest_files_take_turns_and_a_smaller_one_passes(monkeypatch, sleepers):
    monkeypatch.setattr(workers, "UNWATCHED_SECONDS", 60)
    jobs = [sleepers(owner, MAX_FILE_BYTES) for owner in "ab"]
    assert Job(abs, -1, size=HEAVY, owner="c").result() == 1
    assert [bool(job.started) for job in jobs] == [True, False]


def page():
    import os

    import streamlit as st

    from lsq_ui import lab

    st.text(lab.compute(os.getpid, size=st.session_state.size))


def test_a_page_works_once_and_small_work_at_once():
    app = AppTest.from_function(page, default_timeout=30)
    app.session_state.size = 10
    assert app.run().text[0].value == str(os.getpid())
    app.session_state.size = HEAVY
    assert app.run().text[0].value == app.run().text[0].value != str(os.getpid())


def test_a_page_names_the_limit_and_offers_a_retry(monkeypatch):
    app = AppTest.from_function(page, default_timeout=30)
    app.session_state.size = HEAVY
    with monkeypatch.context() as patch:
        patch.setattr(workers, "SECONDS", 0)
        assert "stopped after" in app.run().error[0].value
    assert app.run().error
    assert app.button[0].click().run().text[0].value.isdigit()
