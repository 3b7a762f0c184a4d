"""The two 3D figures. Their colours are the theme's."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
import plotly.graph_objects as go

from lsq_core.exact.column import Array
from lsq_core.exact.solve import dot
from lsq_core.formatting import exact_text
from lsq_ui.matrix.study import Study

Trace: TypeAlias = go.Scatter3d | go.Mesh3d | go.Cone

_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_NO_TAGS = str.maketrans("<>", "‹›")  # 3D axes obey tags such as <b>, and do not read entities
_LONGEST_NAME = 24
_RESOLUTION = 1000
"""WebGL has seven digits, so data this many times their own width from zero are drawn shifted."""


def plane(study: Study) -> go.Figure:
    samples = [(*study.x[i][:2], study.y[i]) for i in study.plotted]
    ranges = [(min(values), max(values)) for values in zip(*samples, strict=True)]
    origin = [low if abs(low) > _RESOLUTION * (high - low) > 0 else Fraction(0) for low, high in ranges]

    def placed(point: Sequence[Fraction]) -> list[float]:
        return [float(value - shift) for value, shift in zip(point, origin, strict=True)]

    def on_plane(x1: Fraction, x2: Fraction) -> list[float]:
        return placed((x1, x2, dot((x1, x2, Fraction(1)), study.best)))

    (left, right), (near, far) = (_widened(*ends) for ends in ranges[:2])
    corners = [on_plane(left, near), on_plane(right, near), on_plane(right, far), on_plane(left, far)]
    crowded = len(samples) > 30
    titles = [
        (name[:_LONGEST_NAME].translate(_NO_TAGS) or letter)
        + (f" {'−' if shift > 0 else '+'} {exact_text(abs(shift))}" if shift else "")
        for name, letter, shift in zip(study.names, ("x₁", "x₂", "y"), origin, strict=True)
    ]
    points = list(map(placed, samples))
    sticks = [(placed(sample), on_plane(*sample[:2])) for sample in samples]
    traces = [
        *_sheet(np.array(corners)),
        _lines(sticks, "residual", 2 if crowded else 6, name="residuals"),
        go.Scatter3d(
            **_at(points),
            name="samples",
            mode="markers",
            marker={"color": _colour("ink"), "size": 2 if crowded else 5},
        ),
    ]
    axes = {f"{axis}axis": {"title": {"text": title}, "nticks": 5} for axis, title in _xyz(*titles).items()}
    return _figure(traces, (0.9, -1.6, 0.45), aspectmode="manual", aspectratio=_xyz(1, 1, 0.8), **axes)


def _widened(low: Fraction, high: Fraction) -> tuple[Fraction, Fraction]:
    margin = (high - low or abs(low) or Fraction(1)) / 10
    return low - margin, high + margin


def projection(study: Study) -> go.Figure:
    """With three samples, y and the columns of X are vectors in space. They are turned so that the column
    space lies level, and scaled so that y has length 1; the columns are drawn at a readable length."""
    columns = [[study.x[i][j] for i in range(3)] for j in range(study.d + 1)]
    labels, fitted = [study.y[i] for i in range(3)], [study.predictions[i] for i in range(3)]
    varying = next((column for column in columns if len(set(column)) > 1), labels)
    along = _unit(columns[-1])
    across = _unit([value - sum(varying, Fraction(0)) / 3 for value in varying])
    turn = np.array([along, across, np.cross(along, across)])
    turn *= np.where(turn @ _unit(labels) < 0, -1, 1)[:, None]
    reach = math.hypot(*labels) or 1.0
    tip, foot = (turn @ np.array(vector, dtype=float) / reach for vector in (labels, fitted))

    traces = []
    if study.fit.rank == 1:
        # The residual is then all that leaves the line, so it is stood upright.
        tip = tip[[0, 2, 1]]
        traces.append(_lines([((-0.6, 0, 0), (1.2, 0, 0))], "surface-mesh", 3))
    elif study.fit.rank == 2:
        covered = np.array([np.zeros(3), foot, *(0.7 * turn @ _unit(column) for column in columns)])
        (left, near, _), (right, far, _) = covered.min(axis=0) - 0.2, covered.max(axis=0) + 0.2
        traces += _sheet(np.array([(left, near, 0), (right, near, 0), (right, far, 0), (left, far, 0)]))
    for j in study.parameters().indices:
        if any(columns[j]):
            name, tone = ("1", "b") if j == study.d else (f"x{j + 1}".translate(_SUBSCRIPT), "w")
            length = min(max(math.hypot(*columns[j]) / reach, 0.3), 0.7)
            traces += _arrow(
                length * turn @ _unit(columns[j]), name, tone, "bottom center" if j == study.d else "top left"
            )
    if study.fit.sse:
        traces += [
            *_arrow(foot, "Xθ*", "best", "middle right"),
            *_arrow(tip, "y", "ink", "top center"),
            *_perpendicular(foot, tip),
        ]
    else:
        traces += _arrow(tip, "y = Xθ*", "ink", "top center")
    return _figure(traces, (0.45, -1.45, 0.65), **_true_to_shape(traces))


def _true_to_shape(traces: list[Trace]) -> dict[str, Any]:
    """Hidden axes of one scale, so that right angles are right. plotly's own "data" fails on a flat scene."""
    ranges = {}
    for axis in "xyz":
        values = [value for trace in traces for value in trace[axis] if value is not None]
        ranges[axis] = [min(values) - 0.1, max(values) + 0.1]
    spans = np.ptp(list(ranges.values()), axis=1)
    axes = {f"{axis}axis": {"visible": False, "range": ends} for axis, ends in ranges.items()}
    return {"aspectmode": "manual", "aspectratio": _xyz(*(1.3 * spans / spans.max()).tolist()), **axes}


