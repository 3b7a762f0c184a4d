"""The opening of a link: Streamlit's names for our settings, and the one script added to its HTML."""

import re
from pathlib import Path
from urllib.parse import parse_qs

from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from lsq_ui.boards.document import NEEDED_CSS
from lsq_ui.boards.parts import as_json
from lsq_ui.catalogue import LANGUAGES, texts_in
from lsq_ui.lab.configuration import served_folder
from lsq_ui.server.files import answer_of

PAGE = re.compile(r"/[^/.]*$")


def with_streamlits_names(query: str) -> str:
    """Streamlit reads `embed=true` and `embed_options` as the page loads. The rest stays as it is spelt."""
    names = parse_qs(query)
    entries = ["embed=true" if entry == "embed=1" else entry for entry in query.split("&")]
    theme = names.get("theme", [""])[0]
    if theme in ("light", "dark") and f"{theme}_theme" not in names.get("embed_options", []):
        entries = [entry for entry in entries if not re.fullmatch("embed_options=(light|dark)_theme", entry)]
        entries.append(f"embed_options={theme}_theme")
    return "&".join(entries)


def _check(scripts: list[str]) -> bytes:
    texts = {
        name: [texts_in(language)(f"shell.opening.{name}") for language in LANGUAGES]
        for name in ("too_old", "no_socket", "offline")
    }
    source = Path(__file__).with_name("check.js").read_text(encoding="utf-8")
    given = ", ".join(map(as_json, (texts, scripts, NEEDED_CSS)))
    return f"<script>(function () {{{source}check({given});}})()</script>".encode()


async def _component_scripts(app: ASGIApp, scope: Scope, html: bytes) -> list[str]:
    """Streamlit would fetch this only after the first run. If it is renamed, the page opens later."""
    folder = scope["path"].rpartition("/")[0]
    found: set[str] = set()
    for main in re.findall(r"static/js/index\.[\w-]+\.js", html.decode())[:1]:
        source = (await answer_of(app, scope, f"{folder}/{main}")).body.decode()
        found.update(re.findall(r"BidiComponent\.[\w-]+\.js", source))
    return [f"static/js/{name}" for name in found]


class Opening:
    """Middleware for the requests with which a browser opens a page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.check = b""

    async def _page(self, scope: Scope) -> ASGIApp:
        answer = await answer_of(self.app, scope, scope["path"])
        if answer.status != 200 or "text/html" not in answer.headers.get("content-type", ""):
            return self.app
        query = scope["query_string"].decode("latin-1")
        if (wanted := with_streamlits_names(query)) != query:
            return Response(status_code=307, headers={"Location": f"?{wanted}"})
        if not self.check:
            streamlits = await _component_scripts(self.app, scope, answer.body)
            self.check = _check([f"{served_folder()}/lab.js", *streamlits])
        return HTMLResponse(
            answer.body.replace(b"</body>", self.check + b"</body>", 1), headers=answer.headers
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        opens = scope.get("method") == "GET" and "text/html" in Headers(scope=scope).get("Accept", "")
        app = await self._page(scope) if opens and PAGE.search(scope["path"]) else self.app
        await app(scope, receive, send)
