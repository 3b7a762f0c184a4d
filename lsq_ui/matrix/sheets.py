"""What is worked exactly: the best fit, and the parts Stack, Gradient, Solve, Predict and Picture."""

from collections.abc import Sequence
from fractions import Fraction
from operator import sub

import lsq_ui as ui
from lsq_core import notation as n
from lsq_core.derivation.matrix_form import L
from lsq_core.exact.solve import dot
from lsq_core.formatting import MOST_WORKING_DIGITS, exact_text, show, shown_value, working
from lsq_ui import settings, t
from lsq_ui.figures.matrices import Centred, Finding, Line, Listed, Matrices, Multiplied, Pairs, Section
from lsq_ui.figures.matrices.grids import short_text
from lsq_ui.figures.matrices.products import LONGEST_NUMBER
from lsq_ui.matrix import findings
from lsq_ui.matrix.letters import FIELDS, feature, parameter, said
from lsq_ui.matrix.products import NUDGE, Slopes, Solved
from lsq_ui.matrix.study import ROOM_ALONE, Study
from lsq_ui.matrix.tables import FIFTH

LONGEST_FRACTION_BITS = 4000
MOST_NAME_CHARACTERS = 30
DERIVATIVE_SHAPES = {
    "scalar": ("1 × 1", "1 × q", "q × p"),
    "vector": ("p × 1", "p × q", "—"),
    "matrix": ("p × q", "—", "—"),
}


def best_fit(study: Study) -> ui.Part:
    def readout(name: str, letter: n.Expr, value: Fraction, column: str = "") -> ui.Part:
        label = ui.Words("{letter}{name}", letter=ui.Inline(letter), name=_column_name(column))
        return ui.Readout(name, shown_value(value, MOST_WORKING_DIGITS), label)

    letters = [parameter(j, study.d) for j in range(study.d + 1)]
    title = t("matrix.best.title" if study.fit.unique else "matrix.best.shortest")
    named = list(zip(letters, study.best, [*study.names[:-1], ""], strict=True))
    return ui.Column(
        ui.Heading(title),
        ui.Bar(
            *(readout(letter.name, letter, value, name) for letter, value, name in named),
            readout("loss", n.E, study.fit.sse),
        ),
        ui.Spoken(
            title,
            ui.Text(
                " ".join(f"{w.name}{w.sub} {show(value)}," for w, value, _ in named)
                + f" E {show(study.fit.sse)}"
            ),
        ),
    )


def samples(study: Study) -> ui.Part:
    """The table, where it is not being edited."""
    columns = study.features().shown

    def line(i: int) -> ui.Part:
        return Line(
            str(i + 1), *("⋯" if j is None else show(study.x[i][j]) for j in columns), show(study.y[i])
        )

    heads = ["", *("⋯" if j is None else ui.Inline(feature(j)) for j in columns), ui.Inline(n.y)]
    lines = (Line("⋮") if i is None else line(i) for i in study.samples().shown)
    return Matrices(Listed(heads, lines), label=t("matrix.editor.title"))


def _column_name(name: str) -> ui.Part:
    short = name[:MOST_NAME_CHARACTERS] + "…" * (len(name) > MOST_NAME_CHARACTERS)
    return ui.Span(
        name and f" (\u2068{short}\u2069)", style="quiet"
    )  # isolated, in case it reads right to left


def _titled(key: str, formula: str) -> ui.Part:
    return ui.Words("{title} {formula}", title=t(f"matrix.{key}"), formula=FIELDS[formula])


def stack(solved: Solved) -> ui.Part:
    forms = (
        Centred(
            Multiplied(solved.predictions[name], t("matrix.stack.predictions")),
            ui.Text(said(f"stack.{name}")),
            when=shown,
        )
        for name, shown in (("apart", ~settings.ones), ("joined", settings.ones))
    )
    return Matrices(*forms, label=t("matrix.part.stack"), largest=1.7)


