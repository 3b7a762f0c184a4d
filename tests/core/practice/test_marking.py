from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np
import pytest

import lsq_core as lsq
from lsq_core.practice import KINDS, exercise, mark, mark_move, own_exercise
from lsq_core.practice.marking import is_fair
from lsq_core.practice.parts import Exercise, Field, Finding, Mistake, Note, Shape

TYPED_KINDS = [kind for kind in KINDS if kind != "drag"]


def right(task):
    return {field.name: str(field.answer) for field in task.fields}


def rounded(answer):
    """The coarsest rounding allowed: two decimals, or two significant digits if that is more."""
    if not isinstance(answer, Fraction):
        return str(answer)
    value = Decimal(answer.numerator) / answer.denominator
    return str(value.quantize(Decimal(1).scaleb(min(-2, value.adjusted() - 1)), ROUND_HALF_UP))


def reasons(marking):
    return [finding.note.key.rpartition(".")[2] for finding in marking.findings]


def asking(answer, *wrong):
    mistakes = [Mistake(Note("slip"), {"a": value}) for value in wrong]
    return Exercise("test", Note("question"), [Field("a", answer)], mistakes, [], [])


@pytest.mark.parametrize("write", [str, rounded])
@pytest.mark.parametrize("kind", TYPED_KINDS)
def test_right_answers_pass_and_every_mistake_is_named(kind, write, many):
    for task in many(kind):
        assert mark(task, {field.name: write(field.answer) for field in task.fields}).solved
        for mistake in task.mistakes:
            typed = {name: write(answer) for name, answer in mistake.answers.items()}
            marking = mark(task, right(task) | typed)
            assert {marking.marks[name] for name in typed} == {"wrong"}
            assert list(marking.findings) == [Finding(tuple(typed), mistake.note)]


@pytest.mark.parametrize("kind", ["line", "step", "gradient"])
def test_a_mistake_of_several_fields_is_not_named_on_the_evidence_of_one(kind, many):
    for task in many(kind):
        for mistake in (mistake for mistake in task.mistakes if len(mistake.answers) > 1):
            for name, answer in mistake.answers.items():
                for others in (right(task), {}, dict.fromkeys(mistake.answers, "987")):
                    findings = mark(task, others | {name: str(answer)}).findings
                    assert mistake.note not in [finding.note for finding in findings]
                    assert Finding((name,), mistake.alone[name]) in findings


def test_the_right_slope_with_b_zero_is_not_the_line_through_the_origin():
    task = exercise("line", 1)
    assert reasons(mark(task, right(task) | {"b": "0"})) == ["zero_b"]


def test_slips_made_the_way_a_student_would_are_recognised(many):
    for task in many("line"):
        x, y = np.array(task.x[0]), np.array(task.y)
        top = y @ (x - x.mean())
        slopes = {"origin_slope": x @ y / (x @ x), "swapped": np.polyfit(y, x, 1)[0]}
        slopes |= {"mean_for_sum": top / (x @ x - x.mean() ** 2), "sign_w": -np.polyfit(x, y, 1)[0]}
        for name, w in slopes.items():
            assert reasons(mark(task, right(task) | {"w": f"{w:.5f}"})) == [name]
    for task in (task for task in many("step") if task.setup["loss"] == "sse"):
        x, y = np.array(task.x[0]), np.array(task.y)
        w, b, rate = (float(task.setup[name]) for name in ("w", "b", "rate"))
        new_w = w - 2 * rate * (w * x + b - y) @ x
        falls = {
            "new_w": 2 * sum(new_w * x + b - y),
            "lost_two": sum(w * x + b - y),
            "no_b": 2 * sum(w * x - y),
        }
        falls |= {"sign": 2 * sum(y - w * x - b), "mean_for_sum": 2 * np.mean(w * x + b - y)}
        for name, slope in falls.items():
            assert reasons(mark(task, right(task) | {"b": f"{b - rate * slope:.5f}"})) == [name]


