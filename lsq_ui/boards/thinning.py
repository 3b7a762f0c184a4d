"""Which samples to draw, of very many. runtime/thinning.js does the same for what the browser holds."""

import numpy as np

from lsq_core.exact.column import Array

PATCHES = 1600


def drawn_rows(count: int, *coordinates: Array) -> list[int]:
    """Evenly spaced rows, and one for each patch of the plot that they would wrongly leave empty."""
    m, across = len(coordinates[0]), round(PATCHES ** (1 / len(coordinates)))
    if m <= count:
        return list(range(m))
    even, patch = np.arange(count) * m // count, np.zeros(m)
    for values in coordinates:
        patch = across * patch + np.round(np.interp(values, (values.min(), values.max()), (0, across - 1)))
    patches, first_rows = np.unique(patch, return_index=True)
    return sorted([*even.tolist(), *first_rows[~np.isin(patches, patch[even])].tolist()])
