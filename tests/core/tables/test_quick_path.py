"""Columns of bare numbers are read at once. That must never differ from reading them cell by cell."""

import random

import lsq_core as lsq
from lsq_core.tables import number_column

CELLS = ["1#234", "12#500", "850", "7", "0#125", "2#5", "-3#200", "", "n/a", "1234#567", "."]


def outcome(text, decimal):
    try:
        samples = lsq.read_table(text, decimal=decimal).samples(x=[0], y=1)
    except lsq.InputError as error:
        return error.code
    return list(samples.x), list(samples.y), samples.dropped


def random_table(rng):
    separator, marks, cells = rng.choice(",;\t"), rng.choices(".,", k=2), CELLS[: rng.choice([2, 4, 11])]
    rows = [[f'"{rng.choice(cells).replace("#", mark)}"' for mark in marks] for _ in range(4)]
    return "\n".join(map(separator.join, [["a", "b"], *rows])), rng.choice([None, None, ".", ","])


def test_the_quick_path_reads_what_the_careful_one_does(monkeypatch):
    rng = random.Random(1)
    tables = [random_table(rng) for _ in range(600)]
    quick = [outcome(*table) for table in tables]
    monkeypatch.setattr(number_column, "_plain_numbers", lambda *_: None)
    assert quick == [outcome(*table) for table in tables]
    assert 0 < quick.count("table.ambiguous_number") < len(tables) / 2
