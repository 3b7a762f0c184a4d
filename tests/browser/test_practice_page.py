import re

import numpy as np
import pytest
from playwright.sync_api import expect

from lsq_core.practice import KINDS, exercise
from tests.browser.checks import SMALL_TARGETS, serious_faults
from tests.browser.driver import PHONE, axe_source

# How far anything shown reaches past the edge of its panel.
SPILL = """() => Math.max(...[...document.querySelectorAll("main .panel")].flatMap((panel) => {
  const edge = panel.getBoundingClientRect();
  return [...panel.querySelectorAll("math, table, button, input, select, p")]
    .filter((part) => part.checkVisibility())
    .map((part) => part.getBoundingClientRect())
    .map((box) => Math.max(box.right - edge.right, box.bottom - edge.bottom));
}))"""


def loaded(tab):
    tab.page.wait_for_selector('.exercises[aria-busy="false"]')
    return tab.frame()


@pytest.fixture
def practise(visit):
    return lambda query="", **options: loaded(visit(f"/practice?{query}", **options))


def right(task):
    return {field.name: field.answer for field in task.fields}


def submit(tab, answers):
    for name, answer in answers.items():
        field = tab.page.locator(f'[data-field="{name}"]')
        if isinstance(answer, str):
            field.locator(f'[value="{answer}"]').check()
        else:
            for i, part in enumerate(answer if isinstance(answer, tuple) else [answer]):
                field.locator("input").nth(i).fill(str(part))
    tab.page.click(".submit button")
    tab.page.wait_for_selector("[data-mark]")


def choose(tab, kind):
    tab.page.select_option(".task select", kind)
    tab.page.wait_for_selector(f'.exercises[data-kind="{kind}"]')
    return loaded(tab)


def solution_of(task):
    sample = int(task.setup["sample"])
    return sample, task.x[0][sample], int(task.setup["y"])


def test_each_typed_kind_can_be_solved_and_is_counted(practise):
    tab = practise()
    for kind in (kind for kind in KINDS if kind != "drag"):
        tab.page.click(f'.kinds [value="{kind}"]')
        tab.page.wait_for_selector(f'.exercises[data-kind="{kind}"]')
        submit(tab, right(exercise(kind, 1)))
        expect(tab.page.locator(".feedback")).to_have_text("Right, with no hints.")
    assert loaded(tab.reload()).page.locator(".tally:visible").all_inner_texts() == ["✓ 1"] * 8
    tab.page.once("dialog", lambda dialog: dialog.accept())
    tab.page.click('[data-action="forget"]')
    expect(tab.page.locator(".tally:visible")).to_have_count(0)


def test_by_keyboard_a_slip_is_named_put_right_and_left_behind(practise):
    tab = practise("number=2")
    tab.page.focus('[name="w"]')
    tab.press(*"57/26", "Tab", "0", "Enter")
    expect(tab.page.locator(".finding")).to_contain_text("You left b out")
    expect(tab.page.locator('[aria-invalid="true"]')).to_have_count(2)
    assert tab.page.locator(".lines .mine").count() == 1 and tab.page.locator(".lines .best").count() == 0
    tab.page.fill('[name="w"]', "１／２")
    tab.page.fill('[name="b"]', "5.5")
    tab.press("Enter")
    expect(tab.page.locator(".praise")).to_be_visible()
    loaded(tab.press("Enter"))
    assert tab.query()["number"] == "3"
    expect(tab.page.locator('[name="w"]')).to_be_focused()
    expect(tab.page.locator('[name="w"]')).to_have_value("")


def test_help_comes_in_stages_and_a_copied_answer_is_not_counted(practise):
    tab = practise()
    notes = tab.page.locator(".notes li:visible")
    expect(notes).to_have_count(0)
    for count in (1, 2, 3, 1, 2, 3, 3):
        tab.press("PageDown")
        expect(notes).to_have_count(count)
    assert tab.text("#help-title") == "Worked solution"
    tab.page.click('[data-action="hide-help"]')
    submit(tab, right(exercise("line", 1)))
    expect(tab.page.locator(".praise")).to_contain_text("without the solution")
    expect(tab.page.locator(".tally:visible")).to_have_count(0)


