"""A line worked with the present data: its two sides, the values that it names, or a row for each sample."""

from collections.abc import Iterator, Sequence

from lsq_core import notation as n
from lsq_core.derivation.worked import Column, Side, WorkedLine
from lsq_ui.boards.functions import sums, x, y
from lsq_ui.boards.parts import Part, figure, tag
from lsq_ui.boards.values import Operand, Value, as_value
from lsq_ui.catalogue import t
from lsq_ui.figures.sheet.passages import Passage, inline, live_formula, paragraph, prose, table, worked

MOST_SAMPLES = 30

Slots = dict[str, Operand]
has_samples = sums.m > 0


def _slot_names(tree: n.Expr) -> list[str]:
    return [node.name for node in n.walk(tree) if isinstance(node, n.Slot)]


def _side(name: str, side: Side, slots: Slots, when: Value) -> Part:
    label = t(f"derivation_sheet.{name}")
    if side.terms:
        (total,) = _slot_names(side.value)
        options = {"type": "terms", "term": as_value(slots[side.terms]), "total": as_value(slots[total])}
        terms = figure("sheet", options, element="span", variables="xy", css="terms", data_slot=side.terms)
        return worked(label, terms, when=when)
    return worked(label, *live_formula([side.working or n.Text(""), side.value], slots), when=when)


def _by_sample(heads: Sequence[n.Expr], spans: Sequence[int], **options: object) -> Part:
    empty = table([inline(head) for head in (n.Symbol("i"), *heads)], spans=[1, *spans])
    filled = figure("sheet", {"type": "table", **options}, empty.screen, variables="xy")
    return paragraph(Passage(filled, empty.written), "div", "by-sample", when=has_samples)


def the_samples() -> Part:
    return _by_sample([n.x_i, n.y_i], [1, 1], cells=[x, y], totals=[], mostRows=MOST_SAMPLES, inFull=True)


def _table(columns: tuple[Column, ...], slots: Slots) -> Part:
    return _by_sample(
        [column.head for column in columns],
        [len(column.cells) for column in columns],
        cells=[as_value(slots[cell]) for column in columns for cell in column.cells],
        totals=[as_value(slots[_slot_names(column.total)[0]]) for column in columns if column.total],
        totalLabel=t("derivation_sheet.total"),
    )


def _where_it_fails(line: WorkedLine, slots: Slots, fails: Value) -> Iterator[Part]:
    """What the right side comes to, such as 0/0, where that can be written. It has no result."""
    if line.sides and (working := line.sides[1].working):
        can_be_written = fails
        for name in _slot_names(working):
            can_be_written &= as_value(slots[name]).defined
        yield worked(t("derivation_sheet.right"), *live_formula([working], slots), when=can_be_written)
    yield paragraph(prose("derivation_sheet.fails"), css="bad", when=fails)


def numbers(line: WorkedLine, slots: Slots, lacks_logarithm: Value, when: Operand) -> Part | None:
    if not (line.sides or line.values or line.columns):
        return None
    usable = has_samples & ~lacks_logarithm
    holds, failing = usable, []
    if line.must_not_be_zero:
        is_zero = as_value(slots[line.must_not_be_zero]) == 0
        holds, failing = usable & ~is_zero, list(_where_it_fails(line, slots, usable & is_zero))
    return tag(
        "div",
        tag("p", t("derivation_sheet.no_samples"), css="quiet", when=~has_samples),
        paragraph(prose("derivation_sheet.no_logarithm"), css="bad", when=lacks_logarithm),
        *(_side(name, side, slots, holds) for name, side in zip(("left", "right"), line.sides, strict=False)),
        *(worked("", *live_formula(value.sides, slots), css="named", when=holds) for value in line.values),
        *failing,
        _table(line.columns, slots) if line.columns else None,
        css="numbers",
        when=when,
    )
