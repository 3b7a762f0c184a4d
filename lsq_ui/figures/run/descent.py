"""Gradient descent as live values: lsq_core's own step, rates and verdict, for any number of features."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import Any

import numpy as np

from lsq_core import batches as batching
from lsq_core import book, bowls, descent, rates, verdict
from lsq_core.linear import NormalEquations
from lsq_core.operations import Operations
from lsq_ui.boards.functions import as_float, first, larger, log10, rounded, smaller, sqrt
from lsq_ui.boards.values import Operand, Value, as_value, variable, where
from lsq_ui.figures.run.batches import Batches

LIVE = Operations(
    sqrt=sqrt,
    floor=math.floor,
    log10=log10,
    max=lambda one, other: larger(as_float(one), as_float(other)),
    min=lambda one, other: smaller(as_float(one), as_float(other)),
    where=where,
    decimal=lambda digits, exponent: Value("decimal", digits, exponent),
)

TRUSTED_DIGITS = 13
"""Of the largest number that went into a result. What lies beyond them is the rounding of floats."""


def iterated(start: Sequence[Operand], following: Callable[..., Sequence[Operand]], steps: Operand) -> Value:
    """A row of floats per step, each `following` from the last. It ends before one that is not finite."""
    names = [f"state {place}" for place in range(len(start))]
    return Value("iterated", steps, *start, *following(*map(variable, names)), binds=names)


def entry(rows: Value, step: Operand, place: int) -> Value:
    """Of the row at this step, or of the last one."""
    return Value("entry", rows, step, detail=str(place))


def without_noise(value: Value, size: Value) -> Value:
    """So that 0.3 − 0.1 − 0.2 reads 0. `size` is that of the numbers that the value came from."""
    place = math.floor(log10(larger(size, abs(value)))) + 1 - TRUSTED_DIGITS
    return as_value(LIVE.decimal(rounded(value / LIVE.decimal(1, place)), place)).otherwise(value)


def told_apart(value: Operand, other: Operand) -> Value:
    """Text for the value, with as many digits as it takes to differ from the other."""
    return Value("told_apart", value, other)


def _array(values: object) -> Any:
    return np.atleast_1d(np.array(values, dtype=object))


@dataclass(frozen=True, eq=False)
class Problem:
    """A loss to descend, and where to start. `start` and `minimum` have an entry per parameter, b last."""

    data: bowls.Centred
    scale: Value
    directions: Sequence[bowls.Direction]
    start: Sequence[Value]
    minimum: Sequence[Value]
    least_sse: Value

    @classmethod
    def of_sums(cls, sums: book.Sums, scale: Operand = 1, start: Sequence[Operand] = (0, 0)) -> Problem:
        """One feature, following the hand. The loss is `scale` times E."""
        data = bowls.Centred(*map(as_float, bowls.centred(sums)))
        nearest = bowls.nearest_minimum(sums, as_value(start[0]), as_value(start[1]), LIVE)
        directions = bowls.directions(data, as_float(scale), LIVE)
        least = as_float(book.loss(sums, *nearest))
        return cls(
            data, as_float(scale), directions, [*map(as_float, start)], [*map(as_float, nearest)], least
        )

    @classmethod
    def of_equations(cls, equations: NormalEquations, loss: str = "sse") -> Problem:
        """Any number of features, worked out now, from a start at zero. It may raise InputError."""
        scale, start = float(descent.loss_scale(loss, equations.m)), [Fraction(0)] * len(equations.xty)
        with np.errstate(all="ignore"):
            data, directions, nearest = descent.prepare(equations, scale, start)
        *minimum, least = map(as_float, descent.to_floats([*nearest, equations.sse(nearest)]))
        live = np.frompyfunc(as_float, 1, 1)
        return cls(
            bowls.Centred(*(live(field if len(start) == 2 else np.atleast_1d(field)) for field in data)),
            as_float(scale),
            [bowls.Direction(as_float(size), [*map(as_float, vector)]) for size, vector in directions],
            [*map(as_float, start)],
            minimum,
            least,
        )

    def unless(self, condition: Operand, other: Problem) -> Problem:
        """This problem, or the other while the condition holds. They have as many parameters."""
        either = np.frompyfunc(lambda own, others: where(condition, others, own), 2, 1)

        def chosen(own: object, others: object) -> Any:
            return either(np.array(own, dtype=object), np.array(others, dtype=object))

        pairs = zip(self.directions, other.directions, strict=True)
        return Problem(
            bowls.Centred(*map(chosen, self.data, other.data)),
            chosen(self.scale, other.scale),
            [bowls.Direction(*map(chosen, *pair)) for pair in pairs],
            [*chosen(self.start, other.start)],
            [*chosen(self.minimum, other.minimum)],
            chosen(self.least_sse, other.least_sse),
        )

    def sure_rate(self, batches: Batches) -> Value:
        """Below this no batch can overshoot. With batches off, it is `max_rate`."""
        sure = batching.sure_rate(
            self.directions, batches.longest, self.scale, self.data.m, batches.size, LIVE
        )
        return where(batches.on, sure, self.max_rate)

    @cached_property
    def max_rate(self) -> Value:
        return as_value(rates.max_rate(self.directions))

    @cached_property
    def best_rate(self) -> Value:
        return as_value(rates.best_rate(self.directions, LIVE))

    @cached_property
    def round_rates(self) -> dict[str, Value]:
        return rates.round_rates(self.max_rate, LIVE)

    def gradient(self, theta: Sequence[Value]) -> list[Value]:
        return self._apply(bowls.gradient, self.scale, theta[:-1], theta[-1])

    def height(self, theta: Sequence[Value], least: Operand) -> Value:
        return self._apply(bowls.height, self.scale, self.minimum[:-1], least, theta[:-1], theta[-1])[0]

    def allowances(self, rate: Value) -> list[Value]:
        share = verdict.rounding_share(rate, self.directions, LIVE)
        return self._apply(verdict.allowances, self.minimum[:-1], self.minimum[-1], share)

    def _apply(self, formula: Callable[..., Any], *arguments: object) -> list[Value]:
        """A formula of lsq_core. With several features every number is an array, since a Value takes none."""
        if len(self.start) == 2:
            return list(_array(formula(self.data, *(_array(each)[0] for each in arguments), mul)))
        result = formula(self.data, *map(_array, arguments), lambda one, other: _array(one.dot(other)))
        return list(np.hstack(result) if isinstance(result, tuple) else result)


class Run:
    """Descent at one rate, seen at one step. With no rate, it takes the safe one, as `lsq.descend` does.

    `step`, `theta`, `loss` and the rest are those of the current iterate. All are undefined with no samples.
    With `batches` on, `gradient` is that of the step's batch, and the loss is still that of all the samples.
    """

    def __init__(
        self, problem: Problem, rate: Operand, step: Operand, steps: Operand, batches: Batches | None = None
    ) -> None:
        steps = batches.affordable(steps) if batches else steps
        self.problem, self.steps, self.wanted_step = problem, as_value(steps), as_value(step)
        self.batches = batches
        self.sure_rate = problem.sure_rate(batches) if batches else problem.max_rate
        self.rate = as_float(rate).otherwise(rates.round_rates(self.sure_rate, LIVE)["safe"])
        self._least = problem.scale * problem.least_sse
        size = len(problem.start)

        def row(theta: Sequence[Value], reach: Sequence[Value], count: Operand) -> list[Operand]:
            """run/trail.js reads the first four by their places."""
            return [problem.height(theta, problem.least_sse), problem.height(theta, 0), *theta, *reach, count]

        def following(*state: Value) -> list[Operand]:
            theta = self._after(state[2 : 2 + size], state[-1])
            reach = [larger(*pair) for pair in zip(state[2 + size : -1], map(abs, theta), strict=True)]
            return row(theta, reach, state[-1] + as_float(1))

        self.rows = iterated(row(problem.start, [*map(abs, problem.start)], 0), following, steps)
        self.step = Value("reached", self.rows, step)
        self.loss, self.gap = entry(self.rows, step, 0), entry(self.rows, step, 1)
        self.theta, self.reach = self._parameters(step)
        self.at_end = Value("reached", self.rows, self.step + 1) == self.step
        self.overflowed = self.at_end & (self.step < steps)

        self._allowances = problem.allowances(self.rate)
        self.converged = self._converged_at(step)
        self.swing: Value = verdict.swing(self.theta, problem.minimum, self.rate, problem.directions, LIVE)
        self.status = first(verdict.statuses(self.converged, self.swing))
        self.lucky: Value = verdict.lucky(self.converged, self.swing, self.rate, problem.directions)
        if batches:
            settled, losses = (
                self._first(self._settles_at).defined,
                (entry(self.rows, 0, 0), self.loss, self._least),
            )
            noisy = batching.statuses(
                self.converged, settled, losses, self.rate, self.sure_rate, problem.max_rate
            )
            self.status = where(batches.on, first(noisy), self.status)
            self.lucky = ~batches.on & self.lucky

    def _gradient(self, theta: Sequence[Value], step: Operand) -> list[Value]:
        whole = self.problem.gradient(theta)
        if not self.batches:
            return whole
        pairs = zip(self.batches.gradient(self.problem.scale, theta, step), whole, strict=True)
        return [where(self.batches.on, *pair) for pair in pairs]

    def _after(self, theta: Sequence[Value], step: Operand) -> list[Value]:
        pairs = zip(theta, self._gradient(theta, step), strict=True)
        return [book.update(value, self.rate, slope) for value, slope in pairs]

    @cached_property
    def gradient(self) -> list[Value]:
        """What the next step goes against."""
        return self._gradient(self.theta, self.step)

    @cached_property
    def following(self) -> list[Value]:
        """The next `theta`."""
        return self._after(self.theta, self.step)

    def _parameters(self, step: Operand) -> tuple[list[Value], list[Value]]:
        size = len(self.problem.start)
        entries = [entry(self.rows, step, 2 + place) for place in range(2 * size)]
        return entries[:size], entries[size:]

    def _converged_at(self, step: Operand) -> Value:
        theta, reach = self._parameters(step)
        agrees = as_value(verdict.converged(theta, self.problem.minimum, reach, self._allowances, LIVE))
        if not self.batches:
            return agrees
        return agrees & where(
            self.batches.on, batching.is_noiseless(self._least, entry(self.rows, 0, 0)), True
        )

    def _settles_at(self, step: Operand) -> Value:
        problem, (theta, _) = self.problem, self._parameters(step)
        lost = batching.lost_in_noise(
            theta, step, problem.start, problem.minimum, self.rate, problem.directions, LIVE
        )
        return as_value(batching.settles(lost, entry(self.rows, step, 0), self._least))

    @cached_property
    def every_digit(self) -> Value:
        """Whether it has converged in every digit shown, and not just as far as floats allow."""
        no_room = [0] * len(self.theta)
        return as_value(verdict.converged(self.theta, self.problem.minimum, self.reach, no_room, LIVE))

    @cached_property
    def arrival(self) -> Value:
        """The first step at which it had converged, or undefined if it has not yet."""
        return self._first(self._converged_at)

    def _first(self, holds_at: Callable[[Value], Value]) -> Value:
        def search(step: Value) -> list[Value]:
            return [where(holds_at(step), None, step + 1)]

        last_tried = Value("reached", iterated([0], search, self.steps + 1), self.step + 1)
        return where(last_tried <= self.step, last_tried)

    @cached_property
    def shown(self) -> list[Value]:
        """`theta` as a reader should see it. On arrival each has its target's last digit: 0.9996 is 1."""
        return [
            where(
                self.converged,
                rounded(value, Value("exact", verdict.last_digit(target, reach, LIVE))),
                without_noise(value, reach),
            )
            for value, target, reach in zip(self.theta, self.problem.minimum, self.reach, strict=True)
        ]

    @cached_property
    def gliding(self) -> list[Value]:
        """`theta` for a picture: while the run plays, part of the way to the next iterate."""
        pairs = zip(self.theta, self._parameters(self.step + 1)[0], strict=True)
        return [now + Value("part_of_step") * (following - now) for now, following in pairs]

    @cached_property
    def shown_loss(self) -> Value:
        return where(self.loss < entry(self.rows, 0, 0) / 10 ** (2 * TRUSTED_DIGITS), 0, self.loss)

    @cached_property
    def slopes(self) -> list[Value]:
        """The gradient at `theta`, without noise."""
        opening = (self.problem.gradient(self._parameters(step)[0]) for step in (0, 1))
        return [
            without_noise(slope, larger(abs(at_start), abs(after)))
            for slope, at_start, after in zip(self.gradient, *opening, strict=True)
        ]

    def track(self, kind: str = "mine", when: Operand = True) -> dict[str, object]:
        """What run/trail.js draws."""
        return {"rows": self.rows, "step": self.wanted_step, "kind": kind, "when": as_value(when)}
