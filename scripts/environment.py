"""The project's own virtual environment. Older Pythons must get far enough in this file to be told so."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)

if sys.version_info < OLDEST_PYTHON:
    needed, found = (".".join(map(str, version[:2])) for version in (OLDEST_PYTHON, sys.version_info))
    sys.exit(
        f"Least Squares Lab needs Python {needed} or newer, and this is {found}.\n"
        f"最小二乘实验室需要 Python {needed} 或更新的版本，当前版本是 {found}。\n"
        "https://www.python.org/downloads/"
    )


def say(*lines: str) -> None:
    # Standard error escapes what a console cannot encode, where standard output would raise.
    print(*lines, sep="\n", file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    return subprocess.call([str(part) for part in command], cwd=ROOT) == 0


def prepare(requirements: str) -> None:
    """Make the environment and install this requirements file, unless that was done since it last changed."""
    lists = b"".join(file.read_bytes() for file in sorted(ROOT.glob("requirements*.txt")))
    digest = hashlib.sha256(lists).hexdigest()
    stamp = FOLDER / f"{requirements}.sha256"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    say(f"Installing into {FOLDER}. This is done once.", f"正在安装到 {FOLDER}，只需安装一次。")
    # An environment with no stamp at all was left half made.
    usable = PYTHON.exists() and any(FOLDER.glob("*.sha256"))
    if not usable and not succeeds(sys.executable, "-m", "venv", FOLDER):
        sys.exit(
            "Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv\n"
            "无法创建 Python 虚拟环境。Debian 或 Ubuntu 上请先运行：sudo apt install python3-venv"
        )
    if not succeeds(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-q", "-r", requirements):
        sys.exit(
            "The packages could not be installed; the cause is above. Check the connection and try again.\n"
            "依赖安装失败，原因见上方。请检查网络后重试。"
        )
    stamp.write_text(digest)


def hand_over(*arguments: str) -> None:
    """End as the environment's Python does when run with these arguments and the project on its path."""
    command = [str(PYTHON), *arguments]
    os.environ["PYTHONPATH"] = str(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. There Ctrl+C reaches both processes, and this one waits for the other.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
