"""The guide's pages, dropped into a copy of the project as a teacher would."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT, running_server
from tests.ui.test_boards import GUIDE

COUNTING = """
import streamlit as st
import lsq_ui as ui

read, unread = (ui.Slider(name, 0, 9, value=1, label=name) for name in ("read", "unread"))
view = ui.Board(ui.Scatter(), read, unread, height=400).show()
st.session_state.runs = st.session_state.get("runs", 0) + 1
st.button("Look", on_click=lambda: st.session_state.update(seen=f"{view[unread]} and {view.y[4]}"))
st.text(f"{st.session_state.runs} runs, read {view[read]}, saw {st.session_state.get('seen')}")
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    for folder in ("lsq_core", "lsq_ui", "pages"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "app.py", copy)
    stock = 'import streamlit as st\nst.write(st.slider("Stock", 0, 9, key="stock", bind="query-params"))\n'
    mistake = "import lsq_ui as ui\nui.Readouts(w=ui.w)\n"
    pages = {"penalty": GUIDE[0] + stock, "absolute": GUIDE[1], "mistake": mistake, "counting": COUNTING}
    pages["unbuilt"] = 'import lsq_ui as ui\nboard = ui.Board(ui.Text("{slope}", slop=1))\n'
    for name, source in pages.items():
        (copy / "pages" / f"{name}.py").write_text(source, encoding="utf-8")
    with running_server(copy / "app.py") as started:
        yield started.url


def test_a_formula_of_ones_own_follows_a_drag_and_a_slider(visit, site):
    tab = visit(f"{site}/penalty?stock=4")
    assert (tab.value("w"), tab.value("b")) == (0.5, 3)
    sent = len(tab.messages)
    tab.drag_point(4, 4, 1, release=False)
    assert (tab.value("w"), len(tab.messages)) == (0, sent)
    tab.page.mouse.up()
    expect(tab.page.get_by_text("With no penalty, w would be 0.")).to_be_visible()
    tab.press("Control+z").page.get_by_role("slider", name="λ").fill("30")
    assert (tab.value("w"), tab.frame().page.text_content('[data-slot="result"]')) == (0.25, "0.25")
    assert tab.query() == {"penalty": "30", "stock": "4"}
    assert tab.go("fit").reload().value("w") == 1
    tab.page.get_by_role("link", name="Penalty").first.click()
    assert tab.at("penalty").value("w") == 0.25


def test_a_sum_that_depends_on_a_dragged_line(visit, site):
    tab = visit(f"{site}/absolute?x=0,1,2&y=1,4,9&lang=zh")
    assert tab.value("loss") == 2 + 1 + 6
    x, y = tab.pixel(1.5, 3)
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.pixel(1.5, 4), steps=3)
    tab.page.mouse.up()
    assert (tab.value("loss"), tab.query()["intercept"]) == (3 + 0 + 5, "4")
    tab.page.get_by_role("button", name="Square the errors").click()
    assert tab.value("loss") == 9 + 0 + 25


def test_a_page_runs_again_only_for_what_it_read_yet_python_knows_the_rest(visit, site):
    tab = visit(f"{site}/counting")
    said = tab.page.get_by_test_id("stText")
    runs = int(said.inner_text().split()[0])
    tab.drag_point(4, 4, 2).settle().page.get_by_role("slider", name="unread").fill("7")
    assert tab.settle().text("[data-testid=stText]") == f"{runs} runs, read 1, saw None"
    tab.page.get_by_role("button", name="Look").click()
    expect(said).to_have_text(f"{runs + 1} runs, read 1, saw 7 and 2")
    tab.settle().page.get_by_role("slider", name="read", exact=True).fill("3")
    expect(said).to_have_text(f"{runs + 2} runs, read 3, saw 7 and 2")


def test_a_mistake_is_named_on_the_page(visit, site):
    assert "still depends on w" in visit(f"{site}/mistake").text()


def test_a_page_with_a_mistake_is_named_where_it_stops_the_offline_file(visit, site):
    tab = visit(site)
    tab.share()
    expect(tab.page.get_by_role("dialog")).to_contain_text("mistake in pages/unbuilt.py, so")
    expect(tab.page.locator(".st-key-offline-file button")).to_be_disabled()
