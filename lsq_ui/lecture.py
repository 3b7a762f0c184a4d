"""The lecture that a clicker walks through: forty-five minutes, one beat to a click."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lsq_core import derivations


@dataclass(frozen=True)
class Beat:
    """One screen of the lecture. Its settings are complete, so it can be entered from either side."""

    name: str
    """Stands in links, so it never changes."""
    page: str
    settings: Mapping[str, str]
    caption: str
    """A key of the `lecture` texts that replaces the page's question; empty to keep the question."""
    action: str = ""
    """A `data-action` to run on arrival."""
    experiment: str = ""
    """A drag of web/draw/experiments.js, or "free" for the lecturer's own. The points return afterwards."""


def _beat(
    name: str, page: str, base: Mapping[str, str], action: str = "", experiment: str = "", **settings: str
) -> Beat:
    return Beat(name, page, {**base, **settings}, name, action, experiment)


_FIT = {"best": "1", "mine": "0", "guess": "0", "alone": "0", "side": "plane", "totals": "1", "formulas": "1"}
_MATRIX = {"source": "four", "rows": "", "part": "stack", "ones": "1", "slope_at": "zero", "fifth": "hidden"}
_PRACTICE = {"worksheet": "0", "paper": "questions", "help": "0"}
_CONVEXITY = {"free": "0"}
_DESCENT = {
    "step": "0",
    "rate": "",
    "pace": "safe",
    "loss": "sse",
    "scaling": "raw",
    "race": "0",
    "ahead": "1",
}


def _first_look() -> Iterator[Beat]:
    yield _beat("predict", "fit", _FIT, best="0", guess="1", alone="1")
    yield _beat("place", "fit", _FIT, best="0", guess="1", alone="1", mine="1")
    yield _beat("beat_that", "fit", _FIT, guess="1", alone="1", mine="1")
    yield _beat("line_is_point", "fit", _FIT, mine="1", formulas="0")
    yield _beat("bowl", "fit", _FIT, mine="1", formulas="0", side="bowl", action="turn")


def _derive(*parts: str) -> Iterator[Beat]:
    for part in parts:
        for line in derivations()["one_feature"].parts[part]:
            yield Beat(f"line_{line.name}", "derivation", {"line": line.name, "all_lines": "0"}, "")


def _by_hand() -> Iterator[Beat]:
    yield _beat("by_hand", "fit", _FIT, best="0", side="table", totals="0")
    yield _beat("totals", "fit", _FIT, side="table")
    yield _beat("vote_middle", "fit", _FIT, experiment="free")
    yield _beat("lift_middle", "fit", _FIT, experiment="lift_middle")
    yield _beat("vote_last", "fit", _FIT, experiment="free")
    yield _beat("drop_last", "fit", _FIT, experiment="drop_last")
    yield _beat("why_minimum", "convexity", _CONVEXITY)


def _squeeze() -> Iterator[Beat]:
    yield _beat("make_negative", "convexity", _CONVEXITY, experiment="free")
    yield _beat("squeeze", "convexity", _CONVEXITY, experiment="squeeze")
    yield _beat("saddle", "convexity", _CONVEXITY, free="1")


def _descent() -> Iterator[Beat]:
    for step in range(3):
        yield _beat(f"step_{step}", "descent", _DESCENT, step=str(step), ahead="0")
    yield _beat("play", "descent", _DESCENT, step="2", action="run")
    for pace in ("below", "above"):
        yield _beat(f"vote_{pace}", "descent", _DESCENT, pace=pace, ahead="0")
        yield _beat(f"rate_{pace}", "descent", _DESCENT, pace=pace, action="run")
    yield _beat("centre", "descent", _DESCENT, scaling="centred", action="run")


def _matrix() -> Iterator[Beat]:
    yield _beat("stack", "matrix", _MATRIX, ones="0")
    yield _beat("ones", "matrix", _MATRIX)
    yield _beat("gradients", "matrix", _MATRIX, part="gradient")
    yield _beat("normal_equations", "matrix", _MATRIX, part="solve")
    for stage in ("hidden", "asked", "shown", "fitted"):
        yield _beat(f"fifth_{stage}", "matrix", _MATRIX, part="test", fifth=stage)


def _homework() -> Iterator[Beat]:
    yield _beat("exercise", "practice", _PRACTICE)
    yield _beat("worksheet", "practice", _PRACTICE, worksheet="1")
    yield _beat("homework", "practice", _PRACTICE, action="share")


BEATS = (
    *_first_look(),
    *_derive("loss", "slope_w", "slope_b", "solve_b", "solve_w"),
    *_by_hand(),
    *_derive("determinant"),
    *_squeeze(),
    *_descent(),
    *_matrix(),
    *_homework(),
)
