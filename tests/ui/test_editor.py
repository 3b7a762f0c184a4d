import random

import pytest

from lsq_core.limits import MAX_ROWS
from lsq_ui.boards.dataset import DEFAULT, Dataset
from lsq_ui.editor.draft import PAGE_ROWS, Draft, split_rows


@pytest.mark.parametrize("seed", range(20))
def test_each_row_stands_for_the_last_sample_that_was_typed_in_it(seed):
    rng, data, draft = random.Random(seed), DEFAULT, Draft.of(DEFAULT)
    rows = [[list(row), row] for row in draft.typed]
    for step in range(100, 160):
        move = rng.random()
        if move < 0.15 or not rows:
            rows.append([["", ""], None])
        elif move < 0.25:
            del rows[rng.randrange(len(rows))]
        else:
            row = rng.choice(rows)
            row[0][rng.randrange(2)] = rng.choice([str(step), str(step), f"oops{step}", ""])
            row[1] = tuple(row[0]) if all(map(str.isdigit, row[0])) else row[1] if any(row[0]) else None
        data = draft.retype([tuple(typed) for typed, _ in rows], data)
        assert list(zip(*data.x, data.y, strict=True)) == [sample for _, sample in rows if sample]
        assert len(draft.problems) == sum(not cell.isdigit() for row, _ in rows if any(row) for cell in row)


def test_a_long_table_is_edited_page_by_page():
    numbers = list(map(str, range(3 * PAGE_ROWS)))
    data = Dataset.of([numbers, numbers])
    draft = Draft.of(data, PAGE_ROWS)
    edited = draft.retype([("0.50", "-7"), ("two", "2"), *draft.typed[2:]], data)
    assert edited.y == [*numbers[:PAGE_ROWS], "-7", *numbers[PAGE_ROWS + 1 :]]
    assert edited.x[0][PAGE_ROWS] == "0.5"
    assert str(draft.problems[0]).startswith(f"Row {PAGE_ROWS + 2} of x")


def test_no_row_is_added_past_the_limit():
    full = Dataset((",".join("1" * MAX_ROWS),) * 2, ("", ""))
    draft = Draft.of(full)
    assert draft.retype([*draft.typed, ("1", "2")], full) == full
    assert draft.problems[0].code == "samples.too_many_rows"


@pytest.mark.parametrize(
    "text", ["1\t2.5\n3\t4", "1; 2.5\n3;4\n", "1 2.5\n 3   4", "1, 2.5\n3, 4", "1,2.5\n3,4"]
)
def test_lines_are_split_as_people_write_them(text):
    assert split_rows(text) == [("1", "2.5"), ("3", "4")]


def test_text_with_a_fault_changes_nothing_until_it_is_corrected():
    draft = Draft.of(DEFAULT)
    assert draft.rewrite("7 8\n9 ten", DEFAULT) == DEFAULT
    assert draft.typed[1] == ("9", "ten")
    assert draft.retype([draft.typed[0], ("9", "10"), *draft.typed[2:]], DEFAULT).columns == ("7,9", "8,10")


def test_a_point_among_decimal_commas_is_refused():
    draft = Draft.of(DEFAULT)
    assert draft.retype([("987,5", "1"), ("1.234", "4"), *draft.typed[2:]], DEFAULT) == DEFAULT
    assert draft.problems[0].code == "cell.mixed_marks"


def test_columns_come_and_go_and_the_others_keep_their_values_and_names():
    data = Dataset(("1,2", "3,4"), ("area", "price"))
    draft = Draft.of(data)
    wider = draft.add_feature(data)
    assert (wider.columns, wider.names) == (("1,2", "0,0", "3,4"), ("area", "", "price"))
    assert draft.remove_feature(0, wider) == Dataset(("0,0", "3,4"), ("", "price"))
