"""Every line has its words in each language, and the downloads are well formed."""

import re
from string import Formatter

import pytest
from lsq_ui.views.derivation import LINES
from lsq_ui.views.derivation.documents import documents
from lsq_ui.views.derivation.outline import DERIVATIONS, RECALLED, SEE_ALSO
from lsq_ui.views.derivation.terms import TERMS, prose

from lsq_ui.catalogue import LANGUAGES, texts_in

each_language = pytest.mark.parametrize("texts", list(map(texts_in, LANGUAGES)), ids=LANGUAGES)


@each_language
def test_the_explanations_are_those_of_the_lines(texts):
    keys = {key for key in texts.tables("explain") if not key.endswith(".slip")}
    assert keys == {f"explain.{name}.{kind}" for name in LINES for kind in ("reason", "why")}


def test_every_term_is_mentioned():
    written = texts_in("en").tables("explain", "derivation_sheet").values()
    assert set(TERMS) <= {field for text in written for _, field, _, _ in Formatter().parse(text)}


def test_a_part_recalls_only_lines_that_came_before_it():
    parts = {part: lines for derivation in DERIVATIONS for part, lines in derivation.parts.items()}
    for part, names in RECALLED.items():
        assert max(map(LINES.index, names)) < LINES.index(parts[part][0].name)
    assert set(SEE_ALSO) <= set(LINES)


def test_punctuation_stays_with_its_formula():
    assert prose(texts_in("en"), "explain.model.reason").endswith("</math>.</span>")


@each_language
@pytest.mark.parametrize("derivation", DERIVATIONS, ids=lambda derivation: derivation.name)
def test_documents_hold_every_line_and_equation_number(derivation, texts):
    written = documents(derivation, texts)
    assert (
        written["tex"].count(r"\begin{equation*}") == written["md"].count("$$") // 2 == len(derivation.lines)
    )
    assert written["tex"].count("{") == written["tex"].count("}")
    for document in written.values():
        assert re.findall(r"\\tag\{(.*?)\}", document) == [
            step.number for step in derivation.steps if step.number
        ]


@pytest.mark.parametrize("derivation", DERIVATIONS, ids=lambda derivation: derivation.name)
def test_english_latex_uses_only_characters_that_pdflatex_knows(derivation):
    source = documents(derivation, texts_in("en"))["tex"]
    assert {character for character in source if not character.isascii()} <= set("⟦⟧…’“”")
