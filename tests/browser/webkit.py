"""Just enough WebDriver to drive WebKitGTK, which has Safari's engine, on a virtual screen."""

import json
import os
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

from lsq_ui.command.network import is_listening
from scripts.programs import find_webkit
from tests.browser.driver import free_port
from tests.browser.webdriver import drag_actions, first_truthy


class WebKit:
    def __init__(self, port):
        self.port, self.session = port, "/session"
        self.session += "/" + self.send("", capabilities={})["sessionId"]
        self.send("/window/rect", width=1280, height=760)

    def send(self, path, method="POST", **params):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, self.session + path, json.dumps(params) if method == "POST" else None)
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value

    def open(self, url):
        self.send("/url", url=url)

    def _evaluate(self, expression):
        script = f"return (async () => {expression})().catch(() => null)"
        return self.send("/execute/sync", script=script, args=[])

    def wait_for(self, expression):
        return first_truthy(self._evaluate, expression, tries=600)

    def drag(self, start, end):
        self.send("/actions", actions=drag_actions(start, end))


@contextmanager
def running_webkit():
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            stack.callback(process.terminate)
            return process

        screen = start("Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", stdout=subprocess.PIPE)
        display, port = f":{int(screen.stdout.readline())}", free_port()
        driver = start(find_webkit(), f"--port={port}", env=os.environ | {"DISPLAY": display})
        while not is_listening(port):
            assert driver.poll() is None, "WebKitWebDriver stopped"
            time.sleep(0.02)
        webkit = WebKit(port)
        stack.callback(webkit.send, "", "DELETE")
        yield webkit
