"""Just enough WebDriver BiDi to drive the Firefox on this machine; Playwright needs a build of its own."""

import itertools
import json
import shutil
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.driver import free_port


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

    def wait_for(self, expression):
        """The expression's value, once it is truthy."""
        script = f"(async () => JSON.stringify({expression}))().catch(() => 'null')"
        for _ in range(300):
            reply = self.send(
                "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True
            )
            if value := json.loads(reply["result"].get("value", "null")):
                return value
            time.sleep(0.1)
        raise TimeoutError(expression)

    def drag(self, start, end):
        first, last = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, end))
        actions = [first, {"type": "pointerDown", "button": 0}, last, {"type": "pointerUp", "button": 0}]
        self.send(
            "input.performActions",
            context=self.context,
            actions=[{"type": "pointer", "id": "m", "actions": actions}],
        )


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
