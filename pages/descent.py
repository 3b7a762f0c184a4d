"""Descent: walking down the loss, without the formula."""

from collections.abc import Sequence
from dataclasses import dataclass

import lsq_ui as ui
from lsq_core import book, bowls, rates, scaling
from lsq_core import notation as n
from lsq_ui import b, lab, settings, sums, t, w, where
from lsq_ui.boards.lines import Kind
from lsq_ui.figures.run.descent import LIVE
from lsq_ui.figures.text import Style
from lsq_ui.snippets import sources
from lsq_ui.snippets.popover import offer_code

CRAWLS = 1000
"""Past this κ, progress along the valley is too slow to see."""
ZIGZAGS = 1.6
"""Past this ηλ, anyone would notice the zig-zag."""

L = n.Symbol("L")
START = settings.w0, settings.b0


@dataclass(frozen=True, eq=False)
class Descent:
    """The runs that the settings ask for, on the feature (x − shift) / unit."""

    shift: ui.Value
    unit: ui.Value
    sums: book.Sums
    loss: ui.Value
    run: ui.Run
    rival: ui.Run
    batches: ui.Batches


def descent() -> Descent:
    shift = where(settings.scaling == "raw", 0, book.mean_x(sums))
    deviation = ui.as_exact(ui.sqrt(book.spread_xx(sums) / sums.m))
    unit = where((settings.scaling == "standardised") & (deviation > 0), deviation, 1)
    rescaled = scaling.rescaled(sums, shift, unit)
    scale = ui.first((book.loss_scale(name, sums.m), settings.loss == name) for name in book.LOSSES)
    pairs = zip(bowls.holding_b(rescaled, settings.b0, LIVE), rescaled, strict=True)
    walked = book.Sums(*(where(settings.only_w, *pair) for pair in pairs))
    problem = ui.Problem.of_sums(walked, scale, START)
    paced = ui.first((rate, settings.pace == pace) for pace, rate in problem.round_rates.items())
    paced = where(settings.pace != "safe", paced)  # the run knows what is safe for its batches
    batches = ui.Batches(where(~settings.only_w, settings.batch), settings.batch_seed, (ui.x - shift) / unit)
    second = settings.rate2.otherwise(rates.rival_rate(problem.best_rate, LIVE))
    run, rival = (
        ui.Run(problem, rate, settings.step, settings.steps, batches)
        for rate in (settings.rate.otherwise(paced), second)
    )
    return Descent(shift, unit, walked, scale * book.loss(rescaled, w, b), run, rival, batches)


def condition(problem: ui.Problem) -> ui.Value:
    """κ, which a level valley leaves undefined."""
    steep, gentle = problem.directions
    return where(gentle.curvature > 0, steep.curvature / gentle.curvature)


def progress(run: ui.Run) -> ui.Value:
    return where((run.status == "running") & run.at_end, "stopped", run.status)


