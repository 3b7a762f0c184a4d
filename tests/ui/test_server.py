"""The middleware, each around a small app of its own."""

import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import Response
from streamlit import config, net_util
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from lsq_ui.server.access import allows
from lsq_ui.server.files import Files
from lsq_ui.server.opening import with_streamlits_names

HOSTS = [
    "127.0.0.1:8501",
    "lab.example",
    "LAB.example.:80",
    "a.lab.example",
    "otherlab.example",
    "[::1]:8501",
]
ORIGINS = [None, "null", "http://localhost:3000", "https://friend.example", "http://friend.example.test"]
ORIGINS += [f"http://{host}" for host in HOSTS]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"server.enableCORS": False},
        {"server.enableCORS": False, "server.allowedHosts": ["*.lab.example", "::1"]},
        {"server.allowedHosts": ["Lab.example"], "server.corsAllowedOrigins": ["https://friend.example:444"]},
        {"server.allowedHosts": ["*"], "browser.serverAddress": "lab.example/lsq"},
    ],
)
def test_hosts_and_origins_are_judged_as_streamlit_judges_them(monkeypatch, options):
    usual = config.get_option
    for module in (st, config):
        monkeypatch.setattr(module, "get_option", lambda name: options.get(name, usual(name)))
    monkeypatch.setattr(config, "is_manually_set", lambda _: True)
    for lookup in ("get_internal_ip", "get_external_ip"):
        monkeypatch.setattr(net_util, lookup, lambda: None)
    for host, origin in product(HOSTS, ORIGINS):
        request = Headers({"Host": host} | ({"Origin": origin} if origin else {}))
        assert allows(request) == _is_origin_allowed(origin, host), (host, origin)
    assert not allows(Headers({"Host": "[", "Origin": "http://["}))


@pytest.mark.parametrize(
    ("stored", "opened"),
    [
        ("", ""),
        ("x=1/3,2&theme=dark", "x=1/3,2&theme=dark&embed_options=dark_theme"),
        ("embed=1&xname=embed%3D1", "embed=true&xname=embed%3D1"),
        ("embed=0&theme=purple", "embed=0&theme=purple"),
        (
            "embed_options=dark_theme&theme=light&embed_options=show_toolbar",
            "theme=light&embed_options=show_toolbar&embed_options=light_theme",
        ),
    ],
)
def test_stored_links_get_streamlits_names_in_one_step(stored, opened):
    assert with_streamlits_names(stored) == opened
    assert with_streamlits_names(opened) == opened


def paths_that_reach_the_app(rounds, cache_control="public, immutable", **options):
    """Each round's requests are made at once."""
    reached = []

    async def app(scope, receive, send):
        reached.append(scope["path"])
        await Response(scope["path"], headers={"Cache-Control": cache_control})(scope, receive, send)

    async def get(files, path):
        sent = asyncio.Queue()
        scope = {"type": "http", "method": "GET", "path": path, "headers": [(b"accept-encoding", b"gzip")]}
        await files(scope, None, sent.put)
        assert sent.get_nowait()["status"] == 200
        assert gzip.decompress(sent.get_nowait()["body"]).decode() == path

    async def ask():
        files = Files(app, **options)
        for paths in rounds:
            await asyncio.gather(*(get(files, path) for path in paths))

    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop.
        thread.submit(asyncio.run, ask()).result()
    return reached


def test_a_file_is_fetched_once_for_all_who_ask():
    one, other = "/base/static/js/a.js", "/base/lab/12ab/lab.js"
    assert paths_that_reach_the_app([[one] * 50, [one, other], [other]]) == [one, other]


def test_an_answer_that_may_change_is_not_kept():
    path = "/static/js/absent.js"
    assert paths_that_reach_the_app([[path], [path]], "no-cache") == [path, path]


def test_what_is_kept_stays_within_its_budget():
    paths = [f"/static/js/{number}.js" for number in range(20)]
    rounds = [[path] for path in [*paths, paths[-1], paths[0]]]
    assert paths_that_reach_the_app(rounds, budget=10_000) == [*paths, paths[0]]
