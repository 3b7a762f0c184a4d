"""What a student does: change page, let go of a point, edit the matrix, work an exercise or open a file."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Awaitable
from dataclasses import dataclass, field

import numpy as np

from benchmarks.classroom_client import Client, Fault
from benchmarks.classroom_recording import Recording
from lsq_core.limits import MAX_FEATURES, MAX_ROWS
from lsq_core.practice import KINDS
from lsq_ui import settings
from lsq_ui.catalogue import LANGUAGES

PATIENCE_SECONDS = 300
POINTS = 6


def largest_file() -> bytes:
    """As many rows and features as are accepted, in about 15 MB."""
    values = np.random.default_rng(0).integers(100_000, 1_000_000, (MAX_ROWS, MAX_FEATURES + 1)) / 1000
    header = [*(f"x{j + 1}" for j in range(MAX_FEATURES)), "y"]
    return "\n".join(",".join(map(str, row)) for row in [header, *values.tolist()]).encode()


@dataclass
class Log:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    screens: dict[int, list[list[str]]] = field(default_factory=lambda: defaultdict(list))
    """By student, what Python wrote after each action."""

    async def timed(self, name: str, work: Awaitable[None]) -> None:
        started = time.perf_counter()
        await asyncio.wait_for(work, PATIENCE_SECONDS)
        self.seconds[name].append(time.perf_counter() - started)


class Student:
    """The data, the link and the exercises are this student's alone, so another's screen would differ."""

    def __init__(self, seed: int, url: str, recording: Recording, log: Log, file: bytes = b"") -> None:
        self.seed, self.recording, self.log, self.file = seed, recording, log, file
        self.random = random.Random(seed)
        query = f"x={self._numbers(POINTS)}&y={self._numbers(POINTS)}"
        self.client = Client(url, query, self.random.choice(LANGUAGES))
        self.cached: set[str] = set()

    def _numbers(self, count: int) -> str:
        return ",".join(f"{self.random.randrange(200) / 10:g}" for _ in range(count))

    async def _set(self, **changes: str) -> None:
        await self.client.report(settings=self.client.view["settings"] | changes)

    async def _use_the_page(self) -> None:
        client, draw = self.client, self.random
        data = client.view["data"]
        if client.page == "practice":
            if button := draw.choice([key for key in ("key-N", "submit") if key in client.widgets] + [""]):
                await client.press(button)
            else:
                await self._set(exercise=draw.choice(KINDS), number=str(draw.randrange(2, 100_000)))
        elif client.page == "matrix":
            rows = "" if self.file else ";".join(self._numbers(3) for _ in range(draw.randint(4, 8)))
            await self._set(part=draw.choice(settings.part.choices[1:]), rows=rows)
        elif self.file:  # too many points to drag
            await self._set(my_w=self._numbers(1))
        elif client.page == "data" and draw.random() < 0.5:
            await client.upload(
                "small.csv", "\n".join(["x,y", *(self._numbers(2) for _ in range(30))]).encode()
            )
        else:
            await client.report(data=data | {"columns": [data["columns"][0], self._numbers(POINTS)]})

    async def _go(self, page: str, fetches: asyncio.TaskGroup) -> None:
        await self.client.go(page)
        fetches.create_task(self.client.fetch(set(self.recording.pages[page]) - self.cached))
        self.cached.update(self.recording.pages[page])

    async def _open(self) -> None:
        document, *files = self.recording.opening
        await self.client.fetch([document])
        await self.client.fetch(files)
        await self.client.connect()

    async def _solve_the_file(self, fetches: asyncio.TaskGroup) -> None:
        await self._go("data", fetches)
        await self.client.upload("large.csv", self.file)
        await self.client.press("use")
        if not isinstance(self.client.view["data"], str):
            raise Fault("the file's data were not loaded")
        await self._set(source="shared")
        await self._go("matrix", fetches)

    async def attend(self, arrival: float, actions: int, pause: float) -> None:
        await asyncio.sleep(arrival)
        try:
            await self.log.timed("opening", self._open())
            async with asyncio.TaskGroup() as fetches:
                if self.file:
                    await self.log.timed("file", self._solve_the_file(fetches))
                for _ in range(actions):
                    await asyncio.sleep(pause * self.random.uniform(0.5, 1.5))
                    other = self.random.choice(
                        [page for page in self.recording.pages if page != self.client.page]
                    )
                    stays = self.random.random() < 0.5
                    await self.log.timed(
                        "action", self._use_the_page() if stays else self._go(other, fetches)
                    )
                    self.log.screens[self.seed].append(self.client.words)
        except Exception as error:
            self.log.errors.append(repr(error))
        finally:
            await self.client.close()