def _unit(vector: Iterable[Fraction] | Array) -> Array:
    floats = np.array([float(value) for value in vector])
    return np.asarray(floats / (math.hypot(*floats) or 1))


def _perpendicular(foot: Array, tip: Array) -> list[Trace]:
    """The residual, with the mark of a right angle at its foot."""
    side = min(0.08, math.hypot(*foot) / 2, math.hypot(*(tip - foot)) / 2)
    back, up = -side * _unit(foot), side * _unit(tip - foot)
    return [
        _lines([(foot, tip)], "residual", 7, name="r"),
        _lines([(foot + back, foot + back + up, foot + up)], "residual", 3),
        _label((foot + tip) / 2, " r", "residual", "middle right"),
    ]


def _arrow(tip: Array, name: str, tone: str, place: str) -> list[Trace]:
    heading = dict(zip("uvw", (0.07 * _unit(tip))[:, None].tolist(), strict=True))
    one_colour = [[0, _colour(tone)], [1, _colour(tone)]]
    return [
        _lines([(np.zeros(3), tip)], tone, 6, name=name),
        go.Cone(
            **_at([tip]), **heading, anchor="tip", sizemode="raw", showscale=False, colorscale=one_colour
        ),
        _label(tip, name, tone, place),
    ]


def _label(point: Array, text: str, tone: str, place: str) -> go.Scatter3d:
    return go.Scatter3d(
        **_at([point]),
        mode="text",
        text=[text],
        textposition=place,
        textfont={"color": _colour(tone), "size": 24},
    )


def _sheet(corners: Array) -> list[Trace]:
    """A translucent parallelogram, ruled so that its tilt can be read."""
    a, b, c, d = corners
    shares = np.linspace(0, 1, 7)
    rulings = [(a + s * (b - a), d + s * (c - d)) for s in shares]
    rulings += [(a + s * (d - a), b + s * (c - b)) for s in shares]
    faces = {"i": [0, 0], "j": [1, 2], "k": [2, 3], "lighting": {"ambient": 1, "diffuse": 0, "specular": 0}}
    return [
        go.Mesh3d(**_at(corners), name="sheet", color=_colour("best"), opacity=0.16, **faces),
        _lines(rulings, "surface-mesh", 1.5),
    ]


def _lines(
    strokes: Iterable[Iterable[Iterable[float]]], tone: str, width: float, name: str = ""
) -> go.Scatter3d:
    points = [point for stroke in strokes for point in (*stroke, (None, None, None))]
    return go.Scatter3d(
        **_at(points[:-1]), name=name, mode="lines", line={"color": _colour(tone), "width": width}
    )


def _colour(tone: str) -> str:
    return f"var(--{tone})"


def _at(points: Iterable[Iterable[float | None]]) -> dict[str, Any]:
    axes = ([None if value is None else float(value) for value in axis] for axis in zip(*points, strict=True))
    return {"hoverinfo": "skip", **_xyz(*axes)}


def _xyz(*values: Any) -> dict[str, Any]:
    return dict(zip("xyz", values, strict=True))


def _figure(traces: list[Trace], eye: Sequence[float], **scene: Any) -> go.Figure:
    camera = {"eye": _xyz(*eye), "center": _xyz(0, 0, -0.12)}
    return go.Figure(traces, {"template": {}, "scene": {"camera": camera, **scene}})
