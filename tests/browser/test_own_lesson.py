"""A lecturer builds a lesson through the page, and gives it from one file."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from lsq_core.limits import MAX_DRAGGED_POINTS
from lsq_ui import Lesson, Question, Step
from lsq_ui.command import main
from lsq_ui.guided.outline import SCREENS
from tests.browser import grid
from tests.browser import test_guided as guided
from tests.browser.checks import assert_nothing_broken_shows, serious_faults
from tests.browser.driver import PHONE, Tab, axe_source, running_server

RANDOM = np.random.default_rng(97)
AREA = RANDOM.uniform(30, 140, 97).round(1)
PRICE = (2.4 * AREA + 35 + RANDOM.normal(0, 25, 97)).round(1)
HOUSES = "area,price\n" + "".join(f"{x},{y}\n" for x, y in zip(AREA, PRICE, strict=True))
MARKUP = (
    "<img src=x> <b>b</b> [a](http://a.example) ![i](i.png) :red[r] :smile: **s** </script> www.a.example"
)


def open_editor(tab):
    tab.press("e").page.wait_for_selector(".st-key-lesson-add input")
    return tab.settle()


def close_editor(tab):
    tab.page.get_by_role("button", name="Close", exact=True).click()
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    return tab.settle()


def press(tab, *names):
    for name in names:
        tab.page.click(f".st-key-lesson-{name} button:enabled")
        tab.settle()
    return tab


def listed(tab):
    return tab.page.locator(".st-key-lesson-steps [role=radiogroup] label")


def add(tab, caption, prepare=lambda form: None):
    count = listed(open_editor(tab)).count()
    form = tab.page.locator(".st-key-lesson-add")
    form.get_by_label("Caption").fill(caption)
    prepare(form)
    press(tab, "add-submit")
    expect(listed(tab)).to_have_count(count + 1)
    return close_editor(tab)


def download(tab, name, path):
    with tab.page.expect_download() as arriving:
        tab.page.click(f".st-key-lesson-{name} button")
    arriving.value.save_as(path)
    return path


def upload(tab, content, within="[role=dialog]"):
    tab.page.set_input_files(
        f"{within} [type=file]", {"name": "a", "mimeType": "text/plain", "buffer": content}
    )
    return tab.settle()


def heading(tab):
    return tab.page.locator("h1:visible")


def build_ten_steps(tab):
    def vote(form):
        form.get_by_text("Ask the class").click()
        form.get_by_label("Options").fill("It rises\n$w$ falls")
        form.get_by_label("Sample to ring").fill("97")

    def three_lines(form):
        form.get_by_role("combobox", name="a line to a click").click()
        tab.page.get_by_role("listbox").get_by_role("option").nth(2).click()

    add(tab.go("fit").press("a"), "Ninety-seven flats")
    add(tab.press("m"), "Place a line")
    add(tab.press("a"), r"The best line has $b = \bar y - w \bar x$")
    add(tab.press("m"), "Pull this one up", vote)
    tab.page.click('[data-setting="side"][value="table"]')
    add(tab, MARKUP)
    add(tab.go("derivation").press("PageDown", "PageDown"), "", three_lines)
    add(tab.go("convexity"), "Why a minimum")
    tab.go("descent").page.select_option('select[data-setting="scaling"]', "standardised")
    add(tab, "Walk downhill", lambda form: form.get_by_text("Play the descent").click())
    tab.page.get_by_role("heading", level=1).click()
    add(tab.press("PageDown", "PageDown", "PageDown"), "Three steps in")
    tab.go("matrix").page.click(".st-key-use-mine button")
    add(tab.settle(), "As a matrix")


def test_ten_steps_on_97_rows_are_given_from_the_file_with_the_server_off(browser, tmp_path):
    tab = Tab(browser)
    with running_server() as server:
        upload(tab.open(f"{server.url}/data?entry=open"), HOUSES.encode(), ".st-key-page")
        tab.page.click(".st-key-use button:enabled")
        tab.page.wait_for_selector(".st-key-use button:disabled")
        build_ten_steps(tab)
        expect(listed(open_editor(tab.reload()))).to_have_count(10)
        saved = download(tab, "save", tmp_path / "flats.toml")
        downloaded = download(tab, "export", tmp_path / "downloaded.html")
        assert tab.faults == []
        tab.page.context.close()
    assert saved.stat().st_size < 3000
    main(["export", str(tmp_path / "exported.html"), "--lesson", str(saved)])
    assert (tmp_path / "exported.html").stat().st_size == pytest.approx(downloaded.stat().st_size, rel=0.01)

    tab = Tab(browser, offline=True).open(downloaded.as_uri())
    w, b = np.polyfit(AREA, PRICE, 1)

    def sees(caption, place):
        expect(heading(tab)).to_contain_text(caption)
        expect(tab.page.locator("header")).to_contain_text(f"{place} / 12")
        assert tab.frame().overflow() == (0, 0), caption
        assert_nothing_broken_shows(tab)

    sees("Ninety-seven flats", 1)
    expect(tab.page.locator("[data-point]")).to_have_count(97)
    expect(tab.page.locator('[data-readout="w"]').first).to_be_hidden()
    tab.press("PageDown", "PageDown")
    sees("The best line has", 3)
    assert heading(tab).locator("math mover").count() == 2
    assert (tab.value("w"), tab.value("b")) == pytest.approx((w, b))
    tab.press("PageDown")
    sees("Pull this one up", 4)
    expect(tab.page.locator("[data-option]:visible")).to_have_text(
        ["A It rises", "B w falls"], use_inner_text=False
    )
    assert tab.centre(".ring") == pytest.approx(tab.centre('[data-point="96"]'), abs=2)
    assert tab.drag_point(96, 130, 100).value("w") != pytest.approx(w)
    tab.press("PageDown")
    sees(MARKUP, 5)
    assert tab.value("w") == pytest.approx(w)
    for place, line in enumerate(("model", "squared_error", "loss_of_line"), 6):
        tab.press("PageDown")
        expect(tab.page.locator(".line[aria-current]")).to_have_attribute("data-line", line)
        sees("", place)
    tab.press("PageDown")
    sees("Why a minimum", 9)
    assert tab.value("det") == pytest.approx(4 * 97**2 * AREA.var())
    tab.press("PageDown")
    sees("Walk downhill", 10)
    expect(tab.page.locator('[data-readout="step"]').first).not_to_have_text("0")
    tab.press("PageDown").reload()
    sees("Three steps in", 11)
    assert (tab.value("step"), tab.query()["scaling"]) == (3, "standardised")
    tab.press("PageDown")
    sees("As a matrix", 12)
    expect(tab.page.locator("main")).to_contain_text(f"{AREA[0]:g}")
    tab.page.context.close()


def test_editing_undoing_and_opening_files_loses_nothing(visit, tmp_path):
    steps = [
        Step("fit", MARKUP, {"x": [1, 2, 4], "y": [2, 4, 8]}, question=Question([MARKUP, "$1$"], 2)),
        Step("descent", "Two", {"x": [1, 2, 4], "y": [2, 4, 9], "rate": 0.01, "step": 7}),
        Step("convexity", "Three"),
    ]
    Lesson(steps).save(tmp_path / "three.toml")
    content = (tmp_path / "three.toml").read_bytes()
    tab = upload(open_editor(visit("/data?x=5,6,7&y=1,0,3&rate=0.5")), content)
    expect(listed(tab)).to_contain_text(["Fit", "Two", "Three"])
    assert tab.page.locator("[role=dialog] :is(a, img, b, del)").count() == 0
    tab.page.evaluate(axe_source())
    assert serious_faults(tab, "axe.run('[role=dialog]')") == []

    upload(tab, content.replace(b'"0.01"', b'"fast"'))
    expect(tab.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Step 2: ")
    expect(listed(press(tab, "down", "down"))).to_contain_text(["Two", "Three", "Fit"])
    listed(tab).nth(1).click()
    tab.settle().page.locator(".st-key-lesson-edit").get_by_label("Caption").fill("Drei")
    expect(listed(press(tab, "edit-submit"))).to_contain_text(["Two", "Drei", "Fit"])
    expect(listed(press(tab, "delete"))).to_have_count(2)
    expect(listed(press(tab, "from-lecture")).first).to_contain_text("predict")
    press(tab, *["undo"] * 6, "redo")
    assert download(tab, "save", tmp_path / "again.toml").read_bytes() == content

    press(tab, "present").at("fit")
    expect(heading(tab)).to_have_text(MARKUP)
    assert tab.page.locator(".caption :is(a, img, script)").count() == 0
    assert (tab.value("w"), tab.query()["y"]) == (2, "1,0,3")
    expect(tab.press("PageDown").page.locator('[data-option="2"] .good')).to_be_visible()
    tab.press("PageDown").at("descent").reload()
    expect(heading(tab)).to_have_text("Two")
    assert tab.value("step") == 7
    assert tab.press("p").at("data").query() == {"x": "5,6,7", "y": "1,0,3", "rate": "0.5"}


def test_the_editor_fits_a_phone_and_a_lesson_that_is_elsewhere_is_explained(visit):
    tab = visit("/?lesson=mine", locale="zh-CN", **PHONE)
    expect(tab.page.locator(".notice")).to_contain_text("没有你的课程")
    assert tab.query() == {}
    tab.page.tap(".st-key-tool-lesson button")
    expect(listed(press(tab, "add-submit"))).to_have_count(1)
    assert tab.page.get_by_role("dialog").evaluate("(box) => box.scrollWidth <= box.clientWidth")


def test_a_step_with_the_most_rows_is_shown_and_edited_on_a_copy(visit, tmp_path):
    x = np.arange(MAX_DRAGGED_POINTS)
    small = {"x": [1, 2, 4], "y": [2, 4, 8]}
    Lesson([Step("fit", "Many", {"x": x, "y": 3 * x + x % 7}), Step("data", "Few", small)]).save(
        tmp_path / "a"
    )
    tab = upload(open_editor(visit("/convexity?x=5,6,7&y=1,0,3")), (tmp_path / "a").read_bytes())
    assert "Many" in download(tab, "export", tmp_path / "a.html").read_text(encoding="utf-8")
    press(tab, "present").at("fit")
    assert tab.value("w") == pytest.approx(np.polyfit(x, 3 * x + x % 7, 1)[0])
    add(tab, "Again").press("PageDown").at("data")
    expect(tab.page.locator(".st-key-tools")).to_contain_text("2 / 3")
    grid.type_in(tab, 2, 1, "20")
    assert tab.value("w") == pytest.approx(np.polyfit([1, 2, 4], [20, 4, 8], 1)[0])
    assert tab.query()["y"] == "1,0,3"


def test_homework_is_cut_from_the_guided_route_with_a_view_of_ones_own_inside(visit, tmp_path):
    tab = open_editor(visit("/convexity?x=3,4,9&y=7,1,2"))
    expect(listed(press(tab, "from-guided"))).to_have_count(len(SCREENS) + 1)
    expect(tab.page.get_by_role("checkbox", name="For a reader alone")).to_be_checked()
    screens = {step.name: step for step in Lesson.built_in("guided").steps}
    kept = [screens["predict"], replace(screens["squares"], name="areas", data=None), screens["end"]]
    Lesson(kept, presented=False).save(tmp_path / "short.toml")
    expect(listed(upload(tab, (tmp_path / "short.toml").read_bytes()))).to_have_count(3)
    press(open_editor(add(close_editor(tab), "Our own bowl")), "up", "up")
    exported = download(tab, "export", tmp_path / "homework.html")
    press(tab, "walk")

    for reader in (tab, visit(exported.as_uri(), **PHONE)):
        onward = reader.page.locator('.st-key-tool-next-beat button, header [data-action="next-beat"]')
        expect(heading(guided.on(reader, "predict"))).to_contain_text("1/4")
        expect(reader.page.get_by_role("button", name="Previous screen")).to_be_disabled()
        expect(onward).to_be_hidden()
        guided.answer(reader, "7")
        guided.press(reader, "next")
        expect(heading(reader.at("convexity"))).to_have_text("Our own bowl")
        assert reader.value("det") == pytest.approx(4 * 9 * np.var([3, 4, 9]))
        assert "present" not in reader.query() and reader.overflow()[0] == 0
        onward.click()
        expect(heading(guided.on(reader, "squares"))).to_contain_text("3/4")
        guided.answer(reader, "0")
        guided.answer(reader, "14")
        guided.press(reader, "next")
        assert "Of 2 questions, you got 1 right first time and 1 with help" in guided.on(reader, "end").text(
            ".quiz"
        )
        assert (guided.listed(reader, "mastered"), guided.listed(reader, "revisit")) == (
            ["formulas"],
            ["loss"],
        )
        guided.press(reader, "retry")
        assert guided.on(reader, "squares").query()["beat"] == "areas"


def test_next_under_a_stretch_of_derivation_leads_on_to_the_next_step(visit, tmp_path):
    steps = [Step("derivation", "Solve", {"line": "w_divide"}, through="3.7"), Step("convexity", "Why")]
    lesson = Lesson(steps, presented=False)
    lesson.export(tmp_path / "a.html")
    tab = visit((tmp_path / "a.html").as_uri(), **PHONE)
    for line in steps[0].lines:
        expect(tab.page.locator(".line[aria-current]")).to_have_attribute("data-line", line)
        tab.page.tap('.stepper [data-action="next"]')
    expect(heading(tab.at("convexity"))).to_have_text("Why")
