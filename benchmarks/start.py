"""How long until the first plot, beside a one-line Streamlit app; and writing the offline file."""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.library import python
from benchmarks.page import BASELINES, WARM_UP_SECONDS
from benchmarks.probes import APPEARS
from benchmarks.report import against, ms, side_by_side, table
from benchmarks.samples import csv
from tests.browser.driver import Server, Tab, running_server

COMMAND = ["-m", "lsq_ui.command"]
PLOT, TEXT = "[data-point]", "[data-testid=stMarkdown] p"
ROUNDS, COLD_ROUNDS = 21, 3
WIFI = {"offline": False, "latency": 10, "downloadThroughput": 50e6 / 8, "uploadThroughput": 10e6 / 8}


def _first_sight(
    browser: Any, url: str, selector: str, before: Callable[[], object] = lambda: None, wifi: bool = False
) -> float:
    """Seconds in a new profile, with nothing cached, counting `before`."""
    tab = Tab(browser)
    if wifi:
        session = tab.page.context.new_cdp_session(tab.page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", WIFI)
    tab.page.add_init_script(APPEARS % selector)
    tab.page.wait_for_timeout(500)
    started = time.perf_counter()
    before()
    waited = time.perf_counter() - started
    tab.page.goto(url, wait_until="commit")
    seconds = waited + float(tab.page.evaluate("appeared")) / 1000
    tab.page.context.close()
    return seconds


def _from_command(browser: Any, ours: bool) -> float:
    server = Server(BASELINES / "one_line.py")
    if ours:
        server.command = [sys.executable, *COMMAND, "--no-browser", "--port", str(server.port)]
    try:
        return _first_sight(browser, server.url, PLOT if ours else TEXT, server.start)
    finally:
        server.stop()


def _medians(*jobs: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    return [
        statistics.median(times)
        for times in zip(*([job() for job in jobs] for _ in range(rounds)), strict=True)
    ]


def run(browser: Any, seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large, data = (Path(folder, name) for name in ("small.html", "large.html", "data.csv"))
        data.write_bytes(csv(seed, 2000))
        exports = side_by_side(
            partial(python, *COMMAND, "export", small),
            partial(python, *COMMAND, "export", large, "--data", data),
            rounds=3,
        )
        with running_server() as lab, running_server(BASELINES / "one_line.py") as line:
            time.sleep(WARM_UP_SECONDS)
            places = [(line.url, TEXT), (lab.url, PLOT), (small.as_uri(), PLOT), (large.as_uri(), PLOT)]
            stock, *sights = _medians(*(partial(_first_sight, browser, *place) for place in places))
            stock_by_wifi, by_wifi = _medians(
                *(partial(_first_sight, browser, *place, wifi=True) for place in places[:2]), rounds=5
            )
        megabytes = small.stat().st_size / 1e6
    cold, stock_cold = _medians(
        partial(_from_command, browser, True), partial(_from_command, browser, False), rounds=COLD_ROUNDS
    )
    names = ["Cold browser", f"Offline file ({megabytes:.1f} MB)", "Offline file, 2,000 rows"]
    rows = [[name, ms(taken), against(taken, stock)] for name, taken in zip(names, sights, strict=True)]
    table(
        "To the first draggable plot",
        ["From", "Ours", "A one-line Streamlit app"],
        [
            *rows,
            ["Cold browser, 50 Mbit/s and 10 ms", ms(by_wifi), against(by_wifi, stock_by_wifi)],
            ["`lsq-lab`, cold server", ms(cold), against(cold, stock_cold)],
        ],
    )
    table("`lsq-lab export`", ["Data", "Time"], zip(["5 rows", "2,000 rows"], map(ms, exports), strict=True))
