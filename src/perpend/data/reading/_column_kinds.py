"""From the cells of a column to what they are: categories, numbers, or something to leave out."""

import datetime
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perpend._support.arrays import Flags, Floats, Longs
from perpend._support.names import listing, show
from perpend.data._column import (
    CATEGORICAL,
    GROUPS,
    MAX_STATES,
    NUMERIC,
    WEIGHTS,
    Column,
    categories,
)
from perpend.data.reading._spelling import (
    COUNTER_NAME,
    DATE,
    ID_NAME,
    MARKER,
    MISSING,
    case_variants,
    has_decimal_comma,
    is_number,
    numbers_in,
    without_unit,
)
from perpend.errors import PerpendError, warn
from perpend.messages import Text

MOST_CODES = 10
"""Whole numbers are taken for the codes of categories if they have at most so many values,"""
_ROWS_A_CODE = 3
"""and so many rows for each."""
_MOST_GROUPS = 50
_ROWS_TO_TELL = 20
"""In fewer rows, values may all differ by chance."""


class Cells(NamedTuple):
    """A column as it came: its `values`, or with `picks`, `values[picks]` (-1 for missing)."""

    values: NDArray[Any]
    picks: NDArray[Any] | None = None
    declared: bool = False
    """Whether its source calls it categorical."""

    @classmethod
    def of(cls, values: NDArray[Any]) -> "Cells":
        if values.dtype.kind == "b":
            return cls(np.array([False, True], object), values.astype(np.int8))
        return cls(values / np.timedelta64(1, "s") if values.dtype.kind == "m" else values)

    @property
    def numeric(self) -> bool:
        return self.values.dtype.kind in "iuf" and self.picks is None

    def take(self, rows: Flags) -> "Cells":
        if self.picks is None:
            return Cells(self.values[rows])
        if self.declared:
            return self._replace(picks=self.picks[rows])
        return Cells(np.append(self.values, np.array([None]))[self.picks[rows]])


@dataclass(frozen=True)
class Dialect:
    missing: frozenset[str] = MISSING
    point: str | None = None
    """The decimal mark, where the source shows it."""
    certain: bool = False
    """Whether the caller named that mark."""
    semicolons: bool = False
    """Whether they part the cells, as they do where a point may group thousands."""
    lines: Longs | None = None
    """The line of each row in its file."""
    rows: Longs | None = None
    """The position of each row in its source, if some were dropped."""
    weights: Longs | None = None
    """How often each row occurs. Every rule that counts rows counts them so."""

    def take(self, rows: Flags) -> "Dialect":
        lines = None if self.lines is None else self.lines[rows]
        return replace(self, lines=lines, rows=np.flatnonzero(rows))

    def count(self, rows: Flags) -> int:
        return int(np.count_nonzero(rows) if self.weights is None else self.weights[rows].sum())

    def without_codes(self, values: Floats) -> Floats:
        """The same array, with NaN for the numbers that stand for a missing value."""
        if self.missing is not MISSING and (extra := sorted(self.missing - MISSING)):
            codes = numbers_in(extra)
            values[np.isin(values, codes) | (np.isinf(values) & np.isinf(codes).any())] = np.nan
        return values

    def place(self, name: str, row: int) -> Text:
        if self.lines is None:
            position = row if self.rows is None else int(self.rows[row])
            return Text("cell.row", row=position + 1, column=show(name))
        return Text("cell.line", line=int(self.lines[row]), column=show(name))


def read_column(name: str, cells: Cells, wish: str | None, dialect: Dialect) -> Column:
    """`wish` is the kind that the caller asked for, if any."""
    if wish in ("ignored", WEIGHTS, GROUPS):
        return Column.left_out(name, wish)
    if cells.values.dtype.kind == "M" and wish is None:
        return Column.left_out(name, "date")
    try:
        short_cut = _of_small_codes if cells.numeric else _of_plain_labels
        if wish is None and (plain := short_cut(name, cells, dialect)):
            return plain
        if cells.numeric:
            return _of_numbers(name, cells.values.astype(float), wish, dialect)
        return _of_words(name, *words_of(cells, dialect), wish, cells.declared, dialect)
    except PerpendError as error:
        return Column.left_out(name, "faulty", error.args[0])


