from decimal import Decimal
from fractions import Fraction
from itertools import count

import numpy as np
import pandas as pd
import pytest

import lsq_core as lsq
from lsq_core import InputError, exports, fit_line, fit_linear
from lsq_core.exact import read_columns, read_vector

TENTHS = [0.1, -0.2, 3.0]


@pytest.mark.parametrize(
    "values",
    [
        TENTHS,
        (0.1, -0.2, 3),
        iter(TENTHS),
        ["0.1", " -1/5", "3"],
        [Decimal("0.1"), "-.2", np.int8(3)],
        [Fraction(1, 10), Fraction(-1, 5), 3],
        [[0.1], [-0.2], [3]],
        [np.float32(0.1), -0.2, 3],
        *(np.array(TENTHS, dtype=kind) for kind in (np.float16, np.float32, ">f8", object, str)),
        np.array(["0.1", "-0.2", "3"], dtype=np.longdouble),
        np.array(TENTHS)[:, None],
        np.ma.array(TENTHS),
        pd.Series(TENTHS, index=[7, 5, 6]),
        pd.Series(TENTHS, dtype="Float64"),
        pd.Series(["0.1", "-0.2", "3"]),
        pd.DataFrame({"x": TENTHS}),
    ],
)
def test_every_way_of_holding_a_column(values):
    assert read_vector(values, "x") == [Fraction(1, 10), Fraction(-1, 5), 3]


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int32, np.int64, np.uint64])
def test_integers_at_the_ends_of_their_type(kind):
    ends = [np.iinfo(kind).min, np.iinfo(kind).max]
    assert read_vector(np.array(ends, dtype=kind), "x") == ends


def test_a_long_integer_among_floats_keeps_its_digits():
    assert read_vector([0.5, 2**53 + 1], "x")[1] == 2**53 + 1


def test_each_column_of_a_frame_keeps_its_type():
    frame = pd.DataFrame({"a": [2**53 + 1], "b": np.float32([0.1]), "c": [True]})
    assert [column.fractions() for column in read_columns(frame, "X")] == [
        [2**53 + 1],
        [Fraction(1, 10)],
        [1],
    ]


def test_rows_may_be_any_sequences():
    rows = (row for row in [range(2), np.array([2, 3]), iter("45")])
    assert [column.fractions() for column in read_columns(rows, "X")] == [[0, 2, 4], [1, 3, 5]]


def test_the_input_is_left_as_it_was():
    values = np.array([0.0, 1 / 3, 1e-300])
    read_vector(values, "x")
    assert values.tolist() == [0.0, 1 / 3, 1e-300]


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([], "X is empty"),
        ([[], [], []], "X is empty"),
        (np.empty((0, 2)), "X is empty"),
        ("123", "must be a sequence"),
        (5, "must be a sequence"),
        (None, "must be a sequence"),
        ({1, 2, 3}, "must be a sequence"),
        (np.ones((3, 1, 1)), "must be a sequence"),
        ([[1, 2], [3, 4], [5]], "row 1 has 2, row 3 has 1"),
        ([[1, 2], 3, [4, 5]], "row 1 has 2, row 2 has 1"),
        ([1, [2, 3], 4], "Row 2 of X: “[2, 3]” is not a number"),
        ([1, 2], "x has 2, y has 3"),
        ([1, None, 3], "Row 2 of X: “None” is not a number"),
        ([[1, 2], [3, 4], [5, "six"]], "Row 3 of x2: “six” is not a number"),
        (np.array([1, np.nan, 3]), "Row 2 of X: “NaN” is not a finite number"),
        (np.float32([1, 2, np.inf]), "Row 3 of X: “Infinity” is not a finite number"),
        (np.ma.array([1, 2, 3], mask=[0, 1, 0]), "Row 2 of X: “masked” is not a number"),
        (pd.Series([1, None, 3], dtype="Int64"), "Row 2 of X"),
        (np.array([1, 2, 3], dtype="datetime64[ns]"), "Row 1 of X"),
        (np.array([1, 2, 3j]), "is not a number"),
        (["1", "2", "1e999999999"], "Row 3 of X: “1e999999999” is out of range"),
        (["1", "2", "1/0"], "Row 3 of X: “1/0” divides by zero"),
        (["1", "2", "1" * 41], "more than 40 digits"),
        ([1, 0.5, 10**700], "Row 3 of X: the number needs more than 700 digits"),
        ([1, 2, 10**700], "more than 700 digits"),
        (count(), "more than 100000 rows"),
        (np.zeros(100_001), "more than 100000 rows"),
        (np.zeros((3, 21)), "more than 20 features"),
        ([count(), count(), count()], "more than 20 features"),
        ([Fraction(1, k) for k in range(1, 20_000)], "Over a common denominator"),
        ([[Fraction(1, 3**1000), Fraction(1, 7**500)]] * 3, "Over a common denominator"),
    ],
)
def test_bad_input_is_named(X, message):
    with pytest.raises(InputError) as caught:
        fit_linear(X, [1, 2, 3])
    assert message in str(caught.value)


def test_a_line_takes_one_column():
    with pytest.raises(InputError, match="x must be a single column, but it has 2"):
        fit_line([[1, 2], [3, 4]], [1, 2])


@pytest.mark.parametrize(
    "use",
    [
        lsq.fit_line,
        lsq.fit_linear,
        lsq.descend,
        lambda x, y: lsq.fit_linear(x.to_frame(), y.to_frame()),
        lambda x, y: exports.data_csv("xy", x, y),
        lambda x, y: exports.numpy_script("xy", x, y),
    ],
)
@pytest.mark.parametrize("index", [[0, 2, 1], [0, 5, 6], [0, "1", "2"], [0, None, 2]])
def test_pandas_objects_whose_indexes_differ_are_refused(use, index):
    x, y = pd.Series([1, 2, 3]), pd.Series([2, 6, 4], index=index)
    with pytest.raises(InputError, match=r"different pandas indexes, first at position 2.*align"):
        use(x, y)
    use(x.set_axis(y.index), y)


def test_an_index_on_one_side_only_or_of_another_type_is_no_conflict():
    x = pd.Series([1, 2, 3])
    assert lsq.fit_line(x, pd.Series([2, 4, 6], index=[0.0, 1.0, 2.0])).w == 2
    assert lsq.fit_line(x[::-1], [2, 4, 6]).w == -2


def test_rows_that_are_series_must_list_their_features_in_one_order():
    rows = [pd.Series({"a": 1, "b": 2}), pd.Series({"b": 3, "a": 5})]
    with pytest.raises(InputError, match=r"X\[0\] and X\[1\] have different pandas indexes"):
        lsq.fit_linear(rows, [1, 2])
