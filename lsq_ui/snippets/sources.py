"""The snippets for what a page shows, by library. Worker processes import this, so it needs no Streamlit."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from lsq_core import batches, book, bowls, descent, rates, snippets
from lsq_core.labels import Labels, english_labels
from lsq_core.linear import NormalEquations, sum_columns
from lsq_core.snippets import Snippet
from lsq_core.standardising import Scales, rescaled, standard_scales
from lsq_ui.boards.dataset import Dataset
from lsq_ui.catalogue import texts_in
from lsq_ui.figures.run.batches import MOST_DRAWN

Sources = dict[str, Snippet]


def labels_in(language: str) -> Labels:
    return {name: texts_in(language)(f"error.exports.label_{name}") for name in english_labels()}


def plotted(data: Dataset) -> Dataset:
    """The feature that the one-feature pages show, and y."""
    return Dataset((data.columns[data.shown], data.columns[-1]), ("", ""))


def fitted(data: Dataset, held: str | None) -> Dataset:
    """Without the samples that the setting `held` lists."""
    if not (numbers := set(re.findall(r"\d+", held or ""))):
        return data
    kept = (
        (cell for number, cell in enumerate(column, 1) if str(number) not in numbers)
        for column in (*data.x, data.y)
    )
    return replace(data, columns=tuple(map(",".join, kept)))


def samples_file(data: Dataset) -> str:
    return snippets.samples_file(data.exact_columns())


def closed_form(data: Dataset, language: str) -> Sources:
    return {"numpy": snippets.line(data.exact_columns(), labels_in(language))}


def normal_equations(data: Dataset, language: str, lam: Fraction) -> Sources:
    return {"numpy": snippets.linear(data.exact_columns(), labels_in(language), lam)}


def gradient(data: Dataset, language: str, theta: Sequence[Fraction]) -> Sources:
    given = data.exact_columns(), labels_in(language), theta
    return {"numpy": snippets.gradient(*given), "PyTorch": snippets.backward(*given)}


def matrix_step(data: Dataset, language: str, rate: Fraction | None, step: int, standardise: bool) -> Sources:
    columns = data.exact_columns()
    equations = sum_columns(columns[:-1], columns[-1])
    if standardise:
        equations = rescaled(equations, standard_scales(equations))
    run = descent.descend_on(equations, rate, step, "half_mse")
    scaling = "standardised" if standardise else "raw"
    return {
        "numpy": snippets.matrix_step(columns, labels_in(language), run.path[-1].tolist(), run.rate, scaling)
    }


class Walked(NamedTuple):
    """The Descent page's settings, under their names in the link."""

    step: int
    steps: int
    rate: Fraction | None
    pace: str
    loss: str
    scaling: str
    w0: Fraction
    b0: Fraction
    only_w: bool
    batch: int | None
    batch_seed: int


def line_step(data: Dataset, language: str, view: Walked) -> Sources:
    x, y = columns = data.exact_columns()
    equations = sum_columns([x], y, allow_for_rounding=False)
    (mean,), (deviation,) = standard_scales(equations)
    shift = Fraction(0) if view.scaling == "raw" else mean
    unit = deviation if view.scaling == "standardised" else Fraction(1)
    equations = rescaled(equations, Scales((shift,), (unit,)))
    step, drawn = min(view.step, view.steps), None
    if view.only_w:
        equations = _holding_b(equations, view.b0)
    elif view.batch and view.batch < data.m:
        step = min(step, MOST_DRAWN // view.batch)
        drawn = descent.Batches(
            x.floats(shift, unit), y.floats(), view.batch, batches.dealt(data.m, view.batch, view.batch_seed)
        )
    rate = view.rate
    if rate is None and view.pace != "safe":
        rate = rates.round_rates(descent.descend_on(equations, None, 0, view.loss).max_rate)[view.pace]
    run = descent.descend_on(equations, rate, step, view.loss, (view.w0, view.b0), drawn)
    rows = (
        next(islice(batches.dealt(data.m, drawn.size, view.batch_seed), len(run.path) - 1, None)).tolist()
        if drawn
        else []
    )
    source = snippets.line_step(
        columns,
        labels_in(language),
        run.path[-1].tolist(),
        run.rate,
        loss=view.loss,
        scaling=view.scaling,
        batch=rows,
        only_w=view.only_w,
    )
    return {"numpy": source}


def _holding_b(equations: NormalEquations, b: Fraction) -> NormalEquations:
    held = book.Sums(*map(Fraction, bowls.holding_b(equations.sums, b)))
    return NormalEquations(
        equations.m, ((held.xx, held.x), (held.x, held.m)), (held.xy, held.y), held.yy, True
    )