def test_a_later_answer_is_credited_for_following_from_an_earlier_slip():
    task = exercise("line", 1)
    b = np.mean(task.y) - 7 * np.mean(task.x)
    assert reasons(mark(task, {"w": "7", "b": f"{b:.3f}"})) == ["unknown", "follows"]
    assert reasons(mark(exercise("rate", 1), {"largest": "0", "bound": "77"})) == ["unknown", "empty"]


@pytest.mark.parametrize("y", [[4, 4, 4], [0, 0, 0], [1, 5, 1], [2, 4, 6]])
def test_own_data_are_marked_even_where_a_slip_is_undefined_or_harmless(y):
    w, b = np.polyfit([1, 2, 3], y, 1)
    task = own_exercise([1, 2, 3], y)
    assert mark(task, {"w": f"{w:.4f}", "b": f"{b:.4f}"}).solved
    assert not mark(task, {"w": f"{w + 1:.4f}", "b": f"{b:.4f}"}).solved


@pytest.mark.parametrize(("x", "cause"), [([2, 2], "two different x"), (range(21), "up to 20")])
def test_own_data_that_cannot_be_done_by_hand_are_refused(x, cause):
    with pytest.raises(lsq.InputError, match=cause):
        own_exercise(x, x)


def test_fields_with_one_cause_share_a_finding():
    task = exercise("curvature", 1)
    halves = {field.name: str(field.answer / 2) for field in task.fields[:3]}
    assert [finding.fields for finding in mark(task, right(task) | halves).findings] == [("A", "B", "C")]


@pytest.mark.parametrize(
    ("answer", "verdict", "texts"),
    [
        (
            "-2/3",
            "right",
            ["-2/3", "−4/6", " -2 / 3 ", "-0.67", "-.667", "－２／３", "－０。６７", "-6.67e-1", "-⅔"],
        ),
        ("-2/3", "close", ["-0.7", "-0.66", "-0.666"]),
        ("-2/3", "wrong", ["2/3", "-1", "-0.65", "-0.670", "-67/100", "0", "0e-999999999"]),
        ("1/8", "right", ["0.125", "0.13", "0.12", "0.1250"]),
        ("2/67", "right", ["0.030", "0.0299"]),
        ("2/67", "close", ["0.03"]),
        ("1/2", "right", ["0.5", "+.5", "0,5", "(1/2)", "½", "a = 0。5", "5×10⁻¹"]),
        ("61/10", "right", ["6 1/10", "b=6.1"]),
        ("95/97", "close", ["1", "1.0", "0.97"]),
        ("1/300", "close", ["0.00", "0.003"]),
        ("0", "right", ["0", "-0.0", "0/5"]),
        ("0", "wrong", ["0.001"]),
        ("0", "right", ["4.440892098500626e-16"]),
        ("3/13", "right", [repr(3 / 13), "0.23076923076923103"]),
        ("3/13", "wrong", ["0.23076923176923"]),
        (
            "1/2",
            "empty",
            ["", " ", "half", "1/0", "nan", "1,500", "2²", "1e999999999", "9" * 10**6, "<b>", "1+1"],
        ),
    ],
)
def test_how_numbers_may_be_written(answer, verdict, texts):
    for text in texts:
        assert mark(asking(Fraction(answer)), {"a": text}).marks == {"a": verdict}, text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2²", "calculation"),
        ("6,100", "ambiguous"),
        ("6 1", "several"),
        ("6%", "unit"),
        ("w=6.1", "other_field"),
        ("1/0", "zero_denominator"),
        ("1e999", "out_of_range"),
        ("1" * 50, "too_many_digits"),
        ("inf", "not_finite"),
    ],
)
def test_an_answer_that_is_not_read_is_told_why(text, cause):
    task = exercise("line", 1)
    assert reasons(mark(task, right(task) | {"b": text})) == [cause]


