"""What is served beside Streamlit: the pages' HTML, their own routes, and the browser's files."""

from functools import cache, partial

import streamlit as st
from markupsafe import Markup
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from lsq_ui import webfiles
from lsq_ui.page import Page
from lsq_ui.server import download
from lsq_ui.server.files import STREAMLIT_FOLDER, Files
from lsq_ui.views import PAGES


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
    stock = (STREAMLIT_FOLDER / "index.html").read_text(encoding="utf-8")
    return stock.replace('<script type="module"', str(head) + '<script type="module"', 1)


async def _page(page: Page, _: Request) -> Response:
    return HTMLResponse(_document(page.name), headers={"Cache-Control": "no-cache"})


def _base() -> str:
    """Streamlit puts its own routes under the base path, but not ours."""
    return "".join(f"/{part}" for part in st.get_option("server.baseUrlPath").split("/") if part)


def routes() -> list[BaseRoute]:
    api = [download.ROUTE, *(route for page in PAGES for route in page.routes)]
    return [
        *(Route(f"{_base()}/{page.path}", partial(_page, page)) for page in PAGES),
        Mount(f"{_base()}/lab/api", routes=api),
    ]


def middleware() -> list[Middleware]:
    return [Middleware(Files, _base())]
