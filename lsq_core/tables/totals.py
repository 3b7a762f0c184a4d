"""Rows that sum up the others. It takes both a label and the arithmetic to tell one from a sample."""

import re
from collections import Counter
from itertools import filterfalse

import numpy as np

from lsq_core.tables.cells import PLAIN, is_value, size
from lsq_core.tables.column import Column
from lsq_core.tables.grid import shorten
from lsq_core.tables.options import question
from lsq_core.tables.samples import Variable

SUMMARY = re.compile(
    r"\W*(?:(?P<sum>(?:grand |sub-?)?total(?:e|s| .*)?|sums?|summe|suma|(?:ins)?gesamt|итого|всего|합계|[Σ∑]"
    r"|overall|world|all|[合总總共小累]? *[计計]|总[和数]|求和|汇总|全[国國省市球体部]|世界)"
    r"|(?P<mean>mean|average|avg|mittelwert|moyenne|平均[值値数分]?|均值)"
    r"|(?P<other>median|min(?:imum)?|max(?:imum)?|std|stdev|sd|count|中位数|标准差|最[大小高低][值分]))"
    r"(?: ?[(（].*[)）])?\W*",
    re.IGNORECASE,
)


def find_totals(table: list[Column], chosen: list[Variable]) -> set[int]:
    """The places of the totals, judged by the chosen columns. A row of nothing but numbers is none."""
    rows, options = table[0].rows, table[0].options
    columns = [column.cells for column in table if column.kind == "text" or not column.place][:4]
    words = {cell for cells in columns for cell in filterfalse(PLAIN.fullmatch, cells)}
    amounts = [variable for variable in chosen if not variable.time]
    if not words or not amounts:
        return set()
    kept, named = (
        set(options.keep),
        {cell: label for cell in words if (label := SUMMARY.fullmatch(cell[:80]))},
    )
    found = ((i, named[cell]) for cells in columns if named for i, cell in enumerate(cells) if cell in named)
    labels = dict(sorted({i: label for i, label in found if rows[i].number not in kept}.items()))
    values = np.array([[size(t) if "/" in t else float(t or "nan") for t in v.texts] for v in amounts]).T
    others = np.ma.masked_invalid(values)
    others[list(labels)] = np.ma.masked
    sums, mean, counts = others.sum(0), others.mean(0), others.count(0)
    extremes = (
        [others.min(0), others.max(0), np.ma.median(others, 0), others.std(0, ddof=1), counts]
        if labels
        else []
    )
    repeats = Counter(label[0] for label in labels.values())
    totals, doubtful = set(), []
    for above, (i, label) in zip([-1, *labels], labels.items(), strict=False):
        if label["sum"]:  # of all rows, or of those since the last total; and a rate in it is averaged
            expected = [sums, others[above + 1 : i].sum(0), mean]
        elif repeats[label[0]] > 1:  # "average" is a grade too
            continue
        else:
            expected = [mean] if label["mean"] else extremes
        agrees = np.isclose(np.ma.vstack(expected).filled(np.nan), values[i], rtol=5e-3, atol=0)
        is_shown = agrees.any(0).all() and counts.min() > 1 and (agrees[:2].any() or not label["sum"])
        is_in_summary = label["other"] and i - 1 in totals and not labels[i - 1]["other"]
        if is_shown or is_in_summary or np.isnan(values[i]).any():
            totals.add(i)
        elif not label["other"]:  # a Max who is not the maximum is a person
            doubtful.append(i)
    if len(totals) == 1 and labels[min(totals)]["other"] and not np.isnan(values[min(totals)]).any():
        doubtful.append(totals.pop())  # and one who is may have come top
    code, places = "maybe_total", [i for i in doubtful if labels[i][0] == labels[doubtful[0]][0]]
    if not places and counts.min() > 3:  # fewer rows add up by chance: 1 + 2 = 3
        matches = np.abs(2 * values - sums.filled(0)) < 1e-3 * np.abs(sums.filled(0))
        matches[-1] |= np.abs(values[-1] - mean) < others.std(0) / 50
        adding_up = (i for i in np.flatnonzero(matches.all(1)).tolist() if rows[i].number not in kept)
        code, places = "adds_up", [i for i in adding_up if not all(is_value(c[i]) for c in columns)][:1]
    if places:
        numbers = [rows[i].number for i in places]
        drop, keep = {"drop": [*options.drop, *numbers]}, {"keep": [*options.keep, *numbers]}
        where = {"row": numbers[0], "value": shorten(", ".join(rows[places[0]].cells))}
        raise question(code, where, drop=drop, keep=keep)
    return totals