def _of_small_codes(name: str, cells: Cells, dialect: Dialect) -> Column | None:
    """A short cut for integers from 0 to 9, in rows enough to make them categories."""
    values = cells.values
    if values.dtype.kind == "f" or dialect.missing is not MISSING:
        return None
    if len(values) < MOST_CODES * _ROWS_A_CODE or values.min() < 0:
        return None
    if (largest := int(values.max())) >= MOST_CODES:
        return None
    return categories(name, values.astype(np.int16), tuple(map(str, range(largest + 1))))


def _of_plain_labels(name: str, cells: Cells, dialect: Dialect) -> Column | None:
    """A short cut for the commonest column: a few labels that are categories in any rows."""
    if cells.picks is None or len(cells.values) > MOST_CODES or ID_NAME.search(name):
        return None
    try:
        plain = _plain_states(cells.declared, dialect.missing, *cells.values.tolist())
    except TypeError:  # Lists, say, which cannot be hashed.
        return None
    if plain is None:
        return None
    states, recoding = plain
    codes = cells.picks if recoding is None else recoding.take(cells.picks)
    return categories(name, codes, states)


@lru_cache(1024, typed=True)
def _plain_states(
    declared: bool, missing: frozenset[str], *labels: object
) -> tuple[tuple[str, ...], NDArray[Any] | None] | None:
    """The states, and each label's place among them unless that is its own."""
    words, codes = words_of(Cells(np.fromiter(labels, object)), Dialect(missing))
    if any(map(DATE.fullmatch, words)):
        return None
    if not declared and (any(map(_has_numeral, words)) or case_variants(words)[0]):
        return None
    column = _categories("", words, codes, in_order=declared)
    unchanged = column.values.tolist() == list(range(len(labels)))
    return column.states, None if unchanged else np.append(column.values, np.int16(-1))


def _has_numeral(word: str) -> bool:
    return word.isdigit() or is_number(word)


def words_of(cells: Cells, dialect: Dialect) -> tuple[list[str], Longs]:
    """The distinct words that occur, and each row's place among them, -1 where it is missing."""
    items = cells.values.tolist()
    try:
        distinct = dict.fromkeys(items)
    except TypeError:  # Lists, say, which cannot be hashed.
        items = list(map(_word, items))
        distinct = dict.fromkeys(items)
    words: dict[str, int] = {}
    for item in distinct:
        word = item.strip().replace("\xa0", " ") if type(item) is str else _word(item)
        distinct[item] = -1 if word in dialect.missing else words.setdefault(word, len(words))
    codes = np.fromiter(map(distinct.__getitem__, items), np.int64, len(items))
    return list(words), codes if cells.picks is None else np.append(codes, -1)[cells.picks]


def _word(item: object) -> str:
    if item is None or type(item).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(item, float | np.floating):
        return "" if np.isnan(item) else state_name(float(item))
    if isinstance(item, datetime.timedelta):
        return state_name(item.total_seconds())
    return (
        item.decode(errors="backslashreplace") if isinstance(item, bytes) else str(item)
    ).strip()


def state_name(number: float) -> str:
    return repr(number + 0.0).removesuffix(".0")


