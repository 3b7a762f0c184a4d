"""What the file settles is read. What it leaves open is asked, and each choice gives its own reading."""

import pickle
from fractions import Fraction

import pytest

import lsq_core as lsq
from lsq_ui.catalogue import texts_in


def lines(text):
    return text.replace("⏎", "\n") + "\n"


def xs(samples):
    return [row[0] for row in samples.x]


def first_column(cells, name="when"):
    rows = (f"{cell}\t{i * i + 3}" for i, cell in enumerate(cells))
    return lsq.read_table("\n".join([f"{name}\ty", *rows]))


def answers(table, x=None, y=None):
    """By choice, the table that it leads to."""
    with pytest.raises(lsq.InputError) as caught:
        table.samples(x, y)
    error = pickle.loads(pickle.dumps(caught.value))
    assert f"“{error.details['value']}”" in str(error) and str(error.details["row"]) in str(error)
    for choice in error.choices:
        assert f"{next(iter(choice.options))}=" in str(error)
        assert texts_in("zh")(f"error.{choice.code}") and texts_in("zh").error(error)
    return {c.code.removeprefix("table.choice_"): table.with_options(**c.options) for c in error.choices}


@pytest.mark.parametrize(
    ("text", "columns", "y", "dropped"),
    [
        ("area,2557,2558⏎A,10,12⏎B,20,23⏎C,30,31", ("area", "2557", "2558"), [12, 23, 31], []),
        ("n,2015,rank⏎A,600,1⏎B,2100,3⏎C,9000,2", ("n", "2015", "rank"), [1, 3, 2], []),
        ("n,10 mg,20 mg⏎A,10,12⏎B,11,13", ("n", "10 mg", "20 mg"), [12, 13], []),
        ("Name Hours Score⏎Ann ill away⏎Bo 2 60⏎Cy 3 70", ("Name", "Hours", "Score"), [60, 70], [2]),
        ("Spring test⏎1 2⏎2 4⏎3 7", None, [2, 4, 7], []),
        ("5,6⏎7,4⏎8,9⏎12,7", None, [6, 4, 9, 7], []),
        (",1,2⏎,2,4⏎,3,7", None, [2, 4, 7], []),
        ("Results of tests⏎1 5 2⏎2 3 4⏎3 8 7", None, [2, 4, 7], []),
        ("g = 9.81⏎L = 0.5⏎⏎1 2⏎2 4⏎3 7", None, [2, 4, 7], []),
        ("B0 1.5 0.2⏎⏎Data: t d⏎1 2⏎2 4⏎3 7", ("t", "d"), [2, 4, 7], []),
        ("n,x,y⏎A,1,5⏎B,2,4⏎C,4,3⏎Mean,2.33,4⏎SD,1.5,1", ("n", "x", "y"), [5, 4, 3], [5, 6]),
        ("2019,2020⏎5,6⏎7,9⏎8,8", ("2019", "2020"), [6, 9, 8], []),
        ("'10,'20⏎11,19⏎7,29⏎8,8", ("10", "20"), [19, 29, 8], []),
        ("city,2020-01-01,2020-02-01⏎A,1,2⏎B,3,5⏎C,4,4", ("city", "2020-01-01", "2020-02-01"), [2, 5, 4], []),
        ("0 1⏎1 3⏎2 5⏎3 8", None, [1, 3, 5, 8], []),
        ("(0,1), (1,3), (2,5), (3,8)", None, [1, 3, 5, 8], []),
        ("0,1,2,3⏎1,3,5,8", None, [1, 3, 5, 8], []),
        ("1,2⏎2,4⏎3,6", None, [2, 4, 6], []),
        ("Height Weight⏎1 2⏎2 4⏎3 7", ("Height", "Weight"), [2, 4, 7], []),
        ("height vs weight⏎1 5 2⏎2 3 4⏎3 8 7", None, [2, 4, 7], []),
        ("t,d⏎1,2⏎⏎2,4⏎3,7⏎4,9", ("t", "d"), [2, 4, 7, 9], []),
        ("a,b,,⏎1,2,slope,2.5⏎2,4,intercept,-0.67⏎3,7,,", ("a", "b", "", ""), [2, 4, 7], []),
        (
            "x,y⏎1.24,5.31⏎2.13,4.42⏎4.31,1.24⏎3.4,2.2⏎11,13",
            ("x", "y"),
            [Fraction(y) for y in ("5.31", "4.42", "1.24", "2.2", 13)],
            [],
        ),
        ("n,x,y⏎A,12,53⏎B,21,44⏎C,43,12⏎D,34,22⏎E,114,127", ("n", "x", "y"), [53, 44, 12, 22, 127], []),
        ("1990,2001⏎1991,2003⏎1995,2004⏎1996,2009", None, [2001, 2003, 2004, 2009], []),
        ("Name,Hours,Score⏎Ann,absent,absent⏎Bo,2,60⏎Cy,3,70", ("Name", "Hours", "Score"), [60, 70], [2]),
        (
            "Name,Hours,Score⏎Ann,ill,away⏎Bo,2,60⏎Cy,3,70⏎Di,ill,ill",
            ("Name", "Hours", "Score"),
            [60, 70],
            [2, 5],
        ),
        ("Hours,Score⏎ill,ill⏎2,60⏎3,70", ("Hours", "Score"), [60, 70], [2]),
        ("Hours,Score⏎<1,<5⏎2,60⏎3,70", ("Hours", "Score"), [60, 70], [2]),
        ("<1,2⏎2,4⏎3,7⏎4,8", None, [4, 7, 8], [1]),
        ("<1,<2⏎2,4⏎3,7⏎4,8", None, [4, 7, 8], [1]),
        ("Ann,ill,65⏎Bo,2,60⏎Cy,3,70⏎Di,5,75", None, [60, 70, 75], [1]),
        (
            "# date average flag⏎2001 1 2001.04 370.5⏎2001 2 2001.13 371⏎2001 3 2001.21 372",
            None,
            [370.5, 371, 372],
            [],
        ),
        ("# Spring data⏎# taken on a cold day⏎1 2⏎2 4⏎3 7", None, [2, 4, 7], []),
        ("# Measured by Ann⏎1 5 2⏎2 3 4⏎3 8 7", None, [2, 4, 7], []),
        ("# one, two⏎t,d⏎1,2⏎# 9,9⏎2,4⏎3,7", ("t", "d"), [2, 4, 7], [4]),
        ("# t,d⏎1,2⏎2,4⏎3,7", ("t", "d"), [2, 4, 7], []),
        ("%  t   d⏎1 2⏎2 4⏎3 7", ("t", "d"), [2, 4, 7], []),
        ("# of rooms,price⏎1,2⏎2,4⏎3,7", ("# of rooms", "price"), [2, 4, 7], []),
        ("# rooms,price⏎1,2⏎2,4⏎3,7", ("rooms", "price"), [2, 4, 7], []),
        ("g,L⏎9.81,0.5⏎⏎t,d⏎1,2⏎2,4⏎3,7", ("t", "d"), [2, 4, 7], []),
        ("1,5 kg⏎2,6⏎3,7⏎4,9", None, [6, 7, 9], [1]),
        ("mass,2⏎length,3⏎k,7⏎⏎t,d⏎1,2⏎2,4", ("t", "d"), [2, 4], []),
        ("Spring test⏎⏎Points: 3⏎⏎Data: y x⏎2.5 1⏎3.5 2⏎6 3", ("y", "x"), [2.5, 3.5, 6], []),
        ("Mass: 2⏎Points: 3⏎t d⏎1 2⏎2 4⏎3 7", ("t", "d"), [2, 4, 7], []),
        ("x,y⏎0,0⏎10,2⏎20,4⏎30,6⏎40,8⏎100,20", ("x", "y"), [0, 2, 4, 6, 8, 20], []),
        ("n,x,y⏎Ann,1,2⏎Bo,3,5⏎Max,2,4⏎Min,5,1", ("n", "x", "y"), [2, 5, 4, 1], []),
        ("n,x,y⏎A,1,2⏎B,2,4⏎C,3,6", ("n", "x", "y"), [2, 4, 6], []),
        ("地区,x,y⏎全国,7,10⏎甲,1,5⏎乙,2,4⏎丙,4,1", ("地区", "x", "y"), [5, 4, 1], [2]),
        ("n,x,y⏎A,1,5⏎B,2,4⏎C,4,3⏎World,7,4", ("n", "x", "y"), [5, 4, 3], [5]),
        ("n,x,y⏎A,1,5⏎B,2,4⏎C,4,1⏎合計,7,10⏎平均,2.33,3.33", ("n", "x", "y"), [5, 4, 1], [5, 6]),
        (
            "n,x,y⏎A,1,5⏎B,2,4⏎小计,3,9⏎C,4,1⏎D,1,1⏎小计,5,2⏎总计,8,11",
            ("n", "x", "y"),
            [5, 4, 1, 1],
            [4, 7, 8],
        ),
        ("x,y⏎1,yes⏎2,No⏎4,YES⏎5,?", ("x", "y"), [1, 0, 1], [5]),
        ("n,x,y⏎\x1b[31mA\x1b[0m,1,2⏎B,2,5⏎C,4,4", ("n", "x", "y"), [2, 5, 4], []),
        ("n,x,y⏎A,1,2⏎B\x00,2,5⏎C,4,4", ("n", "x", "y"), [2, 5, 4], []),
    ],
)
def test_what_the_file_settles(text, columns, y, dropped):
    table = lsq.read_table(lines(text).encode())
    samples = table.samples()
    assert table.headings == (columns or ("",) * len(table.columns))
    assert (samples.y, [row.row for row in samples.dropped]) == (y, dropped)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("0,1⏎5.5,30⏎6.5,28⏎7.5,27⏎8.5,24", {"names": [30, 28, 27, 24], "sample": [1, 30, 28, 27, 24]}),
        ("0,1⏎5,3⏎2,8⏎7,4", {"names": [3, 8, 4], "sample": [1, 3, 8, 4]}),
        ("n,100,200⏎A,1,2⏎B,2,4⏎C,3,5", {"names": [2, 4, 5], "sample": [200, 2, 4, 5]}),
        ("n,2019,2020⏎A,1900,1500⏎B,2500,2700", {"names": [1500, 2700], "sample": [2020, 1500, 2700]}),
        ("n,113,114⏎A,10,12⏎B,20,23⏎C,45,41", {"names": [12, 23, 41], "sample": [114, 12, 23, 41]}),
        ("0,1⏎0.5,0.25⏎0.7,1.5", {"names": [0.25, 1.5], "sample": [1, 0.25, 1.5]}),
        ("area,5,6⏎A,4,7⏎B,6,8⏎C,5,5", {"names": [7, 8, 5], "sample": [6, 7, 8, 5]}),
        ("Dose,0.5,1⏎A,40,70⏎B,60,80", {"names": [70, 80], "sample": [1, 70, 80]}),
        ("0,1⏎1,3⏎2,5⏎3,8", {"names": [3, 5, 8], "sample": [1, 3, 5, 8]}),
        ("0\t1\t2⏎1\t2\t3⏎2\t3\t5⏎3\t5\t6", {"names": [3, 5, 6], "sample": [2, 3, 5, 6]}),
        ("2,0⏎7,30⏎8,28⏎9,27", {"names": [30, 28, 27], "sample": [0, 30, 28, 27]}),
        ("n,700,700⏎A,10,12⏎B,20,23⏎C,30,31", {"names": [12, 23, 31], "sample": [700, 12, 23, 31]}),
        ("g,L⏎9,1⏎⏎1,2⏎2,4⏎3,7", {"one_table": [1, 2, 4, 7], "longer_table": [2, 4, 7]}),
        (
            "n,x,y⏎A,1.2,5.5⏎B,2.1,4.5⏎C,4.4,1.25⏎D,3.4,2⏎Asia,11,13",
            {"drop": [5.5, 4.5, 1.25, 2], "keep": [5.5, 4.5, 1.25, 2, 13]},
        ),
        (
            "n,x,y⏎Asia,1100,1300⏎A,124,531⏎B,213,442⏎C,431,124⏎D,340,220",
            {"drop": [531, 442, 124, 220], "keep": [1300, 531, 442, 124, 220]},
        ),
        (
            "n,x,y⏎A,12,53⏎B,21,44⏎C,43,12⏎D,34,22⏎Asia,111,130",
            {"drop": [53, 44, 12, 22], "keep": [53, 44, 12, 22, 130]},
        ),
        ("n,x,y⏎全班,2.3,3.5⏎A,1,5⏎B,2,4⏎C,4,1⏎D,2,4", {"drop": [5, 4, 1, 4], "keep": [3.5, 5, 4, 1, 4]}),
        (
            "n,x,y⏎A,1,5⏎B,2,4⏎Asia,3,9⏎C,4,1⏎D,6,2⏎Europe,10,3",
            {"drop": [5, 4, 1, 2], "keep": [5, 4, 9, 1, 2, 3]},
        ),
        (
            "n,x,y⏎华北,3,9⏎A,1,5⏎B,2,4⏎东北,10,3⏎C,4,1⏎D,6,2",
            {"drop": [5, 4, 1, 2], "keep": [9, 5, 4, 3, 1, 2]},
        ),
        ("0,1⏎0,3⏎1,5⏎2,8", {"names": [3, 5, 8], "sample": [1, 3, 5, 8]}),
        ("0,1⏎1,900⏎2,950⏎3,980", {"names": [900, 950, 980], "sample": [1, 900, 950, 980]}),
        ("n,x,y⏎A,1,5⏎B,2,4⏎C,4,1⏎D,5,2⏎Peru,12,3", {"drop": [5, 4, 1, 2], "keep": [5, 4, 1, 2, 3]}),
        ("n,x,y⏎A,1,5⏎B,2,4⏎World total,9,2", {"drop": [5, 4], "keep": [5, 4, 2]}),
        ("1,1⏎t,d⏎1,2⏎2,4", {"drop": [1, 2, 4], "longer_table": [2, 4]}),
        ("g,L,m⏎9,1,5⏎t,d⏎1,2⏎2,4⏎3,7", {"drop": [1, 2, 4, 7], "longer_table": [2, 4, 7]}),
        ("g,L⏎9,1⏎t,d⏎1,2⏎2,4⏎3,7", {"drop": [1, 2, 4, 7], "longer_table": [2, 4, 7]}),
        ("n,x,y⏎A,1,5⏎B,2,4⏎C,4,3⏎Promedio,2.33,4", {"drop": [5, 4, 3], "keep": [5, 4, 3, 4]}),
        ("g,L⏎9,1⏎8,2⏎⏎t,d⏎1,2⏎2,4⏎3,7", {"first_table": [1, 2], "longer_table": [2, 4, 7]}),
        ("firm,x,y⏎BP,1,2⏎Eni,3,5⏎Total,2,9", {"drop": [2, 5], "keep": [2, 5, 9]}),
        ("n,x,y⏎Ann,1,2⏎Bo,3,5⏎Max,3,5", {"drop": [2, 5], "keep": [2, 5, 5]}),
        ("n,x,y⏎A,1,5⏎Asia,7,10⏎B,2,4⏎C,4,1", {"drop": [5, 4, 1], "keep": [5, 10, 4, 1]}),
        ("id,x,y⏎1,1,5⏎2,2,4⏎3,4,1⏎,7,10", {"drop": [5, 4, 1], "keep": [5, 4, 1, 10]}),
        ("x,y⏎1,2.5 ± 0.1⏎2,3.5±0.2", {"number": [2.5, 3.5]}),
        ("x,y⏎1,1.5k⏎2,2⏎3,2.5", {"scaled": [1500, 2, 2.5], "number": [1.5, 2, 2.5], "usual_unit": [2, 2.5]}),
        ("x,y⏎1,5 kg⏎2,6⏎3,7", {"number": [5, 6, 7], "usual_unit": [6, 7]}),
    ],
)
def test_what_it_leaves_open(text, readings):
    found = answers(lsq.read_table(lines(text)))
    assert {name: list(table.samples().y) for name, table in found.items()} == readings


