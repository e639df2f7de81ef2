"""Signs that rows are not independent draws: counts, a repeated ID, copied rows, or a series.

Each check looks at plain arrays: floats with NaN for a missing value, or whole codes with -1.
A column that is not used, such as an ID, can still be a sign.
"""

import math
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perpend.data._column import Column
from perpend.data.reading._spelling import (
    COUNT_NAME,
    GROUP_NAME,
    ID_NAME,
    SCALE_NAME,
    TIME_NAME,
    VAGUE_COUNT_NAME,
)

Arrays = Mapping[str, NDArray[Any]]

_MOST_FACTORS = 12
"""A contingency table has no more columns than this."""
_LEAST_GROUPS, _LEAST_RUNS = 10, 20
"""The fewest values of an ID that is recognised by its name, and by its runs alone."""
_LONGEST_SCALE = 30
"""Years of school and sizes of families take fewer values than this."""
_CANDIDATES = 8
"""At most so many columns are examined as IDs in each way, which keeps the cost linear."""
_EVIDENCE = 25
"""Minus the log of the chance that a column is constant within the runs by accident."""
_HEAD, _LEAST_ROWS, _BLOCK = 2_000, 30, 200
"""Neighbours are compared in the first rows only, for so many columns at a time."""
_LEAST_NUMBERS = 3
"""Rows are taken for copies only if they agree in so many numeric columns."""
_LEAST_Z = 3.5
_CLOCK, _SORTED = 0.01, 0.35
"""The roughness of a clock is 0, and that of a sorted sample at least 0.5 on average."""


class Names(NamedTuple):
    """What the names of a table's columns suggest."""

    counts: tuple[str, ...]
    ids: tuple[str, ...]
    """Those of patients, schools and the like come first."""
    times: tuple[str, ...]
    needed: tuple[str, ...]
    """The columns to look at, whichever a job uses."""


@lru_cache(4096)
def names_a_time(name: str) -> bool:
    return bool(TIME_NAME.search(name))


@lru_cache(32)
def suggested_by(names: tuple[str, ...]) -> Names:
    counts = tuple(filter(COUNT_NAME.fullmatch, names)) if len(names) <= _MOST_FACTORS else ()
    ids = tuple(
        dict.fromkeys([*filter(GROUP_NAME.fullmatch, names), *filter(ID_NAME.search, names)])
    )
    times = tuple(filter(names_a_time, names))
    return Names(counts, ids, times, names if counts else ids[:_CANDIDATES])


class RowSigns(NamedTuple):
    """The evidence of dependent rows. One kind of it is set."""

    counts: str | None = None
    """A column that looks like the counts of a contingency table."""
    repeated_id: str | None = None
    groups: int = 0
    """How many values that ID has."""
    series: Mapping[str, float] = {}
    """The columns whose neighbouring rows are alike, each with the z-score of that."""
    distinct: int = 0
    """If most rows are copies of others, how many differ."""

    def series_among(self, names: set[str]) -> list[str]:
        """The bar rises with the number of columns, so that chance alone does not reach it."""
        bar = math.sqrt(_LEAST_Z**2 + 3 * math.log(max(len(names) / 2, 1)))
        return [name for name, z in self.series.items() if z >= bar and name in names]


def may_be_a_sign(column: Column) -> bool:
    """Whether it is worth examining. In an undated table, a column of few categories is not."""
    return not 0 < len(column.states) < _LEAST_GROUPS


def signs_in(
    used: Arrays, others: Arrays, dated: bool, weighted: bool, grouped: bool
) -> RowSigns | None:
    """The first sign that is found, if any. `others` are the columns that no job will use."""
    columns = {**used, **others}
    names = suggested_by(tuple(columns))
    if not weighted:
        for name in names.counts:
            if _counts_rows(name, columns):
                return RowSigns(counts=name)
    if grouped:
        return None
    for name in names.ids:
        if groups := _repeated_values(name, columns[name]):
            return RowSigns(repeated_id=name, groups=groups)
    if weighted:  # Such rows are cells of a contingency table, in any order.
        return None
    if unit := _unit_in_runs(columns, names.times) or _unit_of_panel(columns, names.times):
        return RowSigns(repeated_id=unit, groups=len(np.unique(columns[unit])))
    if distinct := _copied_rows(used):
        return RowSigns(distinct=distinct)
    series = _series(used, dated or bool(names.times), names.times)
    return RowSigns(series=series) if len(series) > 1 else None


