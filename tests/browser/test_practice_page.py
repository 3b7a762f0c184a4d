import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from lsq_core.practice import KINDS, exercise
from lsq_ui.catalogue import texts_in
from tests.browser.checks import SMALL_TARGETS, serious_faults
from tests.browser.driver import PHONE, axe_source, running_server

# What the first release left in localStorage after the work that the test describes.
FIRST_RELEASE = Path(__file__).with_name("practice_progress_v1.json").read_text(encoding="utf-8")
FEEDBACK, NOTES = ".st-key-panel-task [role=status]", ".st-key-panel-help li"

# How far anything shown reaches past the edge of its panel, or out of its line.
SPILL = """() => Math.max(...[...document.querySelectorAll("[class*=st-key-panel]")].flatMap((panel) => {
  const edge = panel.getBoundingClientRect();
  return [...panel.querySelectorAll(".passage :is(math, table, p), .katex-html > *, button, input")]
    .filter((part) => part.checkVisibility())
    .map((part) => part.getBoundingClientRect())
    .map((box) => Math.max(box.right - edge.right, box.bottom - edge.bottom));
}))"""


@pytest.fixture
def practise(visit):
    return lambda query="", **options: shown(visit(f"/practice?{query}", **options))


def shown(tab):
    tab.page.wait_for_selector(".st-key-panel-task, .st-key-panel-order")
    return tab.settle()


def reopen(tab, query):
    return shown(tab.open(f"{tab.page.url.partition('?')[0]}?{query}"))


def click(tab, *keys):
    for key in keys:
        tab.page.locator(f".st-key-{key} button").filter(visible=True).first.click()
        tab.settle()
    return tab


def box(tab, name):
    return tab.page.locator(f".st-key-field-{name} input").first


def right(task):
    return {field.name: field.answer for field in task.fields}


def submit(tab, answers, task=None):
    options = {field.name: list(field.options) for field in task.fields} if task else {}
    for name, answer in answers.items():
        field = tab.page.locator(f".st-key-field-{name}")
        if options.get(name):
            field.locator("button, label:has([type=radio])").nth(options[name].index(answer)).click()
        else:
            for i, part in enumerate(answer if isinstance(answer, tuple) else [answer]):
                field.locator("input").nth(i).fill(str(part))
    return click(tab, "submit")


def select(tab, kind, language="en"):
    tab.scroller("s.scrollTop = 0")  # scrolling would close the list
    tab.frame().page.click(".st-key-title [role=combobox]")
    tab.page.get_by_role("option", name=texts_in(language)(f"practice.kind.{kind}")).click()
    return tab.settle()


def ticks(tab):
    return re.findall(r"✓\s(\d+)", tab.text(".st-key-menu"))


def says(tab, words):
    expect(tab.page.locator(FEEDBACK)).to_contain_text(words)


def solution_of(task):
    sample = int(task.setup["sample"])
    return sample, task.x[0][sample], int(task.setup["y"])


def test_each_typed_kind_can_be_solved_and_is_counted_until_progress_is_cleared(practise):
    tab = practise()
    for kind in (kind for kind in KINDS if kind != "drag"):
        task = exercise(kind, 1)
        submit(click(tab, f"kind-{kind}"), right(task), task)
        expect(tab.page.locator(FEEDBACK)).to_have_text("Right, with no hints.")
    assert ticks(shown(tab.reload())) == ["1"] * (len(KINDS) - 1)
    assert ticks(click(tab, "forget-wide", "forget-all")) == []
    expect(box(tab, task.fields[0].name)).to_have_value("")
    assert "✓" not in shown(tab.reload()).text(".st-key-page")


