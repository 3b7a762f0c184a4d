import io
import zipfile
from datetime import date
from fractions import Fraction

import openpyxl
import pytest

import lsq_core as lsq


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def rewritten(content, changes):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name, data in ({name: old.read(name) for name in old.namelist()} | changes).items():
            new.writestr(name, data)
    return file.getvalue()


def test_the_first_sheet_with_a_table_is_read_unless_another_is_chosen():
    book = workbook(
        Blank=[],
        Notes=[["Made in"], ["year", 2025]],
        Hidden=[["p", "q"], [0, 0], [1, 1]],
        甲=[["x", "y"], [1, 2], [3, 0.1]],
        乙=[["u", "v"], [5, 6], [7, 8]],
    )
    book["Hidden"].sheet_state = "hidden"
    content = saved(book)
    table = lsq.read_table(content)
    assert (table.sheet, table.sheets) == ("甲", ("Blank", "Notes", "甲", "乙"))
    assert table.samples().y == [2, Fraction(1, 10)]
    assert (
        lsq.read_table(content, sheet="乙").columns == lsq.read_table(content, sheet=3).columns == ("u", "v")
    )
    with pytest.raises(lsq.InputError, match="no sheet “丙”"):
        lsq.read_table(content, sheet="丙")


def test_a_table_away_from_the_corner_keeps_the_sheets_row_numbers():
    rows = [[], [None, "Results"], [], [None, "day", "y"]]
    rows += [[None, date(2025, 3, day), y] for day, y in ((1, 1.234), (2, "#N/A"), (4, "2,5"), (5, True))]
    samples = lsq.read_table(saved(workbook(Data=rows))).samples(x=[0], y=1)
    assert samples.x == [(0,), (3,)]
    assert samples.y == [Fraction("1.234"), Fraction("2.5")]
    assert [row.row for row in samples.dropped] == [6, 8]


def test_a_far_cell_is_refused_but_far_formatting_is_not():
    book = workbook(Data=[["x", "y"], [1, 2], [3, 5]])
    book["Data"]["CV900000"].number_format = "0.0"
    assert lsq.read_table(saved(book)).samples().y == [2, 5]
    book["Data"]["CV900000"] = 1
    with pytest.raises(lsq.InputError, match="900,000 rows by 100 columns"):
        lsq.read_table(saved(book))


def test_a_workbook_that_unpacks_huge_is_refused():
    content = rewritten(saved(workbook(Data=[[1, 2]])), {"xl/worksheets/sheet1.xml": bytes(201 * 2**20)})
    with pytest.raises(lsq.InputError, match="unpacks to more than the limit of 200 MB"):
        lsq.read_table(content)


def test_one_long_text_used_in_many_cells_counts_each_time():
    cells = "".join(f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(1, 300))
    changes = {
        "xl/sharedStrings.xml": f"<sst><si><t>{'a' * 2**20}</t></si></sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
    }
    with pytest.raises(lsq.InputError, match="unpacks"):
        lsq.read_table(rewritten(saved(workbook(Data=[[1, 2]])), changes))


def test_a_damaged_workbook_is_refused():
    content = saved(workbook(Data=[[1, 2], [3, 4]]))
    for damaged in (
        content[:-40],
        rewritten(content, {"xl/worksheets/sheet1.xml": "<worksheet><sheetData><row"}),
    ):
        with pytest.raises(lsq.InputError, match="damaged"):
            lsq.read_table(damaged)
