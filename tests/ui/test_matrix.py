import gc
import json
import re
import weakref
from fractions import Fraction

import numpy as np
import pytest
from lsq_ui.dataset import Dataset
from lsq_ui.page import Request
from lsq_ui.views.matrix import PAGE, findings, passes, products
from lsq_ui.views.matrix.examples import TABLES, example
from lsq_ui.views.matrix.figures import figures
from lsq_ui.views.matrix.study import Study, study_of

from lsq_core import InputError, descend
from lsq_core.formatting import show
from lsq_core.notation import latex
from lsq_ui.catalogue import LANGUAGES, texts_in

pytestmark = pytest.mark.filterwarnings("error")


def dataset(rows, names=None):
    columns = tuple(",".join(map(str, column)) for column in zip(*rows, strict=True))
    return Dataset(columns, names or ("",) * len(columns))


def ask(action, data, payload=None, language="en"):
    return PAGE.actions[action](Request(texts_in(language), payload, data))


def entries(grid):
    """What is written in a matrix, read back as numbers."""
    return np.array([[Fraction(cell.text.replace("−", "-")) for cell in row] for row in grid.rows])


def points(figure, name):
    (trace,) = (trace for trace in figure["data"] if trace.get("name") == name)
    return np.array([trace[axis] for axis in "xyz"], dtype=float).T


@pytest.mark.parametrize("name", TABLES)
def test_every_product_on_the_page_multiplies_out(name):
    study = Study(example(name))
    slopes = products.slopes(study, [Fraction(j - 1) for j in range(study.d + 1)])
    for product in [*products.stacking(study).values(), *products.solving(study).values(), *slopes[1:3]]:
        added = entries(product.addend) if product.addend else 0
        worked = entries(product.left) @ entries(product.right) / product.divisor + added
        assert worked.tolist() == entries(product.result).tolist()
        assert [grid.shape for grid in product[:3]] == [entries(grid).shape for grid in product[:3]]


def test_the_gradient_at_zero_and_its_finite_differences():
    slopes = products.slopes(Study(example("four")), [Fraction(0)] * 4)
    assert slopes.loss == 6.25
    assert entries(slopes.row.result).tolist() == [[-2, -1.25, -2.25, -3]]
    assert list(slopes.central.values()) == slopes.formula
    assert slopes.forward[3] == Fraction("-2.995")


def test_large_matrices_keep_their_ends_and_their_shape():
    rows = np.random.default_rng(0).integers(0, 99, (500, 13))
    design = products.stacking(Study(dataset(rows)))["joined"].left
    assert design.shape == (500, 13)
    assert [cell.text for cell in design.rows[-1]] == [*map(str, rows[-1, :2]), "⋯", str(rows[-1, 11]), "1"]
    assert [cell.text for cell in design.rows[2]] == ["⋮", "⋮", "⋱", "⋮", "⋮"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([(1, 3, 0), (2, 4, 1), (4, 6, 1)], "x_{2} = x_{1} + 2"),
        ([(1, 0, 0), (2, 0, 1), (4, 0, 1)], "x_{2} = 0"),
        ([(3, -1, 0), (6, -2, 1), (0, 0, 1)], r"x_{2} = -\frac{1}{3}x_{1}"),
    ],
)
def test_a_dependency_is_written_as_an_equation(rows, expected):
    (found,) = Study(dataset(rows)).fit.dependent
    assert latex(findings.dependency(found)).replace(" ", "") == expected.replace(" ", "")


def test_only_a_fit_that_could_not_have_failed_is_called_out():
    assert "proves nothing" in ask("solve", example("four"))["markup"]["solve"]
    truly_linear = ask("solve", dataset([(0, 1), (1, 3), (2, 5)]))["markup"]
    assert "proves nothing" not in truly_linear["solve"] + truly_linear["test"]
    assert "really are linear" in truly_linear["test"]


def test_the_passes_lead_from_each_iterate_to_the_next():
    rows = np.array([[0, 0, 0, 1], [1, 1, 0, 2], [1, 0, 1, 6], [0, 1, 1, 3], [0, 0, 1, 8]])
    reply = passes.run(Study(dataset(rows)), None)
    steps = len(reply["statuses"])
    path = descend(rows[:, :3], rows[:, 3], reply["rate"], steps, "half_mse").path
    errors = path[:-1] @ np.c_[rows[:, :3], np.ones(5)].T - rows[:, 3]
    expected = {
        "theta": path[:-1],
        "next": path[1:],
        "prediction": errors + rows[:, 3],
        "error": errors,
        "pull": errors / 5,
        "slope": -np.diff(path, axis=0) / reply["rate"],
    }
    for name, values in expected.items():
        sent = [reply["series"][f"{name}{k}"] for k in range(values.shape[1])]
        np.testing.assert_allclose(sent, values.T, atol=5.1e-5)
    assert reply["statuses"] == ["running"] * (steps - 1) + ["converged"]


