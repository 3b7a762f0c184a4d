"""Drag challenges: reach a given best line by moving one sample."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from lsq_core import notation as n
from lsq_core.exact import Values, read_samples
from lsq_core.practice.parts import Exercise, Field, Finding, Marking, Numbers
from lsq_core.practice.rounding import roundings
from lsq_core.practice.working import (
    NoteWriter,
    best_line,
    have_denominator,
    integers,
    mean,
    number,
    with_numbers,
    with_whole_mean,
)
from lsq_core.seeded import Draws

write = NoteWriter("drag")
LOWEST, HIGHEST = 0, 9
"""The labels of every challenge, and of its solution, stay within these."""

_SYMBOLS = {"w": n.w, "b": n.b, "sse": n.E}
_GOALS = {"flat": ("w",), "slope": ("w",), "lift": ("w", "b"), "origin": ("b",), "perfect": ("sse",)}
_DY, _DW, _DB = (n.Symbol("Δ") * letter for letter in (n.y, n.w, n.b))
_X_K = n.Symbol("x", "k")
_CHANGE_IN_W = n.Eq(_DW, (_X_K - n.x_bar) / n.S_xx * _DY)
_CHANGE_IN_B = n.Eq(_DB, n.Group(1 / n.m - n.x_bar * (_X_K - n.x_bar) / n.S_xx) * _DY)
_S_XX_DEFINITION = n.Eq(n.S_xx, n.Sum((n.x_i - n.x_bar) ** 2))
_SAMPLES = 5


def candidates(draws: Draws) -> Iterator[Exercise]:
    """The solved samples are chosen first and one is then moved away, so a solution always exists."""
    goal = draws.choice(tuple(_GOALS))
    while True:
        x, solved = with_whole_mean(draws, _SAMPLES, 0, 6), integers(draws, _SAMPLES, LOWEST, HIGHEST)
        if goal == "perfect":
            slope = draws.choice((-2, -1, 1, 2))
            solved = [solved[0] + slope * (value - x[0]) for value in x]
        k = draws.integer(0, _SAMPLES - 1)
        y = [*solved[:k], draws.integer(LOWEST, HIGHEST), *solved[k + 1 :]]
        if abs(y[k] - solved[k]) < 2 or not LOWEST <= solved[-1] <= HIGHEST:
            continue
        w, b, _ = best_line(x, solved)
        reached = {
            "flat": w == 0,
            "slope": w != 0 and have_denominator(2, w),
            "lift": x[k] == mean(x) and w != 0 and have_denominator(10, w, b),
            "origin": b == 0 and w != 0,
            "perfect": True,
        }[goal]
        if reached and (goal == "lift" or x[k] != mean(x)) and have_denominator(100, *best_line(x, y)[:2]):
            task = _exercise(goal, x, y, k, solved)
            if not _reaches_goal(task.fields, _w_b_and_loss(x, y)):
                yield task


def _w_b_and_loss(x: Numbers, y: Numbers) -> dict[str, Fraction]:
    return dict(zip(_SYMBOLS, best_line(x, y), strict=True))


def _reaches_goal(fields: Sequence[Field], outcome: Mapping[str, Fraction]) -> bool:
    return all(outcome[field.name] == field.answer for field in fields)


def _as_equations(outcome: Mapping[str, Fraction], names: Sequence[str]) -> n.Expr:
    return n.Listing(tuple(n.Eq(_SYMBOLS[name], number(outcome[name])) for name in names), brackets="")


def _exercise(goal: str, x: list[int], y: list[int], k: int, solved: list[int]) -> Exercise:
    before, after = _w_b_and_loss(x, y), _w_b_and_loss(x, solved)
    x_bar = mean(x)
    spread = sum((value - x_bar) ** 2 for value in x)
    changing, rule = ("w", _CHANGE_IN_W) if goal in ("flat", "slope") else ("b", _CHANGE_IN_B)
    known: dict[n.Expr, Fraction | int] = {n.m: len(x), n.x_bar: x_bar, n.S_xx: spread, _X_K: x[k]}
    needed = after[changing] - before[changing]
    start, end = (n.Listing((number(x[k]), number(labels[k]))) for labels in (y, solved))
    if goal == "perfect":
        hints = [write.note("hints.collinear"), write.note("hints.odd_one")]
        working = [write.note("solution.collinear", _as_equations(after, ("w", "b")))]
    else:
        hints = [
            write.note(f"hints.{'lever' if changing == 'w' else goal}"),
            write.note("hints.rule", rule, x=_X_K, spread=_S_XX_DEFINITION),
        ]
        working = [
            write.note(
                "solution.now", _as_equations(before, ("w", "b")), change=n.Eq(rule.sides[0], number(needed))
            ),
            write.note(
                "solution.rule",
                rule,
                n.Eq(number(needed), with_numbers(rule.sides[1], known)),
                n.Eq(_DY, solved[k] - y[k]),
                x=n.Eq(_X_K, x[k]),
                spread=_S_XX_DEFINITION,
            ),
        ]
    return Exercise(
        "drag",
        write.note(f"question.{goal}", **{name: _as_equations(after, [name]) for name in _GOALS[goal]}),
        fields=[Field(name, after[name], _SYMBOLS[name]) for name in _GOALS[goal]],
        mistakes=[],
        hints=[*hints, write.note("hints.sample", start=start)],
        solution=[*working, write.note("solution.move", start=start, end=end)],
        x=[x],
        y=y,
        setup={"sample": Fraction(k), "y": Fraction(solved[k])},
    )


def mark_move(task: Exercise, x: Values, y: Values) -> Marking:
    """Mark the samples as the reader left them. Any move of one sample that reaches the goal is right."""
    (feature,), labels = read_samples(x, y, one_feature=True)
    why = _reason_missed(task, feature.fractions(), labels.fractions())
    findings = [Finding((), write.note(f"mistakes.{why}"))] if why else []
    return Marking({field.name: "wrong" if why else "right" for field in task.fields}, findings)


def _reason_missed(task: Exercise, x: list[Fraction], y: list[Fraction]) -> str | None:
    if len(x) != len(task.y):
        return "count"
    moved = [k for k in range(len(x)) if x[k] != task.x[0][k] or y[k] != task.y[k]]
    if len(moved) != 1:
        return "several" if moved else "unmoved"
    before, after = _w_b_and_loss(task.x[0], task.y), _w_b_and_loss(x, y)
    if _reaches_goal(task.fields, after):
        return None
    goal = task.fields[-1]
    assert isinstance(goal.answer, Fraction)
    if len(task.fields) > 1 and after["w"] != before["w"]:
        return "tilted"
    (k,) = moved
    if goal.name == "sse":
        return "not_collinear" if k == task.setup["sample"] else "other_sample"
    progress = (after[goal.name] - before[goal.name]) / (goal.answer - before[goal.name])
    is_vertical = x[k] == task.x[0][k]
    if progress == 0:
        return "no_effect" if is_vertical else "unchanged"
    # w and b are linear in a label, so progress tells the exact height, which may have been rounded.
    if is_vertical and y[k] in roundings(task.y[k] + (y[k] - task.y[k]) / progress):
        return None
    return "wrong_way" if progress < 0 else "short" if progress < 1 else "past"
