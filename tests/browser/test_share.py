"""The share dialog and the list of keys, in the served lab."""

import io

import zxingcpp
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from tests.browser.checks import serious_faults
from tests.browser.datasets import link, random_columns
from tests.browser.driver import axe_source

STORE_DATA = """([key, columns]) => new Promise((done) => {
  const opening = indexedDB.open("lsq-lab");
  opening.onsuccess = () => {
    const transaction = opening.result.transaction("sets", "readwrite");
    transaction.objectStore("sets").put({ columns, names: ["", ""], shown: 0, fromFile: true }, key);
    transaction.oncomplete = done;
  };
})"""


def dialog(tab):
    return tab.page.get_by_role("dialog")


def scanned(tab):
    """What a phone reads from a small, tilted and blurred picture of the projector."""
    picture = Image.open(io.BytesIO(tab.page.screenshot(animations="disabled"))).convert("L")
    picture = picture.rotate(3, Image.BICUBIC).resize((640, 360), Image.LANCZOS)
    return [code.text for code in zxingcpp.read_barcodes(picture.filter(ImageFilter.GaussianBlur(0.7)))]


def with_file(visit, columns):
    """A tab whose data came from a file."""
    tab = visit("/?data=absent")  # this makes the database
    tab.page.evaluate(STORE_DATA, ["marks", columns])
    return tab.open(tab.page.url.partition("?")[0] + "?data=marks")


def test_the_link_has_what_the_view_needs_and_is_copied_without_the_clipboard_api(visit, server):
    query = "x=0,1,2&y=1,3,4&mine=1&rate=0.01&qa=1&exercise=drag&snap=0&lang=zh"
    tab = visit(f"/?{query}", permissions=["clipboard-read"])
    tab.page.evaluate("navigator.clipboard.writeText = navigator.clipboard.write = undefined")
    shared = tab.share()
    assert shared == f"{server.url}/?x=0,1,2&y=1,3,4&lang=zh&mine=1"
    assert scanned(tab) == [shared]
    assert "lsq-lab --share" in dialog(tab).inner_text()
    tab.page.click('[data-action="copy-link"]')
    assert "已复制" in dialog(tab).inner_text()
    assert tab.page.evaluate("navigator.clipboard.readText()") == shared
    tab.page.evaluate(axe_source())
    assert serious_faults(tab, "axe.run('[role=dialog]')") == []


def test_the_densest_code_scans_and_a_denser_one_gives_way_with_a_word(visit, server):
    start = f"{server.url}/convexity?x=0,1&y=1,3&xname="
    longest = start.ljust(644 - len("&qa=1"), "n") + "&qa=1"
    tab = visit(longest)
    assert [tab.share()] == scanned(tab) == [longest]
    assert "too dense" not in dialog(tab).inner_text()

    longer = longest.replace("xname=", "xname=n")
    assert tab.open(longer).share() == longer
    assert scanned(tab) == [f"{server.url}/convexity?qa=1"]
    assert "opens the page with the example data" in dialog(tab).inner_text()

    tab.open(f"{server.url}/practice?without={'line,' * 700}").share()
    assert scanned(tab) == []
    assert "too long for a QR code" in dialog(tab).inner_text()


def test_data_from_a_file_are_named_and_limits_are_said(visit, tmp_path):
    small = ["1,2,4", "3,5,9"]
    tab = with_file(visit, small)
    assert tab.share().endswith(link(small))
    assert "values from your file" in dialog(tab).inner_text()

    tab = with_file(visit, list(random_columns(1, 300)))
    slope = tab.value("w")
    assert tab.share() == ""
    assert "up to 200 points" in dialog(tab).inner_text()
    with tab.page.expect_download() as download:
        tab.page.click(".st-key-offline-file button")
    download.value.save_as(tmp_path / "lab.html")
    assert visit((tmp_path / "lab.html").as_uri()).value("w") == slope

    tab = with_file(visit, list(random_columns(1, 2001)))
    tab.share()
    expect(tab.page.locator(".st-key-offline-file button")).to_be_disabled()
    assert "up to 2000 rows, and these data have 2001" in dialog(tab).inner_text()


def test_a_dialog_outlasts_a_rerun_and_once_closed_stays_closed(visit):
    tab = visit("/").press("?")
    assert "PageDown" in dialog(tab).locator(".key-list").inner_text()
    tab.page.click('[data-setting="letters"]')  # which reruns the page
    assert tab.settle().query() == {"letters": "0"}
    expect(dialog(tab)).to_be_visible()
    tab.press("Escape").settle()
    expect(dialog(tab)).to_have_count(0)
    tab.drag_point(2, 2, 10).press("s").settle()
    expect(dialog(tab)).to_have_count(0)
    tab.page.click(".st-key-tool-share button")
    expect(tab.page.locator("img.qr")).to_be_visible()


def test_homework_opens_the_dialog_and_the_next_click_closes_it(visit, server):
    tab = visit("/practice?present=1&beat=worksheet&worksheet=1&mine=1")
    for closing, beat in (("PageUp", "worksheet"), ("ArrowLeft", "worksheet"), ("PageDown", "homework")):
        tab.press("PageDown")
        expect(tab.page.locator(".share-link input")).to_have_value(f"{server.url}/practice")
        tab.settle().press(closing)
        expect(dialog(tab)).to_have_count(0)
        assert tab.settle().query()["beat"] == beat


def test_it_opens_however_soon_after_a_change_it_is_asked_for(visit):
    tab = visit()
    for pause in (0, 5, 10, 20, 40, 80):
        tab.page.press('[data-point="0"]', "m")
        tab.page.wait_for_timeout(pause)
        assert ("mine=1" in tab.share()) == ("mine" in tab.query())
        tab.press("Escape")
        expect(tab.page.get_by_role("dialog")).to_have_count(0)
        tab.settle()
