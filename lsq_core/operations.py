"""What a formula needs beyond + − × ÷. It takes these as an argument, so that symbols can bring their own."""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

from lsq_core.book import Value

TINY = sys.float_info.min
"""Stands in for zero where zero cannot be divided by, or has no logarithm."""


class Operations(NamedTuple):
    sqrt: Callable[[Value], Value]
    floor: Callable[[Value], Value]
    log10: Callable[[Value], Value]
    max: Callable[[Value, Value], Value]
    min: Callable[[Value, Value], Value]
    where: Callable[[Value, Value, Value], Value]  # a condition, the value if it holds, the value if not
    decimal: Callable[[Value, Value], Value]  # whole n and e: n × 10ᵉ, rounded once


NUMBERS = Operations(
    sqrt=math.sqrt,
    floor=math.floor,
    log10=math.log10,
    max=max,
    min=min,
    where=lambda condition, then, otherwise: then if condition else otherwise,
    decimal=lambda digits, exponent: float(f"{digits}e{exponent}"),
)
