"""Looking at a lazy list does not change what it gives."""

from itertools import count, islice

import pytest

from perpend._support.lazy import LazyList


def test_repr_uses_nothing_up():
    numbers = LazyList(count(), "numbers")
    assert repr(numbers) == repr(numbers) == "<iterator of numbers: 0; 1; 2; ...>"
    assert list(islice(numbers, 6)) == [0, 1, 2, 3, 4, 5]
    numbers.close()
    assert repr(numbers) == "<iterator of numbers: none>"


def test_an_error_waits_for_the_reader():
    inverses = LazyList((1 // n for n in (1, 0)), "inverses")
    assert repr(inverses) == "<iterator of inverses: 1; ...>"
    assert next(inverses) == 1
    with pytest.raises(ZeroDivisionError):
        next(inverses)
