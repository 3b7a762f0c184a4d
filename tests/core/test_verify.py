"""What `verify()` refuses, each kind beside a true relative that it accepts."""

from dataclasses import replace

import pytest

import lsq_core as lsq
from lsq_core import notation as n
from lsq_core.derivation.claims import Premise
from lsq_core.derivation.lines import Statement, Step, derive
from lsq_core.derivation.matrix_form import L, gram, u
from lsq_core.notation import E, Eq, Partial, Sum, X, b, m, relate, theta, w, x_bar, x_i, x_j, y_i

ONE_FEATURE, MATRIX, *_ = lsq.derivations().values()
sum_x, c = Sum(x_i), n.Symbol("c")


def after(derivation, formula, **fields):
    """Whether the formula is proved as one more step of a derivation."""
    step = Step("claim", formula, "lemma", **fields)
    return derive("longer", {**derivation.parts, "more": [step]}).steps[-1].verify()


def never_negative(side):
    return relate(side, "≥", 0)


def nonzero(side):
    return relate(side, "≠", 0)


def each(*formulas):
    return pytest.mark.parametrize("formula", formulas, ids=n.latex)


@each(
    Eq(Sum(b), m * b),
    Eq(sum_x / (m + 1) * (m + 1), sum_x),
    Eq(Sum((x_i + 1) * x_i**2), Sum(x_i**3) + Sum(x_i**2)),
    never_negative((1 / m) ** 2),
    never_negative(w**2 + Sum(x_i**2)),
    never_negative(n.Norm(n.y_vec) ** 2),
    Eq(Partial(x_bar * w, w), x_bar),
)
def test_true_claims_are_proved(formula):
    assert after(ONE_FEATURE, formula)


@each(
    # True for two samples only, so a check on samples could miss it.
    Eq(Sum(b), 2 * b),
    Eq(Sum(x_i * y_i), sum_x * Sum(y_i)),
    relate(2 * Sum(x_i**2), ">", 0),
    never_negative(2 * sum_x),
    never_negative(w**2 - b**2),
    # Sums over pairs that depend on the order of the samples.
    Eq(Sum(x_i - x_j, pairs=True), 0),
    Eq(Sum(y_i, pairs=True), (m - 1) / 2 * Sum(y_i)),
    Eq(Sum(x_j), m * x_j),
    # Derivatives by something that cannot vary alone.
    Eq(Partial(sum_x, x_i), 0),
    Eq(Partial(sum_x, x_bar), 0),
    Eq(Partial(sum_x, m), 0),
    Eq(Partial(w, 2 * w), 0),
    Eq(Partial(w, E), 0),
    # True only of the way that one feature is held.
    Eq(n.X_0, n.column([1, 0, 0])),
    Eq(n.v, n.column([w, b])),
    Eq(n.Symbol("w", "2"), 0),
)
def test_false_claims_are_not_proved(formula):
    assert not after(ONE_FEATURE, formula)


@pytest.mark.parametrize(
    "side",
    [
        1 / (m - m),
        1 / n.Number(0),
        1 / (m - 1),
        1 / sum_x,
        w / w,
        0 * (1 / w),
        1 / Sum(x_i - x_bar),
        1 / (1 / w),
        n.Inverse(m - m),
        n.w_star,
        Sum(1 / x_i),
        n.Sqrt(-m),
        w**-1,
        Partial(n.Norm(w), w),
        n.Symbol("unknown"),
        n.Slot("w"),
        n.Number("0.33"),
        Eq(w, w),
    ],
    ids=n.latex,
)
def test_a_side_that_may_have_no_value_is_in_no_relation(side):
    for formula in (Eq(side, side), never_negative(side**2), never_negative(m * Sum(side**2))):
        assert after(ONE_FEATURE, formula) is False


@pytest.mark.parametrize("any_features", [False, True])
@each(
    never_negative(X**2),
    never_negative(gram**2),
    never_negative(theta**2),
    never_negative(n.v.T * gram**2 * n.v),
    never_negative(n.Norm(X) ** 2),
    never_negative(n.matrix([[0, 1], [-1, 0]]) ** 2),
    never_negative((X + theta) ** 2),
    Eq(X * X, X * X),
    Eq(X - X, 0),
    Eq(1 / gram, 1 / gram),
    Eq(n.Inverse(X), n.Inverse(X)),
    Eq(n.Inverse(gram), n.Inverse(gram)),
    Eq(Sum(theta), Sum(theta)),
    Eq(Partial(L, u), 0 * u.T),
    # True at 4 and at 5 samples.
    Eq((m - 4) * (m - 5), 0),
)
def test_shapes_have_to_fit(formula, any_features):
    assert after(MATRIX, formula, any_features=any_features) is False