def test_work_survives_a_reload_a_language_and_another_kind(practise):
    tab = practise("exercise=shapes&number=7")
    task = exercise("shapes", 7)
    submit(tab, right(task) | {"X": task.mistakes[0].answers["X"]})
    loaded(tab.reload()).page.click('[data-action="language"]')
    expect(tab.page.locator(".finding")).to_contain_text("漏掉了 b")
    for kind in ("rate", "shapes"):
        tab.page.click(f'.kinds [value="{kind}"]')
        tab.page.wait_for_selector(f'.exercises[data-kind="{kind}"]')
    assert tab.query()["number"] == "7"
    expect(tab.page.locator('[name="X"]').first).to_have_value(str(len(task.y)))


def test_homework_on_the_readers_own_data_is_diagnosed_and_worked_exactly(practise):
    tab = practise("x=-1,0,2,3,7.5&y=3,-2,4,1,1/3&exercise=own", **PHONE)
    x, y = [-1, 0, 2, 3, 7.5], [3, -2, 4, 1, 1 / 3]
    submit(tab, {"w": round(np.polyfit(y, x, 1)[0], 4), "b": round(np.polyfit(x, y, 1)[1], 2)})
    expect(tab.page.locator(".finding")).to_contain_text("x and y have changed places")
    tab.page.click('[data-action="solution"]')
    assert tab.page.locator(".solution .total").all_inner_texts()[:3] == ["11.5", "19/3", "70.25"]
    assert tab.overflow()[0] == 0
    loaded(tab.open(tab.page.url.replace("7.5", "8")))
    expect(tab.page.locator('[name="w"]')).to_have_value("")


def test_own_data_without_one_best_line_are_explained(practise):
    tab = practise("x=2,2&y=1,3&exercise=own")
    assert "two different x" in tab.text("form")
    tab.page.click('form [data-go="data"]')
    tab.page.wait_for_selector('main[data-page="data"]')


def test_a_bad_number_leaves_the_exercise_in_place(practise):
    tab = practise("exercise=essay&number=5")
    assert "essay" in tab.text(".notice")
    tab.page.fill(".paging input", "-3")
    tab.press("Enter")
    expect(tab.page.locator(".paging input")).to_have_value("5")


def test_a_drag_challenge_has_its_own_samples_and_asks_nothing_in_mid_drag(practise):
    tab = practise("x=7,8&y=9,3&exercise=drag&number=2")
    sample, x, y = solution_of(exercise("drag", 2))
    sent = len(tab.messages)
    tab.drag_point(sample, x, y - 1, release=False)
    assert (tab.value("w"), len(tab.messages)) == (0.6, sent)
    tab.page.mouse.up()
    expect(tab.page.locator(".finding")).to_contain_text("not far enough")
    tab.press("ArrowUp")
    expect(tab.page.locator(".praise")).to_be_visible()
    assert loaded(tab.reload()).value("w") == 0.5
    assert tab.press("Control+z").value("w") == 0.8
    assert (tab.query()["x"], tab.query()["y"]) == ("7,8", "9,3")


def test_opening_an_exercise_on_the_plot_can_be_undone(practise):
    tab = practise("x=7,8&y=9,3&number=2")
    tab.page.click('[data-action="open"]')
    expect(tab.page.locator(".notice")).to_contain_text("Undo")
    assert (tab.value("w"), tab.value("b")) == (0.5, 5.5)
    assert tab.press("Control+z").value("w") == -6


def test_the_descent_page_takes_the_step_of_the_exercise(practise):
    tab = practise("exercise=step&number=2&scaling=centred")
    tab.page.click('[data-action="open"]')
    tab.page.wait_for_selector('main[data-page="descent"]')
    tab.press("PageDown")
    assert [tab.value("w"), tab.value("b")] == pytest.approx(list(right(exercise("step", 2)).values()))


