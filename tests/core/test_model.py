"""The sympy model and what is generated from it, against sums written out sample by sample."""

import random
from pathlib import Path

import pytest
import sympy as sp
from codegen import bowl, fit, model
from codegen.model import b, w
from codegen.outputs import generated_files

ROOT = Path(__file__).resolve().parents[2]


def test_generated_files_are_not_stale():
    files = generated_files()
    stale = [name for name, source in files.items() if (ROOT / name).read_text(encoding="utf-8") != source]
    assert not stale, "run: python scripts/generate.py"
    on_disk = {file.relative_to(ROOT).as_posix() for file in (ROOT / "lsq_ui/web/generated").iterdir()}
    assert on_disk <= files.keys()


@pytest.mark.parametrize("seed", range(5))
def test_the_model_is_the_loss_written_out(seed):
    rng = random.Random(seed)
    xs = [sp.Rational(value, 7) for value in rng.sample(range(-50, 50), 4)]
    ys = [sp.Rational(rng.randint(-50, 50), 3) for _ in xs]
    sums = {
        symbol: sum(term.subs({model.x: x, model.y: y}) for x, y in zip(xs, ys, strict=True))
        for symbol, term in model.SUMMANDS.items()
    }
    written_out = sum((y - w * x - b) ** 2 for x, y in zip(xs, ys, strict=True))
    solution = sp.Matrix([[x, 1] for x in xs]).solve_least_squares(sp.Matrix(ys))
    assert sp.expand(model.loss.subs(sums) - written_out) == 0
    assert [model.best_w.subs(sums), model.best_b.subs(sums)] == list(solution)
    assert model.determinant.subs(sums) == sp.hessian(written_out, (w, b)).det()


def test_the_completed_square_is_the_loss():
    fields = {
        bowl.m: model.m,
        bowl.mean_x: model.mean_x,
        bowl.mean_y: model.mean_y,
        bowl.spread: model.spread_xx,
        bowl.spread_xy: model.spread_xy,
        bowl.best_w: model.best_w,
        bowl.least: model.least_loss,
    }
    assert sp.cancel(bowl.height.subs(fields) - model.loss) == 0


def test_the_swapped_bowl_is_the_same_surface():
    fields = {field: bowl.swapped[field.name] for field in bowl.BOWL.fields}
    assert sp.cancel(bowl.height.subs(fields | {w: b, b: w}, simultaneous=True) - bowl.height) == 0


def test_descent_in_a_trough_moves_at_right_angles_to_it():
    along_the_valley = sp.Matrix([1, model.b_for_w.diff(w)])
    assert sp.cancel(sp.Matrix([fit.foot_w - w, fit.foot_b - b]).dot(along_the_valley)) == 0
