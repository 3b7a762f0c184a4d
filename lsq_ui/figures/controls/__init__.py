"""What the reader changes settings with.

Slider, Switch and Choice are live values too: place one on the board, and use it in formulas. Given a name
they declare a new setting, and given a setting they control that one.
"""

import math
from collections.abc import Mapping, Sequence

from lsq_core import InputError
from lsq_ui.boards.functions import larger, sums, x_axis
from lsq_ui.boards.parts import Child, Part, figure, tag
from lsq_ui.boards.setting import Kind, Setting
from lsq_ui.boards.values import BoardError, Operand, Value, as_value
from lsq_ui.catalogue import t
from lsq_ui.figures.controls.icons import Icon
from lsq_ui.settings import ridge, snap

Changes = Mapping[Setting, Operand]


class Control(Setting):
    part: Part
    label: str

    def _declare(self, setting: Setting | str, kind: Kind, default: object, **limits: object) -> None:
        if isinstance(setting, Setting):
            vars(self).update(vars(setting))
            return
        try:
            Setting.__init__(self, setting, kind, default, **limits)  # type: ignore[arg-type]
        except InputError as error:
            raise BoardError(f"Its starting value is wrong: {error}") from None


def placed(child: Child) -> Child:
    """Among parts, a control stands for itself and not for its value."""
    return child.part if isinstance(child, Control) else child


class Slider(Control):
    """On an existing setting, `high` and `step` may be live values, so that its reach suits the data."""

    def __init__(
        self,
        setting: Setting | str,
        low: float,
        high: float | Value,
        value: float | None = None,
        step: float | Value | None = None,
        label: str = "",
    ) -> None:
        if isinstance(high, Value) or isinstance(step, Value):
            if not isinstance(setting, Setting) or step is None:
                raise BoardError("A Slider with a live reach needs a Setting in place of a name, and a step.")
        elif not low < high or (step is not None and step <= 0):
            raise BoardError(f"A Slider runs upward, in positive steps. This one is from {low} to {high}.")
        elif step is None:
            step = 10.0 ** math.floor(math.log10((high - low) / 100))
        self._declare(setting, "number", low if value is None else value, bounds=(low, high))
        self.label = label or self.name
        track = tag("input", type="range", min=str(low), max=high, step=step, aria_label=self.label)
        name = tag("span", self.label, " = ", self, css="slider-name")
        self.part = _control("slider", {"setting": self}, name, track, element="label", css="slider")


def PenaltySlider() -> Slider:
    """For the link's `ridge`. It reaches to several times the Sxx of samples that fill the plot."""
    step = larger(sums.m, 1) * x_axis.grid**2 * 2 / 5
    return Slider(ridge, 0, 100 * step, step=step, label=t("board.penalty"))


class Switch(Control):
    """`key` is a letter that flips it."""

    def __init__(
        self, setting: Setting | str, label: str = "", value: bool = False, key: str | None = None
    ) -> None:
        self._declare(setting, "flag", value)
        self.label = label or self.name
        self.part = Button(
            self.label, sets={self: ~self}, pressed=self, key=key, style="switch", data_setting=self.name
        )


class Choice(Control):
    """One of a few words. `options` maps each to its label. As a `menu` it shows only the chosen one."""

    def __init__(
        self,
        setting: Setting | str,
        options: Mapping[str, str] | Sequence[str],
        label: str = "",
        menu: bool = False,
    ) -> None:
        labels = options if isinstance(options, Mapping) else {word: word for word in options}
        self._declare(setting, "choice", next(iter(labels)), choices=list(labels))
        self.label = label or self.name
        if menu:
            items = (tag("option", text, value=word) for word, text in labels.items())
            select = tag("select", *items, data_setting=self.name)
            self.part = _control(
                "menu", {"setting": self}, tag("span", self.label), select, element="label", css="field"
            )
        else:
            buttons = (
                Button(text, sets={self: word}, pressed=self == word, data_setting=self.name, value=word)
                for word, text in labels.items()
            )
            self.part = tag("div", *buttons, css="segmented", role="group", aria_label=self.label)


def Field(
    setting: Setting, label: str, shown: Operand = None, when: Operand = True, written: Child = None
) -> Part:
    """A number to type. While the setting has none, the box holds `shown`. `written` is a richer label."""
    spoken = label if written else None  # a formula gives a screen reader no name
    box = tag(
        "input",
        type="text",
        autocomplete="off",
        spellcheck="false",
        aria_label=spoken,
        data_setting=setting.name,
    )
    options = {"setting": setting, "shown": setting.otherwise(shown), "label": label}
    return _control(
        "field", options, tag("span", written or label), box, element="label", css="field", when=when
    )


def _control(type: str, options: Mapping[str, object], *children: Child, **attributes: Operand) -> Part:
    return figure("controls", {"type": type, **options}, *children, **attributes)  # type: ignore[arg-type]


def _changes(sets: Changes) -> list[tuple[Setting, Value]]:
    if not all(isinstance(setting, Setting) for setting in sets):
        raise BoardError("The keys of sets= are settings, as in sets={slider: 0}.")
    return [(setting, as_value(value)) for setting, value in sets.items()]


def Button(
    label: Child,
    *,
    sets: Changes | None = None,
    action: str | None = None,
    icon: str = "",
    icon_only: bool = False,
    pressed: Operand = None,
    enabled: Operand = True,
    key: str | None = None,
    style: str = "",
    when: Operand = True,
    **attributes: Operand,
) -> Part:
    """It `sets` settings, or runs an `action` that the board or one of its figures has, such as "undo"."""
    if icon_only and isinstance(label, str):
        attributes |= {"aria_label": label, "title": label}
    return _control(
        "button",
        {"sets": _changes(sets or {}), "action": action, "enabled": as_value(enabled)},
        Icon(icon) if icon else None,
        None if icon_only else label,
        element="button",
        css=f"{style}{' icon-button' * icon_only}",
        data_action=action,
        aria_pressed=pressed,
        aria_keyshortcuts=key,
        when=when,
        **attributes,
    )


def Tools(*actions: str) -> Part:
    """Icons for "undo", "redo", "reset" and "snap", and beside a Scatter for "add", "remove" and "frame"."""
    buttons = (
        Button(
            t("plot.snap"), icon="snap", icon_only=True, sets={snap: ~snap}, pressed=snap, data_setting="snap"
        )
        if name == "snap"
        else Button(t(f"plot.{name}"), icon=name, icon_only=True, action=name, data_tool=name)
        for name in actions
    )
    return tag("div", *buttons, css="tools", role="group", aria_label=t("plot.tools"))


def Link(
    label: Child, page: str, sets: Changes | None = None, name: str | None = None, when: Operand = True
) -> Part:
    """Opens another page of the lab with these settings. A board on its own shows just the label."""
    options = {"page": page, "sets": _changes(sets or {})}
    return _control("link", options, label, element="a", css="link", data_go=page, data_name=name, when=when)


def Steps(*stops: Changes) -> Part:
    """What PageDown and PageUp move through. The board is at the last stop whose settings all hold."""
    return _control("steps", {"stops": [_changes(stop) for stop in stops]}, css="visually-hidden")
