"""A board in a plain Streamlit script, as a file, and in a notebook's output."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

import lsq_ui
from lsq_ui.boards.pages import declared_board, page_names
from tests.browser.driver import READ_AXES, ROOT, Server, Tab

THEIR_APP = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
import streamlit as st
import lsq_ui

X, Y = [0, 1, 2, 3, 4], [1, 4, 5, 4, 6]
case = st.query_params["case"]
st.set_page_config(layout=st.query_params.get("layout", "centered"))
st.button("Again")

def say(state):
    st.text(" ".join(map(str, state.y)))

@st.fragment
def in_fragment():
    say(lsq_ui.board("fit", x=X, y=Y).show())

if case == "several":
    for number, column in enumerate(st.columns(2)):
        with column, st.container(key=f"place-{{number}}"):
            say(lsq_ui.board("fit", x=X, y=Y, alone=True).show())
    first, second = st.tabs(["First", "Second"])
    with second, st.container(key="place-2"):
        in_fragment()
if case == "fed_back":
    x, y = st.session_state.get("samples", (X, Y))
    state = lsq_ui.board("fit", x=x, y=y).show()
    st.session_state.samples = state.x, [float(value) for value in state.y]
    say(state)
if case == "widgets":
    y = [2 * value for value in Y] if st.checkbox("Double") else Y
    side = "table" if st.checkbox("Tabulate") else "plane"
    if not st.checkbox("Hide"):
        say(lsq_ui.board("fit", x=X, y=y, side=side).show())
if case == "descent":
    st.text(lsq_ui.board("descent", x=X, y=Y).show()["step"])
"""


@pytest.fixture(scope="module")
def their_app(tmp_path_factory):
    """Run from a folder of its own, so with Streamlit's stock settings and themes."""
    folder = tmp_path_factory.mktemp("theirs")
    (folder / "theirs.py").write_text(THEIR_APP)
    server = Server(folder / "theirs.py", ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"])
    try:
        server.start(folder)
        yield server
    finally:
        server.stop()


@pytest.fixture
def tab(browser, request):
    opened = Tab(browser, size=(1280, 1400), **getattr(request, "param", {}))
    yield opened
    opened.page.context.close()
    assert opened.faults == []


def show(tab, server, query):
    tab.page.goto(f"{server.url}/?{query}")
    tab.page.wait_for_selector("[data-testid=stText]")
    tab.page.wait_for_selector(".lsq")
    return tab.page.get_by_test_id("stText")


def drag(tab, index, y, within="body"):
    point = tab.page.locator(f'{within} [data-point="{index}"]')
    point.scroll_into_view_if_needed()
    target = tab.frame().page.eval_on_selector(
        f'{within} [data-plot="data"] .plot-axes', READ_AXES, [index, y]
    )
    tab.drag(f'{within} [data-point="{index}"]', target)


@pytest.mark.parametrize(
    ("tab", "layout", "theme"),
    [({}, "centered", "light"), ({"color_scheme": "dark"}, "wide", "dark")],
    indirect=["tab"],
)
def test_boards_with_the_same_data_in_columns_tabs_and_fragments_keep_apart(tab, their_app, layout, theme):
    said = show(tab, their_app, f"case=several&layout={layout}")
    tab.page.get_by_role("tab", name="Second").click()
    for place, y in ((1, 8), (2, 2), (2, 3), (0, 9)):
        drag(tab, 2, y, f".st-key-place-{place}")
        expect(said.nth(place)).to_have_text(f"1 4 {y} 4 6")
    tab.page.get_by_role("button", name="Again", exact=True).click()
    tab.settle().page.locator('.st-key-place-1 [data-point="2"]').press("Control+z")
    expect(said).to_have_text(["1 4 9 4 6", "1 4 5 4 6", "1 4 3 4 6"])
    expect(tab.page.locator('[data-readout="b"]')).to_have_text(["2.8", "2", "1.6"])
    expect(tab.page.locator(f'.lsq[data-theme="{theme}"]')).to_have_count(3)
    assert tab.overflow()[0] == 0


def test_handing_the_samples_back_in_loses_no_drag_and_no_undo(tab, their_app):
    said = show(tab, their_app, "case=fed_back")
    for index, y, expected in ((0, 3, "3 4 5 4 6"), (1, 7, "3 7 5 4 6"), (2, 9, "3 7 9 4 6")):
        drag(tab, index, y)
        expect(said).to_have_text(expected)
    tab.page.click('[data-action="undo"]')
    expect(said).to_have_text("3 7 5 4 6")
    tab.page.click('[data-action="reset"]')
    expect(said).to_have_text("1 4 5 4 6")


def test_a_widget_changes_only_what_it_passes(tab, their_app):
    said = show(tab, their_app, "case=widgets")
    drag(tab, 2, 10)
    tab.page.click('[data-setting="best"]')
    tab.settle().page.get_by_text("Tabulate").click()
    expect(tab.page.locator('[value="table"]')).to_have_attribute("aria-pressed", "true")
    tab.page.get_by_text("Hide").click()
    expect(said).to_have_count(0)
    tab.page.get_by_text("Hide").click()
    expect(said).to_have_text("1 4 10 4 6")
    expect(tab.page.locator('[data-readout="b"]')).to_have_text("3")
    for expected, intercept in (("2 8 10 8 12", "4"), ("1 4 5 4 6", "2")):
        tab.page.get_by_text("Double").click()
        expect(said).to_have_text(expected)
        expect(tab.page.locator('[data-readout="b"]')).to_have_text(intercept)
    expect(tab.page.locator('[data-setting="best"]')).to_have_attribute("aria-pressed", "false")


def test_plotly_crosses_once(tab, their_app):
    sizes = []
    tab.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame)))
    )
    said = show(tab, their_app, "case=descent&layout=wide")
    tab.page.wait_for_selector('.lsq [data-state="ready"]', timeout=60_000)
    for step in "123":
        tab.page.locator(".lsq button").filter(visible=True).first.press("PageDown")
        expect(said).to_have_text(step)
    assert len([size for size in sizes if size > 1_000_000]) == 1


@pytest.mark.parametrize("page", [name for name in page_names() if declared_board(name, "en")])
def test_a_saved_board_is_small_and_needs_no_network(visit, tmp_path, page):
    board, file = lsq_ui.board(page, x=[1, 2, 4], y=[3, 5, 9], lang="zh", line="3.7"), tmp_path / "board.html"
    board.save(file)
    assert file.stat().st_size <= (3_000_000 if page in ("descent", "matrix") else 400_000)
    saved = visit(file.as_uri(), offline=True).page
    expect(saved.locator(".lsq [data-number]").filter(visible=True).first).not_to_be_empty()
    assert saved.get_attribute("html", "lang") == "zh-CN"


def test_a_notebook_gets_boards_that_keep_apart_and_no_warning(tab):
    cell = "import lsq_ui; print(lsq_ui.board('fit', x=[0, 1, 2], y=[1, 3, 5], xname='\"&lt;')._repr_html_())"
    command = [sys.executable, "-X", "utf8", "-W", "error", "-c", cell]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    assert output.stderr == ""
    tab.page.context.set_offline(True)
    tab.page.set_content(output.stdout * 2)
    one, two = (tab.page.locator("iframe").nth(index).content_frame for index in range(2))
    one.locator('[data-point="0"]').press("Delete")
    expect(one.locator("[data-point]")).to_have_count(2)
    expect(two.locator("[data-point]")).to_have_count(3)
    expect(two.locator('[data-plot="data"]')).to_contain_text('"&lt;')
