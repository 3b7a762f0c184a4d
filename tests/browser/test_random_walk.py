"""Seeded wandering: whatever a reader does, nothing breaks and the numbers stay lsq_core's."""

import random

import pytest
from lsq_ui.dataset import DEFAULT
from lsq_ui.views import PAGES

import lsq_core as lsq
from tests.browser.checks import assert_nothing_broken_shows, settle
from tests.browser.datasets import AWKWARD, link, random_columns

KEYS = [
    "PageDown",
    "PageDown",
    "PageUp",
    "ArrowUp",
    "ArrowLeft",
    "Delete",
    "Control+z",
    "Control+y",
    "m",
    "k",
    "l",
]
# These leave the page, or open a dialog of the browser's own.
ELSEWHERE = "[data-action=download], [data-action=choose-file], [data-action=print], [data-action=forget]"
PICK = """([selector, chance]) => {
  const found = [...document.querySelectorAll(selector)]
    .filter((part) => part.checkVisibility({ visibilityProperty: true }));
  const part = found[Math.floor(chance * found.length)];
  part?.scrollIntoView({ block: "center" });
  const box = part?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""
HUGE = ("1e100,-1e100,3e99", "1e-100,5e-100,0")


def act(tab, rng):
    page = tab.page
    action = rng.choice(
        ["drag", "drag", "click", "click", "click", "key", "key", "choose", "go", "go", "reload"]
    )
    if action == "drag" and (at := page.evaluate(PICK, ["main :is(.handle, [type=range])", rng.random()])):
        page.mouse.move(*at)
        page.mouse.down()
        page.mouse.move(*(max(1, part + rng.randint(-250, 250)) for part in at), steps=2)
        page.mouse.up()
    elif action == "click":
        if at := page.evaluate(PICK, [f"main :is(button, .plot-handles):not({ELSEWHERE})", rng.random()]):
            page.mouse.click(*at)
    elif action == "key":
        tab.press(rng.choice(KEYS))
    elif action == "choose" and (menus := page.locator("main select:visible").all()):
        menu = rng.choice(menus)
        menu.select_option(index=rng.randrange(menu.locator("option").count()))
    elif action == "go":
        tab.go(rng.choice(PAGES).name)
    elif action == "reload" and rng.random() < 0.3:
        tab.reload()
        assert not page.locator(".notice").is_visible(), (page.url, tab.text(".notice"))


def assert_agrees_with_python(tab):
    query, page = tab.query(), tab.page.get_attribute("main", "data-page")
    x = query.get(query.get("show", "x"), DEFAULT.columns[0]).split(",")
    y = query.get("y", DEFAULT.columns[1]).split(",")
    if "data" in query or y == [""]:
        return
    if page in ("fit", "derivation"):
        line = lsq.fit_line(x, y)
        assert [tab.value("w"), tab.value("b")] == [
            part if part is None else float(part) for part in (line.w, line.b)
        ]
    elif page == "convexity":
        assert tab.value("det") == float(lsq.curvature(x).determinant)


@pytest.mark.parametrize(
    ("seed", "data"),
    list(enumerate([DEFAULT.columns, AWKWARD["near_1e9"], AWKWARD["one"], HUGE, random_columns(1, 60)])),
)
def test_random_walk(visit, seed, data):
    rng = random.Random(seed)
    # With reduced motion nothing is still on its way when the numbers are read.
    tab = visit(f"/?{link(data)}", reduced_motion="reduce")
    for _ in range(70):
        act(tab, rng)
        settle(tab)
        assert_nothing_broken_shows(tab)
        assert_agrees_with_python(tab)
