"""Classes on one server, over loopback: `python -m benchmarks.classroom` prints a Markdown table."""

import argparse
import asyncio
import contextlib
import gc
import random
import sys
from dataclasses import dataclass

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.classroom_recording import NO_FILES, Recording, record
from benchmarks.classroom_student import Log, Student, largest_file
from lsq_ui.server.lifespan import allow_many_connections
from tests.browser.driver import launch_chromium, running_server

GOAL_SECONDS = 0.25
GOAL_MEGABYTES = 600
MOST_STUDENTS = 1000
REPEAT_ONE_IN = 10
HEADER = """\
| Class | Students | Actions | Errors | Wrong screens | Opening, 95% | Action, median | 95% | Slowest \
| Memory, peak | After | Holds |
|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|---|"""


@dataclass(frozen=True)
class Lesson:
    students: int
    seed: int = 0
    actions: int = 8
    arrival_seconds: float = 20
    pause_seconds: float = 5
    owners: int = 0
    """How many of the students begin by opening `file`, and then hold its data."""
    file: bytes = b""

    @property
    def seeds(self) -> range:
        return range(self.seed * MOST_STUDENTS, self.seed * MOST_STUDENTS + self.students)


async def _teach(lesson: Lesson, url: str, recording: Recording, log: Log) -> None:
    arrivals = random.Random(lesson.seed)
    async with asyncio.TaskGroup() as room:
        for place, seed in enumerate(lesson.seeds):
            file = lesson.file if place < lesson.owners else b""
            student = Student(seed, url, recording, log, file)
            arrival = arrivals.uniform(0, lesson.arrival_seconds)
            room.create_task(student.attend(arrival, lesson.actions, lesson.pause_seconds))


async def wrong_screens(lesson: Lesson, url: str, log: Log) -> int:
    """Some students do the same again, each alone on the server. How many now read something else?"""
    alone, seeds = Log(), lesson.seeds[lesson.owners :: REPEAT_ONE_IN]
    for seed in reversed(seeds):
        await Student(seed, url, NO_FILES, alone).attend(0, lesson.actions, 0)
    log.errors += alone.errors
    return sum(alone.screens[seed] != log.screens[seed] for seed in seeds)


def _megabytes(server: psutil.Process) -> float:
    """Resident, with its worker processes."""
    total = 0
    for process in [server, *server.children()]:
        with contextlib.suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


async def hold(lesson: Lesson, url: str, pid: int, recording: Recording) -> tuple[Log, list[float]]:
    """What the students met, and the server's memory meanwhile."""
    log, memory, server = Log(), [], psutil.Process(pid)
    teaching = asyncio.create_task(_teach(lesson, url, recording, log))
    while not teaching.done():
        await asyncio.wait([teaching], timeout=0.2)
        memory.append(_megabytes(server))
    await teaching
    return log, memory


def _report(name: str, lesson: Lesson, log: Log, memory: list[float], wrong: int) -> bool:
    """Prints one row, and says whether the class met every goal."""
    actions = log.seconds["action"]
    opening = np.percentile(log.seconds["opening"] or [np.inf], 95)
    median, most, slowest = np.percentile(actions or [np.inf], [50, 95, 100])
    holds = bool(not log.errors and not wrong and most <= GOAL_SECONDS and max(memory) <= GOAL_MEGABYTES)
    if waits := log.seconds["file"]:
        name += f", read and solved in {min(waits):.0f} to {max(waits):.0f} s"
    times = [f"{1000 * seconds:,.0f} ms" for seconds in (opening, median, most, slowest)]
    sizes = [f"{megabytes:.0f} MB" for megabytes in (max(memory), memory[-1])]
    cells = [name, lesson.students, len(actions), len(log.errors), wrong, *times, *sizes]
    print("|", " | ".join(map(str, [*cells, "yes" if holds else "no"])), "|", flush=True)
    for error in set(log.errors):
        print(error, file=sys.stderr)
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument(
        "--owners", type=int, default=10, help="how many open a large file in the second class"
    )
    parser.add_argument("--up-to", type=int, default=0, help="then grow by 100 students while the goals hold")
    options = parser.parse_args()
    if not 0 < options.students <= MOST_STUDENTS or options.up_to > MOST_STUDENTS:
        parser.error(f"a class has from 1 to {MOST_STUDENTS} students")
    allow_many_connections()
    with running_server() as server:
        with sync_playwright() as playwright, contextlib.closing(launch_chromium(playwright)) as chromium:
            recording = record(chromium, server.url)

        def run(name: str, lesson: Lesson) -> bool:
            gc.collect()
            gc.freeze()  # A pause in this process would count against the server.
            log, memory = asyncio.run(hold(lesson, server.url, server.process.pid, recording))
            return _report(name, lesson, log, memory, asyncio.run(wrong_screens(lesson, server.url, log)))

        print(HEADER)
        run("Small data", Lesson(options.students, seed=1))
        large = Lesson(options.students, seed=2, owners=options.owners, file=largest_file())
        run(f"{options.owners} with a 100,000 × 20 file", large)
        for students in range(options.students + 100, options.up_to + 1, 100):
            if not run("Larger", Lesson(students, seed=students)):
                break


if __name__ == "__main__":
    main()
