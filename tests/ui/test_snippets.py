"""The code that the pages show is run, and what it prints is read."""

import contextlib
import io
import re
from fractions import Fraction

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

import lsq_core as lsq
from lsq_core.snippets import FILE_NAME
from lsq_ui.boards.dataset import DEFAULT, Dataset
from lsq_ui.boards.pages import script_of
from lsq_ui.matrix.tables import example
from lsq_ui.snippets import sources
from tests.core.test_exports import SHAPES


def dataset(X, y):
    return Dataset.of([*np.array(X, dtype=object).reshape(len(y), -1).T.tolist(), y])


def output(source):
    """The numbers on each printed line, by name."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source, {})
    lines = re.findall(r"^(\w+) = (\[[^\]]*\]|.*)", printed.getvalue(), re.MULTILINE)
    return {name: list(map(float, text.strip("[]").split())) for name, text in lines}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def printed(work, data, *args, library="numpy"):
        snippet = work(data, "zh", *args)[library]
        assert len(snippet.source) < 6000
        if snippet.reads_file:
            (tmp_path / FILE_NAME).write_text(sources.samples_file(data))
        return output(snippet.source)

    return printed


def near(value):
    return [pytest.approx(float(value), rel=1e-9, abs=0 if value else 1e-12)]


def near_array(values, zero=1e-12):
    """numpy prints 0.00012345 with no more digits than that."""
    return [pytest.approx(float(value), rel=1e-4, abs=0 if value else zero) for value in values]


def exact_gradient(X, y, theta):
    design = np.array([[*map(Fraction, np.atleast_1d(np.array(row, dtype=object))), 1] for row in X])
    errors = design @ theta - list(map(Fraction, y))
    return errors @ errors / (2 * len(y)), design.T @ errors / len(y)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_closed_forms_and_the_gradient_print_the_exact_numbers(shape, run):
    X, y = SHAPES[shape]
    data = dataset(X, y)
    for lam in (Fraction(1, 3), Fraction(0)):
        fit = lsq.fit_linear(X, y, ridge=lam)
        assert run(sources.normal_equations, data, lam) == {
            "w": near_array(fit.w),
            "b": near(fit.b),
            "E": near(fit.sse),
        }
    if len(fit.w) == 1:
        assert run(sources.closed_form, data) == {
            "w": near_array(fit.w),
            "b": near(fit.b),
            "E": near(fit.sse),
        }
    for theta in ([*fit.w, fit.b], [Fraction(0)] * len(data.columns)):
        loss, slopes = exact_gradient(X, y, theta)
        assert run(sources.gradient, data, theta) == {
            "L": near(loss),
            "gradient": near_array(slopes, zero=1e-5),
        }


def test_ordinary_data_get_the_books_own_formulas():
    line = sources.closed_form(DEFAULT, "en")["numpy"].source
    matrix = sources.normal_equations(example("four"), "en", Fraction(0))["numpy"].source
    assert "np.sum(x**2) - np.sum(x)**2 / m" in line and "solve(X.T @ X, X.T @ y)" in matrix
    assert "Fraction" not in line + matrix and max(line.count("\n"), matrix.count("\n")) < 15


@pytest.mark.parametrize("shape", ["default", "near 1e9", "past float precision", "equal_x", "many thirds"])
@pytest.mark.parametrize(
    ("loss", "standardise", "batch"), [("sse", False, None), ("mse", True, 2), ("half_mse", True, None)]
)
def test_the_step_is_the_next_one_of_the_run(shape, loss, standardise, batch, run):
    X, y = SHAPES[shape]
    scaling = "standardised" if standardise else "raw"
    view = sources.Walked(2, 150, None, "safe", loss, scaling, Fraction(1), Fraction(-2), False, batch, 4)
    expected = lsq.descend(X, y, None, 3, loss, [1, -2], batch=batch, seed=4, standardise=standardise)
    printed = run(sources.line_step, dataset(X, y), view)
    assert [*printed["L"], *printed["w"], *printed["b"]] == pytest.approx(
        [expected.losses[2], *expected.path[3]], rel=1e-9
    )


def test_the_step_with_b_held(run):
    view = sources.Walked(
        1, 150, Fraction(1, 100), "safe", "sse", "raw", Fraction(0), Fraction(2), True, None, 1
    )
    assert run(sources.line_step, DEFAULT, view) == {"L": near(8.8), "dw": near(-24), "w": near(0.84)}


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("shape", ["stack_loss", "twins near 1e9", "too many to write out"])
def test_the_matrix_step_is_the_next_one_of_the_run(shape, standardise, run):
    expected = lsq.descend(*SHAPES[shape], steps=4, loss="half_mse", standardise=standardise)
    printed = run(sources.matrix_step, dataset(*SHAPES[shape]), None, 3, standardise)
    assert printed["L"] == near(expected.losses[3]) and printed["theta"] == near_array(expected.path[4])


def test_the_matrix_page_shows_code_only_on_request():
    page = AppTest.from_file(str(script_of("matrix")), default_timeout=60)
    page.query_params["part"] = "gradient"
    assert not page.run().code
    page.session_state["code-gradient"] = True
    numpy, pytorch = (each.value for each in page.run().code)
    assert output(numpy) == {"L": [6.25], "gradient": [-2, -1.25, -2.25, -3]}
    assert "L.backward()" in pytorch
