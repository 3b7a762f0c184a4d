"""Where the programs that some tests drive are installed, on Linux, macOS and Windows."""

import os
import shutil
from pathlib import Path

CHROME_VARIABLE = "LSQ_LAB_CHROME"


def _first(*candidates: str | Path) -> str | None:
    return next(filter(None, (shutil.which(str(candidate)) for candidate in candidates)), None)


def _on_macos(application: str, program: str = "") -> list[Path]:
    folders = (Path("/Applications"), Path.home() / "Applications")
    return [folder / f"{application}.app/Contents/MacOS" / (program or application) for folder in folders]


def _on_windows(program: str) -> list[Path]:
    variables = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
    return [Path(os.environ[variable], program) for variable in variables if variable in os.environ]


def find_chromium() -> str | None:
    """Chrome, Chromium or Edge. Given None, Playwright uses its own download."""
    return os.environ.get(CHROME_VARIABLE) or _first(
        "chromium-headless-shell",  # the same engine, and a tab costs it far less
        "google-chrome",
        "google-chrome-stable",
        "chromium",
        "chromium-browser",
        "microsoft-edge",
        *_on_macos("Google Chrome"),
        *_on_macos("Chromium"),
        *_on_macos("Microsoft Edge"),
        *_on_windows("Google/Chrome/Application/chrome.exe"),
        *_on_windows("Chromium/Application/chrome.exe"),
        *_on_windows("Microsoft/Edge/Application/msedge.exe"),
    )


def find_firefox() -> str | None:
    return _first(
        "firefox-esr",
        "firefox",
        *_on_macos("Firefox", "firefox"),
        *_on_windows("Mozilla Firefox/firefox.exe"),
    )


def find_webkit() -> str | None:
    """WebKitGTK's WebDriver, if there is also a virtual screen for its window."""
    return _first("Xvfb") and _first("WebKitWebDriver")


def find_nginx() -> str | None:
    return _first("nginx", "/usr/sbin/nginx")


def find_rsvg() -> str | None:
    return _first("rsvg-convert")
