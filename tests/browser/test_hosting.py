"""The app where docs/deployment.md puts it: on its own, without our middleware, and behind nginx."""

import gzip
import random
import re
import socket
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace

import pytest
import streamlit

import lsq_core as lsq
from lsq_core.limits import MAX_FILE_BYTES, MAX_LINK_POINTS
from lsq_ui.catalogue import LANGUAGES, texts_in
from lsq_ui.command.network import is_listening
from lsq_ui.lab.configuration import served_folder
from scripts.programs import find_nginx
from tests.browser.driver import ROOT, Tab, free_port, running_server

MAIN_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server { listen 127.0.0.1:PORT default_server; return 404; }
    include lab.conf;
}
"""
WITHOUT_OUR_MIDDLEWARE = """
import streamlit as st
from app import main, routes

app = st.App(main, routes=routes())
"""
WITH_MOCK_LOOKUPS = """
from pathlib import Path
from streamlit import net_util
from app import lifespan, main, middleware, routes
import streamlit as st

net_util.get_internal_ip = net_util.get_external_ip = Path(__file__).with_name("asked").touch
app = st.App(main, routes=routes(), middleware=middleware(), lifespan=lifespan)
"""
BLOCKED_SOCKETS = """
window.blocked = true;
const later = setTimeout, PATIENCE = 8000;
setTimeout = (work, ms, ...rest) => later(work, ms === PATIENCE ? 0 : ms, ...rest);
WebSocket = class extends WebSocket {
  constructor(url, protocols) { super(blocked ? `${url}-blocked` : url, protocols); }
};
"""
SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def status(server, path, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def python_answers(tab):
    """The link in the share dialog, which Python draws, without the names that hold the axes still."""
    link = tab.share()
    tab.press("Escape").settle()
    return re.sub("&(axes|plane)=[^&]*", "", link)


def says_in_both_languages(tab, key):
    said = tab.page.get_by_role("alert").inner_text()
    return all(texts_in(language)(f"shell.opening.{key}") in said for language in LANGUAGES)


def is_dark_and_embedded(tab):
    tab.page.wait_for_selector("html[data-theme=dark][data-embed] .lsq [data-point]")
    tab.settle()
    assert tab.page.locator("[data-testid=stTopNavLink], .lsq.notice").count() == 0
    return tab.value("w") == 3


@pytest.fixture
def tab(browser):
    """One whose console may show Streamlit's complaints."""
    opened = Tab(browser)
    yield opened
    opened.page.context.close()


@pytest.mark.parametrize("embed", ["1", "true"])
def test_a_stored_theme_and_embedding_open_in_one_load(tab, server, embed):
    loads = []
    tab.page.on("domcontentloaded", lambda page: loads.append(page.url))
    assert is_dark_and_embedded(tab.open(f"{server.url}/?x=0,1&y=0,3&theme=dark&embed={embed}"))
    assert (len(loads), tab.faults) == (1, [])


def test_the_lab_works_where_a_host_runs_none_of_our_middleware(tab, tmp_path):
    (tmp_path / "hosted.py").write_text(WITHOUT_OUR_MIDDLEWARE)
    with running_server(tmp_path / "hosted.py") as host:
        assert tab.open(f"{host.url}/convexity?x=0,1,5&y=1,2,2").value("det") == 168
        assert "offline.html" not in tab.page.content()
        assert tab.go("fit").drag_point(2, 2, 2).value("w") == 0.5
        assert python_answers(tab.go("convexity")) == f"{host.url}/convexity?x=0,1,2&y=1,2,2"
        tab.page.goto(f"{host.url}/?x=0,1&y=0,3&theme=dark&embed=1")
        assert is_dark_and_embedded(tab)
        assert tab.faults == []


def test_the_first_plot_waits_for_no_script_that_is_asked_for_after_the_first_run(tab, server):
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url))
    tab.page.add_init_script(BLOCKED_SOCKETS)
    tab.page.goto(server.url)
    assert len([address for address in asked if address.endswith(".js")]) > 2
    tab.page.route("**/*.js", lambda _: None)  # from now on, no script ever arrives
    tab.page.evaluate("blocked = false")
    tab.page.wait_for_selector("[data-point]", timeout=60_000)


