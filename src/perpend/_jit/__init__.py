"""Kernels: array functions written once, in numba's subset, and run interpreted or compiled.

Loading numba costs most of a second even from its cache, while a search of a small graph takes
a millisecond interpreted. So a kernel is interpreted until the work asked of it would have paid
for the load, and from then on runs compiled, cached on disk, without the GIL.

numba notices only changes to the file that a kernel is in, so the name under which a kernel is
cached carries a checksum of this package, and of the other files that hold its helpers.
"""

import math
import os
import sys
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path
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
_LEAN = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SUMMING = {**_LEAN, "fastmath": {"reassoc", "contract"}}

_eager: "ContextVar[list[Kernel[Any, Any]] | None]" = ContextVar("eager", default=None)
_lock = threading.Lock()
_unregistered: list[tuple[Callable[..., Any], dict[str, object]]] = []
_helpers: set[object] = set()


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
            if (loaded := _eager.get()) is None:
                return self._source
            loaded.append(self)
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


@contextmanager
def compiling() -> Iterator[None]:
    """Compile the kernels that this thread calls meanwhile. Other threads switch to them after."""
    loaded: list[Kernel[Any, Any]] = []
    token = _eager.set(loaded)
    try:
        yield
    finally:
        _eager.reset(token)
    for kernel in loaded:
        kernel._asked = HOT


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def helper(source: Callable[P, R], **options: object) -> Callable[P, R]:
    """Decorates a function that kernels call. It stays a plain function for Python."""
    _unregistered.append((source, {"inline": "never", **options}))
    _helpers.add(source)
    return source


def inlined(source: Callable[P, R]) -> Callable[P, R]:
    """A `helper` whose body is copied into its callers, since passing its arrays costs too much."""
    return helper(source, inline="always")


def lean(source: Callable[P, R]) -> Callable[P, R]:
    """A `helper` that makes no array, and so need not count references to those it is given."""
    return helper(source, **_LEAN)


def small(source: Callable[P, R]) -> Callable[P, R]:
    """A `lean` helper that LLVM must copy into its callers, as a call would cost more than it."""
    return helper(source, **_LEAN, forceinline=True)


def summing(source: Callable[P, R]) -> Callable[P, R]:
    """A `lean` helper whose sums may be taken in any order, several terms at a time."""
    return helper(source, **_SUMMING)


def _compile(source: Callable[P, R]) -> Callable[P, R]:
    decorator = partial(_load_numba().njit, nogil=True, no_cfunc_wrapper=True)
    compiled: Callable[P, R] = _cached(source, decorator)
    return compiled


def _cached(source: Callable[..., Any], decorator: Callable[..., Any]) -> Any:
    numba = _load_numba()
    from perpend._jit._linked import LinkedOnly

    while _unregistered:
        function, options = _unregistered.pop()
        numba.extending.register_jitable(pipeline_class=LinkedOnly, **options)(function)
    files = [*sorted(Path(__file__).parent.glob("*.py")), *_files_of_helpers(source)]
    source.__qualname__ += f"_{zlib.crc32(b''.join(map(Path.read_bytes, files))):x}"
    try:
        return decorator(cache=True)(source)
    except RuntimeError:  # Neither the installation nor the home folder can be written to.
        return decorator()(source)


def _files_of_helpers(source: Any) -> list[Path]:
    """Other than its own."""
    reached = [source]
    for function in reached:
        for name in function.__code__.co_names:
            value = function.__globals__.get(name)
            if callable(value) and value in _helpers and value not in reached:
                reached.append(value)
    files = {function.__code__.co_filename for function in reached}
    return sorted(map(Path, files - {source.__code__.co_filename}))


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
    from perpend._jit.intrinsics import define

    define(numba)
    return numba


@cache
def _announce() -> None:
    if sys.stderr is not None and sys.stderr.isatty():
        print(notice, file=sys.stderr, flush=True)
