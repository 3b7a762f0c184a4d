import csv
import io
import runpy
from fractions import Fraction
from random import Random

import numpy as np
import pytest

import lsq_core as lsq
from lsq_core import snippets
from lsq_core.datasets import presets
from lsq_core.exact import read_columns
from lsq_core.exports import data_csv, english_labels, fit_csv, numpy_script

X, Y = [1, 2, 3, 4, 5], [1, 3, 2, 5, 4]
AWKWARD_NAMES = [
    "<b>",
    "$x$",
    'say "hi", it\'s',
    "two\nlines",
    "面积（m²）",
    '"""\nraise SystemExit',
    "{labels}\\",
]
SHAPES = {
    "near 1e9": ([f"1000000000.{x}" for x in X], Y),
    "past float precision": ([10**20 + x for x in X], Y),
    "mixed scales": ([[f"{x}e-60", f"{x * x}e40"] for x in X], Y),
    "sizes mixed in a column": (["1e-30", "2", "3e10", "4", "5"], Y),
    "fractions": ([f"{x}/3" for x in X], [f"{y}/7" for y in Y]),
    "dependent": ([[x, x + 2] for x in X], Y),
    "twins near 1e9": ([[10**9 + x] * 2 for x in X], Y),
    "nearly dependent": ([[x, x + Fraction(x * x, 10**18)] for x in X], Y),
    "fewer samples than features": ([[10**9 + x**k for k in range(1, 8)] for x in X], Y),
    "too many to write out": ([[x, x * x % 17] for x in range(200)], [x % 7 for x in range(200)]),
    "many thirds far away": ([10**12 + Fraction(x, 3) for x in range(200)], [x % 7 for x in range(200)]),
    "many thirds": ([Fraction(x, 3) for x in range(200)], [x % 7 for x in range(200)]),
    "one sample": ([3], [4]),
    "all zero": ([0, 0], [0, 0]),
} | {name: (data.X, data.y) for name, data in presets().items()}
WITHIN_ROUNDING = {
    "inches and centimetres": ([[x, x * 2.54] for x in (61.1, 64.3, 67.7, 70.9, 72.3)], Y),
    "far from zero": ([[10**7 + x / 10, (10**7 + x / 10) / 3 + 7] for x in X], Y),
}


def read_back(file):
    assert file.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(file.decode("utf-8-sig"), newline="")))


def run(script, folder):
    path = folder / "fit.py"
    path.write_text(script, encoding="utf-8")
    return runpy.run_path(str(path))


def names_for(fit):
    return [f"x{j}" for j in range(len(fit.w))] + ["y"]


@pytest.mark.parametrize("shape", SHAPES | WITHIN_ROUNDING)
def test_the_script_reproduces_the_fit(shape, tmp_path, capsys):
    samples = (SHAPES | WITHIN_ROUNDING)[shape]
    fit = lsq.fit_linear(*samples)
    run(numpy_script(names_for(fit), *samples), tmp_path)
    printed = [float(line.split(" = ")[1]) for line in capsys.readouterr().out.splitlines()]
    assert printed == [
        pytest.approx(float(value), rel=1e-9, abs=0 if value else 1e-12) for value in (*fit.w, fit.b, fit.sse)
    ]


def test_ordinary_data_get_the_ordinary_numpy_call():
    assert "lstsq" in numpy_script(["x", "y"], *SHAPES["near 1e9"])


@pytest.mark.parametrize("factor", [1, 2.54])
def test_a_dependent_column_among_twenty_needs_no_fractions(factor, tmp_path):
    features = np.random.default_rng(0).normal(size=(100, 20))
    features[:, 7] = factor * features[:, 2]
    labels = np.sin(range(100))
    fit = lsq.fit_linear(features, labels)
    script = numpy_script(names_for(fit), features, labels)
    assert "Fraction" not in script
    assert run(script, tmp_path)["w"] == pytest.approx([*map(float, fit.w)], rel=1e-9)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_residuals_in_the_csv_square_to_its_loss(shape):
    fit = lsq.fit_linear(*SHAPES[shape])
    rows = read_back(fit_csv(names_for(fit), *SHAPES[shape]))
    residuals = [float(row[-1]) for row in rows[rows.index([]) + 2 :]]
    assert len(residuals) == len(SHAPES[shape][1])
    assert sum(r * r for r in residuals) == pytest.approx(float(fit.sse), rel=1e-12, abs=0)
    assert ([english_labels()["not_unique"]] in rows) == (not fit.unique)


def test_the_fit_csv_in_full():
    assert read_back(fit_csv(["x", "y"], [0, 1, 2], [0, 0, 1])) == [
        ["Quantity", "Value"],
        ["w (x)", "0.5"],
        ["b", "-0.16666666666666667"],
        ["Sum of squared residuals E", "0.16666666666666667"],
        ["R²", "0.75"],
        ["Samples m", "3"],
        [],
        ["x", "y", "Predicted", "Residual"],
        ["0", "0", "-0.16666666666666667", "0.16666666666666667"],
        ["1", "0", "0.33333333333333333", "-0.33333333333333333"],
        ["2", "1", "0.83333333333333333", "0.16666666666666667"],
    ]


def test_decimals_read_back_exactly():
    random = Random(1)
    table = np.array([[f"{random.randint(-(10**30), 10**30)}e{random.randint(-40, 20)}"] * 3 for _ in X])
    rows = read_back(data_csv("abc", table[:, :2], table[:, 2]))[1:]
    assert [list(map(Fraction, row)) for row in rows] == [list(map(Fraction, row)) for row in table]


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_survive_as_text(name, tmp_path):
    assert read_back(data_csv([name, name], X, Y))[0] == [name, name]
    assert [name, name, "Predicted", "Residual"] in read_back(fit_csv([name, name], X, Y))
    assert run(numpy_script([name, name], X, Y), tmp_path)["names"] == [name, name]


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@SUM(A1)", "\t=A1", "＝A1", "1/2", "007"])
def test_a_spreadsheet_cannot_take_a_name_for_a_formula_or_a_date(name):
    for export in (data_csv, fit_csv):
        cells = [cell for row in read_back(export([name, "y"], X, Y)) for cell in row]
        assert f"'{name}" in cells and name not in cells


def test_every_label_can_be_translated():
    labels = {name: f"译文{name}。" for name in english_labels()}
    files = [fit_csv("xy", [1, 1], [2, 2], labels).decode()]
    files += [numpy_script("xy", *SHAPES["near 1e9"], labels)]
    files += [numpy_script("xyz", *WITHIN_ROUNDING["far from zero"], labels)]
    far = read_columns([[10**20 + x, y] for x, y in zip(X, Y, strict=True)], "X")
    files += [
        numpy_script("xy", range(200), range(200), labels),
        snippets.line_step(far, labels, [0, 0], 1, batch=[0]).source,
    ]
    files += [snippets.backward(far, labels, [Fraction(1), Fraction(-(10**20))]).source]
    assert all(label in "".join(files) for label in labels.values())


def test_names_must_match_the_columns():
    with pytest.raises(lsq.InputError, match="1 column names were given for 2"):
        data_csv(["x"], X, Y)
