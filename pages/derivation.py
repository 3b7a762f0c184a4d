"""Derivation: from the loss to w and b, a line at a time, with the reader's own numbers."""

from fractions import Fraction

import lsq_ui as ui
from lsq_core import book, derivations
from lsq_core import notation as n
from lsq_ui import b, lab, settings, sums, t, w, where

# The results of earlier parts that a part builds on.
RECALLS = {
    "slope_w": ["loss"],
    "slope_b": ["loss", "dw"],
    "solve_b": ["dw", "db"],
    "solve_w": ["dw", "b_means"],
    "test": ["b_means", "w"],
    "second_derivatives": ["dw", "db"],
    "determinant": ["A", "B", "C"],
    "ties": ["w", "determinant"],
    "gradient": ["loss_product"],
    "passes": ["error", "row"],
    "normal_equations": ["summed_gradient"],
    "back_to_one": ["solution", "hessian"],
}
SEE_ALSO = {"determinant": "convexity", "labels": "matrix", "update": "descent", "orthogonal": "matrix"}


def trial_line() -> tuple[ui.Value, ui.Value]:
    """Until it is moved it is tilted and misses the centroid, or several steps would read 0 = 0."""
    left, right, grid = ui.x_axis.at(0.07), ui.x_axis.at(0.79), ui.y_axis.grid
    height = ui.rounded(book.mean_y(sums).otherwise(0), grid) - Fraction(13, 4) * grid
    slope = Fraction(5, 2) * grid / (right - left)
    return settings.my_w.otherwise(slope), settings.my_b.otherwise(height - slope * left)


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


@ui.built_once
def board() -> ui.Board:
    loss = book.loss(sums, w, b)
    best, mine = ui.minimum(loss), ui.Line(*trial_line())
    level = ui.Line(0, book.mean_y(sums))
    sheet = ui.Sheet(
        derivations().values(),
        mine=mine,
        best=best,
        tied=level,
        aims={"one_feature": ["3.7", "3.8"], "matrix": ["3.11"]},
        recalls=RECALLS,
        extras=extras(),
    )

    # The picture, by part: the reader's own line wherever the numbers hold for any w and b.
    has_line = ~sheet.at("data", "goal")
    for_any_line = sheet.within("loss", "slope_w", "slope_b", "stack", "gradient", "passes")
    on_mine = has_line & (for_any_line | sheet.at("bowl", "never_negative"))
    on_best = has_line & ~on_mine
    tied = on_best & (sums.m > 0) & ~best.w.defined
    samples = ui.Scatter(
        [
            *ui.tied_lines(when=on_best),
            ui.Line(level.w, level.b, when=tied),
            ui.Line(best.w, best.b, when=on_best),
            ui.Line(mine.w, mine.b, kind="mine", when=on_mine, moves=(settings.my_w, settings.my_b)),
        ],
        residuals=True,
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
    )
    return ui.Board(sheet.beside(ui.Panel(samples, caption)), below=sheet.downloads())


if __name__ == "__main__":
    lab.heading(t("derivation.question"), t("derivation.try"))
    board().show()
    lab.onward(t("derivation.takeaway"))
