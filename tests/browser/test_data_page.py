"""The data page: typing, examples, the generator and downloads."""

import csv
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

import lsq_core as lsq
from lsq_core.datasets import generate, presets
from tests.browser import grid
from tests.browser.driver import PHONE


def saved(tab, kind, folder):
    with tab.page.expect_download() as waiting:
        tab.page.click(f".st-key-download-{kind} button")
    path = folder / waiting.value.suggested_filename
    waiting.value.save_as(path)
    return path


def residual_heights(tab):
    """How far above the zero line each dot is drawn, in pixels."""
    zero = float(tab.page.get_attribute(".zero-line", "d").split()[1].split("H")[0])
    dots = tab.page.get_attribute(".residual-dots", "d").split("M")[1:]
    return np.array([zero - float(dot.split()[1].removesuffix("h0")) for dot in dots])


def samples(tab):
    return tab.query()["x"], tab.query()["y"]


def problems(tab):
    return tab.page.locator(".st-key-samples-problems")


def fit_on(tab, name):
    tab.page.get_by_role("combobox", name="Fit y on").click()
    tab.page.get_by_role("option", name=name).click()
    return tab.settle()


def test_homework_is_typed_with_the_keyboard_alone(visit):
    tab = visit("/data")
    tab.page.get_by_role("button", name="Edit as text").press("Enter")
    tab.page.get_by_label("One sample per line").press("ControlOrMeta+a")
    tab.page.keyboard.type("1/3 1\n２ −4\n5 2,5")
    tab.press("Tab", "Enter").settle().press("Escape")
    assert samples(tab) == ("1/3,2,5", "1,-4,2.5")
    line = lsq.fit_line(["1/3", 2, 5], [1, -4, 2.5])
    assert [tab.value(name) for name in ("w", "b", "r2")] == [float(line.w), float(line.b), float(line.r2)]
    assert tab.go("fit").value("w") == float(line.w)


def test_the_grid_keeps_its_place_from_one_cell_to_the_next(visit):
    tab = visit("/data")
    grid.type_in(tab, 2, 1, "5")
    grid.type_here(tab, "6")
    assert samples(tab) == ("0,1,2,3,4", "5,6,5,4,6")


def test_a_faulty_cell_is_named_stays_as_typed_and_changes_nothing(visit):
    tab = visit("/data")
    for text, message in [("1,234", "Row 2 of y: “1,234”"), ("", "Row 2 of y is empty")]:
        grid.type_in(tab, 2, 2, text)
        expect(problems(tab)).to_contain_text(message)
        assert (grid.cells(tab)[1], tab.value("w")) == (["1", text], 1)
    grid.type_in(tab, 2, 2, "14")
    assert tab.value("w") == 0
    expect(tab.page.get_by_text("Row 2 of y")).to_have_count(0)


def test_an_emptied_row_goes_and_takes_no_other_with_it(visit):
    tab = visit("/data")
    for column in (1, 2):
        grid.type_in(tab, column, 2, "")
    assert samples(tab) == ("0,2,3,4", "1,5,4,6")
    grid.type_in(tab, 2, 3, "50")
    assert samples(tab) == ("0,2,3,4", "1,50,4,6")
    grid.send(grid.click_row(tab, 2, 15), "Delete")
    assert samples(tab) == ("0,2,3,4", "1,50,4,6")
    tab.page.click("[data-tool=undo]")
    tab.settle().page.wait_for_function("document.querySelector('canvas tbody')?.textContent.length")
    assert grid.cells(tab) == [["0", "1"], ["2", "5"], ["3", "4"], ["4", "6"]]


def test_columns_and_blocks_are_pasted_and_none_is_cut_in_silence(visit):
    tab = visit("/data")
    tab.page.get_by_role("button", name="Clear all").click()
    numbers = [str(number) for number in range(12)]
    grid.paste(tab.settle(), 1, 1, "\n".join(numbers))
    expect(problems(tab)).to_contain_text("Row 1 of y is empty")
    grid.paste(tab, 2, 1, "\n".join(reversed(numbers)))
    assert (tab.value("m"), tab.value("w")) == (12, -1)
    grid.paste(tab, 1, 1, "7\t8\t9\n1\t2\t3")
    expect(problems(tab)).to_contain_text("Row 1 has more than 2 cells")
    assert (tab.value("m"), tab.value("w")) == (12, -1)
    assert grid.write(tab, "7\t8\t9\n1\t2\t3").query() == {"x": "7,1", "x2": "8,2", "y": "9,3"}


def test_an_empty_plot_names_a_way_to_add_a_sample_that_works(visit, server):
    tab = visit("/data?x=&y=")
    assert "Click the plot" in tab.text(".scatter .plot-note:visible")
    assert "type it into the table" in tab.open(f"{server.url}/data?x=&x2=&y=").text(
        ".scatter .plot-note:visible"
    )


