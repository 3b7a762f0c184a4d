"""One browser's traffic, without the browser. A test holds its messages to be the same as Chromium's."""

import asyncio
import io
import json
from collections.abc import Iterable
from typing import Any

import aiohttp
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Common_pb2 import FileURLsRequest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from lsq_ui.lab.session import LISTENER, MESSENGER

CONNECTIONS_PER_HOST = 6
KEEP_ALIVE_SECONDS = 2  # The server closes a connection idle for 5, and a browser would quietly retry.
HEADERS = {"Accept": "text/html,*/*", "Accept-Encoding": "gzip"}


class Fault(Exception):
    """The server did something that a student would notice."""


class Client:
    def __init__(self, url: str, query: str, locale: str = "en-US") -> None:
        self.url, self.query, self.locale = url, query, locale
        self.page = "fit"
        self.http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=CONNECTIONS_PER_HOST, keepalive_timeout=KEEP_ALIVE_SECONDS),
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # "Unsafe" lets an IP address set cookies.
            headers=HEADERS,
            auto_decompress=False,
        )
        self.view: dict[str, Any] = {}
        """What lab/served.js would report."""
        self.widgets: dict[str, Any] = {}
        """Those of the last run, by key."""
        self.words: list[str] = []
        """What the last run wrote."""
        self._run: dict[str, Any] = {}
        self._done = 0
        self._values: dict[str, Any] = {}
        self._script_hashes: dict[str, str] = {}

    async def fetch(self, paths: Iterable[str]) -> None:
        async def one(path: str) -> None:
            async with self.http.get(self.url + path, raise_for_status=True) as response:
                async for _ in response.content.iter_any():
                    pass

        await asyncio.gather(*map(one, paths))

    async def connect(self) -> None:
        self._token = next(cookie.value for cookie in self.http.cookie_jar if cookie.key == "_streamlit_xsrf")
        self._socket = await self.http.ws_connect(
            f"{self.url}/_stcore/stream",
            protocols=["streamlit", self._token],
            origin=self.url,
            compress=15,
            max_msg_size=0,
        )
        await self._exchange(self._rerun())

    async def go(self, page: str) -> None:
        message = self._rerun()
        message.rerun_script.query_string = ""
        message.rerun_script.page_script_hash = self._script_hashes["" if page == "fit" else page]
        self.page = page
        await self._exchange(message)

    async def report(self, **changes: Any) -> None:
        """As when the hand lets go."""
        self.view |= {name: value for name, value in changes.items() if name in self.view}
        done = {"session": self._run["session"], "number": self._done}
        events = [{"event": "report", "value": self.view | {"done": done} | changes}]
        message = self._rerun()
        if LISTENER in self.widgets:
            message.rerun_script.fragment_id = self._fragment
        message.rerun_script.widget_states.widgets.add(
            id=f"$$STREAMLIT_INTERNAL_KEY_{self._last_speaker.id}__events",
            json_trigger_value=json.dumps(events, separators=(",", ":"), ensure_ascii=False),
        )
        await self._exchange(message)

    async def press(self, key: str) -> None:
        message = self._rerun()
        message.rerun_script.widget_states.widgets.add(id=self.widgets[key].id, trigger_value=True)
        await self._exchange(message)

    async def upload(self, name: str, file: bytes) -> None:
        asking = FileURLsRequest(request_id="1", file_names=[name], session_id=self._session)
        await self.send(BackMsg(file_urls_request=asking))
        while not (heard := await self._hear()).HasField("file_urls_response"):
            pass
        [urls] = heard.file_urls_response.file_urls
        form = aiohttp.FormData()
        form.add_field("file", io.BytesIO(file), filename=name)
        headers = {"X-Xsrftoken": self._token}
        await self.http.put(self.url + urls.upload_url, data=form, headers=headers, raise_for_status=True)
        message = self._rerun()
        [uploader] = (each for each in self.widgets.values() if each.DESCRIPTOR.name == "FileUploader")
        files = message.rerun_script.widget_states.widgets.add(id=uploader.id).file_uploader_state_value
        files.uploaded_file_info.add(name=name, size=len(file), file_id=urls.file_id, file_urls=urls)
        await self._exchange(message)

    @property
    def _last_speaker(self) -> Any:
        return self.widgets.get(LISTENER) or self.widgets[MESSENGER]

    def _rerun(self) -> BackMsg:
        message = BackMsg()
        state, path = message.rerun_script, "" if self.page == "fit" else self.page
        state.query_string = self.query
        state.widget_states.SetInParent()
        state.page_script_hash = self._script_hashes.get(path, "")
        context = state.context_info
        context.timezone, context.timezone_offset, context.locale = "UTC", 0, self.locale
        context.url, context.is_embedded, context.color_scheme = f"{self.url}/{path}", False, "light"
        return message

    async def send(self, message: BackMsg) -> None:
        await self._socket.send_bytes(message.SerializeToString())

    async def _hear(self) -> ForwardMsg:
        heard: ForwardMsg = ForwardMsg.FromString(await self._socket.receive_bytes())
        return heard

    async def _read_a_run(self) -> None:
        while True:
            heard = await self._hear()
            match heard.WhichOneof("type"):
                case "script_finished" if heard.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    break
                case "new_session" if not heard.metadata.run.fragment_ids:
                    self._session = heard.new_session.initialize.session_id
                    self.widgets, self.words = {}, []
                case "navigation":
                    pages = heard.navigation.app_pages
                    self._script_hashes = {page.url_pathname: page.page_script_hash for page in pages}
                case "delta" if kind := heard.delta.new_element.WhichOneof("type"):
                    element = getattr(heard.delta.new_element, kind)
                    if kind == "exception" or (kind == "alert" and element.format == element.ERROR):
                        raise Fault(f"the {self.page} page shows: {element}")
                    if id := getattr(element, "id", ""):
                        self.widgets[id.split("-", 2)[-1]] = element
                        self._fragment = heard.delta.fragment_id
                    if kind in ("heading", "markdown", "alert", "text", "html"):
                        self.words.append(element.body)

    async def _exchange(self, message: BackMsg) -> None:
        """Sends it, reads to the end of the run, and answers as lab/served.js would."""
        await self.send(message)
        await self._read_a_run()
        self._run = json.loads(self._last_speaker.bytes)["run"]
        commands = [command for command in self._run["commands"] if command["number"] > self._done]
        if self._run["page"] != self.page or (self.view and not commands and self._run["copy"] != self.view):
            raise Fault(f"on the {self.page} page, Python has another page or view")
        self.view = self._run["copy"]
        for command in commands:
            self._done, self._values = command["number"], command.get("data", self._values)
            if command.get("file"):
                async with self.http.get(f"{self.url}/lab/data/{command['file']}.txt") as answer:
                    self._values["columns"] = (await answer.text()).splitlines()
        if self._run["wantsData"]:
            await self.report(values=self._values)
        elif self._run["wantsReply"]:
            await self.report()
        for page in [command["page"] for command in commands if command.get("page", self.page) != self.page]:
            await self.go(page)

    async def close(self) -> None:
        if hasattr(self, "_socket"):
            await self._socket.close()
        await self.http.close()
