import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.datasets import AWKWARD, link
from tests.browser.driver import PHONE

POINTS = "[data-point]"


def fit(tab):
    return tab.value("w"), tab.value("b"), tab.value("loss")


def slot(tab, name):
    return tab.page.locator(f'[data-slot="{name}"]').first.text_content()


def markup_of(tab, selectors):
    return [tab.page.eval_on_selector(selector, "(element) => element.outerHTML") for selector in selectors]


def test_everything_moves_during_a_drag_except_the_axes_and_the_server(visit):
    tab = visit()
    assert fit(tab) == (1, 2, 4)
    parts = [".lines", ".plot .squares", ".centroid", ".contours", ".formulas", ".plot-axes"]
    before = markup_of(tab, parts)
    sent = len(tab.messages)
    tab.drag_point(2, 2, 10, release=False)
    assert fit(tab) == (1, 3, 34)
    assert (slot(tab, "sy"), slot(tab, "sxy")) == ("25", "60")
    after = markup_of(tab, parts)
    assert [old != new for old, new in zip(before, after, strict=True)] == [True] * 5 + [False]
    assert len(tab.messages) == sent > 0
    held = tab.centre('[data-point="2"]')
    tab.page.mouse.up()
    assert tab.frame().centre('[data-point="2"]') == held
    assert tab.query() == {"x": "0,1,2,3,4", "y": "1,4,10,4,6"}


def test_squares_are_square_and_their_areas_are_as_the_squared_residuals(visit):
    tab = visit("/?x=0,1,2&y=0,3,0")
    boxes = [square.bounding_box() for square in tab.page.locator(".plot .squares rect").all()]
    assert [box["width"] for box in boxes] == pytest.approx([box["height"] for box in boxes], abs=0.1)
    sides = tab.page.eval_on_selector_all(
        ".plot .squares rect", "(all) => all.map((r) => r.width.baseVal.value)"
    )
    assert [side / sides[0] for side in sides] == pytest.approx([1, 2, 1], rel=1e-3)


def test_fractions_and_the_table_of_sums_at_rest(visit):
    tab = visit("/?side=table&" + link(AWKWARD["untidy"]))
    assert tab.page.locator(".scores .best .quiet").all_inner_texts()[:2] == ["≈ 95/97", "≈ 82/97"]
    rows = [row.split() for row in tab.page.locator(".sums :is(tbody, tfoot) tr").all_inner_texts()]
    assert rows[0] == ["1", "−1", "3", "1", "−3"]
    assert rows[-1] == ["Σ", "11", "15", "63", "71"]


def test_add_remove_undo_redo_and_reset_by_mouse(visit):
    tab = visit()
    tab.page.mouse.click(*tab.pixel(5, 8))
    assert tab.query() == {"x": "0,1,2,3,4,5", "y": "1,4,5,4,6,8"}
    tab.page.wait_for_timeout(650)
    tab.page.dblclick('[data-point="0"]')
    assert tab.query()["y"] == "4,5,4,6,8"
    for tool, y in [("undo", "1,4,5,4,6,8"), ("redo", "4,5,4,6,8"), ("reset", None), ("undo", "4,5,4,6,8")]:
        tab.frame().page.click(f'[data-tool="{tool}"]')
        assert tab.query().get("y") == y


def test_a_double_click_on_an_empty_spot_adds_one_point(visit):
    tab = visit()
    tab.page.mouse.dblclick(*tab.pixel(5, 8))
    expect(tab.page.locator(POINTS)).to_have_count(6)