def test_the_residuals_follow_a_drag(visit):
    tab = visit("/data")
    tab.drag_point(4, 4, 5, release=False)
    y = np.array([1, 4, 5, 4, 5])
    residuals = y - np.polyval(np.polyfit(range(5), y, 1), range(5))
    heights = residual_heights(tab)
    assert heights / heights[0] == pytest.approx(residuals / residuals[0], abs=0.01)
    assert heights[0] < 0
    tab.page.mouse.up()
    expect(tab.page.locator(f"{grid.GRID} tbody tr").nth(4)).to_have_text("545")


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_every_example_is_fitted_and_explained(visit, options):
    tab = visit("/data?entry=examples&lang=zh", **options)
    for name, data in presets().items():
        tab.page.click(f".st-key-example-{name} button")
        tab.page.wait_for_url(f"**example={name}*")
        assert tab.settle().value("r2") == float(lsq.fit_line(data.x, data.y).r2)
        assert tab.text(".lsq .text") and "NaN" not in tab.page.inner_html(".lsq .stage")
        assert tab.overflow()[0] == 0
        expect(tab.page.locator("[data-plot=data]")).to_be_in_viewport()
    assert "Brownlee" in tab.reload().text(".lsq .text")


def test_the_fit_that_is_downloaded_is_the_fit_on_show(visit, tmp_path):
    def downloaded():
        rows = csv.reader(saved(tab, "fit", tmp_path).read_text(encoding="utf-8-sig").splitlines())
        return [float(row[1]) for row in rows if row and row[0].startswith("w (")]

    tab = visit("/data?x=1,2,3,4,6&x2=2,1,5,3,3&y=10,14,30,31,20&x2name=rooms")
    X, y = np.array([[1, 2, 3, 4, 6], [2, 1, 5, 3, 3], [1] * 5]).T, [10, 14, 30, 31, 20]
    assert downloaded() == pytest.approx([tab.value("w")])
    assert [fit_on(tab, "rooms").value("w")] == pytest.approx(np.polyfit(X[:, 1], y, 1)[:1])
    assert downloaded() == pytest.approx([tab.value("w")])
    fit_on(tab, "together").reload()
    weights = np.linalg.lstsq(X, y)[0]
    assert [tab.value(name) for name in ("w1", "w2", "b")] == pytest.approx(weights)
    assert downloaded() == pytest.approx(weights[:2])
    heights, residuals = residual_heights(tab), y - X @ weights
    assert heights / heights[3] == pytest.approx(residuals / residuals[3], abs=0.01)


def test_the_generator_is_seeded_and_its_link_keeps_the_true_line(visit):
    tab = visit("/data?entry=generate")
    tab.page.get_by_label("True w").fill("-1/2")
    for seed in (2, 3):
        tab.page.get_by_role("button", name="Another sample").click()
        tab.page.wait_for_url(f"**data_seed={seed}*")
        assert tuple(tab.settle().query()["y"].split(",")) == generate("-1/2", 1, 3, 30, seed).y
    expect(tab.reload().page.locator(".lsq .stage")).to_contain_text("w = −0.5")
    tab.page.get_by_label("Samples m").fill("100001")
    tab.press("Enter")
    expect(tab.page.get_by_role("alert")).to_contain_text("100,000")
    assert tab.value("m") == 30


def test_downloads_reproduce_the_fit_and_names_stay_text(visit, tmp_path):
    names = ["=1+1", '<b>$x$ "it\'s" 价格</b>']
    tab = visit("/data?x=-1,0,2,3,7&y=3,-2,4,1,9&lang=zh")
    tab.page.get_by_role("button", name="列").click()
    for letter, name in zip("xy", names, strict=True):
        tab.page.get_by_label(f"{letter} 列的名称").fill(name)
        tab.press("Enter").settle()
    assert names[1] in tab.press("Escape").page.locator("[data-plot=data] .plot-axes").text_content()

    data = saved(tab, "data", tmp_path)
    assert next(csv.reader(data.read_text(encoding="utf-8-sig").splitlines())) == ["'=1+1", names[1]]
    assert lsq.read_table(data).samples().y == [3, -2, 4, 1, 9]
    assert "误差平方和" in saved(tab, "fit", tmp_path).read_text(encoding="utf-8-sig")
    printed = subprocess.check_output([sys.executable, saved(tab, "script", tmp_path)], text=True)
    assert f"w (=1+1) = {95 / 97:.12g}" in printed


def test_a_column_of_words_becomes_features_and_leads_to_the_remedy(visit):
    tab = visit("/data?entry=open")
    tab.page.locator("textarea").fill("name,colour,y\nAl,green,6\nBo,black,9\nCy,pale,2\nDi,green,4")
    tab.page.get_by_role("button", name="Preview").click()
    source = tab.page.locator(".st-key-panel-source")

    def press(label, then):
        source.get_by_text(label, exact=True).filter(visible=True).first.click()
        source.get_by_text(then).wait_for()
        tab.settle()

    source.get_by_text("Features x").wait_for()
    source.get_by_text("XᵀX will be singular").wait_for()
    tab.settle()
    tab.page.locator(".st-key-reading-x").get_by_text("name").click()
    source.get_by_text("names the samples").wait_for()
    tab.page.locator(".st-key-reading-x").get_by_text("name").click()
    tab.settle()
    press("Ordered values", then="has no place for “green”")
    for value in ("pale", "green", "black"):
        source.get_by_role("combobox", name="Pick every value").fill(value)
        tab.page.get_by_role("option", name=value).click()
        tab.settle()
    tab.press("Escape")
    source.get_by_text("Predicting y from colour.").wait_for()
    press("A column per value", then="from colour = green, colour = black, colour = pale.")
    source.get_by_role("button", name="Use these data").click()
    tab.page.get_by_text("XᵀX is singular").click()
    tab.page.get_by_text("Rank 3 of 4").wait_for()
    assert tab.page.get_by_text("Settle it with a penalty λ").is_visible()