def test_files_are_sent_compressed_and_kept_for_good(server):
    folder = Path(streamlit.__file__).with_name("static")
    streamlits = next(folder.glob("static/js/index.*.js")).relative_to(folder).as_posix()
    for name in (streamlits, f"{served_folder()}/lab.js", f"{served_folder()}/plotly.js"):
        plain = direct.open(f"{server.url}/{name}").read()
        packed = direct.open(
            urllib.request.Request(f"{server.url}/{name}", headers={"Accept-Encoding": "gzip"})
        )
        assert len(plain) > 100_000
        assert gzip.decompress(packed.read()) == plain
        assert "immutable" in packed.headers["Cache-Control"]
    assert direct.open(f"{server.url}/lab/earlier/lab.js").headers["Cache-Control"] == "no-store"
    with pytest.raises(urllib.error.HTTPError, match="404"):
        direct.open(f"{server.url}/{served_folder()}/absent.js")


def test_foreign_hosts_and_origins_are_refused_without_asking_for_our_address(tmp_path):
    (tmp_path / "mocked.py").write_text(WITH_MOCK_LOOKUPS)
    flags = ["--server.allowedHosts=127.0.0.1", "--server.corsAllowedOrigins=https://friend.example"]
    ours = [f"/{served_folder()}/lab.js", "/lab/offline.html"]
    with running_server(tmp_path / "mocked.py", flags) as host:
        for path, headers, granted in [("/_stcore/stream", SOCKET, 101), *((path, {}, 200) for path in ours)]:
            assert status(host, path, **headers, Origin=host.url) == granted
            assert status(host, path, **headers, Origin="https://friend.example") == granted
            assert status(host, path, **headers, Origin="https://stranger.example") == 403
            assert status(host, path, **headers, Host="stranger.example") == 403
    assert not (tmp_path / "asked").exists()


def test_a_socket_that_never_connects_is_reported_until_it_does(tab, server):
    tab.page.add_init_script(BLOCKED_SOCKETS)
    tab.page.goto(f"{server.url}/convexity?x=0,1,5&y=1,2,2")
    assert says_in_both_languages(tab, "no_socket")
    link = tab.page.get_by_role("alert").get_by_role("link").get_attribute("href")
    assert link == "lab/offline.html?page=convexity&x=0,1,5&y=1,2,2"
    tab.page.evaluate("blocked = false")
    assert tab.ready().value("det") == 168
    assert tab.page.get_by_role("alert").count() == 0


def test_a_browser_too_old_for_streamlit_gets_the_self_contained_lab(tab, server):
    tab.page.add_init_script("delete Iterator.prototype.map; delete window.Iterator")
    tab.page.goto(f"{server.url}/convexity?x=0,1,5&y=1,2,2&lang=zh", wait_until="commit")
    tab.page.wait_for_url("**/lab/offline.html?*")
    assert tab.ready().value("det") == 168
    assert texts_in("zh")("convexity.question") in tab.text()


def test_a_browser_too_old_for_that_gets_a_sentence(tab, server):
    tab.page.add_init_script(
        "CSS.supports = () => false; delete Iterator.prototype.map; delete window.Iterator"
    )
    tab.page.goto(server.url)
    assert says_in_both_languages(tab, "too_old")


def test_the_page_outlives_its_server(tab):
    with running_server() as server:
        tab.open(f"{server.url}/?x=0,1,5&y=1,2,2&lang=zh")
        server.stop()
        assert texts_in("zh")("shell.disconnected") in tab.text(".lsq.notice")
        assert tab.drag_point(2, 2, 2).value("w") == 0.5
        server.start()
        tab.page.wait_for_selector(".lsq.notice", state="detached")
        assert python_answers(tab.settle()) == f"{server.url}/?x=0,1,2&y=1,2,2&lang=zh"
        assert tab.press("Control+z").query()["x"] == "0,1,5"


