"""The `lsq-lab` command: it serves the app, or exports the offline file."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from lsq_ui.catalogue import LANGUAGES
from lsq_ui.command.export import add_reading_options, export, reading_options
from lsq_ui.command.messages import message
from lsq_ui.command.serve import FIRST_PORT, serve


def _port(value: str) -> int:
    if not (value.isdecimal() and 1 <= int(value) <= 65535):
        raise argparse.ArgumentTypeError(message("bad_port", value=value))
    return int(value)


def _parser() -> argparse.ArgumentParser:
    by_lines = argparse.RawTextHelpFormatter
    parser = argparse.ArgumentParser("lsq-lab", description=message("about"), formatter_class=by_lines)
    parser.add_argument("--port", type=_port, metavar="N", help=message("port", first=FIRST_PORT))
    parser.add_argument("--no-browser", action="store_true", help=message("no_browser"))
    parser.add_argument("--share", action="store_true", help=message("share"))
    exporting = parser.add_subparsers(dest="command", metavar="[export]").add_parser(
        "export", help=message("export"), description=message("export"), formatter_class=by_lines
    )
    exporting.add_argument("out", type=Path, metavar="OUT.html", help=message("out"))
    exporting.add_argument("--lang", choices=LANGUAGES, help=message("lang"))
    exporting.add_argument("--data", type=Path, metavar="FILE", help=message("data"))
    exporting.add_argument("--lesson", type=Path, metavar="FILE", help=message("lesson"))
    add_reading_options(exporting)
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Not every console can encode Chinese, and a log should show the address at once.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    options = _parser().parse_args(arguments)
    if options.command == "export":
        export(options.out, options.data, options.lang or "", reading_options(options), options.lesson)
    else:
        serve(options.port, share=options.share, open_browser=not options.no_browser)
