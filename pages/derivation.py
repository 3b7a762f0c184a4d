"""Derivation: from the loss to w and b, a line at a time, with the reader's own numbers."""

import math
from fractions import Fraction

import lsq_ui as ui
from lsq_core import book, derivations, ridge
from lsq_core import notation as n
from lsq_core.derivation.slots import SLICE_DIRECTION
from lsq_ui import b, lab, settings, sums, t, w, where, x

# The results of earlier parts that a part builds on.
RECALLS = {
    "slope_w": ["loss"],
    "slope_b": ["loss", "dw"],
    "solve_b": ["dw", "db"],
    "solve_w": ["dw", "b_means"],
    "test": ["b_means", "w"],
    "second_derivatives": ["dw", "db"],
    "determinant": ["A", "B", "C"],
    "slices": ["A", "B", "C"],
    "ties": ["w", "determinant"],
    "gradient": ["loss_product"],
    "passes": ["error", "row"],
    "normal_equations": ["summed_gradient"],
    "back_to_one": ["solution", "hessian"],
    "penalty_bowl": ["ridge_dw", "ridge_db"],
    "log_solve": ["log_model"],
    "generalised": ["log_model"],
}
SEE_ALSO = {
    "determinant": "convexity",
    "slice_test": "convexity",
    "log_model": "log_linear",
    "labels": "matrix",
    "update": "descent",
    "orthogonal": "matrix",
}


def trial_line() -> tuple[ui.Value, ui.Value]:
    """Until it is moved it is tilted and misses the centroid, or several steps would read 0 = 0."""
    left, right, grid = ui.x_axis.at(0.07), ui.x_axis.at(0.79), ui.y_axis.grid
    height = ui.rounded(book.mean_y(sums).otherwise(0), grid) - Fraction(13, 4) * grid
    slope = Fraction(5, 2) * grid / (right - left)
    return settings.my_w.otherwise(slope), settings.my_b.otherwise(height - slope * left)


def trial_log_line(best: ui.Line) -> ui.Line:
    """In round numbers, flatter and lower than the best one, where both slopes of the loss would be 0."""
    slope = ui.rounded(best.w / 2, ui.place_value(abs(best.w) / 2)).otherwise(0)
    height = ui.total(ui.ln_y - slope * x) / sums.m
    return ui.Line(slope, ui.rounded(height - Fraction(1, 4), Fraction(1, 10)))


def extras() -> dict[str, list[ui.Part]]:
    """What stands under a line besides its numbers."""
    letters = ui.Reference(
        "derivation_sheet.notation",
        ("meaning", "here", "elsewhere"),
        ("samples", "label", "prediction", "parameters"),
    )
    shapes = ui.Reference(
        "derivation_sheet.shapes",
        ("of", "by_scalar", "by_vector", "by_matrix"),
        ("scalar", "vector", "matrix"),
    )
    links = {
        line: [ui.SelfStudy(ui.Link(t(f"derivation_sheet.see.{page}"), page))]
        for line, page in SEE_ALSO.items()
    }
    return {"data": [letters], "augment": [letters], "row": [shapes], **links}


def tangent(cut: ui.Cut, sheet: ui.Sheet, steps: dict[str, tuple[str, ui.Line]], when: ui.Value) -> ui.Part:
    """The slice whose slope is being derived. For a second derivative, a second tangent one step away."""
    letter, held = (n.w, n.b) if cut.letter == "w" else (n.b, n.w)
    lines = [line.name for line in sheet.parts["second_derivatives"]]
    deriving = {name: sheet.at(*(line for line in lines if line[0] == name)) for name in steps}
    other = ui.Line(
        ui.first((line.w, deriving[name]) for name, (_, line) in steps.items()),
        ui.first((line.b, deriving[name]) for name, (_, line) in steps.items()),
    )
    compared, comparing = ui.Cut(cut.loss, other, cut.letter), sheet.within("second_derivatives")
    after, before, step, result = map(n.Slot, ("after", "before", "step", "result"))
    growth = (
        ui.Bar(
            ui.Formula(
                n.Eq(n.Symbol(name), (after - before) / step, result),
                after=compared.slope,
                before=cut.slope,
                step=(moved := getattr(line, by) - getattr(cut.line, by)),
                result=(compared.slope - cut.slope) / moved,
            ),
            ui.Text(t(f"slice.step.{name}"), style="quiet"),
            when=deriving[name],
        )
        for name, (by, line) in steps.items()
    )
    return ui.Panel(
        ui.Heading(t("slice.held"), letter=ui.Inline(held), value=getattr(cut.line, held.name)),
        ui.Slice(cut, compare=compared, comparing=comparing),
        ui.Bar(
            ui.Formula(n.Eq(n.Partial(n.E, letter), n.Slot("tangent")), tangent=cut.slope),
            ui.Text(t("slice.drag"), style="quiet", when=cut.slope != 0),
            ui.Text(t("slice.flat"), style="good", when=cut.slope == 0),
            when=~comparing,
        ),
        *growth,
        when=when & (sums.m > 0),
        name="slice",
    )


def parameters(line: ui.Line, name: str) -> ui.Part:
    """Under names of their own, since the readouts `w` and `b` are those of the best line."""
    return ui.Bar(
        ui.Readout(f"{name}_w", line.w, ui.Inline(n.w)), ui.Readout(f"{name}_b", line.b, ui.Inline(n.b))
    )