def test_keyboard_alone(visit):
    tab = visit()
    for _ in range(30):
        if not tab.page.locator(f"{POINTS}:focus").count():
            tab.page.keyboard.press("Tab")
    tab.press("]", "]", "ArrowUp", "ArrowUp", "Shift+ArrowDown", "ArrowRight")
    assert tab.query() == {"x": "0,1,2.5,3,4", "y": "1,4,6.9,4,6"}
    expect(tab.page.get_by_role("slider", name="Sample 3")).to_have_attribute("aria-valuetext", "(2.5, 6.9)")
    expect(tab.page.locator(".announcer")).to_contain_text("Best line: w =")
    assert tab.press("Delete").query()["y"] == "1,4,4,6"
    assert tab.page.locator(f"{POINTS}:focus").count() == 1
    assert tab.press("Control+z").query()["y"] == "1,4,6.9,4,6"
    tab.page.focus('[data-tool="add"]')
    assert len(tab.press("Enter").query()["x"].split(",")) == 6


def test_a_finger_drags_a_point_and_scrolls_everywhere_else(visit):
    tab = visit(**PHONE)
    tab.swipe(tab.centre('[data-point="4"]'), tab.pixel(4, 1))
    assert (tab.value("w"), tab.scroller("s.scrollTop")) == (0, 0)
    tab.page.touchscreen.tap(*tab.pixel(1, 9))
    expect(tab.page.locator(POINTS)).to_have_count(6)
    x, y = tab.pixel(5.5, 4)
    tab.swipe((x, y), (x, y - 150))
    assert tab.scroller("s.scrollTop") > 50
    expect(tab.page.locator(POINTS)).to_have_count(6)


def test_snapping_can_be_turned_off(visit):
    tab = visit()
    assert tab.drag_point(0, 0, 8.07).query()["y"].startswith("8,")
    tab.page.click('[data-setting="snap"]')
    y = float(tab.drag_point(0, 0, 6.07).query()["y"].split(",")[0])
    assert y == pytest.approx(6.07, abs=0.04)


def test_my_line_and_its_dot_move_each_other(visit):
    tab = visit("/?mine=1")
    assert slot(tab, "myLoss") == "14"
    tab.drag('[data-plot="plane"] .handle', tab.pixel(2, 1, "plane"))
    assert [slot(tab, name) for name in ("myW", "myB", "myLoss")] == ["2", "1", "19"]
    assert tab.centre('[aria-label^="Right handle"]') == pytest.approx(tab.pixel(4.5, 10), abs=1)
    tab.drag('[aria-label^="Right handle"]', tab.pixel(4.5, 5))
    assert tab.centre('[data-plot="plane"] .handle') == pytest.approx(tab.pixel(1, 0.5, "plane"), abs=1)
    tab.press("a")
    expect(tab.page.locator('[data-readout="loss"]')).to_be_hidden()
    assert tab.page.locator(".lines .best").count() == 0
    assert slot(tab, "solvedW") == "?"


def test_the_plane_follows_a_minimum_that_was_dragged_out_of_sight(visit):
    tab = visit("/?x=0,4&y=1,6")
    axes = tab.page.inner_html('[data-plot="plane"] .plot-axes')
    tab.drag_point(1, 0.5, 10, release=False)
    assert tab.page.inner_html('[data-plot="plane"] .plot-axes') == axes
    tab.page.mouse.up()
    tab.page.wait_for_timeout(900)
    assert tab.centre('[data-plot="plane"] .handle') == pytest.approx(tab.pixel(18, 1, "plane"), abs=2)


@pytest.mark.parametrize(
    ("query", "sentence", "loss"),
    [
        ("x=&y=", "no samples", 0),
        ("x=2&y=5", "single point", 0),
        ("x=2,2,2&y=1,2,6", "Every x is the same", 14),
    ],
)
def test_data_with_no_best_line_get_a_sentence(visit, query, sentence, loss):
    tab = visit(f"/?{query}")
    assert fit(tab) == (None, None, loss)
    assert sentence in tab.text(".plot-note:visible")
    tab.page.click('[data-tool="add"]')
    tab.page.click('[data-tool="add"]')
    assert tab.value("w") is not None


