"""Data that have tripped other tools, and seeded random data of many scales, as numeric text."""

import random
from fractions import Fraction

from lsq_core.formatting import exact_text

AWKWARD = {
    "untidy": ("-1,0,2,3,7", "3,-2,4,1,9"),
    "near_1e9": ("1000000001,1000000002,1000000003,1000000004,1000000005", "1,3,2,5,4"),
    "times_1e9": ("1e9,2e9,3e9,4e9,5e9", "1,3,2,5,4"),
    "tiny": ("1e-6,2e-6,3e-6,5e-6", "0.000002,0.000001,0.000007,0.000006"),
    "equal_x": ("0.1,0.1,0.1", "1,2,4"),
    "zero_x": ("0,0", "1,2"),
    "equal_y": ("1,2,3", "0.1,0.1,0.1"),
    "perfect": ("0.1,0.2,0.3", "0.03,0.06,0.09"),
    "thirds": ("1/3,2/3,5/7", "1/7,-2/9,4"),
    "one": ("2.3", "5"),
}


def random_columns(seed, count=None):
    rng = random.Random(seed)
    count = count or rng.randint(2, 12)

    def column():
        scale = Fraction(10) ** rng.randint(-8, 6)
        offset = rng.choice([0, 0, 2000, -(10**9)])
        return ",".join(
            exact_text((offset + Fraction(rng.randint(-999, 999), 100)) * scale) for _ in range(count)
        )

    return column(), column()


def link(columns):
    return "x={}&y={}".format(*columns)
