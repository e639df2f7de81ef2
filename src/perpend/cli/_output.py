"""How commands print: text, JSON, warnings, and the spinner that shows during long work."""

import json
import re
import sys
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from perpend._support.progress import running_task, shown_by_caller
from perpend._support.results import Result
from perpend.cli._streams import write_error, write_output
from perpend.errors import PerpendWarning
from perpend.messages import Head, Text

_SPINNER_DELAY = 0.8
"""Seconds of work before the spinner appears."""
_BEYOND_ASCII = re.compile(r"[^\x00-\x7e]+")

_spinner: "_Spinner | None" = None
_warnings: list[str] = []


def say(lines: Iterable[object]) -> None:
    """Print the lines as they come, until nobody is reading any more, as after `| head`."""
    say_text(_without_shown_warnings(f"{line}\n") for line in lines)


def _without_shown_warnings(text: str) -> str:
    """Drop the lines of a report that have just been printed as warnings."""
    if not _warnings:
        return text
    return "".join(line for line in text.splitlines(True) if line.strip() not in _warnings)


def say_text(pieces: Iterable[str]) -> None:
    """Print the pieces as they come, with nothing between them."""
    write_output(_after_spinner(pieces))


def _after_spinner(pieces: Iterable[str]) -> Iterator[str]:
    """Let the spinner run until the first piece is ready."""
    for piece in pieces:
        _stop_spinner()
        yield piece


def say_json(values: Mapping[str, object]) -> None:
    """Print one JSON object, with the warnings so far under the key `warnings`.

    A value that is a `Head` is printed item by item. A function is called when its key is reached,
    so that it can tell whether the list before it was complete.
    """
    say_text(_json_pieces({**values, "warnings": _warnings}))


def _json_pieces(values: Mapping[str, object]) -> Iterator[str]:
    before_key = "{"
    for key, value in values.items():
        yield f"{before_key}{_json(key)}: "
        before_key = ", "
        if isinstance(value, Head):
            yield "["
            before_item = ""
            for item in value:
                yield before_item + _json(item)
                before_item = ", "
            yield "]"
        else:
            yield _json(value() if callable(value) else value)
    yield "}\n"


def _json(value: object) -> str:
    """Encode a value. Names keep their own script, and control characters are escaped."""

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
    """Print a line to standard error."""
    write_error(f"{message}\n")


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
    """Show a spinner on a terminal until the first output, unless `quiet`."""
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
        if self.done.wait(_SPINNER_DELAY):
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
