import re
from string import Formatter

import pytest

from lsq_ui.boards.bundle import PACKAGE
from lsq_ui.catalogue import LANGUAGES, texts_in

ENGLISH = texts_in("en").entries
OTHERS = [language for language in LANGUAGES if language != "en"]


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def words(text):
    return re.findall(r"[A-Za-z]{3,}", re.sub(r"\{\w+\}", "", text))


@pytest.mark.parametrize("language", OTHERS)
def test_no_text_is_missing_from_either_language(language):
    assert texts_in(language).entries.keys() ^ ENGLISH.keys() == set()


@pytest.mark.parametrize("language", OTHERS)
def test_a_translation_has_the_same_fields_and_is_not_blank(language):
    entries = texts_in(language).entries
    # The fields of an explanation are inline formulas, which each language quotes as its sentence needs.
    with_values = {key: text for key, text in entries.items() if not key.startswith("explain.")}
    assert [key for key, text in with_values.items() if fields(text) != fields(ENGLISH[key])] == []
    assert [key for key, text in entries.items() if bool(text) != bool(ENGLISH[key])] == []


def test_no_english_sentence_is_left_in_the_chinese():
    entries = texts_in("zh").entries
    assert [key for key, text in entries.items() if len(words(text)) > 2 and text == ENGLISH[key]] == []


def test_every_key_that_the_browser_spells_out_exists():
    sources = [file.read_text(encoding="utf-8") for file in PACKAGE.rglob("*.js")]
    keys = {key for source in sources for key in re.findall(r'(?:\.text\(|key: )"(\w+\.[\w.]+)"', source)}
    assert len(keys) > 15
    assert keys - ENGLISH.keys() == set()
