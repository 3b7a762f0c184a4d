"""Every line of working, read off the screen and worked again as on a calculator."""

from fractions import Fraction
from itertools import pairwise
from operator import add, mul, sub, truediv

import pytest

import lsq_ui as ui
from lsq_core.formatting import show
from tests.browser.datasets import AWKWARD, random_columns

# Each side that is all numbers, as the arithmetic that it shows, with the sign before it.
PRINTED = """() => [...document.querySelectorAll("[data-figure=formula]")]
  .filter((part) => part.checkVisibility())
  .map((formula) => [...formula.querySelectorAll(".formula")].map((side, i) => {
    const sign = i ? side.querySelector("mo").textContent : "";
    const read = (node) => {
      const parts = [...node.children].map(read);
      if (node.localName === "mfrac") return ["(", "(", parts[0], ")", "/", "(", parts[1], ")", ")"];
      if (node.localName === "msup") return ["(", parts[0], ")", "**", parts[1]];
      return node.children.length ? parts : node.textContent;
    };
    return side.querySelector("mi") ? null : [sign, read(side).flat(20).filter(Boolean).slice(i ? 1 : 0)];
  }))"""
SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")
LEVELS = [{"+": add, "−": sub}, {"×": mul, "/": truediv}, {"**": pow}]


def worked(tokens, level=0):
    """Takes one expression off the front of the list."""
    if level == len(LEVELS):
        token = tokens.pop(0)
        if token == "(":
            return (worked(tokens), tokens.pop(0))[0]
        if token == "−":
            return -worked(tokens, level - 1)
        return Fraction(token.strip("()").replace("×10", "e").translate(SUPERSCRIPTS))
    value = worked(tokens, level + 1)
    while tokens and tokens[0] in LEVELS[level]:
        value = LEVELS[level][tokens.pop(0)](value, worked(tokens, level + 1))
    return value


def assert_working_checks(tab):
    checked = 0
    for sides in tab.page.evaluate(PRINTED):
        try:
            values = [(sign, worked(list(tokens))) for sign, tokens in filter(None, sides)]
        except (ValueError, ZeroDivisionError):  # "?", "—" or 0/0
            continue
        for (_, left), (sign, right) in pairwise(values):
            assert show(left) == show(right), sides
            assert sign == ("=" if left == right else "≈"), sides
            checked += 1
    return checked


DATA = [("2.035,2.035,2.035,2.035,2.04", "1,4,5,4,6"), *AWKWARD.values(), *map(random_columns, range(14))]


@pytest.mark.parametrize("page", ["fit", "convexity"])
def test_what_is_printed_checks(visit, tmp_path, page):
    tab, checked = None, 0
    for number, (x, y) in enumerate(DATA):
        ui.board(page, x=x, y=y).save(file := tmp_path / f"{number}.html")
        tab = tab or visit(file.as_uri())
        tab.page.goto(file.as_uri())
        tab.page.wait_for_selector(".lsq")
        checked += assert_working_checks(tab)
    assert checked > 1.5 * len(DATA)
