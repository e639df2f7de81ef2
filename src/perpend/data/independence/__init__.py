"""Tests of conditional independence: one module a test, registered in `_methods`."""

from perpend.data.independence._ci_test import ci_test
from perpend.data.independence._coding import joined, standard_units
from perpend.data.independence._methods import METHODS, outcome_of
from perpend.data.independence._missing_values import MissingValues
from perpend.data.independence._outcome import ALPHA, Outcome, p_text
from perpend.data.independence._permutation import PERMUTATIONS, Draws
from perpend.data.independence._result import Decision, IndependenceTest, columns_of_tests

__all__ = [
    "ALPHA",
    "METHODS",
    "PERMUTATIONS",
    "Decision",
    "Draws",
    "IndependenceTest",
    "MissingValues",
    "Outcome",
    "ci_test",
    "columns_of_tests",
    "joined",
    "outcome_of",
    "p_text",
    "standard_units",
]
