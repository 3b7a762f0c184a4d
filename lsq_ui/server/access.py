"""Streamlit's host and origin settings, applied to our routes, and to its socket before it sees one.

Streamlit would refuse the same sockets, but only after asking the internet for this computer's address.
"""

from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

THIS_COMPUTER = ("localhost", "127.0.0.1", "0.0.0.0")
REFUSAL = "Refused by server.allowedHosts or server.corsAllowedOrigins."


def _hostname(address: str) -> str | None:
    return urlsplit(address if "://" in address else f"//{address}").hostname


def _allows_host(host: str) -> bool:
    name = (_hostname(host) or "").rstrip(".")
    patterns = [each.strip().lower().rstrip(".") for each in st.get_option("server.allowedHosts")]
    return not patterns or any(
        each in ("*", name) or (each.startswith("*.") and name.endswith(each[1:])) for each in patterns
    )


def _allows_origin(origin: str | None, host: str) -> bool:
    if origin is None or urlsplit(origin).netloc == host or not st.get_option("server.enableCORS"):
        return True
    listed = [
        *THIS_COMPUTER,
        *st.get_option("server.corsAllowedOrigins"),
        st.get_option("browser.serverAddress"),
    ]
    name = urlsplit(origin).hostname
    return bool(name) and name in (_hostname(each.strip()) for each in listed)


def allows(request: Headers) -> bool:
    host = request.get("Host", "")
    try:
        return _allows_host(host) and _allows_origin(request.get("Origin"), host)
    except ValueError:  # not an address
        return False


class Access:
    """Guards every socket, and every path in `folder`."""

    def __init__(self, app: ASGIApp, folder: str) -> None:
        self.app, self.folder = app, folder

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, is_socket = self.app, scope["type"] == "websocket"
        if (is_socket or self.folder in scope.get("path", "")) and not allows(Headers(scope=scope)):
            app = WebSocketClose(1008) if is_socket else PlainTextResponse(REFUSAL, 403)
        await app(scope, receive, send)
