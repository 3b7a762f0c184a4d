from pathlib import Path

import pytest
from lsq_ui.dataset import Dataset
from lsq_ui.offline import OFFLINE_PAGES, offline_file
from playwright.sync_api import expect

import lsq_core as lsq
from lsq_core.formatting import show
from tests.browser.datasets import AWKWARD, link, random_columns
from tests.browser.driver import READ_AXES
from tests.browser.firefox import running_firefox

NUMBERS = "(main) => [...main.querySelectorAll('[data-slot], [data-readout], td')].map((e) => e.textContent)"


def written(folder, *args):
    file = folder / "lab.html"
    file.write_text(offline_file(*args), encoding="utf-8")
    return file.as_uri()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    return written(tmp_path_factory.mktemp("offline"))


def test_the_file_is_small_and_keeps_its_licence_notices():
    text = offline_file()
    assert len(text.encode()) < 6_000_000
    assert "Plotly, Inc." in text
    assert "SIL OPEN FONT LICENSE" in text


def test_it_works_with_no_network_and_keeps_its_state_in_its_link(visit, address):
    tab = visit(address, offline=True).drag_point(2, 2, 10)
    assert tab.value("b") == 3
    tab.go("descent").press("PageDown", "l").page.wait_for_selector(
        '.scene[data-state="ready"]', timeout=60_000
    )
    tab.reload()
    assert (tab.value("step"), tab.query()["y"]) == (1, "1,4,10,4,6")
    assert "最低点" in tab.text("h1")
    tab.page.go_back()
    tab.page.wait_for_selector('main[data-page="fit"]')
    assert "完整版" in tab.go("matrix").text()


def test_a_point_can_be_dragged_while_plotly_is_still_packed(visit, address):
    tab = visit(address).drag_point(4, 4, 1)
    assert tab.value("w") == 0
    assert tab.page.evaluate("typeof Plotly") == "undefined"


@pytest.mark.parametrize("name", ["untidy", "near_1e9", "equal_x", "perfect", "one"])
def test_it_shows_the_same_digits_as_the_app_and_as_python(visit, address, name):
    query = f"?{link(AWKWARD[name])}&step=7"
    app, file = visit("/" + query), visit(address + query)
    line = lsq.fit_line(*(column.split(",") for column in AWKWARD[name]))
    expected = ["—" if value is None else show(value) for value in (line.w, line.b, line.sse)]
    assert [file.text(f'[data-readout="{readout}"]') for readout in ("w", "b", "loss")] == expected
    for page in OFFLINE_PAGES:
        in_app, in_file = (tab.go(page.name).page.eval_on_selector("main", NUMBERS) for tab in (app, file))
        assert in_app == in_file
        assert any(in_file)


def test_the_button_writes_the_current_data_and_language(visit, tmp_path):
    tab = visit("/?lang=zh&x=0,1,2,3,4&y=1,4,5,4,6&yname=</script><b>").drag_point(2, 2, 10).press("s")
    with tab.page.expect_download() as download:
        tab.page.click('[data-action="download-offline"]')
    download.value.save_as(tmp_path / "saved.html")
    saved = visit((tmp_path / "saved.html").as_uri())
    assert saved.value("b") == 3
    assert saved.page.get_attribute("html", "lang") == "zh-CN"
    assert "</script><b>" in saved.page.text_content('[data-plot="data"]')


def test_two_thousand_rows_can_be_dragged_and_more_are_refused(visit, tmp_path):
    x, y = random_columns(5, 2000)
    tab = visit(written(tmp_path, Dataset((x, y), ("", ""))))
    assert tab.value("w") == float(lsq.fit_line(x.split(","), y.split(",")).w)
    before, (left, top) = tab.value("loss"), tab.centre("[data-point]")
    after = tab.drag("[data-point]", (left + 20, top - 30)).value("loss")
    assert tab.reload().value("loss") == after != before
    with pytest.raises(lsq.InputError, match="up to 2000 rows"):
        offline_file(Dataset((x + ",1", y + ",1"), ("", "")))


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'])
def test_one_view_in_a_frame(visit, tmp_path, sandbox):
    frame = f'<iframe src="lab.html?page=convexity&embed=1" width="1000" height="560" {sandbox}></iframe>'
    Path(tmp_path, "slides.html").write_text(frame)
    page = visit(written(tmp_path)).page
    page.goto((tmp_path / "slides.html").as_uri())
    inside = page.frame_locator("iframe")
    inside.locator('[data-point="4"]').press("ArrowRight")
    expect(inside.locator('[data-readout="det"]')).to_have_text("244")
    expect(inside.locator("header")).to_be_hidden()


@pytest.mark.firefox
def test_it_works_in_firefox(address, tmp_path):
    with running_firefox(tmp_path) as firefox:
        firefox.open(address)
        axes = "document.querySelector('[data-plot=data] .plot-axes')"
        firefox.drag(*(firefox.wait_for(f"({READ_AXES})({axes}, [2, {y}])") for y in (5, 10)))
        assert firefox.wait_for("location.search") == "?x=0,1,2,3,4&y=1,4,10,4,6"
        assert firefox.wait_for("document.querySelector('[data-readout=b]').textContent") == "3"
        firefox.open(address + "?page=descent&step=3")
        assert firefox.wait_for("document.querySelector('[data-readout=w]').textContent") == "1.488"
        assert firefox.wait_for("!!document.querySelector('.scene:not([data-state=waiting])')")
        firefox.open(address + "?page=derivation&line=3.7")
        assert firefox.wait_for(
            "[...document.querySelectorAll('mfrac')].some((part) => part.getBoundingClientRect().height > 40)"
        )
