"""What the browser must know of the lab before it can read a link."""

import hashlib
import os
from collections.abc import Collection
from functools import cache
from pathlib import Path

from lsq_ui import settings
from lsq_ui.boards.bundle import bundle
from lsq_ui.boards.dataset import DEFAULT, Dataset
from lsq_ui.boards.parts import as_json
from lsq_ui.catalogue import LANGUAGES, texts_in
from lsq_ui.command.network import SHARED_ORIGIN_VARIABLE
from lsq_ui.lessons.built_in import BUILT_IN
from lsq_ui.lessons.lesson import OWN, Lesson
from lsq_ui.lessons.step import LINE_OF_EQUATION


def configuration(
    data: Dataset = DEFAULT, without: Collection[str] = (), own: Lesson | None = None
) -> dict[str, object]:
    """`without` names the pages that cannot be shown. With a lesson of its `own`, the lab opens on that."""
    lessons = BUILT_IN | ({OWN: own} if own else {})
    return {
        "settings": [setting.declaration() for setting in settings.DECLARED.values()],
        "pageSettings": {page: names.split() for page, names in settings.BY_PAGE.items()},
        "lessons": {name: lesson.sent(without) for name, lesson in lessons.items()},
        "usualLesson": OWN if own else "lecture",
        "lineOfEquation": LINE_OF_EQUATION,
        "data": data.packed(),
        "example": DEFAULT.packed(),
        "texts": {language: texts_in(language).tables("shell", "board") for language in LANGUAGES},
    }


@cache
def served_script() -> str:
    origin = os.environ.get(SHARED_ORIGIN_VARIABLE, "")
    styles = Path(__file__).with_name("streamlit.css").read_text(encoding="utf-8")
    return bundle("lab/served.js", given=as_json(configuration() | {"origin": origin, "styles": styles}))


@cache
def served_folder() -> str:
    """Its name changes with the script and with plotly, so that browsers may keep both for good."""
    from plotly import __version__

    return f"lab/{hashlib.sha256((served_script() + __version__).encode()).hexdigest()[:12]}"
