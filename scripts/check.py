"""Set up an environment and run every test: `python3 scripts/check.py`. Arguments go to pytest."""

import os
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from scripts import environment, programs
from scripts.environment import say, succeeds

# Each name is also the marker of the tests that need the program.
OPTIONAL_PROGRAMS = {
    "firefox": programs.find_firefox,
    "webkit": programs.find_webkit,
    "nginx": programs.find_nginx,
}
# One more than the cores, since a browser test spends much of its time waiting. Each takes about 1 GB.
PROCESSES = min((os.cpu_count() or 1) + 1, 6)


def _install_chromium() -> bool:
    # Debian only: Ubuntu's package of this name is a stub for a snap.
    if (
        shutil.which("apt-get")
        and os.geteuid() == 0
        and "ID=debian" in Path("/etc/os-release").read_text().split()
    ):
        return succeeds("apt-get", "update", "-qq") and succeeds(
            "apt-get", "install", "-qqy", "chromium-headless-shell"
        )
    return succeeds(environment.PYTHON, "-m", "playwright", "install", "chromium")


def _require_chromium() -> None:
    if not programs.find_chromium() and not _install_chromium():
        sys.exit(
            "The browser tests need Chrome, Chromium or Edge, and none could be found or installed.\n"
            "Install one (https://www.google.com/chrome/, or on Debian: sudo apt install chromium),\n"
            f"or set {programs.CHROME_VARIABLE} to the path of one, and run this again."
        )


def _without_missing_programs() -> str:
    """A pytest marker expression. On CI nothing may be left out."""
    missing = [name for name, find in OPTIONAL_PROGRAMS.items() if not find()]
    if missing and os.environ.get("CI"):
        sys.exit(f"CI runs every test, so it needs {' and '.join(missing)}.")
    for name in missing:
        say(f"{name} is not installed, so the tests marked {name} will NOT run.")
    return " and ".join(f"not {name}" for name in missing)


if __name__ == "__main__":
    environment.prepare("requirements-dev.txt")
    _require_chromium()
    os.chdir(environment.ROOT)
    sharing = [f"--numprocesses={PROCESSES}", "--dist=worksteal"]
    environment.hand_over("-m", "pytest", *sharing, "-m", _without_missing_programs(), *sys.argv[1:])
