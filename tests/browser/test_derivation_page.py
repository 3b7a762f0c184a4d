"""The derivation page, read as a student and a lecturer would."""

import re
from fractions import Fraction

import pytest

import lsq_core as lsq
from lsq_core.formatting import show
from tests.browser.checks import serious_faults
from tests.browser.driver import PHONE, axe_source

X, Y = [-1, 0, 2, 3, 7], [3, -2, 4, 1, 9]
UNTIDY = "x=-1,0,2,3,7&y=3,-2,4,1,9&my_w=-0.5&my_b=1.25&ridge=7"
CURRENT = ".line[aria-current]"
LINES = [line.name for derivation in lsq.derivations().values() for line in derivation.lines]
STEPS = {step.name for derivation in lsq.derivations().values() for step in derivation.steps}

# Clicks through every line inside the page, which is far quicker than a round trip for each.
WALK = """async (count) => {
  await document.fonts.ready;
  // Stepping needs no Python, and a hundred reruns would be most of the time.
  WebSocket.prototype.send = () => {};
  const page = document.querySelector("[data-testid=stMain]") ?? document.documentElement;
  const seen = [];
  for (let k = 0; k < count; k += 1) {
    await new Promise(requestAnimationFrame);
    const line = document.querySelector(".line[aria-current]");
    const sheet = document.querySelector(".sheet-lines");
    const all = (selector, root = line) =>
      [...root.querySelectorAll(selector)].filter((e) => e.checkVisibility());
    const result = (side) => side.matches(".terms")
      ? [side.textContent.split(" ").at(-1)] : all("mn", side).map((number) => number.textContent);
    const cells = (row) => [...row.cells].slice(1).map((cell) => cell.textContent);
    const top = line.querySelector(".statement").getBoundingClientRect().top;
    seen.push({
      name: line.dataset.line,
      text: line.innerText,
      proved: all(".proved").length > 0,
      shown: all(".line", sheet).length,
      wide: all("math").some((e) => e.getBoundingClientRect().right > line.getBoundingClientRect().right)
        || all(".numbers").some((e) => e.scrollWidth > e.clientWidth + 1)
        || page.scrollWidth > page.clientWidth,
      tall: sheet.scrollHeight > sheet.clientHeight || page.scrollHeight > page.clientHeight,
      covered: top + 1 < document.querySelector(".pictures").getBoundingClientRect().bottom,
      blank: all("math").some((e) => e.textContent && !e.clientWidth)
        || all("[data-slot]").some((e) => !e.textContent),
      sides: all(".side .formula:last-child, .side .terms").map(result),
      rows: all(".by-sample tbody tr:not(.total)").map(cells),
      totals: all(".by-sample .total").flatMap(cells),
    });
    document.querySelector(".stepper [data-action=next]").click();
  }
  return seen;
}"""


def walk(tab):
    seen = tab.page.evaluate(WALK, len(LINES))
    assert [line["name"] for line in seen] == LINES
    return {line["name"]: line for line in seen}


def those(seen, fault):
    return [name for name, line in seen.items() if line[fault]]


