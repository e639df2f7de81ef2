"""Functions that a kernel calls by their address, so that each is compiled once and alone.

numba copies a helper into every function above it, and optimises each copy. A large helper under
a deep kernel then takes a minute to compile, and the kernel is compiled anew for each such helper.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from perpend import _jit
from perpend._jit import HOT, Kernel
from perpend._jit._fork import compiler_lock
from perpend._jit.intrinsics import store

T = TypeVar("T")
Pointer = Sequence[T]
"""`pointer[0]` is what it points to."""


class Bound(NamedTuple):
    """A callback with its first argument, for `intrinsics.call`. Compiled, both are addresses."""

    function: Any
    data: Any


class Callback:
    """Decorates a function that gives a float, and whose first argument points to a named tuple.

    It is compiled as a `summing` helper is.
    """

    def __init__(self, source: Callable[..., float]) -> None:
        self._source, self._size = source, 0
        self._compiled: Any = None

    def bound(self, data: object, examples: Sequence[object]) -> tuple[Bound, object]:
        """The callback bound to `data`, and an object to keep for as long as it may be called.

        The other arguments of every call must have exactly the types of the `examples`.
        """
        if _jit.ALLOWANCE == HOT:
            return Bound(self._source, [data]), None
        if self._compiled is None:
            with compiler_lock:
                from perpend._jit._compiler import compile_callback, size_in_memory

                self._size = size_in_memory(data)
                self._compiled = self._compiled or compile_callback(self._source, data, examples)
        memory = np.empty(self._size, np.uint8)
        _store_at.for_work(HOT)(data, memory.ctypes.data)
        return Bound(self._compiled.address, memory.ctypes.data), (data, memory)


@Kernel
def _store_at(data: object, address: int) -> None:
    store(data, address)
