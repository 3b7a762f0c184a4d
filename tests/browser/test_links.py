"""The link is the state: it survives reloads, Back, a change of language and the loss of the server."""

import random
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from lsq_ui.catalogue import texts_in
from tests.browser.checks import screen
from tests.browser.driver import PAGES, Tab, running_server


def test_a_deep_link_is_the_first_request_to_a_cold_server(visit):
    with running_server() as cold:
        tab = visit(f"{cold.url}/convexity?x=-1,0,2,3,7&y=3,-2,4,1,9&lang=zh")
        assert tab.value("det") == 776
        assert "最小值" in tab.text("h1")
        assert "lang=zh" in tab.share()
        tab.page.context.close()


def test_one_data_set_and_each_pages_settings_survive_every_way_of_leaving(visit):
    tab = visit("/?mine=1").drag_point(2, 2, 10)
    for page in PAGES[1:]:
        assert tab.go(page).query()["y"] == "1,4,10,4,6"
    tab.go("descent").press("PageDown").drag_point(0, 0, 3).reload()
    assert tab.value("step") == 1
    for _ in PAGES:
        tab.page.go_back()
        tab.settle()
    tab.at("fit")
    assert tab.query()["y"] == "3,4,10,4,6"
    expect(tab.page.locator('[data-setting="mine"]')).to_have_attribute("aria-pressed", "true")
    assert tab.press("Control+z").value("b") == 3


def test_edits_do_not_fill_the_history(visit):
    tab = visit()
    length = tab.page.evaluate("history.length")
    tab.drag_point(0, 0, 3).drag_point(1, 1, 7).press("m").go("convexity").page.wait_for_timeout(500)
    assert tab.page.evaluate("history.length") == length + 1


@pytest.mark.parametrize(("locale", "first", "second"), [("zh-TW", "zh-CN", "en"), ("de-DE", "en", "zh-CN")])
def test_the_language_follows_the_browser_and_switches_without_loss(visit, locale, first, second):
    tab = visit(locale=locale).drag_point(2, 2, 10)
    question = tab.text("h1")
    assert tab.page.get_attribute("html", "lang") == first
    tab.page.click(".st-key-language button")
    expect(tab.page.locator("html")).to_have_attribute("lang", second)
    expect(tab.page.locator("h1")).not_to_have_text(question)
    assert tab.reload().page.get_attribute("html", "lang") == second
    assert (tab.value("b"), tab.press("Control+z").value("b")) == (3, 2)


def test_the_theme_follows_the_browser_and_switches(visit):
    tab = visit(color_scheme="dark")
    assert tab.page.get_attribute("html", "data-theme") == "dark"
    with tab.page.expect_event("load"):
        tab.page.click(".st-key-tool-theme button")
    assert tab.ready().page.get_attribute("html", "data-theme") == "light"
    assert tab.reload().page.get_attribute("html", "data-theme") == "light"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("x=1,2,3&y=1,2", "3 values of x but 2 of y"),
        ("x=1,2", "no values for y"),
        ("x=1,<b>two</b>&y=1,2", "“<b>two</b>”"),
        ("x=1,NaN&y=1,2", "Value 2 of x"),
        ("x=1,1e999999999&y=1,2", "1e100"),
        ("x=1,1/0&y=1,2", "“1/0”"),
        ("x=1&x=2&y=1", "more than once"),
        ("x=1&x21=1&y=1", "20 features"),
        ("x={0}&y={0}".format(",".join("1" * 201)), "200 points"),
        ("data=gone", "not here"),
    ],
    ids=lambda value: value[:24],
)
def test_broken_data_in_a_link_get_a_message(visit, query, cause):
    tab = visit(f"/?{query}")
    assert cause in tab.text(".notice")
    assert "example data" in tab.text(".notice")
    assert tab.value("w") == 1


def test_a_broken_setting_gets_a_message_and_costs_nothing_else(visit):
    tab = visit("/descent?x=1,2&y=1e+1,3&rate=-1&steps=1e9&step=1&utm_source=mail")
    assert "rate to “-1”" in tab.text(".notice")
    assert "steps to “1e9”" in tab.text(".notice")
    assert tab.press("PageDown").query() == {"x": "1,2", "y": "10,3", "step": "2", "utm_source": "mail"}


def test_a_copied_link_brings_another_reader_to_the_same_view(visit):
    tab = visit("/descent?xname=<i>$a$&x=1/3,2,5&y=1,2,7&race=1&present=1")
    other = visit(tab.press("PageDown").share())
    assert [other.value(name) for name in ("step", "w", "b")] == [
        tab.value(name) for name in ("step", "w", "b")
    ]
    assert other.value("step") == 1
    assert "<i>$a$" in other.page.text_content('[data-plot="data"]')
    assert "present" not in other.query()


