import tomllib
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import lsq_core as lsq
from lsq_core.datasets import generate, presets

PRESETS = presets()


def fit(name, without=None):
    rows = [row for i, row in enumerate(zip(*PRESETS[name].columns, strict=True)) if i != without]
    return lsq.fit_line(*zip(*rows, strict=True))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_preset_and_column_has_its_texts(language):
    file = Path(__file__).parents[2] / "lsq_ui" / "texts" / language / "presets.toml"
    texts = tomllib.loads(file.read_text(encoding="utf-8"))["presets"]
    assert set(texts.pop("columns")) == {name for data in PRESETS.values() for name in data.names}
    assert list(texts) == list(PRESETS)
    for name, text in texts.items():
        assert text["title"] and text["try"]
        assert ("credit" in text) == name.startswith(("anscombe", "co2", "stack_loss"))


def test_each_made_up_preset_shows_what_its_text_says():
    assert (fit("default").w, fit("default").b, fit("default").sse) == (1, 2, 4)
    assert fit("outlier").sse > 50 and fit("outlier", without=4).sse == 0
    assert fit("leverage").w == 0 and fit("leverage", without=5).w > 1
    assert not fit("equal_x").unique
    assert fit("two_points").sse == 0
    assert (fit("far").w, fit("far").b) == (1, -998)
    assert (fit("curve").w, fit("curve").r2) == (0, 0)
    assert not fit("anscombe_4", without=7).unique


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_anscombes_quartet_shares_one_line(number):
    line = fit(f"anscombe_{number}")
    assert [round(float(value), 2) for value in (line.w, line.b, line.r2)] == [0.5, 3, 0.67]


def test_real_data_give_their_known_fits():
    plant = lsq.fit_linear(PRESETS["stack_loss"].X, PRESETS["stack_loss"].y)
    assert [round(float(value), 4) for value in (*plant.w, plant.b)] == [0.7156, 1.2953, -0.1521, -39.9197]
    assert fit("co2").r2 > 0.99


def test_a_seed_keeps_its_samples():
    assert generate(2, 1, "0.5", 3, seed=7).columns == (("3.24", "6.51", "5.36"), ("6.965", "13.29", "11.55"))


def test_without_noise_the_true_line_is_recovered_exactly():
    data = generate("1/3", "-2.5", 0, 20, seed=3)
    line = lsq.fit_line(data.x, data.y)
    assert (line.w, line.b, line.sse) == (Fraction(1, 3), Fraction(-5, 2), 0)


def test_noise_is_the_standard_deviation():
    x, y = np.array(generate(2, 1, 3, 4000, seed=1).columns, dtype=float)
    errors = y - (2 * x + 1)
    assert errors.std() == pytest.approx(3, rel=0.05)
    assert abs(errors.mean()) < 0.15
    assert np.mean(abs(errors) < 3) == pytest.approx(0.683, abs=0.03)


def test_raising_m_only_adds_samples():
    assert generate(1, 0, 1, 30, seed=5).y[:10] == generate(1, 0, 1, "10", seed="5").y


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"noise": -1}, "cannot be negative"),
        ({"m": 0}, "m must be"),
        ({"m": "2.5"}, "m must be"),
        ({"m": 100_001}, "100,000"),
        ({"seed": "9" * 5000}, "seed must be"),
        ({"w": "1e50", "b": "1e-50"}, "more digits"),
    ],
)
def test_bad_settings_are_named(change, cause):
    with pytest.raises(lsq.InputError, match=cause):
        generate(**{"w": 1, "b": 0, "noise": 1, "m": 5, "seed": 1} | change)