@pytest.mark.parametrize(
    ("name", "cells", "counts", "unit"),
    [
        ("season", "2019/2020, 2020/2021, 2022/2023", [0, 1, 3], "years since 2019"),
        ("season", "2009-10, 2010-11, 2011-12", [0, 1, 2], "years since 2009"),
        ("season", "1998/99, 1999/00, 2001–02", [0, 1, 3], "years since 1998"),
        ("t", "98/99, 99/00, 01/02", [0, 1, 3], "years since 1998"),
        ("time", "100, 200, 300", [100, 200, 300], ""),
        ("hours", "5, 7, 2, 3", [5, 7, 2, 3], ""),
        ("t", "1月, 2月, 4月", [1, 2, 4], "月"),
        ("t", "2025-01-01T00:00-03:30, 2025-01-01T04:30Z", [0, 1], "hours since 2025-01-01 03:30:00"),
        ("t", "2009-09, 2009-10, 2010-01", [0, 1, 4], "months since 2009-09"),
        ("month", "202311, 202312, 202402", [0, 1, 3], "months since 2023-11"),
        ("t", "Nov-68, Dec-68, Feb-69", [0, 1, 3], "months since 1968-11"),
        ("t", "Nov-99, Dec-99, Feb-00", [0, 1, 3], "months since 1999-11"),
        ("t", "12/31/49, 1/1/50", [0, 1], "days since 1949-12-31"),
        ("t", "Q3 2023, Q4 2023, 1Q24, 2024年第二季度", [0, 3, 6, 9], "months since 2023-07"),
        ("t", "2023-W52, 2024-W01", [0, 7], "days since 2023-12-25"),
        ("t", "10:05, 10:20, 11:00", [0, 15, 55], "minutes since 10:05:00"),
        ("t", "25:30, 26:10", [1530, 1570], "seconds since 00:00:00"),
        ("t", "24:30, 1:20:10", [1470, 4810], "seconds since 00:00:00"),
        ("t", "0 days 06:00:00, 1 days 18:00:00", [0, 36], "hours since 06:00:00"),
        ("t", "3月1日, 3月8日, 4月1日", [0, 7, 31], "days since 03-01"),
        ("t", "1-Mar, 8 Mar, Apr 1st", [0, 7, 31], "days since 03-01"),
        ("Week of", "3/1, 3/8, 3/15", [0, 7, 14], "days since 03-01"),
        ("Month", "11/24, 12/24, 1/25, 2/35", [0, 1, 2, 123], "months since 2024-11"),
        ("dose", "1/2, 1/4, 3/4", [0.5, 0.25, 0.75], ""),
        ("sales", "800, 950, 1.2k, 1.5k", [800, 950, 1200, 1500], ""),
        ("sales", "8000, 9500, 1.2万, 1.5亿", [8000, 9500, 12000, 150_000_000], ""),
        ("sales", "8000元, 1.2万元", [8000, 12000], "元"),
        ("sales", "$950, $1.2K, $3M", [950, 1200, 3_000_000], "$"),
        ("sales", "900万, 1.2亿", [900, 12000], "万"),
        ("sales", "1.5k, 2k", [1.5, 2], "k"),
        ("sales", "800k, 1.2m, 2 billion", [800, 1200, 2_000_000], "k"),
        ("week", "202351, 202352, 202401", [0, 7, 14], "days since 2023-12-18"),
        ("date", "231130, 231201", [0, 1], "days since 2023-11-30"),
        ("quarter", "2023-3, 2023-4", [0, 3], "months since 2023-07"),
        ("t", "2023H2, 2024H1", [0, 6], "months since 2023-07"),
        ("t", "11 am, 12 pm, 2pm", [0, 1, 3], "hours since 11:00:00"),
        ("t", "2023.5, 2024.5, 2025.5", [2023.5, 2024.5, 2025.5], ""),
        ("room", "101, 102, 103, 201, 202", [101, 102, 103, 201, 202], ""),
        ("quarter", "20234, 20241", [0, 3], "months since 2023-10"),
        ("size", "231130, 231201", [231130, 231201], ""),
        ("mass", "800 g, 1.2 kg", [800, 1200], "g"),
    ],
)
def test_times_and_magnitudes(name, cells, counts, unit):
    samples = first_column(cells.split(", "), name).samples(0, 1)
    assert (xs(samples), samples.variables[0].label) == (counts, f"{name} ({unit})" if unit else name)


