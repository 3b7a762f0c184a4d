"""Give the shapes of the pieces of the matrix form."""

from collections.abc import Iterator

from lsq_core import notation as n
from lsq_core.practice.parts import Exercise, Field, Shape
from lsq_core.practice.working import NoteWriter, integers
from lsq_core.seeded import Draws

write = NoteWriter("shapes")
_ERROR = n.X * n.theta - n.y_vec
_D = n.Symbol("d")
# Each piece with the shapes of its factors: "mp" has m rows (samples) and p = d + 1 columns (parameters).
_PIECES: dict[str, tuple[n.Expr, tuple[str, ...]]] = {
    "X": (n.X, ("mp",)),
    "theta": (n.theta, ("p1",)),
    "error": (_ERROR, ("mp", "p1")),
    "gram": (n.X.T * n.X, ("pm", "mp")),
    "moments": (n.X.T * n.y_vec, ("pm", "m1")),
    "loss": (_ERROR.T * _ERROR, ("1m", "m1")),
    "row": (_ERROR.T * n.X, ("1m", "mp")),
    "column": (n.X.T * _ERROR, ("pm", "m1")),
    "solver": (n.Inverse(n.X.T * n.X) * n.X.T, ("pp", "pm")),
}


def candidates(draws: Draws) -> Iterator[Exercise]:
    while True:
        d = draws.integer(2, 6)
        m = d + draws.integer(2, 8)
        names = ["X", draws.choice(("theta", "error", "loss")), draws.choice(("gram", "moments", "solver"))]
        names.append(draws.choice(("row", "column")))
        yield exercise_on(names, [integers(draws, m, 0, 5) for _ in range(d)], integers(draws, m, 0, 9))


def exercise_on(names: list[str], x: list[list[int]], y: list[int]) -> Exercise:
    m, d = len(y), len(x)

    def shape(sides: str, p: int = d + 1) -> Shape:
        return Shape(*({"m": m, "p": p, "1": 1}[side] for side in sides))

    def written(sides: str) -> n.Expr:
        return n.times(*shape(sides))

    def working(name: str) -> n.Expr:
        piece, factors = _PIECES[name]
        product = [n.Mul(tuple(n.Group(written(sides)) for sides in factors))] if len(factors) > 1 else []
        chain = (*product, written(outer[name]))
        return n.Relation((piece, *chain), (":", "→")[: len(chain)])

    factors = {name: _PIECES[name][1] for name in names}
    outer = {name: sides[0][0] + sides[-1][1] for name, sides in factors.items()}
    inner = {name: 2 * factors[name][0][1] for name in ("gram", "loss") if name in names}
    return Exercise(
        "shapes",
        write.note(
            "question",
            m=n.Eq(n.m, m),
            d=n.Eq(_D, d),
            X=n.X,
            theta=n.Eq(n.theta, n.Listing((n.w_vec, n.b), ";")),
        ),
        fields=[Field(name, shape(outer[name]), _PIECES[name][0]) for name in names],
        mistakes=[
            *write.mistake_in_each(
                "no_b", {name: shape(sides, d) for name, sides in outer.items() if "p" in sides}
            ),
            *write.mistake_in_each(
                "transposed",
                {name: shape(sides[::-1]) for name, sides in outer.items() if len(set(sides)) > 1},
            ),
            *write.mistake_in_each("inner", {name: shape(sides) for name, sides in inner.items()}),
        ],
        hints=[write.note("hints.rows"), write.note("hints.products"), write.note("hints.X", working("X"))],
        solution=[
            write.note("solution.X", working("X")),
            write.note("solution.products", *map(working, names[1:])),
        ],
        x=x,
        y=y,
    )
