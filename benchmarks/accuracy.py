"""Correct digits on NIST's linear reference problems (the Statistical Reference Datasets).

The folder holds NAME.csv for each problem, with a header and y first, and certified.json, which gives each
NAME its `estimates` (intercept first), `intercept`, and the `degree` to which a single x is raised.
"""

import json
import math
import warnings
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

import lsq_core as lsq
from benchmarks.report import table

CERTIFIED_DIGITS = 15


def _digits(found: Sequence[Any], certified: Sequence[str]) -> str:
    worst = max(
        abs(Fraction(value) / Fraction(text) - 1) for value, text in zip(found, certified, strict=True)
    )
    return f"{max(0, -math.log10(max(worst, 10**-CERTIFIED_DIGITS))):.1f}"


def _problem(file: Path, certified: dict[str, Any]) -> list[str]:
    rows = [list(map(Fraction, line.split(","))) for line in file.read_text().split()[1:]]
    powers = range(1, (certified.get("degree") or 1) + 1)
    X, y = [[x**power for x in row[1:] for power in powers] for row in rows], [row[0] for row in rows]
    intercept = certified["intercept"]
    ours = lsq.fit_linear(X, y, intercept=intercept)
    floats, labels = np.array(X, dtype=float), np.array(y, dtype=float)
    design = np.column_stack([np.ones(len(y)), floats]) if intercept else floats
    model = LinearRegression(fit_intercept=intercept).fit(floats, labels)
    solutions = [
        [ours.b] * intercept + list(ours.w),
        np.linalg.lstsq(design, labels)[0].tolist(),
        sm.OLS(labels, design).fit().params.tolist(),
        [model.intercept_] * intercept + model.coef_.tolist(),
    ]
    return [file.stem, *(_digits(solution, certified["estimates"]) for solution in solutions)]


def run(folder: Path) -> None:
    problems = json.loads((folder / "certified.json").read_text(encoding="utf-8"))
    with warnings.catch_warnings(action="ignore"):
        table(
            "Correct digits of the worst coefficient",
            ["NIST problem", "Ours", "numpy", "statsmodels", "scikit-learn"],
            (_problem(folder / f"{name}.csv", certified) for name, certified in problems.items()),
        )
