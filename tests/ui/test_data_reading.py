import json

import openpyxl

from lsq_core.tables import table
from lsq_ui.data.reading import read


def test_a_workbook_is_parsed_once_whatever_is_chosen_afterwards(tmp_path, monkeypatch):
    parsed, to_grid = [], table.to_grid
    monkeypatch.setattr(table, "to_grid", lambda *given: parsed.append(given) or to_grid(*given))
    file, book = tmp_path / "table", openpyxl.Workbook()
    for row in ["a", "b", "c"], [1, 2, 3], [4, "?", 6], [7, 8, 10]:
        book.active.append(row)
    book.save(file)
    for choices, columns in [
        ({}, ("1,4,7", "3,6,10")),
        ({"x": [1], "y": 0}, ("2,8", "1,7")),
        ({"x": [1], "y": 0, "edits": {3: {"b": "5"}}}, ("2,5,8", "1,4,7")),
    ]:
        assert read(file, json.dumps(choices), "en").data.columns == columns
    assert len(parsed) == 1
