import numpy as np
import pytest

from lsq_core import fit_linear
from tests.browser.checks import serious_faults
from tests.browser.driver import PHONE, axe_source

PARTS = ("stack", "gradient", "descend", "solve", "test", "picture")
SHOWN = ".part:visible"
HOUSES = "x=50,80,120,65,200&x2=1990,2005,2020,1975,2011&y=310000,505000,820000,352000,1250000&xname=area"


def settled(tab):
    tab.frame().page.wait_for_selector('main[aria-busy="false"]')
    return tab


def click(tab, selector):
    tab.page.click(selector)
    return settled(tab)


def act(tab, action):
    return click(tab, f'main [data-action="{action}"]')


def open_part(tab, name):
    return click(tab, f'[data-setting="part"][value="{name}"]')


def type_into(tab, selector, text):
    tab.page.fill(selector, text)
    return settled(tab.press("Enter"))


def cell(row, column):
    return f'.cells [data-row="{row}"][data-column="{column}"]'


def texts(tab, selector):
    return tab.page.locator(f"{SHOWN} {selector}:visible").all_inner_texts()


def best(tab):
    """w…, b and E."""
    return [float(value.get_attribute("data-value")) for value in tab.page.locator(".answer dd").all()]


def test_it_opens_on_the_example_and_the_ones_join_x(visit):
    tab = settled(visit("/matrix"))
    assert best(tab) == [2, -1, 3, 1, 0]
    assert texts(tab, ".shape") == ["4 × 3", "3 × 1", "4 × 1", "4 × 1"]
    click(tab, '[data-setting="ones"]')
    assert texts(tab, ".shape") == ["4 × 4", "4 × 1", "4 × 1"]
    assert texts(tab, ".right td") == ["2", "−1", "3", "1"]
    assert texts(tab, ".result td") == ["1", "2", "6", "3"]


def test_mouse_and_keys_light_the_row_and_the_column(visit):
    tab = settled(visit("/matrix?part=solve"))
    entry = tab.page.locator(f"{SHOWN} .result td").nth(11)
    entry.hover()
    assert (texts(tab, ".left .lit"), texts(tab, ".right .lit")) == (["0", "0", "1", "1"], ["1"] * 4)
    assert texts(tab, ".working")[0] == "0×1 + 0×1 + 1×1 + 1×1 = 2"
    entry.focus()
    tab.press("ArrowUp", "ArrowLeft")
    assert texts(tab, ".working")[0] == "0×0 + 1×0 + 0×1 + 1×1 = 1"
    assert tab.query()["part"] == "solve"


def test_a_finger_lights_them_too(visit):
    tab = settled(visit("/matrix?ones=1", **PHONE))
    tab.page.locator(f"{SHOWN} .result td:visible").nth(2).tap()
    assert texts(tab, ".working") == ["1×2 + 0×(−1) + 1×3 + 1×1 = 6"]


def test_the_gradient_as_a_row_and_as_a_column(visit):
    tab = settled(visit("/matrix?part=gradient"))
    assert texts(tab, ".result td") == ["−2", "−1.25", "−2.25", "−3"] * 2
    assert texts(tab, ".result .shape") == ["1 × 4", "4 × 1"]
    click(tab, '[data-setting="slope_at"][value="best"]')
    assert texts(tab, ".result td") == ["0"] * 8


def test_edits_are_refitted_undone_and_kept_in_the_link(visit):
    tab = type_into(settled(visit("/matrix")), cell(0, 3), "1/2")
    assert best(tab) == [2.25, -0.75, 3.25, 0.5, 0]
    assert best(act(tab, "undo")) == [2, -1, 3, 1, 0]
    act(tab, "redo")
    assert best(settled(tab.reload())) == [2.25, -0.75, 3.25, 0.5, 0]
    assert tab.go("fit").value("loss") == 4
    assert best(act(settled(tab.go("matrix")), "reset")) == [2, -1, 3, 1, 0]


def test_what_is_not_a_number_changes_nothing(visit):
    tab = type_into(settled(visit("/matrix")), cell(1, 1), "<b>x")
    assert "“<b>x” cannot be used" in tab.text(".problem")
    assert best(tab) == [2, -1, 3, 1, 0]
    assert tab.press("Escape").page.input_value(cell(1, 1)) == "1"


def test_samples_and_features_come_and_go(visit):
    tab = act(settled(visit("/matrix?part=solve")), "add-features")
    assert texts(tab, ".rank") == ["Rank 4 of 5"]
    tab.page.click(cell(1, 0))
    act(act(tab, "remove-features"), "remove-samples")
    assert tab.query()["rows"] == "0,0,0,1;0,1,0,6;1,1,0,3"
    assert texts(act(tab, "add-samples"), ".shape")[1] == "4 × 4"


def test_the_fifth_sample_keeps_its_label_until_asked(visit):
    tab = settled(visit("/matrix?part=test"))
    assert texts(tab, ".fifth td") == texts(tab, ".finding") == []
    assert texts(act(tab, "fifth"), ".fifth td") == ["(0, 0, 1)", "4", "?", ""]
    assert texts(act(tab, "fifth"), ".outcome") == ["Predicted 4, really 8."]
    assert "proves nothing" in texts(tab, ".finding")[0]
    assert best(act(tab, "fifth")) == [1, -2, 4, 2, 8]


