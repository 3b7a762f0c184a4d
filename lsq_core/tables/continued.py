"""A long table printed in blocks side by side, as yearbooks do: year, value, year, value."""

from collections.abc import Sequence
from itertools import count

from lsq_core.tables.grid import Row, filled_width, shorten
from lsq_core.tables.layout import Layout, padded
from lsq_core.tables.options import Options, question


def block_width(names: Sequence[str]) -> int:
    """After how many names they all come again, or 0."""
    width = names.index(names[0], 1) if names[0] in names[1:] else 0
    repeats = len({*names[:width]} - {""}) > 1 and filled_width(tuple(names[width:])) > 1
    return width if repeats and all(name == names[j % width] for j, name in enumerate(names)) else 0


def stack(layout: Layout, options: Options) -> Layout:
    """The later blocks go below the first, and their rows are numbered on from the file's last."""
    width = block_width(layout.names)
    if not width or options.continued is False:
        return layout
    if options.continued is None:
        where = {
            "row": layout.body[0].number,
            "value": shorten(", ".join(filter(None, layout.names[:width]))),
        }
        doubt = question("repeated_names", where, continued={"continued": True}, apart={"continued": False})
        return layout._replace(doubt=layout.doubt or doubt)
    numbers = count(max(row.number for row in layout.body + layout.notes) + 1)
    body, faults = [], {}
    for start in range(0, len(layout.names), width):
        for number, cells in layout.body:
            if filled_width(block := padded(cells[start:], width)):
                body.append(Row(next(numbers) if start else number, block))
                # The last block may well be shorter than the others.
                is_whole = layout.faults.get(number) == "too_few_cells" and not filled_width(cells) % width
                if number in layout.faults and not is_whole and body[-1].number not in options.keep:
                    faults[body[-1].number] = layout.faults[number]
    return layout._replace(names=layout.names[:width], units=layout.units[:width], body=body, faults=faults)
