"""Progress of long work, on a terminal or in a notebook. Short work shows nothing."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol

from perpend.messages import Text, width

_DELAY, _INTERVAL = 1.5, 0.2
"""Seconds before the first display, and between two."""


class Task:
    """A count of finished steps, which any thread may raise."""

    def __init__(self, label: Text, total: int) -> None:
        self._label, self._total, self._done = label, total, 0
        self._lock = threading.Lock()

    def advance(self, steps: int = 1) -> None:
        with self._lock:
            self._done += steps

    def __str__(self) -> str:
        done = min(self._done, self._total)
        return str(Text("progress.count", label=self._label, done=done, total=self._total))


_in_use = threading.Lock()
_outermost: Task | None = None
_shown_by_caller = False


@contextmanager
def progress(label: Text, total: int) -> Iterator[Callable[..., None]]:
    """Give a function to call after each of `total` steps. Only the outermost use is shown."""
    global _outermost
    task = Task(label, total)
    if not _in_use.acquire(blocking=False):
        yield task.advance
        return
    _outermost = task
    try:
        with _shown(task):
            yield task.advance
    finally:
        _outermost = None
        _in_use.release()


def running_task() -> Task | None:
    """The outermost task that is under way, in any thread."""
    return _outermost


@contextmanager
def shown_by_caller() -> Iterator[None]:
    """For the command line, whose own spinner shows the `running_task`."""
    global _shown_by_caller
    before, _shown_by_caller = _shown_by_caller, True
    try:
        yield
    finally:
        _shown_by_caller = before


class _Display(Protocol):
    def show(self, line: str) -> None: ...

    def clear(self) -> None: ...


class _Terminal:
    """One line of standard error, written over and over."""

    def __init__(self) -> None:
        self._width = 0

    def show(self, line: str) -> None:
        self._width = max(self._width, width(line))
        sys.stderr.write(f"\r{line}{' ' * (self._width - width(line))}\r")
        sys.stderr.flush()

    def clear(self) -> None:
        self.show("")


class _Notebook:
    """One output of the running cell, updated in place."""

    def __init__(self) -> None:
        self._handle: Any = None

    def show(self, line: str) -> None:
        if self._handle is None:
            display = sys.modules["IPython.display"].display
            self._handle = display({"text/plain": line}, raw=True, display_id=True)
        else:
            self._handle.update({"text/plain": line}, raw=True)

    def clear(self) -> None:
        if self._handle is not None:
            self._handle.update({"text/plain": "", "text/html": ""}, raw=True)


def _display() -> _Display | None:
    """Where to show progress, or None if nobody would see it."""
    if _shown_by_caller:
        return None
    if "IPython.display" in sys.modules:
        shell = sys.modules["IPython"].get_ipython()
        if getattr(shell, "kernel", None) is not None:
            return _Notebook()
    with suppress(AttributeError, ValueError):  # Standard error may be absent, or closed.
        if sys.stderr.isatty():
            return _Terminal()
    return None


@contextmanager
def _shown(task: Task) -> Iterator[None]:
    display = _display()
    if display is None:
        yield
        return
    finished = threading.Event()
    watcher = threading.Thread(target=_watch, args=(task, display, finished), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def _watch(task: Task, display: _Display, finished: threading.Event) -> None:
    if finished.wait(_DELAY):
        return
    with suppress(OSError, UnicodeError):  # The work matters more than its display.
        display.show(str(task))
        while not finished.wait(_INTERVAL):
            display.show(str(task))
        display.clear()