def gradient(solved: Solved) -> ui.Part:
    def layout(name: str, slopes: Slopes) -> ui.Part:
        return Section(
            _titled(f"gradient.{name}", name), Multiplied(getattr(slopes, name), t(f"matrix.gradient.{name}"))
        )

    study = solved.study
    shapes = Listed(
        ["", *(t(f"matrix.gradient.by_{size}") for size in DERIVATIVE_SHAPES)],
        (
            Line(
                t(f"matrix.gradient.of_{size}"),
                *(ui.Span(shape, style="best" if shape == "1 × q" else "") for shape in row),
            )
            for size, row in DERIVATIVE_SHAPES.items()
        ),
        t("matrix.gradient.shapes"),
    )
    points = (
        Pairs(
            layout("row", slopes),
            layout("column", slopes),
            Listed(
                ["", *(ui.Inline(parameter(j, study.d)) for j in study.parameters().indices)],
                (
                    Line(t(f"matrix.gradient.{way}"), *map(show, values))
                    for way, values in slopes.checks.items()
                ),
                said("gradient.check", nudge=show(NUDGE), loss=ui.Inline(findings.stated(L, slopes.loss))),
            ),
            shapes,
            when=settings.slope_at == name,
        )
        for name, slopes in solved.slopes.items()
    )
    notes = ui.Text(said("gradient.letters")), ui.SelfStudy(ui.Text(said("gradient.note")))
    return Matrices(*points, ui.Column(*notes), label=t("matrix.part.gradient"))


def normal_equations(solved: Solved, remedy: ui.Part) -> ui.Part:
    """`remedy` is offered if XᵀX is singular."""
    study, fit = solved.study, solved.study.fit
    titles: dict[str, ui.Part | str] = {
        "gram": t("matrix.solve.gram"),
        "normal": _titled("solve.normal", "normal"),
        "orthogonal": _titled("solve.orthogonal", "residuals"),
    }
    products = (
        Section(title, Multiplied(solved.normal_equations[name], t(f"matrix.solve.{name}")))
        for name, title in titles.items()
    )
    if fit.unique:
        verdict = [ui.Text(said("solve.unique")), ui.SelfStudy(_too_perfect(study))]
    else:
        reason = t(
            "matrix.solve.too_few" if study.m <= study.d else "matrix.solve.dependent",
            count=study.m,
            size=study.d + 1,
        )
        dependencies = (
            ui.Text(
                "{equation}{name}",
                equation=ui.Formula(findings.dependency(study, found)),
                name=_column_name(study.names[found.column]),
            )
            for found in fit.dependent
        )
        verdict = [Finding(ui.Text(reason), *dependencies), ui.Text(said("solve.shortest")), ui.Bar(remedy)]
    rank = ui.Heading(t("matrix.solve.rank", rank=fit.rank, size=study.d + 1))
    outcome = ui.Column(rank, *verdict, _in_full(study))
    # What is wrong comes first, since large products would push it out of sight.
    sections = (*products, outcome) if fit.unique else (outcome, *products)
    return Matrices(Pairs(*sections), label=t("matrix.part.solve"))


def _in_full(study: Study) -> ui.Part | None:
    """The exact solution, if the sheet had to round it or leave some out."""

    def line(j: int, value: Fraction) -> ui.Part:
        too_long = value.numerator.bit_length() + value.denominator.bit_length() > LONGEST_FRACTION_BITS
        text = (
            f"≈ {show(value)} {t('matrix.solve.too_long')}"
            if too_long
            else f"= {exact_text(value).replace('-', '−')}"
        )
        return ui.Text("{letter} {text}", letter=ui.Inline(parameter(j, study.d)), text=text)

    if None not in study.parameters().shown and all(map(short_text, study.best)):
        return None
    return ui.SelfStudy(ui.Details(t("matrix.solve.exact"), *(line(*each) for each in enumerate(study.best))))


def _too_perfect(study: Study) -> ui.Part | None:
    return (
        Finding(ui.Text(t("matrix.test.too_perfect", count=study.m, size=study.d + 1)))
        if study.fit.rank == study.m
        else None
    )


