import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from lsq_ui.views import convexity
from streamlit.proto.BackMsg_pb2 import BackMsg

from benchmarks.classroom import Lesson, hold
from benchmarks.classroom_client import Client
from benchmarks.classroom_recording import Recording, record


def run(coroutine):
    """Playwright keeps this thread's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_a_simulated_student_sends_what_chromium_sends(visit, server):
    query = "x=1,2,3&y=3,4,7"
    tab = visit(f"/?{query}", timezone_id="UTC").connected().go("convexity")
    tab.page.click('[data-action="share"]')
    tab.page.wait_for_selector("dialog[open] img[src]")
    real = [BackMsg.FromString(message) for message in tab.messages]
    [event] = json.loads(real[-1].rerun_script.widget_states.widgets[0].json_trigger_value)
    simulated = []

    class Overheard(Client):
        async def send(self, message):
            simulated.append(message)
            await super().send(message)

    async def repeat():
        client = Overheard(server.url, query)
        await client.fetch(["/_stcore/health"])
        await client.connect()
        await client.go(convexity.PAGE)
        await client.ask(event["value"])
        await client.close()

    run(repeat())
    assert simulated == real


@pytest.fixture(scope="module")
def recording(browser, server) -> Recording:
    return record(browser, server.url)


def test_the_recording_has_streamlits_files_and_ours(recording):
    assert recording.opening[0] == "/"
    assert {path.split("/")[1] for path in recording.opening} >= {"static", "lab", "_stcore"}
    assert any(path.endswith("matrix.zh.json") for path in recording.opening + recording.idle)


def test_in_a_small_class_each_gets_their_own_answers(server, recording):
    file = b"x1,x2,y\n" + b"".join(b"%d,%d,%d\n" % (i, i * i % 97, i % 13) for i in range(5000))
    lesson = Lesson(students=20, actions=12, arrival_seconds=0.2, pause_seconds=0.02, file=file)
    log, _ = run(hold(lesson, server.url, server.process.pid, recording))
    assert log.errors == []
    assert len(log.seconds["action"]) == 20 * 12
    assert len(log.replies) > 100
    assert log.wrong_replies() == 0

    (first, one), (second, other), *_ = log.replies
    log.replies = [(second, one), (first, other)]
    assert log.wrong_replies() == 2

    if psutil.LINUX:
        assert not [
            each for each in psutil.Process(server.process.pid).memory_maps() if "pandas" in each.path
        ]
