"""Tables as people have them, coded once; counts; and tests of independence."""

from perpend.data._bits import Words, packed, words_for
from perpend.data._column import CATEGORICAL, MAX_STATES, NUMERIC, Column
from perpend.data._row_doubts import row_doubts
from perpend.data._summary import reason_of
from perpend.data._table import Table, assembled, check_names, table, table_of
from perpend.data.independence import (
    ALPHA,
    METHODS,
    PERMUTATIONS,
    Draws,
    IndependenceTest,
    MissingValues,
    Outcome,
    ci_test,
    columns_of_tests,
    joined,
    outcome_of,
    p_text,
    standard_units,
)
from perpend.data.reading._column_kinds import Cells, Dialect, coded
from perpend.data.reading._options import Values, missing_words, wishes_of
from perpend.data.reading._sources import Source, cells_of, check_size, columns_of, distinct_names
from perpend.data.reading._spelling import DATE, MISSING, has_decimal_comma, is_number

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
    "Draws",
    "IndependenceTest",
    "MissingValues",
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
    "columns_of_tests",
    "distinct_names",
    "has_decimal_comma",
    "is_number",
    "joined",
    "missing_words",
    "outcome_of",
    "p_text",
    "packed",
    "reason_of",
    "row_doubts",
    "standard_units",
    "table",
    "table_of",
    "wishes_of",
    "words_for",
]
