"""Python's copy of the browser's view, and the changes that a page makes to it.

The browser owns the view (served.js). Every run tells it what the copy says, and it answers only if that is
wrong. So a new server needs nothing that the old one knew.
"""

import hashlib
import json
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st

from lsq_core import InputError
from lsq_core.limits import MAX_LINK_POINTS
from lsq_ui import settings as link
from lsq_ui.boards import component
from lsq_ui.boards.column_file import ColumnFile
from lsq_ui.boards.dataset import DATA_NAME, DEFAULT, Dataset
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.view import View
from lsq_ui.catalogue import current_texts, t
from lsq_ui.lab.configuration import served_folder
from lsq_ui.lab.reads import Reads, WatchedSettings

SESSION, MESSENGER, LISTENER = "lsq_session", "lsq_messenger", "lsq_listener"
WIDGETS = "lsq_widgets"
CLOSE_DIALOG = "close-dialog"
MOST_UNCONFIRMED = 8
MOST_INLINE_CHARACTERS = 30_000

offered_files: WeakValueDictionary[str, ColumnFile] = WeakValueDictionary()
"""Large data on their way to a browser, by a secret name. On the socket they would stall every reader."""


@dataclass
class Session:
    settings: dict[str, str]
    data: Dataset | str
    """Or the name of a large data set."""
    held: dict[str, Dataset] = field(default_factory=dict)
    """Large data by name: the latest set, and any that a command has yet to deliver."""
    token: str = field(default_factory=lambda: secrets.token_hex(8))
    stored: dict[str, str] = field(default_factory=dict)
    has_report: bool = False
    """Until the browser has spoken, `stored` is empty whatever it keeps."""
    commands: list[dict[str, Any]] = field(default_factory=list)
    command_count: int = 0
    message_numbers: Iterator[int] = field(default_factory=count)
    wants_data: bool = False
    wants_whole_run: bool = False
    dialog: dict[str, Any] | None = None
    """The name of the open one, and what it shows."""
    reads: Reads = field(default_factory=Reads)

    def apply(self, command: dict[str, Any]) -> None:
        """Does to the copy what the browser will do to the view."""
        if command.get("action") == CLOSE_DIALOG:
            self.dialog = None
        if "data" in command:
            self.data = command["key"] or Dataset.unpacked(command["data"])
        afresh = "data" in command and not command["keepsAxes"]
        defaults = {name: each.default for name, each in link.DECLARED.items()}
        kept = {
            n: v
            for n, v in self.settings.items()
            if not (afresh and n in defaults and link.DECLARED[n].follows_data)
        }
        changed = kept | command.get("settings", {})
        self.settings = {
            name: text for name, text in changed.items() if text not in (None, defaults.get(name))
        }
        if kept_value := command.get("stored"):
            name, part, value = kept_value.values()
            whole = value if part is None else (_parsed(self.stored.get(name)) or {}) | {part: value}
            self.stored[name] = json.dumps(whole, ensure_ascii=False, separators=(",", ":"))


def _parsed(text: str | None) -> Any:
    try:
        return json.loads(text or "null")
    except ValueError:
        return None


def session() -> Session:
    """A new one starts from the link, so that the first run need not wait for the browser."""
    if SESSION not in st.session_state:
        query = st.query_params.to_dict()
        try:
            data = Dataset.from_link(
                {name: text for name, text in query.items() if DATA_NAME.fullmatch(name)}
            )
        except InputError:  # the browser tells the reader
            data = None
        given = {name: text for name, text in query.items() if name in link.DECLARED}
        embedded = {"embed": "1"} if st.context.is_embedded else {}
        st.session_state[SESSION] = Session(given | embedded, data or query.get("data") or DEFAULT)
    found: Session = st.session_state[SESSION]
    return found


def _take_report(key: str = MESSENGER) -> None:
    own, report = session(), st.session_state[key].report
    if not report:
        return
    own.settings, own.stored = dict(report["settings"]), dict(report["stored"])
    own.data = report["data"] if isinstance(report["data"], str) else Dataset.unpacked(report["data"])
    own.dialog = report["dialog"]
    if "values" in report and isinstance(own.data, str):
        own.held[own.data] = Dataset.unpacked(report["values"]).filed()
    own.has_report, own.wants_data = True, False
    own.wants_whole_run |= key == MESSENGER
    if report["done"]["session"] == own.token:
        own.commands = [command for command in own.commands if command["number"] > report["done"]["number"]]
    for command in own.commands:
        own.apply(command)
    if isinstance(own.data, str):
        needed = [own.data, *(command.get("key") for command in own.commands)]
        own.held = {key: data for key, data in own.held.items() if key in needed}


def _take_report_between_runs() -> None:
    own = session()
    settings, rest = own.settings, (own.stored, own.dialog)
    _take_report(LISTENER)
    if own.reads.notice(settings, own.settings) or rest != (own.stored, own.dialog):
        st.rerun()
    # In place, since the last run's callbacks may hold a view, and read more of it later.
    settings.clear()
    settings.update(own.settings)
    own.settings = settings


def begin_run() -> None:
    session().reads, session().wants_whole_run = Reads(), False


def connect(page: str, language: str) -> None:
    """Sends this run's message to the browser, and offers the view to the boards on the page."""
    st.session_state[component.LAB] = component.Host(_script(), view)
    _tell_browser(MESSENGER, page, language, _take_report)


