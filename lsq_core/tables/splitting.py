"""From text to cells: which separator is meant, and where it cuts."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from lsq_core.errors import InputError
from lsq_core.tables.grid import MAX_SERIES, SPACES, Grid, Row, collect, spread, too_many_rows
from lsq_core.tables.kinds import WORD, is_value, kind
from lsq_core.tables.limits import MAX_TEXT_CELLS
from lsq_core.tables.numerals import tidy

_ANY_COMMA = ",，、"
_ALIGNED = "  "
_STAMPED = " :"  # spaces, except the one in "2025-03-04 10:30"
_SEPARATORS = ("\t", ";", ";；", "|", ",", "，", _ANY_COMMA, _ALIGNED, SPACES, _STAMPED)
"""In order of preference. Where there are several characters, any of them separates."""

_MOST_LINES = 2**21  # a spreadsheet may save a million empty rows below the data
_GLIMPSE = 1000
_GAP = re.compile(r"[ \u3000]*\t\s*|[ \u3000]{2,}")
_STAMP_OR_TOKEN = re.compile(r"\d+[-/.]\d+[-/.]\d+ \d\d?:\S+|\S+")
_TOKEN = re.compile(r'"([^"]*)"(?!\S)|([^ \t\u3000]+)')
_FUSED = re.compile(r"(?=.*\d)[\d\s.,;|、+-]+")
_SPACED = re.compile(r"\d \d")
_DECORATION = re.compile(r"\s*(?:```\w*|sep=.|[|+:\s]*[-=]{3}[-=|+:\s]*)\s*")
_POINT = re.compile(r"[(（\[]([^()（）\[\]]+)[)）\]]")
_BETWEEN_POINTS = re.compile(r"(?:\w{1,8} ?[=:：])?[\s,，、;；.。{}\[\]]*")
_LISTED = re.compile(r"\s*([^\W\d][^=:：,;\t]{0,40}?) *[=:：]\s*(?:np\.array|c)?[\[({]*(.*)")
_LABELLED = re.compile(r"\s*([^\W\d]\w{0,20}) +([^,，、 ]+[,，、].*)")


def split(text: str) -> Grid:
    """The cells of delimited or aligned text, of a list of points, or of lines like "x = 1, 2, 3".

    >>> [row.cells for row in split("x;y\\n1,5;2").rows]
    [['x', 'y'], ['1,5', '2']]
    """
    text = text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > _MOST_LINES:
        raise too_many_rows()
    lines = _points(text) or text.split("\n")
    for edge in (range(min(len(lines), 50)), range(max(len(lines) - 5, 0), len(lines))):
        for i in edge:
            if len(lines[i]) < _GLIMPSE and _DECORATION.fullmatch(lines[i]):
                lines[i] = ""
    labels = _take_labels(lines)
    separator = _choose(spread([line for line in lines if line.strip()]))
    if separator[0] != SPACES and text.count(separator[0]) > MAX_TEXT_CELLS:
        raise InputError("table.too_many_cells", {"limit": MAX_TEXT_CELLS})
    rows = _rows(lines, separator)
    if labels:
        rows = (Row(n, [labels[n], *cells] if n in labels else cells) for n, cells in rows)
    return collect(rows, separator[0])


def _points(text: str) -> list[str]:
    """One line per point of "(1, 2), (3, 4)"."""
    first = _POINT.search(text, 0, _GLIMPSE)
    if (
        not first
        or not re.search("[,，;；]", first[1])
        or not _BETWEEN_POINTS.fullmatch(text, 0, first.start())
    ):
        return []
    pieces = _POINT.split(text)
    return pieces[1::2] if _BETWEEN_POINTS.fullmatch("".join(pieces[::2])) else []


def _take_labels(lines: list[str]) -> dict[int, str]:
    """Cut the names off lines like "x = [1, 2, 3]", and return them by line number."""
    filled = [i for i, line in enumerate(lines[: 4 * MAX_SERIES]) if line.strip()]
    if len(lines) > 4 * MAX_SERIES or len(filled) < 2:
        return {}
    for pattern in (_LISTED, _LABELLED) if len(filled) == 2 else (_LISTED,):
        matches = {i: match for i in filled if (match := pattern.fullmatch(lines[i])) and match[2].strip()}
        if len(matches) >= 2 and all(i in matches for i in filled[1:]):
            for i, match in matches.items():
                lines[i] = match[2].rstrip("])};；。 ")
            return {i + 1: match[1] for i, match in matches.items()}
    return {}


def _choose(lines: list[str]) -> str:
    glimpses = [line[:_GLIMPSE] for line in lines]
    text = "".join(glimpses)
    spaced = {SPACES: True, _ALIGNED: _ALIGNED in text, _STAMPED: ":" in text}
    present = [s for s in _SEPARATORS if spaced.get(s, set(s) & set(text))]
    return max(present, key=lambda separator: _merit(glimpses, separator))


def _merit(lines: list[str], separator: str) -> float:
    """How well a separator cuts lines into rows of one length, with whole values in them."""
    rows = [next(_rows([line], separator)).cells for line in lines]
    marks = [_row_merit(cells, separator) for cells in rows]
    widths = Counter(len(cells) for cells, mark in zip(rows, marks, strict=True) if mark)
    if not widths:
        return 0
    width = widths.most_common(1)[0][0]
    total = sum(mark if len(cells) == width else mark / 2 for cells, mark in zip(rows, marks, strict=True))
    first = next(i for i, cells in enumerate(rows) if marks[i] and len(cells) == width)
    has_header = first > 0 and len(rows[first - 1]) == width
    return total * 1.1 if has_header else total


def _row_merit(cells: list[str], separator: str) -> float:
    kinds = [kind(cell) for cell in cells[:40]]
    fused = any(k == WORD and _FUSED.fullmatch(tidy(cell)) for k, cell in zip(kinds, cells, strict=False))
    values = min(sum(map(is_value, cells[:40])), 2)
    if len(cells) < 2:
        return 0
    if fused:  # "2;3" is what a wrong separator leaves
        return values / 10
    # In "1,234 567,890" it is likelier the space that separates.
    return values * 0.95 if separator[0] in ", " and any(map(_SPACED.search, cells)) else values


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == _ALIGNED:
        return (Row(n, _GAP.split(line.strip())) for n, line in enumerate(lines, start=1))
    if separator == SPACES:
        return (Row(n, _tokens(line)) for n, line in enumerate(lines, start=1))
    if separator == _STAMPED:
        return (Row(n, _STAMP_OR_TOKEN.findall(line)) for n, line in enumerate(lines, start=1))
    if separator == "|":
        lines = (line.strip()[1:-1] if re.fullmatch(r"\s*\|.*\|\s*", line) else line for line in lines)
    if len(separator) > 1:
        unify = str.maketrans(dict.fromkeys(separator, separator[0]))
        lines = (line.translate(unify) for line in lines)
    return _delimited(lines, separator[0])


def _tokens(line: str) -> list[str]:
    if line.isascii() and '"' not in line:
        return line.split()
    # A no-break space holds thousands together, unless it is all that separates.
    tokens = [quoted or bare for quoted, bare in _TOKEN.findall(line)]
    return tokens if len(tokens) > 1 else line.split()


def _delimited(lines: Iterable[str], separator: str) -> Iterator[Row]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number and _swallowed_rows(cells, separator):
                raise InputError("table.open_quote", {"row": number})
            yield Row(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        raise InputError("table.long_cell", {"row": number}) from None


def _swallowed_rows(cells: list[str], separator: str) -> bool:
    """A cell may hold line breaks, but lines of numbers in it mean that its quote was never closed."""
    lines = (line for cell in cells for line in cell.split("\n")[1:])
    return any(sum(map(is_value, line.split(separator))) >= min(2, len(cells)) for line in lines)
