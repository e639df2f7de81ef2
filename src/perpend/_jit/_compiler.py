"""Compile kernels and callbacks. Importing this loads numba; do so under `compiler_lock`."""

from collections.abc import Callable, Sequence
from typing import Any, ParamSpec, TypeVar

import numba
from llvmlite.binding import ffi
from numba.core.ccallback import CFunc
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import register_jitable

from perpend._jit import _SUMMING, HELPERS, _fork, _llvm
from perpend._jit._cache import DiskCache
from perpend._jit._linked import LinkedOnly

P = ParamSpec("P")
R = TypeVar("R")

_registered: set[Callable[..., Any]] = set()

_llvm.implement_intrinsics()
_fork.also_wait_for(numba_lock=global_compiler_lock, llvm_lock=ffi.lib._lock)


def compile_kernel(source: Callable[P, R]) -> Callable[P, R]:
    """A function that loads or compiles machine code for each new set of argument types."""
    _register_helpers()
    dispatcher = numba.njit(source, nogil=True, no_cfunc_wrapper=True)
    dispatcher._cache = DiskCache(source)
    compiled: Callable[P, R] = dispatcher
    return compiled


def compile_callback(source: Callable[..., float], data: object, examples: Sequence[object]) -> Any:
    """A C function of a pointer to a value like `data`, and of values like the `examples`."""
    _register_helpers()
    arguments = (numba.types.CPointer(numba.typeof(data)), *map(numba.typeof, examples))
    options = {**_SUMMING, "no_cfunc_wrapper": False}
    callback: Any = CFunc(source, (arguments, numba.float64), locals={}, options=options)
    callback._cache = DiskCache(source)
    callback.compile()
    return callback


def size_in_memory(value: object) -> int:
    """How many bytes compiled code takes to store the value."""
    context = cpu_target.target_context
    with global_compiler_lock:
        return int(context.get_abi_sizeof(context.get_data_type(numba.typeof(value))))


def _register_helpers() -> None:
    for function, options in HELPERS.copy().items():  # Another thread's import may add one.
        if function not in _registered:
            register_jitable(pipeline_class=LinkedOnly, **options)(function)
            _registered.add(function)