def current(tab):
    return tab.page.get_attribute(CURRENT, "data-line")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_line_fits_a_phone_and_its_sides_agree(visit, language):
    seen = walk(visit(f"/derivation?{UNTIDY}&why=1&lang={language}", **PHONE))
    assert those(seen, "wide") == those(seen, "blank") == those(seen, "covered") == []
    assert set(those(seen, "proved")) == STEPS
    of_logs = {step.name for step in lsq.derivations()["log_linear"].steps}
    for name in of_logs:
        assert not seen[name]["sides"], name
        assert re.search("no logarithm|没有对数", seen[name]["text"]), name
    for name in STEPS - of_logs:
        sides, rows, totals = (seen[name][part] for part in ("sides", "rows", "totals"))
        if sides:
            assert sides[0] == sides[1] != [], name
        if totals:
            assert totals[0] == totals[1], name
            assert any(left != right for left, right in rows), name
        elif not sides:
            assert len(rows) == len(X), name
            assert all(row[: len(row) // 2] == row[len(row) // 2 :] for row in rows), name
    assert_the_numbers_are_those_of_the_data(seen)


def assert_the_numbers_are_those_of_the_data(seen):
    misses = [y + Fraction(x, 2) - Fraction(5, 4) for x, y in zip(X, Y, strict=True)]
    fit = lsq.fit_line(X, Y)
    slopes = [-2 * sum(x * miss for x, miss in zip(X, misses, strict=True)), -2 * sum(misses)]
    expected = {
        "loss": [sum(miss**2 for miss in misses)],
        "dw": slopes[:1],
        "db": slopes[1:],
        "w": [fit.w],
        "b": [fit.b],
        "determinant": [776],
        "ridge_determinant": [776 + 4 * 5 * 7],
        "ridge_w": [lsq.fit_line(X, Y, ridge=7).w],
        "summed_gradient": slopes,
        "solution": [fit.w, fit.b],
        "orthogonal": [0, 0],
    }
    assert {name: seen[name]["sides"][1] for name in expected} == {
        name: list(map(show, values)) for name, values in expected.items()
    }


@pytest.mark.parametrize(
    ("size", "language"), [((1280, 720), "en"), ((1024, 768), "en"), ((1024, 768), "zh")]
)
def test_presenting_never_scrolls_and_keeps_the_line_before(visit, size, language):
    seen = walk(visit(f"/derivation?present=1&line=data&lang={language}", size=size))
    assert those(seen, "tall") == those(seen, "wide") == []
    openings = [derivation.lines[0].name for derivation in lsq.derivations().values()]
    assert [name for name, line in seen.items() if line["shown"] < 2] == openings


@pytest.mark.parametrize("data", ["x=&y=", "x=2&y=3", "x=2,2,2&y=1,2,6", "x=1000000001,1000000002&y=1,3"])
def test_awkward_data_never_shows_nonsense(visit, data):
    tab = visit(f"/derivation?{data}&all_lines=1", **PHONE)
    for line in ("3.7", "3.11"):
        tab.page.select_option(".stepper select", line)
        assert not re.search("NaN|undefined|Infinity|null|—", tab.frame().text(".sheet-lines"))
        assert tab.overflow()[0] == 0


def test_equal_inputs_explain_why_the_division_fails(visit):
    tab = visit("/derivation?x=2,2,2&y=1,2,6&line=3.7")
    assert (
        tab.page.locator(f"{CURRENT} mfrac:has([data-slot]) >> visible=true")
        .first.text_content()
        .startswith("0")
    )
    assert "do not meet this condition" in tab.text(CURRENT)
    assert "Left" not in tab.text(CURRENT)
    assert tab.value("w") is None


def test_a_student_finds_an_equation_by_its_number_and_can_link_to_it(visit):
    tab = visit("/derivation", **PHONE)
    in_menu = tab.page.locator(".stepper option").all_inner_texts()
    assert [text.split()[0] for text in in_menu[:8]] == [f"(3.{k})" for k in range(4, 12)]
    for way in (".stepper select", '[data-to="3.7"]'):
        assert 0 < tab.centre(way)[1] < PHONE["size"][1]
    tab.page.tap('[data-to="3.7"]')
    tab.page.tap(f"{CURRENT} .ask")
    assert tab.query() == {"line": "3.7", "why": "1"}
    tab.reload()
    assert current(tab) == "w"
    assert tab.page.locator(f"{CURRENT} .why").is_visible()
    for part in (f"{CURRENT} .statement", ".pictures", '[data-action="next"]'):
        assert 0 < tab.centre(part)[1] < PHONE["size"][1]


def test_it_opens_on_mathematics_and_keys_step_without_the_server(visit):
    tab = visit("/derivation")
    assert tab.page.locator(".sheet-lines .statement >> visible=true").count() == 7
    assert tab.page.locator(".sheet-body :is(button, select) >> visible=true").count() <= 8
    tab.page.click('[data-line="loss"]')
    tab.settle()
    # Nothing that the page says reaches Python from here on.
    tab.page.evaluate("WebSocket.prototype.send = () => {}")
    tab.press("PageDown", "PageDown", "PageDown", "PageDown", "PageUp")
    shown = tab.page.locator("li.line >> visible=true")
    assert [line.get_attribute("data-line") for line in shown.all()] == ["loss", "dw_inside", "dw_chain"]
    tab.press("w", "n")
    assert tab.page.locator(f"{CURRENT} .why").is_visible()
    assert not tab.page.locator(f"{CURRENT} .numbers").is_visible()
    tab.page.select_option(".stepper select", "normal")
    tab.press("a")
    assert shown.count() == len(lsq.derivations()["matrix"].lines)
    assert tab.query() == {"line": "normal", "why": "1", "numbers": "0", "all_lines": "1"}


@pytest.mark.parametrize("settings", ["", "&all_lines=1"])
def test_the_numbers_follow_a_drag_before_it_ends(visit, settings):
    tab = visit(f"/derivation?line=3.8{settings}")
    tab.drag_point(2, 2, 10, release=False)
    assert tab.value("b") == 3
    assert tab.page.locator(f"{CURRENT} .side mn").last.text_content() == "3"


@pytest.mark.parametrize("line", ["3.4", "3.8"])
def test_the_link_opens_the_same_numbers_after_a_drag(visit, line):
    tab = visit(f"/derivation?line={line}&all_lines=1")
    slope = tab.page.text_content('[data-slot="myw"]')
    tab.drag_point(0, 0, 9).settle()
    assert line != "3.4" or tab.text('[data-slot="myw"]') == slope
    received = visit(tab.page.url)
    for part in (".sheet-lines", ".pictures .scatter + .column"):
        assert received.text(part).split() == tab.text(part).split()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, theme):
    tab = visit("/derivation?line=samples&all_lines=1&why=1", color_scheme=theme)
    tab.page.evaluate(axe_source())
    assert serious_faults(tab, "axe.run('.lsq')") == []


def test_on_a_tablet_the_lines_stay_above_what_follows_them(visit):
    page = visit("/derivation?line=3.7", size=(768, 1024)).page
    parts = (CURRENT, ".stepper", '[data-extension="md"]')
    line, stepper, download = (page.locator(part).bounding_box() for part in parts)
    assert line["y"] + line["height"] <= stepper["y"] < download["y"] - stepper["height"]


def test_a_penalty_leaves_one_line_where_many_tied(visit):
    tab = visit("/derivation?x=2,2,2&y=1,5,9&line=ridge_w&ridge=3")
    lines = tab.page.locator('[data-plot="data"] .lines path')
    assert lines.count() == 1
    tab.page.get_by_role("slider", name="λ").fill("0")
    assert tab.frame() and lines.count() > 3
