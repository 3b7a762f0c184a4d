import io
import math
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import lsq_core as lsq
import lsq_ui as ui
from lsq_core.formatting import show
from lsq_ui.boards import document
from tests.browser.checks import NEVER_SHOWN
from tests.browser.datasets import AWKWARD, link
from tests.browser.driver import PHONE, Tab, launch_chromium
from tests.ui.test_snippets import output

X, Y = [0, 1, 2, 3, 4], [1, 4, 5, 4, 6]
PRICES = "x=50,72,95,120,160&y=2100000,3050000,4100000,4900000,7200000"
MARKER = ".walk .trail.mine circle"
STATUS = ".panel:has(.rate) .remark"
RACE = '.remark[data-status="race"]'
RATE = 'input[data-setting="rate"]'
CAMERA = "(plot) => plot.layout.scene.camera.eye"

FRAMES = """async ([marker, line]) => {
  const [frames, find] = [[], (selector) => document.querySelector(selector)];
  while (frames.length < 8) {
    await new Promise(requestAnimationFrame);
    frames.push([".count", marker, line].map((selector) => find(selector).outerHTML));
  }
  return frames;
}"""


@pytest.fixture
def alone(visit, tmp_path, monkeypatch):
    """The page's board with these link settings, as a file in one tab. Plotly comes only if asked for."""
    tabs = []

    def open_board(query, plotly=False):
        if not plotly:
            monkeypatch.setattr(document, "PLOTLY_LOADER", "no such module")
        entries = dict(entry.split("=") for entry in query.split("&") if entry)
        columns = {
            name: entries[name].split(",") if entries[name] else [] for name in "xy" if name in entries
        }
        ui.board("descent", **entries | columns).save(tmp_path / "descent.html")
        address = (tmp_path / "descent.html").as_uri()
        tabs.append(tabs[-1].open(address) if tabs else visit(address))
        return tabs[-1]

    return open_board


def iterate(tab):
    return [tab.value("w"), tab.value("b")]


def working(tab):
    return re.sub(r"\s", "", "".join(tab.page.locator(".working:visible").all_text_contents()))


def type_in(tab, setting, text, key="Enter"):
    tab.page.fill(f'input[data-setting="{setting}"]', text)
    return tab.press(key)


def wait_for_surface(tab):
    tab.page.wait_for_selector('.walk[data-state="ready"]', timeout=60_000)


def test_steps_by_key_match_the_blackboard_and_the_answer_comes_with_the_run(visit):
    tab = visit("/descent")
    assert not re.search("κ|λ|best|closed form|will arrive", tab.text(".lsq .stage"))
    assert tab.page.get_attribute(".walk .ahead >> nth=-1", "d") == ""
    for expected in ([2, 0.8], [1.28, 0.64], [1.488, 0.8]):
        assert iterate(tab.press("PageDown")) == pytest.approx(expected)
    assert tab.press("PageUp").value("step") == 2
    assert "1.28−0.02×(−10.4)=1.488" in working(tab)
    tab.page.click('[data-setting="more"]')
    assert "Δw=−0.28,Δb=1.36" in re.sub(r"\s", "", tab.text('[data-status="facts"]'))
    assert "κ = 22.46" in tab.text(".lsq .stage")
    assert tab.reload().value("step") == 2


def test_play_pause_and_scrub(visit):
    tab = visit("/descent")
    sent = len(tab.messages)
    tab.page.click('[data-action="play"]')
    expect(tab.page.locator('[data-readout="step"]')).not_to_have_text("0")
    frames = tab.page.evaluate(FRAMES, [MARKER, '[data-plot="data"] .lines .mine'])
    steps, markers, lines = (len(set(column)) for column in zip(*frames, strict=True))
    assert min(markers, lines) > steps
    assert len(tab.messages) == sent
    paused = tab.press("k").value("step")
    expect(tab.page.locator(".player[data-playing]")).to_have_count(0)
    assert tab.settle().value("step") == paused == int(tab.query()["step"])
    tab.page.fill(".scrub", "120")
    assert iterate(tab) == list(lsq.descend(X, Y, steps=120).path[-1])
    tab.press("k")
    expect(tab.page.locator(STATUS)).to_have_attribute("data-status", "converged", timeout=20_000)
    assert [tab.text(f'[data-readout="{name}"]') for name in "wb"] == ["1", "2"]


