"""Choosing columns, dropping rows, and what is ambiguous."""

from fractions import Fraction

import numpy as np
import pytest

import lsq_core as lsq


def column(cells, separator="\t", **options):
    """The samples of a table whose y column has these cells."""
    lines = [f"{i * i + 3}{separator}{cell}" for i, cell in enumerate(cells)]
    return lsq.read_table("\n".join([f"x{separator}y", *lines]), **options).samples(x=[0], y=1)


def causes(samples):
    return [(row.row, row.code.removeprefix("table.dropped_")) for row in samples.dropped]


def test_an_empty_cell_drops_its_row_and_says_so():
    samples = lsq.read_table(b"x,y\n1,1\n2,3\n3,\n4,5\n5,4").samples(x=[0], y=1)
    fit = lsq.fit_linear(samples.x, samples.y)
    assert (fit.w, fit.b) == ((Fraction("0.8"),), Fraction("0.85"))
    assert [(row.row, row.reason) for row in samples.dropped] == [(4, "“y” has no value.")]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        *((cell, "missing") for cell in ("", "NA", "n/a", ".", "NaN", "—", "#DIV/0!", "?", "无")),
        *((cell, "not_a_number") for cell in ("about 5", "inf", "1/0", "1.2.3", "5-6", "<5")),
        *((cell, "not_a_number") for cell in ("2019/20", "03/04", "12:30", "1_000", "2025-01-02")),
        *((cell, "not_a_number") for cell in ("1-Jan", "3 Feb", "4 March", "3-year")),
        *((cell, "other_unit") for cell in ("5 kg", "5%")),
    ],
)
@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_faulty_cell_is_listed(cell, cause, place):
    cells = ["7", "1", "2"]
    cells.insert(place, cell)
    samples = column(cells)
    assert samples.y == [7, 1, 2]
    assert causes(samples) == [(place + 2, cause)]


def test_only_chosen_columns_drop_rows():
    table = lsq.read_table("a,b,c\n1,,3\n4,5,6\n7,8,\n")
    assert causes(table.samples(x="a", y="c")) == [(4, "missing")]
    assert table.samples(x=["a", "B"], y="c").x == [(4, 5)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x,y\n1,900\n2,1,200\n3,950\n", [(3, "too_many_cells")]),
        ("x z y\n1 5 900\n2 7\n3 6 950\n", [(3, "too_few_cells")]),
        ("n,x,y\na,1,2\nb,3,5\nTotal,4,7\n", [(4, "total")]),
        ("n,x,y\n合计,4,7\na,1,2\nb,3,5\n", [(2, "total")]),
        ("n,x,y\na,1,2\nb,3,5\nTotal (all),4,7\n", [(4, "total")]),
        ("n,x,y\na,1,2\nb,3,5\nMin,1,2\nMax,3,5\n", [(4, "total"), (5, "total")]),
        ("n,x,y\nAnn,1,2\nBen,3,5\nMax,4,4\n", []),
        ("x,y\n1,2\n2,4\n3,6\n", []),
        ("grade,x,y\naverage,1,2\ngood,3,5\naverage,5,5\n", []),
        ("x,y\n1,2\n\nx,y\n3,5\n", [(4, "not_a_number")]),
        ("x,y\n1,2\n3,5\nNA,NA\n", [(4, "missing")]),
    ],
)
def test_rows_that_are_no_samples(text, expected):
    assert causes(lsq.read_table(text).samples(x=["x"], y="y")) == expected


@pytest.mark.parametrize(
    ("cells", "separator", "first"),
    [
        (["1,234", "2,5"], "\t", "1.234"),
        (["1,234", "0,125"], "\t", "1.234"),
        (["1,234", "2.5"], "\t", "1234"),
        (["1,234", "2,000,000"], "\t", "1234"),
        (["1,234", "1,200", "850"], "\t", "1234"),
        (["$1,234", "$2,345"], "\t", "1234"),
        (["1.234", "2.345"], "\t", "1.234"),
        (["1.234", "2.345"], ",", "1.234"),
        (["1.234", "2,5"], ";", "1234"),
        (["1.234", "2.5"], ";", "1.234"),
        (["1,23,456", "5"], "\t", "123456"),
    ],
)
def test_the_rest_of_the_column_settles_a_doubtful_mark(cells, separator, first):
    assert column(cells, separator).y[0] == Fraction(first)


def test_another_column_can_settle_it_too():
    assert lsq.read_table("x;y\n1,5;1.234\n2,5;2.345").samples().y == [1234, 2345]


@pytest.mark.parametrize(
    ("cells", "separator"),
    [
        (["1,234", "5"], "\t"),
        (['"1,234"', '"2,345"'], ","),
        (["1.234", "5"], ";"),
        (["1,234", "2,5", "2.5"], ";"),
    ],
)
def test_an_unsettled_mark_is_named_and_an_option_settles_it(cells, separator):
    with pytest.raises(lsq.InputError, match=r"“1[.,]234” in row 2 of “y”"):
        column(cells, separator)
    assert {column(cells, separator, decimal=mark).y[0] for mark in ".,"} == {1234, Fraction("1.234")}


