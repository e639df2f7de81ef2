"""Processor instructions that numba does not offer.

Each is a plain function here, which is what runs interpreted. `_llvm` has their compiled forms.
"""

from typing import Any

import numpy as np

LANES = 8
"""How many 64-bit words one vector instruction works on."""

wide: Any = np.int64
"""Wrap an integer argument in this, or its helper is compiled anew for each width and literal."""


def prefetch(array: Any, index: Any) -> None:
    """Compiled, this asks the processor to fetch `array[index]`, which will be read soon.

    A wide search of a graph that is larger than the cache would otherwise wait at every node. On
    the random graph of `benchmarks/listing.py`, that more than doubles its time.
    """


def ones_in(word: Any) -> int:
    """How many bits of an unsigned 64-bit word are set."""
    return int(word).bit_count()


def add_ones(totals: Any, words: Any, rows: Any, masks: Any, count: int) -> None:
    """Add to `totals[lane]` the set bits of `words[rows[k], lane] & masks[k]`, for k below `count`.

    All are contiguous and uint64, with `LANES` lanes. Compiled, the totals stay in one register.
    """
    totals += np.bitwise_count(words[rows[:count]] & masks[:count, None]).sum(axis=0)


def keep_common(sets: Any, new: int, words: Any, row: int, length: int) -> bool:
    """Make `sets[new]` the AND of the set before it and `words[row]`, and say if any bit is left.

    Both are contiguous and uint64, and `length` is a multiple of `LANES`.
    """
    sets[new, :length] = sets[new - 1, :length] & words[row]
    return bool(sets[new, :length].any())


def count_common(sets: Any, row: int, words: Any, other: int, length: int) -> int:
    """The bits that are set in both `sets[row]` and `words[other]`, laid out as above."""
    return int(np.bitwise_count(sets[row, :length] & words[other]).sum())


def store(value: Any, address: int) -> None:
    """Compiled, this writes the value to memory, without counting the references that it holds."""


def call(bound: Any, *arguments: Any) -> float:
    """Call a `callbacks.Bound`."""
    return float(bound.function(bound.data, *arguments))
