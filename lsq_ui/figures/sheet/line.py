"""One line of a sheet: its formula, its reason, and the detail that shows while it is open."""

from collections.abc import Iterable, Sequence

from lsq_core.derivation.claims import SHAPES
from lsq_core.derivation.lines import Derivation, Line, Step
from lsq_core.derivation.worked import WorkedLine
from lsq_ui import settings
from lsq_ui.boards.parts import Part, joined, tag
from lsq_ui.boards.values import Value, where
from lsq_ui.catalogue import current_texts, t
from lsq_ui.figures.controls import Button
from lsq_ui.figures.controls.icons import Icon
from lsq_ui.figures.sheet.numbers import Slots, has_samples, numbers
from lsq_ui.figures.sheet.passages import Passage, equation, inline, paragraph, prose, strong, words


def rule_of(line: Line) -> str:
    return t(f"derivation_sheet.rule.{line.rule if isinstance(line, Step) else line.kind}")


def line_labels(derivations: Iterable[Derivation]) -> dict[str, str]:
    """For a menu: each line's place in its derivation, its number in the book and its rule."""
    return {
        line.name: f"{place}/{len(derivation.lines)} "
        + (f"({line.number}) " if line.number else "")
        + rule_of(line)
        for derivation in derivations
        for place, line in enumerate(derivation.lines, 1)
    }


def _labelled(label: str, key: str, css: str = "") -> Part:
    name, text = strong(words(label), "label"), prose(key)
    in_files = t("derivation_sheet.labelled")
    passage = Passage(
        joined([name.screen, " ", tag("span", text.screen, css="said")]),
        lambda format: in_files.format(label=name.written(format), reason=text.written(format)),
    )
    return paragraph(passage, css=css)


def _proved(step: Step) -> Part:
    first, second = (words(f"{samples}\xa0×\xa0{features}") for samples, features in SHAPES)
    claim = prose(f"derivation_sheet.proved{'_entries' * step.any_features}", first=first, second=second)
    return paragraph(Passage(joined([Icon("check"), claim.screen]), claim.written), "span", "proved")


def _shape(line: Line) -> list[Part]:
    if not (isinstance(line, Step) and line.shape):
        return []
    rows, columns = (words(size.replace("d+1", "(d + 1)")) for size in line.shape)
    shape = paragraph(prose("derivation_sheet.shape", rows=rows, columns=columns), "span")
    remark = paragraph(prose("derivation_sheet.one_feature_numbers"), "span", when=has_samples)
    return [tag("p", shape, " ", tag("span", remark, when=settings.numbers), css="quiet")]


def line_item(
    worked: WorkedLine,
    slots: Slots,
    index: int,
    extras: Sequence[Part],
    *,
    shown: Value,
    opened: Value,
    lacks_logarithm: Value,
) -> Part:
    line, key = worked.line, f"explain.{worked.line.name}"
    number = line.number
    ask = Button(
        t("derivation_sheet.why"),
        sets={settings.why: ~settings.why},
        pressed=settings.why,
        key="W",
        style="ask",
    )
    needs = line.condition and prose("derivation_sheet.needs", condition=inline(line.condition))
    beside = tag(
        "div",
        _labelled(rule_of(line), f"{key}.reason", "reason"),
        paragraph(needs, css="condition") if needs else None,
        tag(
            "div",
            tag("p", ask, _proved(line) if isinstance(line, Step) else None, css="facts"),
            tag("div", paragraph(prose(f"{key}.why"), css="why"), when=settings.why),
            when=opened,
        ),
        css="beside-line",
    )
    has_slip = f"{key}.slip" in current_texts().entries
    below = [
        *_shape(line),
        numbers(worked, slots, lacks_logarithm, when=settings.numbers),
        _labelled(t("derivation_sheet.slip"), f"{key}.slip", "slip") if has_slip else None,
        *extras,
    ]
    return tag(
        "li",
        paragraph(equation(line.formula, number), "div", "statement"),
        tag("span", f"({number})" if number else str(index), css="tag numbered" if number else "tag"),
        beside,
        tag("div", tag("div", *below, data_at_rest=True), css="below", when=opened),
        css="line",
        when=shown,
        data_line=line.name,
        data_open=where(opened, ""),
    )
