import math
import re

import pytest
from playwright.sync_api import expect

import lsq_core as lsq
from tests.browser.driver import PHONE, Tab, launch_chromium

X, Y = [0, 1, 2, 3, 4], [1, 4, 5, 4, 6]
CAMERA = "(scene) => scene._fullLayout.scene._scene.getCamera().eye"
PATH_IN_3D = "(scene) => scene.data[2].x"


def iterate(tab):
    return [tab.value("w"), tab.value("b")]


def wait_for_surface(tab):
    tab.page.wait_for_selector('.scene[data-state="ready"]', timeout=60_000)


def test_steps_by_key_match_the_blackboard(visit):
    tab = visit("/descent")
    for expected in ([2, 0.8], [1.28, 0.64], [1.488, 0.8]):
        assert iterate(tab.press("PageDown")) == pytest.approx(expected)
    assert tab.press("PageUp").value("step") == 2
    update = re.sub(r"\s", "", tab.page.text_content(".update"))
    assert "1.28−0.02×(−10.4)=1.488" in update
    assert "Δw=−0.28,Δb=1.36" in update
    assert tab.reload().value("step") == 2


def test_play_pause_and_scrub(visit):
    tab = visit("/descent").connected()
    sent = len(tab.messages)
    tab.page.click(".play")
    expect(tab.page.locator('[data-readout="step"]')).not_to_have_text("0")
    paused = tab.press("k").value("step")
    tab.page.wait_for_timeout(700)
    assert tab.value("step") == paused == int(tab.query()["step"])
    tab.page.fill(".scrub", "120")
    assert iterate(tab) == list(lsq.descend(X, Y, steps=120).path[-1])
    tab.press("k")
    expect(tab.page.locator(".status")).to_contain_text("Converged", timeout=20_000)
    assert [tab.text(f'[data-readout="{name}"]') for name in "wb"] == ["1", "2"]
    assert len(tab.messages) == sent


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("rate=0.028&step=10", "zig-zags"),
        ("rate=0.028&step=150", "Converged"),
        ("rate=0.03&step=1", "Diverging"),
        ("rate=0.001&step=150", "Not there yet"),
        ("rate=1e30&step=150", "too large"),
        ("scaling=standardised&step=1", "Converged"),
        ("x=2,2,2,2,2&y=1,4,5,4,6&step=150", "equally good"),
        ("x=1000,2000,3000,4000,5000&y=1,3,2,5,4&loss=half_mse&rate=1e-7&steps=10000&step=10000", "crawls"),
        ("x=-100,0,100&y=1,1,1&rate=0.001&step=5", "Only by luck"),
        ("x=-100,0,100&y=1,1,1&rate=0.1&step=150", "That is luck"),
        ("x=-100,0,100&y=1,1,1&rate=0.001&w0=1e-9", "Diverging"),
        ("x=1,2,3&y=0.1,0.2,0.30000000000000004&steps=3000&step=3000", "rounding allows"),
        ("x=&y=", "Nothing to descend"),
    ],
)
def test_the_status_is_honest(visit, query, words):
    tab = visit(f"/descent?{query}")
    assert words in tab.text(".status")
    assert not re.search("NaN|Infinity", tab.page.inner_html("main"))


def test_divergence_leaves_the_axes_alone(visit):
    tab = visit("/descent?step=100")
    axes = tab.page.inner_html('[data-plot="plane"] .plot-axes')
    tab.page.fill('[data-rate="rate"]', "1/2")
    tab.press("Enter")
    assert abs(tab.value("w")) > 1e100
    assert tab.page.inner_html('[data-plot="plane"] .plot-axes') == axes


@pytest.mark.parametrize(
    ("loss", "rate", "best", "bound"),
    [
        ("sse", "0.02", "0.02857", "0.02984"),
        ("mse", "0.1", "0.1429", "0.1492"),
        ("half_mse", "0.2", "0.2857", "0.2984"),
    ],
)
def test_each_scaling_has_its_own_rates_and_the_same_path(visit, loss, rate, best, bound):
    tab = visit("/descent?step=3")
    tab.page.select_option('[data-setting="loss"]', loss)
    assert tab.frame().page.input_value('[data-rate="rate"]') == rate
    assert re.findall(r"[\d.]+", tab.text(".landmarks")) == [best, bound]
    assert iterate(tab) == pytest.approx([1.488, 0.8])
    tab.page.click('[data-action="bound-rate"]')
    assert "Oscillating" in tab.text(".status")


