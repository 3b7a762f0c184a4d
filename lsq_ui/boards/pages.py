"""The scripts in pages/, and the boards that they declare."""

import ast
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec

from lsq_ui.boards.board import Board
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.values import BoardError
from lsq_ui.catalogue import LANGUAGES, current_texts, speaking
from lsq_ui.settings import lang as language

PACKAGE = Path(__file__).parents[1]
# A wheel carries app.py, pages/ and the settings inside the package; a checkout has them beside it.
APP_FOLDER = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent

_Options = ParamSpec("_Options")
_BUILT: dict[object, Board] = {}


def script_of(name: str) -> Path:
    return APP_FOLDER / "pages" / f"{name}.py"


def page_names() -> list[str]:
    """The lab's own pages in the order of their titles in the catalogue, then any others."""
    names = {script.stem for script in script_of("*").parent.glob("[!_]*.py")}
    own = [key.removeprefix("shell.page.") for key in current_texts().tables("shell.page")]
    return [*(name for name in own if name in names), *sorted(names.difference(own))]


def title_of(name: str) -> str:
    return current_texts().entries.get(f"shell.page.{name}", name.replace("_", " ").capitalize())


def _statements_for_board(script: ast.Module) -> list[ast.stmt]:
    """A page is run no further than its board needs, so that it draws nothing."""
    for count, statement in reversed(list(enumerate(script.body, 1))):
        match statement:
            case ast.Assign(targets=[ast.Name("board")]) | ast.AnnAssign(target=ast.Name("board")):
                return script.body[:count]
            case ast.FunctionDef(name="board"):
                return script.body
    return []


@cache
def declared_page(name: str, lang: str) -> dict[str, Any]:
    """A page's variables, with its `board`, or what its `board()` returns. Empty if it has no board."""
    path = script_of(name)
    script = ast.Module(_statements_for_board(ast.parse(path.read_bytes(), path)), [])
    variables: dict[str, Any] = {"__name__": name, "__file__": str(path)}
    with speaking(lang):
        exec(compile(script, path, "exec"), variables)
        found = variables.get("board")
        found = found() if callable(found) else found
    return variables | {"board": found} if isinstance(found, Board) else {}


def declared_board(name: str, lang: str) -> Board | None:
    return declared_page(name, lang).get("board")


def faulty_pages() -> list[str]:
    """Those whose board cannot be built. Each shows its own mistake when it is opened."""

    def is_faulty(name: str, lang: str) -> bool:
        try:
            declared_page(name, lang)
        except Exception:
            return True
        return False

    return [name for name in page_names() if any(is_faulty(name, lang) for lang in LANGUAGES)]


def settings_of(page: str) -> dict[str, Setting]:
    found = declared_board(page, "en")
    return found.settings if found else {}


def built_once(build: Callable[_Options, Board]) -> Callable[_Options, Board]:
    """For a board that is too large to build on every run. It is kept by language, and by its arguments."""

    def kept(*options: _Options.args, **named: _Options.kwargs) -> Board:
        # Each run defines the function anew, and an edit anywhere in its file may change what it builds.
        edited = Path(build.__code__.co_filename).stat().st_mtime_ns
        key = build.__code__, edited, current_texts().language, options, *named.items()
        if key not in _BUILT:
            _BUILT[key] = build(*options, **named)
        return _BUILT[key]

    return kept


def board(page: str, /, *, lang: str = "en", **view: Any) -> Board:
    """A page's board, with any of its link settings as keywords: `board("descent", x=x, y=y, rate=0.01)`."""
    if page not in page_names():
        raise BoardError(f"There is no page {page!r}. There are: {', '.join(page_names())}.")
    found = declared_board(page, language.text_of(lang))
    if found is None:
        raise BoardError(f"The page {page!r} declares no `board`: it needs the whole lab.")
    return found.with_view(**view)
