"""Times each feature through each interface, with its baseline in the same run: `python -m benchmarks`."""

import argparse
import random
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import accuracy, library, page, start
from tests.browser.driver import launch_chromium

PARTS = ("page", "start", "python")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", choices=PARTS)
parser.add_argument(
    "--seed", type=int, default=random.randrange(10**6), help="new data each run, unless given"
)
parser.add_argument(
    "--nist", type=Path, metavar="FOLDER", help="also count digits; see benchmarks/accuracy.py"
)
options = parser.parse_args()

print(f"Seed {options.seed}. In brackets: our time as a multiple of the baseline's.")
with sync_playwright() as playwright, closing(launch_chromium(playwright)) as browser:
    for name, part in (("page", page), ("start", start)):
        if options.only in (None, name):
            part.run(browser, options.seed)
if options.only in (None, "python"):
    library.run(options.seed)
if options.nist:
    accuracy.run(options.nist)