def test_how_shapes_may_be_written():
    for text in ("5×3", "5x3", "5 * 3", "５，３", "(5, 3)"):
        assert mark(asking(Shape(5, 3)), {"a": text}).solved
    assert reasons(mark(asking(Shape(5, 3)), {"a": "5×"})) == ["not_a_shape"]


def test_an_exercise_is_unfair_if_rounding_could_hide_a_mistake():
    third = Fraction(1, 3)
    assert is_fair(asking(third, Fraction(1, 2)))
    assert not is_fair(asking(third, third))
    assert not is_fair(asking(third, Fraction(33, 100)))
    assert not is_fair(asking(third, Fraction(1), Fraction(1)))


def test_every_drag_challenge_is_open_at_first_and_solved_by_its_solution(many):
    for task in many("drag"):
        y = list(task.y)
        assert reasons(mark_move(task, task.x[0], y)) == ["unmoved"]
        y[int(task.setup["sample"])] = int(task.setup["y"])
        (w, b), (sse,), *_ = np.polyfit(task.x[0], y, 1, full=True)
        reached = {"w": w, "b": b, "sse": sse}
        assert all(reached[field.name] == pytest.approx(field.answer, abs=1e-9) for field in task.fields)
        assert mark_move(task, task.x[0], y).solved
        assert all(0 <= label <= 9 for label in (*y, *task.y))
    assert len({task.question.key for task in many("drag")}) == 5


def moved(task, sample, by):
    return [label + by * (k == sample) for k, label in enumerate(task.y)]


def test_a_missed_drag_is_explained(many):
    task = next(t for t in many("drag") if t.question.key.endswith("flat") and np.mean(t.x) in t.x[0])
    x, k = task.x[0], int(task.setup["sample"])
    way = task.setup["y"] - task.y[k]
    for factor, why in [(-1, "wrong_way"), (Fraction(1, 2), "short"), (2, "past")]:
        assert reasons(mark_move(task, x, moved(task, k, factor * way))) == [why]
    assert reasons(mark_move(task, x, moved(task, x.index(np.mean(x)), 1))) == ["no_effect"]
    assert reasons(mark_move(task, x, [1] * len(x))) == ["several"]
    assert reasons(mark_move(task, x[1:], task.y[1:])) == ["count"]


def test_any_sample_may_be_the_one_that_moves(many):
    task = next(task for task in many("drag") if task.question.key.endswith("flat"))
    x, w = task.x[0], lsq.fit_line(task.x[0], task.y).w
    for k in (0, len(x) - 1):
        tilt = lsq.fit_line(x, moved(task, k, 1)).w - w
        assert mark_move(task, x, moved(task, k, -w / tilt)).solved


def test_a_height_may_be_rounded_like_any_other_answer(many):
    outcomes = set()
    for task in (task for task in many("drag") if task.question.key.endswith(("flat", "slope"))):
        x, w = task.x[0], lsq.fit_line(task.x[0], task.y).w
        tilt = lsq.fit_line(x, moved(task, 0, 1)).w - w
        height = task.y[0] + (task.fields[0].answer - w) / tilt
        assert mark_move(task, x, [rounded(height), *task.y[1:]]).solved
        assert not mark_move(task, x, [height + Fraction(1, 50), *task.y[1:]]).solved
        outcomes.add(Fraction(rounded(height)) == height)
    assert outcomes == {True, False}


def test_a_point_with_leverage_is_never_said_to_have_none(many):
    for task in (task for task in many("drag") if task.question.key.endswith("flat")):
        (x,), y = task.x, task.y
        w = lsq.fit_line(x, y).w
        further = [x[0] - 1, *x[1:]]
        slope, raised = (lsq.fit_line(further, moved(task, 0, by)).w for by in (0, 1))
        same_slope = moved(task, 0, (w - slope) / (raised - slope))
        assert reasons(mark_move(task, further, same_slope)) == ["unchanged"]
