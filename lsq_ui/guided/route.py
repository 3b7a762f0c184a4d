"""The route as a lesson. Its boards are built when they are first shown."""

from lsq_ui.boards.board import Board
from lsq_ui.boards.dataset import DEFAULT, Dataset
from lsq_ui.catalogue import current_texts
from lsq_ui.guided.outline import BY_HAND, END, SCREENS
from lsq_ui.lessons.lesson import Lesson
from lsq_ui.lessons.step import Place, Screen, Step, in_each_language


def _board(place: Place) -> Board:
    from lsq_ui.guided.boards import board

    return board(place, current_texts().language)


def _step(name: str) -> Step:
    data = Dataset.of(BY_HAND) if name in ("compute_w", "compute_b") else DEFAULT
    return Step(name=name, data=data, board=Screen(name, in_each_language(f"guided.{name}.title"), _board))


GUIDED = Lesson([*map(_step, [*SCREENS, END])], in_each_language("guided.title"), presented=False)