def listen(page: str, language: str) -> None:
    """After a run that read little of the view, reports go to a fragment, which costs a third of a page.

    Not during the run: a report must be able to cut a long one short, and one sent to a fragment would wait.
    """
    own = session()
    if own.has_report and not (own.reads.everything or own.commands or own.dialog):
        _listener(page, language)


@st.fragment
def _listener(page: str, language: str) -> None:
    # Reports that leave the browser together run only what the first one asked for.
    if session().wants_whole_run:
        st.rerun()
    _tell_browser(LISTENER, page, language, _take_report_between_runs)


def _script() -> str:
    """The component's own module has no address, so it finds the lab from the one that the page opened at.

    It has no await at its top level: Safari would hand the unfinished module to the second board that asks.
    """
    return (
        'const [{name}] = performance.getEntriesByType("navigation");\n'
        f'const lab = import(new URL("{served_folder()}/lab.js", name));\n'
        "export default async (component) => (await lab).default(component);"
    )


def _tell_browser(key: str, page: str, language: str, on_report: Callable[[], None]) -> None:
    own = session()
    data = own.data if isinstance(own.data, str) else own.data.packed()
    run = {
        "number": next(own.message_numbers),
        "session": own.token,
        "inFragment": key == LISTENER,
        "page": page,
        "language": language,
        "copy": {
            "settings": own.settings,
            "data": data,
            "stored": own.stored,
            "dialog": own.dialog,
        },
        "commands": own.commands,
        "wantsReply": not own.has_report
        or len(own.commands) > MOST_UNCONFIRMED
        or any(each.get("key") for each in own.commands),
        "wantsData": own.wants_data,
    }
    component.mount(component.LAB, _script(), {"run": run}, key=key, on_report_change=on_report)


def _data() -> Dataset:
    own = session()
    own.reads.everything = True
    if isinstance(own.data, Dataset):
        return own.data
    if own.data not in own.held:
        if not own.wants_data:
            own.wants_data = True
            st.rerun()
        st.caption(t("shell.fetching"))
        st.stop()
    return own.held[own.data]


def view() -> View:
    """The reader's data and settings. Large data are fetched from the browser when first looked at."""
    own = session()
    return View(_data, WatchedSettings(own.settings, own.reads), link.DECLARED)


def _command(**command: Any) -> None:
    own = session()
    own.command_count += 1
    own.commands.append({"number": own.command_count, **command})
    own.apply(command)


def _texts(changes: dict[str, object]) -> dict[str, str | None]:
    return {
        name: None if value is None else link.DECLARED[name].text_of(value) for name, value in changes.items()
    }


def change(**settings: object) -> None:
    """Sets link settings; None is the default. Like all below, call it in a callback, or rerun after it."""
    _command(settings=_texts(settings))


def _send_data(data: Dataset, keeps_axes: bool, settings: dict[str, object]) -> None:
    key, file = "", None
    if data.from_file or data.m > MAX_LINK_POINTS or data.size > MOST_INLINE_CHARACTERS:
        key = hashlib.sha256(repr(replace(data, columns=(data.digest,))).encode()).hexdigest()[:16]
        data = session().held.get(key) or session().held.setdefault(key, data.filed())
    if isinstance(data.columns, ColumnFile):
        file = secrets.token_hex(16)
        offered_files[file], data = data.columns, replace(data, columns=())
    _command(data=data.packed(), key=key, file=file, keepsAxes=keeps_axes, settings=_texts(settings))


def load(data: Dataset, /, **settings: object) -> None:
    """Makes these the reader's data, as one step to undo."""
    _send_data(data, False, settings)


def edit(data: Dataset, /, **settings: object) -> None:
    """Changes values in the reader's data. The axes stay, and Reset still returns to what was loaded."""
    _send_data(data, True, settings)


def go(page: str, /, **settings: object) -> None:
    _command(page=page, settings=_texts(settings))


def act(action: str) -> None:
    """Runs an action of the lab or of a board on the page, such as "undo" or "present"."""
    _command(action=action)


def stored(name: str) -> Any:
    """What the reader's browser keeps under this name, or None. A new session waits to be told."""
    own = session()
    if component.LAB in st.session_state and not own.has_report:
        st.stop()
    return _parsed(own.stored.get(name))


def store(name: str, value: Any, part: str | None = None) -> None:
    """Keeps JSON in the reader's browser. With `part`, only that key changes, whatever other tabs do."""
    _command(stored={"name": name, "part": part, "value": value})


def bound(setting: Setting) -> dict[str, Any]:
    """Arguments that tie a widget to a setting: `st.toggle("Ones", **lab.bound(settings.ones))`."""
    return showing(f"setting-{setting.name}", view()[setting], lambda value: change(**{setting.name: value}))


def showing(name: str, value: object, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that make a widget show this value, and hand `on_change` only what the reader chooses."""
    widgets: dict[str, tuple[str, object]] = st.session_state.setdefault(WIDGETS, {})
    name = f"{name}-{current_texts().language}"  # the browser knows a widget's options by their labels
    # A change from elsewhere makes a new widget. The old one may yet send its value, which is no choice.
    if name not in widgets or widgets[name][1] != value:
        widgets[name] = f"{name}-{secrets.token_hex(4)}", value
    key = widgets[name][0]
    st.session_state[key] = value  # on every run, since an earlier one may have been cut short

    def take_choice() -> None:
        if key == widgets[name][0] and (chosen := st.session_state[key]) != widgets[name][1]:
            widgets[name] = key, chosen
            on_change(chosen)

    return {"key": key, "on_change": take_choice}
