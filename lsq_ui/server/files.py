"""The browser's files, ours and Streamlit's, compressed once and then sent from memory.

A class asks for some 20,000 of them as it arrives. Streamlit would send its own 3 MB uncompressed, and
hand each file to a thread, which costs several times what sending it does.
"""

import gzip
import os
import re
import threading
from functools import cache
from pathlib import Path, PurePosixPath

from cachetools import cached
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit.file_util import get_static_dir

from lsq_ui import webfiles
from lsq_ui.catalogue import LANGUAGES
from lsq_ui.content import as_json, configuration, content
from lsq_ui.sharing import SHARED_ORIGIN_VARIABLE
from lsq_ui.views import PAGES

STREAMLIT_FOLDER = Path(get_static_dir())
CONTENTS = {
    f"content/{name}.{language}.json": (name, language)
    for name in ("shell", *(page.name for page in PAGES))
    for language in LANGUAGES
}

# Not the mimetypes module: on Windows it follows the registry, which can call JavaScript plain text.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}

_made: dict[str, bytes] = {}  # Bounded: a name that does not exist raises, and is not kept.


@cache
def _streamlit_names() -> frozenset[str]:
    files = (STREAMLIT_FOLDER / "static").glob("*/*")
    return frozenset(file.relative_to(STREAMLIT_FOLDER).as_posix() for file in files)


def _source(name: str) -> bytes:
    if name == "styles/all.css":
        return webfiles.stylesheet().encode()
    if name == "plotly.js":
        return webfiles.PLOTLY_JS.read_bytes()
    if name == "configuration.json":
        settings = configuration() | {"sharedOrigin": os.environ.get(SHARED_ORIGIN_VARIABLE, "")}
        return as_json(settings).encode()
    if name in CONTENTS:
        return content(*CONTENTS[name]).encode()
    if name in webfiles.names():
        return (webfiles.WEB / name).read_bytes()
    if name in _streamlit_names():
        return (STREAMLIT_FOLDER / name).read_bytes()
    raise FileNotFoundError(name)


@cached(_made, key=str, condition=threading.Condition())  # Many who ask at once wait for the first.
def _compressed(name: str) -> bytes:
    return gzip.compress(_source(name), compresslevel=4)


def prepare_files() -> None:
    """Make what is slow to make, so that no reader waits for it."""
    for name in (*CONTENTS, "plotly.js"):
        _compressed(name)


async def _response(name: str, lasting: bool, request: Headers) -> Response:
    try:
        body = _made.get(name) or await run_in_threadpool(_compressed, name)
    except FileNotFoundError:
        return Response(status_code=404)
    media_type = MEDIA_TYPES.get(PurePosixPath(name).suffix, "text/plain")
    headers = {
        "Cache-Control": "max-age=31536000, immutable" if lasting else "no-store",
        "Vary": "Accept-Encoding",
    }
    if "gzip" not in request.get("Accept-Encoding", ""):
        return Response(
            await run_in_threadpool(gzip.decompress, body), headers=headers, media_type=media_type
        )
    return Response(body, headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type)


class Files:
    """Middleware, since Streamlit lets no route stand in for its static/ folder."""

    def __init__(self, app: ASGIApp, base: str) -> None:
        self.app = app
        ours, streamlits = r"lab/(?!api/)(?P<version>\w+)/", r"(?=static/.+\.(?:js|css|woff2)$)"
        self.pattern = re.compile(rf"{re.escape(base)}/(?:{ours}|{streamlits})(?P<name>.+)")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope.get("method") in ("GET", "HEAD") and (match := self.pattern.fullmatch(scope["path"])):
            # Streamlit's names carry a hash of their own.
            lasting = match["version"] in (None, webfiles.version())
            app = await _response(match["name"], lasting, Headers(scope=scope))
        await app(scope, receive, send)