def test_by_keyboard_a_slip_is_named_put_right_and_left_behind(practise):
    tab = practise("number=2")
    box(tab, "w").focus()
    tab.press(*"57/26", "Tab", "0", "Enter")
    says(tab, "You left b out")
    expect(tab.page.get_by_role("img", name="not right")).to_have_count(2)
    expect(tab.page.locator(".lines .mine")).to_have_count(1)
    assert tab.page.locator(".lines .best").count() == 0
    box(tab, "w").fill("１／２")
    expect(tab.page.get_by_role("img", name="not right")).to_have_count(1)
    box(tab, "b").fill("5.5")
    says(tab.press("Enter"), "Right")
    expect(tab.page.locator(".lines .best")).to_have_count(1)
    assert tab.settle().press("Enter").settle().query()["number"] == "3"
    expect(box(tab, "w")).to_be_focused()
    expect(box(tab, "w")).to_have_value("")


def test_help_comes_in_stages_and_a_copied_answer_is_not_counted(practise):
    tab = practise()
    notes = tab.page.locator(NOTES)
    expect(notes).to_have_count(0)
    for key, count in zip(["h", *["PageDown"] * 6], (1, 2, 3, 1, 2, 3, 3), strict=True):
        tab.press(key).settle()
        expect(notes).to_have_count(count)
    assert "Worked solution" in tab.text(".st-key-panel-help")
    assert tab.press("n").settle().query() == {"number": "2"}
    says(submit(click(tab, "previous"), right(exercise("line", 1))), "without the solution")
    assert ticks(tab) == []


def test_work_survives_other_exercises_a_fresh_visit_a_language_and_another_page(practise):
    tab, task = practise("exercise=shapes&number=7"), exercise("shapes", 7)
    submit(tab, right(task) | {"X": task.mistakes[0].answers["X"]})
    expect(box(click(tab, "key-N"), "X")).to_have_value("")
    says(click(tab, "previous"), "You left b out")
    click(reopen(tab, "exercise=shapes"), "resume", "language")
    says(tab, "漏掉了 b")
    click(tab, "kind-rate", "kind-shapes").go("fit").go("practice")
    assert tab.query()["number"] == "7"
    expect(box(tab, "X")).to_have_value(str(len(task.y)))


def test_what_is_typed_survives_a_restart_and_a_reload_unchecked(visit):
    with running_server() as own:
        tab = shown(visit(f"{own.url}/practice"))
        click(submit(tab, right(exercise("line", 1))), "submit")
        expect(box(tab, "w")).to_be_empty()
        box(tab.rest(), "w").fill("7/3")
        expect(box(tab, "w")).to_be_focused()
        tab.page.wait_for_function("localStorage['lsq-lab:practice'].includes('7/3')")
        own.stop()
        expect(box(tab, "w")).to_be_disabled(timeout=30_000)
        own.start()
        expect(box(tab, "w")).to_be_enabled()
        expect(box(shown(tab.rest()), "w")).to_have_value("7/3")
        box(tab, "b").fill("4")
        tab.page.wait_for_function("""localStorage['lsq-lab:practice'].includes('["4"]')""")
        shown(tab.reload())
        assert (box(tab, "w").input_value(), box(tab, "b").input_value(), ticks(tab)) == ("7/3", "4", ["1"])
        tab.page.close()
    tab.expect_outage()


def test_progress_stored_by_the_first_release_opens_whole(practise):
    tab = practise("exercise=intercept")
    tab.page.evaluate("(text) => localStorage.setItem('lsq-lab:practice', text)", FIRST_RELEASE)
    # A link that shows help writes to the store, which must have been read by then.
    reopen(tab, "x=-1,0,2,3,7.5&y=3,-2,4,1,1/3&number=9&help=9")
    assert ticks(tab) == ["2", "1"]
    says(click(tab, "kind-shapes"), "You left b out")
    boxes = tab.page.locator(".st-key-form-answers input").all()
    assert [each.input_value() for each in boxes] == ["13", "6", "1", "1", "7", "13", "7", "1"]
    says(click(tab, "kind-rate"), "without the solution")
    says(click(tab, "kind-next_line"), "Right, with no hints")
    says(click(tab, "kind-drag"), "not far enough")
    assert (tab.query()["number"], tab.value("w")) == ("2", 0.6)
    says(click(tab, "kind-own"), "Still to answer")
    expect(box(tab, "w")).to_have_value("0.25")
    expect(box(reopen(tab, "number=5"), "w")).to_have_value("3/4")
    expect(submit(tab, right(exercise("line", 5))).page.locator(FEEDBACK)).to_have_text("Right.")