def _of_words(
    name: str, words: list[str], codes: Longs, wish: str | None, declared: bool, dialect: Dialect
) -> Column:
    if wish == CATEGORICAL or (declared and wish is None):
        if wish is None and (reason := _no_category(name, words, codes, dialect)):
            return Column.left_out(name, reason)
        return _categories(name, words, codes, in_order=declared)
    if wish is None and _zero_padded(words):
        reason = _no_category(name, words, codes, dialect)
        return Column.left_out(name, reason) if reason else _categories(name, words, codes)
    numerals = without_unit(words) if len(words) > MOST_CODES or (wish and words) else words
    numbers = numbers_of(name, numerals, codes, dialect)
    stray = np.isnan(numbers)
    if not stray.any():
        column = _of_numbers(name, np.append(numbers, np.nan)[codes], wish, dialect)
        spelt_one_way = column.kind == CATEGORICAL and len(column.states) == len(words)
        if spelt_one_way and not any("." in word or "," in word for word in words):
            return _categories(name, words, codes)  # So that 5% keeps its name.
        return column
    strays = np.append(stray, False)[codes]
    if wish == NUMERIC or _mostly_numbers(words, stray, codes, dialect):
        row = int(strays.argmax())
        place, word = dialect.place(name, row), show(words[codes[row]][:40])
        raise PerpendError(Text("cell.no_number", place=place, word=word, column=show(name)))
    if reason := _no_category(name, words, codes, dialect):
        return Column.left_out(name, reason)
    return _categories(name, *_one_case(name, words, codes, dialect))


def numbers_of(name: str, words: list[str], codes: Longs, dialect: Dialect) -> Floats:
    """With the decimal mark that reads more of the words."""
    point = dialect.point or ("," if any(map(has_decimal_comma, words[:1000])) else ".")
    numbers = numbers_in(words, point)
    if dialect.certain:
        return numbers
    in_doubt = dialect.point is None and (dialect.semicolons or "," in "".join(words))
    if np.isnan(numbers).any() or in_doubt:
        others = numbers_in(words, "." if point == "," else ",")
        if np.isnan(others).sum() < np.isnan(numbers).sum():
            return others
        if in_doubt and np.isfinite(others).all() and (differ := others != numbers).any():
            row = int((codes == differ.argmax()).argmax())
            word = words[codes[row]]
            raise PerpendError(Text("cell.comma", place=dialect.place(name, row), word=word))
    return numbers


def _zero_padded(words: list[str]) -> bool:
    """As postcodes are, and no measurement."""
    some = words[:1000]
    padded = any(word[0] == "0" for word in some if word[2:])
    return padded and all(word.isdigit() and len(word) == len(some[0]) for word in some)


def _mostly_numbers(words: list[str], stray: Flags, codes: Longs, dialect: Dialect) -> bool:
    strays = dialect.count(np.append(stray, False)[codes])
    numerals, share = int((~stray).sum()), strays / dialect.count(codes >= 0)
    if numerals > MOST_CODES:
        return bool(stray.sum() <= 3 or share <= 0.1)
    if numerals > 2 and all(MARKER.fullmatch(words[place]) for place in np.flatnonzero(stray)):
        return True
    return bool(numerals > 4 and stray.sum() == 1 and strays == 1)


def _no_category(name: str, words: list[str], codes: Longs, dialect: Dialect) -> str | None:
    rows, sample = dialect.count(codes >= 0), words[:200]
    if words[1:] and sum(bool(DATE.fullmatch(word)) for word in sample) >= 0.8 * len(sample):
        return "date"
    count = len(np.unique(codes[codes >= 0])) if len(words) > MOST_CODES else len(words)
    if ID_NAME.search(name) and (count > max(MOST_CODES, _groups(rows)) or count == rows > 2):
        return "id"
    prose = 2 * sum(len(word.split()) > 3 or len(word) > 40 for word in sample) > len(sample)
    if (rows >= _ROWS_TO_TELL and 2 * count > rows) or (prose and count > 50):
        spaced = any(" " in word or (len(word) > 6 and not word.isascii()) for word in sample)
        return "text" if spaced else "id"
    return "many" if count > MAX_STATES else None


