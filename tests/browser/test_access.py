"""Every page, by keyboard, by screen reader and on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SMALL_TARGETS, assert_nothing_broken_shows, serious_faults
from tests.browser.datasets import AWKWARD, link
from tests.browser.driver import PAGES, PHONE, axe_source

AXE = """axe.run(".st-key-page, .st-key-tools, .notice, [role=dialog]",
  { runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"] })"""


@pytest.mark.parametrize(
    "options",
    [{"color_scheme": "light"}, {"color_scheme": "dark", "locale": "zh-CN", **PHONE}],
    ids=["light", "dark phone"],
)
def test_axe_finds_nothing_serious(visit, options):
    tab = visit("/?mine=1&race=1&rate=0.03&side=nowhere", **options)
    tab.page.evaluate(axe_source())
    for page in PAGES:
        assert serious_faults(tab.go(page), AXE) == [], page
    for key in "s?":
        assert serious_faults(tab.press(key).settle(), AXE) == [], key
        tab.press("Escape").settle()


@pytest.mark.parametrize("path", ["/descent?batch=2&more=1&step=5", "/matrix?part=solve&penalised=1&ridge=1"])
def test_axe_finds_nothing_serious_behind_a_switch(visit, path):
    tab = visit(path)
    tab.page.evaluate(axe_source())
    assert serious_faults(tab, AXE) == []


def test_the_tools_stand_level_with_the_menu(visit):
    tab = visit()
    _, menu = tab.centre("[data-testid=stTopNavLink] >> visible=true")
    assert tab.centre(".st-key-tool-share button")[1] == pytest.approx(menu, abs=3)


@pytest.mark.parametrize(
    ("locale", "data"), [("en-US", "untidy"), ("zh-CN", "near_1e9"), ("en-US", "equal_x")]
)
def test_a_phone_never_scrolls_sideways_and_has_large_targets(visit, locale, data):
    tab = visit(f"/?mine=1&race=1&{link(AWKWARD[data])}", locale=locale, **PHONE)
    for page in PAGES:
        tab.go(page)
        assert tab.overflow()[0] == 0, page
        assert tab.page.evaluate(SMALL_TARGETS) == [], page
        assert_nothing_broken_shows(tab)


@pytest.mark.parametrize(
    ("path", "plot", "result"),
    [("/", "data", "w"), ("/convexity", "data", "det"), ("/descent", "walk", "step")],
)
def test_on_a_phone_the_plot_and_its_result_are_in_view_together(visit, path, plot, result):
    tab = visit(path, **PHONE | {"size": (360, 640)})
    for selector in (f'[data-plot="{plot}"], .{plot}', f'[data-readout="{result}"]'):
        expect(tab.page.locator(selector).first).to_be_in_viewport(ratio=1)


def test_tab_reaches_every_control_with_a_visible_ring(visit):
    tab = visit("/?mine=1")
    tab.page.add_style_tag(content="* { transition: none !important }")
    reached = set()
    for _ in range(55):
        tab.page.keyboard.press("Tab")
        name, inside, ring = tab.page.evaluate("""() => {
          const at = document.activeElement;
          if (at === document.body) return ["between the last and the first", true, true];
          const look = () => ["outline", "box-shadow", "background-color"]
            .map((name) => getComputedStyle(at).getPropertyValue(name)).join();
          const focused = look();
          at.blur();
          const ring = look() !== focused;
          at.focus();
          return [at.ariaLabel ?? at.innerText, at.checkVisibility(), ring];
        }""")
        assert inside and ring, name
        reached.add(name)
    assert {"Sample 1", "Sample 5", "Left handle of my line", "The line as a point (w, b)", "Undo"} <= reached


def test_with_reduced_motion_things_arrive_at_once(visit):
    tab = visit("/convexity", reduced_motion="reduce")
    at_once = """() => {
      document.querySelector("[data-action=squeeze]").click();
      return document.querySelector("[data-readout=det]").innerText;
    }"""
    assert tab.page.evaluate(at_once) == "0"


def test_a_rerun_changes_nothing_on_screen(visit):
    tab = visit("/convexity", reduced_motion="reduce")
    boxes = "(all) => all.map((part) => JSON.stringify(part.getBoundingClientRect()))"
    tab.page.evaluate("document.fonts.ready.then(() => null)")
    tab.drag_point(0, 0, 3)
    released = tab.page.eval_on_selector_all(".lsq :is(.panel, .handle)", boxes)
    assert tab.settle().page.eval_on_selector_all(".lsq :is(.panel, .handle)", boxes) == released
    assert tab.page.title() == "Convexity · Least Squares Lab"