def test_homework_on_the_readers_own_data_is_diagnosed_and_worked_exactly(practise):
    tab = practise("x=-1,0,2,3,7.5&y=3,-2,4,1,1/3&exercise=own", **PHONE)
    x, y = [-1, 0, 2, 3, 7.5], [3, -2, 4, 1, 1 / 3]
    submit(tab, {"w": round(np.polyfit(y, x, 1)[0], 4), "b": round(np.polyfit(x, y, 1)[1], 2)})
    says(tab, "x and y have changed places")
    assert click(tab, "solution").page.locator(".total").all_inner_texts()[:3] == ["11.5", "19/3", "70.25"]
    assert tab.overflow()[0] == 0
    expect(box(shown(tab.open(tab.page.url.replace("7.5", "8"))), "w")).to_have_value("")
    assert "two different x" in reopen(tab, "x=2,2&y=1,3&exercise=own").text(".st-key-panel-task")
    click(tab, "enter-data").at("data")


def test_a_bad_number_is_explained_and_changes_nothing(practise):
    tab = practise("exercise=essay&number=5")
    assert "essay" in tab.text(".notice")

    def refuses(name, typed, kept, limits):
        number = tab.page.locator(f"[class*=st-key-whole-{name}] input")
        number.fill(typed)
        tab.press("Enter")
        expect(tab.page.locator(".passage[role=alert]")).to_contain_text(
            f"“{typed}”. Type a whole number from {limits}"
        )
        expect(number).to_have_value(kept)

    refuses("number", "-3", "5", "0 to 999999999")
    click(tab, "worksheet-wide")
    refuses("variants", "1000", "2", "1 to 999")
    refuses("variants", "<b>*x*</b> $y$ :red[z]", "2", "1 to 999")


def test_a_drag_challenge_has_its_own_samples_and_asks_nothing_in_mid_drag(practise):
    tab = practise("x=7,8&y=9,3&exercise=drag&number=2")
    sample, x, y = solution_of(exercise("drag", 2))
    sent = len(tab.messages)
    tab.drag_point(sample, x, y - 1, release=False)
    assert (tab.value("w"), len(tab.messages)) == (0.6, sent)
    tab.page.mouse.up()
    says(tab, "not far enough")
    says(tab.press("ArrowUp"), "Right")
    assert shown(tab.settle().reload()).value("w") == 0.5
    tab.page.click('[data-tool="undo"]')
    says(tab, "Drag a point")
    assert (tab.value("w"), tab.query()["x"], tab.query()["y"], ticks(tab)) == (0.8, "7,8", "9,3", ["1"])
    click(tab, "solution")
    expect(tab.page.locator(".line-labels .ghost")).to_have_text(f"to ({x}, {y})")


def test_opening_an_exercise_on_the_plot_can_be_undone(practise):
    tab = click(practise("x=7,8&y=9,3&number=2"), "open").at("fit")
    expect(tab.page.get_by_text("Undo brings back your own")).to_be_visible()
    assert (tab.value("w"), tab.value("b")) == (0.5, 5.5)
    assert tab.press("Control+z").value("w") == -6


def test_the_descent_page_takes_the_step_of_the_exercise(practise):
    tab = click(practise("exercise=step&number=2&scaling=centred"), "open").at("descent").press("PageDown")
    assert [tab.value("w"), tab.value("b")] == pytest.approx(list(right(exercise("step", 2)).values()))


@pytest.mark.parametrize(
    ("kind", "page"), [("curvature", "convexity"), ("next_line", "derivation"), ("gradient", "matrix")]
)
def test_other_kinds_open_on_their_own_pages(practise, kind, page):
    task, query = exercise(kind, 1), click(practise(f"exercise={kind}"), "open").at(page).query()
    assert query.get("y", "") == ",".join(map(str, task.y))
    assert query.get("line") == task.setup.get("step")


