"""The data page: opening, dropping and pasting tables."""

import io
import re
import time

import numpy as np
import openpyxl
import psutil
import pytest
from playwright.sync_api import expect

from lsq_core.limits import MAX_FILE_BYTES, MAX_ROWS
from tests.browser import grid
from tests.browser.driver import PHONE, running_server

HOUSES = "房价调查\n编号;面积;楼龄;价格\n1;50;9;101,5\n2;60;3;n/a\n3;70;7;141,5\n4;90;2;181,5\n".encode("gbk")
SEND = """([selector, type, text]) => {
  const transfer = new DataTransfer();
  if (type === "drop") transfer.items.add(new File([text], "dropped.csv"));
  else transfer.setData("text/plain", text);
  const options = { bubbles: true, cancelable: true, dataTransfer: transfer, clipboardData: transfer };
  const Kind = type === "drop" ? DragEvent : ClipboardEvent;
  document.querySelector(selector).dispatchEvent(new Kind(type, options));
}"""
INK_NEAR = """(canvas, [x, y]) => {
  const box = canvas.getBoundingClientRect();
  const { data } = canvas.getContext("2d").getImageData(x - box.x - 3, y - box.y - 3, 7, 7);
  return data.some((opacity, i) => i % 4 === 3 && opacity > 140);
}"""
SLOW = {"timeout": 60_000}


def choose(tab, content, name="table.csv"):
    tab.page.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": content})


def use(tab):
    tab.page.click(".st-key-use button:enabled", **SLOW)
    tab.page.wait_for_selector(".st-key-use button:disabled", **SLOW)
    return tab.settle()


def pick(tab, label, option):
    box = tab.page.get_by_role("combobox", name=label)
    tab.settle()
    box.hover()  # once it holds still: a list closes if the page moves under it
    tab.settle()
    box.click()
    tab.page.get_by_role("option", name=option, exact=True).click()
    return tab.settle()


def chosen(tab):
    return tab.page.locator(".st-key-chosen")


def source(tab):
    return tab.page.locator(".st-key-panel-source")


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_a_file_is_previewed_then_used_and_stays_out_of_the_address(visit, options):
    tab = visit("/data?entry=open", **options)
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_role("button", name="Open a file").click()
    chooser.value.set_files({"name": "houses.csv", "mimeType": "text/csv", "buffer": HOUSES})
    expect(chosen(tab)).to_have_text("Predicting 价格 from 面积.", **SLOW)
    tab.page.get_by_text("Rows dropped: 1 of 4").click()
    expect(tab.page.get_by_text("Row 4 “价格” has no value.")).to_be_visible()
    assert (tab.value("w"), tab.overflow()[0]) == (1, 0)

    assert (use(tab).value("w"), tab.value("b")) == (2, 1.5)
    assert "x" not in tab.query()
    assert tab.go("fit").reload().value("w") == 2
    assert "面积" in tab.page.locator(".plot-axes").first.text_content()


def test_columns_are_chosen_by_keyboard_and_survive_a_change_of_language(visit):
    tab = visit("/data")
    choose(tab, HOUSES)
    button = tab.page.locator(".st-key-reading-x button", has_text="楼龄")
    button.press("Space")
    expect(chosen(tab)).to_have_text("Predicting 价格 from 面积, 楼龄.")
    expect(button).to_be_focused()
    tab.page.click(".st-key-language button")
    expect(chosen(tab)).to_have_text("用 面积、楼龄 预测 价格。")
    use(tab).page.click(".st-key-matrix button")
    assert tab.at("matrix").query()["source"] == "shared"


def test_another_sheet_can_be_chosen_even_after_an_empty_one(visit):
    book = openpyxl.Workbook()
    for name, slope in (("First", 3), ("<i>Second", 5)):
        sheet = book.create_sheet(name)
        for row in [("a", "b"), (1, slope), (2, 2 * slope)]:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    tab = visit("/data")
    choose(tab, file.getvalue(), "book.xlsx")
    assert use(tab).value("w") == 3
    expect(source(pick(tab, "Sheet", "Sheet"))).to_contain_text("empty", **SLOW)
    assert use(pick(tab, "Sheet", "<i>Second")).value("w") == 5


