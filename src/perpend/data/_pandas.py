"""The columns of pandas frames, fetched at little cost, since one test may be all that follows."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perpend._extras import need
from perpend.data._reading import Cells
from perpend.graphs.arrays import Longs

_FEW = 50


class Same:
    """A key for a cache. A pandas index cannot be hashed, but neither can it change."""

    __slots__ = ("index",)

    def __init__(self, index: Any) -> None:
        self.index = index

    def __hash__(self) -> int:
        return id(self.index)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.index is self.index


def cells_at(frame: Any, place: int) -> Cells:
    """pandas' own accessor makes no Series, and so is ten times as quick. It is not public."""
    if hasattr(type(frame), "_get_column_array"):
        array = frame._get_column_array(place)
        if isinstance(array, np.ndarray) and array.dtype.kind in "iuf":
            return Cells(array)
        if hasattr(array, "categories"):
            return _of_categorical(array)
    return cells_of_series(frame.iloc[:, place])


def cells_of_series(series: Any) -> Cells:
    dtype = series.dtype
    if hasattr(dtype, "categories"):
        return _of_categorical(series.array)
    if isinstance(dtype, np.dtype) and dtype.kind in "iufb":
        return Cells.of(series.to_numpy())
    if dtype.kind in "iu" and not series.hasnans:  # Long IDs need every digit.
        return Cells(series.to_numpy(dtype.numpy_dtype))
    if dtype.kind in "iuf":
        return Cells(series.to_numpy(float, na_value=np.nan))
    if dtype.kind == "M":
        return Cells(series.to_numpy("M8[s]"))
    if getattr(dtype, "storage", None) == "pyarrow" and dtype.type is str:
        items, picks = dictionary_encoded(series.array.__arrow_array__().combine_chunks())
        return Cells(np.array(items, object), picks)
    return _of_objects(series.to_numpy(object))


def _of_objects(objects: NDArray[Any]) -> Cells:
    """Equal words are mostly one object, so the addresses are factorized, as whole numbers."""
    picks, addresses = need("pandas", None).factorize(np.frombuffer(objects.tobytes(), np.intp))
    if 4 * len(addresses) > len(objects):
        return Cells(objects)
    rows = np.empty(len(addresses), np.int64)
    rows[picks] = np.arange(len(picks))
    return Cells(objects[rows], picks)


def dictionary_encoded(array: Any) -> tuple[list[Any], Longs]:
    """The distinct items of an Arrow array, and each row's place among them, -1 for a null."""
    encoded = array.dictionary_encode()
    picks = encoded.indices
    picks = picks.cast("int64").fill_null(-1) if picks.null_count else picks
    return encoded.dictionary.to_pylist(), picks.to_numpy().astype(np.int64)


def _of_categorical(array: Any) -> Cells:
    labels = array.categories
    values = _few_labels(Same(labels)) if len(labels) <= _FEW else labels.to_numpy(object)
    return Cells(values, array.codes, True)


@lru_cache(256)
def _few_labels(labels: Same) -> NDArray[Any]:
    return np.array(labels.index.to_numpy(object))
