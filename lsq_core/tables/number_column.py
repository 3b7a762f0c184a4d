"""A column of numbers: its decimal mark and its unit, which the cells settle together."""

import math
import re
from collections import Counter
from fractions import Fraction

from lsq_core.errors import InputError
from lsq_core.formatting import exact_text
from lsq_core.tables.cells import PLAIN, Amount, kind, read_amount, size
from lsq_core.tables.column import Column
from lsq_core.tables.options import question
from lsq_core.tables.samples import Variable

_DECIMAL_CHOICES = {"point": {"decimal": "."}, "comma": {"decimal": ","}}
_POINT_CURRENCIES = ("$", "US$", "HK$", "A$", "£", "¥", "元")
_CURRENCIES = (*_POINT_CURRENCIES, "R$", "C$", "€", "₹")
_MAGNITUDES = {3: "k K thousand 千", 4: "w 万 萬", 6: "m M mn million 百万", 8: "亿 億", 9: "B bn billion"}
_POWERS = {"": 0, "千万": 7, "万亿": 12} | {w: p for p, words in _MAGNITUDES.items() for w in words.split()}
_PREFIXES = {"n": -9, "µ": -6, "μ": -6, "m": -3, "c": -2, "k": 3, "M": 6, "G": 9}
_METRIC = ("m", "g", "s", "l", "L", "V", "A", "W", "Wh", "J", "N", "Hz", "Pa", "Ω", "mol")
_SCALES = (  # a unit as its base and a power of ten
    {word + base: (base, power) for word, power in _POWERS.items() for base in ("", *"元人吨件台个$€")}
    | {sign + word: (sign, power) for word, power in _POWERS.items() for sign in _CURRENCIES}
    | {prefix + base: (base, power) for prefix, power in _PREFIXES.items() for base in _METRIC}
)
_ALL_PLAIN = re.compile(rf"\n*+(?:{PLAIN.pattern}(?:\n++|\Z))*+")


def read_numbers(column: Column, joined: str, how: str | None) -> Variable:
    """`joined` has the cells, one on each line."""
    return _plain_numbers(column, joined) or _amounts(column, how)


def _plain_numbers(column: Column, joined: str) -> Variable | None:
    """The usual column, at once: bare numbers with one decimal mark, and gaps."""
    if "a" in joined or "A" in joined:
        joined = re.sub(r"(?im)^(?:n/?a|nan)$", "", joined)
    mark, other = ",." if "," in joined else ".,"
    pointed = joined.replace(",", ".")
    if other in joined or joined.count("\n") >= len(column.rows) or not _ALL_PLAIN.fullmatch(pointed):
        return None
    amounts = list(filter(None, map(read_amount, column.sample)))
    if mark in joined and (column.options.decimal or _decimal_mark(column, mark, amounts)) != mark:
        return None
    return Variable(column.name, pointed.replace("\n", ","))


def _amounts(column: Column, how: str | None) -> Variable:
    cells = (c for c in dict.fromkeys(column.cells) if "/" not in c or how or kind(c) == "number")
    amounts = {cell: amount for cell in cells if (amount := read_amount(cell))}
    doubts = {amount.doubt for amount in amounts.values()} - {""}
    marks = {d: column.options.decimal or _decimal_mark(column, d, [*amounts.values()]) for d in doubts}
    for cell, amount in amounts.items():
        if error := amount.refusal:  # it is data, and the fit would be wrong without it
            raise InputError(error.code.replace("number.", "cell."), error.details | column.where(cell))
        if amount.margin and not how:
            raise column.ask_reading("margin", cell, ["number"])
        if amount.doubt and not marks[amount.doubt]:
            raise question("ambiguous_number", column.where(cell), **_DECIMAL_CHOICES)
        if amount.doubt and marks[amount.doubt] != amount.doubt:
            amounts[cell] = amount._replace(text=_shifted(amount.text, 3))
    unit, powers = _one_unit(column, amounts, how) if amounts else ("", {})
    kept, texts = set(column.options.keep), []
    for row, found in zip(column.rows, map(amounts.get, column.cells), strict=True):
        counts = found and (found.unit in powers or row.number in kept)
        texts.append(_shifted(found.text, powers.get(found.unit, 0)) if found and counts else "")
    return Variable(column.name, ",".join(texts), unit)


def _decimal_mark(column: Column, doubt: str, amounts: list[Amount]) -> str | None:
    """The decimal mark of a column in which `doubt` stands before three digits, if anything tells."""
    if proved := {amount.mark for amount in amounts} - {""}:
        return proved.pop() if len(proved) == 1 else None
    if any(amount.unit in _POINT_CURRENCIES for amount in amounts):
        return "."
    # No way of writing decimals keeps the zeros of 1,200 and leaves them off 850.
    has_zeros = any(amount.doubt and not re.search(r"\.\d\d[1-9]", amount.text) for amount in amounts)
    looks_grouped = has_zeros and any(not a.doubt and len(a.text.lstrip("-")) == 3 for a in amounts)
    if doubt == "." and column.grid.separator != ";":
        # The point is the usual decimal mark, so it is questioned only when something speaks against it.
        if column.marks == {","}:
            return None if column.grid.separator == "," else ","
        return None if looks_grouped and column.grid.separator != "," and not column.marks else "."
    return min(column.marks) if len(column.marks) == 1 else ",.".replace(doubt, "") if looks_grouped else None


def _one_unit(column: Column, amounts: dict[str, Amount], how: str | None) -> tuple[str, dict[str, int]]:
    """The column's unit, and for each unit that counts the power of ten that converts to it."""
    counts = Counter(amounts[cell].unit for cell in column.cells if cell in amounts)
    usual = counts.most_common(1)[0][0]
    if how == "number" or len(counts) == 1:
        return usual, dict.fromkeys(counts, 0)
    parts = {unit: _SCALES.get(unit, (unit, 0)) for unit in counts}
    if any(base == "m" for base, _ in parts.values()) and "m" in parts:
        parts["m"] = ("m", 0)  # metres, not millions
    # A currency is often written on some amounts only.
    signs = {base for base, _ in parts.values() if base in _CURRENCIES}
    alike = {"", *signs} if len(signs) == 1 and parts[usual][0] in ("", *signs) else {parts[usual][0]}
    powers = {unit: power for unit, (base, power) in parts.items() if base in alike}
    least = min(powers.values())
    # 800 beside 1.2k is scaled, for that brings them closer. 1.5 beside 1.2k may just lack its k.
    bare = max((abs(size(a.text)) for a in amounts.values() if not a.unit), default=math.inf)
    scaled = [(powers[a.unit], abs(size(a.text)), c) for c, a in amounts.items() if powers.get(a.unit)]
    if not how and scaled and bare < 30 * min(scaled)[1]:
        raise column.ask_reading("mixed_units", min(scaled)[2], ["scaled", "number", "usual_unit"])
    others = [cell for cell in column.cells if cell in amounts and amounts[cell].unit not in powers]
    if not how and 3 * len(others) >= counts.total():
        raise column.ask_reading("mixed_units", others[0], ["number", "usual_unit"])
    if how == "usual_unit":
        return usual, {unit: 0 for unit in powers if powers[unit] == powers[usual]}
    return max(u for u in powers if powers[u] == least), {u: p - least for u, p in powers.items()}


def _shifted(text: str, power: int) -> str:
    return exact_text(Fraction(text) * Fraction(10) ** power) if power else text