def test_a_table_is_pasted_into_a_cell_or_dropped_anywhere(visit):
    tab = visit("/data")
    grid.paste(tab, 1, 1, "x：１，２，３\ny：４，８，１２")
    assert (use(tab).query()["x"], tab.value("w")) == ("1,2,3", 4)
    names = ["<img src=x onerror=alert(1)>", "![a](x) :red[b] www.example.org :smile:"]
    tab.page.evaluate(SEND, ["h1", "drop", f"{','.join(names)}\n1,7\n2,14"])
    assert use(tab).value("w") == 7
    assert source(tab).locator("img, a").count() == 0
    assert chosen(tab).inner_text().replace("\u2060", "") == f"Predicting {names[1]} from {names[0]}."


def test_each_question_takes_one_click(visit):
    tab = visit("/data?entry=open")
    tab.page.fill("textarea", "day\tsales\n03/04/2025\t1,234\n03/05/2025\t1,264")
    tab.page.get_by_role("button", name="Preview").click()
    for doubt, answer in [("“03/04/2025”", "Day, month, year"), ("“1,234”", "is a point")]:
        expect(source(tab).get_by_role("alert")).to_contain_text(doubt)
        expect(tab.page.locator(".st-key-use")).to_be_hidden()
        tab.page.locator(".st-key-answers button", has_text=answer).click()
    assert (use(tab).value("w"), tab.value("b")) == (1, 1234)
    assert tab.query()["xname"] == "day (days since 2025-04-03)"


def test_rows_are_put_back_and_the_encoding_is_chosen(visit):
    tab = visit("/data")
    choose(tab, "город,вес,цена\nа,1,2\nб,2,?\nв,3,5\nг,4,9\nTotal,10,16\n".encode("cp1251"))
    tab.page.get_by_text("Reading options").click()
    expect(chosen(pick(tab, "Text encoding", "Cyrillic"))).to_have_text("Predicting цена from вес.")
    tab.page.get_by_text("Rows dropped: 2 of 5").click()
    tab.page.get_by_role("button", name="Put back").click()
    expect(source(tab)).to_contain_text("Rows dropped: 1 of 5")
    tab.settle().page.get_by_label("Value of “цена” in row 3").fill("4")
    tab.press("Enter")
    expect(source(tab)).to_contain_text("m = 5")
    assert use(tab).value("w") == pytest.approx(np.polyfit([1, 2, 3, 4, 10], [2, 4, 5, 9, 16], 1)[0])


def test_a_failed_load_leaves_the_data_alone(visit):
    tab = visit("/data?x=1,2&y=3,9")
    for content, cause in [
        (b"no numbers here", "No rows of numbers"),
        (b"PK\x03\x04broken", "damaged"),
        (b"1,2\n" * (MAX_ROWS + 1), "100,000 rows"),
        (bytes(MAX_FILE_BYTES + 1), "20 MB"),
    ]:
        choose(tab, content)
        expect(tab.page.get_by_text(cause)).to_contain_text("have not changed", **SLOW)
        assert (tab.settle().value("w"), tab.query()["y"]) == (6, "3,9")


def test_the_one_typo_among_many_rows_is_drawn(visit):
    random = np.random.default_rng(5)
    x, other = random.normal(size=(2, 9000))
    y = 3 * x + other + random.normal(size=9000)
    y[4321] = 5000
    tab = visit("/data?entry=open")
    choose(
        tab,
        (
            "x1,x2,y\n" + "".join(f"{a:.3f},{b:.3f},{c:.3f}\n" for a, b, c in zip(x, other, y, strict=True))
        ).encode(),
    )
    expect(use(tab).page.locator('[data-readout="w2"]')).to_be_visible()
    for feature in (None, "x1"):
        if feature:
            pick(tab, "Fit y on", feature)
        dots = re.findall(r"M\S+ (\S+?)h", tab.page.get_attribute(".residual-dots", "d"))
        highest, *others = sorted(map(float, dots))
        assert others[0] - highest > 20 * (others[-1] - others[0]), feature
    plot = tab.page.locator('[data-plot="data"] canvas')
    assert plot.evaluate(INK_NEAR, tab.pixel(x[4321], 5000))


