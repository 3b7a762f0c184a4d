"""Endless exercises to do by hand, each fixed by its kind and a seed.

>>> task = exercise("line", 1)
>>> mark(task, {field.name: str(field.answer) for field in task.fields}).solved
True
>>> [finding.note.key for finding in mark(task, {"w": str(-task.fields[0].answer)}).findings]
['line.mistakes.sign_w', 'marking.empty']
"""

from lsq_core.practice.catalogue import KINDS, MAX_SHEET, MAX_VARIANTS, OPTIONAL_KINDS, exercise, sheet_seed
from lsq_core.practice.kinds.drag import mark_move
from lsq_core.practice.kinds.line import own_exercise
from lsq_core.practice.marking import mark
from lsq_core.practice.parts import Exercise, Marking

__all__ = [
    "KINDS",
    "MAX_SHEET",
    "MAX_VARIANTS",
    "OPTIONAL_KINDS",
    "Exercise",
    "Marking",
    "exercise",
    "mark",
    "mark_move",
    "own_exercise",
    "sheet_seed",
]