def test_centring_and_racing(visit):
    tab = visit("/descent?race=1")
    assert "22.46" in tab.page.text_content(".kappa")
    arrivals = [int(step) for step in re.findall(r"step (\d+)", tab.text(".result"))]
    for rate, step in zip((0.02, 0.028), arrivals, strict=True):
        assert [lsq.descend(X, Y, rate, steps).status for steps in (step - 1, step)] == [
            "running",
            "converged",
        ]
    tab.page.select_option('[data-setting="scaling"]', "centred")
    assert tab.frame().page.text_content(".kappa") == "κ = 2"


def test_a_bad_rate_is_named_and_changes_nothing(visit):
    tab = visit("/descent?rate=0.01")
    tab.page.fill('[data-rate="rate"]', "-1")
    assert "“-1” cannot be a rate" in tab.press("Enter").text(".notice")
    assert tab.page.input_value('[data-rate="rate"]') == tab.query()["rate"] == "0.01"


def test_the_whole_path_follows_a_drag_of_the_start_or_of_a_sample(visit):
    tab = visit("/descent?step=5")
    tab.drag(".handle.start", tab.pixel(2, 2.5, "plane"))
    start = [tab.query()["w0"], tab.query()["b0"]]
    assert list(map(float, start)) == pytest.approx([2, 2.5], abs=0.06)
    tab.drag_point(4, 5, 9, release=False)
    assert iterate(tab) == list(lsq.descend([0, 1, 2, 3, 5], [1, 4, 5, 4, 9], 0.02, 5, start=start).path[-1])


@pytest.mark.parametrize("size", [(1280, 720), (360, 740)])
def test_the_arrow_is_at_right_angles_to_the_contour_on_screen(visit, size):
    tab = visit("/descent", size=size)
    x0, y0, x1, y1 = map(float, re.findall(r"-?[\d.]+", tab.page.get_attribute(".arrow", "d"))[:4])
    # At (0, 0) the gradient is (−100, −40), so the contour runs along (−0.4, 1).
    (u0, v0), (u1, v1) = tab.pixel(0, 0, "plane"), tab.pixel(-0.4, 1, "plane")
    between = math.atan2(y1 - y0, x1 - x0) - math.atan2(v1 - v0, u1 - u0)
    assert math.cos(between) == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("touch", [False, True])
def test_the_surface_shows_the_path_from_the_start_and_keeps_its_camera(visit, touch):
    tab = visit("/descent", **(PHONE if touch else {}))
    tab.page.locator(".surface").scroll_into_view_if_needed()
    wait_for_surface(tab)
    path = tab.page.eval_on_selector(".scene", PATH_IN_3D)
    assert path[-1] == pytest.approx(1, abs=1e-3)
    first = tab.page.eval_on_selector(".scene", CAMERA)
    x, y = tab.centre(".scene")
    if touch:
        tab.swipe((x, y), (x + 60, y + 10))
    else:
        tab.drag(".scene", (x + 60, y + 10))
    tab.page.wait_for_timeout(600)
    turned = tab.page.eval_on_selector(".scene", CAMERA)
    assert turned != pytest.approx(first, abs=0.05)
    tab.page.select_option('[data-setting="scaling"]', "centred")
    tab.page.locator(".surface").scroll_into_view_if_needed()
    tab.page.wait_for_function("(w) => document.querySelector('.scene').data[2].x[1] !== w", arg=path[1])
    assert tab.page.eval_on_selector(".scene", CAMERA) == pytest.approx(turned, abs=0.02)
    tab.go("fit").go("descent").page.locator(".surface").scroll_into_view_if_needed()
    wait_for_surface(tab)
    assert tab.page.eval_on_selector(".scene", CAMERA) == pytest.approx(turned, abs=0.02)


def test_without_webgl_a_sketch_takes_the_place_of_the_surface(playwright, server):
    with launch_chromium(playwright, ["--disable-3d-apis"]) as browser:
        tab = Tab(browser).open(server.url + "/descent")
        expect(tab.page.locator(".no-webgl")).to_be_visible()
        picture = tab.page.locator(".sketch").screenshot()
        assert tab.press("PageDown").value("w") == 2
        assert tab.page.locator(".sketch").screenshot() != picture
        assert tab.faults == []
