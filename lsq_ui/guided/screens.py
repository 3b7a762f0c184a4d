"""Each screen's picture and question. Its words are the table `guided.NAME`, where NAME is its function's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

import lsq_ui as ui
from lsq_core import book, derivations, fit_line
from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_core.practice import Exercise, own_exercise
from lsq_core.practice.kinds import curvature, gradient, next_line, shapes, step
from lsq_core.practice.parts import Field
from lsq_core.practice.working import NoteWriter, numbers, products
from lsq_ui import b, sums, t, w, where
from lsq_ui.boards.dataset import DEFAULT
from lsq_ui.boards.parts import Child, joined, tag
from lsq_ui.figures.paper import Line, Passage, Statement, Values
from lsq_ui.figures.quiz import typed_number
from lsq_ui.guided.outline import BY_HAND
from lsq_ui.guided.progress import RIGHT, Work
from lsq_ui.guided.questions import Question, among, chosen, dragged, in_a_box, typed
from lsq_ui.practice.description import displayed, exactly, sentence, table_of

X, Y = ([*map(int, column)] for column in (DEFAULT.x[0], DEFAULT.y))
NEW_X = 5
FEATURES, LABELS = [[1, 2, 0, 1], [0, 1, 2, 1]], [3, 3, 4, 2]
NEAR_ENOUGH = 6
"""A loss that a finger can reach. The least is 4."""

LOSS = book.loss(sums, w, b)
BEST = ui.minimum(LOSS)
write = NoteWriter("guided")


@dataclass(frozen=True)
class Screen:
    picture: Child
    question: Question
    fields: Mapping[str, Child | Fraction | int] = field(default_factory=dict)
    """For its texts."""
    hint: Child = None
    """If not its text `hint`."""


def _samples(*lines: ui.Line, **options: ui.Value | int | bool) -> ui.Part:
    return ui.Scatter(lines, still=True, explain=False, **options)  # type: ignore[arg-type]


def _written(*parts: n.Expr | ui.Part) -> ui.Part:
    lines = (Line(displayed(each) if isinstance(each, n.Expr) else each) for each in parts)
    return Passage(Statement(*lines))


def _numbered(name: str) -> ui.Part:
    """A line of the derivation, with the book's number if it has one."""
    lines = (line for derivation in derivations().values() for line in derivation.lines)
    number = next(line.number for line in lines if name in (line.name, line.number))
    return ui.Bar(displayed(equation(name)), ui.Span(f"({number})", style="quiet") if number else None)


def _before_and_after(work: Work, before: Child, after: Child) -> ui.Part:
    return joined([ui.Column(before, when=~work.done), ui.Column(after, when=work.done)])


def _own_exercise(name: str, label: n.Expr, answer: Fraction | int, **slips: Fraction | int) -> Exercise:
    """One number that no kind of exercise asks for, with the slips that lead to others."""
    mistakes = [write.mistake(slip, **{name: Fraction(value)}) for slip, value in slips.items()]
    return Exercise("guided", write.note(name), [Field(name, Fraction(answer), label)], mistakes, (), ())


def _in_words(work: Work, screen: str, options: Sequence[str], right: str) -> Question:
    reasons = {name: t(f"guided.{screen}.not.{name}") for name in options if name != right}
    return among(work, {name: t(f"guided.{screen}.option.{name}") for name in options}, reasons)


def guess(work: Work) -> Screen:
    guessed, trend = typed_number(work.typed), fit_line(X, Y).predict(NEW_X)
    reply = ui.first([("low", guessed < trend - 2), ("high", guessed > trend + 2)], RIGHT)
    reasons = {name: t(f"guided.guess.{name}") for name in ("low", "high")}
    level = ui.Line(0, guessed, kind="ghost")
    return Screen(
        _samples(level, ask_at=NEW_X), in_a_box(work, t("guided.guess.label"), reply, reasons, trend)
    )


def _placed(work: Work, start_w: Fraction | int, start_b: int) -> tuple[ui.Line, ui.Value, Question]:
    """A line to bring near the best one, with its loss."""
    line = ui.Line(work.w.otherwise(start_w), work.b.otherwise(start_b), kind="mine", moves=(work.w, work.b))
    loss = LOSS.at(w=line.w, b=line.b)
    # E − E* is the cost of the tilt plus the cost of the height at x̄. The larger is the one to mend.
    tilt, lift = line.w - BEST.w, book.predict(line.w, line.b, book.mean_x(sums)) - book.mean_y(sums)
    by_tilt = book.spread_xx(sums) * tilt**2 >= sums.m * lift**2
    misses = {"flat": by_tilt & (tilt < 0), "steep": by_tilt, "low": lift < 0, "high": True}
    return line, loss, dragged(work, loss <= NEAR_ENOUGH, misses, {work.w: BEST.w, work.b: BEST.b})


