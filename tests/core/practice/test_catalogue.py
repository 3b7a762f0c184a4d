import hashlib
import subprocess
import sys

import pytest

from lsq_core import InputError
from lsq_core.practice import KINDS, MAX_SHEET, MAX_VARIANTS, exercise, sheet_seed

# Links and printed sheets depend on these. If one changes, undo the change: do not update the digest.
DIGESTS = {
    "line": "49f599093424",
    "drag": "607c37efdde4",
    "next_line": "e067b2535489",
    "curvature": "5fc5a149bc20",
    "step": "165866f11a63",
    "rate": "761ade4a2817",
    "shapes": "0d8b41d5b966",
    "gradient": "b7dff76d90e8",
    "intercept": "ab083f14214d",
    "predict": "4d7e85abafe5",
    "ridge": "d1559ace72b9",
}
WORKSHEET_DIGESTS = {
    "line": "903942ba6b9c",
    "drag": "5ab0f0b46034",
    "next_line": "e4d15065849a",
    "curvature": "a704692e259b",
    "step": "fe1b6dd55514",
    "rate": "7ba777fd7361",
    "shapes": "ee429466c5a2",
    "gradient": "45c67ab1db0b",
    "intercept": "0ca2d88047d1",
    "predict": "b2f25d124dd4",
    "ridge": "256238700bce",
}


def identity(task):
    fields = [(field.name, str(field.answer), list(field.options)) for field in task.fields]
    setup = {name: str(value) for name, value in task.setup.items()}
    slips = [mistake.note.key for mistake in task.mistakes] if task.kind == "next_line" else []
    return repr((task.question.key, task.x, task.y, setup, fields, slips))


def digest(tasks):
    return hashlib.sha256("".join(map(identity, tasks)).encode()).hexdigest()[:12]


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_keeps_its_exercise(kind, many):
    assert digest(many(kind)) == DIGESTS[kind]


@pytest.mark.parametrize("kind", KINDS)
def test_a_worksheet_keeps_its_exercises(kind):
    seeds = [sheet_seed(sheet, variant) for sheet in (1, 2, 37, 999_999) for variant in (1, 2, 3, 40, 999)]
    assert digest(exercise(kind, seed) for seed in seeds) == WORKSHEET_DIGESTS[kind]


@pytest.mark.parametrize("kind", KINDS)
def test_exercises_seldom_repeat(kind, many):
    assert len(set(map(identity, many(kind)))) > 0.85 * len(many(kind))


def test_the_last_variant_of_the_last_sheet_has_exercises():
    assert exercise("line", sheet_seed(MAX_SHEET, MAX_VARIANTS)).kind == "line"
    assert sheet_seed(1, MAX_VARIANTS) < sheet_seed(2, 1)


@pytest.mark.parametrize(("kind", "seed"), [("essay", 1), ("line", -1), ("line", "1.5"), ("line", 10**9)])
def test_a_bad_address_is_refused(kind, seed):
    with pytest.raises(InputError, match="kind" if kind == "essay" else "seed must be"):
        exercise(kind, seed)


def test_no_exercise_needs_sympy():
    script = (
        "import sys; from lsq_core.practice import *; [exercise(k, 1) for k in KINDS]; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "lsq_core.derivation.matrix_form" in loaded.split()
    assert "sympy" not in loaded.split()
