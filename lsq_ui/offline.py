"""The lab as one HTML file, made of the same modules, markup and texts that the server sends."""

import base64
import gzip
import re
from dataclasses import replace
from functools import cache

from markupsafe import Markup

from lsq_core import InputError
from lsq_core.exact import to_fraction
from lsq_core.formatting import exact_text
from lsq_core.limits import MAX_DRAGGED_POINTS
from lsq_ui import webfiles
from lsq_ui.catalogue import LANGUAGES, texts_in
from lsq_ui.content import as_json, configuration, content
from lsq_ui.dataset import DEFAULT, Dataset
from lsq_ui.markup import render
from lsq_ui.views import PAGES

OFFLINE_PAGES = tuple(page for page in PAGES if not page.needs_python)


def _data_address(media_type: str, body: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(body).decode()}"


def _module(name: str) -> str:
    # A module at a data: address has no folder, so its imports go through the import map by name.
    source = (webfiles.WEB / name).read_text(encoding="utf-8")
    source = webfiles.STATIC_IMPORT.sub(lambda match: f"lab/{webfiles.resolve(name, match[0])}", source)
    return _data_address("text/javascript", source.encode())


@cache
def _parts() -> dict[str, object]:
    """Everything that is the same in every file."""
    modules = webfiles.with_imports("hosts/file.js", *(f"pages/{page.name}.js" for page in OFFLINE_PAGES))
    fonts = webfiles.WEB / "fonts"
    font = _data_address("font/woff2", (fonts / "math.woff2").read_bytes())
    plotly = webfiles.PLOTLY_JS.read_bytes()
    names = ("shell", *(page.name for page in PAGES))
    return {
        "icon": _data_address("image/svg+xml", (webfiles.WEB / "icon.svg").read_bytes()),
        "styles": Markup(webfiles.stylesheet().replace("../fonts/math.woff2", font)),
        "import_map": Markup(as_json({"imports": {f"lab/{name}": _module(name) for name in modules}})),
        "contents": {
            name: {language: Markup(content(name, language, OFFLINE_PAGES)) for language in LANGUAGES}
            for name in names
        },
        "plotly": base64.b64encode(gzip.compress(plotly, compresslevel=3, mtime=0)).decode(),
        "notices": [
            re.findall(r"(?s)/\*\*.*?\*/", plotly[:1000].decode(errors="ignore"))[0],
            *(file.read_text(encoding="utf-8") for file in sorted(fonts.glob("*.txt"))),
        ],
    }


def offline_file(data: Dataset = DEFAULT, language: str = "") -> str:
    """The file's text. With no language, it follows each reader's browser."""
    if data.m > MAX_DRAGGED_POINTS:
        raise InputError("offline.too_many_rows", {"count": data.m, "limit": MAX_DRAGGED_POINTS})
    columns = (",".join(exact_text(to_fraction(cell)) for cell in column) for column in (*data.x, data.y))
    settings = configuration(OFFLINE_PAGES, replace(data, columns=tuple(columns))) | {"language": language}
    return str(
        render(
            "offline.html", texts_in(language or "en"), configuration=Markup(as_json(settings)), **_parts()
        )
    )