@pytest.mark.parametrize(
    ("kind", "page"), [("curvature", "convexity"), ("next_line", "derivation"), ("gradient", "matrix")]
)
def test_other_kinds_open_on_their_own_pages(practise, kind, page):
    tab = practise(f"exercise={kind}")
    tab.page.click('[data-action="open"]')
    tab.page.wait_for_selector(f'main[data-page="{page}"]')
    task, query = exercise(kind, 1), tab.query()
    assert query.get("y", "") == ",".join(map(str, task.y))
    assert query.get("line") == task.setup.get("step")


@pytest.mark.parametrize(
    "options",
    [PHONE, PHONE | {"locale": "zh-CN"}, {"size": (1280, 720)}, {"size": (1024, 768), "locale": "zh-CN"}],
    ids=["phone", "phone zh", "1280", "1024 zh"],
)
def test_every_kind_fits_a_phone_and_a_projector(practise, options):
    phone = "is_mobile" in options
    tab = practise("number=1002" + "&present=1" * (not phone), **options)
    for kind in KINDS:
        task = exercise(kind, 1002)
        choose(tab, kind)
        if task.mistakes:
            submit(tab, right(task) | task.mistakes[0].answers | task.mistakes[-1].answers)
        for button in ["hint"] * len(task.hints) + ["solution"]:
            tab.page.click(f'[data-action="{button}"]')
            sideways, down = tab.frame().overflow()
            assert sideways == 0 and (phone or down == 0), (kind, button)
            assert tab.page.evaluate(SPILL) <= 0, (kind, button)
        assert not phone or tab.page.evaluate(SMALL_TARGETS) == []


def test_a_finger_solves_a_challenge_with_goal_and_verdict_in_view(practise):
    tab = practise("exercise=drag&number=2", **PHONE)
    sample, x, y = solution_of(exercise("drag", 2))
    before = tab.centre(".plot")
    tab.swipe(tab.centre(f'[data-point="{sample}"]'), tab.pixel(x, y))
    for part in (".praise", ".statement p", ".plot", ".score"):
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=1)
    assert tab.centre(".plot") == before


@pytest.mark.parametrize("options", [{"size": (1100, 720)}, PHONE | {"color_scheme": "dark"}])
def test_marked_exercises_and_their_solutions_pass_axe(practise, options):
    tab = practise(f"x={10**30},{10**30 + 1},7&y=1,5,2", **options)
    tab.page.evaluate(axe_source())
    for kind in ("next_line", "shapes", "own"):
        choose(tab, kind).page.click(".submit button")
        tab.page.wait_for_selector(".finding")
        tab.page.click('[data-action="solution"]')
        assert serious_faults(tab) == [], kind
        assert tab.overflow()[0] == 0


def pages_printed(tab):
    tab.page.evaluate("window.printed = false, void (window.print = () => { window.printed = true; })")
    tab.page.click('[data-action="print"]')
    tab.page.wait_for_function("window.printed")
    return len(re.findall(rb"/Type /Page\b", tab.page.pdf(format="A4")))


def test_each_variant_prints_on_one_two_sided_sheet_and_the_key_apart(visit):
    tab = visit("/practice?worksheet=1&variants=7&series=3")
    assert pages_printed(tab) == 14
    expect(tab.page.locator(".paper.questions")).to_have_count(7)
    expect(tab.page.locator(".paper.key")).to_have_count(0)
    tab.page.click('[data-setting="paper"][value="key"]')
    tab.page.uncheck('.order [value="drag"]')
    assert pages_printed(tab) <= 3
    expect(tab.page.locator(".paper.key li")).to_have_count(7 * 8)
    assert tab.query()["without"] == "drag"


@pytest.mark.parametrize("options", [PHONE, {"size": (1280, 720)}, {"size": (1024, 768)}])
def test_the_worksheet_fits_a_phone_and_a_projector(visit, options):
    phone = "is_mobile" in options
    tab = visit("/practice?worksheet=1" + "&present=1" * (not phone), **options)
    tab.page.wait_for_selector(".paper")
    sideways, down = tab.overflow()
    assert sideways == 0 and (phone or down == 0) and tab.page.evaluate(SPILL) <= 0
    assert tab.page.eval_on_selector(".papers", "(papers) => papers.scrollWidth - papers.clientWidth") == 0
    assert not phone or tab.page.evaluate(SMALL_TARGETS) == []
