"""What every page has, and what holds the lab's tables together."""

import json

import pytest
from streamlit.testing.v1 import AppTest

from lsq_ui import settings
from lsq_ui.boards.bundle import PACKAGE, bundle
from lsq_ui.boards.pages import page_names, script_of
from lsq_ui.boards.parts import as_json
from lsq_ui.catalogue import LANGUAGES, texts_in


@pytest.mark.parametrize("page", page_names())
def test_each_page_has_a_question_a_thing_to_try_and_a_takeaway(page):
    shown = AppTest.from_file(script_of(page), default_timeout=60).run()
    said = " ".join(element.value for element in [*shown.title, *shown.markdown])
    assert not shown.exception
    for part in ("question", "try", "takeaway"):
        assert texts_in("en")(f"{page}.{part}") in said
        assert all(texts_in(language)(f"{page}.{part}") for language in LANGUAGES)


def test_each_setting_goes_by_its_name_in_the_link():
    assert [name for name, setting in settings.DECLARED.items() if setting.name != name] == []


def test_every_browser_module_is_used():
    entries = ("lab/served.js", "lab/offline.js", "runtime/in-file.js", "runtime/in-streamlit.js")
    scripts = "".join(map(bundle, entries))
    modules = {file.relative_to(PACKAGE).as_posix() for file in PACKAGE.rglob("*.js")}
    assert {name for name in modules if f'modules["{name}"] =' not in scripts} == {"server/check.js"}


def test_json_cannot_close_its_script_element():
    text = "</script><!--"
    assert "</" not in as_json(text) and "<!" not in as_json(text)
    assert json.loads(as_json(text)) == text