def test_a_drag_far_from_the_origin_keeps_every_digit(visit):
    tab = visit("/?" + link(AWKWARD["near_1e9"]))
    assert fit(tab) == (0.8, -799999999.4, 3.6)
    assert "− 1000000000" in tab.page.text_content(".plot-axes")
    tab.drag_point(4, 6, 7)
    assert tab.query()["x"].endswith(",1000000004,1000000006")


def test_a_long_table_of_sums_counts_the_rows_it_leaves_out(visit):
    column = ",".join(map(str, range(13)))
    tab = visit(f"/?side=table&x={column}&y={column}")
    last = tab.page.locator(".sums tbody tr").last.locator("td")
    assert (last.count(), last.nth(1).get_attribute("colspan")) == (2, "4")
    assert "2" in last.nth(1).inner_text()
    tab.page.click('[data-tool="remove"]')
    expect(last).to_have_text(["12", "11", "11", "121", "121"])
    assert tab.page.locator(".sums [colspan]").count() == 0


def test_the_line_itself_can_be_dragged_and_no_drag_adds_a_sample(visit):
    tab = visit("/?mine=1")

    def drag(start, end):
        tab.page.mouse.move(*tab.pixel(*start))
        tab.page.mouse.down()
        tab.page.mouse.move(*tab.pixel(*end), steps=4)
        tab.page.mouse.up()
        return tab.frame().query()

    assert drag((1.5, 4), (1.8, 7)) == {"mine": "1", "my_w": "0", "my_b": "7"}
    assert tab.press("Control+z").query() == {"mine": "1"}
    tab.press("m")
    assert drag((2, 3.9), (2.5, 8)) == {}


def test_a_tap_that_closes_the_phones_menu_adds_no_sample(visit):
    tab = visit(**PHONE)
    spot = tab.pixel(5.8, 2)
    tab.page.tap("[data-testid=stExpandSidebarButton]")
    menu = tab.page.locator("[data-testid=stSidebarNavLink]").first
    expect(menu).to_be_in_viewport(ratio=1)
    tab.page.touchscreen.tap(*spot)
    expect(menu).not_to_be_in_viewport()
    assert tab.query() == {}


def test_on_a_phone_long_numbers_keep_apart_and_my_line_gets_its_verdict(visit):
    tab = visit("/?mine=1&x=1,2,3,5,8,10&y=21000123.5,18500000,15000000,12200000,7000000,4500000", **PHONE)
    for row in ("best", "mine"):
        boxes = [
            number.bounding_box()
            for number in tab.page.locator(f".scores .{row} td div > span > :first-child").all()
        ]
        assert all(left["x"] + left["width"] + 3 < right["x"] for left, right in pairwise(boxes))
    expect(tab.page.locator('[data-slot="verdict"]')).to_be_visible()


def test_the_squares_add_up_to_one_of_area_e(visit):
    def areas(selector):
        sizes = "(all) => all.map((r) => r.width.baseVal.value * r.height.baseVal.value)"
        return tab.page.eval_on_selector_all(f".adding {selector} rect", sizes)

    tab = visit()
    assert "hours of study" in tab.page.text_content(".plot-axes")
    assert " ".join(tab.page.locator(".adding text").all_text_contents()) == "1 1 + 1 + 1 + 0 + E = 4 →"
    tab.drag_point(2, 2, 10, release=False)
    squares = areas(".squares:not(.whole)")
    assert [34 * area / sum(squares) for area in squares] == pytest.approx([4, 0, 25, 4, 1], abs=0.01)
    assert areas(".whole") == pytest.approx(squares, rel=1e-3)
    tab.page.mouse.up()
    assert "hours of study" in visit(tab.page.url).page.text_content(".plot-axes")

    prices = ",".join(str(1_000_003 * (k * k % 17)) for k in range(30))
    tab = visit(f"/?x={','.join(map(str, range(30)))}&y={prices}")
    assert "hours" not in tab.page.text_content(".plot-axes")
    assert re.fullmatch(r"\d\.\d{1,3}×10¹⁴", tab.text('[data-readout="loss"]'))
    assert "more" in tab.page.text_content(".adding .rest")
