"""The browser's arithmetic against Python's: the same numbers, and the same digits."""

import random
from fractions import Fraction

import pytest

import lsq_core as lsq
from lsq_core.exact import to_fraction
from lsq_core.formatting import exact_text, show
from tests.browser.datasets import AWKWARD, random_columns
from tests.core.test_formatting import SHOWN

DATA = [*AWKWARD.values(), *map(random_columns, range(150))]


@pytest.fixture
def run(visit):
    """Maps a JavaScript function over cases, with the lab's own modules as `lab`."""
    page = visit().page

    def evaluate(function, cases):
        script = f"""async (cases) => {{
          const names = ["model/ratio", "model/format", "model/samples", "model/descent", "generated/fit"];
          const sheet = document.getElementById("lab-styles").href;
          const modules = await Promise.all(names.map((name) => import(new URL(`../${{name}}.js`, sheet))));
          const lab = Object.assign({{}}, ...modules);
          const samples = (x, y) =>
            new lab.Samples({{ x: [x.split(",")], y: y.split(","), shown: 0 }}, () => {{}});
          return cases.map({function});
        }}"""
        return page.evaluate(script, cases)

    return evaluate


def test_fits_and_curvature_are_the_same_fractions(run):
    results = run(
        """([x, y]) => {
          const { sums } = samples(x, y);
          const all = { ...lab.bestLine(sums), ...lab.secondDerivatives(sums) };
          return Object.fromEntries(Object.entries(all).map(([k, v]) => [k, v && lab.fractionText(v)]));
        }""",
        DATA,
    )
    for (x, y), result in zip(DATA, results, strict=True):
        line, bend = lsq.fit_line(x.split(","), y.split(",")), lsq.curvature(x.split(","))
        expected = {name: getattr(line if hasattr(line, name) else bend, name) for name in result}
        assert {name: text and Fraction(text) for name, text in result.items()} == expected


def test_sums_kept_up_through_a_long_drag_equal_fresh_ones(run):
    results = run(
        """([x, y]) => {
          const moved = samples(x, y);
          for (let i = 0; i < 200; i++) {
            moved.move([[i % moved.m, { x: lab.parse(`${i}e${(i % 30) - 15}`), y: lab.parse(`${i}/7`) }]]);
          }
          moved.commit();
          const fresh = samples(String(moved.data.x[0]), String(moved.data.y));
          return [moved, fresh].map(({ sums }) => Object.values(sums).map(lab.fractionText));
        }""",
        DATA[:20],
    )
    assert all(kept == fresh for kept, fresh in results)


def test_descent_takes_the_same_steps_and_reaches_the_same_verdict(run):
    rng = random.Random(3)
    cases = []
    for x, y in DATA[:70]:
        bound = lsq.descend(x.split(","), y.split(","), steps=0).max_rate
        cases.append([x, y, bound * rng.choice([0.3, 0.9, 1, 1.01, 50]), rng.choice([3, 400])])
    cases += [["-3,0,3", "0,-1,3", rate, steps] for rate in (0.2, 1 / 3, 0.4) for steps in (3, 400)]
    cases += [["1,2,3", "0.1,0.2,0.30000000000000004", 0.04, steps] for steps in range(700, 2000, 50)]
    results = run(
        """([x, y, rate, steps]) => {
          const run = lab.descend(samples(x, y).sums, { scale: 1, rate, steps, start: { w: 0.5, b: -1 } });
          const last = run.path.at(-1);
          const numbers = [last.w, last.b, last.loss, run.limits.maxRate, run.limits.safe];
          return [run.path.length, ...numbers.map(String), run.verdict(last).lucky, run.statusAt(last)];
        }""",
        cases,
    )
    for (x, y, rate, steps), (length, *last, lucky, status) in zip(cases, results, strict=True):
        expected = lsq.descend(x.split(","), y.split(","), rate=rate, steps=steps, start=[0.5, -1])
        assert (length, lucky, status) == (len(expected.path), expected.lucky, expected.status)
        default = lsq.descend(x.split(","), y.split(","), steps=0)
        assert list(map(float, last)) == [
            *expected.path[-1],
            expected.losses[-1],
            default.max_rate,
            default.rate,
        ]
    assert {result[-1] for result in results} == {"converged", "running", "oscillating", "diverging"}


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
