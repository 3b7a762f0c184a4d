"""Rows that sum up the others. It takes both a label and the arithmetic to tell one from a sample."""

import re
from collections import Counter
from itertools import chain, filterfalse

import numpy as np

from lsq_core.exact.column import Array
from lsq_core.tables.cells import PLAIN, is_value, size
from lsq_core.tables.column import Column
from lsq_core.tables.options import sample_or_not
from lsq_core.tables.samples import Variable

SUMMARY = re.compile(
    r"\W*(?:(?P<sum>(?:.* |sub-?)?total(?:e|s| .*)?|sums?|summe|suma|(?:ins)?gesamt|итого|всего|합계|[Σ∑]"
    r"|overall|world|all|(?:.*[合总總共小累])? *[计計]|总[和数]|求和|汇总|全[国國省市球体部]|世界"
    r"|(?-i:EU)[-_ ]?\d*|(?:european union|euro area)\b.*|oecd|满分|points possible)"
    r"|(?P<mean>(?:class |overall )?(?:mean|average|avg)|mittelwert|moyenne|.{0,3}平均[值値数分]?|均值)"
    r"|(?P<other>median|min(?:imum)?|max(?:imum)?|std|stdev|sd|count|中位数|标准差|最[大小高低][值分]))"
    r"(?: ?[(（].*[)）])?\W*",
    re.IGNORECASE,
)


_LEAST_SUMMED = 3  # fewer rows add up by chance: 1 + 2 = 3
_LONGEST_GROUP = 1000


def find_totals(table: list[Column], chosen: list[Variable]) -> set[int]:
    """The places of the totals, judged by the chosen columns. A row of nothing but numbers is none."""
    rows, options, kept = table[0].rows, table[0].options, set(table[0].options.keep)
    columns = [column.cells for column in table if column.kind == "text" or not column.place][:4]
    words = set(filterfalse(PLAIN.fullmatch, set(chain(*columns))))
    amounts = [variable.texts for variable in chosen if words and not variable.time]
    if not amounts:
        return set()
    named = {word: label for word in words if (label := SUMMARY.fullmatch(word[:80]))}
    found = {i: named[cell] for cells in columns if named for i, cell in enumerate(cells) if cell in named}
    labels = {i: found[i] for i in sorted(found) if rows[i].number not in kept}
    values = np.array([[size(t) if "/" in t else float(t or "nan") for t in texts] for texts in amounts]).T
    others = np.ma.masked_invalid(values)
    others[list(labels)] = np.ma.masked
    sums, mean, counts, deviation = others.sum(0), others.mean(0), others.count(0), others.std(0, ddof=1)
    median = [np.median(column.compressed()) if labels and column.count() else 0 for column in others.T]
    extremes = [others.min(0), others.max(0), median, deviation, counts]
    repeats, totals, doubtful = Counter(label[0] for label in labels.values()), set(), []
    for above, (i, label) in zip([-1, *labels], labels.items(), strict=False):
        summed = [sums, others[above + 1 : i].sum(0), mean]  # of all rows or of a group; a rate is averaged
        expected = summed if label["sum"] else [mean] if label["mean"] else extremes
        agrees = np.isclose(np.ma.vstack(expected).filled(np.nan), values[i], rtol=5e-3, atol=0)
        is_shown = agrees.any(0).all() and counts.min() > 1 and (agrees[:2].any() or not label["sum"])
        if repeats[label[0]] > 1 and not label["sum"]:  # "average" is a grade too
            continue
        # Max may be a person, even one who came top, unless another summary stands beside him.
        is_sure = (i - 1 in totals or (is_shown and i + 1 in labels)) if label["other"] else is_shown
        if is_sure or np.isnan(values[i]).any():
            totals.add(i)
        elif is_shown or not label["other"]:
            doubtful.append(i)
    code, places = "maybe_total", [i for i in doubtful if labels[i][0] == labels[doubtful[0]][0]]
    if not places and counts.min() > _LEAST_SUMMED:
        samples = np.setdiff1d(np.arange(len(rows)), list(labels))
        found_rows = samples[_adding_up(values[samples])].tolist()
        open_rows = (i for i in found_rows if rows[i].number not in kept)
        code, places = "adds_up", [i for i in open_rows if not all(is_value(c[i]) for c in columns)]
    if places:
        raise sample_or_not(code, [rows[i] for i in places], options)
    return totals


def _adding_up(values: Array) -> list[int]:
    """The rows that are the sum or the mean of the others, or the sum of a group of them."""
    counts, sums = np.isfinite(values).sum(0), np.nansum(values, 0)
    is_sum = np.abs(2 * values - sums) < 1e-3 * np.abs(sums)
    found = is_sum.all(1) | (is_sum & (counts > _LEAST_SUMMED + 1) & (np.nanmin(values, 0) > 0)).any(1)
    if len(sums) == 1:  # in one column alone, anything looser would hold by chance
        return list(np.flatnonzero(found))
    for end, rest in ((0, values[1:]), (-1, values[:-1])):
        own, parts = _rounding(values[end]), _rounding(rest[:100]).min(0)
        room = np.minimum(
            own + parts * np.sqrt(counts), np.abs(values[end]) / 20
        )  # the parts are rounded too
        found[end] |= (np.abs(2 * values[end] - sums) < room).all()
        # A mean shows that it was rounded by having more decimals than the rest.
        room = np.maximum(np.where(own < parts, own, 0), np.nanstd(values, 0, ddof=1) / 50)
        found[end] |= (np.abs(values[end] - np.nanmean(rest, 0)) < room).all()
    groups = _group_sums(values) or [len(values) - 1 - i for i in _group_sums(values[::-1])]
    return sorted({*np.flatnonzero(found).tolist(), *groups})


def _rounding(values: Array) -> Array:
    """Half a unit in the last digit that is not 0, of at most six decimals."""
    found = np.where(np.isnan(values), np.inf, 0.0)
    for place in 10.0 ** np.arange(-6, 10):
        units = values / place
        found[np.isclose(units, units.round(), rtol=1e-14, atol=0)] = place / 2
    return found


def _group_sums(values: Array) -> list[int]:
    """Rows that each sum up those since the last. It takes two, or a longer group, to rule out chance."""
    found, start = [], 0
    while True:
        group = np.nan_to_num(values[start : start + _LONGEST_GROUP])
        is_sum = (np.abs(2 * group - group.cumsum(0)) < 2e-3 * np.abs(group)).all(1)
        if not (later := np.flatnonzero(is_sum[2:]) + 2).size:
            break
        found.append(start + int(later[0]))
        start = found[-1] + 1
    return found if found[1:] or start > _LEAST_SUMMED else []
