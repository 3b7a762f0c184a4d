"""The lecture that a clicker walks through: forty-five minutes, one beat to a click."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lsq_core import book, derivations
from lsq_core.limits import MAX_DRAGGED_POINTS
from lsq_ui.boards.functions import sums, total, x
from lsq_ui.boards.values import Value, as_value, where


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
    """A drag of runtime/experiments.js, or "free" for the lecturer's own, made on a copy of the data."""

    @property
    def needs(self) -> Value:
        """What must be true of the data for the beat to work. Where it is not, the example stands in."""
        return next((condition for names, condition in _NEEDS if self.name in names), as_value(True))


_has_best_line = book.spread_xx(sums) > 0
_fits_a_blackboard = _has_best_line & (sums.m <= 12)
_has_middle_point = total(where(x == book.mean_x(sums), 1, 0)) > 0
_A, _B, _C = book.curvature(sums)
_slope_w, _slope_b = book.gradient(sums, 0, 0)
# A valley that is askew and not too narrow, a start that is off its axes, and an x that centring alone mends.
_shows_a_zigzag = (
    (100 * book.determinant(_A, _B, _C) > (_A + _C) ** 2)
    & ((_A - _C) * _slope_w * _slope_b != _B * (_slope_w**2 - _slope_b**2))
    & (_B**2 > _A * _C / 4)
    & (book.spread_xx(sums) < 10 * sums.m)
)
_NEEDS = (
    (("predict", "place", "beat_that", "line_is_point", "bowl", "why_minimum"), _has_best_line),
    (("by_hand", "totals", "vote_last", "drop_last"), _fits_a_blackboard),
    (("vote_middle", "lift_middle"), _fits_a_blackboard & _has_middle_point),
    (("make_negative", "squeeze"), _has_best_line & (sums.m <= MAX_DRAGGED_POINTS)),
    (("step_0", "step_1", "step_2", "play"), sums.m > 0),
    (("vote_below", "rate_below", "vote_above", "rate_above", "centre"), _shows_a_zigzag),
)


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
    "more": "0",
    "ahead": "1",
}
_FROM_ZERO = {**_DESCENT, "w0": "0", "b0": "0"}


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
        yield _beat(f"vote_{pace}", "descent", _FROM_ZERO, pace=pace, ahead="0")
        yield _beat(f"rate_{pace}", "descent", _FROM_ZERO, pace=pace, action="run")
    yield _beat("centre", "descent", _FROM_ZERO, scaling="centred", action="run")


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
