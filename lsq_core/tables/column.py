"""One column of cells as numbers. What a cell leaves open, the rest of the column settles, or an option."""

import math
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise

from lsq_core.errors import InputError
from lsq_core.formatting import exact_text
from lsq_core.tables.cells import PLAIN, Amount, clean, is_value, kind, read_amount, size
from lsq_core.tables.grid import Grid, Row, shorten, spread
from lsq_core.tables.options import AS_NUMBERS, DATE_ORDERS, Options, question
from lsq_core.tables.samples import Variable
from lsq_core.tables.times import Moment, elapsed, readings

_YES_NO = {"yes": "1", "y": "1", "true": "1", "是": "1", "no": "0", "n": "0", "false": "0", "否": "0"}
_TIME_NAME = re.compile(r"date|day|week|month|quarter|yyyy|日期|时间|月份|年月|周|季", re.IGNORECASE)
_CLOCK_NAME = re.compile(r"time|clock|hhmm|hour\b|时[间刻]", re.IGNORECASE)
_MINUTES_NAME = re.compile(r"m:ss|min:s|pace|配速|分:秒", re.IGNORECASE)
_DECIMAL_CHOICES = {"point": {"decimal": "."}, "comma": {"decimal": ","}}
_USUAL_FRACTIONS = {f"{n}/{d}" for d in (*range(2, 11), 16) for n in range(1, 32) if math.gcd(n, d) == 1}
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
_CYCLES = {r"month|月": 12, r"hour|[时点]": 24, r"quarter|季": 4, r"week|周": 52}
_ALL_PLAIN = re.compile(rf"\n*+(?:{PLAIN.pattern}(?:\n++|\Z))*+")