def verdict(run: ui.Run, batches: ui.Batches) -> ui.Part:
    """What is true of the present step, and why."""
    waiting = (run.step == 0) & ~settings.more & ~run.converged & ~run.at_end
    before = [("none", sums.m == 0), ("beyond", ~run.step.defined)]
    before += [("hidden", ~settings.ahead), ("ready", waiting)]
    risky = batches.on & (run.rate >= run.sure_rate)
    status = ui.first([*before, ("unsteady", risky & (run.status == "running"))], progress(run))
    noisy = batches.on & ~run.converged & ~run.overflowed
    reasons = [
        ("thrown", noisy & (run.status == "diverging")),
        ("hovering", run.status == "hovering"),
        ("risky", noisy & risky),
        ("noisy", noisy & (condition(run.problem).otherwise(1) <= CRAWLS) & ~run.at_end),
        ("noiseless", batches.on & run.converged),
        ("level", run.converged & settings.only_w & (run.problem.data.spread_xx == 0)),
        ("lucky_converged", run.lucky & run.converged),
        ("lucky_running", run.lucky),
        ("float_limit", run.converged & ~run.every_digit),
        ("slice", run.converged & settings.only_w),
        ("trough", run.converged & (book.spread_xx(sums) == 0)),
        ("rescaled", run.converged & (settings.scaling != "raw")),
        ("converged", run.converged),
        ("overflow", run.overflowed),
        ("oscillating", run.status == "oscillating"),
        ("diverging", run.status == "diverging"),
        ("crawl", condition(run.problem) > CRAWLS),
        ("stopped", run.at_end),
        ("zigzag", run.swing > ZIGZAGS),
        ("running", True),
    ]
    reason, factor = ui.first(before + reasons), ui.told_apart(run.swing - 1, 1)
    styles: dict[str, Style] = {"converged": "good", "diverging": "bad", "oscillating": "bad"}
    names = [name for name, _ in before] + ["running", "stopped", "hovering", "unsteady", *styles]
    return ui.Remark(
        *(
            ui.Span(t(f"descent.status.{name}"), style=styles.get(name, "strong"), when=status == name)
            for name in names
        ),
        " ",
        *(
            ui.Span(
                t(f"descent.why.{name}"),
                factor=factor,
                sure=ui.told_apart(run.sure_rate, run.rate),
                when=reason == name,
            )
            for name, _ in before + reasons
            if name != "hidden"
        ),
        status=status,
    )


def update(run: ui.Run) -> ui.Part:
    """θ ← θ − η∇L with the present numbers in it. What the class is to work out shows as "?"."""
    slots, lines = {"rate": run.rate}, []
    for letter, value, slope, reach in zip((n.w, n.b), run.theta, run.slopes, run.reach, strict=True):
        now, by, to = (n.Slot(f"{part}{letter.name.upper()}") for part in ("now", "slope", "next"))
        tidy = ui.without_noise(value, reach)
        following = book.update(*map(ui.as_exact, (tidy, run.rate, slope)))
        slots |= {now.name: tidy, by.name: slope, to.name: where(settings.ahead, following, "?")}
        lines.append(n.relate(n.relate(letter, "←", now - n.times(n.Slot("rate"), by)), "=", to))
    gradient = n.Eq(n.Gradient(L), n.column([n.Slot("slopeW"), n.Slot("slopeB")]))
    rule = ui.Inline(n.relate(n.theta, "←", n.theta - n.eta * n.Gradient(L)))
    slope_in_w = n.Partial(L, n.w)
    rule_in_w = ui.Inline(n.relate(n.w, "←", n.w - n.eta * slope_in_w))
    return ui.Column(
        ui.Bar(rule, ui.Formula(gradient, **slots), spread=True, when=~settings.only_w),
        ui.Bar(
            rule_in_w,
            ui.Formula(n.Eq(slope_in_w, n.Slot("slopeW")), inline=True, **slots),
            spread=True,
            when=settings.only_w,
        ),
        ui.Formula(lines[0], **slots),
        ui.Formula(lines[1], when=~settings.only_w, **slots),
        when=run.step.defined,
    )


def conversion(shown: Descent) -> ui.Part:
    """From the w and b of a centred or standardised x to Fit's."""
    run, exact = shown.run, bowls.nearest_minimum(shown.sums, *START, LIVE)
    now = [
        where(run.converged, best, ui.as_exact(value)) for best, value in zip(exact, run.shown, strict=True)
    ]
    raw_w, raw_b = scaling.unscaled(now[0], now[1], shown.shift, shown.unit)
    slots = {
        "ownW": now[0],
        "ownB": now[1],
        "shift": shown.shift,
        "unit": shown.unit,
        "rawW": raw_w,
        "rawB": raw_b,
    }
    own_w, own_b, shift, unit, to_w, to_b = map(n.Slot, slots)
    return ui.Bar(
        ui.Text(t("descent.unscaled"), style="quiet"),
        ui.Formula(n.Eq(n.w, own_w / unit, to_w), when=shown.unit != 1, **slots),
        ui.Formula(n.Eq(n.w, to_w), when=shown.unit == 1, **slots),
        ui.Formula(n.Eq(n.b, own_b - n.times(to_w, shift), to_b), **slots),
        when=(settings.scaling != "raw") & run.step.defined,
    )


