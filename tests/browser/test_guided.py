"""The guided route, as a learner on a phone walks it."""

import pytest
from playwright.sync_api import expect

from lsq_core.practice import mark, own_exercise
from lsq_ui.catalogue import texts_in
from lsq_ui.guided.outline import BY_HAND, SCREENS, TOPICS
from lsq_ui.lab.offline import offline_file
from tests.browser.checks import assert_nothing_broken_shows, serious_faults
from tests.browser.driver import PHONE, axe_source

ZH, EN = texts_in("zh"), texts_in("en")
CHECK = None
"""A drag that is checked before anything has moved."""

# By screen: a wrong answer, the key of its reason, and the right answer, which was worked out by hand.
# Text is typed, a number is an option's place, and a list holds drags: (plot, handle, where to).
ANSWERS = {
    "guess": ("２", "guided.guess.low", "6,5"),
    "place": (CHECK, "guided.miss.low", [("data", 1, (4.5, 6.5))]),
    "squares": ("0", "exercises.guided.mistakes.plain_sum", "１４"),
    "bowl": (CHECK, "guided.miss.low", [("plane", 0, (1, 2))]),
    "tangent": (CHECK, "guided.miss.falls", [("slice", 0, (1.66, 11))]),
    "slope_w": (0, "exercises.next_line.mistakes.inner_sign", 1),
    "slope_b": (0, "exercises.next_line.mistakes.constant_sum", 2),
    "solve_b": (2, "exercises.next_line.mistakes.multiplied", 0),
    "gather_w": (0, "exercises.next_line.mistakes.moved_sign", 1),
    "solve_w": (1, "exercises.next_line.mistakes.sign", 2),
    "compute_w": ("0.88", "exercises.line.alone.origin_slope", "−0,5"),
    "compute_b": ("5/2", "exercises.line.mistakes.sign_b", "b = 9/2"),
    "predict": ("5", "exercises.guided.mistakes.no_b", "7"),
    "saddle": ("580", "exercises.curvature.mistakes.unsquared", "200"),
    "convex": (0, "guided.convex.not.negative", 1),
    "one_step": ("100", "exercises.step.mistakes.no_rate", "2"),
    "rate": (0, "guided.rate.not.sooner", 2),
    "stack": (0, "exercises.shapes.mistakes.no_b", 1),
    "matrix_gradient": ("5", "exercises.gradient.mistakes.lost_two", "10"),
}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    file = tmp_path_factory.mktemp("guided") / "lab.html"
    file.write_text(offline_file(), encoding="utf-8")
    return file.as_uri()


def on(tab, screen):
    tab.page.wait_for_selector(f'[data-screen="{screen}"]')
    return tab.frame()


def press(tab, button):
    tab.page.click(f'[data-does="{button}"]:visible')


def answer(tab, given):
    if isinstance(given, str):
        tab.page.fill(".answer-box input", given)
        tab.page.keyboard.press("Enter")
    elif isinstance(given, int):
        tab.page.locator("[data-option]").nth(given).click()
    else:
        for plot, handle, to in given or ():
            grabbed = f'[data-plot="{plot}"] .handle:not([data-point]):visible >> nth={handle}'
            tab.drag(grabbed, tab.pixel(*to, plot=plot))
        press(tab, "check")


def reply(tab):
    return tab.text(".quiz [role=status]")


def marks(tab):
    return tab.page.eval_on_selector_all(".quiz i", "(all) => all.map((each) => each.dataset.mark ?? '')")


def listed(tab, kind):
    return [each.get_attribute(f"data-{kind}") for each in tab.page.locator(f"[data-{kind}]:visible").all()]


def test_every_wrong_answer_gets_its_reason_a_hint_and_a_way_on_within_one_phone_screen(visit, address):
    tab = visit(address, locale="zh-CN", **PHONE)
    offer = tab.page.get_by_text(ZH("guided.offer"))
    expect(offer).to_be_in_viewport(ratio=1)
    offer.click()
    assert list(ANSWERS) == SCREENS
    for screen, (wrong, reason, _) in ANSWERS.items():
        assert reply(on(tab, screen)) == ""
        answer(tab, wrong)
        assert ZH(reason) in reply(tab), screen
        assert tab.overflow() == (0, 0), screen
        press(tab, "hint")
        assert reply(tab).startswith(ZH("guided.hint_is"))
        press(tab, "show")
        assert ZH.entries[f"guided.{screen}.tell"].split("{")[0] in reply(tab)
        assert tab.overflow() == (0, 0), screen
        assert_nothing_broken_shows(tab)
        press(tab, "next")
    assert (listed(on(tab, "end"), "mastered"), listed(tab, "revisit")) == ([], list(TOPICS))
    assert tab.page.locator(".quiz a:visible:not([href])").count() == 0
    tab.page.click('[data-revisit="derivation"] a >> nth=0')
    assert tab.at("derivation").query() == {"page": "derivation", "line": "3.4"}
    on(tab.open(f"{address}?lesson=guided&beat=end"), "end").page.click('[data-revisit="bowl"] a >> nth=0')
    tab.page.wait_for_selector(".scores")
    assert tab.query() == {"mine": "1", "side": "bowl"}


