"""Fit: the closed form under the reader's hand."""

from fractions import Fraction

import lsq_ui as ui
from lsq_core import book
from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_ui import b, lab, settings, sums, t, w, where, x, y
from lsq_ui.figures.quiz import InTheLab
from lsq_ui.snippets import sources
from lsq_ui.snippets.popover import offer_code

# The mathematics
loss = book.loss(sums, w, b)
best_w = book.best_w(sums)
best_b = book.best_b(sums, best_w)
least = loss.at(w=best_w, b=best_b).otherwise(book.spread_yy(sums)).otherwise(0)
my_w = settings.my_w.otherwise(0)
my_b = settings.my_b.otherwise(ui.rounded(book.mean_y(sums).otherwise(0), ui.y_axis.grid))
my_loss = loss.at(w=my_w, b=my_b)

# What the reader can switch
show_best = ui.Switch(settings.best, t("fit.best"), key="A")
show_mine = ui.Switch(settings.mine, t("fit.mine"), key="M")
show_totals = ui.Switch(settings.totals, t("fit.totals"))
side = ui.Choice(
    settings.side, {view: t(f"fit.{view}") for view in ("plane", "bowl", "table", "predict")}, t("fit.side")
)

best = ui.Line(best_w, best_b, t("fit.best"), when=show_best)
mine = ui.Line(my_w, my_b, t("fit.mine"), "mine", when=show_mine, moves=(settings.my_w, settings.my_b))

# Using the best line: at a new x, and on samples that it has not seen
predicting = side == "predict"
new_x = settings.predict.otherwise(ui.x_axis.at(6 / 7))
held = book.Sums(*(ui.total(term, held_out=True) for term in book.summands(x, y)))


def score(name: str, value: ui.Value) -> ui.Part:
    return ui.Span(
        "{value}{fraction}",
        value=ui.Reading(name, value),
        fraction=ui.Span(ui.fraction_beside(value).otherwise(""), style="quiet"),
        when=show_best,
    )


def my_score(name: str, value: ui.Value, remark: ui.Part | str = "") -> ui.Part:
    return ui.Span("{value}{remark}", value=ui.Number(value, name), remark=remark, when=show_mine)


def scores() -> ui.Part:
    excess = ui.Span(
        "+{excess}", excess=ui.briefly(my_loss - least), style="quiet", when=show_best & (my_loss > least)
    )
    return ui.Scores(
        [
            ui.Words(
                "{letter} {name}", letter=ui.Inline(letter), name=ui.Span(t(f"fit.{name}"), style="quiet")
            )
            for letter, name in ((n.w, "slope"), (n.b, "intercept"), (n.E, "loss"))
        ],
        ui.Inline(n.Eq(n.Call(n.f, (n.x,)), n.w * n.x + n.b)),
        best=[show_best.part, score("w", best_w), score("b", best_b), score("loss", least)],
        mine=[
            show_mine.part,
            my_score("myW", my_w),
            my_score("myB", my_b),
            my_score("myLoss", ui.briefly(my_loss), excess),
        ],
    )


def samples() -> ui.Part:
    verdict = ui.first(
        [
            (t("fit.matched"), show_best & (my_loss == least)),
            (t("fit.close"), show_best & (my_loss < Fraction(105, 100) * least)),
        ],
        t("fit.room"),
    )
    untouched = (sums.m == 5) & (best_w == 1) & (best_b == 2) & (least == 4)
    return ui.Scatter(
        [*ui.tied_lines(when=show_best), best, mine],
        squares=True,
        centroid=show_best & ~show_mine,
        ask_at=where(settings.guess | predicting, new_x),
        testing=predicting,
        hint=where(untouched & ~show_mine & ~predicting & ~settings.present, t("fit.drag_me"), ""),
        beside_tools=ui.Bar(
            ui.Text(ui.Number(verdict, "verdict"), style="quiet", when=show_mine & (sums.m > 0)),
            ui.Button(ui.Span(t("fit.put_back"), count=held.m), sets={settings.held: ""}, when=held.m > 0),
        ),
        holds={settings.my_b: where(show_mine, my_b, settings.my_b)},
    )


def prediction() -> ui.Part:
    outside = (ui.total(where(x <= new_x, 1, 0)) == 0) | (ui.total(where(x >= new_x, 1, 0)) == 0)
    asked, slope, intercept, predicted = map(n.Slot, ("asked", "slope", "intercept", "predicted"))
    errors = {"rmse": (sums.m, least), "heldRmse": (held.m, book.loss(held, best_w, best_b))}
    return ui.Column(
        ui.Bar(
            ui.Field(settings.predict, t("fit.new_x"), shown=new_x),
            ui.Formula(
                n.Eq(n.Call(n.f, (n.x,)), n.times(slope, asked) + intercept, predicted),
                asked=new_x,
                slope=best_w,
                intercept=best_b,
                predicted=book.predict(best_w, best_b, new_x),
                when=show_best & best_w.defined,
            ),
        ),
        ui.Text(t("fit.outside"), style="marked", when=outside & best_w.defined),
        ui.Text(t("fit.inside"), style="quiet", when=~outside & best_w.defined),
        ui.Heading(t("fit.unseen")),
        ui.Columns(
            *(
                ui.Column(
                    ui.Text(t(f"fit.{name}"), count=count, style="quiet"),
                    ui.Readout(name, where(show_best, ui.sqrt(squares / count)), "RMSE"),
                )
                for name, (count, squares) in errors.items()
            )
        ),
        ui.Text(t("fit.hold_out"), when=held.m == 0),
        ui.SelfStudy(ui.Text(t("fit.rmse_means"), style="quiet", when=held.m > 0)),
        when=predicting,
    )


