"""What a real Chromium fetches, recorded at each run so that the simulated students fetch the same."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from lsq_ui.views import PAGES

from lsq_ui.catalogue import LANGUAGES
from tests.browser.driver import Tab

SETTLE_MS = 700


@dataclass(frozen=True)
class Recording:
    """Paths fetched by a browser with an empty cache, in order."""

    opening: list[str]
    idle: list[str]
    pages: dict[str, list[str]]
    """What more the first visit to each page needs."""


def record(chromium: Any, url: str) -> Recording:
    tab = Tab(chromium)
    fetched: list[str] = []
    seen: set[str] = set()
    tab.page.on("request", lambda request: fetched.append(request.url))

    def since_last() -> list[str]:
        # A second request for a file is answered from the browser's cache.
        paths = dict.fromkeys(urlsplit(address).path for address in fetched if address.startswith(url))
        new = [path for path in paths if path not in seen]
        seen.update(new)
        return new

    # The idle prefetch ends with the last page's texts.
    with tab.page.expect_response(f"**/{PAGES[-1].name}.{LANGUAGES[-1]}.json", timeout=120_000):
        tab.open(f"{url}/").connected()
        opening = since_last()
    tab.page.wait_for_timeout(SETTLE_MS)
    idle = since_last()
    pages = {}
    for page in reversed(PAGES):
        tab.go(page.name).page.wait_for_timeout(SETTLE_MS)
        pages[page.name] = since_last()
    tab.page.context.close()
    return Recording(opening, idle, pages)
