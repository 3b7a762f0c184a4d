"""Classes on one server, over loopback: `python -m benchmarks.classroom` prints a Markdown table."""

import argparse
import asyncio
import contextlib
import gc
import random
import sys
from dataclasses import dataclass
from functools import partial

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.classroom_recording import Recording, record
from benchmarks.classroom_student import Log, Student, largest_file
from lsq_ui.server.lifespan import allow_many_connections
from tests.browser.driver import launch_chromium, running_server

GOAL_SECONDS = 0.25
GOAL_MEGABYTES = 600
MOST_STUDENTS = 1000
HEADER = """\
| Class | Students | Actions | Errors | Wrong replies | Opening, 95% | Action, median | 95% | Slowest \
| Memory, peak | After | Holds |
|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|---|"""


@dataclass(frozen=True)
class Lesson:
    students: int
    seed: int = 0
    actions: int = 8
    arrival_seconds: float = 20
    pause_seconds: float = 5
    file: bytes = b""
    """One more student opens this, when half the class has arrived."""


async def _teach(lesson: Lesson, url: str, recording: Recording, log: Log) -> None:
    arrivals = random.Random(lesson.seed)
    first = lesson.seed * 10 * MOST_STUDENTS
    async with asyncio.TaskGroup() as room:
        for seed in range(first, first + lesson.students):
            student = Student(seed, url, recording, log)
            work = partial(student.follow_the_lesson, lesson.actions, lesson.pause_seconds)
            room.create_task(student.attend(arrivals.uniform(0, lesson.arrival_seconds), work))
        if lesson.file:
            owner = Student(first + lesson.students, url, recording, log)
            fitting = partial(owner.fit_a_file, lesson.file)
            room.create_task(owner.attend(lesson.arrival_seconds / 2, lambda: log.timed("file", fitting())))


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


def _report(name: str, lesson: Lesson, log: Log, memory: list[float]) -> bool:
    """Prints one row, and says whether the class met every goal."""
    actions, wrong = log.seconds["action"], log.wrong_replies()
    opening = np.percentile(log.seconds["opening"] or [np.inf], 95)
    median, most, slowest = np.percentile(actions or [np.inf], [50, 95, 100])
    holds = bool(not log.errors and not wrong and most <= GOAL_SECONDS and max(memory) <= GOAL_MEGABYTES)
    name += "".join(f", read and solved in {seconds:.0f} s" for seconds in log.seconds["file"])
    times = [f"{1000 * seconds:,.0f} ms" for seconds in (opening, median, most, slowest)]
    sizes = [f"{megabytes:.0f} MB" for megabytes in (max(memory), memory[-1])]
    cells = [name, lesson.students, len(actions), len(log.errors), wrong, *times, *sizes]
    print("|", " | ".join(map(str, [*cells, "yes" if holds else "no"])), "|", flush=True)
    for error in set(log.errors):
        print(error, file=sys.stderr)
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--classes", type=int, default=3, help="how many follow each other on the one server")
    parser.add_argument(
        "--up-to", type=int, default=600, help="then grow by 100 students while the goals hold"
    )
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
            return _report(
                name, lesson, *asyncio.run(hold(lesson, server.url, server.process.pid, recording))
            )

        print(HEADER)
        for number in range(1, options.classes + 1):
            run(f"Class {number}", Lesson(options.students, seed=number))
        run("With one 100,000 × 20 file", Lesson(options.students, file=largest_file()))
        for students in range(options.students + 100, options.up_to + 1, 100):
            if not run("Larger", Lesson(students, seed=students)):
                break


if __name__ == "__main__":
    main()
