"""Tables as people have them, coded once; counts; and tests of independence."""

from perpend.data._bits import Words, packed, words_for
from perpend.data._column import CATEGORICAL, MAX_STATES, NUMERIC, Column
from perpend.data._contingency import joined
from perpend.data._outcome import ALPHA, IndependenceTest, Outcome, p_text
from perpend.data._reading import Cells, Dialect, coded
from perpend.data._regression import normal_scores, standardised
from perpend.data._row_doubts import row_doubts
from perpend.data._sources import Source, cells_of, check_size, columns_of, distinct_names
from perpend.data._spelling import DATE, MISSING, has_decimal_comma, is_number
from perpend.data._table import (
    Table,
    Values,
    assembled,
    check_names,
    missing_words,
    reason_of,
    table,
    table_of,
    wishes_of,
)
from perpend.data._tests import METHODS, PERMUTATIONS, ci_test, outcome_of

__all__ = [
    "ALPHA",
    "CATEGORICAL",
    "DATE",
    "MAX_STATES",
    "METHODS",
    "MISSING",
    "NUMERIC",
    "PERMUTATIONS",
    "Cells",
    "Column",
    "Dialect",
    "IndependenceTest",
    "Outcome",
    "Source",
    "Table",
    "Values",
    "Words",
    "assembled",
    "cells_of",
    "check_names",
    "check_size",
    "ci_test",
    "coded",
    "columns_of",
    "distinct_names",
    "has_decimal_comma",
    "is_number",
    "joined",
    "missing_words",
    "normal_scores",
    "outcome_of",
    "p_text",
    "packed",
    "reason_of",
    "row_doubts",
    "standardised",
    "table",
    "table_of",
    "wishes_of",
    "words_for",
]