def long_link():
    draw = random.Random(1)
    x, x2, x3, y = ([f"{draw.randrange(10**37, 10**38)}" for _ in range(MAX_LINK_POINTS)] for _ in range(4))
    query = "&".join(f"{name}={','.join(v)}" for name, v in {"x": x, "x2": x2, "x3": x3, "y": y}.items())
    assert len(query) > 30_000
    return query, lsq.fit_line(x, y)


def test_a_long_link_may_arrive_in_pieces(server):
    request = f"GET /?{long_link()[0]} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode()
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(request[:20_000])
        direct.open(f"{server.url}/_stcore/health").close()  # By now the first piece has been read.
        connection.sendall(request[20_000:])
        assert connection.recv(12) == b"HTTP/1.1 200"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """deploy/nginx.conf as it stands, but for its addresses, beside a default server."""
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    with ExitStack() as stack:
        replicas = [stack.enter_context(running_server(base="/lsq")) for _ in range(2)]
        text = (ROOT / "deploy" / "nginx.conf").read_text(encoding="utf-8")
        text = text.replace("listen 8080;", f"listen 127.0.0.1:{port}; server_name 127.0.0.1;")
        text = text.replace(":8501;", f":{replicas[0].port};").replace(":8502;", f":{replicas[1].port};")
        (folder / "lab.conf").write_text(text)
        (folder / "nginx.conf").write_text(MAIN_CONFIGURATION.replace("PORT", str(port)))
        nginx = stack.enter_context(
            subprocess.Popen([find_nginx(), "-p", folder, "-c", "nginx.conf", "-e", folder / "error.log"])
        )
        stack.callback(nginx.terminate)
        while not is_listening(port):
            assert nginx.poll() is None, "nginx stopped"
            time.sleep(0.02)
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}/lsq", replicas=replicas)


@pytest.mark.nginx
def test_deep_links_and_questions_work_under_a_sub_path(visit, site):
    tab = visit(f"{site.url}/convexity?x=0,1,5&y=1,2,2")
    assert tab.value("det") == 168
    assert python_answers(tab.go("fit")).startswith(f"{site.url}/?x=0,1,5")
    assert visit(f"{site.url}?x=0,1&y=0,3").value("w") == 3


@pytest.mark.nginx
def test_a_long_link_passes_nginx(visit, site):
    query, line = long_link()
    assert visit(f"{site.url}/?{query}&theme=dark").value("w") == pytest.approx(float(line.w), rel=1e-12)


@pytest.mark.nginx
def test_a_file_of_the_largest_size_passes_nginx(visit, site, tmp_path):
    rows = [f"{i % 100},{3 * (i % 100) + 1},{'a remark ' * 110}\n" for i in range(MAX_FILE_BYTES // 1000)]
    (tmp_path / "large.csv").write_text("x,y,remark\n" + "".join(rows), newline="")
    assert 0.99 * MAX_FILE_BYTES < (tmp_path / "large.csv").stat().st_size <= MAX_FILE_BYTES
    tab = visit(f"{site.url}/data?entry=open")
    tab.page.set_input_files("input[type=file]", tmp_path / "large.csv")
    tab.page.click(".st-key-use button", timeout=120_000)
    tab.page.wait_for_selector(".st-key-use button:disabled", timeout=120_000)
    tab.go("fit")
    assert (tab.value("w"), tab.value("b")) == (3, 1)


@pytest.mark.nginx
def test_another_replica_takes_over_from_one_that_is_killed(tab, site):
    def has_a_session(replica):
        metrics = direct.open(f"{replica.url}/_stcore/metrics?families=active_sessions").read().decode()
        return "active_sessions 0" not in metrics

    tab.open(f"{site.url}/?x=0,1,5&y=1,2,2")
    [serving] = filter(has_a_session, site.replicas)
    serving.stop()
    tab.drag_point(2, 2, 2)
    tab.page.wait_for_selector(".st-key-tool-share button:enabled")
    assert python_answers(tab.settle()) == f"{site.url}/?x=0,1,2&y=1,2,2"
    assert tab.reload().value("w") == 0.5
    serving.start()
