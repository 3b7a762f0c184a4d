"""What only Safari's engine shows, and what an iPhone or an old browser needs."""

import pytest

from lsq_ui.catalogue import LANGUAGES, texts_in
from lsq_ui.lab.offline import offline_file
from tests.browser import grid
from tests.browser.driver import PAGES, PHONE, READ_AXES
from tests.browser.webkit import running_webkit

# In ems: how far each accent's top is above its letter's, and the size of a fraction in a fraction.
FORMULAS = """document.fonts.ready.then(() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.clientWidth);
  const box = (part) => part.getBoundingClientRect();
  const em = (part) => parseFloat(getComputedStyle(part).fontSize);
  const lifts = shown("mover > mo").map((bar) => (box(bar.previousSibling).top - box(bar).top) / em(bar));
  const sizes = shown("mfrac mfrac > *").map((part) => em(part) / em(part.closest("math")));
  return lifts.length && sizes.length && { lifts, sizes };
})"""

SERVED = """document.querySelector("[data-readout=det]")?.textContent ??
  document.body.innerText.match(/.*Error.*/)?.[0]"""

TYPE_IN_BOXES = """(boxes) => boxes.map((box) => parseFloat(getComputedStyle(box).fontSize))"""
BOXES = "select, textarea, input:not([type=range], [type=radio], [type=checkbox], [type=file])"


@pytest.mark.webkit
def test_the_lab_works_in_webkit_and_its_formulas_are_in_shape(server, tmp_path):
    file = tmp_path / "lab.html"
    file.write_text(offline_file(), encoding="utf-8")
    with running_webkit() as webkit:
        webkit.open(file.as_uri())
        axes = "document.querySelector('[data-plot=data] .plot-axes')"
        webkit.wait_for("document.fonts.ready.then(() => !!document.querySelector('[data-point]'))")
        webkit.drag(*(webkit.wait_for(f"({READ_AXES})({axes}, [2, {y}])") for y in (5, 10)))
        assert webkit.wait_for("location.search").startswith("?x=0,1,2,3,4&y=1,4,10,4,6&")
        assert webkit.wait_for("document.querySelector('[data-readout=b]').textContent") == "3"
        webkit.open(file.as_uri() + "?page=derivation&line=3.7")
        formulas = webkit.wait_for(FORMULAS)
        webkit.open(f"{server.url}/convexity?x=0,1,5&y=1,2,2")
        assert webkit.wait_for(SERVED) == "168"
    assert 0.1 < min(formulas["lifts"]) <= max(formulas["lifts"]) < 0.35
    assert max(formulas["sizes"]) < 0.8


def test_a_saved_picture_has_the_bar_of_a_mean_above_its_letter(visit):
    page = visit("/derivation?line=3.7&figure=sheet").page
    page.evaluate("document.fonts.ready.then(() => null)")
    with page.expect_download() as download:
        page.click("[data-card-tool=svg]")
    picture = page.context.new_page()
    picture.set_content(download.value.path().read_text(encoding="utf-8"))
    gaps = picture.eval_on_selector_all(
        'g[aria-label="¯"]',
        """(bars) => bars.map((bar) =>
          bar.previousElementSibling.getBoundingClientRect().top - bar.getBoundingClientRect().bottom)""",
    )
    assert 0 < min(gaps) <= max(gaps) < 5


def test_a_file_shows_a_browser_that_is_too_old_one_sentence_in_each_language(visit, tmp_path):
    sentences = [texts_in(language)("shell.opening.too_old") for language in LANGUAGES]
    for name, text in {"new": offline_file(), "old": offline_file().replace("(&)", "(:unknown)")}.items():
        (tmp_path / f"{name}.html").write_text(text, encoding="utf-8")
    assert visit((tmp_path / "old.html").as_uri()).text().splitlines() == sentences
    assert sentences[0] not in visit((tmp_path / "new.html").as_uri()).text()


def test_no_box_on_a_touch_screen_has_type_so_small_that_ios_zooms_in(visit):
    tab = visit("/?side=predict&more=1&part=test&entry=type", **PHONE)

    def sizes():
        return tab.page.eval_on_selector_all(BOXES, TYPE_IN_BOXES)

    found = {page: tab.go(page) and sizes() for page in PAGES}
    grid.select(tab, 1, 1)
    tab.press("Enter").page.wait_for_selector("#portal textarea")
    found["a cell"] = sizes()
    tab.press("Escape")
    for key, box in [("s", ".share-link input"), ("e", "[role=dialog] textarea")]:
        dialog = visit("/", **PHONE).press(key).page
        dialog.wait_for_selector(box, state="attached")
        found[key] = dialog.eval_on_selector_all(BOXES, TYPE_IN_BOXES)
    assert all(found[page] for page in ("fit", "descent", "matrix", "practice"))
    assert {name: min(each) for name, each in found.items() if each and min(each) < 16} == {}
