"""The pages in Chromium, served and offline, beside the same lesson in stock Streamlit."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.probes import drag_about, frame_rate, time_each
from benchmarks.report import against, figure, ms, table
from benchmarks.samples import csv
from lsq_ui.lab.offline import offline_file
from tests.browser.driver import Tab, running_server

BASELINES = Path(__file__).with_name("baselines")
STOCK_SETTINGS = ["--runner.postScriptGC=true"]
DRAGGED_PAGES = ("fit", "derivation", "convexity", "descent", "data")
ANSWERED = "main[aria-busy=false], .exercises[aria-busy=false]"
USABLE = ".use[aria-disabled=false]"
NUMBERS = "main :is([data-readout], [data-slot])"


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
    tab.go(name)
    if name == "descent":
        tab.page.wait_for_selector('.scene[data-state="ready"]', timeout=120_000)
    tab.page.wait_for_timeout(1500)
    return tab


def _load(tab: Any, file: bytes) -> None:
    tab.go("data").page.set_input_files(
        "[type=file]", {"name": "t.csv", "mimeType": "text/csv", "buffer": file}
    )
    tab.page.click(USABLE, timeout=120_000)


def _drags(
    tab: Any, label: str, pages: tuple[str, ...], stock: float, throttle: bool = False
) -> Iterator[list[str]]:
    session = tab.page.context.new_cdp_session(tab.page)
    for name in pages:
        _rested(tab, name)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 4 if throttle else 1})
        latency, rate, sent = drag_about(tab, "[data-point]", NUMBERS)
        yield [
            f"{name}, {label}",
            ms(latency),
            f"{figure(stock / latency)}×",
            f"{rate:.0f}",
            str(sent),
        ]
        tab.press("Control+z")
        if name == "descent":
            _rested(tab, name).press("k")
            yield [
                f"descent playing, {label}",
                "",
                "",
                f"{frame_rate(tab, lambda: tab.page.wait_for_timeout(3000)):.0f}",
                "",
            ]
            tab.press("k")
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def _all_drags(browser: Any, url: str, seed: int, stock: float) -> Iterator[list[str]]:
    tab = Tab(browser).open(f"{url}/?line=3.7").connected()
    tab.page.wait_for_timeout(5000)
    yield from _drags(tab, "5 points", DRAGGED_PAGES, stock)
    yield from _drags(tab, "5 points, CPU 4× slower", DRAGGED_PAGES, stock, throttle=True)
    for rows in (200, 2000):
        _load(tab, csv(seed, rows))
        yield from _drags(tab, f"{rows:,} points", DRAGGED_PAGES if rows > 200 else ("fit",), stock)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "lab.html").write_text(offline_file(), encoding="utf-8")
        yield from _drags(
            tab.open(Path(folder, "lab.html").as_uri()), "offline file", ("fit", "descent"), stock
        )
    tab.page.context.close()


def _actions(browser: Any, url: str, seed: int) -> Iterator[tuple[str, float]]:
    tab = Tab(browser).open(url).connected()
    page = tab.page
    page.wait_for_timeout(5000)

    def turn_pages(count: int) -> None:
        tab.go(("convexity", "derivation", "fit")[count % 3])

    def edit_matrix(count: int) -> None:
        page.locator(".editor input").first.fill(str(count + 2))
        tab.press("Tab")

    yield "Change page", time_each(tab, "click", ".current-page", turn_pages)
    _rested(tab, "derivation")
    yield "Next line of a derivation", time_each(tab, "keydown", ".sheet", lambda _: tab.press("PageDown"))
    _rested(tab, "practice")
    yield "Server: next exercise", time_each(tab, "keydown", "main", lambda _: tab.press("n"), ANSWERED)
    _rested(tab, "matrix")
    yield "Server: edit the matrix", time_each(tab, "change", "main", edit_matrix, ANSWERED)
    for rows in (20, 100_000):
        _rested(tab, "data")

        def open_file(count: int, rows: int = rows) -> None:
            page.set_input_files(
                "[type=file]", {"name": "t.csv", "mimeType": "text/csv", "buffer": csv(seed + count, rows)}
            )

        yield (
            f"Server: preview a file of {rows:,} rows",
            time_each(tab, "change", "main", open_file, USABLE, 3),
        )
    page.click(USABLE, timeout=120_000)
    yield "Change page, 100,000 rows", time_each(tab, "click", ".current-page", turn_pages)
    page.context.close()


def run(browser: Any, seed: int) -> None:
    stock, redrawn = _stock_latencies(browser)
    with running_server() as server:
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
