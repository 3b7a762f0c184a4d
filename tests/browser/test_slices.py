"""Slices of the loss: the tangent, the turning slice and descent along one."""

from fractions import Fraction

import numpy as np
import pytest

from tests.browser.driver import PHONE

TANGENT = '[data-plot="slice"]:visible .handle'
TURN = '[data-plot="turn"]:visible .handle'
MIDDLE = "(area) => area.getBoundingClientRect().x + area.clientWidth / 2"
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


def test_two_tangents_show_what_a_b_and_c_are(visit):
    tab = visit(f"/derivation?line=A&{UNTIDY}")
    for name, value in {"A": 2 * sum(x * x for x in X), "B": 2 * sum(X), "C": 10}.items():
        tab.page.select_option("select[data-setting=line]", name)
        after, before, step = (Fraction(slot(tab, each).strip("()")) for each in ("after", "before", "step"))
        assert (after - before) / step == int(slot(tab, "result")) == value
        assert tab.page.locator(".cut:visible").count() == 2


def curvature(tab, place=0):
    return float(
        tab.page.locator('[data-plot="turn"]:visible .cut text').nth(place).text_content().replace("−", "-")
    )


def test_the_turning_slice_runs_between_the_eigenvalues_and_is_level_only_in_a_trough(visit):
    tab = visit(f"/convexity?{UNTIDY}")
    hessian = np.array([[2 * sum(x * x for x in X), 2 * sum(X)], [2 * sum(X), 10]])
    least, greatest = np.linalg.eigvalsh(hessian)
    assert curvature(tab) == pytest.approx(least, 1e-3)
    assert float(slot(tab, "dataGreatest")) == pytest.approx(greatest, 1e-3)
    face, flattest = tab.page.get_attribute(".cut-face", "d"), tab.centre(TURN)
    tab.drag(TURN, tab.pixel(40, 50, plot="turn")).settle()
    angle = np.radians(float(tab.query()["angle"]))
    direction = np.array([np.cos(angle), np.sin(angle)])
    assert curvature(tab) == pytest.approx(direction @ hessian @ direction, 1e-3)
    assert tab.page.get_attribute(".cut-face", "d") != face
    assert "angle" not in tab.drag(TURN, flattest).settle().query()

    tab.page.click("[data-action=squeeze]")
    tab.page.wait_for_selector('[data-readout="det"][data-value="0"]')
    assert curvature(tab.settle()) == 0
    assert curvature(tab, place=1) == -3  # the free quadratic opens as a saddle


def test_contours_have_tidy_values_that_last_through_a_drag(visit):
    tab = visit("/")
    values = tab.page.locator('[data-plot="plane"] .level-value')
    before = set(values.all_text_contents()) - {""}
    assert {"10", "20", "50", "100"} <= before
    tab.drag_point(2, 2, 6, release=False)
    assert {"10", "20", "50", "100"} <= set(values.all_text_contents())
    tab.page.mouse.up()


@pytest.mark.parametrize(
    ("rate", "status"), [("1/126", "converged"), ("0.0155", "running"), ("0.016", "diverging")]
)
def test_descent_in_w_alone_has_the_parabolas_own_bound(visit, rate, status):
    # A = 126, so the bound is 0.01587. For w and b together it is 0.01538.
    tab = visit(f"/descent?only_w=1&b0=1&step=3&rate={rate}&{UNTIDY}")
    w = 0
    for _ in range(3):
        w -= Fraction(rate) * sum(2 * (w * x + 1 - y) * x for x, y in zip(X, Y, strict=True))
    assert (tab.value("w"), tab.value("b")) == (pytest.approx(w), 1)
    assert tab.value("loss") == pytest.approx(sum((w * x + 1 - y) ** 2 for x, y in zip(X, Y, strict=True)))
    assert tab.page.get_attribute(".remark[data-status]:visible", "data-status") == status
    assert "0.01587" in tab.text("[data-landmark=bound]")
    assert "Only by luck" not in tab.text(".remark[data-status]:visible")
    assert (kind(tab) == "level") == (status == "converged")
    tab.drag(TANGENT, tab.pixel(1, 100, plot="slice")).settle()
    assert (tab.value("step"), tab.value("w")) == (0, pytest.approx(1, abs=0.2))
