"""Standard output, standard error, and the spinner that shows during long work."""

import json
import os
import re
import sys
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from perpend._support.progress import running_task, shown_by_caller
from perpend._support.results import Result
from perpend.errors import PerpendError, PerpendWarning
from perpend.messages import Head, Text

_PATIENCE = 0.8
_BEYOND_ASCII = re.compile(r"[^\x00-\x7e]+")

_spinner: "_Spinner | None" = None
_warnings: list[str] = []


def say(lines: Iterable[object]) -> None:
    """Print the lines as they come, until nobody is reading any more, as after `| head`."""
    say_text(_unless_warned(f"{line}\n") for line in lines)


def _unless_warned(text: str) -> str:
    """A report repeats the hints that have just been shown as warnings. Once is enough."""
    if not _warnings:
        return text
    return "".join(line for line in text.splitlines(True) if line.strip() not in _warnings)


def say_text(pieces: Iterable[str]) -> None:
    try:
        for piece in pieces:
            _stop_spinner()
            sys.stdout.write(piece)
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise PerpendError(Text("cli.unwritable", reason=error.strerror)) from None


def say_json(values: Mapping[str, object]) -> None:
    """A `Head` is printed as it comes, and a function is called when its turn has come."""

    def pieces() -> Iterator[str]:
        for place, (key, value) in enumerate({**values, "warnings": _warnings}.items()):
            yield f"{', ' if place else '{'}{_json(key)}: "
            if isinstance(value, Head):
                yield "["
                yield from (", " * bool(count) + _json(item) for count, item in enumerate(value))
                yield "]"
            else:
                yield _json(value() if callable(value) else value)
        yield "}\n"

    say_text(pieces())


def _json(value: object) -> str:
    """Names keep their own script, but nothing that a terminal would act on is left raw."""

    def escaped(match: re.Match[str]) -> str:
        return match[0] if match[0].isprintable() else json.dumps(match[0])[1:-1]

    return _BEYOND_ASCII.sub(escaped, json.dumps(value, ensure_ascii=False))


def say_result(result: Result, as_json: bool, limit: int = 0) -> None:
    """Print a result as text or JSON, with at most `limit` items in each list, or all if 0."""
    if as_json:
        say_json(result._json_(limit))
    else:
        say(result._lines_(limit))


def complain(message: object) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def shown_warnings() -> Iterator[None]:
    """Print each warning at once, and keep it for the JSON."""

    def show(message: object, *_: object, **__: object) -> None:
        _warnings.append(str(message))
        complain(Text("cli.warning", cause=message))

    _warnings.clear()
    with warnings.catch_warnings(action="always", category=PerpendWarning):
        warnings.showwarning = show
        yield


@contextmanager
def progress(quiet: bool) -> Iterator[None]:
    global _spinner
    if sys.stderr.isatty() and not quiet:
        _spinner = _Spinner()
        _spinner.start()
    try:
        with shown_by_caller():
            yield
    finally:
        _stop_spinner()


def _stop_spinner() -> None:
    global _spinner
    if _spinner is not None:
        _spinner.done.set()
        _spinner.join()
        _spinner = None


class _Spinner(threading.Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.done = threading.Event()

    def run(self) -> None:
        if self.done.wait(_PATIENCE):
            return
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        def words() -> str:
            return str(running_task() or Text("cli.working"))

        label = TextColumn("{task.description}", markup=False)
        columns = SpinnerColumn(), label, TimeElapsedColumn()
        console = Console(stderr=True)
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(words(), total=None)
            while not self.done.wait(0.1):
                bar.update(task, description=words())
