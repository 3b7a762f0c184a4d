import numpy as np
import pytest

import lsq_ui as ui
from lsq_core import descend, fit_linear
from lsq_ui.boards.dataset import Dataset
from lsq_ui.lab.work import AT_ONCE_BYTES
from lsq_ui.matrix.products import effort
from tests.browser import grid
from tests.browser.checks import SMALL_TARGETS, assert_nothing_broken_shows, serious_faults
from tests.browser.driver import PHONE, axe_source
from tests.ui.test_matrix import TYPED_OVER, read

PARTS = ("stack", "gradient", "descend", "solve", "test", "picture")
WORK = ".st-key-panel-work"
HOUSES = "x=50,80,120,65,200&x2=1990,2005,2020,1975,2011&y=310000,505000,820000,352000,1250000&xname=area"
EXAMPLE_FIT = [2, -1, 3, 1, 0]


def click(tab, selector):
    tab.page.locator(selector).filter(visible=True).click()
    return tab.settle()


def press(tab, label):
    tab.page.get_by_text(label, exact=True).filter(visible=True).click()
    return tab.settle()


def tool(tab, name):
    return click(tab, f'[data-tool="{name}"]')


def open_part(tab, name):
    return click(tab, f"[class*=st-key-setting-part] button >> nth={PARTS.index(name)}")


def pick(tab, label):
    tab.page.click("[class*=st-key-source] input")
    tab.page.get_by_role("option", name=label).click()
    return tab.settle()


def texts(tab, selector):
    return tab.page.locator(f"{WORK} {selector}:visible").all_inner_texts()


def sums(tab):
    return texts(tab, ".entry-sums p")


def vector(tab, name):
    return texts(tab, f'[data-matrix="{name}"] td')


def best(tab):
    """w…, b and E."""
    return [
        float(each.get_attribute("data-value"))
        for each in tab.page.locator(".readout .reading:visible").all()
    ]


def test_it_opens_on_the_example_and_the_ones_join_x(visit):
    tab = visit("/matrix")
    assert best(tab) == EXAMPLE_FIT
    assert texts(tab, ".shape") == ["4 × 3", "3 × 1", "4 × 1", "4 × 1"]
    press(tab, "Add the column of ones")
    assert texts(tab, ".shape") == ["4 × 4", "4 × 1", "4 × 1"]
    assert texts(tab, ".right td") == ["2", "−1", "3", "1"]
    assert texts(tab, ".result td") == ["1", "2", "6", "3"]

    open_part(tab, "gradient")
    assert texts(tab, ".result td") == ["−2", "−1.25", "−2.25", "−3"] * 2
    assert texts(tab, ".result .shape") == ["1 × 4", "4 × 1"]
    assert texts(press(tab, "At the best fit"), ".result td") == ["0"] * 8


def test_mouse_keys_and_a_finger_light_the_row_and_the_column(visit):
    tab = visit("/matrix?part=solve")
    entry = tab.page.locator(".result td").nth(11)
    entry.hover()
    assert (texts(tab, ".left .lit"), texts(tab, ".right .lit")) == (["0", "0", "1", "1"], ["1"] * 4)
    assert sums(tab) == ["0×1 + 0×1 + 1×1 + 1×1 = 2"]
    entry.focus()
    assert sums(tab.press("ArrowUp", "ArrowLeft")) == ["0×0 + 1×0 + 0×1 + 1×1 = 1"]
    assert tab.query()["part"] == "solve"

    tab = visit("/matrix?ones=1", **PHONE)
    tab.page.locator(".result td:visible").nth(2).tap()
    assert sums(tab) == ["1×2 + 0×(−1) + 1×3 + 1×1 = 6"]


def test_edits_are_refitted_undone_and_kept_in_the_link(visit):
    tab, edited = grid.type_in(visit("/matrix"), 4, 1, "1/2"), [2.25, -0.75, 3.25, 0.5, 0]
    assert best(tab) == edited
    tab.page.wait_for_selector('.announcer:has-text("b 0.5")', state="attached")
    assert best(tool(tab, "undo")) == EXAMPLE_FIT
    assert best(tool(tab, "redo").reload()) == edited
    assert tab.go("fit").value("loss") == 4
    assert best(tool(tab.go("matrix"), "reset")) == EXAMPLE_FIT