@pytest.mark.parametrize(
    ("cells", "readings"),
    [
        ("202311, 202312, 202402", {"date": [0, 1, 3], "number": [202311, 202312, 202402]}),
        ("2023.12, 2024.01", {"date": [0, 1], "number": [Fraction("2023.12"), Fraction("2024.01")]}),
        ("2023-3, 2023-4, 2024-1", {"quarter": [0, 3, 6], "date": [0, 1, 10]}),
        ("20233, 20234, 20241", {"quarter": [0, 3, 6], "number": [20233, 20234, 20241]}),
        ("3/1, 3/8, 3/15", {"month_day": [0, 7, 14], "number": [3, Fraction(3, 8), Fraction(1, 5)]}),
        ("Mar-01, Mar-08", {"month_day": [0, 7], "month_year": [0, 84]}),
        ("23:45:00, 00:00:00", {"rollover": [0, 15], "no_rollover": [1425, 0]}),
        ("23:30, 23:45, 00:05", {"rollover": [0, 15, 35], "no_rollover": [1405, 1420, 0]}),
        ("00:20, 00:05, 23:45, 23:30", {"rollover": [50, 35, 15, 0], "no_rollover": [15, 0, 1420, 1405]}),
        ("12:30, 12:45, 1:05", {"rollover": [0, 15, 35], "no_rollover": [685, 700, 0]}),
        ("Feb 22nd, Mar 1st", {"leap_year": [0, 8], "no_leap_year": [0, 7]}),
    ],
)
def test_times_that_can_be_read_in_two_ways(cells, readings):
    found = answers(first_column(cells.split(", "), "t"), 0, 1)
    assert {name: xs(table.samples(0, 1)) for name, table in found.items()} == readings