def test_the_server_is_killed_and_restarted_during_a_drag(browser):
    with running_server() as server:
        tab = Tab(browser).open(server.url)
        tab.drag_point(2, 2, 7, release=False)
        server.stop()
        expect(tab.page.locator(".notice")).to_be_visible(timeout=20_000)
        tab.page.mouse.move(*tab.pixel(2, 10))
        tab.page.mouse.up()
        assert tab.value("b") == 3
        server.start()
        expect(tab.page.locator(".notice")).to_be_hidden(timeout=60_000)
        assert tab.settle().go("convexity").drag_point(4, 2, 6).value("det") == 104
        assert "y=1,4,10,4,6" in tab.share()
        assert tab.reload().query() == {"x": "0,1,2,3,2", "y": "1,4,10,4,6"}
        tab.page.context.close()


def test_an_embedded_page_answers_the_first_change_after_a_restart(browser):
    with running_server() as server:
        tab = Tab(browser).open(f"{server.url}/?embed=true")
        connected = tab.page.locator("[data-test-connection-state=CONNECTED]")
        server.stop()
        expect(connected).to_have_count(0)
        server.start()
        expect(connected).to_have_count(1, timeout=60_000)
        tab.page.press('[data-point="0"]', "l")
        expect(tab.page.locator("h1")).to_have_text(texts_in("zh")("fit.question"))
        tab.page.context.close()


# People have stored links like this one. It may be added to, never changed.
STORED = (
    "/descent?x=0,1/3,2.5&x2=1,-2,3e-9&y=1,4,5&xname=a+b&x2name=%E9%9D%A2%E7%A7%AF&yname=c&show=x2"
    "&lang=zh&theme=dark&present=1&beat=centre&embed=1&snap=0&letters=0"
    "&best=0&mine=1&my_w=1/3&my_b=-2&side=table&alone=1&formulas=0&totals=0&guess=1"
    "&line=det_swap&all_lines=1&numbers=0&why=1&free=1&qa=1&qb=2&qc=0.5"
    "&step=2&steps=40&rate=0.01&pace=above&race=1&rate2=0.02&loss=half_mse&scaling=centred&w0=1&b0=-1"
    "&ahead=0&curve=log&part=solve&source=plane&rows=0,1;2,3&ones=1&slope_at=best&eta=0.1&iterate=3"
    "&fifth=shown&picture=projection&exercise=rate&number=7&help=1&worksheet=1&series=2&variants=3"
    "&without=drag&paper=key&entry=generate&true_w=3&true_b=4&noise=0.5&sample_count=9&data_seed=5&truth=1"
)


def test_a_stored_link_opens_whole(visit):
    tab = visit(STORED)
    opened = tab.query()
    expect(tab.page.locator(".notice")).to_be_hidden()
    assert tab.value("b") == pytest.approx(-1 + (13 / 3) * (1 - 0.99**2))
    assert tab.press("l").query() == opened
    stored = dict(parse_qsl(urlsplit(STORED).query))
    assert opened == stored | {"embed": "true", "embed_options": "dark_theme"}


def test_the_receiver_sees_my_line_and_the_axes_as_the_sender_does(visit):
    tab = visit().drag_point(0, 0, 6).press("m").settle()
    assert screen(visit(tab.page.url)) == screen(tab)
    for index in (0, 1, 3, 4):
        tab.drag_point(index, 2.1 if index else 2, 6)
    assert screen(visit(tab.go("convexity").page.url)) == screen(tab)


def test_a_line_dragged_among_long_numbers_can_be_read_back(visit):
    x, y = ([str(random.Random(seed).random() * 10**power) for seed in range(5)] for power in (-17, 30))
    tab = visit(f"/?mine=1&x={','.join(x)}&y={','.join(reversed(y))}".replace("+", ""))
    for handle, rise in (("Right", 60), ("Left", -35)):
        across, up = tab.centre(f'[aria-label^="{handle} handle"]')
        tab.drag(f'[aria-label^="{handle} handle"]', (across, up - rise))
    before = screen(tab.settle())
    assert (screen(tab.reload()), tab.page.locator(".notice").count()) == (before, 0)


# Lets two requests be on their way at once, as on a slow network.
HOLD_REQUESTS = """() => {
  const [send, held] = [WebSocket.prototype.send, []];
  WebSocket.prototype.send = function (message) { held.push(() => send.call(this, message)); };
  window.heldRequests = held;
  window.stopHolding = () => { WebSocket.prototype.send = send; };
}"""


def test_going_back_to_a_page_while_an_earlier_request_is_unanswered(visit):
    """Streamlit's cache would drop the board as the first run ends, and the second would refer to it."""
    tab = visit("/convexity")

    def ask_for(page):
        tab.page.dispatch_event(f".st-key-unseen a[href={page}]", "click")

    for earlier_runs in range(1, 4):
        for _ in range(earlier_runs):
            ask_for("log_linear")
            tab.at("log_linear")
        tab.page.evaluate(HOLD_REQUESTS)
        for count, page in enumerate(("log_linear", "convexity"), 1):
            ask_for(page)
            tab.page.wait_for_function(f"heldRequests.length === {count}")
        tab.page.evaluate("stopHolding(), heldRequests[0]()")
        tab.settle().page.evaluate("heldRequests[1]()")
        assert tab.at("convexity").value("det") == 200
