"""Functions that a kernel calls by their address, so that each is compiled once and alone.

numba copies a helper into every function above it, and optimises each copy. A large helper under
a deep kernel then takes a minute to compile, and the kernel is compiled anew for each such helper.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from perpend import _jit
from perpend._jit import HOT, Kernel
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
        """Also gives what must be kept for as long as the callback may be called.

        The other arguments of every call must have exactly the types of the `examples`.
        """
        if _jit.ALLOWANCE == HOT:
            return Bound(self._source, [data]), None
        if self._compiled is None:
            with _jit._lock:
                self._compiled = self._compiled or self._compile(data, examples)
        room = np.empty(self._size, np.uint8)
        _lay_out.for_work(HOT)(data, room.ctypes.data)
        return Bound(self._compiled.address, room.ctypes.data), (data, room)

    def _compile(self, data: object, examples: Sequence[object]) -> Any:
        numba = _jit._load_numba()
        kind, context = numba.typeof(data), numba.core.registry.cpu_target.target_context
        self._size = context.get_abi_sizeof(context.get_data_type(kind))
        signature = numba.float64(numba.types.CPointer(kind), *map(numba.typeof, examples))
        options = {**_jit._SUMMING, "no_cfunc_wrapper": False}
        return _jit._cached(self._source, partial(numba.cfunc, signature, **options))


@Kernel
def _lay_out(data: object, address: int) -> None:
    store(data, address)
