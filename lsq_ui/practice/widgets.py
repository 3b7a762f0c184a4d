"""The Streamlit widgets that an exercise's description turns into."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

import streamlit as st

from lsq_core import InputError
from lsq_core import notation as n
from lsq_ui import lab
from lsq_ui.boards.parts import Child
from lsq_ui.boards.setting import Setting
from lsq_ui.catalogue import current_texts, t
from lsq_ui.figures.paper import Passage, Remark, Sign
from lsq_ui.practice.attempt import Attempt
from lsq_ui.practice.description import Prompt
from lsq_ui.practice.progress import Answers, filled

MOST_CHARACTERS = 60
SIGNS = {"right": "✓", "close": "≈", "wrong": "✗", "empty": "?"}
"""Marks differ in shape as well as in colour."""
_STRUT = r"\rule[-1.2em]{0pt}{2em}"
"""Keeps the fractions of neighbouring options apart, and each formula level with its button."""


def write(*parts: Child, role: str | None = None, width: Any = "stretch") -> None:
    """Parts with nothing live in them. They escape their own text, and st.html would drop their formulas."""
    st.markdown(Passage(*parts, role=role).markup.replace("\n", " "), unsafe_allow_html=True, width=width)


def row(**options: Any) -> st.delta_generator.DeltaGenerator:
    return st.container(**{"horizontal": True, "vertical_alignment": "center", "gap": "xsmall", **options})


def holding(key: str, value: object) -> str:
    """The key of a widget that is to show this value."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return key


def choosing(
    name: str, labels: dict[str, str], chosen: object, change: Callable[[Any], None]
) -> dict[str, Any]:
    """Arguments for a widget with options. The browser knows them by label, so new labels get a new key."""
    shown = lab.showing(f"{name}-{hash(tuple(labels.values()))}", chosen, change)
    return {"options": list(labels), "format_func": labels.__getitem__, **shown}


def whole_number(setting: Setting, label: str, change: Callable[[int], None] | None = None) -> None:
    """A box for a setting. Anything else leaves the setting as it is, and `refusal` says why."""
    text = str(lab.view()[setting])

    def take(typed: str) -> None:
        try:
            number = setting.read(typed)
        except InputError:
            st.session_state[f"refused-{setting.name}"] = typed[:24], dict(lab.view().settings)
            return
        change(number) if change else lab.change(**{setting.name: number})

    with row(width="content", wrap=False):
        st.text(label)
        width = max(56, 36 + 10 * len(text))
        options: Any = {"autocomplete": "off", "label_visibility": "collapsed", "width": width}
        st.text_input(label, **lab.showing(f"whole-{setting.name}", text, take), **options)


def refusal(setting: Setting, label: str) -> None:
    """It stays until the view changes."""
    typed, view = st.session_state.get(f"refused-{setting.name}", ("", None))
    if view == lab.view().settings and setting.bounds:
        low, high = setting.bounds
        message = t("board.type_whole", label=label, value=typed, low=low, high=high)
        write(Remark(message, tone="wrong"), role="alert")
    else:
        st.session_state.pop(f"refused-{setting.name}", None)


class AnswerBoxes:
    """A widget for each prompt, holding the draft. What is typed is kept at once, checked or not."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        suffix = f"{attempt.key}-{current_texts().language}"
        self.keys = {
            prompt.name: [f"answer-{prompt.name}-{part}-{suffix}" for part in range(1 + prompt.is_shape)]
            for prompt in attempt.task.prompts
        }

    def answers(self) -> Answers:
        return filled(
            {name: [st.session_state.get(key) or "" for key in keys] for name, keys in self.keys.items()}
        )

    def submit(self) -> None:
        self.attempt.submit(self.answers())

    def show(self) -> None:
        """Boxes that follow one another share a row."""
        for _, prompts in groupby(self.attempt.task.prompts, lambda prompt: prompt.options and prompt.name):
            with row(gap=10):
                for prompt in prompts:
                    self._field(prompt)

    def _field(self, prompt: Prompt) -> None:
        kept, mark = self.attempt.draft.answers.get(prompt.name, []), self.attempt.mark_of(prompt.name)
        width = "stretch" if prompt.options else "content"
        with row(key=f"field-{prompt.name}", width=width, wrap=False, gap=6):
            (self._choice if prompt.options else self._boxes)(prompt, [*kept, "", ""])
            # Halfway down a list, a mark would seem to be about the option beside it.
            if not prompt.has_formulas:
                write(Sign(SIGNS[mark], t(f"practice.marks.{mark}"), mark) if mark else None, width=14)

    def _keep(self) -> None:
        self.attempt.type(self.answers())

    def _boxes(self, prompt: Prompt, kept: list[str]) -> None:
        write(prompt.label, None if prompt.is_shape else " =", width=104 if prompt.is_shape else "content")
        sides = [t("practice.rows"), t("practice.columns")] if prompt.is_shape else [""]
        for place, (key, side) in enumerate(zip(self.keys[prompt.name], sides, strict=True)):
            if place:
                st.text("×")
            st.text_input(
                f"{prompt.plain_label} {side}".strip(),
                key=holding(key, kept[place]),
                on_change=self._keep,
                live=True,
                max_chars=MOST_CHARACTERS,
                placeholder=side,
                autocomplete="off",
                label_visibility="collapsed",
                width=72 if side else 92,
            )

    def _choice(self, prompt: Prompt, kept: list[str]) -> None:
        def label(name: str) -> str:
            option = prompt.options[name]
            return (
                option
                if isinstance(option, str)
                else rf"{prompt.letter(name)} $\displaystyle {_STRUT} {n.latex(option)}$"
            )

        options: Any = {
            "format_func": label,
            "key": holding(self.keys[prompt.name][0], kept[0] if kept[0] in prompt.options else None),
            "on_change": self._keep,
            "width": "stretch",
        }
        if prompt.has_formulas:
            st.radio(prompt.plain_label, prompt.options, index=None, label_visibility="collapsed", **options)
        else:
            st.pills(prompt.plain_label, prompt.options, required=True, wrap=True, **options)
