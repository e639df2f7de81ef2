"""The cells of a column of polars, Arrow or any other library that narwhals knows."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perpend._support.extras import need
from perpend.data.reading._arrow import cells_of_arrow, dictionary_encoded
from perpend.data.reading._cells import Cells


def cells_of_narwhals(series: Any) -> Cells:
    """Read a narwhals series of any type."""
    if series.implementation.is_pyarrow():
        return cells_of_arrow(series.to_native())
    narwhals, dtype = need("narwhals"), series.dtype
    if dtype in (narwhals.Int128, narwhals.UInt128) or getattr(dtype, "scale", None) == 0:
        return Cells.of_objects(series.to_list())  # numpy has no type that keeps all their digits.
    if dtype.is_integer() or dtype == narwhals.Boolean:
        if not series.null_count():
            return Cells.of(series.to_numpy())
        filled = series.fill_null(False if dtype == narwhals.Boolean else 0)
        return Cells.with_blanks(filled.to_numpy(), series.is_null().to_numpy())
    if dtype.is_numeric():
        return Cells(series.cast(narwhals.Float64).to_numpy())
    if dtype in (narwhals.Date, narwhals.Datetime, narwhals.Duration):
        return Cells.of(series.to_numpy())
    if dtype == narwhals.String:
        return Cells.of_labels(*_distinct_strings(series))
    if dtype not in (narwhals.Categorical, narwhals.Enum):
        return Cells.of_objects(series.to_list())
    labels, picks = _distinct_strings(series.cast(narwhals.String))
    if dtype == narwhals.Categorical:
        return Cells.of_categories(labels, picks, ordered=False)
    place = {state: number for number, state in enumerate(dtype.categories)}
    recoding = np.array([*map(place.__getitem__, labels), -1])
    return Cells.of_categories(list(place), recoding[picks], ordered=True)


def _distinct_strings(series: Any) -> tuple[list[Any], NDArray[Any]]:
    """The distinct strings, and each row's place among them, or -1 for a null."""
    if "pyarrow" in sys.modules:  # Loading it would take longer than it saves.
        return dictionary_encoded(series.to_arrow())
    items = series.to_list()
    labels = [item for item in dict.fromkeys(items) if item is not None]
    place = {None: -1} | {label: number for number, label in enumerate(labels)}
    return labels, np.fromiter(map(place.__getitem__, items), np.int64, len(items))