def place(work: Work) -> Screen:
    line, _, question = _placed(work, 0, 2)
    return Screen(_samples(line, residuals=True), question)


def squares(work: Work) -> Screen:
    slope = 2
    errors = [book.residual(slope, 0, *sample) for sample in zip(X, Y, strict=True)]
    loss = sum(products(errors, errors))
    task = _own_exercise(
        "E",
        n.E,
        loss,
        plain_sum=sum(errors),
        distances=sum(map(abs, errors)),
        signs_kept=sum(each * abs(each) for each in errors),
        mean=Fraction(loss, len(X)),
    )
    row = Values([(t("guided.squares.errors"), [*map(exactly, errors)])])
    picture = joined([_samples(ui.Line(slope, 0, kind="mine"), squares=True), Passage(row)])
    fields = {"loss": ui.Inline(n.Eq(n.E, n.Sum((n.y_i - n.w * n.x_i - n.b) ** 2)))}
    return Screen(picture, typed(work, task, "E"), fields)


def bowl(work: Work) -> Screen:
    line, _, question = _placed(work, 0, 1)
    shown = ui.Line(line.w, line.b, kind="mine")
    picture = joined(
        [
            ui.Contours(LOSS, dot=line, lowest=work.done),
            _samples(shown, squares=True, when=~work.done),
            ui.Surface(LOSS, dots=[shown], when=work.done),
        ]
    )
    return Screen(tag("div", picture, css="column quiz-pair"), question, {"goal": NEAR_ENOUGH})


def tangent(work: Work) -> Screen:
    cut = ui.Cut(LOSS, ui.Line(work.w.otherwise(1), 0, kind="mine", moves=(work.w, work.b)), "w")
    question = dragged(work, cut.slope == 0, {"falls": cut.slope < 0, "rises": True}, {work.w: cut.flat})
    return Screen(ui.Slice(cut), question)


def _next_line(
    work: Work, line: str, shown: Sequence[str], slips: Sequence[str | None], *result: str
) -> Screen:
    """The lines `shown` lead up to it, and give way to the `result` once it is answered."""
    task = next_line.exercise_on(line, dict(zip("abc", slips, strict=True)))
    before, after = _written(*map(_numbered, shown)), _written(*map(_numbered, [shown[-1], *result]))
    return Screen(
        _before_and_after(work, before, after), chosen(work, task, "line"), hint=sentence(task.hints[0])
    )


def slope_w(work: Work) -> Screen:
    screen = _next_line(
        work, "dw_inner", ["loss", "dw_chain"], ["inner_sign", None, "wrong_variable"], "dw_inner", "dw"
    )
    return replace(screen, fields={"term": ui.Inline(-(n.w * n.x_i)), "rate": ui.Inline(-n.x_i)})


def slope_b(work: Work) -> Screen:
    return _next_line(work, "db", ["db_chain", "db_split"], ["constant_sum", "sign", None], "db")


def solve_b(work: Work) -> Screen:
    return _next_line(work, "b", ["db", "b_move"], [None, "no_division", "multiplied"], "b", "b_means")


def gather_w(work: Work) -> Screen:
    return _next_line(
        work, "w_gather", ["w_substitute", "w_expand"], ["moved_sign", None, "sign"], "w_gather"
    )


def solve_w(work: Work) -> Screen:
    return _next_line(work, "w", ["w_gather", "w_lemmas"], ["no_b", "sign", None], "w")


def compute_w(work: Work) -> Screen:
    task = own_exercise(*BY_HAND)
    totals = task.hints[-1].table
    picture = _written(_numbered("3.7"), table_of(totals, totalled=True))
    working = task.solution[1].formulas[0]
    assert isinstance(working, n.Relation)
    filled = n.Eq(working.sides[0], working.sides[2])
    return Screen(picture, typed(work, task, "w"), {"m": len(task.y), "filled": ui.Inline(filled)})


def compute_b(work: Work) -> Screen:
    task = own_exercise(*BY_HAND)
    tried = ui.Line(BEST.w, typed_number(work.typed), kind="mine", when=~work.done)
    picture = _samples(tried, ui.Line(BEST.w, BEST.b, t("fit.best"), when=work.done), centroid=True)
    fields = {"slope": BEST.w, "mean_x": book.mean_x(sums), "mean_y": book.mean_y(sums)}
    return Screen(picture, typed(work, task, "b"), fields | {"formula": ui.Inline(equation("b_means"))})


