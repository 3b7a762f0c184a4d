"""Derivations, a line at a time, each line worked with the reader's own numbers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from lsq_core import notation as n
from lsq_core.derivation.lines import Derivation
from lsq_core.derivation.slots import slot_values
from lsq_core.derivation.worked import WorkedPart, worked_parts
from lsq_ui import settings
from lsq_ui.boards.functions import first, ln_y, sums, total, x, y
from lsq_ui.boards.lines import Line
from lsq_ui.boards.parts import Child, Part, figure, html, joined, tag
from lsq_ui.boards.values import Operand, Value, as_value, where
from lsq_ui.catalogue import t
from lsq_ui.figures.controls import Button, Switch
from lsq_ui.figures.controls.icons import Icon
from lsq_ui.figures.layout import Bar, Column, Panel, SelfStudy
from lsq_ui.figures.sheet.formats import FORMATS
from lsq_ui.figures.sheet.line import line_item, line_labels
from lsq_ui.figures.sheet.numbers import Slots, has_samples, the_samples
from lsq_ui.figures.sheet.passages import heading, live_formula, prose, worked
from lsq_ui.figures.text import Heading, Spoken, Text

# A projector has room for one line's detail only.
_all_at_once = settings.all_lines & ~settings.present


def _any(conditions: Iterable[Value]) -> Value:
    """Without a needless `False |` in front, which for every line would add kilobytes to a saved board."""
    return reduce(Value.__or__, list(conditions) or [as_value(False)])


def _mentions(derivation: Derivation, letter: n.Expr) -> bool:
    return any(letter in n.walk(line.formula) for line in derivation.statements)


class WorkedOn(NamedTuple):
    """The lines that a derivation's numbers use, as `Sheet` takes them."""

    mine: Line
    best: Line
    tied: Line


