"""One browser's traffic, without the browser. A test holds its messages to be the same as Chromium's."""

import asyncio
import io
import json
from collections import deque
from collections.abc import Iterable

import aiohttp
from lsq_ui.page import Json, Page
from lsq_ui.views import PAGES
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

CONNECTIONS_PER_HOST = 6
KEEP_ALIVE_SECONDS = 2  # The server closes a connection idle for 5, and a browser would quietly retry.
RUNS_CACHED = 2


class Fault(Exception):
    """The server did something that a student would notice."""


class Client:
    def __init__(self, url: str, query: str) -> None:
        self.url, self.query = url, query
        self.page = PAGES[0]
        self.http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=CONNECTIONS_PER_HOST, keepalive_timeout=KEEP_ALIVE_SECONDS),
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # "Unsafe" lets an IP address set cookies.
            auto_decompress=False,
        )
        self._script_hashes: dict[str, str] = {}
        self._component = ""
        self._cached: deque[list[str]] = deque(maxlen=RUNS_CACHED)

    async def fetch(self, paths: Iterable[str]) -> None:
        async def one(path: str) -> None:
            async with self.http.get(self.url + path, raise_for_status=True) as response:
                async for _ in response.content.iter_any():
                    pass

        await asyncio.gather(*map(one, paths))

    async def upload(self, file: bytes, options: Json, language: str) -> Json:
        """A table, as the data page sends it."""
        async with self.http.post(
            f"{self.url}/lab/api/data/read",
            params={"lang": language, "options": json.dumps(options)},
            data=io.BytesIO(file),
            headers={"Content-Type": "application/octet-stream"},
            raise_for_status=True,
            auto_decompress=True,
        ) as response:
            return await response.json(content_type=None)

    async def connect(self) -> None:
        token = next(cookie.value for cookie in self.http.cookie_jar if cookie.key == "_streamlit_xsrf")
        self._socket = await self.http.ws_connect(
            f"{self.url}/_stcore/stream",
            protocols=["streamlit", token],
            origin=self.url,
            compress=15,
            max_msg_size=0,
        )
        await self._run(self._rerun())

    async def go(self, page: Page) -> None:
        self.page = page
        message = self._rerun()
        message.rerun_script.is_history_navigation = True
        await self._run(message)

    async def ask(self, question: Json) -> Json:
        message = self._rerun()
        events = [{"event": "question", "value": question}]
        message.rerun_script.widget_states.widgets.add(
            id=f"$$STREAMLIT_INTERNAL_KEY_{self._component}__events",
            json_trigger_value=json.dumps(events, separators=(",", ":"), ensure_ascii=False),
        )
        return await self._run(message)

    def _rerun(self) -> BackMsg:
        message = BackMsg()
        state = message.rerun_script
        state.query_string = self.query
        state.widget_states.SetInParent()
        state.page_script_hash = self._script_hashes.get(self.page.path, "")
        state.cached_message_hashes.extend(each for run in self._cached for each in run)
        context = state.context_info
        context.timezone, context.timezone_offset, context.locale = "UTC", 0, "en-US"
        context.url, context.is_embedded, context.color_scheme = (
            f"{self.url}/{self.page.path}",
            False,
            "light",
        )
        return message

    async def send(self, message: BackMsg) -> None:
        await self._socket.send_bytes(message.SerializeToString())

    async def _run(self, message: BackMsg) -> Json:
        """Sends it and reads on to the end of the script run. Returns the component's reply."""
        await self.send(message)
        self._cached.append([])
        data = {}
        while not (heard := ForwardMsg.FromString(await self._socket.receive_bytes())).HasField(
            "script_finished"
        ):
            element = heard.delta.new_element
            if heard.metadata.cacheable:
                self._cached[-1].append(heard.hash)
            if heard.HasField("navigation"):
                pages = heard.navigation.app_pages
                self._script_hashes = {page.url_pathname: page.page_script_hash for page in pages}
            elif element.HasField("bidi_component"):
                self._component, data = element.bidi_component.id, json.loads(element.bidi_component.json)
        if data.get("page") != self.page.name:
            raise Fault(f"asked for the {self.page.name} page and got {data.get('page')}")
        return json.loads(data["reply"])

    async def close(self) -> None:
        if hasattr(self, "_socket"):
            await self._socket.close()
        await self.http.close()
