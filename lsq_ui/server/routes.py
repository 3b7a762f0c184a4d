"""What is served beside Streamlit: the lab's script and plotly's."""

import gzip
from functools import cache

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from lsq_ui.boards.document import PLOTLY_JS
from lsq_ui.lab.configuration import served_script


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(served_script().encode() if name == "lab" else PLOTLY_JS.read_bytes(), 4)


def _script(request: Request) -> Response:
    if request.path_params["name"] not in ("lab", "plotly"):
        return Response(status_code=404)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=31536000, immutable"}
    return Response(_compressed(request.path_params["name"]), headers=headers, media_type="text/javascript")


def _base() -> str:
    """Streamlit puts its own routes under the base path, but not ours."""
    return "".join(f"/{part}" for part in st.get_option("server.baseUrlPath").split("/") if part)


def routes() -> list[BaseRoute]:
    return [Route(_base() + "/lab/{version}/{name}.js", _script)]


def middleware() -> list[Middleware]:
    return []
