"""Every line has its words in each language, and the page's board is whole, small and cheap to run again."""

import re
import runpy
import subprocess
import sys
from string import Formatter

import pytest

import lsq_core as lsq
import lsq_ui as ui
from lsq_ui.boards.pages import script_of
from lsq_ui.catalogue import LANGUAGES, texts_in
from lsq_ui.figures.sheet.passages import prose
from lsq_ui.figures.sheet.terms import TERMS

DERIVATIONS = lsq.derivations()
LINES = [line.name for derivation in DERIVATIONS.values() for line in derivation.lines]


def page():
    return runpy.run_path(str(script_of("derivation")))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_explanations_are_those_of_the_lines(language):
    keys = {key for key in texts_in(language).tables("explain") if not key.endswith(".slip")}
    assert keys == {f"explain.{name}.{kind}" for name in LINES for kind in ("reason", "why")}


def test_every_term_is_mentioned():
    written = texts_in("en").tables("explain", "derivation_sheet").values()
    assert set(TERMS) <= {field for text in written for _, field, _, _ in Formatter().parse(text)}


def test_a_part_recalls_only_lines_that_came_before_it():
    parts = {part: lines for derivation in DERIVATIONS.values() for part, lines in derivation.parts.items()}
    for part, names in page()["RECALLS"].items():
        assert max(map(LINES.index, names)) < LINES.index(parts[part][0].name)
    assert set(page()["SEE_ALSO"]) <= set(LINES)


def test_punctuation_stays_with_its_formula():
    assert prose("explain.model.reason").screen.markup.endswith("</math>.</span>")


@pytest.mark.parametrize("name", DERIVATIONS)
def test_a_sheet_of_one_derivation_holds_its_lines_and_equation_numbers_for_both_files(name):
    derivation, line = DERIVATIONS[name], ui.Line(1, 2)
    markup = ui.Sheet([derivation], mine=line, best=line, tied=line).beside().markup
    assert re.findall('data-line="(.*?)"', markup) == [line.name for line in derivation.lines]
    assert markup.count(r"\begin{equation*}") == markup.count('data-md="$$\n') - markup.count('"named')
    numbers = [line.number for line in derivation.lines if line.number]
    assert re.findall(r"\\tag\{(.*?)\}", markup) == re.findall(r"\\qquad \((.*?)\)", markup) == numbers


def test_a_second_run_of_the_page_builds_nothing():
    assert page()["board"]() is page()["board"]()


def test_the_board_needs_no_sympy():
    code = "import sys, lsq_ui; lsq_ui.board('derivation').drawing; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_saved_board_is_at_most_400_kb(language, tmp_path):
    ui.board("derivation", lang=language).save(tmp_path / "board.html")
    assert (tmp_path / "board.html").stat().st_size <= 400_000
