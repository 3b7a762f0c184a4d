"""A student at night, on a phone, stuck on (3.7)."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

import lsq_core as lsq
from lsq_ui.catalogue import texts_in
from tests.browser.checks import assert_nothing_broken_shows
from tests.browser.driver import PHONE

HOMEWORK = [("1", "1/3"), ("2", "2"), ("4", "5/2")]


@pytest.mark.parametrize(
    ("locale", "mistake"), [("en-US", "x and y have changed places"), ("zh-CN", "x 和 y")]
)
def test_from_the_equation_to_the_homework(visit, locale, mistake):
    texts = texts_in(locale[:2])
    tab = visit(locale=locale, **PHONE)
    page = tab.go("derivation").page
    page.get_by_role("button", name="(3.7)").tap()
    tab.frame()
    assert tab.query()["line"] in ("3.7", "w")
    expect(page.locator('[data-readout="w"]')).to_be_in_viewport()
    expect(page.locator('[data-point="4"]')).to_be_in_viewport()
    x, y = tab.centre('[data-point="4"]')
    assert tab.swipe((x, y), (x, y + 25)).value("w") < 1
    assert tab.overflow()[0] == 0
    tab.go("fit").page.tap('[data-tool="undo"]')
    assert tab.value("w") == 1

    tab.go("data").page.get_by_role("button", name=texts("editor.as_text")).tap()
    page.locator("textarea").fill("\n".join(map(" ".join, HOMEWORK)))
    tab.press("Tab", "Enter").settle().press("Escape")
    tab.go("fit").page.tap('[data-setting="side"][value="table"]')
    assert tab.text(".sums tfoot").split() == ["Σ", "7", "29/6", "21", "43/3"]
    x, y = zip(*HOMEWORK, strict=True)
    assert Fraction(page.locator('[data-slot="exact"]').nth(2).inner_text()) == lsq.fit_line(x, y).w

    tab.go("practice").page.get_by_role("combobox").first.tap()
    page.get_by_role("combobox").first.fill(own := texts("practice.kind.own"))
    page.get_by_role("option", name=own).tap()
    tab.settle()
    swapped = lsq.fit_line(y, x)
    for name in "wb":
        page.fill(f".st-key-field-{name} input", str(getattr(swapped, name)))
    tab.settle().page.tap(".st-key-submit button")
    expect(page.locator(".st-key-panel-task")).to_contain_text(mistake)

    # A locked phone drops the page, and loads it again on waking.
    tab.reload()
    expect(page.locator(".st-key-panel-task")).to_contain_text(mistake)
    assert tab.go("fit").query()["y"] == "1/3,2,2.5"
    assert_nothing_broken_shows(tab)
