"""Compute A, B, C and AC − B², and say what the surface looks like."""

from collections.abc import Iterator

from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_core.line import curvature
from lsq_core.practice.parts import Columns, Exercise, Field
from lsq_core.practice.working import Writer, distinct, integers, loss_formula, products, worked
from lsq_core.seeded import Draws

write = Writer("curvature")
DETERMINANT = n.A * n.C - n.B**2


def candidates(draws: Draws) -> Iterator[Exercise]:
    m, all_equal = draws.integer(3, 5), draws.integer(1, 5) == 1
    while True:
        x = [draws.integer(-3, 4)] * m if all_equal else distinct(draws, m, -3, 5)
        yield _exercise(x, integers(draws, m, 0, 9))


def _exercise(x: list[int], y: list[int]) -> Exercise:
    bend, from_y, m = curvature(x), curvature(y), len(x)
    A, B, C, determinant = bend.A, bend.B, bend.C, bend.determinant
    surface, other = ("bowl", "trough") if determinant else ("trough", "bowl")
    sums = {n.m: m, n.Sum(n.x_i): sum(x), n.Sum(n.x_i**2): sum(products(x, x))}
    columns: Columns = {n.x_i: x, n.x_i**2: products(x, x)}
    definitions = (n.Partial(n.E, n.w, n.w), n.Partial(n.E, n.w, n.b), n.Partial(n.E, n.b, n.b))
    result = worked(n.Eq(DETERMINANT, DETERMINANT), {n.A: A, n.B: B, n.C: C}, determinant)
    return Exercise(
        "curvature",
        write.note(
            "question",
            n.Listing(tuple(map(n.Eq, (n.A, n.B, n.C), definitions)), brackets=""),
            loss=loss_formula("sse"),
        ),
        fields=[
            Field("A", A, n.A),
            Field("B", B, n.B),
            Field("C", C, n.C),
            Field("det", determinant, DETERMINANT, follows=lambda own: own["A"] * own["C"] - own["B"] ** 2),
            Field("surface", surface, options=dict.fromkeys(("bowl", "trough", "saddle"))),
        ],
        mistakes=[
            write.mistake("lost_two", A=A / 2, B=B / 2, C=C / 2),
            write.mistake("mean_for_sum", A=A / m, B=B / m, C=C / m),
            write.mistake("swapped", A=from_y.A, B=from_y.B),
            write.mistake("square_of_sum", 2 * n.Sum(n.x_i) ** 2, A=B**2 / 2),
            write.mistake("sign_B", B=-B),
            write.mistake("sign_det", n.A * n.C + n.B**2, det=A * C + B**2),
            write.mistake("unsquared", n.A * n.C - n.B, det=A * C - B),
            write.mistake(other, surface=other),
            write.mistake("saddle", equation("determinant"), surface="saddle"),
        ],
        hints=[
            write.note("hints.slopes", equation("3.5"), equation("3.6")),
            write.note("hints.formulas", n.Listing(tuple(map(equation, "ABC")), brackets="")),
            write.table("hints.sums", columns),
        ],
        solution=[
            write.table("solution.sums", columns),
            write.note("solution.second", *map(worked, map(equation, "ABC"), [sums] * 3, (A, B, C))),
            write.note(f"solution.{surface}", n.Eq(*result.sides[1:])),
        ],
        x=[x],
        y=y,
    )