@pytest.mark.parametrize(
    ("language", "options"),
    [("en", PHONE), ("zh", PHONE), ("en", {"size": (1280, 720)}), ("zh", {"size": (1024, 768)})],
    ids=["phone", "phone zh", "1280", "1024 zh"],
)
def test_every_kind_and_the_worksheet_fit_a_phone_and_a_projector(practise, language, options):
    phone = "is_mobile" in options
    query = f"lang={language}" + "&present=1" * (not phone)
    tab, faults = practise(f"{query}&number=1002", **options), []

    def look(*where):
        sideways, down = tab.overflow()
        found = sideways, not phone and down, max(0, tab.page.evaluate(SPILL))
        small = phone and tab.page.evaluate(SMALL_TARGETS)
        if any(found) or small:
            faults.append((*where, *found, small))

    for kind in KINDS:
        task = exercise(kind, 1002)
        select(tab, kind, language)
        if task.mistakes:
            submit(tab, right(task) | task.mistakes[0].answers | task.mistakes[-1].answers, task)
        look(kind, "marked")
        click(tab, *["key-H"] * len(task.hints))
        look(kind, "hints")
        click(tab, "solution")
        look(kind, "solution")
    reopen(tab, f"{query}&worksheet=1")
    look("worksheet")
    assert tab.page.eval_on_selector(".paper", "(paper) => paper.scrollWidth - paper.clientWidth") == 0
    assert not faults, "\n".join(map(str, faults))


def test_a_finger_solves_a_challenge_with_goal_and_verdict_in_view(practise):
    tab = practise("exercise=drag&number=2", **PHONE)
    sample, x, y = solution_of(exercise("drag", 2))
    before = tab.centre(".plot")
    says(tab.swipe(tab.centre(f'[data-point="{sample}"]'), tab.pixel(x, y)), "Right")
    for part in (FEEDBACK, ".statement p", ".plot", ".readouts"):
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=1)
    assert tab.settle().centre(".plot") == before


@pytest.mark.parametrize("options", [{"size": (1100, 720)}, PHONE | {"color_scheme": "dark"}])
def test_marked_exercises_their_solutions_and_the_worksheet_pass_axe(practise, options):
    tab = practise(f"x={10**30},{10**30 + 1},7&y=1,5,2", **options)
    phone = "is_mobile" in options
    tab.page.evaluate(axe_source())
    for kind in ("next_line", "shapes", "rate", "own"):
        click(select(tab, kind) if phone else click(tab, f"kind-{kind}"), "submit", "solution")
        assert serious_faults(tab) == [], kind
        assert tab.overflow()[0] == 0
    assert serious_faults(click(tab, "worksheet-narrow" if phone else "worksheet-wide")) == []


def pages_printed(tab):
    return len(re.findall(rb"/Type /Page\b", tab.page.pdf(format="A4")))


def test_each_variant_prints_on_one_two_sided_sheet_and_the_key_apart(practise, visit, tmp_path):
    tab = practise("worksheet=1&variants=12&series=3")
    expect(tab.page.locator(".paper:visible")).to_have_count(1)
    assert pages_printed(tab) == 24  # as Ctrl+P does, with no button pressed
    with tab.page.expect_download() as download:
        click(tab, "download")
    download.value.save_as(tmp_path / "sheet.html")
    saved = visit((tmp_path / "sheet.html").as_uri())
    expect(saved.page.locator(".paper:visible")).to_have_count(12)
    assert pages_printed(saved) == 24

    tab.page.get_by_text("Answer key").click()
    tab.settle().page.locator(".st-key-panel-order").get_by_text("Move one point").click()
    expect(tab.page.locator(".paper li")).to_have_count(12 * 8, timeout=30_000)
    assert pages_printed(tab.settle()) <= 5 and tab.query()["without"] == "drag"
    tab.page.evaluate("void (window.print = () => { window.printed = true; })")
    click(tab, "print").page.wait_for_function("window.printed")