@pytest.mark.parametrize(
    ("name", "cells", "choice", "counts"),
    [
        ("t", "0930, 1000, 1015", "hhmm", [0, 30, 45]),
        ("Time", "930, 945, 1000", "hhmm", [0, 15, 30]),
        ("time", "9.30, 9.45, 10.00", "hhmm", [0, 15, 30]),
        ("日期", "3.30, 3.31, 4.2", "month_day", [0, 1, 3]),
        ("t", "2023.1, 2023.2, 2023.3, 2023.4, 2024.1", "quarter", [0, 3, 6, 9, 12]),
        ("t", "2024.1, 2023.3, 2023.4, 2023.3, 2024.2", "quarter", [6, 0, 3, 0, 9]),
        ("date", "2023.3, 2023.4, 2024.1", "quarter", [0, 3, 6]),
        ("t", "23.2, 23.3, 23.4, 24.1, 24.3", "quarter", [0, 3, 6, 9, 15]),
        ("t", "2023,3, 2023,4, 2024,1", "quarter", [0, 3, 6]),
        ("t", "3.2023, 4.2023, 1.2024", "quarter", [0, 3, 6]),
        ("t", "2023.1, 2023.2, 2024.1, 2024.2", "half_year", [0, 6, 12, 18]),
        ("t", "2023.11, 2023.12, 2024.01", "date", [0, 1, 2]),
        ("t", "2023.9, 2023.1, 2023.11, 2023.12, 2024.1", "date", [0, 1, 2, 3, 4]),
        ("t", "2023.04, 2023.07, 2023.1, 2024.01", "date", [0, 3, 6, 9]),
        ("t", "2311, 2312, 2401", "yymm", [0, 1, 2]),
        ("t", "11.2023, 12.2023, 1.2024", "month_year", [0, 1, 2]),
        ("t", "202351, 202352, 202401", "week", [0, 7, 14]),
        ("t", "231230, 231231, 240101", "yymmdd", [0, 1, 2]),
        ("t", "30122023, 31122023, 01012024", "ddmmyy", [0, 1, 2]),
        ("t", "12302023, 12312023, 1012024", "mmddyy", [0, 1, 2]),
        ("t", "2023364, 2023365, 2024001", "day_of_year", [0, 1, 2]),
        ("t", "202312312330, 202401010000", "date", [0, 30]),
        ("t", "3.30, 3.31, 4.1", "month_day", [0, 1, 2]),
        ("t", "2021.3, 2022.1, 2023.4, 2024.2", "quarter", [0, 6, 27, 33]),
        ("time", "930, 945, 1000, 1030", "hhmm", [0, 15, 30, 60]),
        ("t", "1230, 1245, 1300", "hhmm", [0, 15, 30]),
        ("t", "98, 99, 00, 01", "rollover", [98, 99, 100, 101]),
        ("year", "95, 0, 5", "rollover", [95, 100, 105]),
        ("t", "11月, 12月, 1月", "rollover", [11, 12, 13]),
        ("Month", "10, 12, NA, 2", "rollover", [10, 12, 14]),
        ("Month", "11, 12, 1", "no_rollover", [11, 12, 1]),
        ("hour", "22, 23, 0, 1", "rollover", [22, 23, 24, 25]),
    ],
)
def test_times_written_as_plain_numbers(name, cells, choice, counts):
    assert xs(answers(first_column(cells.split(", "), name), 0, 1)[choice].samples(0, 1)) == counts


