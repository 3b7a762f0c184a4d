"""`lsq-lab export`: the offline file, with the default data or a table's."""

import sys
from pathlib import Path

from lsq_core import InputError, read_table
from lsq_core.tables import Dropped
from lsq_ui.boards.dataset import DEFAULT, Dataset
from lsq_ui.catalogue import Texts
from lsq_ui.command.speech import in_every_language, message

LISTED_ROWS = 10


def _dropped_rows(dropped: tuple[Dropped, ...], texts: Texts) -> str:
    lines = [texts("command.dropped", count=len(dropped))]
    for row in dropped[:LISTED_ROWS]:
        reason = texts(f"error.{row.code}", name=row.name, value=row.value)
        lines.append(texts("command.dropped_row", row=row.row, reason=reason))
    return "\n".join(lines + ["  …"] * (len(dropped) > LISTED_ROWS))


def _read(file: Path) -> Dataset:
    samples = read_table(file).samples()
    names = tuple(variable.label for variable in samples.variables)
    print(message("columns", count=len(samples.y), x=", ".join(names[:-1]), y=names[-1]))
    if samples.dropped:
        print(in_every_language(lambda texts: _dropped_rows(samples.dropped, texts)))
    return Dataset(tuple(",".join(variable.texts) for variable in samples.variables), names)


def export(out: Path, table: Path | None, language: str) -> None:
    from lsq_ui.offline import offline_file

    # Also keeps `export marks.csv`, a slip for --data, from overwriting the table.
    if out.suffix.lower() not in (".html", ".htm"):
        sys.exit(message("not_html", path=out))
    try:
        size = out.write_bytes(offline_file(_read(table) if table else DEFAULT, language).encode())
    except InputError as error:
        refusal = error
        sys.exit(in_every_language(lambda texts: texts.error(refusal)))
    except OSError as error:
        sys.exit(message("unwritable", path=out, cause=error.strerror))
    print(message("written", path=out, megabytes=size / 1e6))
