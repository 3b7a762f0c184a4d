"""A cut through a loss seen from the side, with a tangent to drag; and its curvature as it turns."""

import math
from collections.abc import Sequence

from lsq_ui.boards.cuts import Cut, curvatures
from lsq_ui.boards.functions import as_exact, larger, log, smaller, sqrt, y_axis
from lsq_ui.boards.lines import bowl_of
from lsq_ui.boards.parts import Part, figure
from lsq_ui.boards.setting import Setting
from lsq_ui.boards.values import BoardError, Operand, Value, as_value, variable, where
from lsq_ui.catalogue import t
from lsq_ui.figures.controls import Changes
from lsq_ui.figures.plot import plot
from lsq_ui.figures.surface.framing import free_height, round_spread
from lsq_ui.figures.text import labelled

PLACE = variable("place")
RIM_RESIDUAL = 0.4
"""The parabola is drawn up to where a typical residual is this share of the plot of the samples."""


def _window(cut: Cut, holding: Sequence[Operand]) -> list[Value]:
    """The ends of both axes. They do not depend on the angle, and only double to hold a place."""
    bowl, middle = bowl_of(cut.loss), cut.flat.otherwise(0)
    depth = larger(bowl.m * (RIM_RESIDUAL * y_axis.span) ** 2, 0)
    gentlest = (
        cut.curvature if cut.letter else 4 * bowl.m * round_spread(bowl) / curvatures(cut.loss).greatest
    )
    half = sqrt(2 * depth / gentlest).otherwise(1)
    furthest = half
    for place in holding:
        furthest = larger(furthest, 0.999 * abs(place - middle))
    zoom = 2 ** math.ceil(log(furthest / half) / math.log(2))
    half, depth, bottom = as_exact(zoom * half), where(depth > 0, depth, 1) * zoom**2, cut.height_at(middle)
    low = where((bottom >= 0) & (bottom < depth / 2), 0, bottom) - depth / 6
    return [middle - half, middle + half, low, bottom + 1.05 * depth]


def _parabola(cut: Cut, window: list[Value], kind: str, when: Operand = True) -> dict[str, object]:
    # A steep one is in sight for only a little of the width.
    seen = as_exact(sqrt(4 * (window[3] - window[2]) / abs(cut.curvature)))
    return {
        "height": cut.height_at(PLACE),
        "isParabola": True,
        "ends": [cut.flat - seen, cut.flat + seen],
        "place": cut.place,
        "slope": cut.slope,
        "label": labelled(t("slice.slope") + " ", cut.slope),
        "kind": where((cut.slope == 0) & (kind == "mine"), "level", kind),
        "when": as_value(when),
    }


def _bend(cut: Cut, words: str = "") -> dict[str, object]:
    """A curve's mark that gives the curvature, in place of a tangent."""
    kind = where(cut.curvature < 0, "down", "mine")
    return {"slope": as_value(None), "label": labelled(words, cut.curvature), "kind": kind}


def _graph(name: str, options: dict[str, object], moves: Changes, when: Operand) -> Part:
    options |= {
        "moves": [(setting, as_value(value)) for setting, value in moves.items()],
        "handleLabel": t(f"slice.{name}_handle"),
    }
    drawing = plot(name, t(f"slice.{name}_label"))
    return figure("slice", options, drawing, variables=["place"], css="slice column card", when=when)


def Slice(
    cut: Cut,
    *,
    compare: Cut | None = None,
    comparing: Operand = True,
    reach: float | None = None,
    title: str = "E",
    tracks: Sequence[dict[str, object]] = (),
    holding: Sequence[Operand] | None = None,
    holds: Changes | None = None,
    when: Operand = True,
) -> Part:
    """The tangent can be dragged if the cut can move. That also sets what `holds` lists.

    While `comparing`, a second cut is drawn faintly. The axes are `holding` some places, by default the
    present one. With `reach` they run that far from zero, for a quadratic that may have no bottom. `tracks`
    are runs of descent along w.
    """
    if not isinstance(cut, Cut):
        raise BoardError('Slice takes a Cut, as in Slice(Cut(loss, line, "w")).')
    if reach is None:
        window = _window(cut, [cut.place] if holding is None else holding)
    else:
        top = free_height(cut.loss, reach)
        window = [as_value(-reach), as_value(reach), -top, top]
    others = [_parabola(compare, window, "other", comparing)] if compare else []
    # With no place to slide to, a slice at an angle is there for its curvature.
    still = not cut.letter and not cut.moved_to(PLACE)
    options = {
        "curves": [
            *others,
            _parabola(cut, window, "mine") | (_bend(cut, t("slice.curvature") + " ") if still else {}),
        ],
        "window": window,
        "titles": [cut.letter or t("slice.distance"), title],
        "stop": cut.flat,
        "tracks": tracks,
    }
    moves = cut.moved_to(PLACE)
    return _graph("slice", options, moves and {**moves, **(holds or {})}, when)


def Turn(cut: Cut, when: Operand = True) -> Part:
    """The curvature at every angle. Dragging turns the cut; left at the lowest point, it stays flattest."""
    if not isinstance(cut.turn, Setting):
        raise BoardError("Turn needs a Cut whose angle is a setting.")
    bends = curvatures(cut.loss)
    size = larger(abs(bends.least), abs(bends.greatest))
    size = where(size > 0, size, 1)
    curve = {
        "height": bends.at(PLACE),
        "ends": [as_value(0), as_value(180)],
        "place": cut.angle,
        **_bend(cut),
        "when": as_value(True),
    }
    low, high = smaller(bends.least, 0) - size / 4, larger(bends.greatest, 0) + size / 3
    options = {
        "curves": [curve],
        "window": [as_value(0), as_value(180), low, high],
        "titles": [t("slice.angle"), t("slice.turn")],
        "stop": bends.flattest,
        "belowZero": t("slice.bends_down"),
        "tracks": [],
    }
    return _graph("turn", options, {cut.turn: where(bends.flattest != PLACE, PLACE)}, when)


def Family(
    name: str,
    curves: Sequence[tuple[str, Value]],
    place: Value,
    window: Sequence[Value],
    titles: Sequence[str],
    moves: Changes,
) -> Part:
    """Labelled curves in PLACE, all marked at one place. Dragging it makes the `moves`."""
    nothing = as_value(None)
    shared = {
        "ends": window[:2],
        "place": place,
        "slope": nothing,
        "kind": as_value("mine"),
        "when": as_value(True),
    }
    drawn = [{"height": height, "label": as_value(label), **shared} for label, height in curves]
    options: dict[str, object] = {
        "curves": drawn,
        "window": window,
        "titles": titles,
        "stop": nothing,
        "tracks": [],
    }
    return _graph(name, options, moves, True)
