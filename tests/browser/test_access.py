"""Every page, by keyboard, by screen reader and on a small phone."""

import pytest
from lsq_ui.offline import offline_file
from lsq_ui.views import PAGES
from playwright.sync_api import expect

from tests.browser.checks import SMALL_TARGETS, assert_nothing_broken_shows, serious_faults, settle
from tests.browser.datasets import AWKWARD, link
from tests.browser.driver import PHONE, axe_source

AXE = "axe.run('.lab', { runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] })"


@pytest.mark.parametrize(
    "options",
    [{"color_scheme": "light"}, {"color_scheme": "dark", "locale": "zh-CN", **PHONE}],
    ids=["light", "dark phone"],
)
def test_axe_finds_nothing_serious(visit, options):
    tab = visit("/?mine=1&race=1&rate=0.03&side=nowhere", **options)
    tab.page.evaluate(axe_source())
    for page in PAGES:
        assert serious_faults(settle(tab.go(page.name)), AXE) == [], page.name
    for key in "s?":
        assert serious_faults(tab.press(key), AXE) == [], key
        tab.press("Escape")


@pytest.mark.parametrize(
    ("locale", "data"), [("en-US", "untidy"), ("zh-CN", "near_1e9"), ("en-US", "equal_x")]
)
def test_a_phone_never_scrolls_sideways_and_has_large_targets(visit, locale, data):
    tab = visit(f"/?mine=1&race=1&{link(AWKWARD[data])}", locale=locale, **PHONE)
    for page in PAGES:
        settle(tab.go(page.name))
        assert tab.overflow()[0] == 0, page.name
        assert tab.page.evaluate(SMALL_TARGETS) == [], page.name
        assert_nothing_broken_shows(tab)


@pytest.mark.parametrize(
    ("path", "plot", "result"),
    [("/", "data", "w"), ("/convexity", "data", "det"), ("/descent", "plane", "w")],
)
def test_on_a_phone_the_plot_and_its_result_are_in_view_together(visit, path, plot, result):
    tab = visit(path, **PHONE | {"size": (360, 640)})
    for selector in (f'[data-plot="{plot}"]', f'[data-readout="{result}"]'):
        expect(tab.page.locator(selector).first).to_be_in_viewport(ratio=1)


def test_tab_reaches_every_control_with_a_visible_ring_and_nothing_of_streamlits(visit):
    tab = visit("/?mine=1").connected()
    reached = set()
    for _ in range(45):
        tab.page.keyboard.press("Tab")
        name, inside, ring = tab.page.evaluate("""() => {
          const at = document.activeElement;
          if (at === document.body) return ["between the last and the first", true, true];
          const ring = getComputedStyle(at).outlineStyle === "solid";
          return [at.ariaLabel ?? at.innerText, !!at.closest(".lab"), ring];
        }""")
        assert inside and ring, name
        reached.add(name)
    assert {"Sample 1", "Sample 5", "Left handle of my line", "My line as a point (w, b)", "Undo"} <= reached


def test_with_reduced_motion_things_arrive_at_once(visit):
    tab = visit("/convexity", reduced_motion="reduce")
    at_once = """() => {
      document.querySelector(".squeeze").click();
      return document.querySelector("[data-readout=det]").innerText;
    }"""
    assert tab.page.evaluate(at_once) == "0"


def test_streamlits_arrival_changes_nothing_on_screen(visit, tmp_path):
    (tmp_path / "lab.html").write_text(offline_file(), encoding="utf-8")
    served, alone = (
        visit("/convexity").connected(),
        visit((tmp_path / "lab.html").as_uri() + "?page=convexity"),
    )
    boxes = "(all) => all.map((part) => JSON.stringify(part.getBoundingClientRect()))"
    for tab in (served, alone):
        tab.page.evaluate("document.fonts.ready.then(() => null)")
    assert served.frame().page.eval_on_selector_all(
        ".lab *", boxes
    ) == alone.frame().page.eval_on_selector_all(".lab *", boxes)
    assert served.page.title() == "Convexity · Least Squares Lab"
