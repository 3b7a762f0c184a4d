"""Just enough WebDriver BiDi to drive the Firefox on this machine; Playwright needs a build of its own."""

import itertools
import json
import shutil
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.driver import free_port
from tests.browser.webdriver import drag_actions, first_truthy


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids = socket, itertools.count()
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.send(
            "browsingContext.setViewport", context=self.context, viewport={"width": 1280, "height": 720}
        )

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def _evaluate(self, expression):
        script = f"(async () => JSON.stringify({expression}))().catch(() => 'null')"
        reply = self.send(
            "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True
        )
        return json.loads(reply["result"].get("value", "null"))

    def wait_for(self, expression):
        return first_truthy(self._evaluate, expression, tries=300)

    def drag(self, start, end):
        self.send("input.performActions", context=self.context, actions=drag_actions(start, end))


@contextmanager
def running_firefox(profile):
    port, program = free_port(), shutil.which("firefox-esr") or shutil.which("firefox")
    command = [
        program,
        "--headless",
        "--no-remote",
        f"--profile={profile}",
        f"--remote-debugging-port={port}",
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("WebDriver BiDi listening" in line for line in process.stderr)
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
