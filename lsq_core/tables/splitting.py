"""From text to cells: which separator is meant, and where it cuts."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from lsq_core.errors import InputError
from lsq_core.exact import tidy
from lsq_core.tables.cells import is_value
from lsq_core.tables.grid import MAX_CELLS, MAX_SERIES, Grid, Row, check_limit, collect, spread
from lsq_core.tables.header import is_prose, names_in

_DELIMITERS = ("\t", ";", ";；", "|", ",", "，", ",，、")  # by preference; any of the characters separates
_TOKEN = r'"[^"]*"(?!\S)|[^ \t\u3000]+(?: [(\[（][^\d\s()]\S*)?'  # "t (s)" is one name
_SPACED = {
    " aligned": re.compile(r"\S+(?: \S+)*"),
    " single": re.compile(_TOKEN),
    " with times": re.compile(rf"\d+[-/.]\d+[-/.]\d+ \d\d?:\S+|{_TOKEN}"),
    " with labels": re.compile(rf"[^\W\d]\S*+(?: [^-+.\d\s]\S*+){{1,8}}+(?=\s+[-+.]?\d)|{_TOKEN}"),
    " of any kind": re.compile(r"\S+"),
}
_FUSED = re.compile(r"(?=\D*\d)[\d\s.,;|、+-]+")
_DECORATION = re.compile(r"\s*+(?:```\w*|sep=.|[#|+:\s]*+[-=]{3}[-=|+:,;\s]*+)\s*")
_COMMENT = re.compile(r"\s*(?:#+(?! of\b)|//|%|[A-Z]\w+:(?= \D))(?: +|(?<=#)(?=[a-z\d]))")
_POINT = re.compile(r"[(（\[]([^()（）\[\],，;；]+[,，;；][^()（）\[\]]+)[)）\]]")
_BETWEEN = r"[\s,，、;；.。{}\]]|\[(?=\s*[(\[])"
_POINTS = re.compile(rf"\s*+(?:\w{{1,8}} ?[=:：])?(?:{_BETWEEN}|{_POINT.pattern})++")
_LISTED = re.compile(
    r"\s*([^\W\d][^=:：,;<\t]{0,40}?)(?: *(?:[=:：]|<-)\s*(?:[a-zA-Z][\w.]*(?=\())?[\[({]*"
    r"| +(?=[^,，、 ]+[,，、]))([-+−.]?\d.*)"
)
_AROUND_VALUES = re.compile(r"[\])](?:\.[a-zA-Z]|, *[a-z]\w* ?=).*|[\[\]]")  # such as ).reshape(-1, 1)


def split(text: str) -> Grid:
    """The cells of delimited or aligned text, of a list of points, or of lines like "x = 1, 2, 3".

    >>> [row.cells for row in split("x;y\\n1,5;2").rows]
    [('x', 'y'), ('1,5', '2')]
    """
    are_points = bool(_POINTS.fullmatch(text))
    lines = [point[1] for point in _POINT.finditer(text)] if are_points else text.split("\n")
    for i in {*range(len(lines))[:100], *range(len(lines))[-5:]}:
        lines[i] = "" if _DECORATION.fullmatch(lines[i]) else lines[i]
    filled = [n for n, line in enumerate(lines, start=1) if line.strip()]
    listed = {n: match for n in filled[:MAX_SERIES] if (match := _LISTED.fullmatch(lines[n - 1]))}
    listed = listed if len(listed) > 1 and listed.keys() >= set(filled[1:]) else {}
    for n, match in listed.items():
        lines[n - 1] = _AROUND_VALUES.sub("", match[2]).rstrip(")};；。 ")
    comments = {n: lines[n - 1] for n in filled if lines[n - 1][0] in "#%/" or n < 100}
    comments = {n: line for n, line in comments.items() if _COMMENT.match(line)}
    for n in comments:
        lines[n - 1] = ""

    for n, after in pairwise(filled[:6]):
        if _lacks_first_cell(lines[n - 1], lines[after - 1]):
            lines[n - 1] = '""  ' + lines[n - 1]

    sample = [lines[n - 1][:1000] for n in spread(filled) if n not in comments]
    used = set("".join(sample))
    present = [delimiter for delimiter in _DELIMITERS if set(delimiter[1:] or delimiter) & used]
    present += _SPACED if any(map(str.isspace, used)) else [" single"]
    separator = max(present, key=lambda separator: _score(sample, separator))
    check_limit(0 if separator in _SPACED else text.count(separator[0]), MAX_CELLS, "cells")
    grid = collect(_rows(lines, separator), separator[0])._replace(by_hand=are_points)
    if listed:
        return grid._replace(rows=[Row(n, (listed[n][1], *c) if n in listed else c) for n, c in grid.rows])
    notes = {n: Row(n, (line,)) for n, line in comments.items()}
    # A comment is the names only if it stands right above the values and lines up with them.
    below = {row.number: row for row in grid.rows[:1000] if comments and row.has_two_values()}
    first = min(below, default=0)
    for n, after in pairwise(filled[:1000]):
        if n in comments and after in below and (after == first or comments[n][0].isalpha()):
            for way in (separator, " single" if separator in _SPACED else separator):
                names = next(_rows([_COMMENT.sub("", comments[n], count=1)], way)).cells
                if len(names) == len(below[after].cells) and names_in(names) and not is_prose(names):
                    notes[n] = Row(n, names)
    return grid._replace(rows=sorted([*grid.rows, *notes.values()])) if notes else grid


def _lacks_first_cell(line: str, below: str) -> bool:
    """pandas and R print a table flush right, with nothing above the row names."""
    is_flush = len(line.rstrip()) == len(below.rstrip()) or not (line + below).isascii()
    first = re.match(r" *\S+ ", below)
    return bool(first and is_flush and line[: first.end()].isspace() and not re.search("[,;|\t，]", line))


def _score(lines: list[str], separator: str) -> float:
    """How well a separator cuts lines into rows of one length, with whole values in them."""
    rows = [next(_rows([line], separator)).cells for line in lines]
    marks = [min(sum(map(is_value, cells[:40])), 2.0) * (len(cells) > 1) for cells in rows]
    for i, cells in enumerate(rows):
        if any(_FUSED.fullmatch(tidy(cell)) and not is_value(cell) for cell in cells[:40]):
            marks[i] /= 10  # "2;3" is what a wrong separator leaves
        elif separator[0] in ", " and re.search(r"\d \d", "\n".join(cells)):
            marks[i] *= 0.95  # in "1,234 567,890" it is likelier the space that separates
    widths = [len(cells) if mark else 0 for cells, mark in zip(rows, marks, strict=True)]
    if not any(widths):
        return 0
    width = Counter(filter(None, widths)).most_common(1)[0][0]
    has_header = widths[0] != width and len(rows[widths.index(width) - 1]) == width
    return sum(m if w == width else m / 2 for w, m in zip(widths, marks, strict=True)) * (1 + has_header / 10)


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator in _SPACED:
        for number, line in enumerate(lines, start=1):
            cells = _SPACED[separator].findall(line)
            yield Row(number, tuple([cell.strip('"') for cell in cells] if '"' in line else cells))
        return
    if separator == "|":
        lines = (line.strip()[1:-1] if re.fullmatch(r"\s*\|.*\|\s*", line) else line for line in lines)
    if len(separator) > 1:
        lines = (re.sub(f"[{separator}]", separator[0], line) for line in lines)
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator[0], skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            # A cell may hold line breaks, but lines of numbers in it mean that its quote was never closed.
            inner = [part for c in cells for part in c.split("\n")[1:]] if reader.line_num > number else ()
            if inner and max(sum(map(is_value, s.split(separator[0]))) for s in inner) >= min(2, len(cells)):
                raise InputError("table.open_quote", {"row": number})
            yield Row(number, tuple(cells))
            number = reader.line_num + 1
    except csv.Error:
        raise InputError("table.long_cell", {"row": number}) from None
