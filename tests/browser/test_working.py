"""Working that the browser prints against working that Python prints."""

import lsq_ui as ui
from lsq_core import notation as n
from tests.core.test_working import LINE, cases, numbers, read

READ = """(lines) => lines.map((line) => [
  [...line.querySelectorAll("mn")].map((number) => number.textContent.replace(/[()]/g, "")),
  line.textContent.match(/[=≈]/g),
])"""


def test_both_print_the_same_digits_and_signs(visit, tmp_path):
    lines = list(cases(200))
    ui.Board(*(ui.Formula(LINE, **values) for values in lines)).save(tmp_path / "working.html")
    page = visit((tmp_path / "working.html").as_uri()).page
    for values, (texts, signs) in zip(lines, page.eval_on_selector_all(".working", READ), strict=True):
        line = n.worked(LINE, **values)
        assert (list(map(read, texts)), tuple(signs)) == (list(map(read, numbers(line))), line.signs)
