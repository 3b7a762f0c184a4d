"""What `lsq_ui.board` takes as data."""

import numpy as np
import pandas as pd
import pytest

import lsq_ui
from lsq_core import InputError

TABLE = pd.DataFrame({"area": [50.5, 70, 90], "rooms": [1, 2, 4], "price": [0.1, 0.2, 0.4]})


@pytest.mark.parametrize(
    ("given", "columns", "names"),
    [
        ({"x": np.arange(3), "y": np.float32([0.1, 0.2, 0.4])}, ("0,1,2",), ("", "")),
        ({"x": (value for value in range(3)), "y": ["0.1", "1/5", 0.4]}, ("0,1,2",), ("", "")),
        ({"x": "0,1,2", "y": "0.1,0.2,0.4"}, ("0,1,2",), ("", "")),
        ({"x": TABLE.area, "y": TABLE.price, "yname": "cost"}, ("50.5,70,90",), ("area", "cost")),
        ({"X": TABLE[["area", "rooms"]], "y": TABLE.price}, ("50.5,70,90", "1,2,4"), tuple(TABLE)),
        ({"x": TABLE.to_numpy()[:, :2], "y": TABLE.price}, ("50.5,70,90", "1,2,4"), ("", "", "price")),
        ({"x": [0, 1, 2], "x2": TABLE.rooms, "y": TABLE.price}, ("0,1,2", "1,2,4"), ("", "rooms", "price")),
    ],
)
def test_arrays_series_and_tables_are_read_exactly(given, columns, names):
    data = lsq_ui.board("fit", **given).data
    assert (data.columns, data.names) == ((*columns, "0.1,0.2,0.4"), names)


def test_a_board_may_start_with_no_samples():
    assert (
        lsq_ui.board("fit", x=[], y=[]).data.m
        == lsq_ui.board("fit", x=np.empty(0), y=np.empty(0)).data.m
        == 0
    )


@pytest.mark.parametrize(
    ("page", "given", "said"),
    [
        ("fit", {"x": [1, 2]}, "no values for y"),
        ("fit", {"x": [1, 2], "y": [1]}, "2 values of x but 1 of y"),
        ("fit", {"x": [1, np.nan], "y": [1, 2]}, "(?i)row 2"),
        ("fit", {"x": 3, "y": [1]}, "x must be a sequence"),
        ("fit", {"x": [[1, 2], [3]], "y": [1, 2]}, "rows of x differ"),
        ("fit", {"x": [1, 2], "y": [[1, 2], [3, 4]]}, "y must be a single column"),
        ("fit", {"x": TABLE.area, "y": TABLE.price[::-1]}, "different pandas indexes"),
        ("fit", {"x": [1], "x2": TABLE.rooms[:1], "y": TABLE.price[1:2]}, "different pandas indexes"),
        ("fit", {"x": [1], "X": [1], "y": [1]}, "features once"),
        ("fit", {"x": [[1, 2]], "x2": [1], "y": [1]}, "features once"),
        ("fit", {"x": np.ones((2, 21)), "y": [1, 2]}, "more than 20 features"),
        ("fit", {"side": "left"}, "plane, bowl, table"),
        ("fit", {"mien": True}, "Did you mean mine"),
        ("fit", {"lang": "fr"}, "en, zh"),
        ("fitt", {}, "There are: fit, derivation"),
        ("data", {}, "needs the whole lab"),
    ],
)
def test_bad_input_is_refused_by_its_cause(page, given, said):
    with pytest.raises((InputError, lsq_ui.BoardError), match=said):
        lsq_ui.board(page, **given)
