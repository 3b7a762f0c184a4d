"""The pages in Chromium, served and offline, beside the same lesson in stock Streamlit."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.probes import drag_about, frame_rate, time_each
from benchmarks.report import against, figure, ms, table
from benchmarks.samples import csv
from lsq_ui.lab.offline import offline_file
from lsq_ui.server.lifespan import WARM_UP_AFTER_SECONDS
from tests.browser import grid
from tests.browser.driver import ROOT, Tab, running_server

BASELINES = Path(__file__).with_name("baselines")
STOCK_SETTINGS = ["--runner.postScriptGC=true"]
DRAGGED_PAGES = ("fit", "derivation", "convexity", "descent", "data")
POINT, SURFACE, PLAY = "[data-point]", ".box", "play"
OTHER_GESTURES = {
    "log-linear": ("log_linear", POINT),
    "matrix, the penalty": ("matrix?part=solve&penalised=1&ridge=2", ".handle:visible"),
    "matrix playing": ("matrix?part=descend", PLAY),
    "descent, scrubbing": ("descent", ".scrub"),
    "descent, turning the surface": ("descent", SURFACE),
    "convexity, turning the surface": ("convexity", SURFACE),
}
"""Each with its link, and what is taken hold of."""
USABLE = ".st-key-use button:enabled"
NUMBERS = ".lsq :is([data-readout], [data-number], [data-slot])"
REST_MS = 400
WARM_UP_SECONDS = 2 * WARM_UP_AFTER_SECONDS


def _stock_latencies(browser: Any) -> list[float]:
    """From releasing the slider to the new number, and to the last chart being redrawn."""
    with running_server(BASELINES / "stock.py", STOCK_SETTINGS) as server:
        tab = Tab(browser)
        tab.page.goto(server.url)
        tab.page.wait_for_selector(".js-plotly-plot .contour", state="attached")
        thumb = "[data-testid=stSliderThumbValue]"

        def nudge(count: int) -> None:
            tab.page.eval_on_selector_all(".contour", "(all) => all.map((part) => (part.dataset.old = 1))")
            x, y = tab.centre(thumb)
            tab.drag(thumb, (x + (40 if count % 2 else -50), y), steps=2)

        latencies = [
            time_each(tab, "pointerup", "[data-testid=stMetric]", nudge),
            time_each(tab, "pointerup", "body", nudge, ".contour:not([data-old])"),
        ]
        tab.page.context.close()
        return latencies


def _rested(tab: Any, name: str) -> Any:
    """On a page, with whatever it loads in the background done."""
    if name:
        tab.go(name)
    if tab.page.locator(".scene.walk:visible").count():
        tab.page.wait_for_selector('.scene[data-state="ready"]', timeout=120_000)
    tab.page.wait_for_timeout(REST_MS)
    return tab


def _choose_file(tab: Any, file: bytes) -> None:
    tab.page.set_input_files("[type=file]", {"name": "t.csv", "mimeType": "text/csv", "buffer": file})


def _use_file(tab: Any) -> None:
    tab.page.click(USABLE, timeout=120_000)
    tab.page.wait_for_selector(".st-key-use button:disabled", timeout=120_000)
    tab.settle()


def _gesture(tab: Any, label: str, grip: str, stock: float, throttle: bool) -> list[str]:
    session = tab.page.context.new_cdp_session(tab.page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4 if throttle else 1})
    if grip == PLAY:
        rate = frame_rate(tab.press("k"), lambda: tab.page.wait_for_timeout(2000))
        tab.press("k")
        latency, sent = None, None
    else:
        latency, rate, sent = drag_about(tab, grip, "" if grip == SURFACE else NUMBERS)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    timed = [ms(latency), f"{figure(stock / latency)}×"] if latency else ["", ""]
    return [label + ", CPU 4× slower" * throttle, *timed, f"{rate:.0f}", "" if sent is None else str(sent)]


def _drags(
    tab: Any, label: str, pages: tuple[str, ...], stock: float, throttle: bool = False
) -> Iterator[list[str]]:
    for name in pages:
        yield _gesture(_rested(tab, name), f"{name}, {label}" if name else label, POINT, stock, throttle)
        tab.press("Control+z")
        if name == "descent":
            yield _gesture(_rested(tab.settle(), ""), f"descent playing, {label}", PLAY, stock, throttle)


def _other_gestures(browser: Any, url: str, stock: float) -> Iterator[list[str]]:
    tab = Tab(browser)
    for throttle in (False, True):
        for label, (link, grip) in OTHER_GESTURES.items():
            yield _gesture(_rested(tab.open(f"{url}/{link}"), ""), label, grip, stock, throttle)
    tab.page.context.close()


def _teachers_drags(browser: Any, folder: Path, stock: float) -> Iterator[list[str]]:
    """The first page in the guide, as a Streamlit script on its own."""
    guide = (ROOT / "docs/pages.md").read_text(encoding="utf-8")
    (folder / "own.py").write_text(guide.split("```python")[1].split("```")[0], encoding="utf-8")
    with running_server(folder / "own.py") as server:
        tab = Tab(browser)
        tab.page.goto(server.url)
        tab.page.wait_for_selector(POINT)
        yield from _drags(tab.settle(), "a teacher's own board", ("",), stock)
        yield from _drags(tab, "a teacher's own board", ("",), stock, throttle=True)
        tab.page.context.close()


def _all_drags(browser: Any, url: str, seed: int, stock: float) -> Iterator[list[str]]:
    tab = Tab(browser).open(f"{url}/?line=3.7")
    yield from _drags(tab, "5 points", DRAGGED_PAGES, stock)
    yield from _drags(tab, "5 points", DRAGGED_PAGES, stock, throttle=True)
    for rows in (200, 2000):
        _choose_file(tab.go("data"), csv(seed, rows))
        _use_file(tab)
        yield from _drags(tab, f"{rows:,} points", DRAGGED_PAGES if rows > 200 else ("fit",), stock)
    with tempfile.TemporaryDirectory() as name:
        file = Path(name, "lab.html")
        file.write_text(offline_file(), encoding="utf-8")
        yield from _drags(tab.open(file.as_uri()), "offline file", ("fit", "descent"), stock)
        tab.page.context.close()
        yield from _other_gestures(browser, url, stock)
        yield from _teachers_drags(browser, Path(name), stock)


def _actions(browser: Any, url: str, seed: int) -> Iterator[tuple[str, float]]:
    tab = Tab(browser).open(url)

    def page_change() -> float:
        """Until the next page's board has drawn its points."""

        def turn(count: int) -> None:
            tab.page.eval_on_selector_all(".lsq", "(all) => all.map((board) => (board.dataset.old = 1))")
            tab.go(("convexity", "derivation", "fit")[count % 3])

        return time_each(tab, "click", "body", turn, ".lsq:not([data-old]) .plot-axes text")

    yield "Change page", page_change()
    _rested(tab, "derivation")
    yield "Next line of a derivation", time_each(tab, "keydown", ".sheet", lambda _: tab.press("PageDown"))
    _rested(tab, "practice")
    yield (
        "Server: next exercise",
        time_each(tab, "keydown", ".st-key-panel-task", lambda _: tab.press("n"), text=True),
    )
    _rested(tab, "matrix")

    def edit_matrix(count: int) -> None:
        grid.type_in(tab, 1, 1, str(count + 2))

    # Not the whole board: what a screen reader is told of one edit arrives during the next.
    yield "Server: edit the matrix", time_each(tab, "keydown", "[data-readout]", edit_matrix, text=True)
    for rows in (20, 100_000):
        _rested(tab, "data")

        def open_file(count: int, rows: int = rows) -> None:
            _choose_file(tab, csv(seed, rows - count))

        yield (
            f"Server: preview a file of {rows:,} rows",
            time_each(tab, "change", USABLE, open_file, repeats=3, text=True),
        )
    _use_file(tab)
    yield "Change page, 100,000 rows", page_change()
    tab.page.context.close()


def run(browser: Any, seed: int) -> None:
    stock, redrawn = _stock_latencies(browser)
    with running_server() as server:
        time.sleep(WARM_UP_SECONDS)
        table(
            f"Dragging (the stock baseline shows its number in {ms(stock)}, its charts in {ms(redrawn)})",
            ["Page and data", "Pointer to number", "Quicker than its number", "Frames/s", "Messages"],
            _all_drags(browser, server.url, seed, stock),
        )
        table(
            "Other actions",
            ["Action", "Ours", "The baseline's number", "Its charts"],
            (
                [name, ms(taken), against(taken, stock), against(taken, redrawn)]
                for name, taken in _actions(browser, server.url, seed)
            ),
        )
