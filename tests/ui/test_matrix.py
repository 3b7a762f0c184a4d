import gc
import pickle
import random
import re
import weakref
from fractions import Fraction

import numpy as np
import pytest
from markupsafe import Markup
from streamlit.testing.v1 import AppTest

import lsq_ui as ui
from lsq_core.formatting import show
from lsq_core.notation import latex
from lsq_ui import settings
from lsq_ui.boards.dataset import DEFAULT, Dataset
from lsq_ui.boards.pages import script_of
from lsq_ui.catalogue import LANGUAGES, speaking
from lsq_ui.lab.work import AT_ONCE_BYTES
from lsq_ui.matrix import findings, parts, pictures, products, sheets
from lsq_ui.matrix.study import Study
from lsq_ui.matrix.tables import EXAMPLES, as_rows, example, from_rows, table_of

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TYPED_OVER = "1,2,3,10;2,1,3,14;3,5,8,30;4,3,7,31"


def dataset(rows, names=None):
    columns = tuple(",".join(map(str, column)) for column in zip(*rows, strict=True))
    return Dataset(columns, names or ("",) * len(columns))


def markup(part, data, has_fifth=False):
    return parts.part(part, products.solve(data), has_fifth).markup


def read(text):
    plain = text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))
    return Fraction(plain.strip("()").replace("×10", "e"))


def entries(grid):
    """What is written in a matrix, read back as numbers."""
    return np.array([[read(cell.text) for cell in row] for row in grid.rows])


def points(figure, name):
    (trace,) = (trace for trace in figure.data if trace.name == name)
    return np.array([trace[axis] for axis in "xyz"], dtype=float).T


def every_product(solved):
    return [
        *solved.predictions.values(),
        *solved.normal_equations.values(),
        *(each for at in solved.slopes.values() for each in (at.row, at.column)),
    ]


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_product_on_the_page_multiplies_out(name):
    solved = products.solve(example(name))
    slopes = products.slopes(solved.study, [Fraction(j - 1) for j in range(solved.study.d + 1)])
    for product in [*every_product(solved), slopes.row, slopes.column]:
        added = entries(product.addend) if product.addend else 0
        worked = entries(product.left) @ entries(product.right) / product.divisor + added
        assert worked.tolist() == entries(product.result).tolist()
        for grid in (product.left, product.right, product.result):
            assert grid.shape == entries(grid).shape


def calculated(side):
    added, _, divisor = side.removeprefix("[").partition("] / ")
    terms = (
        [read(factor) for factor in re.findall(r"\([^)]*\)|[^×()]+", term)] for term in added.split(" + ")
    )
    return sum(np.prod(term) for term in terms) / int(divisor or 1)


def random_rows(seed):
    rng = random.Random(seed)
    columns = [
        (rng.choice([0, 0, 2000, 10**6]), rng.choice([9, 10**4, 10**9]), rng.choice([1, 100, 7]))
        for _ in range(rng.randint(2, 5))
    ]
    return [
        [centre + Fraction(rng.randint(-reach, reach), part) for centre, reach, part in columns]
        for _ in range(rng.randint(2, 6))
    ]


def test_the_sum_behind_each_entry_checks_on_a_calculator():
    shapes = set()
    for seed in range(25):
        for product in every_product(products.solve(dataset(random_rows(seed)))):
            for line in product.sums.values():
                side, sign, result, *then = re.split(" ([=≈]) ", line)
                assert show(calculated(side)) == show(read(result)), line
                assert sign == "≈" or calculated(side) == read(result), line
                shapes.add((sign, bool(then)))
    assert {("=", False), ("≈", False), ("≈", True)} <= shapes


def test_the_model_has_every_term_and_gives_the_listed_predictions():
    rows = np.random.default_rng(3).integers(1900, 2030, (10, 8))
    study = Study(dataset(rows))
    written = latex(findings.model(study))
    weights = [Fraction(sign + size) for sign, size in re.findall(r"([-+]?) ?(\d+\.\d+)", written)]
    assert r"\approx" in written
    expected = (
        np.c_[rows[:, :-1], np.ones(10)] @ np.linalg.lstsq(np.c_[rows[:, :-1], np.ones(10)], rows[:, -1])[0]
    )
    assert [show(np.dot([*map(int, row[:-1]), 1], weights)) for row in rows] == [
        show(float(each)) for each in expected
    ]
    assert "⋯" not in markup("stack", dataset(rows)) + markup("test", dataset(rows))


def test_the_gradient_at_zero_and_its_finite_differences():
    slopes = products.solve(example("four")).slopes["zero"]
    assert slopes.loss == 6.25
    assert entries(slopes.row.result).tolist() == [[-2, -1.25, -2.25, -3]]
    assert slopes.checks["central"] == slopes.checks["formula"]
    assert slopes.checks["forward"][3] == Fraction("-2.995")


def test_large_matrices_keep_their_ends_and_their_shape():
    rows = np.random.default_rng(0).integers(0, 99, (500, 13))
    design = products.stacking(Study(dataset(rows)))["joined"].left
    assert design.shape == (500, 13)
    assert [cell.text for cell in design.rows[-1]] == [*map(str, rows[-1, :7]), "⋯", str(rows[-1, 11]), "1"]
    assert "".join(cell.text for cell in design.rows[-2]) == "⋮" * 7 + "⋱⋮⋮"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([(1, 3, 0), (2, 4, 1), (4, 6, 1)], "x_{2} = x_{1} + 2"),
        ([(1, 0, 0), (2, 0, 1), (4, 0, 1)], "x_{2} = 0"),
        ([(3, -1, 0), (6, -2, 1), (0, 0, 1)], r"x_{2} = -\frac{1}{3}x_{1}"),
    ],
)
def test_a_dependency_is_written_as_an_equation(rows, expected):
    study = Study(dataset(rows))
    (found,) = study.fit.dependent
    assert latex(findings.dependency(study, found)).replace(" ", "") == expected.replace(" ", "")