def test_halves_round_as_on_the_blackboard():
    series = passes.run(Study(example("four")), 0.5)["series"]
    assert [show(series[name][1]) for name in ("pull1", "slope2")] == ["0.2813", "−0.5313"]


AWKWARD = {
    "one sample": [(2, 3)],
    "all zero": [(0, 0, 0)] * 3,
    "equal x": [(2, 1), (2, 4), (2, 5)],
    "zero projection": [(-1, 1), (0, -2), (1, 1)],
    "timestamps": [(1_700_000_000 + k, k % 2, k * k) for k in range(9)],
    "huge": [("1e100", "1e-100", "1e100"), ("-1e100", "3e-100", "2"), ("5e99", "2e-100", "-1e100")],
    "tiny": [("1e-100", "1e-100"), ("2e-100", "5e-100"), ("4e-100", "2e-100")],
    "wide": np.random.default_rng(1).normal(size=(5, 21)).tolist(),
    "long fractions": [
        [f"{value!r}e{90 * (-1) ** (i + j * j)}" for j, value in enumerate(row)]
        for i, row in enumerate(np.random.default_rng(2).uniform(1, 9, (14, 13)).tolist())
    ],
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_give_finite_answers(name, language):
    for action, payload in (("solve", ""), ("descend", None), ("descend", 1e100)):
        reply = json.dumps(ask(action, dataset(AWKWARD[name]), payload, language), allow_nan=False)
        assert not re.search(r"\b(nan|inf|None)\b", reply)


def test_a_slope_whose_square_overflows_is_solved_and_descended():
    steep = dataset([("1e-100", "1e100"), ("2e-100", "-1e100")])
    assert "−2×10²⁰⁰" in ask("solve", steep)["markup"]["best"]
    reply = ask("descend", steep)
    assert set(reply["statuses"]) == {"running"}
    assert all(np.isfinite(series).all() for series in reply["series"].values())
    assert reply["series"]["halfMse"][0] == pytest.approx(0.5e200)


def test_a_bad_rate_is_refused():
    with pytest.raises(InputError, match="rate"):
        ask("descend", example("four"), -1)


def test_column_names_stay_text():
    reply = ask("solve", dataset([(1, 3, 0), (2, 4, 1), (4, 6, 1)], ('"><b>', "<script>", "<i>")))
    assert "&lt;script&gt;" in reply["markup"]["solve"]
    assert not re.search("<script>|<b>|<i>", json.dumps(reply))


def test_the_residuals_stand_on_the_plane():
    figure = figures(Study(example("plane")))["plane"]
    sticks, samples = points(figure, "residuals"), points(figure, "samples")
    theta = np.linalg.lstsq(np.c_[samples[:, :2], np.ones(6)], samples[:, 2])[0]
    np.testing.assert_allclose(sticks[0::3], samples)
    for x1, x2, height in [*sticks[1::3], *points(figure, "sheet")]:
        assert height == pytest.approx(theta @ (x1, x2, 1))


@pytest.mark.parametrize("rows", [[(-2, 2), (0, 0), (2, 4)], [(1, -7), (5, 3), (2, -1)], AWKWARD["equal x"]])
def test_the_projection_is_drawn_true_to_shape(rows):
    study = Study(dataset(rows))
    figure = figures(study)["projection"]
    foot, tip = points(figure, "r")
    assert [(tip - foot) @ points(figure, name)[1] for name in ("1", "x₁", "Xθ*")] == pytest.approx([0] * 3)
    assert (tip - foot) @ (tip - foot) == pytest.approx(float(study.fit.sse / study.equations.yty))
    np.testing.assert_allclose(points(figure, "y")[1], tip)


def test_a_study_is_kept_as_long_as_its_data_and_no_longer():
    data = dataset([(1, 2), (3, 987)])
    kept = weakref.ref(study_of(data))
    assert study_of(data) is kept()
    del data
    gc.collect()
    assert kept() is None
