"""The forty-five minutes, on a projector, with a clicker alone."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import lsq_core as lsq
from lsq_ui.lessons.lecture import LECTURE
from tests.browser.checks import SPILLS, assert_nothing_broken_shows

BEATS = list(LECTURE.clicks.values())


def click(tab, to, key="PageDown"):
    assert tab.press(key).at(to.page).query()["beat"] == to.name
    return tab


def shown(tab, selector):
    return expect(tab.page.locator(selector).first)


def readout(tab, name):
    return shown(tab, f'[data-readout="{name}"]')


def status(tab):
    return shown(tab, ".panel:has(.rate) .remark")


def rings(tab, point, options):
    expect(tab.page.locator("[data-option]")).to_have_count(options)
    expect(tab.page.locator("[data-option] .good")).to_have_count(0)
    assert tab.centre(".ring") == pytest.approx(tab.centre(f'[data-point="{point}"]'), abs=2)


# What the class must see at each beat.
SIGHTS = {
    "predict": lambda tab: (
        readout(tab, "w").to_be_hidden(),
        shown(tab, ".lines path").to_have_count(0),
        shown(tab, ".guess-label").to_have_text("f(5) = ?"),
    ),
    "place": lambda tab: (
        shown(tab, '[data-slot="myLoss"]').to_have_text("14"),
        readout(tab, "loss").to_be_hidden(),
    ),
    "beat_that": lambda tab: (readout(tab, "loss").to_be_visible(), readout(tab, "loss").to_have_text("4")),
    "line_is_point": lambda tab: (
        shown(tab, '[data-plot="plane"] .handle').to_be_visible(),
        shown(tab, ".formulas").to_be_hidden(),
    ),
    "bowl": lambda tab: shown(tab, ".sketch").to_be_visible(),
    "by_hand": lambda tab: (
        shown(tab, ".sums tfoot").to_have_text("Σ????"),
        readout(tab, "w").to_be_hidden(),
    ),
    "totals": lambda tab: shown(tab, ".sums tfoot").to_have_text("Σ10203050"),
    "vote_middle": lambda tab: rings(tab, 2, options=4),
    "lift_middle": lambda tab: (readout(tab, "b").to_have_text("3"), readout(tab, "w").to_have_text("1")),
    "vote_last": lambda tab: (readout(tab, "b").to_have_text("2"), rings(tab, 4, options=3)),
    "drop_last": lambda tab: readout(tab, "w").to_have_text("0"),
    "why_minimum": lambda tab: readout(tab, "det").to_have_text("200"),
    "squeeze": lambda tab: (
        readout(tab, "det").to_have_text("0"),
        shown(tab, '[data-slot="spreadXy"]').to_be_visible(),
    ),
    "penalty": lambda tab: readout(tab, "det").to_have_text("200"),
    "step_0": lambda tab: shown(tab, '[data-slot="nextW"]').to_have_text("?"),
    "step_2": lambda tab: (readout(tab, "w").to_have_text("1.28"), readout(tab, "b").to_have_text("0.64")),
    "play": lambda tab: readout(tab, "step").not_to_have_text("2"),
    "vote_below": lambda tab: (
        shown(tab, "input[data-setting=rate]").to_have_value("0.028"),
        shown(tab, "[data-landmark=bound]").to_be_hidden(),
    ),
    "rate_below": lambda tab: status(tab).to_have_attribute("data-status", "running"),
    "vote_above": lambda tab: (
        shown(tab, "input[data-setting=rate]").to_have_value("0.03"),
        status(tab).to_have_attribute("data-status", "hidden"),
    ),
    "rate_above": lambda tab: (
        status(tab).to_have_attribute("data-status", "diverging"),
        shown(tab, "[data-landmark=bound]").to_contain_text("0.02984"),
    ),
    "centre": lambda tab: (
        shown(tab, "[data-slot=kappa]").to_have_text("2"),
        status(tab).to_have_attribute("data-status", "converged", timeout=20_000),
        shown(tab, ".lowest").to_be_in_viewport(),
    ),
    "fifth_shown": lambda tab: shown(tab, "tr.lit").to_contain_text("8"),
    "straighten": lambda tab: shown(tab, ".plot-axes").to_contain_text("ln y"),
    "worksheet": lambda tab: shown(tab, ".paper:visible").to_be_visible(),
    "homework": lambda tab: shown(tab, "[role=dialog] .qr").to_be_visible(),
}


@pytest.mark.parametrize(("size", "locale"), [((1280, 720), "en-US"), ((1024, 768), "zh-CN")])
def test_a_clicker_carries_the_whole_lecture(visit, size, locale):
    assert SIGHTS.keys() <= {beat.name for beat in BEATS}
    tab = visit("/?present=1", size=size, locale=locale)
    for beat in BEATS:
        if beat is not BEATS[0]:
            click(tab, beat)
        SIGHTS.get(beat.name, lambda _: None)(tab)
        assert tab.overflow() == (0, 0), beat.name
        assert_nothing_broken_shows(tab)
        # These two are long on purpose: earlier lines, and sheets of paper, slide out of sight.
        if beat.page != "derivation" and beat.name != "worksheet":
            assert tab.page.evaluate(SPILLS) == [], beat.name
        if beat.name.startswith("ask_"):
            shown(tab, "[data-option] .good").to_be_hidden()
            shown(tab.press("PageDown"), f'[data-option="{beat.question.right}"] .good').to_be_visible()
    assert "y" not in tab.query()
    assert tab.page.input_value(".share-link input").endswith("/practice")


def test_the_lecture_runs_backwards_too(visit):
    last = next(index for index, beat in enumerate(BEATS) if beat.name == "why_minimum")
    tab = visit("/convexity?present=1")
    for beat in BEATS[last - 1 : last - 8 : -1]:
        SIGHTS.get(beat.name, lambda _: None)(click(tab, beat, "PageUp"))


def test_the_lecturer_can_drag_at_any_moment_and_carry_on(visit):
    tab = visit().press("p", "PageDown").drag_point(0, 0, 2).press("PageDown")
    assert (tab.query()["beat"], tab.query()["y"]) == ("place", "2,4,5,4,6")
    tab.open(tab.page.url.replace("beat=place", "beat=totals")).press("PageDown")
    tab.drag_point(2, 2, 10).reload().press("PageDown", "PageDown")
    assert (tab.query()["beat"], tab.query()["y"]) == ("vote_last", "2,4,5,4,6")


def test_a_jump_within_the_derivation_carries_on_from_there(visit):
    tab = visit("/derivation?present=1&line=A_start").press("PageDown")
    assert tab.query()["line"] == "A_keep"
    jump = tab.page.get_by_label("Jump to an equation or a line")
    jump.select_option("w_zero")
    assert tab.press("PageDown").query()["beat"] == "line_w_move"
    jump.select_option("3.5")
    assert tab.press("PageDown").query()["beat"] == "line_db_inside"
    tab.open(tab.page.url.replace("line=db_inside", "line=3.7"))
    tab.press("PageDown").at("fit")
    assert tab.query()["beat"] == "by_hand"


def test_p_presents_the_view_as_it_is_and_leaving_puts_you_back(visit):
    own = {"loss": "half_mse", "rate": "0.01", "steps": "400", "step": "300"}
    tab = visit("/descent?" + urlencode(own)).press("p").reload()
    assert (tab.value("step"), tab.query()) == (300, own | {"present": "1", "beat": "view"})
    assert tab.press("PageDown", "PageUp", "PageUp").value("step") == 299
    assert tab.press("PageDown", "p").query() == own

    tab.press("p").settle().page.click(".st-key-tool-next-beat button")
    shown(tab, "h1").to_contain_text("Where does step 1 land?")
    assert tab.press("PageUp").at("convexity").query()["beat"] == "saddle"
    assert tab.reload().press("p").at("descent").query() == own
    assert tab.press("p").at("convexity").query()["beat"] == "saddle"
    # Another link in the same tab knows nothing of that.
    assert tab.open(tab.page.url.partition("?")[0] + "?present=1&qa=1").press("p").query() == {"qa": "1"}


def test_a_link_that_names_only_a_step_opens_it_whole(visit, server):
    tab = visit("/?present=1&beat=place")
    SIGHTS["place"](tab)
    SIGHTS["step_2"](tab.open(f"{server.url}/?lesson=lecture&beat=step_2").at("descent"))
    # As the lab writes it, with the best line switched on again.
    tab.open(f"{server.url}/?guess=1&alone=1&mine=1&present=1&beat=place")
    readout(tab, "loss").to_be_visible()
    shown(tab.open(f"{server.url}/?present=1&beat=nowhere"), ".notice").to_contain_text("nowhere")


def test_leaving_shows_again_what_was_held_back_and_the_keys_are_listed(visit):
    tab = visit("/?present=1").press("?")
    shown(tab, "[role=dialog]").to_contain_text("PageDown")
    tab.press("Escape").settle().press("p")
    readout(tab, "w").to_be_visible()
    shown(tab, '[data-plot="plane"]').to_be_visible()
    assert tab.query() == {}


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_views_outside_the_lecture_fit_the_projector_too(visit, size):
    tab = visit(size=size)
    views = ["data?entry=type", "data?entry=examples", "data?entry=generate", "descent?race=1&ahead=1&step=9"]
    for view in [*views, "matrix?part=descend", "matrix?part=picture&source=plane"]:
        tab.open(f"{tab.page.evaluate('origin')}/{view}&present=1")
        assert tab.overflow() == (0, 0), view
        assert_nothing_broken_shows(tab)


def test_the_lectures_buttons_keep_clear_of_the_menu_on_any_projector(visit):
    tab = visit("/?lesson=lecture&beat=line_goal")
    for size in [(1024, 768), (1280, 720), (1280, 800), (1280, 1024), (1600, 1200), (1920, 1080)]:
        tab.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        last = tab.settle().page.get_by_test_id("stTopNavLink").filter(visible=True).last.bounding_box()
        assert (
            last["x"] + last["width"] <= tab.page.locator(".st-key-tool-previous-beat").bounding_box()["x"]
        ), size


def test_a_demonstration_works_on_a_copy(visit):
    own = {"x": "1,2,3,6", "y": "9,4,5,1"}
    tab = visit("/convexity?present=1&beat=make_negative&x=1,2,3,6&y=9,4,5,1").press("PageDown")
    readout(tab, "det").to_have_text("0")
    readout(tab.reload(), "det").to_have_text("0")
    assert own.items() <= tab.go("descent").query().items()
    assert tab.press("p").go("convexity").value("det") == 224
    shown(tab, '[data-tool="reset"]').to_have_attribute("aria-disabled", "true")
    vote = tab.open(tab.page.url.partition("convexity")[0] + "?present=1&beat=vote_last&x=0,1,2&y=0,3,6")
    assert vote.value("w") == 3


def test_after_a_drag_the_arrows_still_carry_the_lecture(visit):
    tab = visit("/?present=1").drag_point(0, 0, 2).press("ArrowRight")
    assert (tab.query()["beat"], tab.query()["x"]) == ("place", "0,1,2,3,4")


def test_a_caption_that_would_be_false_of_the_data_is_shown_on_the_example_and_says_so(visit, server):
    def at(page, beat, x="1,2,3,5,8,10", y="21000,18500,15000,12200,7000,4500"):
        tab.open(f"{server.url}/{page}?present=1&beat={beat}&x={x}&y={y}")
        assert tab.query()["y"] == y
        return "example data" in tab.text("h1")

    tab = visit(reduced_motion="reduce")
    assert at("", "lift_middle") and (tab.value("w"), tab.value("b")) == (1, 3)
    assert not at("", "lift_middle", "1,2,3", "7,1,3") and (tab.value("w"), tab.value("b")) == (-2, 29 / 3)
    assert not at("", "drop_last") and tab.value("w") < 1.5 * lsq.fit_line([1, 10], [21000, 4500]).w
    assert at("descent", "centre", "850,1200,1500,2100", "200000,260000,340000,455000")
    assert at("convexity", "why_minimum", "2,2,2", "1,2,3") and tab.value("det") == 200