def test_descent_steps_without_the_server_and_reaches_the_answer(visit):
    tab = settled(visit("/matrix?part=descend"))
    sent = len(tab.messages)
    act(tab, "forward")
    assert texts(tab, '[data-slot^="theta"]') == ["1.4", "0.875", "1.575", "2.1"]
    tab.page.focus(".scrub input")
    assert texts(tab.press("End"), '[data-slot^="theta"]') == ["2", "−1", "3", "1"]
    assert "Converged" in tab.text(".verdict")
    assert len(tab.messages) == sent


def test_a_rate_above_the_bound_plays_to_a_verdict(visit):
    tab = type_into(settled(visit("/matrix?part=descend")), ".rate .typed", "3")
    act(tab, "play").page.wait_for_selector('[data-action="play"][aria-pressed="false"]')
    assert tab.value("step") == 2
    assert "Diverging: the rate is above the bound of 1.072" in tab.text(".verdict")
    tab.page.focus(".track input")
    assert "below the bound" in settled(tab.press("Home")).text(".verdict")


def test_dependent_columns_are_named(visit):
    tab = settled(visit("/matrix?part=solve&x=1,2,3&x2=3,4,5&y=1,3,2&x2name=later"))
    assert texts(tab, ".rank") == ["Rank 2 of 3"]
    assert "".join(tab.page.text_content(".finding li").split()) == "x2=x1+2(later)"


def test_shared_data_of_several_features_are_shown_and_edited_in_place(visit):
    tab = act(settled(visit(f"/matrix?{HOUSES}")), "remove-features")
    w, b, loss = best(tab)
    tab.go("fit")
    assert (tab.value("w"), tab.value("b"), tab.value("loss")) == pytest.approx((w, b, loss))


def test_both_pictures_are_drawn(visit):
    tab = click(settled(visit("/matrix?part=picture")), '[data-source="plane"]')
    tab.page.wait_for_selector('[data-scene="plane"][data-state="ready"] canvas')
    tab.page.select_option(".editor select", "three")
    tab.page.wait_for_selector('[data-scene="projection"][data-state="ready"] canvas')
    assert "(1, −2, 1)" in tab.text(".vectors")


def test_a_broken_table_and_an_empty_one_get_a_sentence(visit):
    tab = settled(visit("/matrix?rows=1,2;3"))
    assert "not complete rows" in tab.text(".notice")
    assert best(tab) == [2, -1, 3, 1, 0]
    tab = settled(visit("/matrix?x=&y=&source=shared"))
    assert "With no samples" in tab.text(".obstacle")
    assert best(act(tab, "add-samples")) == [0, 0, 0]


def test_a_clicker_walks_every_part_and_back(visit):
    tab = settled(visit("/matrix"))
    walked = [settled(tab.press("PageDown")).page.get_attribute(SHOWN, "data-part") for _ in range(11)]
    assert walked == ["stack", "gradient", *["descend"] * 3, "solve", *["test"] * 4, "picture"]
    assert settled(tab.press(*["PageUp"] * 11)).query() == {}


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ("present=1&lang=en", {"size": (1280, 720)}),
        ("present=1&lang=zh&theme=dark", {"size": (1024, 768)}),
        ("lang=en", PHONE),
        ("lang=zh&fifth=fitted", PHONE),
    ],
)
def test_every_part_fits_its_screen(visit, query, options):
    tab = settled(visit(f"/matrix?{query}", **options))
    for name in PARTS:
        sideways, down = open_part(tab, name).overflow()
        assert sideways == 0
        assert down == 0 or options is PHONE
        assert tab.page.locator(f"{SHOWN} .sheet[tabindex]").count() == 0, f"{name} scrolls"


@pytest.mark.parametrize(
    ("query", "options"), [("fifth=shown&ones=1", {}), (f"{HOUSES}&theme=dark&lang=zh", PHONE)]
)
def test_every_part_passes_axe(visit, query, options):
    tab = settled(visit(f"/matrix?{query}", reduced_motion="reduce", **options))
    tab.page.evaluate(axe_source())
    for name in PARTS:
        assert serious_faults(open_part(tab, name)) == [], name


def test_a_large_file_is_shown_with_ellipses_and_fitted_whole(visit):
    rows = np.random.default_rng(0).normal(0, 50, (20_000, 3)).round(2)
    content = "\n".join(["a,b,c", *(",".join(map(str, row)) for row in rows)]).encode()
    tab = visit("/data")
    tab.page.set_input_files("[type=file]", {"name": "big.csv", "mimeType": "text/csv", "buffer": content})
    tab.page.get_by_label("Use “c” as y").click()
    tab.page.get_by_label("Use “b” as x").click()
    tab.page.wait_for_selector('.chosen:text("Predicting c from a, b")')
    tab.page.click('.use[aria-disabled="false"]')
    fit = fit_linear(rows[:, :2], rows[:, 2])
    assert best(settled(tab.go("matrix"))) == pytest.approx([*fit.w, fit.b, fit.sse], rel=1e-15)
    assert (texts(tab, ".shape")[0], texts(tab, ".result td")[2]) == ("20000 × 2", "⋮")
    assert "not shown: 19980." in tab.text(".more")
