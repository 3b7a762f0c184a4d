"""What every snippet has: its imports, its samples, and a trial of its lines."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from lsq_core.exact import Column, to_texts
from lsq_core.labels import Labels

FILE_NAME = "samples.txt"
MOST_WRITTEN_OUT = 600
"""Characters. More samples than that would bury the lines that matter."""
LINE_LENGTH = 70
AGREEMENT = 1e-10


class Snippet(NamedTuple):
    source: str
    reads_file: bool
    """Whether it needs `samples_file` beside it, under FILE_NAME."""


def _rows(columns: Sequence[Column]) -> Iterator[tuple[str, ...]]:
    return zip(*map(to_texts, columns), strict=True)


def samples_file(columns: Sequence[Column]) -> str:
    """A line per sample, y last."""
    return "".join(" ".join(row) + "\n" for row in _rows(columns))


def array(items: Sequence[str], exact: bool = False) -> str:
    """Source for an array of these numbers, or of these rows."""
    listed = ", ".join(items)
    if len(listed) > LINE_LENGTH and items[0].startswith("["):
        listed = "".join(f"\n    {item}," for item in items) + "\n"
    return f"fractions([{listed}])" if exact else f"np.array([{listed}], dtype=float)"


def _written_out(rows: list[tuple[str, ...]], letter: str, exact: bool) -> str:
    *features, y = zip(*([f'"{cell}"' for cell in row] if exact else row for row in rows), strict=True)
    samples = features[0] if letter == "x" else [f"[{', '.join(row)}]" for row in zip(*features, strict=True)]
    return f"{letter} = {array(samples, exact)}\ny = {array(y, exact)}\n"


def snippet(
    columns: Sequence[Column],
    letter: str,
    lines: str,
    labels: Labels,
    *,
    exact: bool = False,
    whole: bool = False,
    imports: str = "",
) -> Snippet:
    """The lines, after those that define y and `letter`, which is x or X. A `whole` one needs no file."""
    few = list(_rows(columns)) if len(columns[0].integers) * len(columns) < MOST_WRITTEN_OUT / 2 else []
    written_out = bool(few) and sum(len(cell) + 2 for row in few for cell in row) <= MOST_WRITTEN_OUT
    if written_out:
        samples = _written_out(few, letter, exact)
    else:
        place = "rows" if whole else f'"{FILE_NAME}"'
        data = f"np.loadtxt({place}, ndmin=2)"
        if exact or not all(column.is_decimal for column in columns):
            data = f"fractions(np.loadtxt({place}, dtype=str, ndmin=2))" + ".astype(float)" * (not exact)
        samples = f'rows = """\\\n{samples_file(columns)}""".splitlines()\n' if whole else ""
        samples += f"data = {data}  # {labels['script_data']}\n"
        samples += f"{letter}, y = data[:, {'0' if letter == 'x' else ':-1'}], data[:, -1]\n"
    opening = f"import numpy as np\n{imports}\n"
    if "fractions(" in samples:
        why = f"  # {labels['script_fractions']}" * exact
        opening = f"from fractions import Fraction\n\n{opening}fractions = np.vectorize(Fraction){why}\n"
    return Snippet(f"{opening}{samples}\n{lines}", not (written_out or whole))


@np.errstate(all="ignore")
def agrees(
    lines: str,
    given: Mapping[str, Any],
    expected: Mapping[str, Sequence[Fraction]],
    zero: float | None = None,
) -> bool:
    """Whether the lines give these values to ten digits. What should be 0 may be as large as `zero`.

    The lines are this package's own, and the samples reach them as arrays: nobody's text is run.
    """
    variables = {"np": np, "print": lambda *_: None, **given}
    try:
        exec(lines, variables)
        found = np.hstack([variables[name] for name in expected]).astype(float)
        exact = np.array([value for values in expected.values() for value in values], dtype=float)
    except (ArithmeticError, np.linalg.LinAlgError):
        return False
    zero = AGREEMENT * min(np.abs(exact).max(), 1) / 100 if zero is None else zero
    return bool((np.abs(found - exact) <= np.where(exact, AGREEMENT * np.abs(exact), zero)).all())


def arrays(columns: Sequence[Column], shifts: Sequence[Fraction] = ()) -> dict[str, Any]:
    """The variables that a snippet's first lines define, less any shifts. Past the largest float, NaN."""
    try:
        data = np.column_stack(list(map(Column.floats, columns, shifts or [Fraction(0)] * len(columns))))
    except OverflowError:
        data = np.full((1, len(columns)), np.nan)
    return {"x": data[:, 0], "X": data[:, :-1], "y": data[:, -1]}