def second_view() -> ui.Part:
    results = {n.x_bar: book.mean_x(sums), n.y_bar: book.mean_y(sums), n.w: best_w, n.b: best_b, n.E: least}
    exact_results = (
        ui.Span(
            "{letter} = {exact}",
            letter=ui.Inline(letter),
            exact=ui.as_fraction(value),
            when=show_totals & show_best,
        )
        for letter, value in results.items()
    )
    columns = {n.x_i: x, n.y_i: y, n.x_i**2: x**2, n.x_i * n.y_i: x * y}
    titles = [(t(f"fit.{view}_title"), side == view) for view in ("table", "predict")]
    return ui.Panel(
        ui.Bar(ui.Heading(ui.first(titles, t("fit.plane_title"))), side, spread=True),
        ui.Contours(
            loss,
            dot=mine,
            hint=t("fit.dot_hint"),
            lowest=show_best,
            holds={settings.mine: True},
            when=side == "plane",
        ),
        ui.Surface(loss, dots=[best, mine], when=side == "bowl"),
        ui.Table(columns, totals=show_totals, grows=True, when=side == "table"),
        ui.SelfStudy(ui.Bar(show_totals, *exact_results, when=side == "table")),
        prediction(),
        name="loss",
    )


def equations() -> ui.Part:
    """(3.7) and (3.8) with the present sums in them. What the class is still working out shows as "?"."""
    m, sx, sy, sxx, sxy = map(n.Slot, ("m", "sx", "sy", "sxx", "sxy"))
    mean_x, solved_w, solved_b = map(n.Slot, ("meanX", "solvedW", "solvedB"))
    summed = show_totals & (sums.m > 0)
    totals = {
        "m": sums.m,
        "sx": sums.x,
        "sy": sums.y,
        "sxx": sums.xx,
        "sxy": sums.xy,
        "meanX": book.mean_x(sums),
    }
    slots = {name: where(summed, total, "?") for name, total in totals.items()} | {
        "solvedW": where(summed & show_best, best_w.otherwise("0/0"), "?"),
        "solvedB": where(summed & show_best, best_b, "?"),
    }
    workings = {
        "3.7": ((sxy - n.times(mean_x, sy)) / (sxx - n.times(1 / m, sx**2)), solved_w),
        "3.8": ((sy - n.times(solved_w, sx)) / m, solved_b),
    }
    return ui.Formulas(
        *(
            ui.Bar(
                ui.Formula(n.Eq(*equation(number).sides, *working), **slots),
                ui.Link(f"({number})", "derivation", {settings.line: number}, t("fit.derive", number=number)),
                spread=True,
            )
            for number, working in workings.items()
        )
    )


@ui.built_once
def board() -> ui.Board:
    offer = InTheLab(
        ui.Link(t("guided.offer"), "fit", {settings.lesson: "guided"}),
        when=~(settings.present | settings.embed | settings.lesson.defined) & (settings.figure == ""),
    )
    # The squares of the line that the reader is working with
    active = ui.Line(where(show_mine, my_w, best_w), where(show_mine, my_b, best_b))
    has_squares = (show_mine | (show_best & best_w.defined)) & (sums.m > 0)
    return ui.Board(
        ui.Row(
            ui.Panel(offer, scores(), samples()),
            ui.Column(
                ui.SquaresAddUp(active, when=has_squares & (side != "table")),
                second_view(),
                ui.Panel(
                    equations(),
                    ui.SelfStudy(ui.Text(t("fit.book"), style="quiet")),
                    label=t("fit.closed_form"),
                    when=settings.formulas,
                ),
                when=~settings.alone,
            ),
            widths=(1.25, 1),
        ),
        ui.Spoken(
            ui.Text(t("fit.summary"), w=best_w, b=best_b, loss=least, when=show_best & best_w.defined),
            *(
                ui.Text(t(f"plot.{reason}"), when=ui.no_best_line == reason)
                for reason in ("none", "one", "equal_x")
            ),
            ui.Text(t("fit.my_summary"), w=my_w, b=my_b, loss=my_loss, when=show_mine),
        ),
    )


if __name__ == "__main__":
    lab.heading(t("fit.question"), t("fit.try"))
    board().show()
    lab.onward(t("fit.takeaway"), lambda key: offer_code(key, sources.closed_form, holds_out=True))
