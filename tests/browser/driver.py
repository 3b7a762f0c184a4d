"""A real server and a real Chromium, driven as a reader would. The benchmarks use this too."""

import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from scripts.programs import find_chromium

ROOT = Path(__file__).resolve().parents[2]
PAGES = ("fit", "derivation", "convexity", "descent", "matrix", "log_linear", "practice", "data")
PHONE = {
    "size": (360, 740),
    "has_touch": True,
    "is_mobile": True,
    "user_agent": "Mozilla/5.0 (Linux; Android 14) Chrome/156.0 Mobile",
}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, script="app.py", flags=(), base=""):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{base}"
        self.command = [sys.executable, "-m", "streamlit", "run", str(script), "--server.headless=true"]
        self.command += [f"--server.port={self.port}", f"--server.baseUrlPath={base}", *flags]

    def start(self, folder=ROOT):
        self.process = subprocess.Popen(self.command, cwd=folder, stdout=subprocess.DEVNULL)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(3000):
            try:
                direct.open(f"{self.url}/_stcore/health").close()
                return
            except OSError:
                assert self.process.poll() is None, "the server stopped"
                time.sleep(0.02)
        raise TimeoutError("the server did not start")

    def stop(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def running_server(*args, **options):
    server = Server(*args, **options)
    try:
        server.start()
        yield server
    finally:
        server.stop()


def launch_chromium(playwright, flags=()):
    args = ["--enable-unsafe-swiftshader", *flags]
    return playwright.chromium.launch(executable_path=find_chromium(), args=args)


def axe_source():
    """The script of axe-core, the accessibility checker."""
    return (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")


class Tab:
    def __init__(self, browser, size=(1280, 720), locale="en-US", **options):
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, locale=locale, **options
        )
        context.add_init_script(WATCH_SOCKET)
        self.page = context.new_page()
        self.faults = []
        self.messages = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._console)
        self.page.on("request", self._request)
        self.page.on(
            "websocket", lambda socket: socket.on("framesent", lambda frame: self.messages.append(frame))
        )

    def _console(self, message):
        # On a deep link, Streamlit first looks for its server under the page's own path.
        if message.type == "error" and "_stcore" not in message.location.get("url", "") + message.text:
            self.faults.append(message.text)

    def _request(self, request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname not in ("127.0.0.1", "localhost"):
            self.faults.append(f"request to {request.url}")

    def expect_outage(self):
        """After a test has stopped the server: the browser and Streamlit were right to complain of that."""
        complaints = ("ERR_CONNECTION", "Streamlit server is not responding")
        self.faults[:] = [fault for fault in self.faults if not any(each in fault for each in complaints)]

    def open(self, url):
        self.page.goto(url)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        """Waits until the page shows, and Python has nothing more to say."""
        self.page.wait_for_selector(".lsq-page[data-theme]", state="attached")
        return self.settle()

    def settle(self):
        self.page.evaluate(SETTLE)
        return self

    def rest(self):
        """Waits until nothing has been sent for a while. Resuming takes several runs, with gaps between."""
        sent = -1
        while sent != len(self.settle().messages):
            sent = len(self.messages)
            self.page.wait_for_timeout(1000)
        return self

    def frame(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return self

    def go(self, name):
        """By the offline file's tabs, or by Streamlit's menu, which a narrow screen folds away."""
        if self.page.locator("html[data-file]").count():
            self.page.click(f'nav [data-go="{name}"]')
            return self.at(name)
        folded = self.page.locator("[data-testid=stExpandSidebarButton]")
        if folded.is_visible():
            folded.click()
        links = self.page.locator("[data-testid=stTopNavLink], [data-testid=stSidebarNavLink]")
        links.filter(visible=True).nth(PAGES.index(name)).click()
        return self.at(name)

    def at(self, name):
        """Waits for a page to show."""
        self.page.wait_for_selector(f'html[data-page="{name}"]', state="attached")
        return self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.frame()

    def share(self):
        """Opens the share dialog, and returns its link."""
        self.press("s").page.wait_for_selector(".share-link", state="attached")
        return self.settle().page.input_value(".share-link input")

    def value(self, name):
        """The unrounded value of a readout, or None where it is undefined."""
        text = self.page.locator(f'[data-readout="{name}"]').first.get_attribute("data-value")
        return float(text) if text else None

    def text(self, selector="body"):
        return self.page.locator(selector).first.inner_text()

    def query(self, axes=False):
        """The names in the address. Those that only keep the axes as they were are left out by default."""
        entries = parse_qs(urlsplit(self.page.evaluate("location.href")).query, keep_blank_values=True)
        return {
            name: values[0]
            for name, values in entries.items()
            if axes or name not in ("axes", "plane", "map", "growth_axes", "story")
        }

    def centre(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def pixel(self, x, y, plot="data"):
        """Where (x, y) is on the screen, read off the axes' labels as a person would, once at rest."""
        self.settle()
        return self.page.eval_on_selector(f'[data-plot="{plot}"] .plot-axes', READ_AXES, [x, y])

    def drag(self, selector, to, release=True, steps=6):
        mouse = self.page.mouse
        mouse.move(*self.centre(selector))
        mouse.down()
        mouse.move(*to, steps=steps)
        if release:
            mouse.up()
        return self.frame()

    def drag_point(self, index, x, y, **options):
        return self.drag(f'[data-point="{index}"]', self.pixel(x, y), **options)

    def swipe(self, start, end, steps=8):
        """A finger, through the browser's own touch handling, so that it may scroll."""
        session = self.page.context.new_cdp_session(self.page)
        for step in range(steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.frame()

    def overflow(self):
        """How many pixels the page scrolls sideways and down."""
        return self.scroller("[s.scrollWidth - s.clientWidth, s.scrollHeight - s.clientHeight]", tuple)

    def scroller(self, expression, convert=float):
        """Evaluates an expression in `s`, the element that scrolls the page."""
        found = "document.querySelector('[data-testid=stMain]') ?? document.documentElement"
        return convert(self.page.evaluate(f"((s) => {expression})({found})"))


# Streamlit shows no sign of a run until the server has begun it. A few messages are never answered.
WATCH_SOCKET = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    window.answerDue = performance.now() + 10000;
    for (const type of ["message", "close"])
      this.addEventListener(type, () => (window.answerDue = 0), { once: true });
    send.call(this, message);
  };
}"""

# Streamlit has finished, nothing is left over from the last run, and it has stayed so for a moment.
SETTLE = """() => new Promise((done, fail) => {
  const busy = () => document.querySelector(
    "[data-test-script-state]:not([data-test-script-state=notRunning]), [data-stale=true], " +
    "[data-awaiting] [data-test-connection-state=CONNECTED], " +
    "[data-testid=stSkeleton], [data-testid^=stBidiComponent]:not(.st-key-tools *):not(:has(.lsq))");
  const started = performance.now();
  let calm = 0;
  (function look() {
    const sliding = document.getAnimations().some((each) => each.effect?.target?.matches("details"));
    calm = busy() || sliding || performance.now() < window.answerDue ? 0 : calm + 1;
    if (calm > 7) done();
    else if (performance.now() - started > 60000) fail(new Error(busy()?.outerHTML.slice(0, 200)));
    else requestAnimationFrame(look);
  })();
})"""

READ_AXES = """(axes, wanted) => ["middle", "end"].map((anchor, axis) => {
  const ticks = [...axes.querySelectorAll(`text[text-anchor=${anchor}]:not(.title)`)].map((label) => {
    const line = label.previousElementSibling.getBoundingClientRect();
    const value = Number(label.textContent.replace("−", "-"));
    return [value, axis ? line.y + line.height / 2 : line.x + line.width / 2];
  });
  const [[from, start], [to, end]] = [ticks[0], ticks.at(-1)];
  return start + ((wanted[axis] - from) * (end - start)) / (to - from);
})"""
