"""The data page: opening, dropping and pasting tables."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from lsq_core.limits import MAX_FILE_BYTES, MAX_ROWS
from tests.browser.driver import PHONE

HOUSES = "房价调查\n编号;面积;楼龄;价格\n1;50;9;101,5\n2;60;3;n/a\n3;70;7;141,5\n4;90;2;181,5\n".encode("gbk")
SEND = """([selector, type, text]) => {
  const transfer = new DataTransfer();
  if (type === "drop") transfer.items.add(new File([text], "dropped.csv"));
  else transfer.setData("text/plain", text);
  const options = { bubbles: true, cancelable: true, dataTransfer: transfer, clipboardData: transfer };
  const Kind = type === "drop" ? DragEvent : ClipboardEvent;
  document.querySelector(selector).dispatchEvent(new Kind(type, options));
}"""


def choose(tab, content, name="table.csv"):
    tab.page.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": content})


def use(tab):
    tab.page.click('.use[aria-disabled="false"]')
    return tab.frame()


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_a_file_is_previewed_then_used_and_stays_out_of_the_address(visit, options):
    tab = visit("/data?entry=open", **options)
    with tab.page.expect_file_chooser() as chooser:
        tab.page.click("[data-action=choose-file]")
    chooser.value.set_files({"name": "houses.csv", "mimeType": "text/csv", "buffer": HOUSES})
    expect(tab.page.locator(".chosen")).to_have_text("Predicting 价格 from 面积.")
    tab.page.click(".dropped summary")
    assert tab.text(".dropped").split("\n") == ["Rows dropped: 1 of 4", "Row 4“价格” has no value."]
    assert (tab.value("w"), tab.overflow()[0]) == (1, 0)

    assert (use(tab).value("w"), tab.value("b")) == (2, 1.5)
    assert "x" not in tab.query()
    assert tab.go("fit").reload().value("w") == 2
    assert "面积" in tab.page.locator(".plot-axes").first.text_content()


def test_columns_are_chosen_by_keyboard_and_survive_a_change_of_language(visit):
    tab = visit("/data")
    choose(tab, HOUSES)
    button = tab.page.get_by_label("Use “楼龄” as x")
    button.press("Space")
    expect(tab.page.locator(".chosen")).to_have_text("Predicting 价格 from 面积, 楼龄.")
    expect(button).to_be_focused()
    tab.page.click("[data-action=language]")
    expect(tab.page.locator(".chosen")).to_have_text("用 面积、楼龄 预测 价格。")
    use(tab).page.click(".features a")
    expect(tab.page.locator('main[data-page="matrix"]')).to_contain_text("楼龄")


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
    tab.page.select_option(".sheet select", label="Sheet")
    expect(tab.page.locator(".importer .problem")).to_contain_text("empty", timeout=30_000)
    tab.page.select_option(".sheet select", label="<i>Second")
    assert use(tab).value("w") == 5


def test_a_table_is_pasted_into_a_cell_or_dropped_anywhere(visit):
    tab = visit("/data")
    tab.page.evaluate(SEND, [".editor tbody input", "paste", "x：１，２，３\ny：４，８，１２"])
    assert (use(tab).query()["x"], tab.value("w")) == ("1,2,3", 4)
    tab.page.evaluate(SEND, ["h1", "drop", '<img src=x onerror=alert(1)>,"=1+1"\n1,7\n2,14'])
    assert use(tab).value("w") == 7
    assert tab.page.locator("main img").count() == 0
    assert "<img src=x" in tab.text(".preview")


def test_a_doubt_is_named_and_settled_by_an_option(visit):
    tab = visit("/data?entry=open")
    tab.page.fill("textarea", "day\tsales\n03/04/2025\t1,234\n03/05/2025\t1,264")
    tab.page.click("[data-action=read-pasted]")
    problem = tab.page.locator(".importer .problem")
    expect(problem).to_contain_text("“03/04/2025”")
    expect(tab.page.locator(".use")).to_be_hidden()
    tab.page.select_option("select[aria-invalid]", label="Day, month, year")
    expect(problem).to_contain_text("“1,234”")
    tab.page.select_option("select[aria-invalid]", label="Point: 1,234.5")
    assert (use(tab).value("w"), tab.value("b")) == (1, 1234)
    assert tab.query()["xname"] == "day (days since 2025-04-03)"


def test_a_failed_load_leaves_the_data_alone(visit):
    tab = visit("/data?x=1,2&y=3,9")
    for content, cause in [
        (b"no numbers here", "No rows of numbers"),
        (b"PK\x03\x04broken", "damaged"),
        (b"1,2\n" * (MAX_ROWS + 1), "100,000 rows"),
        (bytes(MAX_FILE_BYTES + 1), "20 MB"),
    ]:
        choose(tab, content)
        expect(tab.page.locator(".importer .problem")).to_contain_text(cause, timeout=30_000)
        assert "have not changed" in tab.text(".importer .problem")
        assert (tab.value("w"), tab.query()["y"]) == (6, "3,9")


def test_the_largest_table_shows_progress_and_can_be_cancelled(visit):
    content = "".join(f"{i},{3 * i + 2}\n" for i in range(MAX_ROWS)).encode()
    tab = visit("/data")
    tab.page.route("**/api/data/read*", lambda _: None, times=1)
    choose(tab, content)
    expect(tab.page.locator(".importer progress")).to_be_visible()
    tab.page.click(".importer .progress button")
    expect(tab.page.locator(".importer progress")).to_be_hidden()
    choose(tab, content)
    assert (use(tab).value("w"), tab.value("m")) == (3, MAX_ROWS)


def test_the_route_enforces_its_own_limits(visit, server):
    post = visit("/data").page.request.post
    address = f"{server.url}/lab/api/data/read?lang=en"
    binary = {"Content-Type": "application/octet-stream"}
    assert "20 MB" in post(address, data=bytes(MAX_FILE_BYTES + 1), headers=binary).json()["error"]
    assert post(address, data="1,2", headers={"Content-Type": "text/plain"}).status == 400
    assert post(f"{address}&options=nonsense", data="1,2", headers=binary).status == 400
