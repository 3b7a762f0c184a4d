import pytest
from lsq_ui.page import Page
from lsq_ui.server.bridge import answer

from lsq_core import fit_line
from lsq_core.limits import MAX_ROWS
from lsq_ui.server import copies

PAGE = Page("trial", actions={"slope": lambda request: str(fit_line(request.data.x[0], request.data.y).w)})


def ask(data, language="en", action="slope"):
    return answer(PAGE, {"action": action, "language": language, "data": data})


def sent(x, y, **more):
    return {"columns": [x, y], "names": ["", ""], "shown": 0, **more}


def test_data_sent_once_can_be_named_afterwards():
    assert ask({"key": "first"}) == {"needsData": True}
    assert ask(sent("0,3", "0,1", key="first")) == {"value": "1/3"}
    assert ask({"key": "first"}) == {"value": "1/3"}
    assert ask({"key": "second"}) == {"needsData": True}


def test_copies_stay_within_their_budget():
    column = ",".join(["1234567890" * 4] * MAX_ROWS)
    for key in range(12):
        copies.copy_of(sent(column, column, key=f"large{key}"))
    with pytest.raises(copies.NoCopy):
        copies.copy_of({"key": "large0"})
    assert copies.copy_of({"key": "large11"}).m == MAX_ROWS


@pytest.mark.parametrize(("language", "cause"), [("en", "not a number"), ("zh", "不是")])
def test_bad_input_is_explained_in_the_readers_language(language, cause):
    message = ask(sent("1,two", "1,2"), language)["error"]
    assert "two" in message
    assert cause in message


def test_too_many_rows_are_refused():
    column = ",".join("1" * (MAX_ROWS + 1))
    assert "limit" in ask(sent(column, column))["error"]


def test_a_fault_of_ours_is_logged_and_shows_no_traceback(caplog):
    assert "could not work that out" in ask(None)["error"]
    assert "AttributeError" in caplog.text
