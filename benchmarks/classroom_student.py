"""What a student does. Harsher than life, where four pages ask nothing: here every action reaches Python."""

import asyncio
import json
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import numpy as np
from lsq_ui.page import Json
from lsq_ui.server.bridge import answer
from lsq_ui.views import PAGES, matrix

from benchmarks.classroom_client import Client, Fault
from benchmarks.classroom_recording import Recording
from lsq_core.limits import MAX_FEATURES, MAX_ROWS
from lsq_core.practice import KINDS
from lsq_ui import data_jobs
from lsq_ui.catalogue import LANGUAGES

PATIENCE_SECONDS = 120
IDLE_AFTER_SECONDS = 3
LONG_ROWS = 500
"""One student in ten has a table this long, which the browser sends once and then names by a key."""


def largest_file() -> bytes:
    """As many rows and features as are accepted, in about 15 MB."""
    values = np.random.default_rng(0).integers(100_000, 1_000_000, (MAX_ROWS, MAX_FEATURES + 1)) / 1000
    header = [*(f"x{j + 1}" for j in range(MAX_FEATURES)), "y"]
    return "\n".join(",".join(map(str, row)) for row in [header, *values.tolist()]).encode()


@dataclass
class Log:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    replies: list[tuple[Json, Callable[[], Json]]] = field(default_factory=list)
    """Each reply, with a way to work it out again."""

    async def timed(self, name: str, work: Awaitable[None]) -> None:
        started = time.perf_counter()
        await asyncio.wait_for(work, PATIENCE_SECONDS)
        self.seconds[name].append(time.perf_counter() - started)

    def wrong_replies(self) -> int:
        """How many differ from what their question gets alone, in another process and another order."""
        return sum(json.dumps(reply) != json.dumps(again()) for reply, again in reversed(self.replies))


class Student:
    """The data, the link and the exercises are this student's alone, so another's reply would differ."""

    def __init__(self, seed: int, url: str, recording: Recording, log: Log) -> None:
        self.random, self.recording, self.log = random.Random(seed), recording, log
        self.language = self.random.choice(LANGUAGES)
        self.client = Client(url, f"x={self._column(6)}&y={self._column(6)}")
        self.long_table = self._table(LONG_ROWS, 3) | {"key": self._key()} if seed % 10 == 9 else None
        self.sent_keys: set[str] = set()
        self.visited: set[str] = set()
        self.exercise: Json = None

    def _key(self) -> str:
        return self.random.randbytes(12).hex()

    def _column(self, rows: int) -> str:
        return ",".join(str(self.random.randrange(200) / 10) for _ in range(rows))

    def _table(self, rows: int, features: int) -> Json:
        columns = [self._column(rows) for _ in range(features + 1)]
        return {"columns": columns, "names": [""] * len(columns), "shown": 0}

    async def _ask(self, action: str, payload: Json, data: Json = None) -> None:
        page, key = self.client.page, data and data.get("key")
        question = {"id": self._key(), "page": page.name, "action": action, "payload": payload}
        question |= {"language": self.language} | ({"data": data} if data else {})
        reply = await self.client.ask(question | ({"data": {"key": key}} if key in self.sent_keys else {}))
        if not reply or "value" not in reply:
            raise Fault(f"{page.name} {action}: {reply}")
        if key:
            self.sent_keys.add(key)
        self.log.replies.append((reply, lambda: {"id": question["id"], **answer(page, question)}))

    async def _read(self, file: bytes) -> Json:
        reply = await self.client.upload(file, {}, self.language)
        if "values" not in reply:
            raise Fault(f"reading a table: {reply}")
        self.log.replies.append((reply, lambda: json.loads(data_jobs.read(file, {}, self.language))))
        return reply

    async def use_the_page(self) -> None:
        page, draw = self.client.page, self.random
        if page.name == "matrix":
            table = self.long_table or self._table(draw.randint(4, 8), draw.randint(2, 3))
            await self._ask(*draw.choice([("solve", "hidden"), ("descend", None)]), table)
        elif page.name == "practice" and self.exercise:
            exercise, self.exercise = self.exercise, None
            answers = {name: str(draw.randrange(9)) for name in ("w", "b")}
            moved = self._table(5, 1) if exercise["kind"] == "drag" else None
            await self._ask("check", exercise | {"answers": answers}, moved)
        elif page.name == "practice":
            self.exercise = {"kind": draw.choice(KINDS), "number": draw.randrange(100_000)}
            await self._ask("exercise", self.exercise)
        elif page.name == "data":
            await self._read("\n".join(self._column(2) for _ in range(30)).encode())
        else:
            await self._ask("qr_code", f"{self.client.url}/{page.path}?{self.client.query}")

    async def open(self) -> None:
        document, *files = self.recording.opening
        await self.client.fetch([document])
        await self.client.fetch(files)
        await self.client.connect()

    async def _prefetch(self) -> None:
        await asyncio.sleep(IDLE_AFTER_SECONDS)
        await self.client.fetch(self.recording.idle)

    async def _change_page(self, fetches: asyncio.TaskGroup) -> None:
        page = self.random.choice([page for page in PAGES if page != self.client.page])
        if page.name not in self.visited:
            self.visited.add(page.name)
            fetches.create_task(self.client.fetch(self.recording.pages[page.name]))
        await self.client.go(page)

    async def follow_the_lesson(self, actions: int, pause: float) -> None:
        async with asyncio.TaskGroup() as fetches:
            fetches.create_task(self._prefetch())
            for _ in range(actions):
                await asyncio.sleep(pause * self.random.uniform(0.5, 1.5))
                action = self.use_the_page() if self.random.random() < 0.5 else self._change_page(fetches)
                await self.log.timed("action", action)

    async def fit_a_file(self, file: bytes) -> None:
        """Uploads it, and has the matrix page solve it."""
        table = await self._read(file)
        await self.client.go(matrix.PAGE)
        data = {"key": self._key(), "columns": table["values"], "names": table["names"], "shown": 0}
        await self._ask("solve", "hidden", data)

    async def attend(self, arrival: float, work: Callable[[], Awaitable[None]]) -> None:
        await asyncio.sleep(arrival)
        try:
            await self.log.timed("opening", self.open())
            await work()
        except Exception as error:
            self.log.errors.append(repr(error))
        finally:
            await self.client.close()