def _groups(rows: int) -> int:
    """A column that is named like an ID, but has only so many values, tells groups apart."""
    return min(_MOST_GROUPS, rows // 10)


def _one_case(
    name: str, words: list[str], codes: Longs, dialect: Dialect
) -> tuple[list[str], Longs]:
    groups, plain = case_variants(words)
    if groups:
        key = "column.one_case" if plain else "column.cases"
        warn(Text(key, column=show(name), words=listing(groups[0])))
    if not (groups and plain):
        return words, codes
    counts = dict(zip(words, np.bincount(codes + 1, dialect.weights)[1:].tolist(), strict=True))
    usual = {word: max(sorted(group), key=counts.__getitem__) for group in groups for word in group}
    place = {word: number for number, word in enumerate(words)}
    return words, np.array([*(place[usual.get(word, word)] for word in words), -1])[codes]


def _categories(name: str, words: list[str], codes: Longs, in_order: bool = False) -> Column:
    """The states are sorted, so that the order of the rows does not matter."""
    if len(words) > MAX_STATES and len(np.unique(codes[codes >= 0])) > MAX_STATES:
        raise PerpendError(Text("column.states", column=show(name), limit=MAX_STATES))
    if not in_order:
        numbers = np.nan_to_num(numbers_in(words), nan=np.inf).tolist()
        order = sorted(range(len(words)), key=lambda place: (numbers[place], words[place]))
        words, codes = [words[place] for place in order], np.append(np.argsort(order), -1)[codes]
    return categories(name, codes, tuple(words))


def _of_numbers(name: str, values: Floats, wish: str | None, dialect: Dialect) -> Column:
    values = dialect.without_codes(values)
    if np.count_nonzero(infinite := np.isinf(values)):
        raise PerpendError(Text("cell.infinite", place=dialect.place(name, int(infinite.argmax()))))
    fractions = {value for value in values[:8].tolist() if value % 1 > 0}
    if len(fractions) > 2 and wish != CATEGORICAL:
        return Column(name, NUMERIC, values)
    present = ~np.isnan(values)
    known, rows = values[present], dialect.count(present)
    whole = bool((known == known.round()).all())
    if not whole and wish != CATEGORICAL and len(np.unique(known[:100])) > 2:
        return Column(name, NUMERIC, values)
    distinct = np.unique(known)
    few = len(distinct) <= min(MOST_CODES, rows // _ROWS_A_CODE)
    few = few or bool(ID_NAME.search(name) and len(distinct) <= _groups(rows))
    if (
        wish == CATEGORICAL
        or len(distinct) < 2
        or (not wish and (len(distinct) == 2 or (whole and few)))
    ):
        return coded(name, values, distinct)
    reason = _no_quantity(name, distinct, rows) if whole and not wish else None
    if reason:
        return Column.left_out(name, reason)
    if (
        whole
        and not wish
        and rows == len(known) >= _ROWS_TO_TELL
        and np.array_equal(known, distinct)
    ):
        warn(Text("column.rising", column=show(name)))
    return Column(name, NUMERIC, values)


def plain_values(cells: Cells, dialect: Dialect, numerals: bool = False) -> NDArray[Any]:
    """Floats, or else a code for each word, with no judgement of what the column is."""
    if cells.numeric:
        return dialect.without_codes(cells.values.astype(float))
    words, codes = words_of(cells, dialect)
    if numerals and not np.isnan(numbers := numbers_in(words)).any():
        return np.append(numbers, np.nan)[codes]
    return codes


def coded(name: str, values: Floats, distinct: Floats) -> Column:
    """Numbers as categories."""
    if len(distinct) > MAX_STATES:
        raise PerpendError(Text("column.states", column=show(name), limit=MAX_STATES))
    codes = np.where(np.isnan(values), -1, distinct.searchsorted(values))
    return categories(name, codes, tuple(map(state_name, distinct.tolist())))


def _no_quantity(name: str, distinct: Floats, rows: int) -> str | None:
    """Measured whole numbers repeat by chance, as birthdays do, unless their range is wide."""
    repeats = rows * (rows - 1) / 2 / (distinct[-1] - distinct[0] + 1)
    counter = COUNTER_NAME.fullmatch(name) or (
        rows >= _ROWS_TO_TELL and (repeats > 9 or not np.diff(distinct, 2).any())
    )
    if ID_NAME.search(name) or (counter and len(distinct) == rows):
        return "id"
    if distinct[0] >= 1900_01_01 and distinct[-1] <= 2099_12_31:
        month, day = np.divmod(distinct % 10_000, 100)
        if ((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all():
            return "date"
    return None
