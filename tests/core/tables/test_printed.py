"""Tables as books, yearbooks, consoles and scripts print them."""

import numpy as np
import pandas as pd
import pytest

import lsq_core as lsq
from lsq_core import exports
from lsq_core.exact import read_columns
from tests.core.tables.test_rules import answers, lines, xs


def pairs(table, *columns):
    samples = table.samples(*columns)
    return list(zip(xs(samples), samples.y, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "x 1 2 3⏎y 2 7 1⏎x 4 5⏎y 8 3",
        "x,y,x,y⏎1,2,4,8⏎2,7,5,3⏎3,1",
        "年份,产量,,年份,产量⏎1,2,,4,8⏎2,7,,5,3⏎3,1,,,",
        "t v t v⏎1 2 4 8⏎2 7 5 3⏎3 1",
    ],
)
def test_a_table_in_blocks_is_asked_about_and_stacked(text):
    chosen = answers(lsq.read_table(lines(text)))
    whole = chosen["continued"]
    assert pairs(whole) == [(1, 2), (2, 7), (3, 1), (4, 8), (5, 3)]
    assert len(pairs(whole.with_options(drop=[whole.rows[-1].number]))) == 4
    assert sum(name.endswith("(2)") for name in chosen["apart"].columns) == 2


def test_our_own_file_is_never_taken_for_blocks():
    *X, y = read_columns([[1, 5, 2, 7], [2, 3, 9, 4]], "X")
    samples = lsq.read_table(exports.data_csv(["t", "v", "t", "v"], X, y)).samples()
    assert (list(samples.x), list(samples.y)) == ([(1, 5, 2), (2, 3, 9)], [7, 4])


@pytest.mark.parametrize("names", [("area", "price"), ("floor area", "price"), ("面积", "价格"), (0, 1)])
@pytest.mark.parametrize("seed", range(5))
def test_a_printed_frame_is_read_without_its_index(names, seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.integers(20, 10 ** (2 + seed), (12, 2)), columns=names).sample(
        6, random_state=seed
    )
    table = lsq.read_table(f">>> frame\n{frame}")
    assert table.headings == ("", *map(str, names))
    assert pairs(table) == list(frame.itertuples(index=False, name=None))


def test_a_header_that_is_one_name_short_is_asked_about():
    for text in ("x y⏎7 4 2⏎3 5 9⏎8 7 4", '"x","y"⏎"1",4,2⏎"2",5,9⏎"3",7,4'):
        assert pairs(answers(lsq.read_table(lines(text)))["row_names"]) == [(4, 2), (5, 9), (7, 4)]


@pytest.mark.parametrize("row", [",(1),(2)", ",(000),(000)", "甲,1,2", "EU27,448,16900"])
def test_column_numbers_and_aggregates_are_asked_about(row):
    chosen = answers(lsq.read_table(lines(f"area,pop,gdp⏎{row}⏎A,120,500⏎B,200,610⏎C,150,540")))
    assert pairs(chosen["drop"]) == [(120, 500), (200, 610), (150, 540)]
    assert len(pairs(chosen["keep"])) == 4


@pytest.mark.parametrize(
    "text",
    [
        "x <- c(1, 2, 3)⏎y <- c(2, 4, 5)",
        "x = torch.tensor([1., 2., 3.], dtype=torch.float32)⏎y = np.array([2, 4, 5]).reshape(-1, 1)",
        "X = np.array([[1], [2], [3]])⏎y = [2, 4, 5]",
        "# A tibble: 3 × 2⏎  speed  dist⏎  <dbl> <dbl>⏎1     1     2⏎2     2     4⏎3     3     5",
        "name,x,y⏎甲,1,2⏎乙,2,4⏎丙,3,5",
        "Month,Sales⏎Jan,2⏎Feb,4⏎March,5",
        "次数,温度,电阻⏎0,1,2⏎1,2,4⏎2,3,5",
        "姓名,成绩,⏎,平时,期末⏎张三,1,2⏎李四,2,4⏎王五,3,5",
    ],
)
def test_these_are_the_same_three_samples(text):
    assert pairs(lsq.read_table(lines(text))) == [(1, 2), (2, 4), (3, 5)]


def test_a_stopwatch_or_a_clock():
    chosen = answers(lsq.read_table(lines("m,time⏎400,1:05⏎800,2:20⏎1500,4:45")), "m", "time")
    assert pairs(chosen["m:ss"], "m", "time") == [(400, 65), (800, 140), (1500, 285)]
    assert pairs(chosen["h:mm"], "m", "time") == [(400, 0), (800, 75), (1500, 220)]


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("AA Aa aa AA", "AA Aa aa"),
        ("AaBb aabb AAbb aaBB aabb", "AaBb aabb AAbb aaBB"),
        ("Red red RED blue blue", "Red blue"),
        ("Na K Na NA", "Na K"),
    ],
)
def test_words_are_the_first_guess_if_nothing_else_is_and_keep_a_case_that_matters(words, values):
    rows = (f"{word},{i * i}" for i, word in enumerate(words.split()))
    *made, _ = lsq.read_table("\n".join(["kind,y", *rows])).samples().variables
    assert [each.name for each in made] == [f"kind = {value}" for value in values.split()]
