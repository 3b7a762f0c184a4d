"""The built-in lecture: 45 minutes with a clicker. Links hold its steps' names, so they never change."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lsq_core import book
from lsq_core.limits import MAX_DRAGGED_POINTS
from lsq_ui.boards.functions import sums, total, x
from lsq_ui.boards.values import Value, where
from lsq_ui.lessons.lesson import Lesson
from lsq_ui.lessons.step import Question, Step, in_each_language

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
# A student's line outlasts the click, and so does how much of a derivation the lecturer has chosen to show.
_KEPT = {"fit": ("my_w", "my_b", "plane"), "derivation": ("my_w", "my_b", "numbers", "why")}


def _step(name: str, page: str, needs: Value | None = None, /, **given: Any) -> Step:
    """`given` are the view's settings, and the step's other fields."""
    fields = {key: given.pop(key) for key in ("action", "experiment", "marks", "question") if key in given}
    caption = in_each_language(f"lecture.{name}")
    return Step(page, caption, given, name=name, needs=needs, keeps=_KEPT.get(page, ()), **fields)


def _options(*options: str, right: int | None = None) -> Question:
    """Formulas, or keys of the table `lecture.option`."""
    texts = [each if each.startswith("$") else in_each_language(f"lecture.option.{each}") for each in options]
    return Question(texts, right)


def _vote(vote: Step, outcome: Step, right: int) -> Iterator[Step]:
    """The outcome shows the same options, with the right one marked."""
    assert vote.question
    yield vote
    settings = {**outcome.settings, "answer": right}
    yield replace(outcome, settings=settings, question=replace(vote.question, right=right), marks=vote.marks)


def _first_look() -> Iterator[Step]:
    yield _step("predict", "fit", _has_best_line, best=0, guess=1, alone=1)
    yield _step("place", "fit", _has_best_line, best=0, guess=1, alone=1, mine=1)
    yield _step("beat_that", "fit", _has_best_line, guess=1, alone=1, mine=1)
    yield _step("line_is_point", "fit", _has_best_line, mine=1, formulas=0)
    yield _step("bowl", "fit", _has_best_line, mine=1, formulas=0, side="bowl", action="turn")


def _derive(first: str, last: str) -> Step:
    return Step("derivation", "", {"line": first}, through=last, name="line", keeps=_KEPT["derivation"])


def _ask(name: str, line: str, *options: str, right: int) -> Step:
    return _step(f"ask_{name}", "derivation", line=line, question=_options(*options, right=right))


def _closed_form() -> Iterator[Step]:
    yield _derive("data", "squared_error")
    yield _ask("squares", "squared_error", "$2$", "$4$", "$8$", "$10$", right=4)
    yield _derive("loss_of_line", "dw_chain")
    yield _ask("inner", "dw_chain", "$-1$", "$-x_i$", "$-w$", "$y_i - x_i$", right=2)
    yield _derive("dw_inner", "db_split")
    yield _ask("sum_b", "db_split", "$b$", "$0$", "$mb$", "$b/m$", right=3)
    yield _derive("db", "b_means")
    yield _ask("shift", "b_means", "$0$", "$10$", "$10/m$", "$10m$", right=2)
    yield _derive("w_zero", "w_bracket")
    yield _ask("spread", "w_bracket", "equal_x", "equal_y", "on_a_line", "never", right=1)
    yield _derive("w_divide", "w")


def _by_hand() -> Iterator[Step]:
    yield _step("by_hand", "fit", _fits_a_blackboard, best=0, side="table", totals=0)
    yield _step("totals", "fit", _fits_a_blackboard, side="table")
    for vote, drag, needs, options, right in (
        ("vote_middle", "lift_middle", _has_middle_point, ("only_w", "only_b", "both", "neither"), 2),
        ("vote_last", "drop_last", _has_best_line, ("w_rises", "w_stays", "w_falls"), 3),
    ):
        suited = _fits_a_blackboard & needs
        asking = _step(vote, "fit", suited, experiment="free", marks=drag, question=_options(*options))
        yield from _vote(asking, _step(drag, "fit", suited, experiment=drag), right)


def _minimum() -> Iterator[Step]:
    can_drag = _has_best_line & (sums.m <= MAX_DRAGGED_POINTS)
    yield _step("why_minimum", "convexity", _has_best_line)
    yield _derive("det_start", "det_merge")
    yield _ask("cross", "det_merge", "$0$", r"$\bar x^2$", r"$m\bar x^2$", r"$\sum x_i^2$", right=3)
    yield _derive("cross_total", "convex")
    yield _step("make_negative", "convexity", can_drag, experiment="free")
    yield _step("squeeze", "convexity", can_drag, experiment="squeeze")
    yield _step("penalty", "convexity", x="2,2,2,2,2", y="1,4,5,4,6", ridge=10)
    yield _step("saddle", "convexity", free=1)


def _descent() -> Iterator[Step]:
    for step in range(3):
        yield _step(f"step_{step}", "descent", sums.m > 0, step=step, ahead=0)
    yield _step("play", "descent", sums.m > 0, step=2, action="run")
    fates = _options("straight", "zigzag", "diverges")
    for pace, right in (("below", 2), ("above", 3)):
        asking = _step(f"vote_{pace}", "descent", _shows_a_zigzag, pace=pace, ahead=0, question=fates)
        outcome = _step(f"rate_{pace}", "descent", _shows_a_zigzag, pace=pace, action="run")
        yield from _vote(asking, outcome, right)
    yield _step("centre", "descent", _shows_a_zigzag, scaling="centred", action="run")


def _matrix() -> Iterator[Step]:
    yield _step("stack", "matrix", source="four")
    yield _step("ones", "matrix", source="four", ones=1)
    yield _step("gradients", "matrix", source="four", ones=1, part="gradient")
    yield _step("normal_equations", "matrix", source="four", ones=1, part="solve")
    for stage in ("hidden", "asked", "shown", "fitted"):
        yield _step(f"fifth_{stage}", "matrix", source="four", ones=1, part="test", fifth=stage)


def _curves() -> Iterator[Step]:
    yield _step("growth", "log_linear")
    yield _step("straighten", "log_linear", logs=1)


def _homework() -> Iterator[Step]:
    yield _step("exercise", "practice")
    yield _step("worksheet", "practice", worksheet=1)
    yield _step("homework", "practice", action="share")


LECTURE = Lesson(
    [
        *_first_look(),
        *_closed_form(),
        *_by_hand(),
        *_minimum(),
        *_descent(),
        *_matrix(),
        *_curves(),
        *_homework(),
    ],
    in_each_language("lecture.title"),
)
