"""The columns that describe the rows themselves: how often each occurs, and its group."""

import numpy as np

from perpend._support.arrays import Floats, Longs, Mask
from perpend._support.names import listing, show
from perpend._support.numerals import numbers_in
from perpend.data.reading._cells import Cells, Dialect, numbers_of, state_name, words_of
from perpend.data.reading._spelling import case_variants
from perpend.errors import PerpendError, warn
from perpend.messages import Text

MAX_TOTAL = 10**15
"""Sums of weights stay exact in floating point."""


def read_weights(name: str, cells: Cells, dialect: Dialect) -> Longs:
    """Whole numbers from 0 up, of which some are above 0."""
    values = _numbers(name, cells, dialect)
    if (blank := np.isnan(values)).any():
        raise PerpendError(Text("weights.blank", place=dialect.place(name, _first(blank))))
    if (bad := (values < 0) | (values != values.round()) | np.isinf(values)).any():
        row = _first(bad)
        key = "weights.negative" if values[row] < 0 else "weights.fraction"
        value = state_name(float(values[row]))
        raise PerpendError(Text(key, place=dialect.place(name, row), value=value))
    if (beyond := np.minimum(values, 2 * MAX_TOTAL).cumsum() > MAX_TOTAL).any():
        place = dialect.place(name, _first(beyond))
        raise PerpendError(Text("weights.large", place=place, limit=MAX_TOTAL))
    if not values.any():
        raise PerpendError(Text("weights.zero", column=show(name)))
    return values.astype(np.int64)


def _numbers(name: str, cells: Cells, dialect: Dialect) -> Floats:
    if cells.numeric:
        return dialect.without_codes(cells.values.astype(float))
    words, codes = words_of(cells, dialect)
    numbers = numbers_of(name, words, codes, dialect)
    if (strays := np.append(np.isnan(numbers), False)[codes]).any():
        row = _first(strays)
        value = show(words[codes[row]][:40])
        raise PerpendError(Text("weights.word", place=dialect.place(name, row), value=value))
    return np.append(numbers, np.nan)[codes]


def read_groups(name: str, cells: Cells, dialect: Dialect) -> Longs:
    """Each row's group, numbered from 0 in the sorted order of the labels."""
    if cells.numeric:
        labels = cells.values
        blank = np.isnan(dialect.without_codes(labels.astype(float)))
    else:
        words, codes = words_of(cells, dialect)
        if variants := case_variants(words)[0]:
            warn(Text("column.cases", column=show(name), words=listing(variants[0])))
        numbers = np.nan_to_num(numbers_in(words), nan=np.inf).tolist()
        order = sorted(range(len(words)), key=lambda place: (numbers[place], words[place]))
        labels, blank = np.append(np.argsort(order), -1)[codes], codes < 0
    if blank.any():
        raise PerpendError(Text("groups.blank", place=dialect.place(name, _first(blank))))
    groups = np.unique(labels, return_inverse=True)[1].astype(np.int64)
    if not groups.any():
        raise PerpendError(Text("groups.one", column=show(name), place=dialect.place(name, 0)))
    return groups


def renumbered(groups: Longs) -> Longs:
    """From 0 up again, after some groups have lost all their rows."""
    return np.asarray(((np.bincount(groups) > 0).cumsum() - 1)[groups])


def _first(flags: Mask) -> int:
    return int(flags.argmax())
