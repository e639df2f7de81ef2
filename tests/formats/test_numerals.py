import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perpend._support import numerals


@given(st.text("019.eE+-", max_size=7))
def test_the_plain_grammar_is_that_of_float(word):
    try:
        value = float(word)
    except ValueError:
        value = None
    assert bool(re.fullmatch(numerals.NUMERAL, word)) == (value is not None)
    if value is not None and math.isfinite(value):
        assert numerals.number_in(word) == value
        assert numerals.plain_number(word.replace(".", ",")) == value
    else:
        assert numerals.plain_number(word) is None


@pytest.mark.parametrize(
    ("word", "point", "value"),
    [
        ("1,234.5", ".", 1234.5),
        ("1.234,5 €", ",", 1234.5),
        ("1'234", ".", 1234),
        ("1 234,5", ",", 1234.5),
        ("(12)", ".", -12),
        ("$-3", ".", -3),
        ("−１２％", ".", -12),
        ("1e-05", ",", 1e-5),
    ],
)
def test_typed_numerals(word, point, value):
    assert numerals.number_in(word, point) == value
    assert numerals.numbers_in([word, "1"], point).tolist() == [value, 1]


@pytest.mark.parametrize("word", ["", ".", "e5", "1_000", "1,23,4", "1.2.3", "12 kg", "$"])
def test_words_that_are_no_numbers(word):
    assert not numerals.is_number(word)


@pytest.mark.parametrize(
    ("word", "sure"),
    [("2,5", True), ("0,125", True), ("1.234,5", True), ("1,234", False), ("1,", False)],
)
def test_a_decimal_mark_is_sure_only_if_it_cannot_group_thousands(word, sure):
    assert numerals.has_decimal_comma(word) == sure
    assert numerals.has_decimal_point(word.translate(str.maketrans(",.", ".,"))) == sure