def test_a_bookmark_opens_its_own_file_or_says_that_it_cannot(visit):
    tab = visit("/data")
    choose(tab, b"a,b\n1,3\n2,6\n3,9")
    bookmark = use(tab).page.evaluate("location.href")
    choose(tab, b"a,b\n1,5\n2,10\n3,15")
    assert use(tab).value("w") == 5
    assert tab.open(bookmark).value("w") == 3
    expect(visit(bookmark).page.locator(".notice")).to_contain_text("are not here")


def test_large_data_arrive_after_a_failed_transfer_and_under_no_name_that_a_link_shows(visit, server):
    x = np.arange(20_000)
    tab = visit("/data")
    choose(tab, "\n".join(["x,y", *(f"{each},{3 * each + 1}" for each in x)]).encode())
    tab.page.route("**/lab/data/*", lambda route: route.abort())
    tab.page.click(".st-key-use button:enabled", **SLOW)
    expect(tab.page.locator(".notice")).to_contain_text("No connection")
    assert tab.value("m") == 5
    tab.page.unroute("**/lab/data/*")
    expect(tab.page.locator('[data-readout="m"]')).to_have_text("20000")
    expect(tab.page.locator(".notice")).to_be_hidden()
    assert (tab.settle().value("w"), tab.value("b")) == (3, 1)
    assert tab.page.request.get(f"{server.url}/lab/data/{tab.query()['data']}.txt").status == 404
    assert tab.press("Control+z").settle().value("m") == 5
    tab.faults[:] = [fault for fault in tab.faults if "ERR_FAILED" not in fault]


def worker_of(server):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        for child in psutil.Process(server.process.pid).children():
            if "lsq_ui.server.workers" in child.cmdline():
                return child
        time.sleep(0.005)
    raise TimeoutError("no worker started")


def test_the_largest_table_can_be_closed_edited_downloaded_and_outlives_the_server(visit):
    table = np.random.default_rng(1).normal(size=(MAX_ROWS, 3))
    content = ("x1,x2,y\n" + "\n".join(",".join(map(repr, row)) for row in table.tolist())).encode()
    with running_server() as server:
        tab = visit(f"{server.url}/data")
        choose(tab, content)
        worker_of(server).suspend()
        tab.page.get_by_text("Reading the table").wait_for()
        tab.page.get_by_role("button", name="Close").click()
        tab.page.get_by_role("button", name="Open a file").wait_for()
        assert not psutil.wait_procs(psutil.Process(server.process.pid).children(), timeout=10)[1]

        choose(tab, content)
        slope = pytest.approx(np.polyfit(table[:, 0], table[:, 2], 1)[0])
        together = np.linalg.lstsq(np.c_[table[:, :2], np.ones(MAX_ROWS)], table[:, 2])[0]
        use(tab).page.wait_for_selector('[data-readout="w2"]', **SLOW)
        assert [tab.value(name) for name in ("w1", "w2", "b")] == pytest.approx(together)
        assert (pick(tab, "Fit y on", "x1").value("w"), tab.value("m")) == (slope, MAX_ROWS)
        assert (tab.reload().value("w"), tab.value("m")) == (slope, MAX_ROWS)

        server.stop()
        sent = len(tab.messages)
        server.start()
        # It has resumed once the new server has asked for the data.
        deadline = time.monotonic() + 90
        while not any(len(message) > len(content) / 2 for message in tab.frame().messages[sent:]):
            assert time.monotonic() < deadline
        tab.rest().page.get_by_role("radio", name="Type").click(**SLOW)
        tab.rest()
        tab.page.get_by_role("combobox", name="Rows shown").fill("99501", **SLOW)
        tab.page.get_by_role("option", name="99501").click()
        tab.rest()
        before = tab.text('[data-readout="w"]')
        grid.type_in(tab, 1, 2, "1000")
        expect(tab.page.locator('[data-readout="w"]')).not_to_have_text(before, **SLOW)
        table[99_501, 0] = 1000
        assert tab.value("w") == pytest.approx(np.polyfit(table[:, 0], table[:, 2], 1)[0])

        names = []
        tab.page.on("download", lambda download: names.append(download.suggested_filename))
        with tab.page.expect_download(lambda _: len(names) == 2, **SLOW):
            for kind in ("data", "script"):
                tab.page.click(f".st-key-download-{kind} button")
        assert sorted(names) == ["data.csv", "least_squares.py"]
        tab.expect_outage()
        tab.page.context.close()
