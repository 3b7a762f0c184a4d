"""Using the line on the Fit page: a new x, and samples that it has not seen."""

import re

import numpy as np
import pytest

import lsq_ui as ui
from tests.browser.driver import PHONE

X, Y = np.array([-1, 0, 2, 3, 7]), np.array([3, -2, 4, 1, 9])


@pytest.fixture
def saved(visit, tmp_path):
    def open_board(options=None, **view):
        ui.board("fit", side="predict", **view).save(tmp_path / "fit.html")
        return visit((tmp_path / "fit.html").as_uri(), **options or {})

    return open_board


def numbers(tab):
    return [tab.value(name) for name in ("w", "b", "rmse", "heldRmse")]


def expected(x, y, held):
    line = np.polyfit(np.delete(x, held), np.delete(y, held), 1)
    squares = (np.polyval(line, x) - y) ** 2
    return pytest.approx([*line, np.delete(squares, held).mean() ** 0.5, squares[held].mean() ** 0.5])


def held_out(tab):
    return [int(each.get_attribute("data-point")) for each in tab.page.locator(".held-out").all()]


def test_an_x_is_dragged_or_typed_and_flagged_outside_the_fitted_samples(saved):
    tab = saved()
    flag, answer = tab.page.get_by_text("Outside the data"), tab.page.locator("[data-slot=predicted]")
    assert (answer.text_content(), flag.is_visible()) == ("7", True)
    tab.drag(".asker", tab.pixel(1.5, 0))
    assert (answer.text_content(), flag.is_visible()) == ("3.5", False)
    for typed, result, outside in [("-100", "−98", True), ("0", "2", False)]:
        tab.page.fill("[data-setting=predict]", typed)
        tab.press("Enter")
        assert (answer.text_content(), flag.is_visible()) == (result, outside)
    tab.page.fill("[data-setting=predict]", "1/2")
    tab.press("Enter").page.click('[data-point="0"]')
    assert numbers(tab) == [0.5, 3.5, pytest.approx(0.375**0.5), 2.5]
    assert flag.is_visible()


def test_held_samples_stay_the_same_samples_through_edits_undo_and_the_link(visit):
    tab = visit("/?x=-1,0,2,3,7&y=3,-2,4,1,9&side=predict")
    tab.page.click('[data-point="1"]')
    tab.page.focus('[data-point="3"]')
    assert tab.press("Enter").query()["held"] == "2,4"
    assert numbers(tab) == expected(X, Y, [1, 3])
    assert numbers(tab.drag_point(3, 3, 5)) == expected(X, [3, -2, 4, 5, 9], [1, 3])
    tab.press("Control+z").page.focus('[data-point="0"]')
    assert held_out(tab.press("Delete")) == [0, 2]
    assert numbers(tab.reload()) == expected(X[1:], Y[1:], [0, 2])
    tab.page.click("[data-tool=add]")
    assert held_out(tab) == [0, 2]
    tab.page.click("[data-tool=reset]")
    assert held_out(tab) == [1, 3]
    tab.page.focus('[data-point="1"]')
    assert held_out(tab.press("Delete")) == [2]
    assert held_out(tab.press("Control+z")) == [1, 3]

    tab.page.click("[data-setting=side][value=table]")
    assert tab.page.locator(".sums tbody td:first-child").all_text_contents() == ["1", "3", "5"]
    tab.page.click('[data-point="0"]')
    assert held_out(tab) == [1, 3]
    assert tab.go("convexity").value("det") == 776
    tab.go("fit").page.get_by_role("button", name="Put back 2").click()
    assert "held" not in tab.query() and tab.value("w") == pytest.approx(95 / 97)


def test_the_code_prints_the_fit_on_screen_without_the_held_samples(visit, capsys):
    tab = visit("/?x=-1,0,2,3,7&y=3,-2,4,1,9&side=predict&held=2,5")
    tab.page.get_by_role("button", name="Show the code").first.click()
    exec(tab.text("[data-testid=stCode] code"), {})
    printed = [float(number) for number in re.findall(r"-?\d+\.\d*(?:e-?\d+)?", capsys.readouterr().out)]
    assert printed == pytest.approx([tab.value(name) for name in ("w", "b", "loss")])
    assert printed[:2] == pytest.approx(np.polyfit(np.delete(X, [1, 4]), np.delete(Y, [1, 4]), 1))


def test_a_tap_holds_a_sample_out_and_all_of_them_may_go(saved):
    tab = saved(PHONE, x=[0, 3], y=[1, 4])
    for index in (0, 1):
        tab.page.tap(f'[data-point="{index}"]')
    assert (held_out(tab), numbers(tab)) == ([0, 1], [None] * 4)
