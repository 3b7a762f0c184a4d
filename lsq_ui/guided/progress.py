"""How far the reader has come. The browser stores these settings, so their names and values never change."""

from dataclasses import dataclass
from functools import cache

from lsq_ui.boards.functions import first
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.values import Operand, Value, where

HINT, RIGHT = "hint", "right"

reached = Setting("guided_reached", "text", private=True)
"""The step that the reader last went on to."""


@dataclass(frozen=True, eq=False)
class Work:
    """The reader's work on one screen."""

    outcome: Setting
    """Undefined at first, and "helped" after a hint or a wrong answer. The others are final."""
    reply: Setting
    """Names what is being said of it: the hint, or one of the question's reasons."""
    typed: Setting
    w: Setting
    b: Setting

    @property
    def done(self) -> Value:
        return self.outcome.defined & (self.outcome != "helped")

    @property
    def mastered(self) -> Value:
        """Right the first time, with no hint."""
        return self.outcome == "mastered"

    def checked(self, reply: Operand, counts: Operand = True) -> dict[Setting, Operand]:
        """What an answer changes. One that could not be read does not count against the reader."""
        solved = where(self.outcome.defined, "solved", "mastered")
        cases: list[tuple[Operand, Operand]] = [
            (self.outcome, self.done),
            (solved, reply == RIGHT),
            ("helped", counts),
        ]
        return {self.reply: reply, self.outcome: first(cases, self.outcome)}

    def hinted(self) -> dict[Setting, Operand]:
        return {self.reply: HINT, self.outcome: "helped"}

    def shown(self) -> dict[Setting, Operand]:
        return {self.reply: RIGHT, self.outcome: "shown"}

    def cleared(self, unless: Operand = False) -> dict[Setting, Operand]:
        return {each: None if unless is False else where(unless, each) for each in vars(self).values()}


@cache
def work_on(screen: str) -> Work:
    name = f"guided_{screen}"
    return Work(
        Setting(name, "choice", choices=("helped", "mastered", "solved", "shown"), private=True),
        Setting(f"{name}_reply", "text", private=True),
        Setting(f"{name}_typed", "text", private=True),
        Setting(f"{name}_w", "number", private=True),
        Setting(f"{name}_b", "number", private=True),
    )
