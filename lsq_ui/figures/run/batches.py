"""The batches of a run with one feature, as live values. lsq_core.batches has the mathematics."""

import math
from collections.abc import Sequence

from lsq_core import batches
from lsq_ui.boards.functions import as_float, sums, x, y
from lsq_ui.boards.values import Operand, Value, as_value, where

MOST_DRAWN = 1_000_000
"""Samples over all the steps of a run, which the browser works through while the reader waits."""


class Batches:
    """Each step takes `size` samples. They are `on` unless that is undefined, or all the samples.

    `feature` is a formula in x, for a run on a rescaled one.
    """

    def __init__(self, size: Operand, seed: Operand, feature: Operand = x) -> None:
        self.size, self.seed = as_float(size), seed
        self.on = where(as_value(size) < sums.m, True, False)
        # The count is an input so that they are read again whenever a sample changes.
        self._samples = Value("samples", sums.m, feature, y, binds="xy")
        self.longest = Value("largest", self._samples, x * x, binds="xy")

    def affordable(self, steps: Operand) -> Value:
        """As many of these steps as stay within MOST_DRAWN."""
        return where(self.on & (self.size * steps > MOST_DRAWN), math.floor(MOST_DRAWN / self.size), steps)

    def gradient(self, scale: Value, theta: Sequence[Value], step: Operand) -> list[Value]:
        totals = Value("totals", self._at(step), *batches.pulls(x, y, theta[0], theta[1]), binds="xy")
        pulls = (Value("item", totals, detail=place) for place in "01")
        return [batches.slope(pull, scale, as_float(sums.m), self.size) for pull in pulls]

    def listed(self, step: Operand) -> Value:
        """Text such as "4, 1": the samples that this step takes, counted from 1."""
        return Value("listed", self._at(step))

    def _at(self, step: Operand) -> Value:
        return Value("batch", self._samples, self.size, self.seed, step)
