from fractions import Fraction

import pandas as pd
import pytest

import lsq_core as lsq

FLATS = """name,lift,area,price
Ash,none,50,100
Birch,Small,60,150
Cedar,large,70,230
Deal,small ,80,170
Elm,,90,200
Fir,large,55,210
Gum,none,65,120
Total,all,470,1180"""


def test_a_column_per_value_is_what_pandas_makes_of_the_rows_kept():
    samples = lsq.read_table(FLATS).samples(["lift", "area"], "price")
    lifts = pd.Categorical(["none", "Small", "large", "Small", "large", "none"], ["none", "Small", "large"])
    assert [list(row[:3]) for row in samples.x] == pd.get_dummies(lifts, dtype=int).to_numpy().tolist()
    assert [v.name for v in samples.variables] == [
        "lift = none",
        "lift = Small",
        "lift = large",
        "area",
        "price",
    ]
    assert [(row.row, row.code) for row in samples.dropped] == [
        (6, "table.dropped_missing"),
        (9, "table.dropped_total"),
    ]
    (found,) = lsq.fit_linear(samples.x, samples.y).dependent
    assert (found.column, found.weights, found.constant) == (2, (-1, -1, 0, 0), 1)
    assert lsq.fit_linear(samples.x, samples.y, ridge=1).unique


def test_ordered_values_are_spaced_from_zero_to_one():
    table = lsq.read_table(FLATS, edits={6: {"lift": "medium"}})
    samples = table.samples("lift", "price", ordered={1: ["None", "small", "medium", "large"]})
    assert [3 * x for (x,) in samples.x] == [0, 1, 3, 1, 2, 3, 0]
    assert dict(samples.variables[0].coding)["medium"] == str(Fraction(2, 3))


@pytest.mark.parametrize(
    ("x", "y", "ordered", "message"),
    [
        ("name", "price", None, "7 different values in 7 rows"),
        ("lift", "price", {"lift": ["none", "small"]}, "no place for “large”"),
        ("lift", "price", {"lift": ["none", "small", "Small", "large"]}, "each value once"),
        ("area", "lift", None, "holds no numbers"),
    ],
)
def test_refusals_name_the_cause(x, y, ordered, message):
    with pytest.raises(lsq.InputError, match=message):
        lsq.read_table(FLATS).samples(x, y, ordered)


def test_the_limit_on_features_counts_the_columns_made():
    frame = pd.DataFrame(
        {
            name: [name + "v" * (i % count) for i in range(100)]
            for name, count in (("a", 11), ("b", 12), ("c", 25))
        }
    )
    table = lsq.read_table(frame.assign(y=range(100)))
    with pytest.raises(lsq.InputError, match="make 23 features"):
        table.samples(["a", "b"], "y")
    with pytest.raises(lsq.InputError, match="25 different values, and a column for each"):
        table.samples("c", "y")
