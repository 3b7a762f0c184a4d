"""The browser's modules and style sheets as one script, so that a board needs no server and no build step."""

import base64
import posixpath
import re
from functools import cache
from pathlib import Path

from lsq_core import formatting, limits
from lsq_ui.boards.parts import as_json

PACKAGE = Path(__file__).parents[1]
FIGURES = PACKAGE / "figures"
ALL_KINDS = frozenset(file.stem for file in FIGURES.glob("*/*.js") if file.stem == file.parent.name)

_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"(?ms)^ */\*(?:(?!\*/).)*\*/\n|^ *//[^\n]*\n|^ +|/\*\* [^\n]*?\*/")


def _supplied() -> str:
    """The module that runtime/supplied.d.ts describes."""
    constants = {name: value for name, value in vars(limits).items() if name.startswith("MAX_")} | {
        "SIGNIFICANT_DIGITS": formatting.SIGNIFICANT_DIGITS,
        "MOST_WORKING_DIGITS": formatting.MOST_WORKING_DIGITS,
        "LEAST_DECIMALS": formatting.LEAST_DECIMALS,
        "PLAIN_EXPONENTS": [formatting.PLAIN_EXPONENTS[0], formatting.PLAIN_EXPONENTS[-1]],
        "STYLES": _styles(),
        "MATH_FONT": base64.b64encode((PACKAGE / "runtime/fonts/math.woff2").read_bytes()).decode(),
    }
    return "".join(f"export const {name} = {as_json(value)};\n" for name, value in constants.items())


@cache
def _styles() -> str:
    sheets = [*sorted(PACKAGE.glob("runtime/*.css")), *sorted(FIGURES.glob("*/*.css"))]
    return _COMMENT_OR_INDENT.sub("", "".join(sheet.read_text(encoding="utf-8") for sheet in sheets))


@cache
def bundle(entry: str, kinds: frozenset[str] = ALL_KINDS, given: str = "null", module: bool = True) -> str:
    """A module that exports what the entry's `start` returns for these kinds of figure and this JSON.

    If not a `module`, it is a plain script that only calls `start`.
    Each of our modules becomes a function. They use only named imports and exports, and no circles.
    """
    modules: dict[str, str] = {}

    def include(name: str) -> str:
        if name not in modules:
            supplied = name == "runtime/supplied.js"
            source = _supplied() if supplied else (PACKAGE / name).read_text(encoding="utf-8")
            source = _IMPORT.sub(lambda found: imported(name, *found.groups()), source)
            exports = ",".join(_EXPORT.findall(source))
            body = _COMMENT_OR_INDENT.sub("", _EXPORT.sub("", source))
            modules[name] = f'modules["{name}"] = (() => {{\n{body}return {{{exports}}};\n}})();\n'
        return f'modules["{name}"]'

    def imported(importer: str, names: str, path: str) -> str:
        included = include(posixpath.normpath(posixpath.join(posixpath.dirname(importer), path)))
        return f"const {{{names.replace(' as ', ': ')}}} = {included};"

    figures = ",".join(f'"{kind}":{include(f"figures/{kind}/{kind}.js")}' for kind in sorted(kinds))
    start = include(entry)
    call = f"{'export default ' * module}{start}.start({{{figures}}}, {given});\n"
    return "".join(['"use strict";\nconst modules = {};\n', *modules.values(), call])
