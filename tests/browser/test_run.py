"""A run in the browser against `lsq.descend`, on boards saved as files."""

import random

import plotly.graph_objects as go
import pytest

import lsq_core as lsq
import lsq_ui as ui
from lsq_core.linear import normal_equations
from lsq_ui import settings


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
