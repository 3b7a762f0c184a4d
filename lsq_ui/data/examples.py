"""Data that the lab supplies: the examples with their pictures, and generated samples."""

from base64 import b64encode
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from lsq_core import fit_line
from lsq_core.datasets import generate, presets
from lsq_ui.boards.dataset import DEFAULT, Dataset
from lsq_ui.catalogue import t

PRESETS = presets()
_COLUMNS = {name: Dataset.of(preset.columns).columns for name, preset in PRESETS.items()}


def example(name: str) -> Dataset:
    names = ("" if key in ("x", "y") else t(f"presets.columns.{key}") for key in PRESETS[name].names)
    return Dataset(_COLUMNS[name], tuple(names), story=_COLUMNS[name] == DEFAULT.columns)


def recognised(data: Dataset) -> str | None:
    """The example with these very values, as a link may have them."""
    return next((name for name, columns in _COLUMNS.items() if columns == data.columns), None)


def _scaled(values: Sequence[str], length: int) -> list[Fraction]:
    numbers = list(map(Fraction, values))
    low, span = min(numbers), max(numbers) - min(numbers)
    return [length * ((number - low) / span if span else Fraction(1, 2)) for number in numbers]


@cache
def sketch(name: str) -> str:
    """A small picture of an example, as Markdown. Its colours suit both themes."""
    x, y = _scaled(PRESETS[name].x, 100), [50 - value for value in _scaled(PRESETS[name].y, 50)]
    fit = fit_line(x, y)
    dots = "".join(f"M{float(across):.1f} {float(down):.1f}h0" for across, down in zip(x, y, strict=True))
    line = "" if fit.w is None or fit.b is None else f"M0 {float(fit.b):.1f}l100 {float(100 * fit.w):.1f}"
    picture = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-6 -6 112 62" stroke-linecap="round">'
        f'<path d="{line}" stroke="#4f7df0" stroke-width="2"/>'
        f'<path d="{dots}" stroke="#7b8497" stroke-width="6"/></svg>'
    )
    return f"![](data:image/svg+xml;base64,{b64encode(picture.encode()).decode()})"


def generated(w: str, b: str, noise: str, m: int, seed: int) -> Dataset:
    return Dataset(tuple(map(",".join, generate(w, b, noise, m, seed).columns)), ("", ""))