def test_right_answers_master_it_and_the_end_leads_back_to_the_one_slip(visit, address):
    tab = visit(f"{address}?lesson=guided", **PHONE)
    tab.page.evaluate(axe_source())
    for screen, (wrong, _, right) in ANSWERS.items():
        on(tab, screen)
        if screen == "rate":
            answer(tab, wrong)
        answer(tab, right)
        assert reply(tab).startswith(EN("guided.right")), screen
        assert tab.overflow() == (0, 0), screen
        if screen in ("guess", "bowl", "solve_w", "stack"):
            assert serious_faults(tab) == []
        press(tab, "next")
    assert listed(on(tab.reload(), "end"), "revisit") == ["descent"]
    assert listed(tab, "mastered") == [name for name in TOPICS if name != "descent"]
    assert "18 right first time and 1 with help" in tab.text(".quiz")

    press(tab, "retry")
    assert reply(on(tab, "rate")) == ""
    assert marks(tab) == ["" if screen == "rate" else "mastered" for screen in SCREENS]
    press(on(tab.open(f"{address}?lesson=guided"), "guess"), "resume")
    on(tab, "rate")
    press(on(tab.open(f"{address}?lesson=guided&beat=end"), "end"), "again")
    assert reply(on(tab.reload(), "guess")) == tab.page.input_value(".answer-box input") == ""
    assert set(marks(tab)) == {""}


def test_typed_text_gets_the_reply_that_the_exercise_engine_gives(visit, address):
    tab = on(visit(f"{address}?lesson=guided&beat=compute_w"), "compute_w")
    unread = ["", "abc", "1,234", "1/0", "1e999", "1, 2", "1,2,3", "3×4", "26-16", "5分", "50%", "<b>"]
    wrong = ["1/2", "０，５", "23/26", "0.885", "0.8846", "-2", "-1", "-5/22", "-0.23", "2/3", "0.67", "w=3"]
    for text in [*unread, *wrong]:
        assert (set(marks(tab)) == {""}) == (text in [*unread, wrong[0]]), "unread text is no wrong answer"
        answer(tab, text)
        note = mark(own_exercise(*BY_HAND), {"w": text, "b": "4.5"}).findings[0].note
        assert reply(tab).startswith(EN(f"exercises.{note.key}")), text
        assert tab.page.input_value(".answer-box input") == text


def test_served_it_keeps_answers_out_of_links_and_leaves_the_readers_own_work_alone(visit):
    tab = visit("/?x=1,2,4&y=3,1,8", **PHONE)
    tab.page.evaluate("""localStorage.setItem("lsq-lab:practice", '{"line":{"solved":[3]}}')""")
    offer = tab.page.get_by_text(EN("guided.offer"))
    expect(offer).to_be_in_viewport(ratio=1)
    offer.click()
    answer(on(tab, "guess").settle(), "6.25")
    press(tab, "next")
    answer(on(tab, "place").settle(), ANSWERS["place"][2])
    assert marks(on(tab.reload(), "place"))[:3] == ["mastered", "mastered", ""]
    assert tab.query() == {"x": "1,2,4", "y": "3,1,8", "lesson": "guided", "beat": "place"}

    other = on(visit(tab.share()), "place")
    assert "guided_" not in other.page.url
    assert (reply(other), set(marks(other))) == ("", {""})

    tab.press("Escape").settle().page.click('[data-action="leave-lesson"]')
    tab.page.wait_for_selector('[data-readout="w"]')
    assert tab.settle().value("w") == pytest.approx(27 / 14)
    assert tab.query() == {"x": "1,2,4", "y": "3,1,8"}
    assert tab.page.evaluate("localStorage['lsq-lab:practice']") == '{"line":{"solved":[3]}}'


def test_back_and_the_clicker_turn_the_screen_for_a_reader_with_data_of_their_own(visit):
    tab = on(visit("/?x=1,2,3&y=4,1,9&lesson=guided&beat=squares"), "squares")
    tab.page.get_by_role("button", name="Previous screen").click()
    on(tab, "place").settle()
    for key, screen in [("PageUp", "guess"), ("PageDown", "place"), ("PageDown", "squares")]:
        on(tab.press(key), screen).settle()
    assert tab.query() == {"x": "1,2,3", "y": "4,1,9", "lesson": "guided", "beat": "squares"}
