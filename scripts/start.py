"""Set up an environment and open the app: `python3 scripts/start.py`. Arguments are those of `lsq-lab`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from scripts import environment

if __name__ == "__main__":
    environment.prepare("requirements.txt")
    # -P: files in the reader's folder must not stand in for our modules.
    environment.hand_over("-P", "-m", "lsq_ui.command", *sys.argv[1:])
