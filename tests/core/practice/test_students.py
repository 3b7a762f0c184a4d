"""Simulated students, who work in decimals as a calculator does and round what they write down."""

from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from random import Random

import pytest

from lsq_core.practice import mark, own_exercise

HABITS = [(2, ROUND_HALF_UP), (2, ROUND_HALF_EVEN), (3, ROUND_HALF_UP), (4, ROUND_HALF_UP)]


def written(value, places=2, halves=ROUND_HALF_UP):
    """To `places` decimals, or as many significant digits if that is more."""
    value = Decimal(Fraction(value).numerator) / Fraction(value).denominator
    return value.quantize(Decimal(1).scaleb(min(-places, value.adjusted() + 1 - places)), halves)


def marked(task, **answers):
    marking = mark(task, {name: str(answer) for name, answer in answers.items()})
    notes = {name: found.note.key.rpartition(".")[2] for found in marking.findings for name in found.fields}
    return {name: notes.get(name, "right") for name in answers}


def homework(count=200):
    """Small integers, tenths and years: the task, the samples, their means, and w by pairs of samples."""
    random = Random(1)
    for _ in range(count):
        m, offset, step = random.randint(3, 8), *random.choice([(0, 1), (0, Fraction(1, 10)), (2000, 1)])
        x = [Fraction(offset + step * value) for value in random.sample(range(-9, 20), m)]
        y = [Fraction(random.randint(-9, 30)) for _ in x]
        pairs = [(x[i] - x[j], y[i] - y[j]) for i in range(m) for j in range(i)]
        w = sum(dx * dy for dx, dy in pairs) / sum(dx**2 for dx, _ in pairs)
        yield own_exercise(x, y), x, y, sum(x) / m, sum(y) / m, w


@pytest.fixture(scope="module")
def sets():
    return list(homework())


def test_b_from_a_rounded_w():
    task = own_exercise([-1, 0, 2, 3, 7], [3, -2, 4, 1, 9])
    assert [marked(task, w="0.98", b=b)["b"] for b in ("0.84", "0.844", "0.85", "0.8", "0.87")] == [
        *["right"] * 3,
        "close",
        "unknown",
    ]
    assert marked(task, w="95/97", b="0.84") == {"w": "right", "b": "close"}


@pytest.mark.parametrize("habit", HABITS)
def test_what_follows_from_an_accepted_slope_is_accepted(sets, habit):
    def short(value):
        return Fraction(written(value, *habit))

    for task, _, _, x_bar, y_bar, w in sets:
        for b in (
            y_bar - w * x_bar,
            y_bar - short(w) * x_bar,
            short(y_bar) - short(w) * short(x_bar),
            short(y_bar) - short(short(w) * short(x_bar)),
        ):
            assert marked(task, w=written(w, *habit), b=written(b, *habit)) == {"w": "right", "b": "right"}


def test_a_slope_may_be_carried_on_with_more_digits_than_were_typed(sets):
    for task, _, _, x_bar, y_bar, w in sets:
        carried = Fraction(written(w, 3))
        assert marked(task, w=written(w), b=written(y_bar - carried * x_bar))["b"] == "right"


def test_a_wrong_b_is_not_accepted_or_blamed_on_an_accepted_slope(sets):
    for task, _, _, x_bar, y_bar, w in sets:
        # Further off than any rounding of w or of the means could put it.
        b = y_bar - w * x_bar + (abs(x_bar) + abs(w) + 10) / 100
        assert marked(task, w=written(w), b=written(b))["b"] not in ("right", "follows")


def test_a_slip_made_with_a_rounded_slope_is_named(sets):
    for task, x, _, x_bar, y_bar, w in sets:
        term = Fraction(written(w)) * x_bar
        added, undivided = y_bar + term, len(x) * (y_bar - term)
        if min(abs(term), abs(y_bar - term), abs(added - undivided)) > 1:
            assert marked(task, w=written(w), b=written(added))["b"] == "sign_b"
            assert marked(task, w=written(w), b=written(undivided))["b"] == "sum_for_mean"


def test_rounding_the_means_first_is_never_taken_for_a_wrong_method(sets):
    seen = set()
    for task, x, y, x_bar, y_bar, _ in sets:
        short_x, short_y = Fraction(written(x_bar)), Fraction(written(y_bar))
        top = sum(label * (value - short_x) for value, label in zip(x, y, strict=True))
        w = written(top / (sum(value**2 for value in x) - sum(x) ** 2 / len(x)))
        notes = marked(task, w=w, b=written(short_y - Fraction(w) * short_x))
        assert notes["b"] == "right" or (notes["b"] == "follows" and notes["w"] != "right")
        seen.add(notes["w"])
    assert seen == {"right", "close", "rounded_early"}


def test_a_verdict_that_a_rounded_bound_spoils_blames_the_rounding(many):
    spoiled = 0
    for task in many("rate"):
        largest, rate = written(task.fields[0].answer), task.setup["rate"]
        bound = written(2 / largest)
        verdict = "converges" if rate < bound else "diverges" if rate > bound else "oscillates"
        notes = marked(task, largest=largest, bound=bound, verdict=verdict)
        is_true = verdict == task.fields[2].answer
        assert [*notes.values()] == (["right"] * 3 if is_true else ["right", "too_coarse", "follows"])
        spoiled += not is_true
    assert spoiled


def test_one_slip_carried_through_is_reported_once(many):
    for task in many("rate"):
        largest = task.fields[0].answer * 1000
        notes = marked(task, largest=largest, bound=written(2 / largest), verdict="diverges")
        verdict = "right" if task.fields[2].answer == "diverges" else "follows"
        assert notes == {"largest": "unknown", "bound": "follows", "verdict": verdict}
    for task in many("curvature"):
        A, B, C = task.fields[0].answer, task.fields[1].answer + 999, task.fields[2].answer
        notes = marked(task, A=A, B=B, C=C, det=A * C - B**2, surface="saddle")
        assert notes == {"A": "right", "B": "unknown", "C": "right", "det": "follows", "surface": "follows"}
    for task in many("intercept"):
        dx, dy = ([value - column[0] for value in column] for column in (task.x[0], task.y))
        w = Fraction(sum(a * b for a, b in zip(dx, dy, strict=True)), sum(a * a for a in dx))
        assert marked(task, way="first", w=written(w)) == {"way": "first", "w": "follows"}
        assert marked(task, way="both", w=written(w)) == {"way": "right", "w": "slope_first"}


def test_a_slip_in_a_later_field_is_judged_by_the_numbers_that_were_typed(many):
    for task in many("curvature"):
        A, B, C = (field.answer for field in task.fields[:3])
        assert marked(task, A=A + 999, B=B, C=C, det=(A + 999) * C + B**2)["det"] == "sign_det"
        assert marked(task, A=A + 999, B=B, C=C, det=A * C + B**2)["det"] == "unknown"
