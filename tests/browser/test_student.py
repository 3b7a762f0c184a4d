"""A student at night, on a phone, stuck on (3.7)."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

import lsq_core as lsq
from tests.browser.checks import assert_nothing_broken_shows, settle
from tests.browser.driver import PHONE

HOMEWORK = [("1", "1/3"), ("2", "2"), ("4", "5/2")]


@pytest.mark.parametrize(
    ("locale", "mistake"), [("en-US", "x and y have changed places"), ("zh-CN", "x 和 y")]
)
def test_from_the_equation_to_the_homework(visit, locale, mistake):
    tab = visit(locale=locale, **PHONE)
    page = tab.go("derivation").page
    page.tap('[data-number="3.7"]')
    tab.frame()
    assert tab.query()["line"] in ("3.7", "w")
    expect(page.locator('[data-readout="w"]')).to_be_in_viewport()
    expect(page.locator('[data-point="4"]')).to_be_in_viewport()
    x, y = tab.centre('[data-point="4"]')
    assert tab.swipe((x, y), (x, y + 25)).value("w") < 1
    assert tab.overflow()[0] == 0
    tab.go("fit").page.tap('[data-tool="undo"]')
    assert tab.value("w") == 1

    tab.go("data").page.tap('[data-action="clear"]')
    for row in HOMEWORK:
        for text in row:
            page.keyboard.type(text)
            tab.press("Tab" if text is row[0] else "Enter")
    tab.go("fit")
    assert tab.text(".by-hand tfoot").split() == ["Σ", "7", "29/6", "21", "43/3"]
    x, y = zip(*HOMEWORK, strict=True)
    assert Fraction(tab.text('[data-slot="exactW"]')) == lsq.fit_line(x, y).w

    settle(tab.go("practice")).page.select_option(".task select", "own")
    page.wait_for_selector('.exercises[data-kind="own"][aria-busy="false"]')
    swapped = lsq.fit_line(y, x)
    for name in "wb":
        page.fill(f'[data-field="{name}"] input', str(getattr(swapped, name)))
    page.tap(".submit button")
    expect(page.locator(".finding").first).to_contain_text(mistake)

    # A locked phone drops the page, and loads it again on waking.
    tab.reload()
    expect(page.locator(".finding").first).to_contain_text(mistake)
    assert tab.go("fit").query()["y"] == "1/3,2,2.5"
    assert_nothing_broken_shows(tab)
