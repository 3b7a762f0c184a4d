"""Declaring a board: what a teacher gets wrong is named in Python."""

import math
import re
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

import lsq_ui as ui
from lsq_core import InputError, book
from lsq_ui import b, sums, w, x, y

ROOT = Path(__file__).resolve().parents[2]
GUIDE = re.findall(r"```python\n(.*?)```", (ROOT / "docs/pages.md").read_text(encoding="utf-8"), re.S)
LOSS = book.loss(sums, w, b)
LAM = ui.Slider("lam", 0, 50)

MISTAKES = {
    "an if": (lambda: 1 if LAM > 3 else 2, "where(condition"),
    "max": (lambda: max(LAM, 3), "min and max"),
    "math": (lambda: math.sqrt(LAM), "from lsq_ui"),
    "an f-string": (lambda: f"{LAM}", 'Text("w is {w}"'),
    "numpy's mean": (lambda: x - np.mean(x), "sums.x / sums.m"),
    "numpy's sum": (lambda: np.sum(y), "total("),
    "a method of arrays": (lambda: x.mean(), "no array"),
    "sum": (lambda: sum(x), "total("),
    "len": (lambda: len(x), "sums.m"),
    "an array in a product": (lambda: np.arange(3) * LAM, "the ndarray"),
    "another numpy function": (lambda: np.tanh(LAM), "numpy's tanh"),
    "a caret": (lambda: LAM ^ 2, "w**2"),
    "round": (lambda: round(LAM, 2), "rounded("),
    "a format": (lambda: ui.Text("{v:.2f}", v=LAM), "drop :.2f"),
    "an equation backwards": (lambda: ui.Equation(LAM, "w"), "a letter and then"),
    "no intercept": (lambda: ui.minimum(ui.total((y - w * x) ** 2)), "has no b"),
    "w left open": (lambda: ui.Readouts(loss=LOSS), "loss.at("),
    "x not summed": (lambda: ui.Readouts(error=y - x), "total("),
    "a line in w": (lambda: ui.Scatter([ui.Line(w, 1)]), "depends on w"),
    "a loss not summed": (lambda: ui.Scatter([ui.minimum((y - w * x - b) ** 2)]), "total("),
    "a cubic": (lambda: ui.minimum(LOSS * w), "a power above 2"),
    "absolute errors": (lambda: ui.Contours(ui.total(abs(y - w * x - b))), "abs()"),
    "no w or b": (lambda: ui.minimum(sums.xx), "formula in w and b"),
    "one line, no list": (lambda: ui.Scatter(ui.minimum(LOSS)), "lines=[line]"),
    "a loss for a line": (lambda: ui.Scatter([LOSS]), "minimum(loss)"),
    "a list": (lambda: ui.Row([ui.Scatter()]), "Row(*parts)"),
    "not called": (lambda: ui.Board(ui.Scatter), "Scatter, which has not been called"),
    "an empty board": (lambda: ui.Board(), "at least one"),
    "a missing field": (lambda: ui.Text("{w} and {b}", w=1), "needs a value for b="),
    "a name with a space": (lambda: ui.Slider("my rate", 0, 1), "plain word"),
    "a name of the data's": (lambda: ui.Slider("x", 0, 1), "another name"),
    "one name twice": (lambda: ui.Board(LAM, ui.Slider("lam", 0, 1)).drawing, "both named 'lam'"),
    "a slider backwards": (lambda: ui.Slider("k", 5, 1), "from 5 to 1"),
    "a start out of range": (lambda: ui.Slider("k", 0, 1, value=2), "k cannot be “2”"),
    "a misspelt choice": (lambda: ui.Choice("side", ["left", "right"]) == "lefft", "never 'lefft'"),
    "text in a sum": (lambda: LAM + "2", "the text '2'"),
    "a list in a sum": (lambda: LAM * [1, 2], "the list [1, 2]"),
    "a misspelt variable": (lambda: LOSS.at(W=1), "no W"),
    "a misspelt tool": (lambda: ui.Scatter(tools=["undoo"]), "no tool 'undoo'"),
    "too few widths": (lambda: ui.Row("a", "b", widths=[1]), "2 parts but 1 widths"),
    "a misspelt page": (lambda: ui.board("fitt"), "no page 'fitt'"),
    "a misspelt setting": (lambda: ui.board("fit", mien=True), "Did you mean mine?"),
}


@pytest.mark.parametrize(("mistake", "advice"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named(mistake, advice):
    with pytest.raises(ui.BoardError, match=re.escape(advice)):
        mistake()


def test_bad_data_and_values_are_named():
    for view, cause in [
        ({"x": [1, 2, 3], "y": [1, 2]}, "3 values of x but 2 of y"),
        ({"x": [1, 2]}, "no values for y"),
        ({"side": "top"}, "plane, bowl, table"),
    ]:
        with pytest.raises(InputError, match=cause):
            ui.board("fit", **view)


def test_numpy_numbers_are_numbers_on_either_side():
    assert (np.float64(0.1) * LAM).id == (0.1 * LAM).id
    assert (LAM + np.int64(2)).id == (LAM + 2).id
    assert (np.int64(2) - LAM).id == (2 - LAM).id
    assert (np.float64(2) < LAM).id == (LAM > 2).id
    assert np.exp(-np.abs(LAM)).id == ui.exp(-abs(LAM)).id


def test_text_stays_text():
    hostile = '</script><img src=x onerror="alert(1)">'
    parts = ui.Text(hostile), ui.Text("{a}", a=hostile), ui.Switch("s", hostile), ui.Panel(label=hostile)
    markup = ui.Board(*parts).part.markup
    assert "<img" not in re.sub(r'="[^"]*"', "", markup)


@pytest.mark.parametrize("source", GUIDE, ids=range(len(GUIDE)))
def test_the_guides_pages_are_short_and_run(source):
    assert len(source.splitlines()) <= 30
    page = AppTest.from_string(source).run()
    assert not page.exception
    assert len(page.get("bidi_component")) == 1


def test_no_page_has_markup_styles_or_scripts_of_its_own():
    assert {file.suffix for file in (ROOT / "pages").iterdir() if file.is_file()} == {".py"}
    for page in (ROOT / "pages").glob("*.py"):
        found = re.search(r"st\.html|unsafe_allow|\b(tag|html|figure)\(", page.read_text(encoding="utf-8"))
        assert not found, (page.name, found)
