"""The derivations of §3.2 as data: what is shown is the very tree that is proved.

>>> from lsq_core.notation import latex
>>> step = derivations()["one_feature"].line("3.8")
>>> step.rule, step.verify()
('divide', True)
>>> print(latex(equation("C")))
C = 2m
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lsq_core.derivation.lines import Derivation
    from lsq_core.notation import Relation


def derivations() -> dict[str, Derivation]:
    """By name: "one_feature", "matrix", "ridge", "ridge_matrix" and "log_linear".

    Only checking them loads sympy.
    """
    from lsq_core.derivation.generalised import LOG_LINEAR
    from lsq_core.derivation.matrix_form import MATRIX
    from lsq_core.derivation.one_feature import ONE_FEATURE
    from lsq_core.derivation.regularised import RIDGE, RIDGE_MATRIX

    return {each.name: each for each in (ONE_FEATURE, MATRIX, RIDGE, RIDGE_MATRIX, LOG_LINEAR)}


@cache
def equation(key: str) -> Relation:
    """A proved equation without highlights, by the book's number ("3.7") or its step's name ("A")."""
    steps = (step for derivation in derivations().values() for step in derivation.steps)
    return {name: step for step in steps for name in (step.name, step.number)}[key].equation
