import pytest

import lsq_core as lsq
from lsq_core.limits import MAX_FILE_BYTES, MAX_ROWS

REFUSED = {
    "empty": (b" \n,,\n", "empty"),
    "only a header": (b"x,y\n", "No rows of numbers"),
    "one column": (b"x\n1\n2\n", "Only one column"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(40), "neither a text file"),
    "xls": (b"\xd0\xcf\x11\xe0" + bytes(40), "damaged or has a password"),
    "JSON": (b'[{"x": 1, "y": 2},\n {"x": 2, "y": 5}]', "This is JSON"),
    "ARFF": (b"% iris\n@RELATION r\n@attribute x real\n@data\n1,2\n", "This is ARFF"),
    "HTML": (b"<table><tr><td>1</td><td>2</td></tr></table>", "This is HTML"),
    "ranges": (b"x,y\n1,20-30\n2,30-40\n", "row 2 has “20-30”"),
    "no source": ([[1, 2], [3, 4]], "not from this list"),
    "no such file": ("no such file.csv", "cannot be opened"),
    "open quote": (b'n,x,y\na,1,2\n"b,3,4\nc,5,6\n', "row 3 is never closed"),
    "commas in numbers": (b"x,y\n1,2,5\n2,3,5\n", "Row 2 has 3 cells, but the header names 2"),
    "uneven rows": (b"x 1 2 3 4\ny 5 6 7", "Row 1 has 4 values and row 2 has 3"),
    "nothing complete": (b"x,y\n1,\n,2\n", "No row has a number in every"),
    "many digits": (b"x,y\n1,2\n2," + b"1" * 41, "more than 40 digits"),
    "very many digits": (b"x,y\n1,2\n2," + b"1" * 5000, "more than 40 digits"),
    "huge number": (b"x,y\n1,2\n2,1e999999999", "out of range"),
    "large file": (bytes(MAX_FILE_BYTES + 1), "limit of 20 MB"),
    "one row too many": (b"x,y\n" + b"1,2\n" * (MAX_ROWS + 1), "limit of 100,000 rows"),
    "far too many rows": (b"1,2\n" * (MAX_ROWS * 30), "limit of 100,000 rows"),
    "many columns": ((b"1," * 1001 + b"\n") * 30, "limit of 1,000 columns"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_the_message_names_the_cause(case):
    source, message = REFUSED[case]
    with pytest.raises(lsq.InputError, match=message):
        lsq.read_table(source).samples()


def test_the_most_rows_are_read():
    rows = "".join(f"{i},{2 * i + 1}\n" for i in range(MAX_ROWS))
    samples = lsq.read_table(f"Title\nx,y\n{rows}End").samples()
    fit = lsq.fit_linear(samples.x, samples.y)
    assert (len(samples.y), fit.w, fit.b) == (MAX_ROWS, (2,), 1)


@pytest.mark.parametrize(
    ("x", "message"),
    [
        (["z"], "no column “z”. The columns are: name, x, y"),
        ([3], "no column “3”"),
        ([], "from 1 to 20 columns"),
        ([1] * 21, "from 1 to 20 columns"),
        (["name"], "“name” has 2 different values in 2 rows"),
    ],
)
def test_a_wrong_choice_of_columns(x, message):
    with pytest.raises(lsq.InputError, match=message):
        lsq.read_table("name,x,y\na,1,2\nb,3,5").samples(x=x, y="y")


def test_a_wrong_option():
    with pytest.raises(lsq.InputError, match="decimal must be one of"):
        lsq.read_table("1,2\n3,4", decimal="comma")
    with pytest.raises(lsq.InputError, match="no text encoding “gkb”"):
        lsq.read_table(b"1,2\n3,4", encoding="gkb")
