"""Make it safe to fork while another thread is in its first call to Perpend.

A child process has only the thread that forked, so a lock that another thread held stays locked for
ever. A first call holds many: ours, numba's, LLVM's, and one for each module that it is importing.
What they guard is half built, so the child cannot simply take new ones. The fork waits instead.
"""

import _imp

# These two take a lock of their own before a fork, and a first call may need that lock. Python runs
# the hooks that were registered last first, so theirs must be registered before ours.
import concurrent.futures.thread  # noqa: F401
import logging  # noqa: F401
import os
import sys
import threading
import time
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import cached_property
from types import FrameType

compiler_lock = threading.RLock()
"""Held while numba is imported, and while a kernel is handed to it."""

_numba_lock: AbstractContextManager[object] = nullcontext()
_llvm_lock: AbstractContextManager[object] = nullcontext()
_forking_thread = threading.local()


def also_wait_for(
    numba_lock: AbstractContextManager[object], llvm_lock: AbstractContextManager[object]
) -> None:
    """Name the locks that exist once numba is loaded."""
    global _numba_lock, _llvm_lock
    _numba_lock, _llvm_lock = numba_lock, llvm_lock


def _take_locks() -> None:
    while True:
        with ExitStack() as locks:
            locks.enter_context(compiler_lock)
            locks.enter_context(_numba_lock)
            if _calls_in_other_threads():
                _imp.acquire_lock()  # No import can start now.
                locks.callback(_imp.release_lock)
            if not any(map(_is_importing, _calls_in_other_threads())):
                locks.enter_context(_llvm_lock)
                _forking_thread.locks = locks.pop_all()
                return
        time.sleep(0.01)


def _release_locks() -> None:
    getattr(_forking_thread, "locks", ExitStack()).close()


def _calls_in_other_threads() -> list[list[FrameType]]:
    """For each other thread that is in Perpend, its frames from the one that entered it inwards."""
    calls = []
    for thread, innermost in sys._current_frames().items():
        frames: list[FrameType] = []
        frame: FrameType | None = innermost
        while frame is not None:
            frames.insert(0, frame)
            frame = frame.f_back
        ours = [depth for depth, frame in enumerate(frames) if _package_of(frame) == "perpend"]
        if ours and thread != threading.get_ident():
            calls.append(frames[ours[0] :])
    return calls


def _is_importing(frames: list[FrameType]) -> bool:
    if frames[0].f_code.co_name == "<module>":  # The thread entered Perpend by importing it.
        return True
    return any(frame.f_code.co_filename.startswith("<frozen importlib") for frame in frames)


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _unlock_cached_properties() -> None:
    """Until Python 3.12, each has a lock, which is held while any object's value is computed."""
    for name, module in list(sys.modules.items()):
        if name.startswith("perpend."):
            classes = [value for value in vars(module).values() if isinstance(value, type)]
            for member in [member for each in classes for member in vars(each).values()]:
                if isinstance(member, cached_property):
                    vars(member)["lock"] = threading.RLock()


if hasattr(os, "register_at_fork"):  # Windows does not fork.
    os.register_at_fork(
        before=_take_locks, after_in_parent=_release_locks, after_in_child=_release_locks
    )
    if sys.version_info < (3, 12):
        os.register_at_fork(after_in_child=_unlock_cached_properties)
