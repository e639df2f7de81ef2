"""Standard output, standard error, and the spinner that shows during long work."""

import json
import os
import re
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from perpend.messages import Text

_PATIENCE = 0.8
_BEYOND_ASCII = re.compile(r"[^\x00-\x7e]+")

_spinner: "_Spinner | None" = None


def say(lines: Iterable[object]) -> bool:
    """Print the lines. False means that nobody is reading any more, as after `| head`."""
    text = "\n".join(map(str, lines))
    _stop_spinner()
    try:
        print(text, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return False
    return True


def say_json(value: object) -> None:
    """Names keep their own script, but nothing that a terminal would act on is left raw."""

    def escaped(match: re.Match[str]) -> str:
        return match[0] if match[0].isprintable() else json.dumps(match[0])[1:-1]

    say([_BEYOND_ASCII.sub(escaped, json.dumps(value, ensure_ascii=False))])


def complain(message: object) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def progress(quiet: bool) -> Iterator[None]:
    global _spinner
    if sys.stderr.isatty() and not quiet:
        _spinner = _Spinner()
        _spinner.start()
    try:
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
        from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

        columns = SpinnerColumn(), str(Text("cli.working")), TimeElapsedColumn()
        console = Console(stderr=True)
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            bar.add_task("", total=None)
            self.done.wait()
