"""Seeded data for the benchmarks."""

import io

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def samples(seed: int, rows: int, features: int = 1, decimals: int | None = 3) -> tuple[Floats, Floats]:
    """X and y, rounded as a measurement is, or at full precision if `decimals` is None."""
    rng = np.random.default_rng([seed, rows, features])
    X = rng.normal(rng.uniform(-50, 200, features), rng.uniform(1, 40, features), (rows, features))
    y = X @ rng.normal(size=features) + rng.normal(7, 15, rows)
    return (X, y) if decimals is None else (X.round(decimals), y.round(decimals))


def csv(seed: int, rows: int, features: int = 1) -> bytes:
    text = io.BytesIO()
    header = ",".join([*(f"x{j + 1}" for j in range(features)), "y"])
    np.savetxt(text, np.column_stack(samples(seed, rows, features)), "%.3f", ",", header=header, comments="")
    return text.getvalue()
