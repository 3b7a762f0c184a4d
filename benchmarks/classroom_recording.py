"""What a real Chromium fetches, recorded at each run so that the simulated students fetch the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from tests.browser.driver import PAGES, Tab


@dataclass(frozen=True)
class Recording:
    """Paths fetched by a browser with an empty cache, in order."""

    opening: list[str]
    pages: dict[str, list[str]]
    """What each page needs besides."""


NO_FILES = Recording(["/_stcore/health"], {page: [] for page in PAGES})


def record(chromium: Any, url: str, pages: Sequence[str] = PAGES) -> Recording:
    def fetched_for(page: str) -> list[str]:
        tab, fetched = Tab(chromium), []
        tab.page.on("request", lambda request: fetched.append(request.url))
        if tab.open(f"{url}/").go(page).page.locator(".scene:visible").count():
            tab.page.wait_for_selector(".scene:not([data-state=waiting])", timeout=120_000)
        tab.page.context.close()
        return list(dict.fromkeys(urlsplit(address).path for address in fetched if address.startswith(url)))

    opening = fetched_for(PAGES[0])
    return Recording(
        opening, {page: [each for each in fetched_for(page) if each not in opening] for page in pages}
    )
