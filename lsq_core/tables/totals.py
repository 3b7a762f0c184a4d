"""Rows that sum up the others. It takes both a label and the arithmetic to tell one from a sample."""

import re
from collections import Counter
from itertools import chain, filterfalse

import numpy as np

from lsq_core.tables.cells import PLAIN, is_value, size
from lsq_core.tables.column import Column
from lsq_core.tables.grid import shorten
from lsq_core.tables.options import question
from lsq_core.tables.samples import Variable

SUMMARY = re.compile(
    r"\W*(?:(?P<sum>(?:.* |sub-?)?total(?:e|s| .*)?|sums?|summe|suma|(?:ins)?gesamt|итого|всего|합계|[Σ∑]"
    r"|overall|world|all|(?:.*[合总總共小累])? *[计計]|总[和数]|求和|汇总|全[国國省市球体部]|世界)"
    r"|(?P<mean>(?:class |overall )?(?:mean|average|avg)|mittelwert|moyenne|.{0,3}平均[值値数分]?|均值)"
    r"|(?P<other>median|min(?:imum)?|max(?:imum)?|std|stdev|sd|count|中位数|标准差|最[大小高低][值分]))"
    r"(?: ?[(（].*[)）])?\W*",
    re.IGNORECASE,
)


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
    if not places and counts.min() > 3:  # fewer rows add up by chance: 1 + 2 = 3
        is_sum = np.abs(2 * values - sums.filled(0)) < 1e-3 * np.abs(sums.filled(0))
        adds_up = is_sum.all(1) | (is_sum & (counts > 4) & (others.min(0) > 0)).any(1)
        adds_up[-1] |= (np.abs(values[-1] - mean) < deviation / 50).all()
        open_rows = (i for i in np.flatnonzero(adds_up).tolist() if rows[i].number not in kept)
        code, places = "adds_up", [i for i in open_rows if not all(is_value(c[i]) for c in columns)][:1]
    if numbers := [rows[i].number for i in places]:
        drop, keep = {"drop": [*options.drop, *numbers]}, {"keep": [*options.keep, *numbers]}
        where = {"row": numbers[0], "value": shorten(", ".join(rows[places[0]].cells))}
        raise question(code, where, drop=drop, keep=keep)
    return totals
