"""The examples in docs/boards.md, as they are printed."""

import re
from pathlib import Path

from streamlit.testing.v1 import AppTest

DOC = (Path(__file__).parents[2] / "docs" / "boards.md").read_text(encoding="utf-8")
APP, FILE, CELL = re.findall(r"(?s)```python\n(.*?)```", DOC)


def test_the_app_follows_its_slider():
    app = AppTest.from_string(APP, default_timeout=60).run()
    assert app.text[0].value == "5 samples, w = 1"
    assert app.slider[0].set_value(11).run().text[0].value == "5 samples, w = 2"


def test_the_file_holds_its_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(FILE, {})
    assert '["1,2,4","3,5,9"]' in Path("convexity.html").read_text(encoding="utf-8")


def test_the_cell_ends_in_something_that_a_notebook_shows():
    *setup, last = CELL.splitlines()
    exec("\n".join(setup), variables := {})
    assert re.match(r"(?s)<iframe .*0,0\.98,1\.84,", eval(last, variables)._repr_html_())
