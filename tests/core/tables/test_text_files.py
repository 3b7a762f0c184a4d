"""One table, saved or pasted in many ways."""

import csv
import io
import random
from fractions import Fraction

import pytest

import lsq_core as lsq

X, Y = [1, 2, 4], [Fraction(5, 2), -3, Fraction(4803, 4)]

NAMED = {
    "plain": "x,y\n1,2.5\n2,-3\n4,1200.75",
    "old mac line ends": "x,y\r1,2.5\r2,-3\r4,1200.75\r",
    "doubled line ends": "x,y\r\r\n1,2.5\r\r\n2,-3\r\r\n4,1200.75\r\r\n",
    "semicolons": "x;y\n1;2,5\n2;-3\n4;1.200,75",
    "spaced thousands": "x;y\n1;2,5\n2;−3\n4;1\u00a0200,75",
    "swiss thousands": "x;y\n1;2.5\n2;-3\n4;1'200.75",
    "quoted decimal commas": 'x,y\n1,"2,5"\n2,-3\n4,"1200,75"',
    "accounting": 'x,y\n1,$2.50\n2,($3.00)\n4,"$1,200.75"',
    "trailing minus": "x\ty\n1\t2.5\n2\t3-\n4\t1,200.75",
    "units in cells": "x,y\n1 s,2.5 m\n2 s,-3 m\n4 s,1200.75 m",
    "fractions and powers": "x,y\n1,5/2\n2,-3E+00\n4,1.20075×10³",
    "aligned": "  x        y\n  1      2.5\n  2       -3\n  4  1200.75",
    "spaces and decimal commas": "x y\n1 2,5\n2 -3\n4 1200,75",
    "runs of tabs": "x\t\ty\n1\t\t2.5\n2\t-3\n4\t\t\t1200.75",
    "commented header": "# made by a script\n# x y\n1 2.5\n2 -3\n4 1200.75",
    "markdown": "| x | y |\n|---|--:|\n| 1 | 2.5 |\n| 2 | -3 |\n| 4 | 1200.75 |",
    "fenced": "```csv\nx,y\n1,2.5\n2,-3\n4,1200.75\n```",
    "separator line": "sep=;\nx;y\n1;2.5\n2;-3\n4;1200.75",
    "trailing separators": "x,y,,\n1,2.5,,\n2,-3,,\n4,1200.75,,\n,,,\n,,,",
    "empty rows": "\n\nx,y\n\n1,2.5\n   \n2,-3\n,\n4,1200.75\n\n",
    "title, units and footer": "Run 7, March\n\nx,y\ns,m\n1,2.5\n2,-3\n4,1200.75\n\nSource: our lab",
    "settings above": "Rate,1000\nPoints,3\nx,y\n1,2.5\n2,-3\n4,1200.75",
    "group names": "Measured,\nx,y\n1,2.5\n2,-3\n4,1200.75",
    "a second table": "x,y\n1,2.5\n2,-3\n4,1200.75\n\nOther run\nu,v\n7,8\n9,9",
    "full width": "x，y\n１，２．５\n２，－３\n４，１２００．７５",
    "mixed commas": "x,y\n1，2.5\n2,-3\n4、1200.75",
    "two rows": "x 1 2 4\ny 2.5 -3 1200.75",
    "two rows of cells": "Table 3\nx\t1\t2\t4\ny\t2.5\t-3\t1200.75",
    "two rows with colons": "x：1，2，4\ny：2.5，-3，1200.75",
    "two rows with commas": "x 1, 2, 4\ny 2.5, -3, 1200.75",
    "two lists": "x = [1, 2, 4]\ny = np.array([2.5, -3, 1200.75])",
    "two markdown rows": "| x | 1 | 2 | 4 |\n|---|---|---|---|\n| y | 2.5 | -3 | 1200.75 |",
}
UNNAMED = {
    "plain": "1,2.5\n2,-3\n4,1200.75",
    "title": "数据来源：实验 3\n\n1 ,2.5\n2 ,-3\n4 ,1200.75",
    "count line": "3\n1 2.5\n2 -3\n4 1200.75",
    "two rows": "1 2 4\n2.5 -3 1200.75",
    "two full-width rows": "１，２，４\n２．５，－３，１２００．７５",
    "points": "D = {(1, 2.5), (2, -3), (4, 1200.75)}",
    "nested lists": "[[1, 2.5],\n [2, -3],\n [4, 1200.75]]",
}


def read(text, **options):
    return lsq.read_table(text.encode(), **options)


def values(table, x=0, y=1):
    samples = table.samples(x=[x], y=y)
    return [row[0] for row in samples.x], list(samples.y)


@pytest.mark.parametrize("form", NAMED)
def test_every_form_gives_the_same_table(form):
    table = read(NAMED[form])
    assert table.columns == ("x", "y")
    assert values(table) == (X, Y)
    assert table.samples().dropped == ()


@pytest.mark.parametrize("form", UNNAMED)
def test_without_a_header_no_row_is_lost(form):
    table = read(UNNAMED[form])
    assert table.columns == ("column 1", "column 2")
    assert values(table) == (X, Y)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((name, ("面积", "价格")) for name in ("utf-8", "utf-8-sig", "utf-16", "gbk")),
        *((name, ("Größe (m²)", "Preis €")) for name in ("utf-8", "utf-16-le", "utf-16-be", "cp1252")),
    ],
)
def test_encodings(encoding, names, tmp_path):
    path = tmp_path / "数据 (1).CSV"
    path.write_bytes(NAMED["plain"].replace("x,y", ",".join(names)).encode(encoding))
    for source in (path, str(path)):
        table = lsq.read_table(source)
        assert table.columns == names
        assert values(table, *names) == (X, Y)


@pytest.mark.parametrize(
    ("text", "columns", "last"),
    [
        (",a,a,a (2)\n0,1,2,3\n1,5,3,9", ("column 1", "a", "a (3)", "a (2)"), [3, 9]),
        ('"x" "y"\n"1" 5 2\n"2" 7 3', ("column 1", "x", "y"), [2, 3]),
        ("t (s) d (m)\n1 2\n3 4", ("t (s)", "d (m)"), [2, 4]),
        ("State   Mean pay   Score\nNew York   5   6\nOhio   7   8", ("State", "Mean pay", "Score"), [6, 8]),
        ("State Pay Score\nNew York 5 6\nOhio 7 8\nNew Mexico 1 2", ("State", "Pay", "Score"), [6, 8, 2]),
        ('a b name c\n1 2 "big red car" 3\n4 5 "van" 6', ("a", "b", "name", "c"), [3, 6]),
        ("Country,2015,Rank\nA,5.5,1\nB,7,2", ("Country", "2015", "Rank"), [1, 2]),
        ("Country,2014,2015\nA,5.5,1\nB,7,2", ("Country", "2014", "2015"), [1, 2]),
        ("Country,2014 GDP,2015 GDP\nA,5.5,1\nB,7,2", ("Country", "2014 GDP", "2015 GDP"), [1, 2]),
        ("Source,Bank,\n\nLand,2015,2014,\nA,5.5,1,\nB,7,2,", ("Land", "2015", "2014"), [1, 2]),
        (",0,1\n0,5.5,1\n1,7,2", ("column 1", "0", "1"), [1, 2]),
        ('note,"long\nname"\n"two\nlines",1\nb,2', ("note", "long name"), [1, 2]),
        ("备注,x,y\n好，很好,1,2\n一般，还行,3,4", ("备注", "x", "y"), [2, 4]),
        ("=1+1,<b>,$x$\n1,2,3\n4,5,7", ("=1+1", "<b>", "$x$"), [3, 7]),
        ("a,b,c\n1,2,3\n4,5,7", ("a", "b", "c"), [3, 7]),
        ("time (s) 1 2 3\nheight (m) 4 5 7", ("time (s)", "height (m)"), [4, 5, 7]),
    ],
)
def test_names(text, columns, last):
    table = read(text)
    assert table.columns == columns
    assert table.samples(x=[-1], y=-1).y == last


def test_options_overrule_the_layout():
    assert read("10,20\n1,2\n3,4", header=True).columns == ("10", "20")
    assert [d.row for d in read("ca. 5,1\n1,2\n3,4", header=False).samples().dropped] == [1]
    assert values(read("1,2,3\n4,5,6", sideways=False)) == ([1, 4], [2, 5])
    assert values(read("1,2\n4,5", sideways=True)) == ([1, 2], [4, 5])


def test_statistics_below_the_data_are_not_taken_for_samples():
    table = read("id,x,y\n1,5,6\n2,7,9\n3,8,8\n4,9,9\n\nANOVA,,\n,df,SS\nRegression,1,4.3\nResidual,2,1.7")
    assert values(table, "x", "y") == ([5, 7, 8, 9], [6, 9, 8, 9])
    assert [row.number for row in table.notes] == [7, 8, 9, 10]


@pytest.mark.parametrize("units", ["inches,pounds", "degC,psi", "Weeks,Thousands"])
def test_units_in_words_are_not_taken_for_the_names(units):
    assert read(f"a,b\n{units}\n1,2\n3,5").columns == ("a", "b")


def test_names_like_units_below_a_title_are_still_the_names():
    assert read("Growth, by age\n\nMonths,Pounds\n1,2\n3,5").columns == ("Months", "Pounds")


def test_samples_called_x1_x2_stay_rows():
    assert read("name,a,b\nx1,1,2\nx2,3,5\nx3,4,4").columns == ("name", "a", "b")


def test_units_and_notes_are_kept():
    table = read(NAMED["title, units and footer"])
    assert [variable.label for variable in table.samples().variables] == ["x (s)", "y (m)"]
    assert [row.number for row in table.notes] == [1, 9]


@pytest.mark.parametrize("seed", range(150))
def test_what_the_csv_module_writes_reads_back(seed):
    draw = random.Random(seed)
    separator = draw.choice(",;\t|")
    mark = draw.choice(".,")
    group = draw.choice(["", "\u00a0", "." if mark == "," else ","])
    width, places = draw.randint(2, 5), draw.choice([1, 2, 4])
    scales = [10 ** draw.randint(1, 9) for _ in range(width)]
    whole = [[draw.randint(-scale, scale) for scale in scales] for _ in range(draw.randint(3, 12))]
    style = str.maketrans({".": mark, ",": group})
    rows = [[f"{n / 10**places:,.{places}f}".translate(style) for n in row] for row in whole]
    if draw.random() < 0.7:
        rows.insert(0, [f"v{j}" for j in range(width)])
    labelled = draw.random() < 0.5 and len(whole) >= width
    if labelled:
        rows = [[draw.choice(["New York", "a, b", "甲", 'the "best"']), *row] for row in rows]
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=draw.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])).writerows(
        rows
    )
    samples = read(file.getvalue()).samples(x=range(labelled, labelled + width), y=-1)
    assert samples.x == [[Fraction(n, 10**places) for n in row] for row in whole]


@pytest.mark.parametrize("seed", range(10))
def test_any_jumble_is_read_or_refused_with_a_message(seed):
    draw = random.Random(seed)
    pieces = [
        *'\n\n\n\n,,;\t  "|.-/:()#=xy，\x00',
        "1",
        "23",
        "4.5",
        "1,234",
        "NA",
        "Total",
        "2024-01-02",
        "1e9",
    ]
    for _ in range(200):
        text = "".join(draw.choices(pieces, k=draw.randint(1, 40))) + "\n"
        options = {
            "header": draw.choice([None, None, True, False]),
            "sideways": draw.choice([None, None, True]),
        }
        try:
            samples = lsq.read_table(text, **options).samples()
        except lsq.InputError as error:
            assert str(error)
        else:
            assert len(samples.x) == len(list(samples.y)) > 0
            assert all(row.reason for row in samples.dropped)
