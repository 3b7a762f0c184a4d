import json
from collections import Counter

import pytest
from lsq_ui.content import SETTINGS, as_json, content
from lsq_ui.markup import render
from lsq_ui.views import PAGES

from lsq_ui import webfiles
from lsq_ui.catalogue import LANGUAGES, texts_in
from lsq_ui.lecture import BEATS


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_page_has_a_question_a_thing_to_try_a_takeaway_and_a_way_on(page, language):
    markup = json.loads(content(page.name, language))["markup"]
    for part in ("question", "try", "takeaway"):
        sentence = texts_in(language)(f"{page.name}.{part}")
        assert sentence.replace("'", "&#39;") in markup
    assert 'class="button" data-go=' in markup


def test_names_in_the_link_do_not_collide():
    names = Counter(
        ["x", "y", "xname", "yname", "show", "data", "page", *(setting.name for setting in SETTINGS)]
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_beats_have_distinct_names_real_settings_and_captions():
    assert len({beat.name for beat in BEATS}) == len(BEATS)
    settings = {setting.name: setting for setting in SETTINGS}
    for beat in BEATS:
        assert not beat.caption or f"lecture.{beat.caption}" in texts_in("en").entries
        for name, value in beat.settings.items():
            setting = settings[name]
            assert setting.kind != "choice" or value in (setting.default, *setting.choices), (beat.name, name)


def test_every_browser_module_is_used():
    entries = [
        "hosts/served.js",
        "hosts/file.js",
        "hosts/adapter.js",
        *(f"pages/{page.name}.js" for page in PAGES),
    ]
    modules = {name for name in webfiles.names() if name.endswith(".js")}
    assert modules - set(webfiles.with_imports(*entries)) == {"shell/types.js"}


def test_json_cannot_close_its_script_element():
    text = "</script><!--"
    assert "<" not in as_json(text)
    assert json.loads(as_json(text)) == text


def test_a_missing_template_value_is_an_error_and_not_a_blank():
    with pytest.raises(Exception, match="undefined"):
        render("page.html", texts_in("en"))
