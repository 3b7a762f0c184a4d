import math

import numpy as np
import pytest

import lsq_ui as ui
from lsq_ui.lab.offline import offline_file
from tests.browser.driver import PAGES

MINE = {"x": "-1,0,2,3,7", "y": "3,1/3,4,1.23456789,9"}
LINK = f"x={MINE['x']}&y={MINE['y']}"


def flip(tab, setting):
    tab.page.click(f"[data-setting={setting}]")
    tab.page.wait_for_selector("[data-gliding]", state="detached")
    return tab.frame()


def fit(tab):
    return [tab.value("w"), tab.value("b")]


def expected(x, y):
    return pytest.approx(np.polyfit(x, np.log(y), 1), abs=1e-9)


def bend(tab):
    """How many pixels the middle point is off the chord between the outer two."""
    first, middle, last = (tab.centre(f'[data-point="{index}"]')[1] for index in (0, 2, 4))
    return abs(middle - (first + last) / 2)


@pytest.fixture(scope="module")
def offline(tmp_path_factory):
    path = tmp_path_factory.mktemp("log_linear") / "lab.html"
    path.write_text(offline_file(), encoding="utf-8")
    return f"{path.as_uri()}?page=log_linear&"


def test_its_own_points_straighten_and_are_in_the_link_but_never_in_the_readers_data(visit):
    tab = visit(f"/log_linear?{LINK}")
    assert [*fit(tab), tab.value("loss")] == [pytest.approx(math.log(2)), 0, 0]
    assert bend(tab) > 30
    assert bend(flip(tab, "logs")) < 1
    tab.drag_point(2, 2, 3)
    state = MINE | {"logs": "1", "growth": "0,1,2,3,4;1,2,20.086,8,16"}
    assert tab.query().items() >= state.items()
    assert fit(tab) == expected(range(5), [1, 2, 20.086, 8, 16])
    place = tab.centre('[data-point="2"]')
    assert tab.reload().centre('[data-point="2"]') == place
    tab.page.click("[data-tool=undo]")
    assert "growth" not in tab.query()
    assert tab.press("Control+y").query().items() >= state.items()
    assert tab.go("fit").query().items() >= MINE.items()


def test_on_request_it_edits_the_readers_data_and_only_the_sample_that_moved(visit, offline):
    tab = flip(flip(visit(offline + LINK), "my_data"), "logs")
    assert fit(tab) == expected([-1, 0, 2, 3, 7], [3, 1 / 3, 4, 1.23456789, 9])
    tab.drag_point(0, -1, 0)
    assert tab.query()["y"] == "1,1/3,4,1.23456789,9"
    heights = [tab.press(key).query()["y"].split(",")[0] for key in ["ArrowUp"] * 3 + ["ArrowDown"] * 3]
    assert len(set(heights[:3])) == 3 and heights[3:] == [heights[1], heights[0], "1"]
    assert tab.press("Delete").query()["y"] == "1/3,4,1.23456789,9"
    tab.page.click("[data-tool=reset]")
    assert tab.query().items() >= MINE.items() and "growth" not in tab.query()


def test_a_label_that_is_not_positive_stops_the_fit_and_a_broken_link_says_so(visit, offline):
    tab = visit(offline + "growth=0,1,2;0,-1,4&logs=1")
    assert fit(tab) == [None, None]
    assert "y ≤ 0 in 2 of" in tab.text(".marked:visible")
    assert tab.page.locator("[data-point]").count() == 3
    tab.open(offline + "growth=0,1,2;1,two")
    assert "could not be read" in tab.text(".notice")
    assert tab.value("w") == pytest.approx(math.log(2))


def test_the_factor_is_for_a_step_in_x_over_which_it_can_be_read(visit, offline):
    tab = visit(f"{offline}my_data=1&x=0,30000,60000&y=1,8,64")
    assert "Adding 10000 to x multiplies the prediction by 2." in tab.text()


def test_a_board_that_is_given_data_shows_them(visit, tmp_path):
    ui.board("log_linear", x=[1, 2, 4], y=[5, 2, 1]).save(tmp_path / "board.html")
    assert fit(visit((tmp_path / "board.html").as_uri())) == expected([1, 2, 4], [5, 2, 1])


def test_the_data_page_points_here_only_where_the_curve_fits_better(visit):
    tab = visit("/data?entry=examples")
    link = tab.page.locator("[data-go=log_linear]")
    for name, helps in [("anscombe_2", False), ("curve", False), ("co2", True), ("growth", True)]:
        tab.page.click(f".st-key-example-{name} button")
        assert tab.settle() and link.is_visible() == helps, name
    link.click()
    assert tab.at("log_linear").page.locator("[data-point]").count() == 8


def test_the_menu_leaves_room_for_the_tools_on_a_small_projector(visit, offline):
    tab = visit("/log_linear?lesson=lecture&beat=straighten", size=(1024, 768))
    last = (
        tab.page.locator("[data-testid=stTopNavLink]").filter(visible=True).nth(len(PAGES) - 1).bounding_box()
    )
    assert last["x"] + last["width"] <= tab.page.locator(".st-key-tools").bounding_box()["x"]
    assert tab.overflow() == (0, 0)
    tab.open(offline + "lesson=lecture&beat=straighten")
    assert tab.page.eval_on_selector("nav", "(menu) => menu.scrollWidth - menu.clientWidth") == 0
