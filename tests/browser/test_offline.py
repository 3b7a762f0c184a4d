import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import lsq_core as lsq
from lsq_core.formatting import show
from lsq_ui.boards import pages
from lsq_ui.boards.dataset import Dataset
from lsq_ui.catalogue import texts_in
from lsq_ui.lab.offline import offline_file
from lsq_ui.lessons.lecture import LECTURE
from tests.browser.checks import serious_faults
from tests.browser.datasets import AWKWARD, link, random_columns
from tests.browser.driver import PHONE, READ_AXES, axe_source
from tests.browser.firefox import running_firefox

NUMBERS = "(all) => all.filter((each) => each.checkVisibility()).map((each) => each.textContent)"
SCENE = '.lsq [data-state="ready"]'
WITH_BOARDS = [name for name in pages.page_names() if pages.declared_board(name, "en")]
TEACHERS_PAGE = """
import lsq_ui as ui

question = ui.t(en="How much is twice λ?", zh="λ 的两倍是多少？")
lam = ui.Slider("lam", 0, 50)
board = ui.Board(lam, ui.Readouts(twice=2 * lam))
raise SystemExit("the rest of a page is for Streamlit")
"""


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
    tab.go("descent").press("PageDown", "l").page.wait_for_selector(SCENE, timeout=60_000)
    tab.reload()
    assert (tab.value("step"), tab.query()["y"]) == (1, "1,4,10,4,6")
    assert "最低点" in tab.text("h1")
    tab.page.go_back()
    assert tab.at("fit").value("b") == 3
    tab.page.go_forward()
    assert tab.at("descent").query()["page"] == "descent"


def test_it_lacks_only_the_pages_that_need_python():
    assert WITH_BOARDS == ["fit", "derivation", "convexity", "descent", "matrix", "log_linear"]


def test_every_tab_and_link_leads_to_a_page_that_is_there(visit, address):
    tab = visit(address + "?page=practice")
    assert "full app" in tab.text(".notice")
    tab.page.evaluate(axe_source())
    for page in WITH_BOARDS:
        assert tab.go(page).text("h1") == texts_in("en")(f"{page}.question")
        assert texts_in("en")(f"{page}.takeaway") in tab.text("footer")
        targets = tab.page.eval_on_selector_all("a[href]", "(all) => all.map((link) => link.dataset.go)")
        assert set(targets) == set(WITH_BOARDS)
        assert serious_faults(tab, "axe.run()") == []


def test_the_lecture_runs_to_its_end_with_captions_on_one_screen(visit, address):
    tab = visit(address).press("p", "PageDown")
    steps = [step for step in LECTURE.clicks.values() if step.page in WITH_BOARDS]
    for number, step in enumerate(steps, 1):
        expect(tab.page.locator("header")).to_contain_text(f"{number} / {len(steps)}")
        if step.caption:
            expect(tab.page.locator("h1:visible")).to_contain_text(step.caption["en"].partition("$")[0])
            assert tab.frame().overflow() == (0, 0), step.name
        if step.question and step.question.right and "answer" not in step.settings:
            assert tab.press("PageDown").query()["answer"] == str(step.question.right)
        tab.page.keyboard.press("PageDown")
    assert tab.query()["beat"] == steps[-1].name


def test_theme_keys_and_link_and_the_same_on_a_phone(visit, address):
    tab = visit(address + "?page=convexity&qa=1&mine=1", locale="zh-CN", color_scheme="dark")
    assert (tab.page.get_attribute("html", "data-theme"), tab.page.title()) == (
        "dark",
        "凸性 · 最小二乘实验室",
    )
    tab.page.click('[data-action="theme"]')
    expect(tab.page.locator('html[data-theme="dark"], .lsq[data-theme="dark"]')).to_have_count(0)
    assert tab.share() == address + "?page=convexity&qa=1"
    assert "本机上的文件" in tab.text("dialog")
    tab.press("Escape", "?").page.click('dialog [data-setting="letters"]')
    assert "练习" not in tab.text("dialog")
    tab.page.mouse.click(5, 5)
    expect(tab.page.locator("dialog")).to_be_hidden()
    assert "present" not in tab.press("p").query()

    phone = visit(address, **PHONE)
    sizes = "(all) => all.filter((e) => e.checkVisibility()).flatMap((e) => [e.offsetWidth, e.offsetHeight])"
    assert min(phone.page.eval_on_selector_all("header :is(a, button)", sizes)) >= 44
    assert phone.overflow()[0] == phone.press("p").overflow()[0] == 0


def test_a_teachers_own_page_goes_in(visit, tmp_path, monkeypatch):
    (tmp_path / "pages").mkdir()
    shutil.copy(pages.script_of("fit"), tmp_path / "pages")
    (tmp_path / "pages" / "twice_over.py").write_text(TEACHERS_PAGE, encoding="utf-8")
    (tmp_path / "pages" / "no_board.py").write_text("raise SystemExit('it is never run')")
    offline_file()  # reads the pages that the lecture needs, which this folder lacks
    monkeypatch.setattr(pages, "APP_FOLDER", tmp_path)
    tab = visit(written(tmp_path) + "?page=twice_over&lam=7&lang=zh")
    assert tab.page.locator("nav a").all_inner_texts() == ["拟合", "Twice over"]
    assert (tab.text("h1"), tab.value("twice")) == ("λ 的两倍是多少？", 14)


def test_a_point_can_be_dragged_while_plotly_is_still_packed(visit, address):
    tab = visit(address).drag_point(4, 4, 1)
    assert tab.value("w") == 0
    assert tab.page.evaluate("typeof Plotly") == "undefined"


@pytest.mark.parametrize("name", ["untidy", "near_1e9", "equal_x", "perfect", "one"])
def test_it_shows_the_same_digits_as_the_app_and_as_python(visit, address, name):
    query = f"?{link(AWKWARD[name])}&step=7&line=3.7"
    app, file = visit("/" + query), visit(address + query)
    line = lsq.fit_line(*(column.split(",") for column in AWKWARD[name]))
    expected = ["—" if value is None else show(value) for value in (line.w, line.b, line.sse)]
    assert [file.text(f'[data-readout="{readout}"]') for readout in ("w", "b", "loss")] == expected
    for page in ("derivation", "convexity", "descent", "fit"):
        in_app, in_file = (
            tab.go(page).page.eval_on_selector_all(".lsq :is([data-slot], [data-readout], td)", NUMBERS)
            for tab in (app, file)
        )
        assert in_app == in_file
        assert any(in_file)


def test_the_button_writes_the_current_data_and_language(visit, tmp_path):
    tab = visit("/?lang=zh&x=0,1,2,3,4&y=1,4,5,4,6&yname=</script><b>").drag_point(2, 2, 10).press("s")
    with tab.page.expect_download() as download:
        tab.page.click(".st-key-offline-file button")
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
        assert firefox.wait_for("location.search").startswith("?x=0,1,2,3,4&y=1,4,10,4,6&")
        assert firefox.wait_for("document.querySelector('[data-readout=b]').textContent") == "3"
        firefox.open(address + "?page=descent&step=3")
        assert firefox.wait_for("document.querySelector('[data-readout=w]').textContent") == "1.488"
        assert firefox.wait_for("!!document.querySelector('.lsq [data-state]:not([data-state=waiting])')")
        firefox.open(address + "?page=derivation&line=3.7")
        assert firefox.wait_for(
            "[...document.querySelectorAll('mfrac')].some((part) => part.getBoundingClientRect().height > 40)"
        )
