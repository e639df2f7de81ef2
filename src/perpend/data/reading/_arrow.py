"""The cells of Arrow arrays, from an Arrow table, a Parquet file or a pandas frame."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from perpend._support.extras import need
from perpend.data.reading._cells import Cells


def cells_of_arrow(array: Any) -> Cells:
    """Read an `Array` or a `ChunkedArray` of any type."""
    types, kind = need("pyarrow").types, array.type
    if types.is_string(kind) or types.is_large_string(kind):
        return Cells.of_labels(*dictionary_encoded(array))
    if types.is_dictionary(kind) and not types.is_nested(kind.value_type):
        return _of_dictionary(array)
    if types.is_integer(kind) or types.is_boolean(kind):
        if not array.null_count:
            return Cells.of(_to_numpy(array))
        filled = array.fill_null(False if types.is_boolean(kind) else 0)
        return Cells.with_blanks(_to_numpy(filled), _to_numpy(array.is_null()))
    if types.is_floating(kind):
        return Cells(_to_numpy(array).astype(float, copy=False))
    if types.is_decimal(kind) and kind.scale > 0:
        return Cells(_to_numpy(array.cast("float64", safe=False)))
    if types.is_date(kind) or types.is_timestamp(kind) or types.is_duration(kind):
        return Cells.of(_to_numpy(array))
    if types.is_time64(kind):  # Python's times have no nanoseconds.
        array = array.cast("time64[us]", safe=False)
    return Cells.of_objects(array.to_pylist())


def _to_numpy(array: Any) -> NDArray[Any]:
    return np.asarray(array.to_numpy(zero_copy_only=False))


def _of_dictionary(array: Any) -> Cells:
    """An ordered dictionary gives its order to the states. Otherwise they are sorted."""
    ordered, places = array.type.ordered, dict[Any, int]()
    picks = []
    for chunk in getattr(array, "chunks", [array]):  # Each chunk may have its own dictionary.
        labels = chunk.dictionary.to_pylist()
        recoding = [-1 if each is None else places.setdefault(each, len(places)) for each in labels]
        own = chunk.indices.cast("int64").fill_null(-1).to_numpy()
        picks.append(np.array([*recoding, -1])[own])
    return Cells.of_categories(list(places), np.concatenate(picks), ordered)


def dictionary_encoded(array: Any) -> tuple[list[Any], NDArray[Any]]:
    """The distinct strings of an array, and each row's place among them, or -1 for a null."""
    if hasattr(array, "chunks"):
        array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    encoded = array.dictionary_encode()
    picks = encoded.indices
    if picks.null_count:
        picks = picks.cast("int32").fill_null(-1)
    return encoded.dictionary.to_pylist(), picks.to_numpy().astype(np.int32, copy=False)
