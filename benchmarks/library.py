"""Fits, files and boards from Python, beside numpy, statsmodels, scipy, pandas and plotly."""

import io
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import plotly.express as px
import statsmodels.api as sm
from scipy.stats import linregress

import lsq_core as lsq
import lsq_ui as ui
from benchmarks.report import against, ms, side_by_side, table
from benchmarks.samples import Floats, csv, samples
from lsq_ui.boards.dataset import Dataset
from lsq_ui.data import fits
from lsq_ui.server.workers import Job
from lsq_ui.snippets import sources

OURS = """import sys, lsq_core as lsq
table = lsq.read_table(sys.argv[1]); last = len(table.columns) - 1
rows = table.samples(x=range(last), y=last); lsq.fit_linear(rows.x, rows.y)"""
THEIRS = """import sys, pandas, statsmodels.api as sm
table = pandas.read_csv(sys.argv[1]); sm.OLS(table.iloc[:, -1], sm.add_constant(table.iloc[:, :-1])).fit()"""


def with_ones(X: Floats) -> Floats:
    return np.column_stack([X, np.ones(len(X))])


def python(*arguments: object) -> None:
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def _line(seed: int, rows: int) -> list[str]:
    X, y = samples(seed, rows)
    x = X[:, 0].copy()
    ours, *others = side_by_side(
        lambda: lsq.fit_line(x, y),
        lambda: np.polyfit(x, y, 1),
        lambda: sm.OLS(y, with_ones(x)).fit(),
        lambda: linregress(x, y),
    )
    return [f"{rows:,}", ms(ours), *(against(ours, theirs) for theirs in others)]


def _linear(seed: int, rows: int, features: int, decimals: int | None) -> list[str]:
    X, y = samples(seed, rows, features, decimals)
    fit = partial(lsq.fit_line, X[:, 0].copy(), y) if features == 1 else partial(lsq.fit_linear, X, y)
    ours, theirs = side_by_side(fit, partial(np.linalg.lstsq, with_ones(X), y))
    kind = "short decimals" if decimals else "full floats"
    return [f"`{fit.func.__name__}`, {rows:,} × {features}, {kind}", ms(ours), against(ours, theirs)]


def _descent(seed: int, rows: int, features: int, steps: int) -> list[str]:
    X, y = samples(seed, rows, features)
    design, rate = with_ones(X), lsq.descend(X, y, steps=0).max_rate / 2

    def by_numpy() -> None:
        theta = np.zeros(features + 1)
        for _ in range(steps):
            theta -= rate * 2 * design.T @ (design @ theta - y)

    ours, theirs = side_by_side(lambda: lsq.descend(X, y, rate, steps), by_numpy, rounds=3)
    return [f"{rows:,} × {features}, {steps:,} steps", ms(ours), against(ours, theirs)]


def _file(seed: int, rows: int, features: int) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        file.write_bytes(csv(seed, rows, features))
        ours, theirs = side_by_side(*(partial(python, "-c", code, file) for code in (OURS, THEIRS)), rounds=3)
    return [f"{rows:,} × {features}", ms(ours), against(ours, theirs)]


def _downloads(seed: int, rows: int, features: int) -> Iterator[list[str]]:
    """As a press of the button makes them: in a new process, from the data on disk."""
    file = csv(seed, rows, features)
    variables = lsq.read_table(file).samples(range(features), features).variables
    data = Dataset(tuple(each.joined for each in variables), tuple(each.name for each in variables))
    waiting, frame = data.filed(), pd.read_csv(io.BytesIO(file))

    def press(work: Callable[..., object], *args: object) -> None:
        Job(work, *args, size=data.size, owner="benchmark").result()

    presses = {
        f"`{name}`": partial(press, fits.download, kind, waiting, True, "en")
        for kind, name in fits.FILE_NAMES.items()
    } | {"`samples.txt`, on Matrix": partial(press, sources.samples_file, waiting)}
    theirs, *ours = side_by_side(frame.to_csv, *presses.values(), rounds=3)
    return ([name, ms(taken), against(taken, theirs)] for name, taken in zip(presses, ours, strict=True))


def _boards(seed: int, page: str, rows: int) -> Iterator[list[str]]:
    X, y = samples(seed, rows)
    x = X[:, 0]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "board.html")
        saved, shown, theirs = side_by_side(
            lambda: ui.board(page, x=x, y=y).save(file),
            lambda: ui.board(page, x=x, y=y)._repr_html_(),
            lambda: px.scatter(x=x, y=y, trendline="ols").write_html(file),
        )
    for outlet, ours in (("Save", saved), ("Show in a notebook", shown)):
        yield [f"{outlet}: {page}, {rows:,} points", ms(ours), against(ours, theirs)]


def run(seed: int) -> None:
    table(
        "`fit_line` on short decimals",
        ["Rows", "Ours, exact", "`numpy.polyfit`", "statsmodels", "`scipy.stats.linregress`"],
        (_line(seed, rows) for rows in (10, 3000, 100_000)),
    )
    cases = [(100_000, 1, None), (100, 3, 3), (100_000, 20, 3), (100_000, 20, None)]
    table(
        "Harder fits",
        ["Fit", "Ours, exact", "`numpy.linalg.lstsq`"],
        (_linear(seed, *case) for case in cases),
    )
    runs = [(5, 1, 100), (5, 1, 100_000), (100_000, 20, 300)]
    table("`descend`", ["Run", "Ours", "A numpy loop"], (_descent(seed, *case) for case in runs))
    files = [(10_000, 1), (100_000, 1), (10_000, 20), (100_000, 20)]
    table(
        "Read a CSV file and fit it, in a new process",
        ["Rows × features", "Ours", "pandas and statsmodels"],
        (_file(seed, *case) for case in files),
    )
    table("Downloads of 100,000 × 20", ["File", "Ours", "pandas' `to_csv`"], _downloads(seed, 100_000, 20))
    boards = [("fit", 5), ("fit", 2000), ("descent", 5)]
    table(
        "A board, after the first",
        ["Job", "Ours", "A plotly scatter as HTML"],
        (row for case in boards for row in _boards(seed, *case)),
    )
    proofs = (
        "import lsq_core; assert all(s.verify() for d in lsq_core.derivations().values() for s in d.steps)"
    )
    jobs = {
        "`import lsq_core`": "import lsq_core",
        "Show a first board": "import lsq_ui; lsq_ui.board('fit')._repr_html_()",
        "Prove every step": proofs,
    }
    numpy, *ours = side_by_side(
        *(partial(python, "-c", code) for code in ("import numpy", *jobs.values())), rounds=3
    )
    table(
        "In a new process",
        ["Job", "Ours", "`import numpy`"],
        ([name, ms(taken), against(taken, numpy)] for name, taken in zip(jobs, ours, strict=True)),
    )