@each(never_negative((theta.T * n.v) ** 2), Eq(gram.T, gram), Eq((X * X.T).T, X * X.T))
def test_true_claims_about_matrices_are_proved(formula):
    assert after(MATRIX, formula, any_features=True)


def test_a_relation_needs_two_sides_and_a_sign():
    for formula in (Eq(w), n.Relation((w, w, 42), ("=",)), n.Relation((w, w), ("=", "=")), w):
        assert after(ONE_FEATURE, formula) is False


def test_a_condition_allows_its_own_factors_as_divisors():
    cancelled = Eq(sum_x / sum_x, 1)
    for condition in (nonzero(sum_x), nonzero(x_bar), nonzero(w * sum_x**2), relate(2 * sum_x, "≠", sum_x)):
        assert after(ONE_FEATURE, cancelled, condition=condition)
    for condition in (nonzero(sum_x + 1), nonzero(Sum(y_i)), nonzero(sum_x**2 / sum_x), Eq(sum_x, 0)):
        assert not after(ONE_FEATURE, cancelled, condition=condition)


@each(
    nonzero(m - m),
    nonzero(Sum(x_i - x_bar)),
    nonzero(n.Call(n.det, (X * X.T,))),
    relate(m, "<", 0),
    nonzero(gram),
)
def test_an_impossible_or_unusable_condition_proves_nothing(formula):
    assert not after(MATRIX, Eq(w / w, 1), condition=formula)
    assert not after(MATRIX, Eq(w, w), condition=formula)


def test_a_premise_is_an_earlier_line():
    false, true = Eq(w, 42), ONE_FEATURE.line("b_means").formula
    assert after(ONE_FEATURE, true, premise=Premise(true))
    assert not after(ONE_FEATURE, false, premise=Premise(false))
    assert not Step("claim", false, "lemma", premise=Premise(false)).verify()
    assert not after(MATRIX, true, premise=Premise(true))


def test_a_substitution_is_an_earlier_line():
    zero_slope = ONE_FEATURE.line("b_zero").formula
    assert not after(ONE_FEATURE, zero_slope, premise=Premise(zero_slope, using=Eq(w, 42)))


def test_two_lines_cannot_vouch_for_each_other():
    one, other = Eq(w, 42), Eq(w - 42, 0)
    steps = [Step("one", one, "", premise=Premise(other)), Step("other", other, "", premise=Premise(one))]
    assert not any(step.verify() for step in derive("circle", {"only": steps}).steps)


def test_an_inequality_is_not_an_equation_to_rearrange():
    assert not after(ONE_FEATURE, Eq(2 * Sum(x_i**2), 0), premise=Premise(never_negative(2 * Sum(x_i**2))))
    assert not after(ONE_FEATURE, Eq(n.A, 0), premise=Premise(relate(n.A, ">", 0)))


@pytest.mark.parametrize("kind", ["setting", "definition", "theorem"])
def test_a_statement_cannot_bring_in_a_false_premise(kind):
    lines = [
        Statement("given", Eq(w, 42), kind, "minimum"),
        Step("claim", Eq(w, 42), "", premise=Premise(Eq(w, 42))),
    ]
    assert not derive("false", {"only": lines}).steps[0].verify()


def test_an_equation_may_not_be_divided_by_what_could_be_zero():
    slope = Partial(E, b)
    for condition in (None, nonzero(slope)):
        assert not after(ONE_FEATURE, Eq(1, 0), premise=Premise(Eq(slope, 0), slope), condition=condition)


def test_a_premise_brings_its_condition_along():
    flat = Eq(Partial(E, b), 0)
    narrowed = Step(
        "narrowed",
        Eq(2 * Partial(E, b), 0),
        "",
        condition=nonzero(sum_x),
        premise=Premise(flat, 1 / n.Number(2)),
    )
    longer = derive("longer", {**ONE_FEATURE.parts, "narrowed": [narrowed]})
    assert after(longer, narrowed.formula, premise=Premise(narrowed.formula), condition=nonzero(sum_x))
    assert not after(longer, narrowed.formula, premise=Premise(narrowed.formula))


def test_a_step_cannot_change_what_a_name_means():
    assert after(ONE_FEATURE, Eq(c, 42), definitions={c: n.Number(42)})
    for name in (E, x_bar, w, m, sum_x):
        assert not after(ONE_FEATURE, Eq(name, 42), definitions={name: n.Number(42)})


@each(Eq(c, c + 1), Eq(c, 1 / sum_x), Eq(c, n.Symbol("unknown")), Eq(x_bar, 0), Eq(w, 42), never_negative(c))
def test_a_definition_gives_a_new_name_to_something_with_a_value(formula):
    definition = Statement("new", formula, "definition")
    assert not derive("longer", {**ONE_FEATURE.parts, "more": [definition]}).lines[-1].is_sound


def test_a_stated_shape_is_checked():
    assert not replace(MATRIX.line("row"), shape=("d+1", "1")).verify()