def _known(values: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(values[~np.isnan(values) if values.dtype.kind == "f" else values >= 0])


def _whole(values: NDArray[Any]) -> bool:
    return values.dtype.kind != "f" or bool((values == np.floor(values)).all())


def _counts_rows(name: str, columns: Arrays) -> bool:
    """Whether it holds counts, and each combination of the other columns' levels occurs once."""
    counts = columns[name]
    if counts.dtype.kind != "f" or not _whole(counts) or counts.min() < 0 or counts.max() < 2:
        return False
    # Any columns tell the rows apart if they have levels enough. Counts fill most cells.
    rows = len(counts)
    most_cells = rows * (3 if VAGUE_COUNT_NAME.fullmatch(name) else 20)
    factors, shape = [], []
    for other, values in columns.items():
        if other != name and 1 < (levels := len(np.unique(values))) <= rows / 2 + 1:
            factors.append(values)
            shape.append(levels)
            if math.prod(shape) > most_cells:
                return False
    if len(factors) < 2 or math.prod(shape) < rows:
        return False
    codes = [np.unique(values, return_inverse=True)[1] for values in factors]
    return len(np.unique(np.ravel_multi_index(codes, shape))) == rows


def _repeated_values(name: str, values: NDArray[Any]) -> int:
    """How many values an ID has, or 0 if they are few or hardly repeat."""
    known = _known(values)
    count = len(np.unique(known)) if _whole(known) else 0
    # Numbers under a bare word such as `school` may be a quantity, unless they come in runs.
    quantity = values.dtype.kind == "f" and SCALE_NAME.fullmatch(name) and count < _LONGEST_SCALE
    if quantity and _runs(known) > count:
        return 0
    return count if _LEAST_GROUPS <= count <= len(known) / 1.2 else 0


def _copied_rows(used: Arrays) -> int:
    """How many rows differ, if most of those recur and chance cannot explain that; otherwise 0."""
    numbers = [values for values in used.values() if values.dtype.kind == "f"]
    if len(numbers) < _LEAST_NUMBERS or np.diff(np.sort(numbers[0][:_HEAD])).all():
        return 0
    codes, most = np.zeros(len(numbers[0]), np.int64), 0
    for values in used.values():
        levels, own = np.unique(values, return_inverse=True)
        _, codes, copies = np.unique(
            codes * len(levels) + own, return_inverse=True, return_counts=True
        )
        most = max(most, len(levels))
        if 2 * np.count_nonzero(copies > 1) <= len(copies) > len(codes) / 2:
            return 0
    # Rows recur by chance where each column has far fewer values than there are rows that differ.
    return len(copies) if np.median(copies) > 1 and _LEAST_RUNS <= len(copies) <= 2 * most else 0


def _runs(values: NDArray[Any]) -> int:
    return int(np.count_nonzero(values[1:] != values[:-1])) + 1


def _unit_in_runs(columns: Arrays, times: Collection[str]) -> str | None:
    """A column with one run for each value, while another changes only between those runs."""
    in_runs = (name for name, values in columns.items() if _one_run_each(values))
    for name in islice((name for name in in_runs if name not in times), _CANDIDATES):
        borders = columns[name][1:] != columns[name][:-1]
        if any(_describes_runs(columns[other], borders) for other in columns if other != name):
            return name
    return None


def _may_be_labels(values: NDArray[Any]) -> bool:
    """A quick look, which rules out most columns."""
    if values.dtype.kind == "f":
        return bool(values.item(0).is_integer())
    return bool(values.max() + 1 >= _LEAST_GROUPS)


def _one_run_each(values: NDArray[Any]) -> bool:
    if not _may_be_labels(values) or not _LEAST_RUNS <= _runs(values) <= len(values) / 2:
        return False
    starts = values[1:][values[1:] != values[:-1]]
    return _whole(values) and len(np.unique(starts)) == len(starts)


def _describes_runs(values: NDArray[Any], borders: NDArray[Any]) -> bool:
    changes = values[1:] != values[:-1]
    if (changes & ~borders).any():
        return False
    runs = np.count_nonzero(borders) + 1
    share = np.count_nonzero(changes) / runs
    # A column that only rises or falls along the runs may be a recoding of a sorted one.
    unsorted = (values[1:] < values[:-1]).any() and (values[1:] > values[:-1]).any()
    evidence = -math.log1p(-share) * (len(values) - runs)
    return bool(unsorted and share >= 0.25 and evidence > _EVIDENCE)


def _unit_of_panel(columns: Arrays, times: Collection[str]) -> str | None:
    """A column whose values each occur at most once in a period, and in most of the periods."""
    for time in islice(times, _CANDIDATES):
        first = np.flatnonzero(columns[time] == columns[time][0])
        if not _LEAST_GROUPS <= len(first) <= len(columns[time]) / 1.2:
            continue
        periods, period = np.unique(columns[time], return_inverse=True)
        for name, values in columns.items():
            if name in times or not _may_be_labels(values):
                continue
            if len(set(values[first].tolist())) < len(first) or not _whole(values):
                continue
            units, unit = np.unique(values, return_inverse=True)
            filled = len(values) >= 0.75 * len(units) * len(periods)
            if filled and len(np.unique(unit * len(periods) + period)) == len(values):
                return name
    return None


def _series(used: Arrays, dated: bool, times: Collection[str]) -> dict[str, float]:
    """A sign test of whether a row is nearer to the next than to one a little further on.

    Sorting a table makes the two about equally near, and ties, outliers and blanks do no harm.
    """
    numbers = [name for name, values in used.items() if values.dtype.kind == "f"]
    rows = min(_HEAD, len(next(iter(used.values()), ())))
    if rows < _LEAST_ROWS or len(used if dated else numbers) < 2:
        return {}
    lag = min(max(rows // 12, 4), 10)
    found: dict[str, float] = {}
    for start in range(0, len(numbers), _BLOCK):
        names = numbers[start : start + _BLOCK]
        block = np.array([used[name][:rows] for name in names])
        with np.errstate(over="ignore", invalid="ignore"):
            near = np.abs(block[:, 1 : 1 - lag] - block[:, :-lag])
            far = np.abs(block[:, lag:] - block[:, :-lag])
        z = _sign_test((near < far) & (near > 0), (far < near) & (far > 0))
        found |= {names[place]: z.item(place) for place in np.flatnonzero(z >= _LEAST_Z)}
    if dated:
        for name, values in used.items():
            categorical = values.dtype.kind != "f" and name not in times
            if categorical and (score := _repeats(values[:rows], lag)) >= _LEAST_Z:
                found[name] = score
    if len(found) < 2:
        return {}
    monotone = (used[name] for name in numbers if _trend(_known(used[name]), 1) == 1)
    roughness = [_roughness(_known(values)) for values in monotone]
    if any(_CLOCK < rough < _SORTED for rough in roughness):  # Something grows steadily.
        return found
    if not dated and any(rough >= _SORTED for rough in roughness):
        return {}
    most = 1 if dated else 0.9
    return {name: z for name, z in found.items() if _trend(used[name][:rows], lag) < most}


def _sign_test(wins: NDArray[Any], losses: NDArray[Any]) -> NDArray[Any]:
    won, lost = wins.sum(axis=-1), losses.sum(axis=-1)
    return np.asarray((won - lost) / np.sqrt(won + lost + 1))


def _repeats(codes: NDArray[Any], lag: int) -> float:
    """The same test for categories, which are near only when they are equal."""
    codes = _known(codes)
    if len(codes) < _LEAST_ROWS:
        return 0
    near, far = codes[1 : 1 - lag] == codes[:-lag], codes[lag:] == codes[:-lag]
    return float(_sign_test(near > far, far > near)) if _runs(codes) > codes.max() + 1 else 0


def _trend(values: NDArray[Any], lag: int) -> float:
    """The share of its changes over the lag that go the commoner way."""
    rises, falls = (values[lag:] > values[:-lag]).sum(), (values[lag:] < values[:-lag]).sum()
    return float(max(rises, falls) / max(rises + falls, 1))


def _roughness(values: NDArray[Any]) -> float:
    """How much each step of a monotone column differs from the next, as a share of their sum."""
    with np.errstate(over="ignore", invalid="ignore"):
        steps = np.abs(np.diff(values))
        shares = np.abs(np.diff(steps)) / (steps[1:] + steps[:-1])
    shares = shares[np.isfinite(shares)]
    return float(shares.mean()) if len(shares) else 0
