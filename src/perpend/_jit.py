"""Kernels: array functions written once, in numba's subset, and run interpreted or compiled.

Loading numba costs most of a second even from its cache, while a search of a small graph takes
a millisecond interpreted. So a kernel is interpreted until the work asked of it would have paid
for the load, and from then on runs compiled, cached on disk, without the GIL.

numba notices only changes to the file that a kernel is in, so a kernel's helpers stay in its file.
"""

import math
import os
import sys
import threading
from collections.abc import Callable
from functools import cache
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

ALLOWANCE: float = 150_000
"""How many nodes and edges one kernel may visit interpreted, over the life of the process."""

HOT = math.inf
"""The work of a function that people call in loops: it is compiled from the first call."""

FAR, NEAR = 32, 16
"""How far ahead in its queue a search has `prefetch` get a node's offsets, and then its rows."""

one_shot = False
"""Whether the process will end after one answer. The command line sets it."""

notice: object = None
"""What a terminal is told when a kernel is not in the cache yet. The package sets it."""

_LIKELY_CALLS = 100

_lock = threading.Lock()
_unregistered: list[tuple[Callable[..., Any], str]] = []


class Kernel(Generic[P, R]):
    """Decorates a kernel. Call it as `kernel.for_work(size)(arrays...)`."""

    def __init__(self, source: Callable[P, R]) -> None:
        self._source = source
        self._compiled: Callable[P, R] | None = None
        self._asked = 0.0

    def for_work(self, work: float) -> Callable[P, R]:
        """The form of the kernel in which to visit about `work` nodes and edges."""
        self._asked += work
        if self._asked <= ALLOWANCE:
            return self._source
        if self._compiled is None:
            with _lock:
                self._compiled = self._compiled or _compile(self._source)
        return self._compiled

    def for_loops(self, work: float) -> Callable[P, R]:
        """The same, for a kernel that a program which has called it once will likely call often."""
        return self.for_work(work if one_shot else _LIKELY_CALLS * work)

    def for_types(self, *args: P.args, **kwargs: P.kwargs) -> Callable[P, R]:
        """The kernel for arguments of exactly these types, which a call then does not check.

        That saves a third of a microsecond, so it is only for the smallest and hottest kernels.
        """
        form: Any = self.for_work(HOT)
        if not hasattr(form, "compile"):
            return self._source
        entry: Callable[P, R] = form.compile(tuple(map(_load_numba().typeof, args)))
        return entry


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def helper(source: Callable[P, R]) -> Callable[P, R]:
    """Decorates a function that kernels call. It stays a plain function for Python."""
    _unregistered.append((source, "never"))
    return source


def inlined(source: Callable[P, R]) -> Callable[P, R]:
    """A `helper` whose body is copied into its callers, since passing its arrays costs too much."""
    _unregistered.append((source, "always"))
    return source


def prefetch(array: Any, index: Any) -> None:
    """Compiled, this asks the processor to fetch `array[index]`, which will be read soon.

    A wide search of a graph that is larger than the cache would otherwise wait at every node. On
    the random graph of `benchmarks/listing.py`, that more than doubles its time.
    """


def _define_prefetch(numba: Any) -> None:
    from llvmlite import ir

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        byte, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        address = builder.bitcast(builder.gep(array.data, [arguments[1]]), byte)
        kind = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [byte], kind)
        builder.call(hint, [address, word(0), word(3), word(1)])  # To read; keep it; it is data.

    native = numba.extending.intrinsic(lambda _, array, index: (numba.void(array, index), emit))
    numba.extending.overload(prefetch, strict=False)(lambda *_: lambda a, i: native(a, i))


def _compile(source: Callable[P, R]) -> Callable[P, R]:
    numba = _load_numba()
    while _unregistered:
        function, inline = _unregistered.pop()
        numba.extending.register_jitable(inline=inline)(function)
    try:
        compiled: Callable[P, R] = numba.njit(source, cache=True, nogil=True)
    except RuntimeError:  # Neither the installation nor the home folder can be written to.
        compiled = numba.njit(source, nogil=True)
    return compiled


@cache
def _load_numba() -> Any:
    import numba
    import numba.extending
    from numba.core import event

    class Announcer(event.Listener):  # type: ignore[misc]
        """numba sends this event only when its cache has missed."""

        def on_start(self, started: Any) -> None:
            if started.data["dispatcher"].py_func.__module__.startswith("perpend."):
                _announce()

        def on_end(self, ended: Any) -> None:
            pass

    event.register("numba:compile", Announcer())
    _define_prefetch(numba)
    return numba


@cache
def _announce() -> None:
    if sys.stderr is not None and sys.stderr.isatty():
        print(notice, file=sys.stderr, flush=True)