@ui.built_once
def board() -> ui.Board:
    loss = book.loss(sums, w, b)
    best, mine = ui.minimum(loss), ui.Line(*trial_line())
    level = ui.Line(0, book.mean_y(sums))
    shrunk = ui.minimum(ridge.loss(sums, w, b, settings.ridge))
    of_logs = ui.log_linear_line()
    penalised = ui.WorkedOn(mine, shrunk, level)
    level_logs = ui.Line(0, ui.total(ui.ln_y) / sums.m)
    a_log_line = trial_log_line(of_logs)
    sheet = ui.Sheet(
        derivations().values(),
        mine=mine,
        best=best,
        tied=level,
        instead={
            "ridge": penalised,
            "ridge_matrix": penalised,
            "log_linear": ui.WorkedOn(a_log_line, of_logs, level_logs),
        },
        aims={"one_feature": ["3.7", "3.8"], "matrix": ["3.11"]},
        recalls=RECALLS,
        extras=extras(),
    )

    # The picture, by part: the reader's own line wherever the numbers hold for any w and b.
    with_penalty = sheet.within("penalty", "penalty_bowl", "penalty_matrix")
    with_logs = sheet.at("log_model") | sheet.within("log_solve", "generalised")
    best = ui.Line(where(with_penalty, shrunk.w, best.w), where(with_penalty, shrunk.b, best.b))
    on_a_log_line = sheet.at("log_loss", "log_dw", "log_db") & a_log_line.b.defined
    on_best_logs = with_logs & ~on_a_log_line
    has_line = ~sheet.at("data", "goal") & ~with_logs
    for_any_line = sheet.within("loss", "slope_w", "slope_b", "stack", "gradient", "passes")
    for_any_line |= sheet.at("ridge_loss", "ridge_dw", "ridge_db", "ridge_norm", "ridge_weights")
    for_any_line |= sheet.at("ridge_gradient", "ridge_invertible")
    along_b = sheet.within("slope_b") | sheet.at("C_start", "C_keep", "C")
    along_w = sheet.within("slope_w", "second_derivatives") & ~along_b
    on_mine = has_line & (for_any_line | along_w | along_b | sheet.at("bowl", "never_negative"))
    on_best = has_line & ~on_mine
    tied = on_best & (sums.m > 0) & ~best.w.defined
    samples = ui.Scatter(
        [
            *ui.tied_lines(when=tied),
            ui.Line(level.w, level.b, when=tied),
            ui.Line(best.w, best.b, when=on_best),
            ui.Curve(ui.exp(book.predict(of_logs.w, of_logs.b, x)), when=on_best_logs & of_logs.w.defined),
            ui.Curve(ui.exp(book.predict(a_log_line.w, a_log_line.b, x)), kind="mine", when=on_a_log_line),
            ui.Line(mine.w, mine.b, kind="mine", when=on_mine, moves=(settings.my_w, settings.my_b)),
        ],
        residuals=~with_logs,
        centroid=on_best,
        explain=False,
        tools=("undo", "reset", "add", "remove"),
        holds={
            settings.my_w: where(on_mine, mine.w, settings.my_w),
            settings.my_b: where(on_mine, mine.b, settings.my_b),
        },
    )
    least = loss.at(w=best.w, b=best.b).otherwise(book.spread_yy(sums))
    my_values = {"w": mine.w, "b": mine.b, "E": loss.at(w=mine.w, b=mine.b)}
    caption = ui.Column(
        ui.Bar(
            ui.Span(t("fit.best"), style="best"),
            ui.Readouts(w=best.w, b=best.b, loss=least),
            when=on_best & ~tied,
        ),
        ui.Bar(
            ui.Span(t("fit.mine"), style="mine"),
            ui.Bar(
                *(
                    ui.Span(
                        "{letter} = {value}",
                        letter=ui.Inline(n.Symbol(letter)),
                        value=ui.Number(value, f"my{letter}"),
                    )
                    for letter, value in my_values.items()
                )
            ),
            when=on_mine,
        ),
        ui.Text(t("derivation.tied"), b=level.b, style="quiet", when=tied),
        ui.Bar(parameters(of_logs, "log"), when=on_best_logs),
        ui.Bar(
            ui.Span(t("fit.mine"), style="mine"),
            parameters(a_log_line, "my_log"),
            when=on_a_log_line,
        ),
        ui.Column(ui.PenaltySlider(), when=with_penalty),
    )
    movable = ui.Line(mine.w, mine.b, moves=(settings.my_w, settings.my_b))
    cut_w, cut_b = (ui.Cut(loss, movable, letter) for letter in "wb")
    step_w = ui.place_value(ui.y_axis.span / 3 / ui.sqrt(sums.xx / sums.m)).otherwise(1)
    wider, higher = (
        ui.Line(mine.w + step_w, mine.b),
        ui.Line(mine.w, mine.b + ui.place_value(ui.y_axis.span / 3)),
    )
    p, q = SLICE_DIRECTION
    turned = ui.Cut(
        loss, ui.Line(best.w.otherwise(0), best.b.otherwise(level.b)), math.degrees(math.atan2(q, p))
    )
    pictures = (
        tangent(cut_w, sheet, {"A": ("w", wider), "B": ("b", higher)}, when=along_w),
        tangent(cut_b, sheet, {"C": ("b", higher)}, when=along_b),
        ui.Panel(
            ui.Heading(t("slice.turned"), p=p, q=q, curvature=turned.curvature),
            ui.Surface(loss, cut=turned),
            when=sheet.within("slices"),
        ),
        ui.Panel(samples, caption),
    )
    return ui.Board(sheet.beside(*pictures), below=sheet.downloads())


if __name__ == "__main__":
    lab.heading(t("derivation.question"), t("derivation.try"))
    board().show()
    lab.onward(t("derivation.takeaway"))
