"""The opening of a link: Streamlit's names for our settings, one check in its HTML, and what to preload."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs

from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from lsq_ui.boards.parts import as_json
from lsq_ui.catalogue import LANGUAGES, texts_in
from lsq_ui.lab.configuration import served_folder
from lsq_ui.server.files import answer_of

PAGE = re.compile(r"/[^/.]*$")
FRAME_PARTS = ("BidiComponent", "Button", "PageLink")
"""The elements on every page whose code Streamlit fetches only once the first run has named them."""


def with_streamlits_names(query: str) -> str:
    """Streamlit reads `embed=true` and `embed_options` as the page loads. The rest stays as it is spelt."""
    names = parse_qs(query)
    entries = ["embed=true" if entry == "embed=1" else entry for entry in query.split("&")]
    theme = names.get("theme", [""])[0]
    if theme in ("light", "dark") and f"{theme}_theme" not in names.get("embed_options", []):
        entries = [entry for entry in entries if not re.fullmatch("embed_options=(light|dark)_theme", entry)]
        entries.append(f"embed_options={theme}_theme")
    return "&".join(entries)


@cache
def _check() -> bytes:
    texts = {
        name: [texts_in(language)(f"shell.opening.{name}") for language in LANGUAGES]
        for name in ("too_old", "no_socket", "offline")
    }
    source = Path(__file__).with_name("check.js").read_text(encoding="utf-8")
    call = f"check({as_json(texts)}, {as_json(f'{served_folder()}/lab.js')});"
    return f"<script>(function () {{{source}{call}}})()</script>".encode()


async def _frame_scripts(app: ASGIApp, scope: Scope, html: bytes) -> list[str]:
    """Found by following the page's own imports. If Streamlit renames them, it only opens a little later."""
    folder = scope["path"].rpartition("/")[0]

    async def named_in(script: str, name: str) -> set[str]:
        source = (await answer_of(app, scope, f"{folder}/static/js/{script}")).body.decode()
        return set(re.findall(rf"""["`]\./({name}\.[\w-]+\.js)""", source))

    loaded = re.findall(r"static/js/([\w.-]+)", html.decode())
    parts = await named_in(loaded[0], f"(?:{'|'.join(FRAME_PARTS)})") if loaded else set()
    found = set(loaded)
    while parts:
        found.add(script := parts.pop())
        parts |= await named_in(script, r"[\w.-]+") - found
    return [f"static/js/{script}" for script in sorted(found.difference(loaded))]


class Opening:
    """Middleware for the requests with which a browser opens a page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.preloads = ""

    async def _page(self, scope: Scope) -> ASGIApp:
        answer = await answer_of(self.app, scope, scope["path"])
        if answer.status != 200 or "text/html" not in answer.headers.get("content-type", ""):
            return self.app
        query = scope["query_string"].decode("latin-1")
        if (wanted := with_streamlits_names(query)) != query:
            return Response(status_code=307, headers={"Location": f"?{wanted}"})
        if not self.preloads:
            scripts = [f"{served_folder()}/lab.js", *await _frame_scripts(self.app, scope, answer.body)]
            self.preloads = ", ".join(f"<./{script}>; rel=modulepreload" for script in scripts)
        html = answer.body.replace(b"</body>", _check() + b"</body>", 1)
        return HTMLResponse(html, headers=answer.headers | {"link": self.preloads})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        opens = scope.get("method") == "GET" and "text/html" in Headers(scope=scope).get("Accept", "")
        app = await self._page(scope) if opens and PAGE.search(scope["path"]) else self.app
        await app(scope, receive, send)
