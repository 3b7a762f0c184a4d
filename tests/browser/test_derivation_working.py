"""What the derivation prints, worked again as on a calculator; and its files against its screen."""

import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest
import sympy as sp
from markdown_it import MarkdownIt

import lsq_core as lsq
import lsq_ui as ui
from lsq_core.datasets import presets
from lsq_core.formatting import show
from tests.browser.datasets import AWKWARD, random_columns

CO2 = presets()["co2"]
DATA = {
    "co2": (",".join(CO2.x), ",".join(CO2.y)),
    "nearly_equal_x": ("2.035,2.035,2.035,2.035,2.04", "1,4,5,4,6"),
    **{name: AWKWARD[name] for name in ("untidy", "near_1e9", "tiny", "thirds", "equal_x")},
    **{f"seed_{seed}": random_columns(seed) for seed in range(5)},
}

# Reads the screen into what one would type: (numerator)/(denominator), base**power, Matrix([[…]]).
TYPED = """() => {
  const typed = (node) => {
    const parts = [...node.children].map(typed);
    const kinds = {
      mfrac: () => `((${parts[0]})/(${parts[1]}))`,
      msup: () => parts[1] === "T" ? `(${parts[0]}.T)` : `((${parts[0]})**(${parts[1]}))`,
      mtable: () => `Matrix([${parts}])`,
      mtr: () => `[${parts}]`,
      mn: () => `<${node.textContent}>`,
      mi: () => "letter",
      mo: () => node.textContent.replace(/[[\\]]/, ""),
    };
    return kinds[node.localName]?.() ?? (parts.length ? parts.join("") : node.textContent);
  };
  const all = (root, selector) => [...root.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  return all(document, "li.line").map((line) => ({
    name: line.dataset.line,
    formulas: all(line, ".numbers .working").map(typed),
    sums: all(line, ".terms").map((sum) => sum.textContent),
    rows: all(line, ".by-sample:has(.total) tbody tr").map((row) => [...row.cells].map((c) => c.textContent)),
  }));
}"""


def number(text):
    plain = text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", "() ≈="))
    return Fraction(plain.replace("×10", "e"))


def calculated(typed):
    """The entries that it comes to. The text is the test's own reading of numbers that the page printed."""
    numbers = re.sub("<(.*?)>", lambda found: f"(R('{number(found[1])}'))", typed)
    source = re.sub(r"\)(?=[(M])", ")*", numbers.translate(str.maketrans("−×·", "-**")))
    value = eval(source, {"R": sp.Rational, "Matrix": sp.Matrix})
    return [Fraction(entry.p, entry.q) for entry in sp.flatten([value])]


def assert_checks(left, sign, right, where):
    assert list(map(show, left)) == list(map(show, right)), where
    assert (sign == "=") == (left == right), where


@pytest.fixture
def saved(visit, tmp_path):
    """Opens the page's board as a file, with every line on show."""

    def open_board(columns, **settings):
        x, y = (column.split(",") for column in columns)
        ui.board("derivation", x=x, y=y, all_lines=True, **settings).save(tmp_path / "board.html")
        return visit((tmp_path / "board.html").as_uri())

    return open_board


@pytest.mark.parametrize("name", DATA)
def test_every_line_of_working_checks_on_a_calculator(saved, name):
    tab, checked, results = saved(DATA[name], ridge="0.3"), 0, {}
    for start in (derivation.lines[0].name for derivation in lsq.derivations().values()):
        tab.page.select_option(".stepper select", start)
        for line in tab.page.evaluate(TYPED):
            for formula in line["formulas"]:
                working, *rest = re.split("([=≈])", formula)
                if rest:
                    results[line["name"]] = rest[0], calculated(rest[1])
                if rest and working and "letter" not in working:
                    assert_checks(calculated(working), *results[line["name"]], line)
                    checked += 1
            for terms, sign, result in (
                re.split(" ([=≈]) ", each) for each in line["sums"] if "⋯" not in each
            ):
                added = sum(map(number, terms.replace(" − ", " + −").split(" + ")))
                assert_checks([added], sign, [number(result)], line)
            if line["rows"] and ["⋮"] * 3 not in line["rows"]:
                for *cells, total in list(zip(*line["rows"], strict=True))[1:]:
                    assert_checks(
                        [sum(map(number, cells))], "≈" if "≈" in total else "=", [number(total)], line
                    )
    assert checked > 50
    fit = lsq.fit_line(*(column.split(",") for column in DATA[name]))
    if fit.w is not None:
        assert list(map(show, results["solution"][1])) == [show(fit.w), show(fit.b)]
    fit = lsq.fit_line(*(column.split(",") for column in DATA[name]), ridge="0.3")
    assert list(map(show, results["ridge_theta"][1])) == [show(fit.w), show(fit.b)]