class Column:
    """The cells at one `place` of the rows. `marks` are the decimal marks that its table proves.

    `kind` is "number", "date", "yes/no" or "text", by what most cells of its `sample` hold.
    """

    def __init__(self, name: str, place: int, rows: list[Row], options: Options, grid: Grid, marks: set[str]):
        self.name, self.place, self.rows = name, place, rows
        self.options, self.grid, self.marks = options, grid, marks
        self.sample = [row.cells[place] for row in spread(rows)]
        found = Counter("yes/no" if cell.strip().lower() in _YES_NO else kind(cell) for cell in self.sample)
        self.kind = "yes/no" if found["yes/no"] > found["word"] else "text"
        if found["number"] + found["date"] >= max(found["word"] + found["yes/no"], 1):
            self.kind = "date" if found["date"] > found["number"] else "number"

    @cached_property
    def cells(self) -> list[str]:
        return [row.cells[self.place] for row in self.rows]

    @cached_property
    def variable(self) -> Variable:
        """The values, with empty text for each cell that has none."""
        how = self.options.read_as.get(self.name, "number" if self.grid.exported else None)
        if self.kind == "yes/no":
            read = Variable(self.name, ",".join(_YES_NO.get(cell.strip().lower(), "") for cell in self.cells))
        elif how not in AS_NUMBERS and (how or self.kind == "date" or self._may_be_times()):
            read = self._times(how, may_be_numbers=self.kind == "number" and not how)
        else:
            read = self._plain_numbers() or self._amounts(how)
        if not read.joined.strip(","):
            raise self.refusal()
        return read if how or read.time else self._run_on(read)

    def refusal(self) -> InputError:
        if word := next((cell for cell in self.cells if kind(cell) == "word"), None):
            return InputError("table.column_of_text", self._where(word))
        return InputError("table.column_without_numbers", {"name": shorten(self.name)})

    def _where(self, cell: str) -> dict[str, object]:
        row = self.rows[self.cells.index(cell)]
        return {"value": shorten(cell), "name": shorten(self.name), "row": row.number}

    def _ask_reading(self, code: str, cell: str, names: list[str]) -> InputError:
        choices = {name: {"read_as": {**self.options.read_as, self.name: name}} for name in names}
        return question(code, self._where(cell), **choices)

    def _holds(self, option: str, cell: str) -> bool:
        """Whether a yes-or-no option is set. `cell` makes it matter, so it is asked for if it is missing."""
        if getattr(self.options, option) is None:
            answers = {option: {option: True}, f"no_{option}": {option: False}}
            raise question(f"ambiguous_{option}", self._where(cell), **answers)
        return bool(getattr(self.options, option))

    def _run_on(self, numbers: Variable) -> Variable:
        """Months 11, 12, 1 may stand for 11, 12, 13, and so may hours, weeks and quarters."""
        called = self.name.lower() + numbers.unit
        cycle = next((length for says, length in _CYCLES.items() if re.search(says, called)), 0)
        counts = {i: int(text) for i, text in enumerate(numbers.texts if cycle else ()) if text.isdecimal()}
        steps = [(later - earlier) % cycle for earlier, later in pairwise(counts.values())]
        falls = [self.cells[j] for i, j in pairwise(counts) if counts[j] < counts[i] <= cycle]
        if not falls or max(steps) > cycle / 4 or not self._holds("rollover", falls[0]):
            return numbers
        run = map(str, accumulate(steps, initial=counts[min(counts)]))
        return replace(numbers, joined=",".join(next(run) if t.isdecimal() else t for t in numbers.texts))

    def _may_be_times(self) -> bool:
        """Whether numbers such as 202311, 2023.11, 0930 or 3/8 are all real times too."""
        cells = [clean(cell) for cell in self.sample if is_value(cell)]
        is_decimal = all(re.fullmatch(r"\d+\.\d", c) for c in cells) and "quarter" not in self.name.lower()
        if is_decimal or not all(readings(cell, self.name) for cell in cells):
            return False
        if all([*readings(cell, self.name)] == ["hhmm"] for cell in cells):
            steps = {b - a for a, b in pairwise(int(cell.replace(".", "")) for cell in cells)} or {0}
            skips = max(steps) - min(steps) == 40 or len({cell[-2:] for cell in cells}) > 5  # 945, 1000
            is_clock = (skips and _CLOCK_NAME.search(self.name)) or re.match(r"0\d", min(cells))
            return bool(is_clock) and len({cell[:-2] for cell in cells}) > 1
        return bool(_TIME_NAME.search(self.name)) or not set(cells) <= _USUAL_FRACTIONS

    def _reading(self, found: dict[str, dict[str, Moment]], may_be_numbers: bool) -> str:
        """The reading of times that fits the most cells. Equals that disagree are asked about."""
        fits = Counter(name for times in found.values() for name in times)
        if self.options.date_order and fits.keys() & DATE_ORDERS:
            return self.options.date_order
        if fits["season"] >= max(fits.values(), default=1):  # 2009-10 is a month only among other months
            return "season"
        names = [o for o in DATE_ORDERS if fits[o]] or ([*fits] if fits and not fits["date"] else ["date"])
        best = [name for name in names if fits[name] == max(map(fits.__getitem__, names))]
        cells = [cell for cell, times in found.items() if times]
        if "h:mm" in best:  # the counts are the same either way, and only their unit differs
            is_short = _MINUTES_NAME.search(self.name) or max(cell.zfill(5) for cell in cells) > "24:00"
            return "m:ss" if is_short else "h:mm"
        # Excel writes a month as Mar-25. It may be a day only where neighbours share their month.
        if "month_year" in best and cells[0][0].isalpha() and all(a[:3] != b[:3] for a, b in pairwise(cells)):
            return "month_year"
        doubt = next((cell for cell in cells if len({found[cell].get(name) for name in best}) > 1), "")
        if doubt and best[0] in DATE_ORDERS:
            raise question("ambiguous_date", self._where(doubt), **{o: {"date_order": o} for o in best})
        is_named = _TIME_NAME.search(self.name) and "." not in "".join(cells) and best != ["hhmm"]
        if doubt or (may_be_numbers and not is_named):
            choices = ["date" if name == "packed" else name for name in best] + ["number"] * may_be_numbers
            raise self._ask_reading("ambiguous_time", doubt or cells[0], choices)
        return best[0]

    def _times(self, how: str | None, may_be_numbers: bool) -> Variable:
        found = {cell: readings(clean(cell), self.name) for cell in dict.fromkeys(self.cells)}
        reading = how if how and how != "date" else self._reading(found, may_be_numbers)
        read = {cell: at for cell, times in found.items() if (at := times.get(reading) or times.get("date"))}
        cells = [cell for cell in self.cells if cell in read]
        if not (moments := [read[cell] for cell in cells]):
            raise self.refusal()
        given = {"rollover": False, "leap_year": False}
        counts, time = elapsed(moments, **given)
        for name in given if any(moment.lacks in ("day", "year") for moment in moments) else ():
            other = elapsed(moments, **given | {name: True})
            differing = [cell for cell, a, b in zip(cells, counts, other[0], strict=True) if a != b]
            if differing and self._holds(name, differing[0]):
                given[name], (counts, time) = True, other
        each = iter(counts)
        return Variable(self.name, ",".join(next(each) if c in read else "" for c in self.cells), time=time)

    def _plain_numbers(self) -> Variable | None:
        """The usual column, at once: bare numbers with one decimal mark, and gaps."""
        joined = "\n".join(self.cells)
        if "a" in joined or "A" in joined:
            joined = re.sub(r"(?im)^(?:n/?a|nan)$", "", joined)
        mark, other = ",." if "," in joined else ".,"
        pointed = joined.replace(",", ".")
        if other in joined or joined.count("\n") >= len(self.cells) or not _ALL_PLAIN.fullmatch(pointed):
            return None
        amounts = list(filter(None, map(read_amount, self.sample)))
        if mark in joined and (self.options.decimal or self._decimal_mark(mark, amounts)) != mark:
            return None
        return Variable(self.name, pointed.replace("\n", ","))

    def _amounts(self, how: str | None) -> Variable:
        cells = (c for c in dict.fromkeys(self.cells) if "/" not in c or how or kind(c) == "number")
        amounts = {cell: amount for cell in cells if (amount := read_amount(cell))}
        doubts = {amount.doubt for amount in amounts.values()} - {""}
        marks = {d: self.options.decimal or self._decimal_mark(d, [*amounts.values()]) for d in doubts}
        for cell, amount in amounts.items():
            if error := amount.refusal:  # it is data, and the fit would be wrong without it
                raise InputError(error.code.replace("number.", "cell."), error.details | self._where(cell))
            if amount.margin and not how:
                raise self._ask_reading("margin", cell, ["number"])
            if amount.doubt and not marks[amount.doubt]:
                raise question("ambiguous_number", self._where(cell), **_DECIMAL_CHOICES)
            if amount.doubt and marks[amount.doubt] != amount.doubt:
                amounts[cell] = amount._replace(text=_shifted(amount.text, 3))
        unit, powers = self._one_unit(amounts, how) if amounts else ("", {})
        kept, texts = set(self.options.keep), []
        for row, found in zip(self.rows, map(amounts.get, self.cells), strict=True):
            counts = found and (found.unit in powers or row.number in kept)
            texts.append(_shifted(found.text, powers.get(found.unit, 0)) if found and counts else "")
        return Variable(self.name, ",".join(texts), unit)

    def _decimal_mark(self, doubt: str, amounts: list[Amount]) -> str | None:
        """The decimal mark of a column in which `doubt` stands before three digits, if anything tells."""
        if proved := {amount.mark for amount in amounts} - {""}:
            return proved.pop() if len(proved) == 1 else None
        if any(amount.unit in _POINT_CURRENCIES for amount in amounts):
            return "."
        # No way of writing decimals keeps the zeros of 1,200 and leaves them off 850.
        has_zeros = any(amount.doubt and not re.search(r"\.\d\d[1-9]", amount.text) for amount in amounts)
        looks_grouped = has_zeros and any(not a.doubt and len(a.text.lstrip("-")) == 3 for a in amounts)
        if doubt == "." and self.grid.separator != ";":
            # The point is the usual decimal mark, so it is questioned only when something speaks against it.
            if self.marks == {","}:
                return None if self.grid.separator == "," else ","
            return None if looks_grouped and self.grid.separator != "," and not self.marks else "."
        return min(self.marks) if len(self.marks) == 1 else ",.".replace(doubt, "") if looks_grouped else None

    def _one_unit(self, amounts: dict[str, Amount], how: str | None) -> tuple[str, dict[str, int]]:
        """The column's unit, and for each unit that counts the power of ten that converts to it."""
        counts = Counter(amounts[cell].unit for cell in self.cells if cell in amounts)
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
            raise self._ask_reading("mixed_units", min(scaled)[2], ["scaled", "number", "usual_unit"])
        others = [cell for cell in self.cells if cell in amounts and amounts[cell].unit not in powers]
        if not how and 3 * len(others) >= counts.total():
            raise self._ask_reading("mixed_units", others[0], ["number", "usual_unit"])
        if how == "usual_unit":
            return usual, {unit: 0 for unit in powers if powers[unit] == powers[usual]}
        return max(u for u in powers if powers[u] == least), {u: p - least for u, p in powers.items()}


def _shifted(text: str, power: int) -> str:
    return exact_text(Fraction(text) * Fraction(10) ** power) if power else text
