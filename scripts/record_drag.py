"""Record the README's animation in Chromium: `python -m scripts.record_drag`."""

import io
from contextlib import closing
from itertools import pairwise

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import ROOT, Tab, launch_chromium, running_server

ROUTE = [(4, 6), (4, 1), (1.5, 9.5), (5.5, 10), (4, 6)]
FRAMES_PER_LEG = 12
DESCENT_STEPS = 20
FRAME_MS, PAUSE_MS = 70, 600

if __name__ == "__main__":
    frames, durations = [], []
    with (
        running_server() as server,
        sync_playwright() as playwright,
        closing(launch_chromium(playwright)) as browser,
    ):
        tab = Tab(browser, size=(1280, 720)).open(server.url)
        tab.page.mouse.move(*tab.pixel(*ROUTE[0]))
        tab.page.mouse.down()
        for start, end in pairwise(ROUTE):
            for frame in range(1, FRAMES_PER_LEG + 1):
                at = (a + (b - a) * frame / FRAMES_PER_LEG for a, b in zip(start, end, strict=True))
                tab.page.mouse.move(*tab.pixel(*at))
                frames.append(Image.open(io.BytesIO(tab.frame().page.screenshot())).convert("RGB"))
                durations.append(PAUSE_MS if frame == FRAMES_PER_LEG else FRAME_MS)
        tab.page.mouse.up()
        tab.go("descent").page.wait_for_selector('.walk[data-state="ready"]')
        for step in range(DESCENT_STEPS):
            frames.append(Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB"))
            durations.append(PAUSE_MS if step < 3 else 2 * FRAME_MS)
            tab.press(*["PageDown"] * (1 + step // 4))
    # One palette for all frames lets each store only what changed.
    both = Image.new("RGB", (frames[0].width, 2 * frames[0].height))
    both.paste(frames[FRAMES_PER_LEG])
    both.paste(frames[-1], (0, frames[0].height))
    palette = both.quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(ROOT / "docs/drag.gif", save_all=True, append_images=rest, duration=durations, loop=0)
