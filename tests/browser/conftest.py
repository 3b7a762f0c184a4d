import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import Tab, launch_chromium, running_server

# No test is about speed, and a busy machine can take seconds over anything.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def server():
    with running_server() as started:
        yield started


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    started = launch_chromium(playwright)
    yield started
    started.close()


@pytest.fixture
def visit(browser, server):
    """Opens a path or an address in a fresh profile. Any script error or outside request fails the test."""
    tabs = []

    def open_tab(path="/", **options):
        tabs.append(Tab(browser, **options))
        return tabs[-1].open(path if "://" in path else server.url + path)

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []
