"""Whatever holds the table, the samples are the same."""

import io
from datetime import date
from fractions import Fraction

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import example, given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text

import lsq_core as lsq
from lsq_core.exports import data_csv

CSV = "day,rate\n2025-03-01,12%\n2025-03-02,7%\n2025-03-05,1.234%\n"
ROWS = [(date(2025, 3, 1), 0.12), (date(2025, 3, 2), 0.07), (date(2025, 3, 5), 0.01234)]


def saved(save):
    file = io.BytesIO()
    save(file)
    return file


def xlsx(number_format="0%"):
    book = openpyxl.Workbook()
    for row in [("day", "rate"), *ROWS]:
        book.active.append(row)
    for cell in book.active["B"]:
        cell.number_format = number_format
    return saved(book.save)


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for i, row in enumerate([("day", "rate"), *ROWS]):
        for j, number_format in enumerate(["yyyy-mm-dd", "0.0%"]):
            sheet.write(i, j, row[j], xlwt.easyxf(num_format_str=number_format))
    return saved(book.save)


def ods(repeat=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Data")
    rows = [[(name, {"valuetype": "string"}) for name in ("day", "rate")]]
    for day, rate in ROWS:
        percentage = {"valuetype": "percentage", "value": rate, "numbercolumnsrepeated": repeat}
        rows.append([(day, {"valuetype": "date", "datevalue": day}), (f"{rate:.0%}", percentage)])
    for cells in rows:
        sheet.addElement(row := table.TableRow(numberrowsrepeated=repeat))
        for shown, attributes in cells:
            row.addElement(cell := table.TableCell(**attributes))
            cell.addElement(text.P(text=str(shown)))
    sheet.addElement(rest := table.TableRow(numberrowsrepeated=1_000_000))  # as LibreOffice saves it
    rest.addElement(table.TableCell(numbercolumnsrepeated=1024))
    book.spreadsheet.addElement(sheet)
    return saved(book.save)


SOURCES = {
    "xlsx": xlsx,
    "xlsx with its own format": lambda: xlsx('0.0%;[Red]-0.0%;"none"'),
    "xls": xls,
    "ods": ods,
    "BytesIO": lambda: io.BytesIO(CSV.encode()),
    "StringIO": lambda: io.StringIO(CSV),
    "DataFrame": lambda: pd.read_csv(io.StringIO(CSV), parse_dates=["day"]),
    "DataFrame with an index": lambda: pd.read_csv(io.StringIO(CSV), parse_dates=["day"], index_col=0),
}


@pytest.mark.parametrize("source", SOURCES)
def test_every_source_gives_the_same_samples(source):
    samples = lsq.read_table(SOURCES[source]()).samples()
    assert (samples.x, samples.y) == ([(0,), (1,), (4,)], [12, 7, Fraction("1.234")])
    assert [variable.label for variable in samples.variables] == ["day (days since 2025-03-01)", "rate (%)"]


def test_a_percent_sign_that_is_only_text_scales_nothing():
    assert lsq.read_table(xlsx('0.00"%"')).samples().y[0] == Fraction("0.12")


def test_repeated_cells_count_towards_the_limit():
    with pytest.raises(lsq.InputError, match="limit of 5,000,000 cells"):
        lsq.read_table(ods(repeat=5000))


@pytest.mark.parametrize("mode", ["r", "rb"])
def test_an_open_file(mode, tmp_path):
    (tmp_path / "t.csv").write_text(CSV)
    with (tmp_path / "t.csv").open(mode) as file:
        assert lsq.read_table(file).samples().y[0] == 12
    with pytest.raises(lsq.InputError, match="closed file"):
        lsq.read_table(file)


def test_a_frame_keeps_its_names_types_and_gaps():
    frame = pd.DataFrame({0: np.float32([0.1, 1.234, 3]), 1: [True, False, True], 2: pd.array([5, None, 7])})
    samples = lsq.read_table(frame).samples(x=["0", "1"], y="2")
    assert (samples.x, samples.y) == ([(Fraction("0.1"), 1), (3, 1)], [5, 7])
    assert [row.row for row in samples.dropped] == [2]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("big5", "面積"), ("shift_jis", "価格"), ("cp949", "면적"), ("cp1251", "Цена"), ("gbk", "学时")],
)
def test_an_encoding_can_be_given_or_changed(encoding, name):
    content = f"{name},y\n1,2\n3,5\n".encode(encoding)
    assert lsq.read_table(content, encoding=encoding).columns == (name, "y")
    assert lsq.read_table(content).with_options(encoding=encoding).columns == (name, "y")


AWKWARD = ["2019", "-log c", "# of rooms", "=1+1", "'a", "3 kg", "Total", "y", "x", "date", "id", "NA", "a,b"]
NUMBERS = st.one_of(
    st.decimals(-(10**9), 10**9, places=3),
    st.floats(1e-90, 1e90).map(repr),
    st.sampled_from(["202311", "202402", "2023.11", "0", "1", "1.234", "850", "1.2"]),
).map(Fraction)


@st.composite
def data_sets(draw):
    name = st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8"), max_size=8)
    names = draw(st.lists(name, min_size=2, max_size=5))
    return names, draw(st.lists(st.tuples(*[NUMBERS] * len(names)), min_size=1, max_size=7))


@given(data_sets())
@example((AWKWARD[:4], [(1, 2, 3, 4), (2, 3, 5, 7)]))
@settings(max_examples=300, deadline=None, derandomize=True)
def test_our_own_csv_reopens_as_the_same_data(data):
    names, rows = data
    x, y = [row[:-1] for row in rows], [row[-1] for row in rows]
    reopened = lsq.read_table(data_csv(names, x, y))
    samples = reopened.samples()
    assert (list(reopened.headings), samples.x, samples.y, samples.dropped) == (names, x, y, ())
