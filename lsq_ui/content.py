"""What Python hands the browser for the shell and for each page: markup, texts and values, as JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from lsq_ui.catalogue import LANGUAGES, Texts, texts_in
from lsq_ui.dataset import DEFAULT, Dataset
from lsq_ui.lecture import BEATS
from lsq_ui.markup import render
from lsq_ui.page import Json, Page, Setting
from lsq_ui.views import PAGES

SHELL_SETTINGS = (
    Setting("lang", "choice", choices=LANGUAGES),
    Setting("theme", "choice", choices=("light", "dark")),
    Setting("present", "flag", "0"),
    Setting("beat", "choice", choices=[beat.name for beat in BEATS]),
    Setting("embed", "flag", "0"),
    Setting("snap", "flag", "1"),
    Setting("letters", "flag", "1"),
)
SETTINGS = (*SHELL_SETTINGS, *(setting for page in PAGES for setting in page.settings))


def as_json(value: Json) -> str:
    """JSON that is also safe inside a script element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def configuration(pages: Sequence[Page] = PAGES, data: Dataset = DEFAULT) -> Json:
    """What the browser must know before it can read a link. `pages` are the ones this host can show."""
    return {
        "languages": LANGUAGES,
        "settings": [asdict(setting) for setting in SETTINGS],
        "pages": [
            {"name": page.name, "path": page.path, "position": page.position, "available": page in pages}
            for page in PAGES
        ],
        "beats": [asdict(beat) for beat in BEATS if any(page.name == beat.page for page in pages)],
        "data": {"x": data.x, "y": data.y, "names": data.names, "shown": data.shown},
    }


def _shell(texts: Texts) -> Json:
    languages = [texts_in(language) for language in LANGUAGES]
    following = languages[(LANGUAGES.index(texts.language) + 1) % len(languages)]
    return {
        "markup": render("shell.html", texts, pages=PAGES, following=following),
        "texts": texts.tables("shell", "plot", "lecture", "error.offline"),
        "values": None,
    }


def _page(page: Page, texts: Texts, available: bool) -> Json:
    following = PAGES[(PAGES.index(page) + 1) % len(PAGES)]
    if not available:
        markup = render("page.html", texts, page=page, following=following, available=False)
        return {"markup": markup, "texts": {}, "values": None}
    values = page.template_values(texts)
    return {
        "markup": render(
            f"{page.name}.html", texts, page=page, following=following, available=True, **values
        ),
        "texts": texts.tables(page.name, *page.extra_texts),
        "values": page.browser_values(texts),
    }


def content(name: str, language: str, pages: Sequence[Page] = PAGES) -> str:
    """The JSON for "shell" or a page. Raises KeyError if there is none."""
    texts = texts_in(language)
    if name == "shell":
        return as_json(_shell(texts))
    page = {page.name: page for page in PAGES}[name]
    return as_json(_page(page, texts, page in pages))
