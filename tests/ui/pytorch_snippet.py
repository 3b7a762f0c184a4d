"""Needs PyTorch, which nothing else does. So its name keeps pytest from finding it, and .ci/run names it."""

from fractions import Fraction

import pytest

from lsq_ui.matrix.tables import example
from lsq_ui.snippets import sources
from tests.core.test_exports import SHAPES
from tests.ui.test_snippets import dataset, exact_gradient, near, near_array, output, run  # noqa: F401


def test_backward_gives_the_four_numbers_of_the_example():
    source = sources.gradient(example("four"), "en", [Fraction(0)] * 4)["PyTorch"].source
    assert output(source) == {"L": [6.25], "gradient": [-2, -1.25, -2.25, -3]}


@pytest.mark.parametrize(
    "shape", ["stack_loss", "near 1e9", "fractions", "many thirds", "too many to write out"]
)
def test_backward_gives_the_exact_gradient(shape, run):  # noqa: F811
    data = dataset(*SHAPES[shape])
    theta = [Fraction(j - 2, 3) for j in range(len(data.columns))]
    loss, slopes = exact_gradient(*SHAPES[shape], theta)
    assert run(sources.gradient, data, theta, library="PyTorch") == {
        "L": near(loss),
        "gradient": near_array(slopes),
    }