def downloaded(tab, extension):
    with tab.page.expect_download() as download:
        tab.page.click(f'[data-extension="{extension}"]')
    return download.value.suggested_filename, Path(download.value.path()).read_text(encoding="utf-8")


# In the order of reading: every word outside a formula, and the figures and signs of all working.
ON_SCREEN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  for (const details of all(".reference")) details.open = true;
  const words = all(".sheet-lines section :is(h2, .beside-line, .below)").flatMap((part) => {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) {
      const { parentElement: holder, data } = walker.currentNode;
      if (holder.checkVisibility() && !holder.closest(".formula, button, a")) found.push(data);
    }
    return found;
  });
  const working = all(".numbers :is(.working [data-slot], [data-sign], .terms, td)");
  return [words.join(" "), working.map((part) => part.textContent).join(" ")];
}"""


def assert_in_order(wanted, found):
    remaining = iter(found)
    missing = next((place for place, each in enumerate(wanted) if each not in remaining), None)
    assert missing is None, wanted[max(0, missing - 5) : missing + 5]


@pytest.mark.parametrize(("name", "lang"), [("untidy", "en"), ("tiny", "zh"), ("equal_x", "en")])
def test_files_say_all_that_the_screen_does(saved, tmp_path, name, lang):
    tab = saved(DATA[name], lang=lang, why=True)
    for derivation in lsq.derivations().values():
        tab.page.select_option(".stepper select", derivation.lines[0].name)
        # What is saved does not depend on which lines happen to be open.
        tab.press("a", "n", "w")
        files = {extension: downloaded(tab, extension) for extension in ("tex", "md")}
        tab.press("a", "n", "w")
        words, working = tab.page.evaluate(ON_SCREEN)
        for extension, (filename, text) in files.items():
            assert filename == f"least-squares-{derivation.name.replace('_', '-')}.{extension}"
            assert not re.search("⟦|—\\$|NaN|undefined", text)
            assert_in_order(*(re.findall(r"[A-Za-z]{3,}|[一-鿿]", each) for each in (words, text)))
            figures = r"[0-9][0-9.]*|≈"
            assert_in_order(re.findall(figures, working), re.findall(figures, text.replace(r"\approx", "≈")))
            assert text == downloaded(tab, extension)[1]
        assert_markdown_leaves_the_mathematics_alone(files["md"][1])
        assert_latex_is_well_formed(files["tex"][1], lang, tmp_path)


def assert_markdown_leaves_the_mathematics_alone(text):
    formulas = re.compile(r"(?s)\$\$.*?\$\$|\$.*?\$")
    rendered = MarkdownIt("commonmark").enable("table").render(text).replace("&amp;", "&")
    assert formulas.findall(rendered) == [re.sub(" +\n", "\n", each) for each in formulas.findall(text)]
    assert "**" not in rendered
    for line in text.replace("$$", "").splitlines():
        for found in re.finditer(r"(.?)\$(.*?)\$(?=(.?))", line):
            assert found[1] in " " and found[2] == found[2].strip() and found[3] in " ,.:;?)", line


def assert_latex_is_well_formed(source, lang, folder):
    assert source.count("{") == source.count("}")
    if lang == "en":
        assert {character for character in source if not character.isascii()} <= set("…’“”—\xa0")
    engine = re.match(r"% !TeX program = (\w+)", source)[1]
    if shutil.which(engine) and lang == "en":
        (folder / "sheet.tex").write_text(source, encoding="utf-8")
        run = subprocess.run(
            [engine, "-halt-on-error", "sheet.tex"], cwd=folder, capture_output=True, check=False
        )
        assert run.returncode == 0, run.stdout[-600:]


def test_files_hold_the_samples_and_claim_no_slope_when_every_x_is_equal(saved):
    _, text = downloaded(saved(DATA["untidy"]), "tex")
    assert "$1$ & $-1$ & $3$ \\\\\n$2$ & $0$ & $-2$" in text
    assert rf"w \approx {show(Fraction(95, 97))}" in text
    assert "= 776$" in text
    _, text = downloaded(saved(DATA["equal_x"]), "tex")
    under_w = text[text.index(r"\tag{3.7}") :].partition(r"\subsection")[0]
    assert r"\frac{0}{" in under_w
    assert "=" not in under_w
    assert "The best line" not in text and "Many lines tie" in text
