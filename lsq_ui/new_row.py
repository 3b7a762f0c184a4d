"""A new sample to predict, typed by the reader, and a warning where the data cannot vouch for the answer."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from operator import and_, or_

import lsq_ui as ui
from lsq_core import Dependency, LinearFit
from lsq_core import notation as n
from lsq_core.exact import Column
from lsq_ui import settings, t
from lsq_ui.boards.functions import shortened

Ranges = Sequence[tuple[Fraction, Fraction]]
MOST_UNFOLDED = 5
NAME_END = 8
"""A long name keeps this many characters at each end: columns made from one attribute differ at the last."""
ROUNDING = Fraction(1, 10**12)


def range_of(column: Column) -> tuple[Fraction, Fraction]:
    integers = column.integers if column.shifts is None else column.numerators()
    return column.at(int(integers.argmin())), column.at(int(integers.argmax()))


def _prediction(value: ui.Value, letter: n.Expr) -> ui.Part:
    return ui.Readout("prediction", value, ui.Inline(n.Call(n.f, (letter,))))


def for_line(line: ui.Line) -> ui.Part:
    """On the plotted feature, following the hand."""
    at = settings.predict
    below, above = (ui.total(ui.where(side, 1, 0)) for side in (ui.x <= at, ui.x >= at))
    value = line.w * at + line.b
    return ui.Bar(
        ui.Field(at, t("new_row.at")),
        ui.Bar(_prediction(value, n.x), when=value.defined),
        ui.Span(t("new_row.outside"), style="bad", when=value.defined & (below * above == 0)),
    )


def _breaks(found: Dependency, row: Sequence[ui.Setting]) -> ui.Value:
    terms = [shortened(weight) * x for weight, x in zip(found.weights, row, strict=True) if weight]
    terms += [shortened(found.constant), -row[found.column]]
    return abs(sum(terms[1:], terms[0])) > ROUNDING * sum(map(abs, terms))


def for_fit(fit: LinearFit, ranges: Ranges, names: Sequence[str]) -> ui.Part:
    """A box per feature. `names` are their headings."""
    row = settings.new_row[: len(fit.w)]
    short = [
        name if len(name) <= 2 * NAME_END + 1 else f"{name[:NAME_END]}…{name[-NAME_END:]}" for name in names
    ]
    complete = reduce(and_, (x.defined for x in row))
    value = sum((shortened(w) * x for w, x in zip(fit.w, row, strict=True)), shortened(fit.b))
    outside = [(x < low) | (x > high) for x, (low, high) in zip(row, ranges, strict=True)]
    culprit = ui.first(enumerate(outside))
    warnings = [
        ui.Span(t("new_row.beyond"), name=name, low=low, high=high, style="bad", when=culprit == j)
        for j, (name, (low, high)) in enumerate(zip(short, ranges, strict=False))
    ]
    if fit.dependent:
        broken = reduce(or_, (_breaks(found, row) for found in fit.dependent))
        warnings.append(ui.Span(t("new_row.undetermined"), style="bad", when=broken))
    boxes = [ui.Field(x, name, written=label) for x, name, label in zip(row, names, short, strict=False)]
    answer = ui.Bar(_prediction(value, n.Symbol("x", bold=True)), *warnings, when=complete)
    if len(row) > MOST_UNFOLDED:
        return ui.Column(ui.Details(t("new_row.title"), ui.Bar(*boxes)), answer)
    return ui.Bar(ui.Span(t("new_row.title"), style="strong"), *boxes, answer)
