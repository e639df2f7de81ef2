"""Names for the types of numpy arrays."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]


def ints(values: object) -> Ints:
    """The values as an int32 array, which is not copied if it is one already."""
    return np.asarray(values, dtype=np.int32)