def test_typing_down_a_column_pasting_and_a_refused_cell(visit):
    tab = grid.type_in(visit("/matrix"), 4, 1, "5")
    assert grid.type_here(tab, "6").query()["rows"] == "0,0,0,5;1,1,0,6;1,0,1,6;0,1,1,3"
    assert grid.paste(tab, 1, 1, "7\n8\n9").query()["rows"] == "7,0,0,5;8,1,0,6;9,0,1,6;0,1,1,3"
    assert (
        grid.paste(tab, 1, 1, TYPED_OVER.replace(",", "\t").replace(";", "\n")).query()["rows"] == TYPED_OVER
    )
    grid.type_in(tab, 2, 2, "<b>x")
    assert "<b>x" in tab.text(".st-key-matrix-problems")
    assert (grid.cells(tab)[1][1], tab.query()["rows"]) == ("<b>x", TYPED_OVER)


def test_samples_and_features_come_and_go(visit):
    tab = press(press(visit("/matrix?part=solve"), "Columns"), "Add a feature")
    assert texts(tab, "h2") == ["Rank 4 of 5"]
    assert press(tab, "Remove x₁").press("Escape").query()["rows"] == "0,0,0,1;1,0,0,2;0,1,0,6;1,1,0,3"
    assert "With no samples" in press(tab, "Clear all").text(WORK)
    assert best(grid.write(tab, "1 3\n2 5")) == [2, 1, 0]
    grid.write(tab, "\n".join(f"{k} {3 * k}" for k in range(250)))
    assert (best(tab), tab.query()["source"]) == ([3, 0, 0], "shared")
    assert best(tool(tab, "undo")) == [2, 1, 0]


def test_a_typed_matrix_is_never_lost(visit):
    tab = visit(f"/matrix?part=picture&rows={TYPED_OVER}")
    typed = best(tab)
    click(tab, ".st-key-offer-plane button").page.wait_for_selector('.scene[data-state="ready"] canvas')
    assert best(tool(tab, "undo")) == typed
    pick(tab, "Three samples").page.wait_for_selector('.scene[data-state="ready"] canvas')
    assert "(1,−2,1)" in "".join(tab.page.text_content(f"{WORK} .bar").split())
    assert pick(open_part(tab, "stack"), "My edited table").query()["rows"] == TYPED_OVER
    tab.page.click(".st-key-tool-present button")
    tab.page.click(".st-key-tool-next-beat button")
    assert "rows" not in tab.settle().query()
    assert pick(tab, "My edited table").query()["rows"] == TYPED_OVER


def test_the_fifth_sample_keeps_its_label_until_asked_and_belongs_to_the_example(visit):
    tab = visit("/matrix?part=test")
    assert texts(tab, "tr.lit td") == texts(tab, ".finding") == []
    assert texts(press(tab, "Try a fifth sample"), "tr.lit td") == ["(0, 0, 1)", "4", "?", ""]
    assert texts(press(tab, "Reveal its label"), "h2")[0] == "Predicted 4, really 8."
    assert "proves nothing" in texts(tab, ".finding")[0]
    assert best(press(tab, "Fit all five")) == [1, -2, 4, 2, 8]

    tab = visit(f"/matrix?part=test&fifth=fitted&rows={TYPED_OVER}")
    assert (best(tab)[-1], texts(tab, "tr th[scope=row]")) == (pytest.approx(1 / 14), ["1", "2", "3", "4"])
    assert not any(word in tab.text(WORK) for word in ("fifth", "five", "larger"))


def test_descent_steps_in_the_browser_and_reaches_the_answer(visit):
    tab = click(visit("/matrix?part=descend"), '[data-action="forward"]')
    assert vector(tab, "theta") == ["1.4", "0.875", "1.575", "2.1"]
    tab.page.fill('[data-setting="eta"]', "0.5")
    assert (vector(tab.press("Enter"), "pull")[1], vector(tab, "slope")[2]) == ("0.2813", "−0.5313")
    tab.page.fill('[data-setting="eta"]', "")
    tab.press("Enter").settle().page.context.set_offline(True)
    tab.page.focus(".scrub")
    assert vector(tab.press("End"), "theta") == vector(tab, "next") == ["2", "−1", "3", "1"]
    assert vector(tab, "error") == ["0"] * 4
    assert "Converged" in tab.text(WORK)


def test_the_passes_lead_from_each_iterate_to_the_next(visit):
    rows = np.array([[1, 4, 3], [2, -1, 8], [0, 2, -5], [3, 3, 1], [-2, 1, 4]])
    tab = visit(f"/matrix?part=descend&rows={';'.join(','.join(map(str, row)) for row in rows)}")
    run = descend(rows[:, :2], rows[:, 2], None, 41, "half_mse")
    for step in (0, 3, 40):
        tab.page.fill(".scrub", str(step))
        now, following = run.path[step : step + 2]
        errors = np.c_[rows[:, :2], np.ones(5)] @ now - rows[:, 2]
        expected = {"theta": now, "next": following, "slope": (now - following) / run.rate}
        expected |= {"prediction": errors + rows[:, 2], "error": errors, "pull": errors / 5}
        for name, values in expected.items():
            assert [float(read(text)) for text in vector(tab, name)] == pytest.approx(
                values, rel=6e-4, abs=6e-5
            )