def test_only_a_fit_that_could_not_have_failed_is_called_out():
    assert "proves nothing" in markup("solve", example("four"))
    truly_linear = dataset([(0, 1), (1, 3), (2, 5)])
    assert "proves nothing" not in markup("solve", truly_linear) + markup("test", truly_linear)
    assert "really are linear" in markup("test", truly_linear)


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


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_give_finite_answers_that_can_leave_a_worker(name):
    solved = pickle.loads(pickle.dumps(products.solve(dataset(AWKWARD[name]))))
    for language in LANGUAGES:
        with speaking(language):
            drawn = [parts.part(part, solved, False) for part in settings.part.choices]
            board = ui.Board(*drawn, sheets.best_fit(solved.study), sheets.samples(solved.study))
        assert not re.search(r"\b(nan|inf|None)\b|\{\w+\}", Markup(board.part.markup).striptags())


def test_only_quick_tables_are_solved_in_the_server():
    assert all(products.effort(example(name)) <= AT_ONCE_BYTES for name in EXAMPLES)
    assert all(products.effort(dataset(AWKWARD[name])) > AT_ONCE_BYTES for name in ("wide", "long fractions"))


def test_column_names_stay_text():
    solved = products.solve(dataset([(1, 3, 0), (2, 4, 1), (4, 6, 1)], ('"><b>{x}', "<script>", "<i>")))
    shown = [
        sheets.best_fit(solved.study),
        *(parts.part(part, solved, False) for part in ("solve", "picture")),
    ]
    assert "&lt;script&gt;" in shown[1].markup
    assert not re.search("<script>|<b>|<i>|u003c", "".join(part.markup for part in shown))


def test_the_plane_is_drawn_with_its_outlier():
    rows = [(i % 70, i // 70, i % 70 + i // 70) for i in range(4900)]
    rows[2345] = (35, 33, 0)
    study = Study(dataset(rows))
    assert [35, 33, 0] in [[*study.x[i][:2], study.y[i]] for i in study.plotted]


def test_the_residuals_stand_on_the_plane():
    figure = pictures.plane(Study(example("plane")))
    sticks, samples = points(figure, "residuals"), points(figure, "samples")
    theta = np.linalg.lstsq(np.c_[samples[:, :2], np.ones(6)], samples[:, 2])[0]
    np.testing.assert_allclose(sticks[0::3], samples)
    for x1, x2, height in [*sticks[1::3], *points(figure, "sheet")]:
        assert height == pytest.approx(theta @ (x1, x2, 1))


@pytest.mark.parametrize("rows", [[(-2, 2), (0, 0), (2, 4)], [(1, -7), (5, 3), (2, -1)], AWKWARD["equal x"]])
def test_the_projection_is_drawn_true_to_shape(rows):
    study = Study(dataset(rows))
    figure = pictures.projection(study)
    foot, tip = points(figure, "r")
    assert [(tip - foot) @ points(figure, name)[1] for name in ("1", "x₁", "Xθ*")] == pytest.approx([0] * 3)
    assert (tip - foot) @ (tip - foot) == pytest.approx(float(study.fit.sse / study.equations.yty))
    np.testing.assert_allclose(points(figure, "y")[1], tip)


def test_a_solution_does_not_keep_its_data():
    data = dataset([(1, 2), (3, 987)])
    solved, kept = products.solve(data), weakref.ref(data)
    del data
    gc.collect()
    assert (kept(), solved.study.m) == (None, 2)


@pytest.mark.parametrize(
    ("link", "shared", "source", "rows"),
    [
        ({}, DEFAULT, "four", EXAMPLES["four"]),
        ({}, from_rows("1,5;2,9"), "four", EXAMPLES["four"]),
        ({}, from_rows("1,5,3;2,9,4"), "shared", "1,5,3;2,9,4"),
        ({"source": "shared", "rows": "7,8"}, from_rows("1,5;2,9"), "shared", "1,5;2,9"),
        ({"source": "copy", "fifth": "fitted"}, DEFAULT, "copy", EXAMPLES["copy"]),
        ({"fifth": "fitted"}, DEFAULT, "four", EXAMPLES["four"] + ";0,0,1,8"),
        ({"source": "three", "rows": "1/2,−3;2e1,.5"}, DEFAULT, "edited", "0.5,-3;20,0.5"),
        ({"rows": TYPED_OVER, "fifth": "fitted"}, DEFAULT, "edited", TYPED_OVER),
        ({"rows": ",,"}, DEFAULT, "edited", ",,"),
        ({"rows": "1,2;3"}, DEFAULT, "four", EXAMPLES["four"]),
    ],
)
def test_a_link_names_its_table(link, shared, source, rows):
    table = table_of(ui.View(lambda: shared, link, settings.DECLARED))
    assert (table.source, as_rows(table.data)) == (source, rows)


def test_a_broken_table_and_an_empty_one_get_a_sentence():
    def opened(**link):
        page = AppTest.from_file(str(script_of("matrix")), default_timeout=60)
        page.query_params.update(link)
        assert not page.run().exception
        return page

    assert "not complete rows" in opened(rows="1,x").warning[0].value
    assert "With no samples" in opened(x="", y="", source="shared").info[0].value