def race(run: ui.Run, rival: ui.Run, batches: ui.Batches) -> ui.Part:
    def standing(one: ui.Run, other: ui.Run) -> list[ui.Part]:
        state, rate = (
            where(one.arrival.defined, "converged", progress(one)),
            ui.told_apart(one.rate, other.rate),
        )
        state = where(batches.on & (state == "diverging"), "thrown", state)
        return [
            ui.Span(t(f"descent.race.{name}") + " ", rate=rate, step=one.arrival, when=state == name)
            for name in ("converged", "running", "stopped", "hovering", "oscillating", "diverging", "thrown")
        ]

    def beaten(one: ui.Run, other: ui.Run) -> ui.Value:
        """Whether it has lost to a rate that is further from the best one."""
        nearer = abs(one.rate - run.problem.best_rate) < abs(other.rate - run.problem.best_rate)
        safe = ~batches.on & (one.rate < run.problem.max_rate)
        return nearer & safe & (other.arrival < one.arrival.otherwise(settings.steps + 1))

    upset = ui.Span(t("descent.race.upset"), style="quiet", when=beaten(run, rival) | beaten(rival, run))
    shown = settings.race & settings.ahead & run.step.defined
    return ui.Remark(*standing(run, rival), *standing(rival, run), upset, status="race", lines=2, when=shown)


def menu(setting: ui.Setting) -> ui.Choice:
    labels = {word: t(f"descent.{setting.name}.{word}") for word in setting.choices}
    return ui.Choice(setting, labels, t(f"descent.{setting.name}.label"), menu=True)


def batching(run: ui.Run, batches: ui.Batches) -> ui.Part:
    """Behind More until it is in use."""
    return ui.Bar(
        ui.Field(settings.batch, t("descent.batch.size"), sums.m),
        ui.Field(settings.batch_seed, t("descent.batch.seed"), when=batches.on),
        ui.Text(t("descent.batch.whole"), style="quiet", when=~batches.on),
        ui.Text(t("descent.batch.next"), rows=batches.listed(run.step), style="quiet", when=batches.on),
        ui.Text(t("descent.batch.cut"), steps=run.steps, style="quiet", when=run.steps < settings.steps),
        when=(settings.more | batches.on) & ~settings.only_w,
    )


def more(run: ui.Run) -> ui.Part:
    steep, gentle = (direction.curvature for direction in run.problem.directions)
    gap_w, gap_b = (
        where(run.converged, 0, ui.without_noise(target - value, abs(target)))
        for target, value in zip(run.problem.minimum, run.theta, strict=True)
    )
    known = settings.ahead & run.step.defined
    facts = (
        ui.Span(t("descent.shape"), least=gentle, most=steep, ratio=ui.sqrt(steep / gentle), when=gentle > 0),
        ui.Span(t("descent.endless"), most=steep, when=gentle == 0),
        " ",
        ui.Span(t("descent.gap"), when=known & (gentle > 0), w=gap_w, b=gap_b),
        ui.Span(t("descent.floor_gap"), when=known & (gentle == 0), w=gap_w, b=gap_b),
    )
    return ui.Column(
        ui.Columns(menu(settings.loss), menu(settings.curve), ui.Field(settings.steps, t("descent.steps"))),
        ui.Remark(*facts, status="facts", when=~settings.only_w),
        ui.Remark(ui.Span(t("descent.parabola"), curvature=steep), when=settings.only_w & (gentle > 0)),
        when=settings.more,
    )