def test_a_rate_above_the_bound_plays_to_a_verdict(visit):
    tab = visit("/matrix?part=descend&eta=3")
    tab.page.click('[data-action="play"]')
    tab.page.wait_for_selector(".player:not([data-playing]) [data-readout=step]:text-is('2')")
    assert "Diverging: the rate is above the bound of 1.072" in tab.text(WORK)
    tab.page.fill('[data-setting="eta"]', "1.072")
    assert "above the bound of 1.0718," in tab.press("Enter").text(WORK)
    tab.page.focus(".scale input")
    assert "below the bound" in tab.press("Home").text(WORK)

    tab = visit("/matrix?part=descend&iterate=5&rows=1e-100,1e100;2e-100,-1e100")
    assert best(tab)[0] == -2e200
    assert "Distance still to go: 2×10²⁰⁰" in tab.text(WORK)
    assert_nothing_broken_shows(tab)


def test_dependent_columns_are_named(visit):
    tab = visit("/matrix?part=solve&x=1,2,3&x2=3,4,5&y=1,3,2&x2name=later")
    assert texts(tab, "h2") == ["Rank 2 of 3"]
    assert tab.centre(".finding")[1] < min(
        each.bounding_box()["y"] + each.bounding_box()["height"]
        for each in tab.page.locator(".product").all()
    )
    assert "".join(tab.page.text_content(".finding").split()).endswith("x2=x1+2(\u2068later\u2069)")


def test_shared_data_of_several_features_are_shown_and_edited_in_place(visit):
    tab = press(press(visit(f"/matrix?{HOUSES}"), "Columns"), "Remove x₂").press("Escape")
    w, b, loss = best(tab)
    tab.go("fit")
    assert (tab.value("w"), tab.value("b"), tab.value("loss")) == pytest.approx((w, b, loss))


def test_data_of_one_feature_are_offered(visit):
    tab = visit("/matrix?x=1,2,3&y=3,5,7")
    assert best(tab) == EXAMPLE_FIT
    assert best(press(tab, "Use my data (3 × 1)")) == [2, 1, 0]


def test_a_clicker_walks_every_part_and_back(visit):
    tab = visit("/matrix")
    walked = [tab.press("PageDown").settle().query().get("part", "stack") for _ in range(11)]
    assert walked == ["stack", "gradient", *["descend"] * 3, "solve", *["test"] * 4, "picture"]
    assert texts(tab, "h3") == ["The same fit, as geometry"]
    assert tab.press(*["PageUp"] * 11).settle().query() == {}
    assert texts(tab, "h3") == ["Every prediction in one product"]


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ("present=1&lang=en&fifth=fitted", {"size": (1280, 720)}),
        ("present=1&lang=zh&theme=dark", {"size": (1024, 768)}),
        ("lang=en&fifth=fitted", PHONE),
    ],
)
def test_every_part_fits_its_screen(visit, query, options):
    tab = visit(f"/matrix?{query}", **options)
    for name in PARTS:
        sideways, down = open_part(tab, name).overflow()
        assert sideways == 0
        if options is PHONE:
            assert tab.page.evaluate(SMALL_TARGETS) == [], name
        else:
            assert down == 0, name
        assert tab.page.locator(".matrices[tabindex]").count() == 0, f"{name} scrolls"


@pytest.mark.parametrize(
    ("query", "options"), [("fifth=shown&ones=1", {}), (f"{HOUSES}&theme=dark&lang=zh", PHONE)]
)
def test_every_part_passes_axe(visit, query, options):
    tab = visit(f"/matrix?{query}", reduced_motion="reduce", **options)
    tab.page.evaluate(axe_source())
    for name in PARTS:
        assert serious_faults(open_part(tab, name)) == [], name
        assert_nothing_broken_shows(tab)


def test_a_large_table_is_solved_by_a_worker_and_shown_with_ellipses(visit):
    rows = np.random.default_rng(0).normal(0, 50, (400, 7)).round(2)
    tab = grid.write(visit("/matrix"), "\n".join(" ".join(map(str, row)) for row in rows))
    assert effort(Dataset.of(rows.T)) > AT_ONCE_BYTES
    fit = fit_linear(rows[:, :6], rows[:, 6])
    tab.page.wait_for_selector('.shape:text-is("400 × 6")')
    assert best(tab.settle()) == pytest.approx([*fit.w, fit.b, fit.sse], rel=1e-15)
    assert texts(tab, ".result td")[-2] == "⋮"


