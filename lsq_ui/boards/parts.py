"""A part of a board: its markup, and the live values that the markup names. Figures are built from these."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import TypeAlias

from markupsafe import Markup, escape

from lsq_ui.boards.values import BoardError, Operand, Value, as_value

Child: TypeAlias = "Part | Value | str | None"


@dataclass(frozen=True, eq=False)
class Part:
    markup: str
    values: tuple[Value, ...] = ()
    kinds: frozenset[str] = frozenset()
    """The folders of figures/ whose JavaScript it needs."""
    grows: bool = False
    """Whether it takes up the height that is left."""


NOTHING = Part("")


def as_json(value: object) -> str:
    """JSON that is also safe inside a script element."""
    return (
        json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        .replace("</", "<\\/")
        .replace("<!", "\\u003c!")
    )


def known(value: Operand, owner: str, variables: Iterable[str] = ()) -> Value:
    """The value, provided that it needs no variables but those that its owner supplies."""
    value = as_value(value)
    if value.variables and (free := sorted(value.variables.difference(variables))):
        advice = "Sum it with total(…)" if free[0] in "xy" else "Say where, as in loss.at(w=line.w, b=line.b)"
        raise BoardError(f"{owner} got a formula that still depends on {' and '.join(free)}. {advice}.")
    return value


def as_part(child: object) -> Part:
    """Text stays text, unless it is Markup. A live value becomes a live number."""
    if isinstance(child, Part):
        return child
    if isinstance(child, str):
        return Part(str(escape(child)))
    if isinstance(child, Value):
        return tag("span", data_number=known(child, "A board").id, uses=[child])
    advice = " Spread it out with a star: Row(*parts)." if isinstance(child, list | tuple) else ""
    name = f"{child.__name__}, which has not been called" if callable(child) else f"a {type(child).__name__}"  # type: ignore[attr-defined]
    raise BoardError(f"A board holds figures, controls and text, but got {name}.{advice}")


def joined(children: Iterable[Child]) -> Part:
    parts = [as_part(child) for child in children if child is not None]
    if len(parts) < 2:
        return parts[0] if parts else NOTHING
    markups, values, kinds, grows = zip(*[(p.markup, p.values, p.kinds, p.grows) for p in parts], strict=True)
    return Part("".join(markups), tuple(chain.from_iterable(values)), frozenset().union(*kinds), any(grows))


def tag(
    name: str,
    /,
    *children: Child,
    css: str = "",
    when: Operand = True,
    grows: bool | None = None,
    uses: Iterable[Value] = (),
    **attributes: Operand,
) -> Part:
    """An HTML element, shown while `when` holds. In attributes _ stands for -, and values stay live."""
    inside = joined(children)
    grows = inside.grows if grows is None else grows
    values, live = [*inside.values, *uses], {}
    written: dict[str, object] = {"class": f"{css}{' grows' * grows}".strip() or None}
    for key, value in attributes.items():
        if isinstance(value, Value):
            values.append(known(value, key))
            live[key.replace("_", "-")] = value.id
        else:
            written[key.replace("_", "-")] = value
    if live:
        written["data-live"] = as_json(live)
    if when is not True:
        values.append(known(when, "when="))
        written |= {"data-when": values[-1].id, "hidden": True}
    head = "".join(
        f" {key}" if value is True else f' {key}="{_quoted(value)}"'
        for key, value in written.items()
        if value is not None and value is not False
    )
    markup = f"<{name}{head}>" if name == "input" else f"<{name}{head}>{inside.markup}</{name}>"
    return Part(markup, tuple(values), inside.kinds, grows)


def _quoted(value: object) -> str:
    return str(value).replace("&", "&amp;").replace('"', "&quot;")


def figure(
    kind: str,
    options: Mapping[str, object],
    /,
    *children: Child,
    element: str = "div",
    variables: Iterable[str] = (),
    css: str = "",
    when: Operand = True,
    grows: bool | None = None,
    **attributes: Operand,
) -> Part:
    """An element that figures/KIND/KIND.js draws. It gets each live value in `options` as a function.

    `variables` are those that its JavaScript supplies when it calls them.
    """
    values: list[Value] = []

    def reference(value: object) -> object:
        if not isinstance(value, Value):
            raise BoardError(f"{kind.capitalize()} cannot use the {type(value).__name__} {value!r:.60}.")
        values.append(known(value, kind.capitalize(), variables))
        return {"$": value.id}

    sent = json.dumps(options, default=reference, ensure_ascii=False, separators=(",", ":"))
    drawn = {"data_figure": kind, "data_options": sent, **attributes}
    part = tag(element, *children, css=css, when=when, grows=grows, uses=values, **drawn)
    return Part(part.markup, part.values, part.kinds | {kind}, part.grows)


def html(markup: str) -> Part:
    """Markup that is known to be safe. Never a reader's text."""
    return as_part(Markup(markup))