def predict(work: Work) -> Screen:
    fit = fit_line(X, Y)
    assert fit.w is not None and fit.b is not None
    label = n.Call(n.f, (n.Number(NEW_X),))
    task = _own_exercise("f", label, fit.predict(NEW_X), no_b=fit.w * NEW_X, swapped=fit.b * NEW_X + fit.w)
    picture = _samples(
        ui.Line(BEST.w, BEST.b, kind="ghost"), ui.Line(BEST.w, BEST.b, when=work.done), ask_at=NEW_X
    )
    return Screen(picture, typed(work, task, "f"), {"slope": BEST.w, "intercept": BEST.b})


def saddle(work: Work) -> Screen:
    task = curvature.exercise_on(X, Y)
    free = ui.Surface(w**2 - b**2, dots=[ui.Line(0, 0)], reach=1, title="f", label=t("guided.saddle.label"))
    picture = ui.Columns(free, ui.Surface(LOSS, dots=[BEST], when=work.done))
    return Screen(picture, typed(work, task, "det"), dict(zip("ABC", book.curvature(sums), strict=True)))


def convex(work: Work) -> Screen:
    samples = ui.Scatter(
        [*ui.tied_lines(), BEST],
        explain=False,
        tools=("reset",),
        beside_tools=ui.Readout("det", book.determinant(*book.curvature(sums))),
    )
    question = _in_words(work, "convex", ("negative", "zero", "positive"), right="zero")
    return Screen(samples, question, {"formula": ui.Inline(equation("determinant"))})


def one_step(work: Work) -> Screen:
    rate = Fraction("0.02")
    task = step.exercise_on(X, Y, "sse", rate, 0, 0)
    slopes = book.gradient(sums, 0, 0)
    now_w, now_b = (where(work.done, book.update(0, rate, slope), 0) for slope in slopes)
    fields = {
        "rule": ui.Inline(n.Eq(n.Symbol("w", "1"), n.w - n.eta * n.Partial(n.E, n.w))),
        "rate": rate,
        "slope": slopes[0],
    }
    return Screen(ui.Contours(LOSS, dot=ui.Line(now_w, now_b, kind="mine")), typed(work, task, "w"), fields)


def rate(work: Work) -> Screen:
    problem, steps = ui.Problem.of_sums(sums), 30
    safe, bold = Fraction("0.02"), Fraction("0.03")
    run, rival = (ui.Run(problem, each, steps, steps) for each in (safe, bold))
    question = _in_words(work, "rate", ("sooner", "later", "never"), right="never")
    picture = ui.LossCurve(run, rival=rival, racing=work.done, title="E")
    return Screen(picture, question, {"safe": safe, "bold": bold, "bound": problem.max_rate})


def _design_matrix() -> n.Expr:
    return n.Eq(n.X, n.matrix([(*row, 1) for row in zip(*FEATURES, strict=True)]))


def stack(work: Work) -> Screen:
    task = shapes.exercise_on(["X"], FEATURES, LABELS)
    m, d = len(LABELS), len(FEATURES)
    options = [f"{rows} × {columns}" for rows, columns in ((m, d), (m, d + 1), (d + 1, m))]
    letters = [n.Symbol("x", str(place)) for place in range(1, d + 1)]
    weights = [n.Symbol("w", str(place)) for place in range(1, d + 1)]
    samples = enumerate(zip(*FEATURES, LABELS, strict=True), 1)
    rows = [(t("plot.sample", index=index), [*map(exactly, cells)]) for index, cells in samples]
    table = Values([(ui.Inline(n.Symbol("i")), [*map(ui.Inline, [*letters, n.y])]), *rows])
    model = n.Eq(n.f, weights[0] * letters[0] + weights[1] * letters[1] + n.b)
    stacked = n.Listing((_design_matrix(), n.Eq(n.theta, n.column([*weights, n.b]))), brackets="")
    picture = _before_and_after(work, _written(model, table), _written(stacked))
    return Screen(picture, chosen(work, task, "X", options), hint=sentence(task.hints[0]))


def matrix_gradient(work: Work) -> Screen:
    task = gradient.exercise_on(FEATURES, LABELS, "sse", [1, 2, 1])
    errors = task.hints[-1].formulas[0]
    given = _written(_numbered("3.10"), n.Listing((_design_matrix(), errors), brackets=""))
    slopes = n.Eq(n.Gradient(n.E), numbers(each.answer for each in task.fields))  # type: ignore[misc]
    picture = _before_and_after(work, given, _written(_numbered("3.10"), slopes))
    return Screen(picture, typed(work, task, "w1"), {"solution": ui.Inline(equation("3.11"))})