def test_a_quick_click_back_does_not_play_the_answer_to_a_vote(visit):
    tab = visit("/descent?present=1&beat=vote_below&pace=below&ahead=0")
    type_in(tab, "rate", "0.011")
    tab.page.keyboard.press("PageDown")
    tab.page.keyboard.press("PageUp")
    assert tab.settle().page.locator(".player[data-playing]").count() == 0
    assert (tab.value("step"), tab.text(STATUS)) == (0, "What happens next?")
    assert tab.page.input_value(RATE) == "0.028"
    assert "←0−0.028×(−100)=?" in working(tab)


def test_the_status_is_honest(alone):
    cases = {
        "rate=0.028&step=10": "zig-zags",
        "rate=0.028&step=150": "Converged",
        "rate=0.03&step=1": "Diverging",
        "rate=0.029844&step=1": "lands 1.00001 times",
        "rate=0.001&step=150": "Not there yet",
        "rate=1e30&step=150": "too large",
        "scaling=standardised&step=1": "Converged",
        "x=2,2,2,2,2&y=1,4,5,4,6&step=150": "equally good",
        "x=1000,2000,3000,4000,5000&y=1,3,2,5,4&loss=half_mse&rate=1e-7&steps=10000&step=10000": "crawls",
        "x=-100,0,100&y=1,1,1&rate=0.001&step=5": "Only by luck",
        "x=-100,0,100&y=1,1,1&rate=0.1&step=150": "That is luck",
        "x=-100,0,100&y=1,1,1&rate=0.001&w0=1e-9&more=1": "Diverging",
        "x=1,2,3&y=0.1,0.2,0.30000000000000004&steps=3000&step=3000": "rounding allows",
        "x=1e100,2e99&y=1,2&w0=1e100": "Choose a start nearer zero",
        "x=&y=&more=1&race=1&scaling=standardised": "Nothing to descend",
    }
    cases |= {f"{link(data)}&step=9&more=1&race=1": "." for data in AWKWARD.values()}
    for query, words in cases.items():
        tab = alone(query)
        assert words in tab.text(STATUS), query
        assert not re.search("NaN|Infinity", tab.page.inner_html(".lsq")), query
        assert not NEVER_SHOWN.search(tab.text(".lsq .stage")), query


def test_each_loss_has_its_own_rates_and_the_same_path(alone):
    tab = alone("step=3&more=1")
    for loss, rate, best, bound in [
        ("mse", "0.1", "0.1429", "0.1492"),
        ("half_mse", "0.2", "0.2857", "0.2984"),
        ("sse", "0.02", "0.02857", "0.02984"),
    ]:
        tab.page.select_option('[data-setting="loss"]', loss)
        assert tab.frame().page.input_value(RATE) == rate
        assert re.findall(r"[\d.]+", tab.text(".landmarks")) == [best, bound]
        assert iterate(tab) == pytest.approx([1.488, 0.8])
    tab.page.click('[data-landmark="bound"]')
    assert "Oscillating" in tab.text(STATUS)
    # A rate that rounds to the bound's digits is above it, and the bound shows as much.
    assert "Diverging" in type_in(tab, "rate", "0.029844").text(STATUS)
    assert tab.text('[data-landmark="bound"]') == "bound 0.0298438"


def test_typed_numbers_are_used_or_named(alone):
    tab = alone("rate=0.01&more=1")
    assert "Rate cannot be “-1”" in type_in(tab, "rate", "-1").text(".notice")
    assert tab.page.input_value(RATE) == "0.01"
    assert "whole number from 1 to 100000" in type_in(tab, "steps", "100001").text(".notice")
    assert tab.page.input_value('[data-setting="steps"]') == "150"
    assert iterate(type_in(tab, "rate", "0.005", "PageDown")) == [0.5, 0.2]

    tab.page.fill(".scrub", "100")
    axes = tab.page.inner_html('[data-plot="plane"] .plot-axes')
    assert abs(type_in(tab, "rate", "1/2").value("w")) > 1e100
    assert tab.page.inner_html('[data-plot="plane"] .plot-axes') == axes


