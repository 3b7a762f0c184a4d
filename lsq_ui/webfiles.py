"""The browser's own files: which there are, which import which, and one name for their current state."""

import hashlib
import posixpath
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

import lsq_core

PACKAGE = Path(__file__).parent
WEB = PACKAGE / "web"
PLOTLY_JS = Path(str(files("plotly"))) / "package_data" / "plotly.min.js"
STATIC_IMPORT = re.compile(r'(?<=\bfrom ")\.[^"]+\.js(?=";)')


@cache
def names() -> frozenset[str]:
    return frozenset(file.relative_to(WEB).as_posix() for file in WEB.rglob("*") if file.is_file())


def resolve(importer: str, specifier: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))


def with_imports(*entries: str) -> list[str]:
    """These modules and every module they import, directly or not."""
    found = list(entries)
    for name in found:
        for specifier in STATIC_IMPORT.findall((WEB / name).read_text(encoding="utf-8")):
            if (imported := resolve(name, specifier)) not in found:
                found.append(imported)
    return found


def stylesheet() -> str:
    """All of styles/ as one sheet. Nesting, not this order, decides what wins."""
    return "\n".join(file.read_text(encoding="utf-8") for file in sorted((WEB / "styles").glob("*.css")))


@cache
def version() -> str:
    """Changes with anything a served file is made from, so that browsers may keep the files for good."""
    digest = hashlib.sha256(str(PLOTLY_JS.stat().st_size).encode())
    for folder in (PACKAGE, Path(lsq_core.__file__).parent):
        for file in sorted(folder.rglob("*.*")):
            if file.is_file() and file.suffix != ".pyc":
                digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
