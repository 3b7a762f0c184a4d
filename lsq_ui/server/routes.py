"""HTTP routes beside Streamlit's: the pages' HTML, the browser's files, and the pages' own routes."""

import gzip
import os
import re
from functools import cache, partial
from pathlib import Path, PurePosixPath

import streamlit as st
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from streamlit.file_util import get_static_dir

from lsq_ui import webfiles
from lsq_ui.catalogue import LANGUAGES
from lsq_ui.content import as_json, configuration, content
from lsq_ui.page import Page
from lsq_ui.server import download
from lsq_ui.sharing import SHARED_ORIGIN_VARIABLE
from lsq_ui.views import PAGES

# Not the mimetypes module: on Windows it follows the registry, which can call JavaScript plain text.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def _source(name: str) -> bytes:
    if name == "styles/all.css":
        return webfiles.stylesheet().encode()
    if name == "plotly.js":
        return webfiles.PLOTLY_JS.read_bytes()
    if name == "configuration.json":
        settings = configuration() | {"sharedOrigin": os.environ.get(SHARED_ORIGIN_VARIABLE, "")}
        return as_json(settings).encode()
    if match := re.fullmatch(r"content/(\w+)\.(\w+)\.json", name):
        return content(match[1], match[2]).encode()
    if name not in webfiles.names():
        raise FileNotFoundError(name)
    return (webfiles.WEB / name).read_bytes()


@cache  # Bounded: a name that does not exist raises, and is not kept.
def _compressed(name: str) -> bytes:
    return gzip.compress(_source(name), compresslevel=4)


def _file(request: Request) -> Response:
    name = request.path_params["name"]
    try:
        media_type, body = MEDIA_TYPES[PurePosixPath(name).suffix], _compressed(name)
    except (KeyError, FileNotFoundError):
        return Response(status_code=404)
    current = request.path_params["version"] == webfiles.version()
    headers = {"Cache-Control": "max-age=31536000, immutable" if current else "no-store"}
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return Response(gzip.decompress(body), headers=headers, media_type=media_type)
    return Response(body, headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type)


@cache
def _document(page_name: str) -> str:
    """Streamlit's own page, told to start the lab at once instead of after the first script run."""
    folder = f"./lab/{webfiles.version()}/"
    modules = webfiles.with_imports("hosts/served.js", f"pages/{page_name}.js")
    head = Markup('<link rel="stylesheet" id="lab-styles" href="{}styles/all.css">').format(folder)
    head += Markup('<script type="module" src="{}hosts/served.js"></script>').format(folder)
    head += Markup('<link rel="preload" as="fetch" crossorigin href="{}configuration.json">').format(folder)
    for name in modules[1:]:
        head += Markup('<link rel="modulepreload" href="{}{}">').format(folder, name)
    stock = (Path(get_static_dir()) / "index.html").read_text(encoding="utf-8")
    return stock.replace('<script type="module"', str(head) + '<script type="module"', 1)


async def _page(page: Page, _: Request) -> Response:
    return HTMLResponse(_document(page.name), headers={"Cache-Control": "no-cache"})


def prepare_files() -> None:
    """Make what is slow to make, so that no reader waits for it."""
    for page in PAGES:
        for language in LANGUAGES:
            _compressed(f"content/{page.name}.{language}.json")
    _compressed("plotly.js")


def routes() -> list[BaseRoute]:
    # Streamlit puts its own routes under the base path, but not ours.
    base = "".join(f"/{part}" for part in st.get_option("server.baseUrlPath").split("/") if part)
    return [
        *(Route(f"{base}/{page.path}", partial(_page, page)) for page in PAGES),
        Mount(
            f"{base}/lab/api", routes=[download.ROUTE, *(route for page in PAGES for route in page.routes)]
        ),
        Route(base + "/lab/{version}/{name:path}", _file),
    ]
