"""Proves a claim: its sides differ by the zero polynomial, in symbols that stand for any data."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

import sympy as sp

from lsq_core import book, ridge
from lsq_core import notation as n
from lsq_core.derivation.claims import SHAPES, Claim, Premise, Size
from lsq_core.derivation.meaning import Meaning, Value, as_matrix
from lsq_core.derivation.symbolic_data import (
    SUMS,
    FixedShape,
    NoMeaning,
    OneFeature,
    SymbolicData,
    b,
    lam,
    ln_y,
    total,
    w,
    x,
)

# The determinant of a matrix with more symbols than the six sums takes too long to factor.
_MOST_SYMBOLS_TO_FACTOR = len(SUMS)

_LOG_SUMS = book.Sums(*(total(sp.S(term)) for term in book.summands(x, ln_y)))
_BEST_LINES: dict[n.Expr, dict[sp.Symbol, sp.Expr]] = {
    loss: {w: sp.cancel(best_w), b: sp.cancel(book.best_b(sums, best_w))}
    for loss, sums, best_w in (
        (n.E, SUMS, book.best_w(SUMS)),
        (n.E_ridge, SUMS, ridge.best_w(SUMS, lam)),
        (n.E_log, _LOG_SUMS, book.best_w(_LOG_SUMS)),
    )
}


def proves(
    claim: Claim,
    defined: Sequence[tuple[n.Expr, n.Expr]],
    sources: Sequence[Claim],
    premise: Premise | None,
    columns: tuple[n.Expr, n.Expr] | None,
    shape: tuple[Size, Size] | None,
) -> bool:
    """`defined` holds the definitions above the claim, and `sources` the lines that give its premise.

    With no premise it holds for any w and b. With one it follows from it, and holds on the book's best line.
    """

    def obligations(meaning: Meaning) -> Iterator[bool]:
        yield isinstance(claim.formula, n.Relation)
        yield _keeps_definitions(defined, meaning)
        for source in sources:
            yield _keeps_definitions(source.definitions.items(), meaning)
            if source.condition:
                meaning.divisor(_assumed_invertible(source.condition))
        links = claim.links()
        if premise:
            yield len(links) == 1 and _rearranges(links[0], premise, meaning)
            # A condition on w or b could contradict the premise, and then anything would follow.
            yield not (claim.condition and _is_about_parameters(claim.condition, meaning))
            if isinstance(meaning.data, OneFeature):
                loss = next((name for name in _BEST_LINES if name in claim.definitions), n.E)
                yield _is_zero(_difference(links[0], meaning).xreplace(_BEST_LINES[loss]))
        else:
            yield all(_always_holds(link, meaning) for link in links)
        if columns:
            yield _holds_only_in_total(links[0], *columns, meaning)
        if shape:
            yield as_matrix(meaning(links[0].sides[0])).shape == tuple(map(meaning.data.sizes.get, shape))

    return _meets(claim, obligations)


def is_well_defined(definition: Claim) -> bool:
    """Whether each equation gives a new name to something that has a value."""

    def obligations(meaning: Meaning) -> Iterator[bool]:
        for link in definition.links():
            yield link.sides[0] in definition.definitions and _is_zero(_difference(link, meaning))

    return _meets(definition, obligations)


def _meets(claim: Claim, obligations: Callable[[Meaning], Iterator[bool]]) -> bool:
    """Whether the claim is well formed, meets its obligations and divides by nothing that may be zero."""
    relations = claim.relations()
    if not relations or not all(1 <= len(each.signs) == len(each.sides) - 1 for each in relations):
        return False

    def holds_for(data: SymbolicData) -> bool:
        meaning = Meaning(data, claim.definitions)
        assumed: frozenset[sp.Basic] = frozenset()
        if claim.condition:
            assumed = _vanishing_factors(meaning.invertible(_assumed_invertible(claim.condition)))
        return (
            # The condition cannot vouch for its own divisors.
            not any(map(_vanishing_factors, meaning.divisors))
            and all(_is_new_name(name, data) for name in claim.definitions)
            and all(obligations(meaning))
            and all(_vanishing_factors(divisor) <= assumed for divisor in meaning.divisors)
        )

    shapes = SHAPES if claim.any_features else ()
    try:
        one_feature = OneFeature(numbered_features=claim.any_features)
        return holds_for(one_feature) and all(holds_for(FixedShape(*shape)) for shape in shapes)
    except NoMeaning:
        return False


def _is_new_name(name: n.Expr, data: SymbolicData) -> bool:
    return isinstance(name, n.Symbol | n.Call) and name not in data.letters


def _keeps_definitions(defined: Iterable[tuple[n.Expr, n.Expr]], meaning: Meaning) -> bool:
    """A claim may read a name in another form, but not with another value."""
    return all(
        meaning.definitions.get(name) == tree or _is_zero(meaning(name - tree)) for name, tree in defined
    )


def _assumed_invertible(condition: n.Relation) -> n.Expr:
    match n.unmarked(condition):
        case n.Relation((n.Call(n.det, (square,)), n.Number(0)), ("≠",)):
            return square
        case n.Relation((left, right), ("≠",)):
            # Adding 0 has no meaning for a matrix, which may differ from zero and still be singular.
            return left - right + 0
    raise NoMeaning("a condition has the form a ≠ b or det(M) ≠ 0")


def _is_about_parameters(condition: n.Relation, meaning: Meaning) -> bool:
    return bool(meaning(_assumed_invertible(condition)).free_symbols & meaning.data.variables)


def _left_minus_right(equation: n.Relation) -> n.Expr:
    match equation:
        case n.Relation((left, right), ("=",)):
            return left - right
    raise NoMeaning("an equation is needed")


def _difference(equation: n.Relation, meaning: Meaning) -> Value:
    return meaning(_left_minus_right(equation))


def _always_holds(link: n.Relation, meaning: Meaning) -> bool:
    match link:
        case n.Relation((side, n.Number(0)), ("≥" | ">" as sign,)):
            meaning.scalar(side)
            return _is_positive(side, meaning, or_zero=sign == "≥")
    return _is_zero(_difference(link, meaning))


def _rearranges(equation: n.Relation, premise: Premise, meaning: Meaning) -> bool:
    meaning.divisor(premise.divisor)
    multiplied_back = n.Mul((premise.divisor, _left_minus_right(equation)))
    before, after = as_matrix(_difference(premise.equation, meaning)), as_matrix(meaning(multiplied_back))
    if before.shape != after.shape:
        return False
    remainder = before - after
    if premise.using:
        old = as_matrix(meaning(premise.using.sides[0]))
        new = old - as_matrix(_difference(premise.using, meaning))
        remainder = remainder.subs(dict(zip(old, new, strict=True)), simultaneous=True)
    # What is zero with letters in the place of sums is zero with the sums too.
    return _is_zero(remainder.xreplace(meaning.abbreviations)) or _is_zero(remainder)


def _holds_only_in_total(equation: n.Relation, first: n.Expr, second: n.Expr, meaning: Meaning) -> bool:
    """Whether two summands differ, and each adds up to the equation's sides but for a factor such as 4m."""
    total = meaning(n.Sum(first))
    if _is_zero(total) or _is_zero(meaning(first - second)) or not _is_zero(meaning(n.Sum(first - second))):
        return False
    factor = sp.cancel(meaning.scalar(equation.sides[1]) / total)
    return bool(factor != 0 and factor.free_symbols <= {SUMS.m})


