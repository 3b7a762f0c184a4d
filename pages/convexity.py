"""Convexity: why AC − B² is never negative, and what it would mean if it were."""

import lsq_ui as ui
from lsq_core import book, ridge
from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_ui import b, lab, settings, sums, t, w, where

DETERMINANT, FOUR_M_SPREAD = equation("determinant").sides
WIDTHS = (1.1, 1.3, 0.88)


def words(table: str, name: ui.Value, names: list[str]) -> ui.Value:
    """The text that a live word picks from a table."""
    return ui.first((t(f"convexity.{table}.{each}"), name == each) for each in names)


# The curvature of the data's own E, with the penalty λw² once the reader asks for one
lam = ui.PenaltySlider()
penalised = lam > 0
loss = ridge.loss(sums, w, b, lam)
A, B, C = ridge.curvature(sums, lam)
determinant = book.determinant(A, B, C)
spread_xx, spread_xy = (spread(sums).otherwise(0) for spread in (book.spread_xx, book.spread_xy))
lifted_spread = n.Slot("spreadXx") + n.Slot("lam")
shape = ui.first(book.shapes(A, B, C))
reasons = ["none", "one", "equal_x"]
reason = where(
    penalised,
    words("penalised", ui.no_best_line, reasons).otherwise(t("convexity.penalised.bowl")),
    words("reason", ui.no_best_line, reasons).otherwise(t("convexity.reason.bowl")),
)

# A slice through the lowest point, which in a trough is the level line
best = ui.minimum(loss)
cut = ui.Cut(
    loss, ui.Line(best.w.otherwise(0), best.b.otherwise(book.mean_y(sums))), settings.angle, settings.along
)
on_slice = ui.Line(cut.line.w, cut.line.b, kind="mine", when=settings.along != 0)


def turning(
    cut: ui.Cut, angle: ui.Setting, name: str, reach: float | None = None, title: str = "E"
) -> ui.Part:
    """The slice, its curvature at every angle, and AC − B² as the product of the two extremes."""
    bends = ui.curvatures(cut.loss)
    least, greatest, product = (n.Slot(name + each) for each in ("Least", "Greatest", "Product"))
    values = {least.name: bends.least, greatest.name: bends.greatest, product.name: bends.product}
    return ui.Column(
        ui.Bar(
            ui.Heading(t("convexity.slice"), when=angle.defined),
            ui.Heading(t("convexity.least_slice"), when=~angle.defined),
            ui.Button(t("convexity.turn_to_least"), sets={angle: None}, enabled=angle.defined),
            spread=True,
        ),
        ui.Slice(cut, reach=reach, title=title),
        ui.Turn(cut),
        ui.Bar(
            ui.Text(t("convexity.extremes"), style="quiet"),
            ui.Link(t("convexity.proof"), "derivation", {settings.line: "slice_product"}),
            spread=True,
        ),
        ui.Formulas(ui.Formula(n.Eq(DETERMINANT, n.times(least, greatest), product), **values)),
    )


def samples() -> ui.Part:
    return ui.Panel(
        ui.Bar(
            ui.Text(ui.Readout("det", determinant), style="large"),
            ui.Text(t("convexity.positive"), style="good", when=determinant > 0),
            ui.Text(t("convexity.zero"), style="marked", when=determinant == 0),
            spread=True,
        ),
        ui.Scatter(
            [*ui.tied_lines(when=~penalised), best, on_slice],
            centroid=True,
            explain=False,
            tools=("undo", "redo", "reset", "add", "remove"),
            beside_tools=ui.Button(t("convexity.squeeze"), action="squeeze"),
        ),
        lam,
    )


def surface() -> ui.Part:
    zero_over_zero = n.Eq(*equation("w_spreads").sides, n.Slot("spreadXy") / n.Slot("spreadXx"))
    shrunk = n.Eq(*equation("ridge_w").sides, n.Slot("spreadXy") / lifted_spread, n.Slot("w"))
    return ui.Panel(
        ui.Heading(
            "{title} {shape}",
            title=where(penalised, t("convexity.penalised_surface"), t("convexity.surface")),
            shape=ui.Span(
                ui.Number(words("shape", shape, ["bowl", "trough", "flat"]), "shape"), style="best"
            ),
        ),
        ui.Surface(loss, dots=[best, on_slice], cut=cut),
        ui.Remark(ui.Number(reason, "reason"), lines=2),
        ui.Bar(
            ui.Formula(zero_over_zero, inline=True, spreadXy=spread_xy, spreadXx=spread_xx),
            ui.Link("(3.7)", "derivation", {settings.line: "3.7"}),
            when=(shape == "trough") & ~penalised,
        ),
        ui.Bar(
            ui.Formula(shrunk, inline=True, spreadXy=spread_xy, spreadXx=spread_xx, lam=lam, w=best.w),
            ui.Link(t("convexity.proof"), "derivation", {settings.line: "ridge_w"}),
            when=penalised & best.w.defined,
        ),
    )


