"""Lessons in Python, their file, and captions."""

import random
import re
import tomllib
from dataclasses import replace
from fractions import Fraction
from html.parser import HTMLParser
from pathlib import Path

import pytest

from lsq_core import InputError
from lsq_core.limits import MAX_DRAGGED_POINTS, MAX_LESSON_BYTES, MAX_LESSON_CLICKS
from lsq_ui import Board, Lesson, Question, Step, Text, settings
from lsq_ui.catalogue import texts_in
from lsq_ui.command import main
from lsq_ui.figures.caption import WithFormulas, unreadable_formulas
from lsq_ui.lessons.built_in import BUILT_IN
from lsq_ui.lessons.file import lesson_text, read_lesson
from lsq_ui.lessons.lecture import LECTURE

V1 = Path(__file__).with_name("lesson_v1.toml")
TEXT = V1.read_text(encoding="utf-8")
MANUAL = (Path(__file__).parents[2] / "docs/lessons.md").read_text(encoding="utf-8")
# Stored links hold these, and line_NAME for each line of six parts of the derivation.
RELEASED_NAMES = """
predict place beat_that line_is_point bowl by_hand totals vote_middle lift_middle vote_last drop_last
why_minimum make_negative squeeze saddle step_0 step_1 step_2 play vote_below rate_below vote_above
rate_above centre stack ones gradients normal_equations fifth_hidden fifth_asked fifth_shown fifth_fitted
exercise worksheet homework line_data line_loss line_dw line_db line_b line_w line_det_start line_convex
"""


def refusal(content):
    with pytest.raises(InputError) as raised:
        read_lesson(content if isinstance(content, bytes) else content.encode())
    assert texts_in("zh").error(raised.value) != texts_in("en").error(raised.value) == str(raised.value)
    return str(raised.value)


def test_a_version_1_file_opens_whole_and_is_saved_as_it_was():
    flats = {"x": [48, 62, 75, 90], "y": [150, 190.5, 205, 260], "xname": "area", "yname": "price"}
    caption = {"en": r"Lift this flat. What does $\hat w$ do?", "zh": "把这一点往上拉"}
    several = {"X": [[1, Fraction(1, 3)], [2, 0], [3, -2]], "y": [1, 4, 2], "show": "x2"}
    question = Question(["It rises", "It falls"], right=1)
    lesson = Lesson.open(V1)
    assert lesson.steps[:3] == (
        Step("fit", caption, {**flats, "best": False, "point": 4}, question=question, name="lift"),
        Step("derivation", "", {**flats, "line": "b_zero"}, through="3.8"),
        Step("descent", "Downhill", {**several, "loss": "half_mse", "rate": 0.01, "step": 30}, action="run"),
    )
    assert (lesson.steps[3].experiment, lesson.steps[3].data) == ("squeeze", None)
    assert list(lesson.clicks) == ["lift", "2_b_zero", "2_b_move", "2_b", "3", "4"]
    assert tomllib.loads(lesson_text(lesson)) == tomllib.loads(TEXT)
    assert read_lesson(TEXT.replace("\n", "\r\n").encode("utf-8-sig")) == lesson


def test_any_caption_survives_the_file():
    chance = random.Random(14)
    pieces = [*"'\"\\\n\r\t\x00\x1b\x7f$#=[]{} 中😀a", "'''", '"""', "[[step]]"]
    for _ in range(150):
        text = "".join(chance.choices(pieces, k=chance.randrange(1, 9)))
        view = {"x": [1], "y": [2], "xname": text}
        lesson = Lesson([Step("fit", {"zh": text}, view, question=Question([text, {"en": text}]))], text)
        assert read_lesson(lesson_text(lesson).encode()) == lesson


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"0.01"', '"-1"', "Step 3: .*rate"),
        ("rate =", "rat =", "Step 3: .*no setting “rat”"),
        ("rate =", "lang =", "Step 3: .*no setting “lang”"),
        ('"Downhill"', '"Downhill', "Step 3: Line 22 "),
        ('"Downhill"', "7", "Step 3: “caption” holds the wrong kind"),
        ('"Downhill"', f'"{"a" * 301}"', "Step 3: .*300 characters"),
        ('"descent"', '"../app"', "Step 3: page cannot be"),
        ('"run"', '"print"', "Step 3: action cannot be"),
        ("through", "thru", "Step 2: .*no entry “thru”"),
        ('"3.8"', '"3.4"', "Step 2: No stretch"),
        ("right = 1", "right = 3", "Step 1: .*from 1 to 2"),
        ('"lift"', '"3"', "Step 3: “3” cannot name"),
        ("1,4,2", "1,4", "Step 3: .*but 2 of y"),
        ("1,4,2", "1,four,2", "Step 3: .*four"),
        ("[data.2]", "[data.3]", "Step 3: .*no data named “2”"),
        ("lecture/squeeze", "lecture/nothing", "Step 4: .*no built-in step"),
        ("version = 1", "version = 2", "has version 2"),
        ("lsq-lab lesson", "other", "not a lesson file"),
    ],
)
def test_damage_is_named_by_step(old, new, message):
    assert re.search(message, refusal(TEXT.replace(old, new)))