def test_a_race_says_who_arrived_who_diverges_and_why_the_best_rate_can_lose(alone):
    tab = alone("race=1&step=150&more=1")
    arrivals = [int(step) for step in re.findall(r"step (\d+)", tab.text(RACE))]
    for rate, step in zip((0.02, 0.028), arrivals, strict=True):
        assert [lsq.descend(X, Y, rate, steps).status for steps in (step - 1, step)] == [
            "running",
            "converged",
        ]
    assert "worst start" not in tab.text(RACE)
    tab.page.click('[data-landmark="best"]')
    assert "worst start" in tab.text(RACE)
    assert "η = 0.05 is above the bound, and diverges" in type_in(tab, "rate2", "0.05").text(RACE)


def test_rescaled_parameters_are_converted_to_those_of_fit_and_nothing_is_clipped(visit):
    tab = visit(f"/descent?{PRICES}&scaling=standardised&step=150&race=1&more=1")
    line = lsq.fit_line([50, 72, 95, 120, 160], [2100000, 3050000, 4100000, 4900000, 7200000])
    for slot, value in (("rawW", line.w), ("rawB", line.b)):
        assert tab.page.locator(f'[data-slot="{slot}"]:visible').first.text_content() == show(value)
    assert "κ = 1 " in tab.text(".lsq .stage")
    lowest = "(parts) => Math.max(...parts.map((part) => part.getBoundingClientRect().bottom))"
    for scaling in ("standardised", "raw"):
        tab.page.select_option('[data-setting="scaling"]', scaling)
        assert (
            tab.frame().page.eval_on_selector_all(".stage .grid :is(.plot, .working, .remark)", lowest) <= 720
        )


def test_the_whole_path_follows_a_drag_and_the_surface_is_never_stale(visit):
    tab = visit("/descent?step=5")
    wait_for_surface(tab)
    tab.drag(".handle.start", tab.pixel(2, 2.5, "plane"))
    start = [tab.query()["w0"], tab.query()["b0"]]
    assert list(map(float, start)) == pytest.approx([2, 2.5], abs=0.06)
    tab.drag_point(4, 5, 9, release=False)
    assert iterate(tab) == list(lsq.descend([0, 1, 2, 3, 5], [1, 4, 5, 4, 9], 0.02, 5, start=start).path[-1])
    expect(tab.page.locator(".walk > .plotly")).to_be_hidden()
    tab.page.mouse.up()
    wait_for_surface(tab)


@pytest.mark.parametrize("options", [{}, PHONE])
def test_the_surface_is_in_view_with_play_and_the_arrow_is_square_to_the_contour(visit, options):
    tab = visit("/descent", **options)
    surface, panel, play = (
        tab.page.locator(part).bounding_box()
        for part in (".walk", ".panel:has(.walk)", '[data-action="play"]')
    )
    screen = tab.page.viewport_size
    assert play["y"] < surface["y"] + surface["height"] <= screen["height"]
    assert panel["width"] * panel["height"] >= screen["width"] * screen["height"] / 3

    arrow = tab.page.get_attribute('[data-plot="plane"] .arrow', "d")
    x0, y0, x1, y1 = map(float, re.findall(r"-?[\d.]+", arrow)[:4])
    # At (0, 0) the gradient is (−100, −40), so the contour runs along (−0.4, 1).
    (u0, v0), (u1, v1) = tab.pixel(0, 0, "plane"), tab.pixel(-0.4, 1, "plane")
    assert math.cos(math.atan2(y1 - y0, x1 - x0) - math.atan2(v1 - v0, u1 - u0)) == pytest.approx(0, abs=0.01)

    wait_for_surface(tab)
    first, marker = tab.page.eval_on_selector(".walk > .plotly", CAMERA), tab.centre(MARKER)
    x, y = tab.centre(".walk")
    tab.swipe((x, y), (x + 60, y + 10)) if options else tab.drag(".walk", (x + 60, y + 10))
    turned = tab.frame().page.eval_on_selector(".walk > .plotly", CAMERA)
    assert turned != pytest.approx(first, abs=0.05)
    assert tab.centre(MARKER) != marker
    assert "w0" not in tab.query()
    wait_for_surface(tab.go("fit").go("descent"))
    assert tab.page.eval_on_selector(".walk > .plotly", CAMERA) == pytest.approx(turned)