@pytest.mark.parametrize("top", ["Free fall", "# Pendulum period"])
def test_words_written_as_a_sentence_may_be_a_title(top):
    table, words = lsq.read_table(lines(f"{top}⏎1 2⏎2 4⏎3 7")), tuple(top.split()[-2:])
    found = answers(table)
    assert {name: each.headings for name, each in found.items()} == {"names": words, "title": ("", "")}
    assert all(each.samples().y == [2, 4, 7] for each in found.values())
    assert table.samples(*words).y == [2, 4, 7]


def test_one_answer_can_lead_to_the_next_question():
    found = answers(first_column(["Dec 25th", "Jan 1st"]), 0, 1)
    assert xs(found["rollover"].samples(0, 1)) == [0, 7]
    assert xs(answers(found["no_rollover"], 0, 1)["leap_year"].samples(0, 1)) == [359, 0]


def test_every_row_that_is_left_out_can_be_put_back():
    text = "n,x,y⏎A,1,2⏎B,2,⏎C,3,4 kg⏎D,4,5,6⏎E,5,6⏎F,6,7⏎G,7,8⏎Total,24,23⏎⏎m,u,v⏎H,8,9"
    table = lsq.read_table(lines(text))
    dropped = table.samples("x", "y").dropped
    assert [(row.row, row.column) for row in dropped] == [(3, "y"), (4, None), (5, None), (9, None)]
    assert [row.number for row in table.notes] == [11, 12]
    whole = table.with_options(keep=[4, 5, 9, 12], edits={3: {"y": 2.5}}).samples("x", "y")
    assert (whole.y, whole.dropped) == ([2, 2.5, 4, 5, 6, 7, 8, 23, 9], ())
    assert table.samples("x", "y").dropped == dropped


