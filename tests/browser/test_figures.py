"""Enlarging, saving and embedding a figure. Saved SVG is drawn by librsvg, and compared with the screen."""

import io
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from scipy.ndimage import binary_dilation

import lsq_ui as ui
from lsq_ui.lab.offline import offline_file
from scripts.programs import find_rsvg
from tests.browser.checks import serious_faults
from tests.browser.driver import PHONE, axe_source

CARD = '[data-alone="card"]'
CONTROLS = ":is(button, select, input, a, summary):not(.enlarge)"
NAMES = {
    "fit": {"scatter", "squares", "loss", "formulas"},
    "derivation": {"sheet", "scatter", "slice"},
    "convexity": {"scatter", "surface", "slice", "formulas", "free"},
    "descent": {"surface", "update", "run", "contours", "scatter"},
    "matrix": {"matrices"},
    "log_linear": {"scatter", "formulas", "table"},
}
BOXES = """(parts) =>
  parts.filter((part) => part.checkVisibility()).map((part) => part.getBoundingClientRect().toJSON())"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    path = tmp_path_factory.mktemp("figures") / "lab.html"
    path.write_text(offline_file(), encoding="utf-8")
    return path


def boxes(page, selector):
    return page.locator(selector).evaluate_all(BOXES)


def tool(tab, name):
    return tab.page.locator(f'[data-enlarged] > .card-bar [data-card-tool="{name}"]')


def saved(tab, kind):
    with tab.page.expect_download() as download:
        tool(tab, kind).click()
    assert download.value.suggested_filename.endswith(f".{kind}")
    return download.value.path().read_bytes()


def ink(picture, contrast):
    grey = np.asarray(picture.convert("L"), dtype=int)
    return abs(grey - np.median(grey)) > contrast


def assert_looks_like_the_screen(tab, svg, picture, within):
    """In each element `within`, nearly all strong ink of either has ink of the other within two pixels."""
    left, top, width, height = map(float, ElementTree.fromstring(svg).get("viewBox").split())
    screen = Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")
    placed = Image.new("RGB", screen.size, screen.getpixel((1, 1)))
    scaled = Image.open(io.BytesIO(picture)).resize((round(width), round(height)))
    placed.paste(scaled, (round(left), round(top)))

    def areas(selector):
        found = boxes(tab.page.locator(CARD), selector)
        return [
            np.s_[int(b["top"]) : int(b["bottom"]) + 1, int(b["left"]) : int(b["right"]) + 1] for b in found
        ]

    for one, other in ((screen, placed), (placed, screen)):
        marks, near = ink(one, 80), binary_dilation(ink(other, 35), np.ones((5, 5)))
        for area in areas("button, .field, .hint"):
            marks[area] = False
        assert sum(marks[area].sum() for area in areas(within)) > 300
        for area in areas(within):
            assert (marks & near)[area].sum() >= 0.9 * marks[area].sum(), area


@pytest.mark.parametrize(
    ("query", "within", "words", "has_bitmap"),
    [
        (
            "figure=scatter&x=-3,0.5,9&y=40,-7,12&xname=面积<m²>%26&mine=1&lang=zh",
            ".plot, .handle, text, mi",
            "面积<m²>&",
            False,
        ),
        ("figure=loss&side=bowl&theme=dark", ".sketch", "A line is a point", True),
        ("figure=formulas", "mfrac, mi, mn, mo", "周志华", False),
        ("page=derivation&figure=sheet&line=3.7&lang=zh", "[aria-current] :is(mi, mo, p)", "合并求和", False),
        ("page=matrix&figure=matrices", ".matrix, td", "Every prediction", False),
        ("page=descent&figure=surface&step=5", ".scene, .trail, text", "start", True),
        ("page=descent&figure=update&step=3", "mi, mn, mo", "On its way", False),
    ],
)
def test_a_saved_figure_looks_as_it_did_on_the_screen(visit, lab, query, within, words, has_bitmap):
    tab = visit(f"{lab.as_uri()}?{query}")
    if "figure=surface" in query:
        tab.page.wait_for_selector(f'{CARD} .scene[data-state="ready"]')
    tab.page.evaluate("document.fonts.ready")
    svg, png = saved(tab, "svg"), saved(tab, "png")
    tree = ElementTree.fromstring(svg)
    assert any(words in text for text in tree.itertext())
    assert bool(tree.findall(".//{*}image")) == has_bitmap
    assert not tree.findall(".//{*}foreignObject")
    assert Image.open(io.BytesIO(png)).width >= 1920
    drawn = subprocess.run([find_rsvg()], input=svg, capture_output=True, check=True).stdout
    for picture in (drawn, png):
        assert_looks_like_the_screen(tab, svg, picture, within)


def test_a_board_of_ones_own_keeps_its_slider_and_saves_dense_samples_as_shapes(visit, tmp_path):
    slope = ui.Slider("slope", -3, 3, value=0)
    board = ui.Board(ui.Scatter([ui.Line(slope, 0)]), slope, ui.Equation("w", 2 * slope))
    board.with_view(x=range(1500), y=[i * i % 97 for i in range(1500)]).save(tmp_path / "own.html")
    tab = visit((tmp_path / "own.html").as_uri())
    expect(tab.page.locator(".enlarge")).to_have_count(2)
    tab.page.click('.enlarge[value="scatter"]')
    expect(tab.page.locator(".working")).to_be_hidden()
    expect(tool(tab, "embed")).to_be_hidden()
    tab.page.get_by_role("slider", name="slope").fill("2")
    expect(tab.page.locator(".slider-name")).to_have_text("slope = 2")
    tree = ElementTree.fromstring(saved(tab, "svg"))
    assert len(tree.findall(".//{*}rect[@width='3']")) == 1500
    assert not tree.findall(".//{*}image")


def test_held_out_samples_among_dense_ones_are_saved_with_their_frames(visit, tmp_path):
    x = range(300)
    ui.board("fit", x=x, y=[i * i % 97 for i in x], held="2,150", figure="scatter").save(
        tmp_path / "held.html"
    )
    tree = ElementTree.fromstring(saved(visit((tmp_path / "held.html").as_uri()), "svg"))
    assert len(tree.findall(".//{*}rect[@width='8'][@fill='none']")) == 2


def test_the_keyboard_enlarges_a_live_figure_and_escape_comes_back(visit):
    tab = visit("/")
    button = tab.page.locator('.enlarge[value="scatter"]')
    before = boxes(tab.page, ".panel")
    button.press("Enter")
    tab.page.wait_for_function("document.fullscreenElement")
    assert tab.settle().query() == {"figure": "scatter"}
    assert boxes(tab.page, CARD)[0]["width"] > 1200
    expect(tab.page.locator(".st-key-tool-share button")).to_be_hidden()
    assert tab.drag_point(4, 4, 9).settle().value("w") == pytest.approx(1.6)
    tab.page.evaluate(axe_source())
    assert serious_faults(tab) == []
    tab.press("Control+z").settle()
    tool(tab, "embed").click()
    expect(tab.page.locator(".share-embed select")).to_have_value("scatter")
    expect(tab.page.get_by_role("dialog").locator("..")).to_have_css("visibility", "visible")
    tab.settle().press("Escape").settle()
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tool(tab, "close").press("Escape")
    tab.page.wait_for_function("!document.fullscreenElement")
    expect(button).to_be_focused()
    assert (tab.settle().query(), boxes(tab.page, ".panel")) == ({}, before)


def test_an_enlarged_figure_outlasts_a_new_board_and_ends_with_its_page(visit):
    tab = visit("/matrix?figure=matrices")
    tab.page.click('[data-enlarged] [data-setting="ones"]')
    assert tab.settle().press("PageDown").settle().query()["part"] == "gradient"
    expect(tab.page.locator('[data-enlarged] [data-setting="slope_at"]').first).to_be_visible()
    tab.press("PageDown").settle()
    assert boxes(tab.page, ".player")[0]["height"] < 60
    tab.open(tab.page.url.replace("/matrix", "/")).go("derivation")
    assert "figure" not in tab.query()


def test_on_a_phone_no_button_covers_a_control_and_none_needs_the_fullscreen_api(visit, lab):
    tab = visit(lab.as_uri(), **PHONE)
    tab.page.evaluate("delete Element.prototype.requestFullscreen")
    for page, names in NAMES.items():
        tab.go(page)
        assert names <= set(tab.page.locator(".enlarge").evaluate_all("all => all.map((each) => each.value)"))
        for button in boxes(tab.page, ".enlarge"):
            assert min(button["width"], button["height"]) >= 44
            for other in boxes(tab.page, f"main {CONTROLS}"):
                across = min(button["right"], other["right"]) - max(button["left"], other["left"])
                down = min(button["bottom"], other["bottom"]) - max(button["top"], other["top"])
                assert min(across, down) <= 1, (page, button, other)
    tab.go("descent").page.tap('.enlarge[value="contours"]')
    assert boxes(tab.page, f"{CARD} .plot")[0]["height"] > 450
    expect(tab.page.locator(".player .primary")).to_be_in_viewport()
    scrolled = tab.scroller("s.scrollTop")
    tool(tab, "close").tap()
    expect(tab.page.locator("[data-enlarged]")).to_have_count(0)
    assert tab.scroller("s.scrollTop") == scrolled > 0


def test_while_presenting_the_button_shows_only_when_pointed_at(visit, lab):
    button = visit(f"{lab.as_uri()}?present=1").page.locator(".enlarge:visible").first
    expect(button).to_have_css("opacity", "0")
    button.hover()
    expect(button).to_have_css("opacity", "1")


@pytest.mark.parametrize("served", [False, True])
def test_the_html_from_share_embeds_a_figure_or_the_page_in_a_blog_column(visit, lab, served):
    query = "x=0,1,2,5&y=1,3,4,4&step=3"
    tab = visit(f"/descent?{query}" if served else f"{lab.as_uri()}?page=descent&{query}")
    tab.share()
    frames = []
    for figure in ("contours", ""):
        tab.page.select_option(".share-embed select", figure)
        frames.append(tab.page.input_value(".share-embed input"))
    blog = lab.with_name("blog.html")
    blog.write_text(f'<!doctype html><div style="width:720px">{"".join(frames)}</div>', encoding="utf-8")
    tab.page.set_viewport_size({"width": 1280, "height": 1300})
    tab.page.goto(blog.as_uri())
    alone, whole = (tab.page.frame_locator(f"iframe >> nth={index}") for index in (0, 1))
    for frame, plots, height in ((alone, 1, 560), (whole, 3, 620)):
        expect(frame.locator(".plot:visible")).to_have_count(plots, timeout=30_000)
        expect(frame.locator('[data-readout="step"]')).to_have_text("3")
        for box in boxes(frame, f".lsq :is({CONTROLS}, .plot)"):
            assert box["right"] <= 720
            assert box["bottom"] <= height
    expect(alone.locator('[data-card-tool="close"]')).to_be_hidden()
    alone.locator("[data-card-tool=svg]").press("Escape")
    expect(alone.locator(".plot:visible")).to_have_count(1)
