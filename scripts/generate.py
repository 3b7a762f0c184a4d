"""Write the generated JavaScript from the sympy model: `python scripts/generate.py`."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))
    from codegen.outputs import generated_files

    for name, source in generated_files().items():
        (ROOT / name).write_text(source, encoding="utf-8", newline="\n")
        print(name)
