"""The wheel, installed elsewhere and run from a folder whose own Streamlit settings are all wrong."""

import os
import shutil
import signal
import site
import socket
import subprocess
import sys
import sysconfig
import venv
import zipfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from lsq_ui.command.serve import terminal_qr
from tests.browser.driver import ROOT, Server, Tab, free_port

OWN_SETTINGS = """
server = {address = "0.0.0.0", baseUrlPath = "elsewhere", enableCORS = false}
client = {showErrorDetails = "full"}
browser = {gatherUsageStats = true}
"""
# Runs first in the installed Python: any attempt to reach past this machine is stopped and reported.
WATCHMAN = """
import sys

def watch(event, arguments):
    host = None
    if event in ("socket.connect", "socket.sendto"):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    if host not in (None, "127.0.0.1", "localhost"):
        print("OUTSIDE", host, flush=True)
        raise OSError("outside")

sys.addaudithook(watch)
"""
THEIR_APP = """
import streamlit as st
import lsq_ui
from lsq_ui.boards.pages import APP_FOLDER

board = lsq_ui.board("fit", x=[0, 1, 2], y=[1, 3, 5])
board.save("fit.html")
st.text(f"{APP_FOLDER.name}, moved: {board.show().y[2] > 5}")
"""


@pytest.fixture(autouse=True)
def without_the_checkout(monkeypatch):
    """scripts/check.py puts it on the path, where it would be imported in place of the wheel."""
    monkeypatch.delenv("PYTHONPATH", raising=False)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """The command, in an environment that borrows only its dependencies from ours."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder})
    pip = [sys.executable, "-m", "pip", "--python", folder, "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", "--ignore-installed", wheel], check=True)
    Path(paths["purelib"], "watchman.py").write_text(WATCHMAN)
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join([*site.getsitepackages(), "import watchman"]))
    return shutil.which("lsq-lab", path=paths["scripts"])


@pytest.fixture
def lsq_lab(installed, tmp_path):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit" / "config.toml").write_text(OWN_SETTINGS)
    (tmp_path / "app.py").write_text("raise SystemExit('somebody else has an app here')")

    @contextmanager
    def run(*arguments, **variables):
        variables |= {
            "PYTHONUTF8": "1",
            "no_proxy": "*",
            "STREAMLIT_SERVER_ADDRESS": "0.0.0.0",
        }
        process = subprocess.Popen(
            [installed, "--no-browser", *arguments],
            cwd=tmp_path,
            env=os.environ | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            # A run in the background ignores Ctrl+C, and would hand that on.
            preexec_fn=None if os.name == "nt" else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        try:
            process.said = process.stdout.readline()
            assert "Least Squares Lab is at" in process.said
            process.url = next(word for word in process.said.split() if word.startswith("http"))
            yield process
        finally:
            process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
            process.said += process.stdout.read()
            process.wait()
        assert "Traceback" not in process.said, process.said
        assert "OUTSIDE" not in process.said

    return run


def listening(process):
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    return {c.laddr.ip for p in family for c in p.net_connections() if c.status == psutil.CONN_LISTEN}


def shared_link(tab):
    link = tab.share()
    assert tab.page.locator("img.qr").is_visible()
    return link


def test_the_wheel_keeps_everything_inside_its_two_packages(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"lsq_core", "lsq_ui"}
    assert not [name for name in names if name.endswith(".pyc")]


def test_a_board_is_saved_and_shown_in_someone_elses_app(installed, browser, tmp_path):
    python = shutil.which("python", path=Path(installed).parent)
    (tmp_path / "theirs.py").write_text(THEIR_APP)
    server = Server(
        tmp_path / "theirs.py", ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    )
    server.command[0] = python
    tab = Tab(browser)
    try:
        server.start(tmp_path)
        tab.page.goto(server.url)
        tab.page.locator('[data-point="2"]').press("ArrowUp")
        expect(tab.page.get_by_test_id("stText")).to_have_text("bundled, moved: True")
    finally:
        server.stop()
    assert tab.open((tmp_path / "fit.html").as_uri()).value("w") == 2
    subprocess.run([installed, "export", "lab.html"], cwd=tmp_path, check=True)
    assert tab.open((tmp_path / "lab.html").as_uri()).go("convexity").value("det") == 200
    tab.page.context.close()


def test_a_deep_link_is_the_first_request_and_all_stays_on_this_machine(lsq_lab, browser):
    with lsq_lab("--port", str(free_port())) as lab:
        tab = Tab(browser).open(f"{lab.url}/convexity?x=0,1,5&y=1,2,2")
        assert tab.value("det") == 168  # 4mΣ(x − x̄)² = 4 · 3 · 14
        assert shared_link(tab).startswith(f"{lab.url}/convexity")
        assert listening(lab) == {"127.0.0.1"}
        with pytest.raises(InvalidStatus):
            connect(f"ws{lab.url[4:]}/_stcore/stream", origin="http://elsewhere.invalid", proxy=None)
        tab.page.context.close()
    assert tab.faults == []


def test_without_a_port_it_takes_the_next_free_one(lsq_lab):
    with lsq_lab() as first, lsq_lab() as second:
        ports = [int(lab.url.rpartition(":")[2]) for lab in (first, second)]
        assert 8501 <= ports[0] < ports[1]
        socket.create_connection(("127.0.0.1", ports[1])).close()


def test_a_student_reaches_a_shared_lab_by_its_own_address(lsq_lab, browser):
    port = free_port()
    # macOS has no loopback address but 127.0.0.1.
    origin = f"http://{'localhost' if sys.platform == 'darwin' else '127.0.0.2'}:{port}"
    with lsq_lab("--share", "--port", str(port), LSQ_LAB_ORIGIN=origin) as lab:
        lecturer = Tab(browser).open(f"{lab.url}/?x=0,1,2&y=1,3,5")
        link = shared_link(lecturer)
        assert link.startswith(f"{origin}/?x=0,1,2")
        student = Tab(browser).open(link)
        assert student.value("w") == 2
        assert shared_link(student) == link
        assert listening(lab) == {"0.0.0.0"}
        for tab in (lecturer, student):
            tab.page.context.close()
    assert [fault for fault in student.faults if not fault.startswith(f"request to {origin}")] == []
    assert f"with no password, at {origin}" in lab.said
    assert terminal_qr(origin) in lab.said