@ui.built_once
def board() -> ui.Board:
    shown = descent()
    run, rival, racing = shown.run, shown.rival, settings.race
    finished = run.converged & (~racing | (rival.status != "running"))
    ahead = settings.ahead & settings.more
    answer = ahead | (settings.ahead & (run.converged | run.at_end))
    walk = ui.Walk(shown.loss, run, START, rival=rival, racing=racing, ahead=ahead, lowest=answer)

    only_w = ui.Switch(settings.only_w, t("descent.only_w"))
    surface = ui.Panel(
        ui.Player(run, until=finished, holds={settings.ahead: True}),
        ui.Column(walk.surface(whole_step=settings.ahead), when=~settings.only_w),
        ui.Column(walk.slice(), when=settings.only_w),
        conversion(shown),
        race(run, rival, shown.batches),
        ui.Bar(
            menu(settings.scaling), ui.Bar(only_w, ui.Switch(settings.more, t("descent.more"))), spread=True
        ),
        batching(run, shown.batches),
        more(run),
        name="surface",
    )
    bends = ~settings.only_w | (shown.sums.xx > 0)
    console = ui.Panel(
        ui.Bar(
            ui.Readout("w", run.theta[0], shown=run.shown[0]),
            ui.Readout("b", run.theta[1], shown=run.shown[1]),
            ui.Readout("loss", run.loss, ui.Inline(L), run.shown_loss),
        ),
        verdict(run, shown.batches),
        ui.RateControl(
            run,
            settings.rate,
            bound=settings.ahead & bends,
            best=ahead & bends,
            beside=ui.Switch(racing, t("descent.race.label")),
        ),
        ui.Bar(ui.Field(settings.rate2, t("descent.race.rate"), rival.rate), when=racing),
        ui.Formulas(update(run)),
        name="update",
    )
    curve = ui.LossCurve(run, rival=rival, racing=racing, log=settings.curve == "log", ahead=ahead)

    def line(theta: Sequence[ui.Value], label: ui.Value, kind: Kind, when: ui.Value) -> ui.Line:
        slope, intercept = scaling.unscaled(theta[0], theta[1], shown.shift, shown.unit)
        return ui.Line(slope, intercept, label, kind, when)

    kappa, raw_kappa = (condition(each).otherwise("∞") for each in (run.problem, ui.Problem.of_sums(sums)))
    rescaled = settings.scaling != "raw"
    plane = ui.Panel(
        ui.Text(
            "{kappa} {raw}",
            kappa=ui.Span(t("descent.condition"), kappa=kappa, style="strong"),
            raw=ui.Span(t("descent.raw_condition"), kappa=raw_kappa, style="quiet", when=rescaled),
            when=(settings.more | rescaled) & run.step.defined & ~settings.only_w,
        ),
        walk.contours(subject=settings.scaling, only_w=only_w),
        name="contours",
    )
    goals = {"best_for_b": settings.only_w, "closed_form": book.spread_xx(sums) > 0, "nearest": True}
    goal = ui.first((t(f"descent.{name}"), holds) for name, holds in goals.items())
    samples = ui.Scatter(
        [
            line(run.problem.minimum, where(racing, "", goal), "ghost", answer),
            line(rival.gliding, ui.labelled("η = ", rival.rate), "rival", racing),
            line(run.gliding, where(racing, ui.labelled("η = ", run.rate), ""), "mine", run.step.defined),
        ],
        residuals=True,
        explain=False,
        tools=("undo", "reset", "add", "remove"),
        holds={settings.rate: settings.rate.otherwise(run.rate)},
    )
    summary = ui.Text(
        t("descent.summary"), step=run.step, w=run.shown[0], b=run.shown[1], loss=run.shown_loss
    )
    return ui.Board(
        ui.Grid(
            "surface console plane / surface console samples",
            widths=(2.15, 1.1, 0.92),
            surface=surface,
            console=ui.Column(console, curve),
            plane=plane,
            samples=samples,
        ),
        ui.Spoken(summary, verdict(run, shown.batches)),
    )


if __name__ == "__main__":
    lab.heading(t("descent.question"), t("descent.try"))
    board().show()
    walked = sources.Walked(*(lab.view()[name] for name in sources.Walked._fields))
    lab.onward(
        t("descent.takeaway"), lambda key: offer_code(key, sources.line_step, walked, size=walked.step)
    )
