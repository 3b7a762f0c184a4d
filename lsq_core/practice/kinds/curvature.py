"""Compute A, B, C and AC − B², and say what the surface looks like."""

from collections.abc import Iterator
from fractions import Fraction

from lsq_core import notation as n
from lsq_core.derivation import equation
from lsq_core.line import curvature
from lsq_core.practice.parts import Columns, Exercise, Field, Rule
from lsq_core.practice.working import NoteWriter, distinct, integers, loss_formula, products, worked_out
from lsq_core.seeded import Draws

write = NoteWriter("curvature")
DETERMINANT = n.A * n.C - n.B**2
_FROM_ENTRIES = Rule(("A", "B", "C"), lambda A, B, C: [A * C - B**2])
_SQUARE_ADDED = Rule(("A", "B", "C"), lambda A, B, C: [A * C + B**2])
_NOT_SQUARED = Rule(("A", "B", "C"), lambda A, B, C: [A * C - B])


def candidates(draws: Draws) -> Iterator[Exercise]:
    m, all_equal = draws.integer(3, 5), draws.integer(1, 5) == 1
    while True:
        x = [draws.integer(-3, 4)] * m if all_equal else distinct(draws, m, -3, 5)
        yield exercise_on(x, integers(draws, m, 0, 9))


def _surface(determinant: Fraction) -> list[str]:
    return ["bowl" if determinant > 0 else "saddle" if determinant else "trough"]


def exercise_on(x: list[int], y: list[int]) -> Exercise:
    second, from_y, m = curvature(x), curvature(y), len(x)
    A, B, C, determinant = second.A, second.B, second.C, second.determinant
    surface, other = ("bowl", "trough") if determinant else ("trough", "bowl")
    sums = {n.m: m, n.Sum(n.x_i): sum(x), n.Sum(n.x_i**2): sum(products(x, x))}
    columns: Columns = {n.x_i: x, n.x_i**2: products(x, x)}
    definitions = (n.Partial(n.E, n.w, n.w), n.Partial(n.E, n.w, n.b), n.Partial(n.E, n.b, n.b))
    result = worked_out(n.Eq(DETERMINANT, DETERMINANT), {n.A: A, n.B: B, n.C: C}, determinant)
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
            Field("det", determinant, DETERMINANT, follows=_FROM_ENTRIES),
            Field(
                "surface",
                surface,
                options=dict.fromkeys(("bowl", "trough", "saddle")),
                follows=Rule(("det",), _surface),
            ),
        ],
        mistakes=[
            *write.mistake_in_each("lost_two", {"A": A / 2, "B": B / 2, "C": C / 2}),
            *write.mistake_in_each("mean_for_sum", {"A": A / m, "B": B / m, "C": C / m}),
            *write.mistake_in_each("swapped", {"A": from_y.A, "B": from_y.B}),
            write.mistake("square_of_sum", 2 * n.Sum(n.x_i) ** 2, A=B**2 / 2),
            write.mistake("sign_B", B=-B),
            write.later_mistake("sign_det", _SQUARE_ADDED, n.A * n.C + n.B**2, det=A * C + B**2),
            write.later_mistake("unsquared", _NOT_SQUARED, n.A * n.C - n.B, det=A * C - B),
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
            write.note("solution.second", *map(worked_out, map(equation, "ABC"), [sums] * 3, (A, B, C))),
            write.note(f"solution.{surface}", n.Eq(*result.sides[1:])),
        ],
        x=[x],
        y=y,
    )
