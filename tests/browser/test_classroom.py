import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from streamlit.proto.BackMsg_pb2 import BackMsg

from benchmarks.classroom import Lesson, hold, wrong_screens
from benchmarks.classroom_client import Client
from benchmarks.classroom_recording import NO_FILES, record


def run(coroutine):
    """Playwright keeps this thread's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def comparable(message):
    """Without the session's own name, and with its JSON read."""
    events = []
    for widget in message.rerun_script.widget_states.widgets:
        for event in json.loads(widget.json_trigger_value):
            event["value"]["done"].pop("session")
            events.append(event)
        widget.ClearField("json_trigger_value")
    return message, events


def test_a_simulated_student_sends_what_chromium_sends(visit, server):
    query = "x=1,2,3&y=3,4,7"
    tab = visit(f"/?{query}", timezone_id="UTC").drag_point(2, 3, 5).settle().go("convexity")
    real = [comparable(BackMsg.FromString(message)) for message in tab.messages]
    [drag] = real[-2][1]
    simulated = []

    class Overheard(Client):
        async def send(self, message):
            await super().send(message)
            simulated.append(comparable(message))

    async def repeat():
        client = Overheard(server.url, query)
        await client.fetch(NO_FILES.opening)
        await client.connect()
        await client.report(data=drag["value"]["data"], settings=drag["value"]["settings"])
        await client.go("convexity")
        await client.close()

    run(repeat())
    assert simulated == real


def test_the_recording_has_streamlits_files_and_ours(browser, server):
    recording = record(browser, server.url, pages=["descent"])
    assert recording.opening[0] == "/"
    assert {path.split("/")[1] for path in recording.opening} >= {"static", "lab", "_stcore"}
    assert any(path.endswith("plotly.js") for path in recording.pages["descent"])


def test_in_a_small_class_each_gets_their_own_screens(server):
    file = b"x1,x2,y\n" + b"".join(b"%d,%d,%d\n" % (i, i * i % 97, i % 13) for i in range(5000))
    lesson = Lesson(students=14, actions=12, arrival_seconds=0.2, pause_seconds=0.02, owners=2, file=file)
    log, _ = run(hold(lesson, server.url, server.process.pid, NO_FILES))
    assert run(wrong_screens(lesson, server.url, log)) == 0
    assert log.errors == []
    assert (len(log.seconds["action"]), len(log.seconds["file"])) == (14 * 12, 2)

    log.screens[2], log.screens[12] = log.screens[12], log.screens[2]
    assert run(wrong_screens(lesson, server.url, log)) == 2
