"""The data page: typing, examples, the generator and downloads."""

import csv
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

import lsq_core as lsq
from lsq_core.datasets import generate, presets
from tests.browser.driver import PHONE


def cell(tab, column, row):
    return tab.page.get_by_label(f"{column}, row {row}", exact=True)


def saved(tab, kind, folder):
    with tab.page.expect_download() as waiting:
        tab.page.click(f"[data-action=download][value={kind}]")
    path = folder / waiting.value.suggested_filename
    waiting.value.save_as(path)
    return path


def residual_heights(tab):
    """How far above the zero line each dot is drawn, in pixels."""
    zero = float(tab.page.get_attribute(".zero-line", "d").split()[1].split("H")[0])
    dots = tab.page.get_attribute(".residual-dots", "d").split("M")[1:]
    return np.array([zero - float(dot.split()[1].removesuffix("h0")) for dot in dots])


def test_homework_is_typed_with_the_keyboard_alone(visit):
    tab = visit("/data")
    tab.page.focus("[data-action=clear]")
    tab.press("Enter")
    for text, key in zip(["1/3", "1", "２", "−4", "5", "2.5"], ["Tab", "Tab", "Enter"] * 2, strict=True):
        tab.page.keyboard.type(text)
        tab.press(key)
    assert (tab.query()["x"], tab.query()["y"]) == ("1/3,2,5", "1,-4,2.5")
    line = lsq.fit_line(["1/3", 2, 5], [1, -4, 2.5])
    assert [tab.value(name) for name in ("w", "b", "r2")] == [float(line.w), float(line.b), float(line.r2)]
    assert tab.go("fit").value("w") == float(line.w)


@pytest.mark.parametrize(("text", "message"), [("1,5", "“1,5” cannot be used"), ("", "Row 2 is not used")])
def test_a_faulty_cell_is_marked_and_changes_nothing(visit, text, message):
    tab = visit("/data")
    cell(tab, "y", 2).fill(text)
    tab.press("Enter")
    assert message in tab.text(".editor .problem")
    expect(cell(tab, "y", 2)).to_have_attribute("aria-invalid", "true")
    assert tab.value("w") == 1
    cell(tab, "y", 2).fill("14")
    tab.press("Enter")
    assert (tab.value("w"), tab.text(".editor .problem")) == (0, "")


def test_rows_are_removed_and_brought_back(visit):
    tab = visit("/data")
    tab.page.get_by_label("Remove row 2").click()
    assert tab.query()["x"] == "0,2,3,4"
    for column in "xy":
        cell(tab, column, 1).fill("")
    tab.press("Enter")
    assert tab.query()["x"] == "2,3,4"
    assert [box.input_value() for box in tab.page.locator(".editor tbody input").all()] == [*"253446", "", ""]
    tab.page.click("[data-tool=undo]")
    expect(cell(tab, "x", 1)).to_have_value("0")


def test_a_long_table_is_edited_page_by_page(visit):
    numbers = ",".join(map(str, range(120)))
    tab = visit(f"/data?x={numbers}&y={numbers}")
    tab.page.get_by_label("Later rows").click()
    cell(tab, "y", 52).fill("-7")
    tab.press("Enter")
    assert tab.query()["y"].split(",")[50:53] == ["50", "-7", "52"]


def test_the_residuals_follow_a_drag(visit):
    tab = visit("/data")
    tab.drag_point(4, 4, 5, release=False)
    y = np.array([1, 4, 5, 4, 5])
    residuals = y - np.polyval(np.polyfit(range(5), y, 1), range(5))
    heights = residual_heights(tab)
    assert heights / heights[0] == pytest.approx(residuals / residuals[0], abs=0.01)
    assert heights[0] < 0
    tab.page.mouse.up()
    expect(cell(tab, "y", 5)).to_have_value("5")


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_every_example_is_fitted_and_explained(visit, options):
    tab = visit("/data?entry=examples&lang=zh", **options)
    for name, data in presets().items():
        tab.page.click(f"[data-action=example][value={name}]")
        line = lsq.fit_line(data.x, data.y)
        assert tab.frame().value("r2") == float(line.r2)
        assert tab.text(".lesson") and "NaN" not in tab.page.inner_html("main")
        assert tab.overflow()[0] == 0
    tab.reload()
    expect(tab.page.locator("[value=stack_loss]")).to_have_attribute("aria-pressed", "true")
    tab.page.select_option(".features select", index=2)
    assert tab.value("w") == float(lsq.fit_line(data.columns[2], data.y).w)


def test_the_generator_is_seeded_and_its_link_keeps_the_true_line(visit):
    tab = visit("/data?entry=generate")
    tab.page.get_by_label("True w").fill("-1/2")
    tab.page.click("[data-action=draw-again]")
    expect(tab.page.locator("[data-readout=m]")).to_have_text("30")
    assert tuple(tab.query()["y"].split(",")) == generate("-1/2", 1, 3, 30, 2).y
    assert "w = −0.5" in tab.reload().text(".lesson")
    tab.page.get_by_label("Samples m").fill("100001")
    tab.press("Enter")
    expect(tab.page.locator(".generator .problem")).to_contain_text("100,000")
    assert tab.value("m") == 30


def test_downloads_reproduce_the_fit_and_names_stay_text(visit, tmp_path):
    names = ["=1+1", '<b>$x$ "it\'s" 价格</b>']
    tab = visit("/data?x=-1,0,2,3,7&y=3,-2,4,1,9&lang=zh")
    for box, name in zip(tab.page.locator(".editor thead input").all(), names, strict=True):
        box.fill(name)
        box.blur()
    assert names[1] in tab.frame().page.locator("[data-plot=data] .plot-axes").text_content()

    data = saved(tab, "data", tmp_path)
    assert next(csv.reader(data.read_text(encoding="utf-8-sig").splitlines())) == ["'=1+1", names[1]]
    assert lsq.read_table(data).samples().y == [3, -2, 4, 1, 9]
    assert "误差平方和" in saved(tab, "fit", tmp_path).read_text(encoding="utf-8-sig")
    printed = subprocess.check_output([sys.executable, saved(tab, "script", tmp_path)], text=True)
    assert f"w (=1+1) = {95 / 97:.10g}" in printed