@pytest.mark.filterwarnings("error")
def test_a_gap_in_the_first_row_is_no_total():
    samples = lsq.read_table(lines("n,x,y⏎A,,1⏎B,2,5⏎C,6,2⏎D,1,3⏎E,4,9")).samples()
    assert [row.code for row in samples.dropped] == ["table.dropped_missing"]


def test_a_row_can_be_left_out():
    samples = lsq.read_table(lines("x,y⏎1,2⏎2,90⏎3,4"), drop=[3]).samples()
    assert (samples.y, [row.reason for row in samples.dropped]) == ([2, 4], ["You chose to leave it out."])


@pytest.mark.parametrize(
    ("text", "given", "names"),
    [
        ("a,b⏎1,5⏎2,3⏎4,8", {"y": "a"}, ["b", "a"]),
        ("a,b⏎1,5⏎2,3⏎4,8", {"x": "b"}, ["b", "a"]),
        ("x,y⏎1,5⏎2,3⏎4,8", {"x": "y"}, ["y", "x"]),
        ("t,x⏎1,5⏎2,3⏎3,8", {}, ["t", "x"]),
        ("Time (s),x (m)⏎1,5⏎2,3⏎3,8", {}, ["Time (s)", "x (m)"]),
        ("price,year⏎1,2001⏎5,2002⏎3,2003", {}, ["year", "price"]),
        ("hours,age,score⏎1,20,5⏎2,19,3⏎3,22,8", {}, ["hours", "score"]),
        ("StudentID,hours,score⏎71,1,5⏎32,2,3⏎53,3,8", {}, ["hours", "score"]),
        ("座号,身高,体重⏎1,160,50⏎2,170,60⏎3,165,80", {}, ["身高", "体重"]),
        ("distance,time⏎5,1⏎20,2⏎45,3", {}, ["time", "distance"]),
        ("length,time⏎1,2.0⏎2,2.8⏎3,3.5", {}, ["length", "time"]),
        ("a,b,bonus⏎1,5,⏎2,3,4⏎4,8,⏎6,9,", {}, ["a", "b"]),
        ("a,b,passed⏎1,5,yes⏎2,3,no⏎4,8,no", {}, ["a", "b"]),
    ],
)
def test_default_columns(text, given, names):
    assert [variable.name for variable in lsq.read_table(lines(text)).samples(**given).variables] == names