def second_derivatives() -> ui.Part:
    slots = {"A": A, "B": B, "C": C, "det": determinant, "m": sums.m, "spreadXx": spread_xx}
    formulas: dict[n.Expr, list[tuple[str, ui.Value | bool]]] = {
        n.A: [("A", ~penalised), ("ridge_A", penalised)]
    }
    return ui.Formulas(
        ui.Columns(
            *(
                ui.Column(
                    ui.Text(ui.Readout(letter.name, slots[letter.name]), style="large"),
                    *(
                        ui.Formula(n.Eq(n.Partial(n.E, *by), equation(name).sides[-1]), when=when)
                        for name, when in formulas.get(letter, [(letter.name, True)])
                    ),
                )
                for letter, by in ((n.A, (n.w, n.w)), (n.B, (n.w, n.b)), (n.C, (n.b, n.b)))
            )
        ),
        ui.Formula(
            n.Eq(DETERMINANT, n.times(n.Slot("A"), n.Slot("C")) - n.Slot("B") ** 2, n.Slot("det")), **slots
        ),
        ui.Formula(
            n.Eq(FOUR_M_SPREAD, n.times(4, n.Slot("m"), n.Slot("spreadXx")), n.Slot("fourMSpread")),
            fourMSpread=4 * sums.m * spread_xx,
            when=~penalised,
            **slots,
        ),
        ui.Formula(
            n.Eq(
                equation("ridge_determinant").sides[1],
                n.times(4, n.Slot("m"), lifted_spread),
                n.Slot("lifted"),
            ),
            lifted=4 * sums.m * (spread_xx + lam),
            lam=lam,
            when=penalised,
            **slots,
        ),
    )


# A quadratic that is free of any data
sliders = qa, qb, qc = [
    ui.Slider(setting, -4, 4, step=0.5, label=letter)
    for setting, letter in ((settings.qa, "A"), (settings.qb, "B"), (settings.qc, "C"))
]
free_shape = ui.first(book.shapes(qa, qb, qc))


def example(*curvature: int) -> ui.Part:
    name = book.shape(*curvature)
    possible = name in ("bowl", "trough")
    label = ui.Words(
        "{name}{remark}",
        name=ui.Span(t(f"convexity.shape.{name}"), style="strong"),
        remark=ui.Span(t("convexity.can"), style="good")
        if possible
        else ui.Span(t("convexity.cannot"), style="bad"),
    )
    return ui.Button(
        label, sets=dict(zip(sliders, curvature, strict=True)), pressed=free_shape == name, style="tile"
    )


def free_quadratic(when: ui.Value) -> ui.Part:
    free_verdict = where(
        (free_shape == "trough") & (qc == 0),
        t("convexity.verdict.odd_trough"),
        words("verdict", free_shape, [name for name, _ in book.shapes(0, 0, 0)]),
    )
    written = n.Number(1) / 2 * (n.A * n.w**2 + 2 * n.B * n.w * n.b + n.C * n.b**2)
    controls = ui.Column(
        ui.Heading(t("convexity.free_title")),
        ui.SelfStudy(ui.Text(t("convexity.free_try"), style="quiet")),
        ui.Formula(n.Eq(n.Call(n.f, (n.w, n.b)), written)),
        *sliders,
        ui.Formula(
            n.Eq(DETERMINANT, n.Slot("freeDeterminant")), freeDeterminant=book.determinant(qa, qb, qc)
        ),
        ui.Columns(example(3, 1, 3), example(0, 0, 3)),
        ui.Columns(example(3, 0, -3), example(-3, 0, -3)),
    )
    height = (qa * w**2 + 2 * qb * w * b + qc * b**2) / 2
    free_cut = ui.Cut(height, ui.Line(0, 0), settings.qangle)
    picture = ui.Column(
        ui.Surface(
            height, dots=[ui.Line(0, 0)], cut=free_cut, reach=1, title="f", label=t("convexity.free_label")
        ),
        ui.Remark(ui.Number(free_verdict, "freeVerdict")),
    )
    sliced = turning(free_cut, settings.qangle, "free", reach=1, title="f")
    return ui.Panel(
        ui.Row(controls, picture, sliced, widths=WIDTHS), ui.Spoken(free_verdict), when=when, name="free"
    )


@ui.built_once
def board() -> ui.Board:
    # A projector has room for one of the two at a time.
    free_alone = settings.present & settings.free
    notes = (t(f"convexity.note.{note}") for note in ("test", "unique", "axes", "word"))

    return ui.Board(
        ui.Row(
            samples(),
            ui.Column(surface(), ui.Panel(second_derivatives(), label=t("convexity.derivatives"))),
            ui.Panel(turning(cut, settings.angle, "data")),
            widths=WIDTHS,
            when=~free_alone,
        ),
        free_quadratic(when=free_alone),
        ui.Spoken(ui.Words(t("convexity.summary"), determinant=determinant, reason=reason)),
        below=ui.SelfStudy(
            free_quadratic(when=~free_alone), ui.Details(t("convexity.small_print"), ui.Points(*notes))
        ),
    )


if __name__ == "__main__":
    lab.heading(t("convexity.question"), t("convexity.try"))
    board().show()
    lab.onward(t("convexity.takeaway"))
