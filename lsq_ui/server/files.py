"""The browser's files, ours and Streamlit's, compressed once and then sent from memory.

A class asks for thousands of them as it arrives. Streamlit would send its own 3 MB uncompressed, and hand
each file to a thread, which costs several times what sending it does.
"""

import asyncio
import gzip
import re
from dataclasses import dataclass, field, replace

from cachetools import LRUCache
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BUDGET_BYTES = 32 * 2**20
FILE = re.compile(r"/(?:static/\w+|lab(?:/\w+)?)/[\w.-]+\.(?:js|css|woff2|html)$")
ABOUT_THE_BYTES = ("content-length", "etag", "last-modified", "accept-ranges", "vary")


@dataclass
class Answer:
    status: int = 500
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""


async def answer_of(app: ASGIApp, scope: Scope, path: str) -> Answer:
    """What the app tells anyone who asks for this path: whole, uncompressed and with no cookie."""
    answer, pieces = Answer(), []

    async def receive() -> Message:
        return await asyncio.Future()  # the asker has no more to say, and never leaves

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = Headers(raw=message["headers"]).items()
            answer.status = message["status"]
            answer.headers = {name: value for name, value in headers if name not in ABOUT_THE_BYTES}
        pieces.append(message.get("body", b""))

    anyone = {"method": "GET", "path": path, "query_string": b"", "headers": [], "extensions": {}}
    await app({**scope, **anyone}, receive, send)
    return replace(answer, body=b"".join(pieces))


class Files:
    """Middleware that remembers the answers which are marked as public."""

    def __init__(self, app: ASGIApp, budget: int = BUDGET_BYTES) -> None:
        self.app = app
        self.kept: LRUCache[str, Answer] = LRUCache(budget, getsizeof=lambda answer: 1024 + len(answer.body))
        self.coming: dict[str, asyncio.Task[Answer]] = {}
        """Many who ask at once wait for the first."""

    async def _fetch(self, scope: Scope, path: str) -> Answer:
        try:
            answer = await answer_of(self.app, scope, path)
            if not path.endswith(".woff2"):  # compressed already
                answer.body = await run_in_threadpool(gzip.compress, answer.body, 4)
                answer.headers |= {"content-encoding": "gzip", "vary": "Accept-Encoding"}
            lasts = answer.status == 200 and "public" in answer.headers.get("cache-control", "")
            if lasts and self.kept.getsizeof(answer) <= self.kept.maxsize:
                self.kept[path] = answer
            return answer
        finally:
            del self.coming[path]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        wanted = scope.get("method") == "GET" and FILE.search(path)
        if not (wanted and "gzip" in Headers(scope=scope).get("Accept-Encoding", "")):
            return await self.app(scope, receive, send)
        if path not in self.kept and path not in self.coming:
            self.coming[path] = asyncio.create_task(self._fetch(scope, path))
        answer = self.kept.get(path) or await asyncio.shield(self.coming[path])
        return await Response(answer.body, answer.status, answer.headers)(scope, receive, send)
