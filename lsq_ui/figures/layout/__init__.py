"""Where parts stand. Rows and grids fold into one column, in the order written, on a narrow screen."""

from collections.abc import Sequence

from lsq_ui.boards.parts import Child, Part, tag
from lsq_ui.boards.values import BoardError, Operand
from lsq_ui.figures.controls import placed


def Column(*parts: Child, when: Operand = True) -> Part:
    return tag("div", *map(placed, parts), css="column", when=when)


def Row(*parts: Child, widths: Sequence[float] = (), when: Operand = True) -> Part:
    """Side by side. `widths` are proportions."""
    if widths and len(widths) != len(parts):
        raise BoardError(f"This Row has {len(parts)} parts but {len(widths)} widths.")
    shares = "".join(f"--share-{place}:{width};" for place, width in enumerate([*widths, 1, 1, 1, 1][:4], 1))
    return tag("div", *map(placed, parts), css="row", style=shares, when=when)


def Grid(areas: str, /, widths: Sequence[float] = (), **parts: Child) -> Part:
    """Parts in named places: `Grid("map notes / curve notes", map=…, curve=…, notes=…)`."""
    rows = [row.split() for row in areas.split("/")]
    if odd := {name for row in rows for name in row} ^ parts.keys():
        raise BoardError(f"In a Grid, each place needs a part and each part a place. Check: {min(odd)}.")
    columns = " ".join(f"minmax(0,{width}fr)" for width in widths or [1] * len(rows[0]))
    template = " ".join(f"'{' '.join(row)}' minmax(0,1fr)" for row in rows)
    cells = (tag("div", placed(part), css="column", style=f"--area:{name}") for name, part in parts.items())
    return tag("div", *cells, css="grid", style=f"--template:{template}/{columns}")


def Panel(*parts: Child, label: str | None = None, name: str | None = None, when: Operand = True) -> Part:
    """A card. `label` names it for a screen reader, and `name` in a link that shows it alone."""
    return tag("section", *map(placed, parts), css="panel", aria_label=label, data_name=name, when=when)


def Bar(*parts: Child, spread: bool = False, when: Operand = True) -> Part:
    """Small parts on one line, which wraps. `spread` pushes them apart."""
    return tag("div", *map(placed, parts), css="bar spread" if spread else "bar", when=when)


def Columns(*parts: Child, when: Operand = True) -> Part:
    """Small parts in equal columns, on any screen."""
    return tag("div", *map(placed, parts), css="columns", when=when)


def Details(title: str, *parts: Child, when: Operand = True) -> Part:
    """What opens on request."""
    return tag("details", tag("summary", title), Column(*parts), css="details", when=when)


def AtRest(*parts: Child) -> Part:
    """Waits for the hand to let go, so that a part that comes or goes moves no plot under it."""
    return tag("div", *map(placed, parts), style="display:contents", data_at_rest=True)


def SelfStudy(*parts: Child) -> Part:
    """Left out while presenting."""
    return tag("div", *map(placed, parts), css="column self-study")
