"""The app where docs/deployment.md puts it: behind a host's own HTML, and behind nginx."""

import gzip
import random
import socket
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from lsq_ui.server.files import STREAMLIT_FOLDER

import lsq_core as lsq
from lsq_core.limits import MAX_FILE_BYTES, MAX_LINK_POINTS
from lsq_ui.command.network import is_listening
from scripts.programs import find_nginx
from tests.browser.driver import ROOT, Tab, free_port, running_server

MAIN_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    include lab.conf;
}
"""
WITHOUT_OUR_HTML = """
import streamlit as st
from app import lifespan, main, middleware

app = st.App(main, middleware=middleware(), lifespan=lifespan)
"""
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def python_answers(tab):
    tab.page.click('[data-action="share"]')
    tab.page.wait_for_selector("dialog[open] img[src^='data:image/svg']")
    link = tab.page.input_value("dialog[open] input")
    tab.press("Escape")
    return link


@pytest.fixture
def host(tmp_path):
    (tmp_path / "hosted.py").write_text(WITHOUT_OUR_HTML)
    with running_server(tmp_path / "hosted.py") as started:
        yield started


def test_the_component_starts_the_lab_when_a_host_serves_streamlits_own_html(host, visit):
    assert b"served.js" not in direct.open(host.url).read()
    assert visit(f"{host.url}/convexity?x=0,1,5&y=1,2,2").value("det") == 168
    tab = visit(f"{host.url}/?x=0,1,5&y=1,2,2")
    assert tab.drag_point(2, 2, 2).value("w") == 0.5
    assert python_answers(tab.go("convexity")) == f"{host.url}/convexity?x=0,1,2&y=1,2,2"


def test_streamlits_files_are_sent_compressed_and_nothing_beside_them_is_sent(server):
    name = next(STREAMLIT_FOLDER.glob("static/js/index.*.js")).relative_to(STREAMLIT_FOLDER).as_posix()
    original = (STREAMLIT_FOLDER / name).read_bytes()
    assert direct.open(f"{server.url}/{name}").read() == original
    packed = direct.open(urllib.request.Request(f"{server.url}/{name}", headers={"Accept-Encoding": "gzip"}))
    assert gzip.decompress(packed.read()) == original
    for path in ("static/js/absent.js", "lab/any/../web/hosts/served.js", "lab/any/content/absent.en.json"):
        with pytest.raises(urllib.error.HTTPError, match="404"):
            direct.open(f"{server.url}/{path}")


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
    """deploy/nginx.conf as it stands, but for its ports."""
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    with ExitStack() as stack:
        replicas = [stack.enter_context(running_server(base="/lsq")) for _ in range(2)]
        text = (ROOT / "deploy" / "nginx.conf").read_text(encoding="utf-8")
        text = text.replace("listen 8080;", f"listen 127.0.0.1:{port};")
        text = text.replace(":8501;", f":{replicas[0].port};").replace(":8502;", f":{replicas[1].port};")
        (folder / "lab.conf").write_text(text)
        (folder / "nginx.conf").write_text(MAIN_CONFIGURATION)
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
    assert python_answers(tab.go("descent")).startswith(f"{site.url}/descent?x=0,1,5")
    assert visit(f"{site.url}?x=0,1&y=0,3").value("w") == 3


@pytest.mark.nginx
def test_a_long_link_passes_nginx(visit, site):
    query, line = long_link()
    assert visit(f"{site.url}/?{query}").connected().value("w") == pytest.approx(float(line.w), rel=1e-12)


@pytest.mark.nginx
def test_a_file_of_the_largest_size_passes_nginx(visit, site, tmp_path):
    rows = [f"{i % 100},{3 * (i % 100) + 1},{'a remark ' * 110}\n" for i in range(MAX_FILE_BYTES // 1000)]
    (tmp_path / "large.csv").write_text("x,y,remark\n" + "".join(rows), newline="")
    assert 0.99 * MAX_FILE_BYTES < (tmp_path / "large.csv").stat().st_size <= MAX_FILE_BYTES
    tab = visit(f"{site.url}/data?entry=open")
    tab.page.set_input_files("input[type=file]", tmp_path / "large.csv")
    tab.page.click('[data-action="use"]', timeout=120_000)
    tab.go("fit")
    assert (tab.value("w"), tab.value("b")) == (3, 1)


@pytest.mark.nginx
def test_another_replica_takes_over_from_one_that_is_killed(browser, site):
    def has_a_session(replica):
        metrics = direct.open(f"{replica.url}/_stcore/metrics?families=active_sessions").read().decode()
        return "active_sessions 0" not in metrics

    tab = Tab(browser).open(f"{site.url}/?x=0,1,5&y=1,2,2").connected()
    [serving] = filter(has_a_session, site.replicas)
    serving.stop()
    tab.drag_point(2, 2, 2)
    assert python_answers(tab) == f"{site.url}/?x=0,1,2&y=1,2,2"
    assert tab.reload().value("w") == 0.5
    tab.page.context.close()
    serving.start()
