from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

from lsq_core import InputError, descend, fit_line, fit_linear, fit_log_linear

X, Y = [-1, 0, 2, 3, 7], [3, -2, 4, 1, 9]
ROWS, LABELS = [[0, 0, 0], [1, 1, 0], [1, 0, 1], [0, 1, 1]], [1, 2, 6, 3]


@pytest.mark.parametrize("fit", [fit_line, fit_linear])
def test_one_x_gives_a_number_and_many_give_a_list(fit):
    line, expected = fit(X, Y), (95 * F(1, 10) + 82) / 97
    for one in (0.1, "0.1", F(1, 10), np.float32(0.1), np.array(0.1)):
        assert line.predict(one) == expected
    for many in ([0.1], [[0.1]], np.array([0.1]), pd.Series([0.1]), iter([0.1])):
        assert line.predict(many) == [expected]
    assert sum((y - f) ** 2 for y, f in zip(Y, line.predict(X), strict=True)) == line.sse


def test_a_row_is_one_sample_and_rows_are_many():
    fit = fit_linear(ROWS, LABELS)
    assert (fit.predict([0, 0, 1]), fit.predict([[0, 0, 1]]), fit.predict(np.array(ROWS))) == (4, [4], LABELS)
    for wrong, count in [(5, 1), ([1, 2], 2), ([[1, 2, 3, 4]], 4), ([[1], [2], [3]], 1)]:
        with pytest.raises(InputError, match=f"is 3 in the fit, but {count} in"):
            fit.predict(wrong)


@pytest.mark.parametrize("fit", [fit_linear, fit_log_linear])
def test_named_columns_cannot_be_swapped_unnoticed(fit):
    frame = pd.DataFrame(ROWS, columns=["area", "rooms", "age"])
    fitted = fit(frame, LABELS)
    assert [*fitted.predict(frame), fitted.predict(frame.iloc[2])] == pytest.approx([*LABELS, 6])
    for swapped in (frame[["age", "rooms", "area"]], frame.iloc[2][::-1]):
        with pytest.raises(InputError, match="area, rooms, age, in that order"):
            fitted.predict(swapped)


def test_lines_that_are_equally_good_agree_only_at_their_one_x():
    assert fit_line([0.1] * 3, [1, 2, 4]).predict([0.1, 1]) == [F(7, 3), None]


def test_descent_predicts_with_its_last_iterate():
    assert descend([0, 1, 2, 3, 4], [1, 4, 5, 4, 6], steps=1).predict(10) == pytest.approx(20.8)
    assert descend(ROWS, LABELS, steps=2000).predict(ROWS) == pytest.approx(LABELS)


def test_a_bad_x_is_named():
    with pytest.raises(InputError, match="two"):
        fit_line(X, Y).predict([1, "two"])


def test_a_descent_too_refuses_features_in_another_order():
    run = descend(pd.DataFrame({"a": [1, 2, 3], "r": [3, 1, 4]}), [5, 4, 11], standardise=True)
    assert run.predict(pd.DataFrame({"a": [10], "r": [1]})) == [run.predict([10, 1])]
    with pytest.raises(InputError, match="r, a"):
        run.predict(pd.DataFrame({"r": [1], "a": [10]}))
