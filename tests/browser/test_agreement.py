"""The browser's arithmetic against Python's: the same numbers, and the same digits."""

import math
import random
from fractions import Fraction

import pytest

import lsq_core as lsq
import lsq_ui as ui
from lsq_core import book
from lsq_core.exact import to_fraction
from lsq_core.formatting import exact_text, show
from lsq_ui import b, sums, w, x, y
from lsq_ui.boards.bundle import bundle
from lsq_ui.boards.lines import bowl_of
from lsq_ui.boards.values import program_of, with_inputs
from tests.browser.datasets import AWKWARD, random_columns
from tests.core.test_formatting import SHOWN

DATA = [*AWKWARD.values(), *map(random_columns, range(150))]
MODULES = ("ratio", "format", "store", "program")


@pytest.fixture(scope="module")
def run(browser):
    """Maps a JavaScript function over cases, with the runtime as `lab` and live values by name."""
    page = browser.new_page()
    source = bundle("runtime/in-streamlit.js", frozenset()).partition("export default")[0]
    exports = ", ".join(f'modules["runtime/{name}.js"]' for name in MODULES)
    page.evaluate(f"() => {{ {source}; window.lab = Object.assign({{}}, {exports}); }}")

    def evaluate(function, cases, **values):
        script = f"""([cases, lines, ids]) => {{
          const storeOf = (x, y) => new lab.Store({{ x: [x.split(",")], y: y.split(","), shown: 0 }}, {{}});
          const readerOf = (store, program = new lab.Program(lines, store)) => () =>
            Object.fromEntries(Object.entries(ids).map(([name, id]) => {{
              const value = program.live(id)();
              return [name, value?.d ? lab.fractionText(value) : value];
            }}));
          return cases.map({function});
        }}"""
        ids = {name: value.id for name, value in values.items()}
        return page.evaluate(script, [cases, program_of(with_inputs(values.values())), ids])

    yield evaluate
    page.close()


def read(run, cases, **values):
    results = run("([x, y]) => readerOf(storeOf(x, y))()", cases, **values)
    return [{name: text and Fraction(text) for name, text in result.items()} for result in results]


def test_fits_and_curvature_are_the_same_fractions(run):
    best = ui.minimum(ui.total((y - w * x - b) ** 2))
    A, B, C = book.curvature(sums)
    values = {"w": book.best_w(sums), "b": best.b, "A": A, "B": B, "C": C}
    results = read(run, DATA, **values, determinant=book.determinant(A, B, C))
    for (xs, ys), result in zip(DATA, results, strict=True):
        line, bend = lsq.fit_line(xs.split(","), ys.split(",")), lsq.curvature(xs.split(","))
        assert result == {name: getattr(line if hasattr(line, name) else bend, name) for name in result}


def test_the_completed_square_of_any_quadratic_is_that_quadratic(run):
    loss = ui.total((y - w * x - b) ** 2 * (1 + x**2)) / sums.m + 3 * (w - 1) ** 2 - w * b / 7 + b**2
    bowl = bowl_of(loss)
    square = (
        bowl.least + bowl.spread * (w - bowl.best_w) ** 2 + bowl.m * (b + w * bowl.mean_x - bowl.mean_y) ** 2
    )
    results = read(run, DATA[:40], loss=loss.at(w=2, b=-0.3), square=square.at(w=2, b=-0.3))
    assert all(result["loss"] and result["loss"] == result["square"] for result in results)


def test_random_formulas_have_the_values_that_fractions_give(run):
    operations = [
        *(lambda p, q: p + q, lambda p, q: p - q, lambda p, q: p * q, lambda p, q: p / q),
        *(lambda p, _: -abs(p), lambda p, _: p**2, lambda p, _: p**-1, lambda p, q: math.floor(p) + q),
    ]

    def formula(rng, leaves, depth):
        if not depth:
            return rng.choice(leaves)
        operation, seeds = rng.choice(operations), (rng.random(), rng.random())
        return operation(*(formula(random.Random(seed), leaves, depth - 1) for seed in seeds))

    def exactly(seed):
        try:
            return formula(random.Random(seed), [Fraction(3), Fraction(-2, 3), Fraction(0)], 3)
        except ZeroDivisionError:
            return None

    live = {str(seed): formula(random.Random(seed), [sums.m, sums.x, sums.y], 3) for seed in range(400)}
    [result] = read(run, [("1/3,1,-2", "0.1,0.2,-0.3")], **live)
    defined = {name: value for name in live if (value := exactly(int(name))) is not None}
    assert len(defined) > 150
    assert {name: result[name] for name in defined} == defined


def test_sums_kept_up_through_a_long_drag_equal_fresh_ones(run):
    results = run(
        """([x, y]) => {
          const moved = storeOf(x, y);
          const read = readerOf(moved);
          for (let i = 0; i < 200; i++) {
            moved.move([[i % moved.m, { x: lab.parse(`${i}e${(i % 30) - 15}`), y: lab.parse(`${i}/7`) }]]);
            read();
          }
          moved.commit();
          return [read(), readerOf(storeOf(String(moved.data.x[0]), String(moved.data.y)))()];
        }""",
        DATA[:20],
        **sums._asdict(),
        logs=ui.total(ui.log(y)),
        about_the_mean=ui.total(abs(x - book.mean_x(sums))),
    )
    assert all(kept == fresh and kept["logs"] for kept, fresh in results)


def test_numbers_are_rounded_and_written_alike(run):
    rng = random.Random(4)
    values = [Fraction(value) for value, _ in SHOWN]
    for _ in range(1500):
        digits = rng.choice([rng.randint(1, 10**20), 10 * rng.randint(999, 9999) + 5, 99995, 9999995])
        values.append(Fraction(digits, rng.choice([1, 1, -1, 3, 97])) * Fraction(10) ** rng.randint(-30, 12))
    results = run(
        "(text) => [lab.show, lab.exactText, (v) => String(lab.toFloat(v))].map((f) => f(lab.parse(text)))",
        list(map(str, values)),
    )
    for value, (shown, exact, nearest) in zip(values, results, strict=True):
        assert (shown, exact, float(nearest)) == (show(value), exact_text(value), float(value))


def test_the_same_texts_are_numbers_on_both_sides(run):
    texts = [
        "1",
        "-.5",
        "+5.",
        "1e5",
        "1E-5",
        "1/3",
        "-1.5/0.5",
        "−2",
        " 7 ",
        "1 / 3",
        "007",
        "0e999",
        "１２",
    ]
    texts += [
        "",
        ".",
        "e5",
        "1e",
        "1/0",
        "1/2/3",
        "0x10",
        "NaN",
        "Infinity",
        "1_000",
        "1 2",
        "2²",
        "1e99999999",
    ]
    texts += ["1e100", "2e100", "1e-100", "0.9e-100", "1" * 40, "1" * 41, "1" + "0" * 60]

    def in_python(text):
        try:
            return exact_text(to_fraction(text))
        except lsq.InputError:
            return None

    results = run("(text) => lab.readNumber(text) && lab.exactText(lab.readNumber(text))", texts)
    assert dict(zip(texts, results, strict=True)) == {text: in_python(text) for text in texts}