@pytest.mark.parametrize(
    ("cells", "counts", "label"),
    [
        (["2024-03-01", "2024-02-28", "2025/2/28"], [2, 0, 366], "days since 2024-02-28"),
        (["03/04/2025", "13/04/2025"], [0, 10], "days since 2025-04-03"),
        (["03/04/2025", "3/14/2025"], [0, 10], "days since 2025-03-04"),
        (["03.04.2025", "5 Apr 2025", "April 7, 2025"], [0, 2, 4], "days since 2025-04-03"),
        (["2025年4月3日", "2025年5月3日"], [0, 30], "days since 2025-04-03"),
        (["2024Q4", "2025 Q2"], [0, 6], "months since 2024-10"),
        (["2024-11", "2025-02", "Mar 2025"], [0, 3, 4], "months since 2024-11"),
        (["2025-01-01T08:00:00+08:00", "2025-01-01 2:00 PM"], [0, 14], "hours since 2025-01-01"),
        (["10:00:01", "10:01:01.5"], [0, Fraction("60.5")], "seconds since 10:00:01"),
    ],
)
def test_dates_become_counts_with_a_stated_unit(cells, counts, label):
    samples = column(cells)
    assert samples.y == counts
    assert samples.variables[1].label == f"y ({label})"


def test_packed_dates_under_a_name_that_says_so():
    assert lsq.read_table("date,y\n20250131,1\n20250201,5").samples().x == [(0,), (1,)]


def test_a_cell_is_spelled_as_any_other_number():
    assert column(["1 1/2", "3½ ", "10²"]).y == [1.5, 3.5, 100]


def test_an_unsettled_date_is_named_and_an_option_settles_it():
    cells = ["03/04/2025", "04/04/2025"]
    with pytest.raises(lsq.InputError, match="“03/04/2025” in row 2 of “y”"):
        column(cells)
    assert column(cells, date_order="dmy").y == [0, 1]
    assert column(cells, date_order="mdy").y == [0, 31]


def test_months_as_excel_writes_them():
    samples = column(["Nov-24", "Dec-24", "Feb-25"])
    assert (samples.y, samples.variables[-1].label) == ([0, 1, 3], "y (months since 2024-11)")


def test_part_of_a_date_is_not_taken_for_a_fraction():
    with pytest.raises(lsq.InputError, match="“11/24” in row 2 of “Month”"):
        lsq.read_table("Month,y\n11/24,1\n12/24,2\n1/25,4").samples(x=0, y=1)


@pytest.mark.parametrize(("names", "counts"), [("when y", [0, 30]), ("day clock y", [0, 1])])
def test_the_header_says_whether_a_space_parts_date_from_time(names, counts):
    table = lsq.read_table(f"{names}\n2025-03-04 06:00:00 7\n2025-03-05 12:00:00 9")
    samples = table.samples(x=0, y="y")
    assert (samples.x, samples.y) == ([(count,) for count in counts], [7, 9])


def test_an_impossible_date_is_dropped():
    assert causes(column(["2025-02-27", "2025-02-30", "2025-03-01"])) == [(3, "not_a_date")]


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("n,a,b\n1,5,2\n2,3,9\n3,8,4", ([1], 2)),
        ("Student ID,a,b,year\n71,5,2,2020\n32,3,9,2020\n53,8,4,2020", ([1], 2)),
        ("1,5,2\n1,3,9\n1,8,4", ([1], 2)),
        ("a,b\n1,5\n2,3\n3,8", ([0], 1)),
        ("name,y,z,x\nA,5,2,1\nB,3,9,2\nC,8,4,3", ([3], 1)),
        ("y,x1,x2\n5,2,1\n3,9,7", ([1, 2], 0)),
        ("sales,day\n5,2025-01-01\n3,2025-01-02", ([1], 0)),
        ("max,city,tax,salary\n5,2,1,4\n3,9,7,1", ([0], 3)),
    ],
)
def test_first_guess(text, guess):
    assert lsq.read_table(text).guess() == guess


@pytest.mark.parametrize(
    "cell", ["0.1", "0.30000000000000004", "0.12345678901234567890123", "1/3", str(2**53 + 1)]
)
def test_no_digit_is_lost_on_the_way_to_a_fit(cell):
    samples = lsq.read_table(f"x,y\n0,0\n1,{cell}\n").samples()
    assert lsq.fit_linear(samples.x, samples.y).w == (Fraction(cell),)
    assert lsq.fit_line(samples.x, samples.y).w == Fraction(cell)
    assert np.asarray(samples.y, dtype=float).tolist() == [0, float(Fraction(cell))]


@pytest.mark.parametrize("form", ["{!r}", "{:.15g}", "{:.17g}"])
def test_rows_taken_from_the_samples_still_show_their_rounding(form):
    rows = [f"{x},{form.format(x / 3)},{i * i}" for i, x in enumerate([61.1, 64.3, 67.7, 70.9, 72.3])]
    samples = lsq.read_table("\n".join(["a,b,y", *rows])).samples(["a", "b"], "y")
    for x in (samples.x, list(samples.x), np.array(samples.x[:])):
        assert [found.within_rounding for found in lsq.fit_linear(x, samples.y).dependent] == [True]
