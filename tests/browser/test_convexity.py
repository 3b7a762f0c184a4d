import pytest
from playwright.sync_api import expect

from tests.browser.datasets import AWKWARD, link


def slots(tab, *names):
    return [tab.page.locator(f'[data-slot="{name}"]:visible').first.text_content() for name in names]


def test_the_numbers_and_the_surface_follow_a_drag(visit):
    tab = visit("/convexity")
    assert slots(tab, "A", "B", "C", "fourMSpread", "shape") == ["60", "20", "10", "200", "Bowl"]
    picture = tab.page.eval_on_selector(".sketch canvas", "(canvas) => canvas.toDataURL()")
    tab.drag_point(4, 2, 6, release=False)
    assert tab.value("det") == 104
    assert slots(tab, "A", "B", "C", "fourMSpread") == ["36", "16", "10", "104"]
    assert tab.page.eval_on_selector(".sketch canvas", "(canvas) => canvas.toDataURL()") != picture


def test_an_unsteady_hand_can_make_an_exact_column_at_an_untidy_x(visit):
    tab = visit("/convexity?x=0,1.37,4&y=1,3,6")
    for index, x, y in [(0, 1.33, 1), (2, 1.41, 6)]:
        tab.drag_point(index, x, y)
    assert tab.query()["x"] == "1.37,1.37,1.37"
    assert tab.value("det") == 0
    assert slots(tab, "shape", "spreadXy", "spreadXx") == ["Trough", "0", "0"]
    assert tab.page.locator(".lines .ghost").count() > 3
    assert tab.text(".link:visible") == "(3.7)"


@pytest.mark.parametrize("name", ["untidy", "near_1e9", "thirds"])
def test_the_squeeze_button_reaches_zero_and_is_one_undo_step(visit, name):
    tab = visit("/convexity?" + link(AWKWARD[name]))
    before = tab.value("det")
    tab.page.click("[data-action=squeeze]")
    expect(tab.page.locator('[data-tool="undo"]')).to_have_attribute("aria-disabled", "false")
    assert tab.value("det") == 0
    assert tab.press("Control+z").value("det") == before > 0


def test_the_free_quadratic_says_which_shapes_data_can_give(visit):
    tab = visit("/convexity")
    for shape, determinant in [("bowl", "8"), ("trough", "0"), ("dome", "9"), ("saddle", "−9")]:
        button = tab.page.get_by_role("button", name=shape)
        button.click()
        assert slots(tab, "freeDeterminant") == [determinant]
        assert tab.text("[data-slot=freeVerdict]:visible").startswith(f"A {shape}")
        assert ("never" in button.inner_text()) == (shape in ("dome", "saddle"))
    tab.page.get_by_role("slider", name="C", exact=True).fill("0")
    assert "not one that data give" in tab.text("[data-slot=freeVerdict]:visible")
    assert tab.query() == {"qc": "0"}


def test_undo_during_the_squeeze_takes_back_the_squeeze_alone(visit):
    tab = visit("/convexity").drag_point(0, 0, 3)
    tab.page.click("[data-action=squeeze]")
    expect(tab.page.locator('[data-readout="det"]')).not_to_have_text("200")
    tab.press("Control+z").page.wait_for_timeout(1000)
    assert tab.query() == {"x": "0,1,2,3,4", "y": "3,4,5,4,6"}
    assert tab.press("Control+y").value("det") < 200


def test_a_penalty_turns_the_trough_into_a_bowl_and_the_working_follows(visit):
    tab = visit("/convexity?x=2,2,2,2,2&y=1,4,5,4,6")
    assert slots(tab, "shape") == ["Trough"]
    tab.page.get_by_role("slider", name="λ").fill("10")
    assert (tab.frame().value("det"), tab.query()["ridge"]) == (200, "10")
    assert slots(tab, "shape", "A", "lifted", "w") == ["Bowl", "60", "200", "0"]
    assert "the level one wins" in tab.text("[data-slot=reason]")
    assert tab.page.locator(".lines .ghost").count() == 0
    tab.drag_point(4, 4, 6)
    assert slots(tab, "A", "B", "C", "lifted", "w") == ["84", "24", "10", "264", "0.303"]
    assert tab.value("det") == 264


def test_in_every_frame_of_the_squeeze_the_working_agrees_with_the_readout(visit):
    tab = visit("/convexity")
    frames = tab.page.evaluate("""async () => {
      const shown = () => ["[data-readout=det]", "[data-slot=fourMSpread]"]
        .map((selector) => document.querySelector(selector).textContent);
      const frames = [];
      // It is told after all that a frame's callbacks write, and before the frame is painted.
      const painting = new ResizeObserver(() => frames.push(shown()));
      document.querySelector("[data-action=squeeze]").click();
      while (frames.at(-1)?.[0] !== "0") {
        painting.disconnect();
        painting.observe(document.body);
        await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
      }
      return frames;
    }""")
    assert [readout for readout, _ in frames] == [working for _, working in frames]
