import re
from html.parser import HTMLParser

import pytest
from lsq_ui.content import SETTINGS
from lsq_ui.page import Request
from lsq_ui.views import practice

from lsq_core import InputError
from lsq_core.practice import KINDS, exercise
from lsq_ui.catalogue import LANGUAGES, texts_in

NUMBERS = range(120)


def ask(action, language="en", **payload):
    return practice.PAGE.actions[action](Request(texts_in(language), payload, None))


def words(markup):
    found = []
    parser = HTMLParser()
    parser.handle_data = found.append
    parser.feed(markup)
    return " ".join("".join(found).split())


@pytest.mark.parametrize("kind", KINDS)
def test_every_note_has_a_text_with_the_same_fields_and_no_text_is_left_over(kind):
    tasks = [exercise(kind, number) for number in NUMBERS]
    notes = [task.question for task in tasks] + [slip.note for task in tasks for slip in task.mistakes]
    notes += [note for task in tasks for slip in task.mistakes for note in slip.alone.values()]
    notes += [note for task in tasks for note in (*task.hints, *task.solution)]
    needed = {f"exercises.{note.key}": set(note.values) for note in notes}
    # Drag challenges are judged by the move, so their remarks are in no list of mistakes.
    skipped = re.compile(r"\.fields\.|\.options\.|drag\.mistakes")
    for language in LANGUAGES:
        texts = texts_in(language).entries.items()
        assert needed == {
            key: set(re.findall(r"{(\w+)}", text))
            for key, text in texts
            if key.startswith(f"exercises.{kind}.") and not skipped.search(key)
        }


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", KINDS)
def test_exercises_render_and_lead_to_real_settings(kind, language):
    settings = {setting.name: setting for setting in SETTINGS}
    for number in NUMBERS[:8]:
        shown = ask("exercise", language, kind=kind, number=number)
        assert not re.search(r"[{}]|None|nan", words(shown["task"] + shown["help"]))
        assert shown["help"].count("<li") >= 4
        for name, value in shown["destination"]["settings"].items():
            assert settings[name].kind != "choice" or value in settings[name].choices


def test_what_is_typed_never_comes_back_as_markup():
    marked = ask("check", kind="line", number=1, answers={"w": "<img src=x>", "b": 6.1, "<b>": ""})
    assert marked["marks"] == {"w": "empty", "b": "right"}
    assert "img" not in marked["findings"] and "not a number" in marked["findings"]


def test_every_refusal_of_typed_text_has_words_for_an_answer():
    entries = texts_in("en").entries
    causes = {key.removeprefix("error.number.") for key in entries if key.startswith("error.number.")}
    assert {cause for cause in causes if f"exercises.marking.{cause}" not in entries} == {"too_long"}


def test_the_key_holds_the_answers_and_the_sheet_does_not():
    order = {"sheet": 4, "first": 2, "last": 2, "kinds": ["line"]}
    w, b = (f"{float(field.answer):g}".replace("-", "−") for field in exercise("line", 4002).fields)
    assert f"w = {w} b = {b}" in words(*ask("variants", paper="key", **order))
    assert "w = b = " in words(*ask("variants", paper="questions", **order))


def test_variants_come_a_few_at_a_time_and_differ():
    pieces = ask("variants", paper="questions", sheet=1, first=1, last=10**12, kinds=KINDS)
    assert len({piece.partition("<ol>")[2].partition("</ol>")[0] for piece in pieces}) == len(pieces) == 3
    with pytest.raises(InputError, match="variant must be"):
        ask("variants", paper="key", sheet=1, first=1000, last=1000, kinds=KINDS)