def predict(solved: Solved, has_fifth: bool) -> ui.Part:
    """`has_fifth` says that these are the example that the fifth sample belongs to, with or without it."""
    study, fit = solved.study, solved.study.fit
    fitted = has_fifth and study.m == 5

    def listed(x: Sequence[Fraction]) -> str:
        shown = (
            "⋯" if j is None else short_text(x[j]) or show(x[j]) for j in study.features(ROOM_ALONE).shown
        )
        return f"({', '.join(shown)})"

    def line(i: int) -> ui.Part:
        prediction, label = study.predictions[i], study.y[i]
        texts = working({"f": prediction, "y": label}, lambda values: values["y"] - values["f"]).texts
        if max(map(len, texts.values())) > LONGEST_NUMBER:
            texts = {"f": show(prediction), "y": show(label)}
        return Line(
            str(i + 1),
            listed(study.x[i]),
            texts["f"],
            texts["y"],
            ui.Span(show(label - prediction), style="bad"),
            marked=fitted and i == 4,
        )

    lines = [Line("⋮", "", "", "", "") if i is None else line(i) for i in study.samples(ROOM_ALONE).shown]
    if fitted:
        morals = [ui.Text(t("matrix.test.fitted"))]
    elif has_fifth:
        *x, label = map(Fraction, FIFTH.split(","))
        guess, stage = dot([*x, Fraction(1)], study.best), settings.fifth
        revealed = stage == "shown"
        missed = ui.Span(show(label - guess), style="bad", when=revealed)
        lines.append(
            Line(
                "5",
                listed(x),
                show(guess),
                ui.where(revealed, label, "?"),
                missed,
                marked=True,
                when=stage != "hidden",
            )
        )
        morals = [
            ui.Text(t("matrix.test.hidden"), when=stage == "hidden"),
            ui.Text(t("matrix.test.asked", guess=show(guess)), when=stage == "asked"),
            Centred(
                ui.Heading(t("matrix.test.shown", guess=show(guess), label=show(label))),
                _too_perfect(study),
                when=revealed,
            ),
        ]
    else:
        key = "matrix.test.spare" if fit.sse else "matrix.test.truly_perfect"
        morals = [_too_perfect(study) or ui.Text(t(key, count=study.m, rank=fit.rank))]
    scores = [findings.stated(n.E, fit.sse)] + (
        [] if fit.r2 is None else [findings.stated(n.Symbol("R") ** 2, fit.r2)]
    )
    return Matrices(
        Centred(
            ui.Formula(findings.model(study)),
            Listed(
                [
                    t(f"matrix.test.{head}")
                    for head in ("sample", "features", "prediction", "label", "residual")
                ],
                lines,
            ),
            ui.Text(
                "{words} {scores}",
                words=t("matrix.test.trained", count=study.m),
                scores=ui.Inline(n.Listing(tuple(scores), brackets="")),
            ),
            *morals,
        ),
        ui.Spoken(*morals),
        label=t("matrix.part.test"),
        largest=1.5,
    )


def drawable(study: Study) -> list[str]:
    """The pictures that three dimensions have room for."""
    return ["plane"] * (study.d == 2) + ["projection"] * (study.m == 3)


def picture(solved: Solved) -> ui.Part:
    study, names = solved.study, drawable(solved.study)
    if not names:
        return ui.Text(t("matrix.picture.neither", count=study.m, features=study.d))
    from lsq_ui.matrix import pictures  # plotly is slow to import

    def plane() -> list[ui.Part]:
        return [
            ui.Scene(pictures.plane(study), t("matrix.picture.plane"), name="matrix-plane"),
            ui.Formula(findings.model(study)),
            ui.Text(said("picture.about_plane" if study.fit.unique else "picture.about_any_plane")),
            ui.Text(
                t("matrix.picture.thinned", shown=len(study.plotted), count=study.m),
                when=len(study.plotted) < study.m,
            ),
        ]

    def projection() -> list[ui.Part]:
        labels, fitted = ([column[i] for i in range(3)] for column in (study.y, study.predictions))
        vectors = {n.y_vec: labels, n.X * n.theta_star: fitted, n.r_vec: list(map(sub, labels, fitted))}
        return [
            ui.Scene(pictures.projection(study), t("matrix.picture.projection"), name="matrix-projection"),
            ui.Bar(*(ui.Formula(findings.coordinates(*each)) for each in vectors.items())),
            ui.Text(said(f"picture.about_rank_{study.fit.rank}")),
        ]

    views = {"plane": plane, "projection": projection}
    return ui.Column(
        *(ui.Column(*views[name](), when=len(names) == 1 or settings.picture == name) for name in names)
    )
