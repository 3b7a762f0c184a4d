"""Seeded wandering: whatever a reader does, nothing breaks and the numbers stay lsq_core's.

After every action, the link opens the same view, and undo brings back the last one.
"""

import random
from difflib import ndiff

import pytest

import lsq_core as lsq
from lsq_core.exact import to_fraction
from lsq_ui.boards.dataset import DEFAULT
from lsq_ui.lab.offline import offline_file
from lsq_ui.settings import DECLARED
from tests.browser.checks import assert_nothing_broken_shows, screen
from tests.browser.datasets import AWKWARD, link, random_columns
from tests.browser.driver import PAGES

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
    "l",
]
# These leave the page, open something that is no part of the view, or set it moving.
ELSEWHERE = (
    "header *, .enlarge, [data-action^=download], [data-action=print], [data-action=play], [aria-haspopup], "
    ".stDownloadButton *, .stFileUploader *, [data-testid=stElementToolbar] *, .st-key-submit *, "
    "[class*=st-key-forget] *"
)
PICK = """([selector, chance]) => {
  const found = [...document.querySelectorAll(selector)]
    .filter((part) => part.checkVisibility({ visibilityProperty: true }));
  const part = found[Math.floor(chance * found.length)];
  part?.scrollIntoView({ block: "center" });
  const box = part?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""
TRAVELS = '(at) => !!document.elementFromPoint(...at)?.closest("[data-action=undo], [data-action=redo]")'
HUGE = ("1e100,-1e100,3e99", "1e-100,5e-100,0")


def act(tab, rng, pages):
    page = tab.page
    action = rng.choice(
        ["drag", "drag", "click", "click", "click", "key", "key", "choose", "go", "go", "reload"]
    )
    if action == "drag" and (at := page.evaluate(PICK, [".lsq :is(.handle, [type=range])", rng.random()])):
        page.mouse.move(*at)
        page.mouse.down()
        page.mouse.move(*(max(1, part + rng.randint(-250, 250)) for part in at), steps=2)
        page.mouse.up()
    elif action == "click":
        if at := page.evaluate(
            PICK, [f":is(.st-key-page, .lsq) :is(button, .plot-handles):not({ELSEWHERE})", rng.random()]
        ):
            travels = page.evaluate(TRAVELS, at)
            page.mouse.click(*at)
            return "Control+z" if travels else action
    elif action == "key":
        tab.press(key := rng.choice(KEYS))
        return key
    elif action == "choose" and (menus := page.locator(".lsq select:visible").all()):
        menu = rng.choice(menus)
        menu.select_option(index=rng.randrange(menu.locator("option").count()))
    elif action == "go":
        tab.go(rng.choice(pages))
    elif action == "reload" and rng.random() < 0.3:
        tab.reload()
        assert not page.locator(".notice").is_visible(), (page.url, tab.text(".notice"))
    return action


def assert_agrees_with_python(tab):
    query, page = tab.query(), tab.page.get_attribute("html", "data-page")
    x = query.get(query.get("show", "x"), DEFAULT.columns[0]).split(",")
    y = query.get("y", DEFAULT.columns[1]).split(",")
    if "data" in query or y == [""]:
        return
    held = query.get("held", "").split(",") if page == "fit" else []
    x, y = ([value for row, value in enumerate(column, 1) if str(row) not in held] for column in (x, y))
    penalised = page == "convexity" or (page == "derivation" and query.get("line", "").startswith("ridge"))
    ridge = to_fraction(query.get("ridge", 0) if penalised else 0)
    if x and page in ("fit", "derivation"):
        line = lsq.fit_line(x, y, ridge)
        assert [tab.value("w"), tab.value("b")] == [
            part if part is None else float(part) for part in (line.w, line.b)
        ]
    elif page == "convexity":
        assert tab.value("det") == float(lsq.curvature(x).determinant + 4 * len(x) * ridge)


NOT_UNDONE = {"page", *(name for name, setting in DECLARED.items() if setting.personal)}


def difference(one, other):
    return [word for word in ndiff(str(one).split(), str(other).split()) if word[0] in "+-"][:30]


def shared_view(tab):
    return {name: text for name, text in tab.query(axes=True).items() if name not in NOT_UNDONE}


def walk(visit, address, seed, pages, count):
    rng = random.Random(seed)
    # With reduced motion nothing is still on its way when the numbers are read.
    tab, receiver = (visit(address, reduced_motion="reduce") for _ in range(2))
    for _ in range(count):
        before = shared_view(tab)
        travelled = act(tab, rng, pages) in ("Control+z", "Control+y")
        assert_nothing_broken_shows(tab.settle())
        assert_agrees_with_python(tab)
        if (after := shared_view(tab)) == before:
            continue
        # Work on exercises is the reader's own, and in no link.
        kept = tab.page.evaluate("({ ...localStorage })")
        receiver.page.evaluate(
            "(kept) => void (localStorage.clear(), Object.assign(localStorage, kept))", kept
        )
        for sent, received in zip(screen(tab), screen(receiver.open(tab.page.url)), strict=True):
            for part in sent:
                assert received[part] == sent[part], (tab.page.url, difference(sent[part], received[part]))
        if not travelled:
            tab.page.evaluate("document.activeElement.blur()")
            assert shared_view(tab.press("Control+z").settle()) == before, tab.page.url
            assert shared_view(tab.press("Control+y").settle()) == after


@pytest.fixture(scope="module")
def offline(tmp_path_factory):
    file = tmp_path_factory.mktemp("walk") / "lab.html"
    file.write_text(offline_file(), encoding="utf-8")
    return file.as_uri()


@pytest.mark.parametrize(
    ("seed", "data"),
    list(enumerate([DEFAULT.columns, AWKWARD["near_1e9"], AWKWARD["one"], HUGE, random_columns(1, 60)])),
)
def test_a_walk_through_the_boards(visit, offline, seed, data):
    walk(visit, f"{offline}?{link(data)}", seed, PAGES[:6], 50)


@pytest.mark.parametrize(("seed", "data"), [(5, DEFAULT.columns), (6, AWKWARD["untidy"])])
def test_a_walk_through_the_served_pages(visit, seed, data):
    walk(visit, f"/{PAGES[seed]}?{link(data)}", seed, PAGES, 50)