def test_the_marker_lies_on_plotlys_surface_and_a_click_sets_the_start(alone):
    tab = alone("", plotly=True)
    wait_for_surface(tab)
    tab.page.locator(".walk").press("ArrowLeft")
    # Plotly draws a dot of its own at (w, b) = (0, 0), in the box whose rim is 5/4 as high as that.
    half_w, half_b = math.sqrt(112.5 / 10), math.sqrt(112.5 * 30 / 50)
    dot = {
        "type": "scatter3d",
        "x": [-1 / half_w],
        "y": [-2 / half_b],
        "z": [0.8],
        "marker": {"color": "#0f0"},
    }
    tab.frame().page.eval_on_selector(
        ".walk > .plotly", "(plot, dot) => Plotly.react(plot, [dot], plot.layout)", dot
    )
    picture = Image.open(io.BytesIO(tab.frame().page.screenshot(style=".walk > svg { opacity: 0 }")))
    rows, columns = np.nonzero(np.ptp(np.asarray(picture.convert("RGB")), axis=2) > 240)
    assert (columns.mean() + 0.5, rows.mean() + 0.5) == pytest.approx(tab.centre(MARKER), abs=1.5)

    x, y = tab.centre(MARKER)
    tab.press("PageDown").page.mouse.click(x + 40, y + 30)
    assert tab.frame().value("step") == 0
    assert tab.centre(MARKER) == pytest.approx((x + 40, y + 30), abs=12)


def test_without_webgl_a_sketch_takes_the_place_of_the_surface(playwright, server):
    with launch_chromium(playwright, ["--disable-3d-apis"]) as browser:
        tab = Tab(browser).open(server.url + "/descent")
        expect(tab.page.locator(".no-webgl")).to_be_visible()
        painted = "(c) => c.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data[3]"
        assert tab.page.eval_on_selector(".walk > canvas", painted) > 0
        marker = tab.centre(MARKER)
        assert tab.press("PageDown").value("w") == 2
        assert tab.centre(MARKER) != marker
        assert tab.faults == []


def test_a_batch_size_makes_the_path_noisy_and_the_verdict_says_so(alone):
    tab = alone("more=1&step=150&scaling=standardised")
    plain = iterate(tab)
    type_in(tab, "batch", "2")
    expected = lsq.descend(X, Y, steps=150, batch=2, seed=1, standardise=True)
    assert iterate(tab) == expected.path[-1].tolist() != plain
    assert tab.text(STATUS).startswith("Hovering.")
    assert iterate(type_in(tab, "batch_seed", "2")) != expected.path[-1].tolist()
    assert iterate(type_in(tab, "batch", "5")) == plain
    assert tab.text(STATUS).startswith("Converged.")


def test_the_code_prints_the_step_on_screen(visit):
    tab = visit("/descent?step=7&batch=2&scaling=centred&loss=mse&w0=1&rate=0.05")
    tab.page.locator(".st-key-also-top button").filter(visible=True).click()
    printed = output(tab.page.locator("pre code").inner_text())
    assert printed["L"] == pytest.approx([tab.value("loss")])
    tab.press("Escape").press("PageDown")
    assert printed["w"] + printed["b"] == pytest.approx(iterate(tab))


def test_asking_for_the_code_pauses_the_run_on_the_step_that_it_prints(visit):
    tab = visit("/descent?x=1,2,3,5,8,10&y=21,18.5,15,12.2,7,4.5&steps=5000&rate=0.0001")
    tab.page.click('[data-action="play"]')
    expect(tab.page.locator('[data-readout="step"]').first).not_to_have_text("0")
    tab.page.locator(".st-key-also-top button").filter(visible=True).click()
    expect(tab.page.locator("[data-playing]")).to_have_count(0)
    tab.page.wait_for_selector("pre code")
    assert output(tab.rest().text("pre code"))["L"] == pytest.approx([tab.value("loss")])
