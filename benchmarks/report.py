"""Timing, and tables in Markdown."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence

ROUND_SECONDS = 0.05


def side_by_side(*jobs: Callable[[], object], rounds: int = 7) -> list[float]:
    """Each job's median seconds per call. They take turns, so that a busy moment slows all alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            started, calls = time.perf_counter(), 0
            while not calls or time.perf_counter() - started < ROUND_SECONDS:
                job()
                calls += 1
            taken.append((time.perf_counter() - started) / calls)
    return [statistics.median(taken) for taken in times]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.{3 if value >= 10 else 2}g}"


def ms(seconds: float) -> str:
    return f"{figure(1000 * seconds)} ms"


def against(ours: float, theirs: float) -> str:
    """A baseline's time, and ours as a multiple of it."""
    return f"{ms(theirs)} ({figure(ours / theirs)}×)"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
