"""`lsq-lab`: Streamlit with the project's settings, from any folder."""

import contextlib
import os
import sys
import threading
import time
import tomllib
import webbrowser

from lsq_ui.boards.pages import APP_FOLDER
from lsq_ui.catalogue import flattened
from lsq_ui.command import network
from lsq_ui.command.messages import message
from lsq_ui.command.network import SHARED_ORIGIN_VARIABLE

FIRST_PORT = 8501
PORTS_TRIED = 100


def _choose_port(address: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else range(FIRST_PORT, FIRST_PORT + PORTS_TRIED):
        # macOS and Windows let two programs have one port, on loopback and on every interface.
        if network.is_free(address, port) and not network.is_listening(port):
            return port
    sys.exit(message("port_busy", port=wanted or FIRST_PORT))


def _shared_origins(port: int) -> list[str]:
    if chosen := os.environ.get(SHARED_ORIGIN_VARIABLE):
        return [chosen]
    return [f"http://{address}:{port}" for address in network.lan_addresses()] or sys.exit(
        message("no_network")
    )


def _flags(address: str, port: int) -> list[str]:
    """Our settings as flags, since only those outrank the user's own settings and environment."""
    tables = tomllib.loads((APP_FOLDER / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    settings: dict[str, object] = dict(flattened(tables)) | {
        "server.address": address,
        "server.port": port,
        "server.headless": True,
        "server.baseUrlPath": "",
        "server.enableCORS": True,
        "logger.hideWelcomeMessage": True,
    }
    # A list is given by repeating its flag.
    return [
        f"--{name}={each}"
        for name, value in settings.items()
        for each in (value if isinstance(value, list) else [value])
    ]


def terminal_qr(text: str) -> str:
    """Black on white in any terminal: themes change only the first 16 of the 256 colours."""
    import segno

    black, white = "\x1b[48;5;16m  ", "\x1b[48;5;231m  "
    rows = segno.make_qr(text).matrix_iter(border=2)
    return "".join("".join(black if dark else white for dark in row) + "\x1b[0m\n" for row in rows)


def _announce(port: int, origins: list[str], open_browser: bool) -> None:
    while not network.is_listening(port):
        time.sleep(0.02)
    address = f"http://{network.LOOPBACK}:{port}"
    print(message("running", address=address))
    if origins:
        print(f"\n{message('shared', address=origins[0])}\n\n{terminal_qr(origins[0])}")
    if origins[1:]:
        print(message("other_addresses", variable=SHARED_ORIGIN_VARIABLE, addresses=" ".join(origins[1:])))
    if open_browser:
        webbrowser.open(address)


def serve(port: int | None, *, share: bool, open_browser: bool) -> None:
    address = network.EVERY_INTERFACE if share else network.LOOPBACK
    port = _choose_port(address, port)
    origins = _shared_origins(port) if share else []
    if origins:
        os.environ[SHARED_ORIGIN_VARIABLE] = origins[0]
    threading.Thread(target=_announce, args=(port, origins, open_browser), daemon=True).start()

    import click
    from streamlit.web import cli

    with contextlib.suppress(click.Abort):  # Ctrl+C
        cli.main(["run", str(APP_FOLDER / "app.py"), *_flags(address, port)], standalone_mode=False)
