"""Log-linear regression: points that grow exponentially, and the logarithm that straightens them."""

import lsq_ui as ui
from lsq_core import book
from lsq_core import notation as n
from lsq_ui import b, lab, settings, sums, t, w, where, x, y

logs = ui.Switch(settings.logs, t("log_linear.logs"), key="Y")
shared = ui.Switch(settings.my_data, t("log_linear.my_data"))

# While the plot shows logarithms, y is one already.
ln_y = where(logs, y, ui.ln_y)
loss = ui.total(book.residual(w, b, x, ln_y) ** 2)
best = ui.minimum(loss)
height = book.predict(best.w, best.b, x)
curve = ui.Curve(where(logs, height, ui.exp(height)), t("log_linear.curve"), when=best.w.defined)
straight = ui.minimum(book.loss(sums, w, b), t("log_linear.straight"), "ghost", when=~logs)
not_positive = where(logs, 0, ui.total(where(y > 0, 0, 1)))

# Logarithms are floats: their rounding must not show as a b of 1e-17.
slope, intercept = ui.rounded(best.w, 1e-12 / ui.x_axis.grid), ui.rounded(best.b, 1e-12)
square, least = (ui.rounded(each, 1e-20) for each in ((ln_y - height) ** 2, loss.at(w=best.w, b=best.b)))
# A step in x over which the prediction changes by a factor that can be read
stride = where((slope == 0) | ((abs(slope) > 0.01) & (abs(slope) < 5)), 1, ui.place_value(1 / abs(slope)))
error = n.ln_y_i - n.w * n.x_i - n.b

model = ui.Panel(
    ui.Bar(
        ui.Formula(n.Eq(n.Call(n.ln, (n.y,)), n.w * n.x + n.b)),
        ui.Link("(3.14)", "derivation", {settings.line: "3.14"}, t("fit.derive", number="3.14")),
        spread=True,
    ),
    ui.Readouts(w=slope, b=intercept),
    ui.Formula(n.Eq(n.y, n.Symbol("e") ** (n.w * n.x + n.b))),
    ui.Text(t("log_linear.factor"), step=stride, factor=ui.exp(slope * stride), when=slope.defined),
    ui.Text(t("log_linear.not_positive"), count=not_positive, style="marked", when=not_positive > 0),
    ui.Text(t("log_linear.no_slope"), when=ui.no_best_line != ""),
)
minimised = ui.Panel(
    ui.Heading(t("log_linear.minimised")),
    ui.Readout("loss", least, ui.Inline(n.Sum(error**2))),
    ui.Text(t("log_linear.ratios")),
    ui.SelfStudy(ui.Text(t("log_linear.positive"), style="quiet")),
    ui.Table(
        {n.x_i: x, n.ln_y_i: ln_y, error**2: square}, grows=True, when=~settings.present & (sums.m <= 200)
    ),
)
plot = ui.Scatter([curve, straight], residuals=True, squares=logs, explain=False)

board = ui.Board(
    ui.Row(ui.Panel(ui.Bar(logs, shared), plot), ui.Column(model, minimised), widths=(1.6, 1)),
    ui.Spoken(ui.Text(t("log_linear.summary"), w=slope, b=intercept, when=best.w.defined)),
    samples=ui.StandIn(settings.growth, settings.growth_axes, shared, logs),
)

if __name__ == "__main__":
    lab.heading(t("log_linear.question"), t("log_linear.try"))
    board.show()
    lab.onward(t("log_linear.takeaway"))
