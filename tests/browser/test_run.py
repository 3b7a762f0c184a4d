"""A run in the browser against `lsq.descend`, on boards saved as files."""

import random

import plotly.graph_objects as go
import pytest

import lsq_core as lsq
import lsq_ui as ui
from lsq_core.linear import normal_equations
from lsq_ui import settings
from lsq_ui.boards.bundle import bundle
from lsq_ui.boards.values import program_of, with_inputs
from tests.browser.datasets import AWKWARD, random_columns

READ_RUNS = """([cases, lines, declared, ids]) => cases.map(([x, y, settings]) => {
  const store = new lab.Store({ x: [x.split(",")], y: y.split(","), shown: 0 }, settings);
  store.declare(declared);
  const program = new lab.Program(lines, store, lab.operations);
  return ids.map((id) => String(program.live(id)()));
})"""


def in_browser(browser, values, cases, declared):
    """The values for each case: x, y, and the texts of the declared settings."""
    with browser.new_page() as page:
        source = bundle("runtime/in-streamlit.js", frozenset({"run"})).partition("export default")[0]
        page.evaluate(f"() => {{ {source}; window.lab = Object.assign({{}}, ...Object.values(modules)); }}")
        texts = [
            [x, y, {each.name: each.text_of(v) for each, v in zip(declared, rest, strict=True)}]
            for x, y, *rest in cases
        ]
        program, ids = program_of(with_inputs(values)), [value.id for value in values]
        return page.evaluate(READ_RUNS, [texts, program, [each.declaration() for each in declared], ids])


def test_batches_are_the_same_samples_floats_and_verdicts(browser):
    rng = random.Random(5)
    cases = []
    for x, y in [*AWKWARD.values(), *map(random_columns, range(50)), *[("1,2,3,4", "3,5,7,9")] * 6]:
        size, seed = rng.randint(1, x.count(",") + 1), rng.choice([0, 1, 999_999_999])
        bound = lsq.descend(x.split(","), y.split(","), steps=0).max_rate
        cases.append(
            [x, y, rng.choice([None, None, 0.9 * bound, 3 * bound]), rng.choice([3, 1500]), size, seed]
        )
    declared = [settings.rate, settings.steps, settings.batch, settings.batch_seed]
    run = ui.Run(
        ui.Problem.of_sums(ui.sums), settings.rate, settings.steps, settings.steps, ui.Batches(*declared[2:])
    )
    results = in_browser(browser, [run.rate, *run.theta, run.loss, run.status], cases, declared)
    for (x, y, rate, steps, size, seed), (*numbers, status) in zip(cases, results, strict=True):
        expected = lsq.descend(x.split(","), y.split(","), rate, steps, batch=size, seed=seed)
        assert list(map(float, numbers)) == [expected.rate, *expected.path[-1], expected.losses[-1]]
        assert status == expected.status
    assert {result[-1] for result in results} == {"converged", "running", "hovering", "diverging"}


def test_one_feature_takes_the_same_steps_and_reaches_the_same_verdict(browser):
    rng = random.Random(3)
    cases = []
    for x, y in [*AWKWARD.values(), *map(random_columns, range(60))]:
        bound = lsq.descend(x.split(","), y.split(","), steps=0).max_rate
        cases.append([x, y, bound * rng.choice([0.3, 0.9, 1, 1.01, 50]), rng.choice([3, 400])])
    cases += [["-3,0,3", "0,-1,3", rate, steps] for rate in (0.2, 1 / 3, 0.4) for steps in (3, 400)]
    cases += [["1,2,3", "0.1,0.2,0.30000000000000004", 0.04, steps] for steps in range(700, 2000, 50)]
    problem = ui.Problem.of_sums(ui.sums, start=(0.5, -1))
    run = ui.Run(problem, settings.rate, settings.steps, settings.steps)
    values = [
        run.step,
        *run.theta,
        run.loss,
        problem.max_rate,
        problem.round_rates["safe"],
        run.lucky,
        run.status,
    ]

    results = in_browser(browser, values, cases, [settings.rate, settings.steps])
    for (x, y, rate, steps), (*numbers, lucky, status) in zip(cases, results, strict=True):
        expected = lsq.descend(x.split(","), y.split(","), rate=rate, steps=steps, start=[0.5, -1])
        default = lsq.descend(x.split(","), y.split(","), steps=0)
        last = [len(expected.path) - 1, *expected.path[-1], expected.losses[-1]]
        assert list(map(float, numbers)) == [*last, default.max_rate, default.rate]
        assert (lucky == "true", status) == (expected.lucky, expected.status)
    assert {result[-1] for result in results} == {"converged", "running", "oscillating", "diverging"}


def test_several_features_descend_as_in_python(visit, tmp_path):
    rng = random.Random(1)
    X = [[rng.randint(-9, 9) for _ in range(3)] for _ in range(8)]
    y = [rng.randint(-20, 20) for _ in X]
    run = ui.Run(
        ui.Problem.of_equations(normal_equations(X, y), "half_mse"), settings.eta, settings.iterate, 200
    )
    numbers = {f"theta{j}": value for j, value in enumerate(run.theta)}
    bowl = go.Figure(go.Scatter3d(x=[0, 1], y=[0, 1], z=[0, 1], marker_color="var(--best)"))
    ui.Board(
        ui.Player(run),
        ui.RateControl(run, settings.eta),
        ui.Readouts(loss=run.loss, **numbers),
        ui.Text(ui.Number(run.status, "status")),
        ui.Row(ui.LossCurve(run), ui.Scene(bowl, "Two points")),
    ).save(tmp_path / "run.html")
    tab = visit((tmp_path / "run.html").as_uri())
    for rate, step in ((None, 7), (None, 200), (1, 30)):
        if rate:
            tab.page.fill('[data-setting="eta"]', str(rate))
            tab.press("Enter")
        tab.page.fill(".scrub", str(step))
        expected = lsq.descend(X, y, rate, step, "half_mse")
        assert [tab.value(name) for name in numbers] == pytest.approx(expected.path[-1], rel=1e-10)
        assert tab.value("loss") == pytest.approx(expected.losses[-1], rel=1e-10)
        assert tab.text('[data-slot="status"]') == expected.status

    tab.page.wait_for_selector('.scene[data-state="ready"]')
    assert tab.page.eval_on_selector(".scene > .plotly", "(plot) => plot.data[0].marker.color") == "#2353c9"
    before = tab.page.locator(".scene").screenshot()
    x, y = tab.centre(".scene")
    assert tab.drag(".scene", (x + 80, y)).page.locator(".scene").screenshot() != before
