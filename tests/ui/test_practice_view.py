import re
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest
import sympy
from markupsafe import Markup
from streamlit.testing.v1 import AppTest

from lsq_core import InputError
from lsq_core import notation as n
from lsq_core.practice import KINDS, exercise, mark, own_exercise
from lsq_ui import settings
from lsq_ui.boards.pages import script_of
from lsq_ui.catalogue import LANGUAGES, speaking, texts_in
from lsq_ui.practice.description import numbered
from lsq_ui.practice.plots import destination
from lsq_ui.practice.progress import MOST_DRAFTS, Draft, Progress
from lsq_ui.practice.worksheet import Worksheet, in_bundles

NUMBERS = range(120)


def words(*parts):
    return Markup(" ".join(part.markup for part in parts)).striptags()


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
    for number in NUMBERS[:8]:
        with speaking(language):
            task = numbered(kind, number)
        assert not re.search(r"[{}]|None|nan", words(task.task, *task.given, *task.hints, *task.solution))
        assert len(task.hints + task.solution) >= 4
        for name, value in destination(task.exercise)[1].items():
            assert settings.DECLARED[name].read(value) is not None


def test_what_is_typed_never_comes_back_as_markup():
    task = numbered("line", 1)
    marking = mark(task.exercise, {"w": "<img src=x>", "b": "6.1", "<b>": ""})
    assert marking.marks == {"w": "empty", "b": "right"}
    (finding,) = task.findings(marking)
    assert "img" not in finding.markup and "not a number" in finding.markup


def test_every_refusal_of_typed_text_has_words_for_an_answer():
    entries = texts_in("en").entries
    causes = {key.removeprefix("error.number.") for key in entries if key.startswith("error.number.")}
    assert {cause for cause in causes if f"exercises.marking.{cause}" not in entries} == {"too_long"}


def test_the_key_holds_the_answers_and_the_sheet_does_not():
    key, sheet = (
        words(Worksheet(4, ("line",), is_key, "en").papers(range(2, 3))) for is_key in (True, False)
    )
    w, b = (f"{float(field.answer):g}".replace("-", "−") for field in exercise("line", 4002).fields)
    assert f"w = {w}b = {b}" in key and "w = b = Variant" in sheet


def test_every_variant_comes_once_and_they_differ():
    sheet = Worksheet(1, ("line", "shapes"), False, "en")
    markup = "".join(bundle.markup for bundle in in_bundles(sheet, range(3, 46)))
    assert re.findall(r"Variant (\d+)</h2>", markup) == list(map(str, range(3, 46)))
    assert len(set(re.findall(r"<ol.*?</ol>", markup))) == 43
    with pytest.raises(InputError, match="variant must be"):
        sheet.papers(range(1000, 1001))


def plain(number):
    return str(number.value).replace("×10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))


def calculated(tree):
    """A printed side as a calculator would take it, or None if it has letters."""
    if isinstance(tree, n.Number):
        return sympy.Rational(plain(tree))
    operations = {
        n.Add: sympy.Add, n.Mul: sympy.Mul, n.Power: sympy.Pow, n.Sqrt: sympy.sqrt, n.Group: sympy.Add,
        n.Frac: lambda top, bottom: top / bottom, n.Neg: lambda body: -body,
    }  # fmt: skip
    inputs = [calculated(child) for child in n.tree.children(tree)]
    return operations[type(tree)](*inputs) if type(tree) in operations and None not in inputs else None


def test_worked_solutions_check_on_a_calculator():
    draws = Random(1)
    tasks = [exercise(kind, number) for kind in KINDS for number in range(5)]
    for offset in (0, 2000, 10**6) * 8:
        x, y = (
            [shift + Fraction(draws.randint(0, 99_999), 10**4) for _ in range(7)] for shift in (offset, 0)
        )
        tasks.append(own_exercise(x, y))
    checked = {"=": 0, "≈": 0}
    for line in (tree for task in tasks for note in task.solution for tree in note.formulas):
        if isinstance(line, n.Relation) and line.signs[-1] in checked:
            working, result = map(calculated, line.sides[-2:])
            if working is not None and result is not None:
                rounded = line.signs[-1] == "≈"
                allowed = (
                    rounded and sympy.Rational(10) ** Decimal(plain(line.sides[-1])).as_tuple().exponent / 2
                )
                assert abs(working - result) <= (allowed or 0), n.latex(line)
                checked[line.signs[-1]] += 1
    assert min(checked.values()) >= 40


def test_drafts_are_bounded_and_only_work_takes_a_place():
    progress = Progress().with_draft(Draft(0, aid="solution"))
    for number in range(1, 200):
        progress = progress.with_draft(Draft(number))
    assert Progress.read(progress.stored()).draft(0).aid == "solution"
    for number in range(1, 200):
        progress = progress.with_draft(Draft(number, answers={"w": ["1"]}))
    assert [draft.number for draft in progress.drafts] == list(range(199, 199 - MOST_DRAFTS, -1))


@pytest.mark.parametrize("stored", [None, 3, "draft", {"solved": 1}, {"solved": [], "draft": {"answers": 1}}])
def test_what_the_lab_did_not_store_is_no_progress(stored):
    assert Progress.read(stored) == Progress()


@pytest.mark.parametrize(
    ("query", "said"),
    [
        (
            {"exercise": "own", "x": ",".join(map(str, range(21))), "y": ",".join("1" * 21)},
            "up to 20 samples",
        ),
        ({"exercise": "own", "x": "", "y": ""}, "sample"),
        ({"worksheet": "1", "without": ",".join(KINDS)}, "at least one kind"),
    ],
)
def test_the_page_says_why_there_is_nothing_to_do(query, said):
    page = AppTest.from_file(str(script_of("practice")), default_timeout=20)
    page.query_params.update(query)
    assert not page.run().exception
    assert said in " ".join(each.value for each in [*page.markdown[2:], *page.warning])


@pytest.mark.parametrize(
    ("query", "kinds"),
    [({}, KINDS[:9]), ({"without": "line,drag"}, KINDS[2:9]), ({"also": "ridge"}, (*KINDS[:9], "ridge"))],
)
def test_a_worksheet_has_the_later_kinds_only_when_its_link_asks(query, kinds):
    page = AppTest.from_file(str(script_of("practice")), default_timeout=20)
    page.query_params.update(query | {"worksheet": "1"})
    assert tuple(page.run().pills[0].value) == kinds
