"""What is served beside Streamlit: the lab's script, plotly's, the self-contained lab, and large data."""

from collections.abc import Callable

import streamlit as st
from starlette.background import BackgroundTask
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import BaseRoute, Route

from lsq_ui.boards.document import PLOTLY_JS
from lsq_ui.lab.configuration import served_folder, served_script
from lsq_ui.lab.offline import offline_file
from lsq_ui.lab.session import offered_files
from lsq_ui.server.access import Access
from lsq_ui.server.files import Files
from lsq_ui.server.opening import Opening

SCRIPTS: dict[str, Callable[[], str | bytes]] = {"lab": served_script, "plotly": PLOTLY_JS.read_bytes}


def _script(request: Request) -> Response:
    name, version = request.path_params["name"], request.path_params["version"]
    if name not in SCRIPTS:
        return Response(status_code=404)
    # A page from before an upgrade may still ask, and must not keep these under the old name.
    kept = "public, max-age=31536000, immutable" if f"lab/{version}" == served_folder() else "no-store"
    return Response(SCRIPTS[name](), headers={"Cache-Control": kept}, media_type="text/javascript")


def _offline_lab(_: Request) -> Response:
    return HTMLResponse(offline_file(), headers={"Cache-Control": "public, max-age=3600"})


def _data(request: Request) -> Response:
    if (columns := offered_files.get(request.path_params["name"])) is None:
        return Response(status_code=404)
    # Until it has been sent, the task keeps the file from being deleted.
    keeping = BackgroundTask(len, columns)
    # Streamlit would otherwise compress it, while every reader waits.
    headers = {"Cache-Control": "no-store", "Content-Encoding": "identity"}
    return FileResponse(columns.path, headers=headers, background=keeping)


def _folder() -> str:
    """Streamlit puts its own routes under the base path, but not ours."""
    return "".join(f"/{part}" for part in st.get_option("server.baseUrlPath").split("/") if part) + "/lab/"


def routes() -> list[BaseRoute]:
    return [
        Route(_folder() + "{version}/{name}.js", _script),
        Route(_folder() + "offline.html", _offline_lab),
        Route(_folder() + "data/{name}.txt", _data),
    ]


def middleware() -> list[Middleware]:
    return [Middleware(Access, _folder()), Middleware(Files), Middleware(Opening)]