def test_the_saved_board_has_every_example_and_part(visit, tmp_path):
    ui.board("matrix", part="test").save(tmp_path / "matrix.html")
    tab = visit((tmp_path / "matrix.html").as_uri())
    assert best(tab) == EXAMPLE_FIT
    assert best(tab.press(*["PageDown"] * 3)) == [1, -2, 4, 2, 8]
    assert best(press(tab, "Three samples")) == [0.5, 2, 6]
    tab.press("PageDown").page.wait_for_selector('.scene[data-state="ready"]:visible canvas')
    for _ in range(7):
        assert_nothing_broken_shows(tab.press("PageUp"))
    assert tab.page.locator(".entry-sums p:visible").all_inner_texts() == ["0×0.5 + 1×2 = 2"]


def shown(tab, *names):
    found = (tab.page.locator(f'[data-readout="{name}"]:visible') for name in names)
    return [float(each.get_attribute("data-value")) for each in found]


def type_in(tab, setting, text):
    tab.page.locator(f'input[data-setting="{setting}"]:visible').fill(text)
    return tab.press("Enter")


def test_a_penalty_settles_dependent_columns(visit):
    tab = press(visit("/matrix?source=copy&part=solve"), "Settle it with a penalty λ")
    X, y, seen = [[x, x + 2] for x in range(1, 6)], [1, 3, 2, 5, 4], set()
    handle = '[data-plot="penalty"] .handle'
    for change in (
        lambda: tab,
        lambda: tab.drag(handle, (tab.centre(handle)[0] + 90, tab.centre(handle)[1])),
        lambda: type_in(tab, "ridge", "1/3"),
    ):
        seen.add(lam := change().settle().query()["ridge"])
        fit = fit_linear(X, y, ridge=lam)
        expected = [*map(float, (*fit.w, fit.b, fit.sse))]
        assert shown(tab, "ridge-1", "ridge-2", "ridge-3", "ridge-loss") == pytest.approx(expected)
    assert len(seen) == 3
    assert "no single answer" in type_in(tab, "ridge", "0").text(WORK)


def test_standardised_descent_on_dependent_columns_says_that_it_finds_other_weights(visit):
    tab = visit("/matrix?x=1,2,3,4&x2=2,4,6,8&y=1,3,2,5&part=descend&standardise=1&iterate=200")
    found, shortest = (
        shown(tab, "raw-1", "raw-2"),
        fit_linear([[1, 2], [2, 4], [3, 6], [4, 8]], [1, 3, 2, 5]).w,
    )
    assert found != pytest.approx(shortest) and np.dot(found, [1, 2]) == pytest.approx(1.1)
    assert "many weights fit equally well" in tab.text(WORK)


def test_houses_are_standardised_and_a_new_one_is_predicted(visit):
    X = [[2104, 3], [1600, 3], [2400, 3], [1416, 2], [3000, 4]]
    y = [400, 330, 369, 232, 540]
    tab = visit("/matrix?x=2104,1600,2400,1416,3000&x2=3,3,3,2,4&y=400,330,369,232,540&part=descend")
    assert "Standardise the features. Distance" in tab.text(WORK)
    press(tab, "Standardise the features")
    for step in (7, 200):
        tab.page.fill(".scrub", str(step))
        run = descend(X, y, steps=step, loss="half_mse", standardise=True)
        assert shown(tab.settle(), "raw-1", "raw-2", "raw-3") == pytest.approx([*run.w, run.b])
    assert "Converged" in tab.text(WORK) and "many weights" not in tab.text(WORK)

    type_in(type_in(press(tab, "5 Predict"), "new1", "1650"), "new2", "3")
    assert shown(tab, "prediction") == pytest.approx([float(fit_linear(X, y).predict([1650, 3]))])
    assert "Outside the data" not in tab.text(WORK)
    assert "x₂ runs only from 2 to 4" in type_in(tab, "new2", "5").text(WORK)


def test_the_data_page_predicts_and_says_when_the_data_cannot_vouch_for_it(visit):
    tab = type_in(visit("/data"), "predict", "4")
    assert shown(tab, "prediction") == [6] and "Outside" not in tab.text(".st-key-panel-result")
    assert "Outside the data" in type_in(tab, "predict", "4.01").text(".st-key-panel-result")
    tab = visit("/data?x=1,0,0,1&x2=0,1,1,0&y=1,2,4,3&joint=1&new1=0&new2=1")
    assert shown(tab, "prediction") == [3] and "breaks a relation" not in tab.text(".st-key-panel-result")
    assert "breaks a relation" in type_in(tab, "new1", "1").text(".st-key-panel-result")
    tab.page.get_by_text("XᵀX is singular").click()
    tab.page.get_by_text("Settle it with a penalty λ").wait_for()
