"""Stopwatches that run inside the page, so that the driver's own delays are not counted."""

import math
import statistics
from collections.abc import Callable
from typing import Any

# From an input event reaching the page to a watched element having changed. Python may replace elements.
LATENCY = """([type, watched, done, byText]) => {
  window.stopProbe?.abort();
  const { signal } = (window.stopProbe = new AbortController());
  const text = () => byText && [...document.querySelectorAll(watched)].map((e) => e.textContent).join("");
  let started = null, before;
  window.latencies = [];
  addEventListener(type, () => { before = text(); started = performance.now(); }, { capture: true, signal });
  const observer = new MutationObserver(() => {
    const now = performance.now();
    if (started === null || (done && !document.querySelector(done))) return;
    if (byText && [before, ""].includes(text())) return;
    latencies.push(now - started);
    started = null;
  });
  for (const element of byText ? [document.body] : document.querySelectorAll(watched)) {
    observer.observe(element, { subtree: true, childList: true, characterData: true, attributes: true });
  }
  signal.onabort = () => observer.disconnect();
}"""

FRAMES = """() => {
  const times = (window.frameTimes = []);
  requestAnimationFrame(function tick(time) {
    times.push(time);
    if (times === window.frameTimes) requestAnimationFrame(tick);
  });
}"""

# When something first appears, from the start of navigation, counted at the frame that shows it.
APPEARS = """window.appeared = new Promise((resolve) => new MutationObserver((_, observer) => {
  if (!document.querySelector(%r)) return;
  observer.disconnect();
  requestAnimationFrame(() => resolve(performance.now()));
}).observe(document, { subtree: true, childList: true, attributes: true }))"""


def median_latency(tab: Any) -> float:
    """In seconds. The page's clock ticks in tenths of a millisecond, so the median is interpolated."""
    ticks = [round(10 * milliseconds) for milliseconds in tab.page.evaluate("latencies")]
    return statistics.median_grouped(ticks) / 10_000


def frame_rate(tab: Any, activity: Callable[[], object]) -> float:
    tab.page.evaluate(FRAMES)
    activity()
    times = tab.page.evaluate("(() => { const times = frameTimes; frameTimes = null; return times; })()")
    return float(1000 * (len(times) - 1) / (times[-1] - times[0]))


def time_each(
    tab: Any,
    event: str,
    watched: str,
    act: Callable[[int], object],
    done: str = "",
    repeats: int = 9,
    text: bool = False,
) -> float:
    """The median seconds from `event` to a change in `watched` that leaves something matching `done`.

    With `text`, only other words count as a change: Streamlit touches attributes as soon as a run begins.
    """
    tab.page.evaluate(LATENCY, [event, watched, done, text])
    for count in range(repeats):
        act(count)
        tab.page.wait_for_function(f"latencies.length > {count}", timeout=30_000, polling=100)
        tab.settle()
    return median_latency(tab)


def drag_about(tab: Any, selector: str, watched: str) -> tuple[float | None, float, int]:
    """Drags back and forth, a move to a frame. Gives the latency, the frame rate and the messages sent.

    With nothing `watched`, there is no latency.
    """
    mouse = tab.page.mouse
    x, y = tab.centre(selector)
    mouse.move(x, y)
    mouse.down()
    if watched:
        tab.page.evaluate(LATENCY, ["pointermove", watched])
    sent = len(tab.messages)

    def wander() -> None:
        for leg in range(1, 7):
            mouse.move(x + 45 * math.cos(2.4 * leg), y + 45 * math.sin(2.4 * leg), steps=25)

    rate = frame_rate(tab, wander)
    latency = median_latency(tab) if watched else None
    result = latency, rate, len(tab.messages) - sent
    mouse.up()
    return result
