import unicodedata
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_core import InputError, fit_line
from lsq_core.exact import read_number, to_fraction
from lsq_core.formatting import exact_text, show

READ = {
    "-1/2": [
        *["-0,5", "–0.5", "—0.5", "‐.5", "－０．５", "-0。5", "－0，5", "- 0.5", "\u200e-0.5\u00a0", "-,5"],
        *[
            "-(1/2)",
            "(-1/2)",
            "（－１／２）",
            "(-1)/2",
            "1/(-2)",
            "(-1)/(2)",
            "1/-2",
            "-(0.5)",
            "(-0.5)",
            "-1÷2",
        ],
        *["-½", "-1⁄2", "-¹⁄₂", "-(½)", "-5×10⁻¹", "-5 x 10^-1", "-5*10**-1", "-5·10^(-1)", "-5.0D-01"],
    ],
    "61/10": [
        "6 1/10",
        "6⅒",
        "6又1/10",
        "b=6.1",
        "b = 61/10",
        "ｂ＝６。１",
        "≈6.1",
        "w* ≈ 6,1",
        "∂E/∂w=6.1",
        "x̄=6.1",
    ],
    "3/2": ["1½", "1 ½", "1¹⁄₂", "1 1/2", "-(-1.5)", "+1,50"],
    "-3/2": ["-1½", "−1 1/2", "-(1 1/2)"],
    "1234": ["1 234", "1\u202f234", "1'234", "1,234.0", "1.234,0", "1,234e3", "1,234×10³"],
    "1234567": ["1,234,567", "1.234.567", "1 234 567", "12,34,567"],
    "0.125": ["0,125", "⅛"],
    "1.234": ["1.234", "1,2340"],
    "1.818e-7": ["1.818×10⁻⁷"],
    "-1000": ["-10³", "-10^3"],
}
REFUSED = {
    "ambiguous": ["1,234", "-12,345", "１，２３４", "(300)", "（0.5）", "1 234/567"],
    "calculation": [
        "2²",
        "2^2",
        "-3²",
        "2⁻¹",
        "110²",
        "1+2",
        "3–5",
        "6-1/10",
        "2(3)",
        "½2",
        "1.5½",
        "1,2/3",
        "√2",
        "1/2×10³",
        "6 11/10",
    ],
    "several": ["1 2", "1, 5", "1,2,3", "1、5", "1\t234", "1\n234", "(1,2)", "12 34", "1 -2"],
    "unit": ["12%", "$5", "12 kg", "1.2k", "3万", "20℃"],
    "not_a_number": [
        "①",
        "2₂",
        "x<=3",
        "x!=3",
        "-b=6",
        "2x=6",
        "b=",
        "()",
        "<1",
        "1e2×10³",
    ],
    "zero_denominator": ["1 1/0", "1/(0)"],
    "out_of_range": ["1×10¹⁰¹", "10^999999999"],
}


@pytest.mark.parametrize(("value", "text"), [(value, text) for value in READ for text in READ[value]])
def test_reads(value, text):
    assert to_fraction(text) == Fraction(value)


@pytest.mark.parametrize(("cause", "text"), [(cause, text) for cause in REFUSED for text in REFUSED[cause]])
def test_refuses_with_the_cause_alone_and_in_a_column(cause, text):
    with pytest.raises(InputError) as alone:
        read_number(text)
    with pytest.raises(InputError) as in_column:
        fit_line(["1", text], [1, 2])
    assert (alone.value.code, in_column.value.code) == (f"number.{cause}", f"cell.{cause}")
    assert text in str(alone.value)
    assert text in str(in_column.value)


@pytest.mark.parametrize(
    ("text", "with_point", "with_comma", "proves"),
    [
        ("1,234", "1234", "1.234", ""),
        ("1.234", "1.234", "1234", ""),
        ("2,5", "2.5", "2.5", ","),
        ("2.5", "2.5", "2.5", "."),
        ("1,000,000", "1e6", "1e6", "."),
        ("1 000", "1000", "1000", ""),
    ],
)
def test_the_decimal_mark_settles_only_what_the_text_leaves_open(text, with_point, with_comma, proves):
    assert read_number(text, ".").value == Fraction(with_point)
    assert read_number(text, ",").value == Fraction(with_comma)
    assert read_number(text, ".").mark == proves


@pytest.mark.parametrize(
    ("text", "place"),
    [("0.980", "0.001"), ("-0,5", "0.1"), ("1.8×10⁻⁷", "1e-8"), ("0.00", "0.01"), ("12", 0), ("1½", 0)],
)
def test_last_place(text, place):
    assert read_number(text).last_place == Fraction(place)


@pytest.mark.parametrize("other", ["987,5", "９８７，５", "1.234.567", "1.234,5"])
def test_a_point_that_may_group_thousands_is_refused_beside_decimal_commas(other):
    with pytest.raises(InputError, match=r"Row 1 of x: .*decimals or thousands"):
        fit_line(["1.234", other], [1, 2])
    assert fit_line(["1.23", other], ["1.234", "1,234.5"]).unique


@settings(derandomize=True, deadline=None)
@given(st.fractions(-1000, 1000, max_denominator=999), st.integers(-30, 30))
def test_reads_what_the_app_prints(fraction, power):
    value = fraction * Fraction(10) ** power
    assert to_fraction(exact_text(value)) == value
    assert abs(to_fraction(show(value)) - value) <= abs(value) / 2000


def test_no_numeric_symbol_is_taken_for_a_further_digit():
    for symbol in filter(str.isnumeric, map(chr, range(0x20000))):
        try:
            value = to_fraction(f"2{symbol}")
        except InputError:
            continue
        assert float(value) == pytest.approx((20 if symbol.isdecimal() else 2) + unicodedata.numeric(symbol))


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.text("0129 .,'/()+-eE×^²⁻½=b", max_size=9))
def test_any_text_is_read_or_refused_in_words(text):
    try:
        assert isinstance(to_fraction(text), Fraction)
    except InputError as error:
        assert text in str(error)
