"""Slices of the loss: the tangent, the turning slice and descent along one."""

from fractions import Fraction

import pytest

from tests.browser.driver import PHONE

TANGENT = '[data-plot="slice"]:visible .handle'
UNTIDY = "x=-1,0,2,3,7&y=3,-2,4,1,9"
X, Y = (-1, 0, 2, 3, 7), (3, -2, 4, 1, 9)


def slot(tab, name):
    return tab.page.locator(f'[data-slot="{name}"]:visible').first.text_content().replace("−", "-")


def kind(tab):
    return tab.page.locator(TANGENT).first.get_attribute("data-kind")


def test_the_tangent_has_the_slope_of_3_5_and_sticks_where_it_is_flat(visit):
    tab = visit("/derivation?line=3.5&my_w=0&my_b=0")
    assert (slot(tab, "tangent"), kind(tab)) == ("-100", "mine")
    line = tab.page.get_attribute(".lines .mine", "d")
    tab.drag(TANGENT, tab.pixel(1, 50, plot="slice"), release=False)
    assert slot(tab, "tangent") == "-40"
    assert tab.page.get_attribute(".lines .mine", "d") != line
    tab.page.mouse.move(*tab.pixel(1.68, 50, plot="slice"))
    tab.page.mouse.up()
    assert (slot(tab.settle(), "tangent"), kind(tab)) == ("0", "level")
    assert (tab.query()["my_w"], tab.query()["my_b"]) == ("5/3", "0")


@pytest.mark.parametrize("options", [{}, PHONE])
def test_keys_and_a_finger_reach_an_untidy_flat_place(visit, options):
    tab = visit(f"/derivation?line=3.6&my_w=1/3&my_b=0&{UNTIDY}", **options)
    if options:
        x, y = tab.centre(TANGENT)
        flat = tab.page.eval_on_selector('[data-plot="slice"]:visible .plot-area', MIDDLE)
        tab.swipe((x, y - 40), (flat, y - 40))
    else:
        tab.page.focus(TANGENT)
        for _ in range(8):
            if kind(tab) != "level":
                tab.press("ArrowRight")
    assert Fraction(tab.settle().query()["my_b"]) == (sum(Y) - Fraction(sum(X), 3)) / 5


MIDDLE = "(area) => area.getBoundingClientRect().x + area.clientWidth / 2"


def test_two_tangents_show_what_a_b_and_c_are(visit):
    tab = visit(f"/derivation?line=A&{UNTIDY}")
    for name, value in {"A": 2 * sum(x * x for x in X), "B": 2 * sum(X), "C": 10}.items():
        tab.page.select_option("select[data-setting=line]", name)
        after, before, step = (Fraction(slot(tab, each).strip("()")) for each in ("after", "before", "step"))
        assert (after - before) / step == int(slot(tab, "result")) == value
        assert tab.page.locator(".cut:visible").count() == 2