def test_no_damage_gets_past_as_another_kind_of_error():
    chance, lines = random.Random(1), TEXT.split("\n")
    values = [
        "[]",
        "{}",
        "[[1]]",
        "{a = 1}",
        "{x = [1]}",
        "true",
        "nan",
        "-1",
        "9" * 5000,
        '""',
        "1979-05-27",
    ]
    damaged = [TEXT[:end] for end in range(0, len(TEXT), 7)] + [TEXT + "z = " + "[" * 5000]
    for place, line in enumerate(lines):
        for value in values if " = " in line else ():
            start = chance.choice(list(re.finditer(" = ", line))).end()
            whole = line[:start] + value + "}" * line[:start].count("{")
            damaged.append("\n".join([*lines[:place], whole, *lines[place + 1 :]]))
    refused = 0
    for text in damaged:
        try:
            read_lesson(text.encode()).sent()
        except InputError as error:
            refused += bool(texts_in("zh").error(error))
    assert refused > len(damaged) / 2


def test_limits_are_named():
    assert "1 MB" in refusal(b"#" * (MAX_LESSON_BYTES + 1))
    assert "UTF-8" in refusal(TEXT.encode("gbk"))
    head = TEXT.partition("[[")[0]
    assert str(MAX_LESSON_CLICKS) in refusal(head + "[[step]]\n" * (MAX_LESSON_CLICKS + 1))
    assert str(MAX_LESSON_CLICKS) in refusal(head + '[[step]]\npage = "derivation"\nthrough = "3.11"\n' * 9)
    assert re.match(f"Step 3: .*{MAX_DRAGGED_POINTS} rows", refusal(TEXT.replace("1,4,2", "x," * 400_000)))


def test_the_built_in_lessons_keep_their_names_and_survive_the_file():
    assert set(RELEASED_NAMES.split()) <= LECTURE.clicks.keys()
    assert {*BUILT_IN, "mine"} == set(settings.lesson.choices)
    for name, lesson in BUILT_IN.items():
        copy = read_lesson(lesson_text(Lesson.built_in(name)).encode())
        assert [replace(step, name="", like="") for step in copy.steps] == [
            replace(step, name="") for step in lesson.steps
        ]
        assert copy.sent()["program"] == lesson.sent()["program"]


def test_the_class_has_something_to_do_between_stretches_of_derivation():
    kinds = "".join(
        "l" if name.startswith("line_") and not step.caption else " " for name, step in LECTURE.clicks.items()
    )
    assert kinds.count("l") == 46 and max(map(len, kinds.split())) <= 9
    for step in LECTURE.steps:
        for wording in (step.caption, *(step.question.options if step.question else ())):
            texts = [wording] if isinstance(wording, str) else wording.values()
            assert not any(map(unreadable_formulas, texts))


class Elements(HTMLParser):
    def __init__(self, caption):
        super().__init__()
        self.names, self.attributes, self.text = set(), set(), ""
        self.feed(WithFormulas(caption).markup)

    def handle_starttag(self, name, attributes):
        self.names.add(name)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, text):
        self.text += text


@pytest.mark.parametrize(
    "caption",
    ["<b>a</b> &amp; {b} [c](d)", "from $5 to $10", "a $ b $ c", r"$\frac{1}$ $\unknown$", r"$\def\a{x}\a$"],
)
def test_what_is_no_formula_shows_as_typed(caption):
    assert (Elements(caption).names, Elements(caption).text) == (set(), caption)


def test_a_formula_is_mathematics_and_no_more():
    assert {"mfrac", "msub", "mover"} <= Elements(r"so $\frac{x_i}{\bar x}$").names
    assert Elements(r"\$1 and $a<b$").text == "$1 and a<b"
    for latex in (
        r"\href{http://a.example}{a}",
        r"\style{color:red}{a}",
        r"\text{<img src=a>}",
        r"\hspace{900em}a",
    ):
        shown = Elements(f"${latex}$")
        assert all(name == "span" or name.startswith("m") for name in shown.names)
        assert shown.attributes <= {"class"}


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"(?s)```python\n(.*?)```", MANUAL)[1], {})
    assert "Place a line" in Path("flats.html").read_text(encoding="utf-8")
    assert read_lesson(re.search(r"(?s)```toml\n(.*?)```", MANUAL)[1].encode()).steps[0].data.m == 4


def test_export_names_what_it_leaves_out_and_a_damaged_lesson_writes_nothing(tmp_path, capsys):
    lesson, out = tmp_path / "lesson.toml", tmp_path / "out.html"
    lesson.write_text(TEXT.replace("0.01", "fast"), encoding="utf-8")
    with pytest.raises(SystemExit, match=r"(?s)Step 3: .*第 3 步"):
        main(["export", str(out), "--lesson", str(lesson)])
    assert not out.exists()
    Lesson([Step("fit"), Step("practice"), Step("descent")]).save(lesson)
    main(["export", str(out), "--lesson", str(lesson)])
    assert "Practice and Data: 2." in capsys.readouterr().out


def test_a_step_with_its_own_board_is_exported_but_not_saved(tmp_path):
    lesson = Lesson([Step(), Step(board=lambda: Board(Text("One idea")))])
    lesson.export(tmp_path / "out.html")
    assert "One idea" in (tmp_path / "out.html").read_text(encoding="utf-8")
    with pytest.raises(InputError, match="Step 2: "):
        lesson.save(tmp_path / "out.toml")
    assert not (tmp_path / "out.toml").exists()