class Sheet:
    """The link's `line` says where it stands. Its texts are under `derivation_sheet` and `explain`.

    Identities are worked on `mine`, and equations that are being solved on `best`, or on `tied` where no one
    line is best. `aims` are the lines that a derivation leads to, `recalls` the earlier lines that a part
    builds on, and `extras` what else stands under a line. A derivation with a loss of its own has its
    three lines in `instead`. λ is the link's `ridge`.
    """

    def __init__(
        self,
        derivations: Iterable[Derivation],
        *,
        mine: Line,
        best: Line,
        tied: Line,
        instead: Mapping[str, WorkedOn] | None = None,
        aims: Mapping[str, Sequence[str]] | None = None,
        recalls: Mapping[str, Sequence[str]] | None = None,
        extras: Mapping[str, Sequence[Part]] | None = None,
    ) -> None:
        self.derivations = list(derivations)
        usual = WorkedOn(mine, best, tied)
        self.worked_on = {each.name: (instead or {}).get(each.name, usual) for each in self.derivations}
        self.aims, self.recalls, self.extras = aims or {}, recalls or {}, extras or {}
        self.lines = [line for each in self.derivations for line in each.lines]
        self.parts = {name: lines for each in self.derivations for name, lines in each.parts.items()}
        self.places = {line.name: place for place, line in enumerate(self.lines)}
        keys = [(key, line) for line in self.lines for key in (line.name, line.number) if key]
        self.place = first(((self.places[line.name], settings.line == key) for key, line in keys), 0)

    def at(self, *lines: str) -> Value:
        """Whether the reader is at one of these lines."""
        return _any(self.place == self.places[name] for name in lines)

    def within(self, *parts: str) -> Value:
        """Whether the reader is in one of these parts."""
        return _any(self._between(self.parts[part][0].name, self.parts[part][-1].name) for part in parts)

    def _between(self, start: str, end: str) -> Value:
        return (self.place >= self.places[start]) & (self.place <= self.places[end])

    def beside(self, *pictures: Child) -> Part:
        """The sheet with pictures next to it. Give each a `when=` from `at` or `within`."""
        options = {
            "type": "lines",
            "place": self.place,
            "setting": settings.line,
            "view": [_all_at_once, settings.present, settings.why & ~_all_at_once],
            "formats": {
                name: {"document": format.document(), "row": format.row, "betweenCells": format.between_cells}
                for name, format in FORMATS.items()
            },
        }
        lines = tag(
            "div",
            *map(self._derivation, self.derivations),
            css="sheet-lines",
            tabindex="0",
            role="group",
            aria_label=t("derivation_sheet.lines"),
        )
        return figure(
            "sheet",
            options,
            tag("div", *pictures, css="pictures column"),
            tag("div", lines, self._controls(), css="sheet-body", data_name="sheet"),
            self._summary(),
            css="sheet",
            grows=True,
        )

    def _derivation(self, derivation: Derivation) -> Part:
        chosen = self._between(derivation.lines[0].name, derivation.lines[-1].name)
        title = heading(prose(f"derivation_sheet.title.{derivation.name}"), 0)
        parts = (self._part(derivation, part) for part in worked_parts(derivation))
        opening = self.within(next(iter(derivation.parts))) | _all_at_once
        return tag(
            "div",
            tag("div", title, *self._given(derivation), hidden=True),
            self._aims(derivation, when=opening & ~settings.present),
            *parts,
            when=chosen,
            data_derivation=derivation.name,
        )

    def _given(self, derivation: Derivation) -> Iterator[Part]:
        """What a file says in words, since it has no plot."""
        yield worked(t("derivation_sheet.samples"), *live_formula([n.m, n.Slot("m")], {"m": sums.m}))
        yield the_samples()
        if _mentions(derivation, n.lam):
            penalty = live_formula([n.lam, n.Slot("value")], {"value": settings.ridge})
            yield worked(t("derivation_sheet.penalty"), *penalty)
        mine, best, tied = self.worked_on[derivation.name]
        unique = best.w.defined
        for key, line, when in (
            ("with_mine", mine, has_samples & mine.b.defined),
            ("with_best", best, unique),
            ("tied", tied, tied.b.defined & ~unique),
        ):
            (slope, w), (intercept, b) = (
                live_formula([letter, n.Slot("value")], {"value": value})
                for letter, value in ((n.w, line.w), (n.b, line.b))
            )
            yield worked(
                t(f"derivation_sheet.{key}"), joined([slope, intercept]), rf"{w}, \quad {b}", when=when
            )

    def _aims(self, derivation: Derivation, when: Operand) -> Part | None:
        aims = [
            tag(
                "button",
                html(n.mathml(n.unmarked(derivation.line(number).formula))),
                tag("span", f"({number})", css="tag numbered"),
                data_to=number,
            )
            for number in self.aims.get(derivation.name, ())
        ]
        return (
            tag("div", Heading(t("derivation_sheet.aim")), *aims, css="aims bar spread", when=when)
            if aims
            else None
        )

    def _part(self, derivation: Derivation, part: WorkedPart) -> Part:
        mine, best, tied = self.worked_on[derivation.name]
        solved = best.w.otherwise(tied.w), best.b.otherwise(tied.b)
        others = {"λ": settings.ridge, "ln y": ln_y}
        slots: Slots = slot_values(part, total, (mine.w, mine.b), solved, (x, y), others)
        lacks_logarithm = ~total(ln_y).defined if _mentions(derivation, n.ln_y_i) else as_value(False)
        here, start = self.within(part.name), self.places[derivation.lines[0].name]
        # Nothing in the set-up is there to be guessed, so a reader sees all of it from the start.
        is_set_up = self.places[part.lines[0].line.name] == start
        items, recalled = [], []
        for each in part.lines:
            name = each.line.name
            recalling = [
                later for later, names in self.recalls.items() if name in names and later in self.parts
            ]
            recalled += recalling
            passed = self.place >= self.places[name]
            reached = here & (passed | ~settings.present if is_set_up else passed)
            items.append(
                line_item(
                    each,
                    slots,
                    self.places[name] - start + 1,
                    self.extras.get(name, ()),
                    shown=_any([_all_at_once | reached, *map(self.within, recalling)]),
                    opened=_all_at_once | self.at(name),
                    lacks_logarithm=lacks_logarithm,
                )
            )
        title = heading(prose(f"derivation_sheet.part.{part.name}"), 1)
        return tag(
            "section",
            title,
            tag("ol", *items),
            when=_all_at_once | here | self.within(*dict.fromkeys(recalled)),
            data_recalled=where(~(_all_at_once | here), ""),
        )

    def _controls(self) -> Part:
        switches = (
            Switch(settings.numbers, t("derivation_sheet.numbers"), key="N").part,
            Switch(settings.all_lines, t("derivation_sheet.all_lines"), key="A").part,
        )
        back, onward = t("derivation_sheet.back"), t("derivation_sheet.next")
        steps = (
            Button(tag("span", back), icon="previous", action="back", aria_label=back),
            self._menu(),
            Button(joined([onward, Icon("next")]), action="next", style="primary"),
        )
        return joined(
            [tag("div", *switches, css="switches bar self-study"), tag("div", *steps, css="stepper")]
        )

    def _menu(self) -> Part:
        """The book's equations come first, so that one is found by its number without scrolling."""
        titles = {
            part: re.sub("<.*?>", "", prose(f"derivation_sheet.part.{part}").screen.markup)
            for part in self.parts
        }
        numbered = [(line.number, part) for part, lines in self.parts.items() for line in lines]
        in_book_order = sorted((int(key.partition(".")[2]), key, part) for key, part in numbered if key)
        groups = {
            t("derivation_sheet.equations"): {
                key: f"({key}) {titles[part]}" for _, key, part in in_book_order
            }
        }
        labels = line_labels(self.derivations)
        for each in self.derivations:
            for part, lines in each.parts.items():
                groups[f"{t(f'derivation_sheet.name.{each.name}')} · {titles[part]}"] = {
                    line.name: labels[line.name] for line in lines
                }
        options = (
            tag("optgroup", *(tag("option", text, value=key) for key, text in items.items()), label=label)
            for label, items in groups.items()
        )
        label, select = tag("span", t("derivation_sheet.jump")), tag("select", *options, data_setting="line")
        return figure(
            "controls",
            {"type": "menu", "setting": settings.line},
            label,
            select,
            element="label",
            css="field",
        )

    def _summary(self) -> Part:
        return Spoken(tag("p", css="sheet-summary", data_text=t("derivation_sheet.summary")))

    def downloads(self) -> Part:
        """Buttons that save the derivation on show, with the present numbers."""
        buttons = (
            Button(format.name, icon="download", action="download", data_extension=extension)
            for extension, format in FORMATS.items()
        )
        about = Column(
            Heading(t("derivation_sheet.download")), Text(t("derivation_sheet.download_how"), style="quiet")
        )
        return SelfStudy(
            Panel(Bar(about, Bar(*buttons), spread=True), Text(t("derivation_sheet.rounded"), style="quiet"))
        )