def _is_zero(value: Value) -> bool:
    # A polynomial ring multiplies out far quicker than expand() or simplify().
    ring = sp.QQ[tuple(value.free_symbols | {SUMS.m})]
    return all(ring.from_sympy(entry.as_numer_denom()[0]) == 0 for entry in as_matrix(value))


def _is_positive(tree: n.Expr, meaning: Meaning, or_zero: bool) -> bool:
    """Whether the form alone shows the sign: products and sums of squares, of m and of positive numbers."""
    match tree:
        case n.Number():
            return bool(meaning(tree) > 0)
        case n.Power(_, n.Number(2)):
            # The square of a matrix can have negative entries.
            return or_zero and as_matrix(meaning(tree)).shape == (1, 1)
        case n.Group(body) | n.Sum(body, pairs=False):
            return _is_positive(body, meaning, or_zero)
        case n.Mul(parts) | n.Add(parts):
            return all(_is_positive(part, meaning, or_zero) for part in parts)
    return tree == n.m


def _vanishing_factors(value: Value) -> frozenset[sp.Basic]:
    """The factors of a number, or of a matrix's determinant, that m > 0 does not keep from zero."""
    return _factors_of_determinant(sp.ImmutableMatrix(as_matrix(value)))


@lru_cache(maxsize=256)
def _factors_of_determinant(square: sp.ImmutableMatrix) -> frozenset[sp.Basic]:
    if square.rows > 1 and len(square.free_symbols) > _MOST_SYMBOLS_TO_FACTOR:
        return frozenset([square])
    _, factors = sp.factor_list(sp.numer(sp.cancel(square.det())))
    positive_m = {SUMS.m: sp.Dummy(positive=True)}
    return frozenset(factor for factor, _ in factors if not factor.xreplace(positive_m).is_positive)
