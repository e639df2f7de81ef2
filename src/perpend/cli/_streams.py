"""The standard streams, any of which may be closed before a command starts or while it runs.

A closed stream is no error. Nobody reads a closed output, so the command prints no more, finishes
its other work, and exits with the code that its answer has. A closed input is an empty one.
"""

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

from perpend.errors import PerpendError
from perpend.messages import Text

_CLOSED = (errno.EBADF, errno.EINVAL)
"""The errors of a closed descriptor, and on Windows of a pipe whose reader has gone."""

_output_closed = False


@contextmanager
def standard_streams() -> Iterator[None]:
    """Put the null device in place of each closed stream, and write the others as UTF-8."""
    global _output_closed
    _output_closed = _is_absent(sys.stdout)
    with ExitStack() as stack:
        # In this order, each takes the descriptor that is free, so that no file gets it later.
        for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
            original = getattr(sys, name)
            if _is_absent(original):
                null = stack.enter_context(open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123
                os.set_inheritable(null.fileno(), True)
                stack.callback(setattr, sys, name, original)
                setattr(sys, name, null)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # A Windows pipe has no "⊥" or "→" otherwise.
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        yield


def write_output(pieces: Iterable[str]) -> None:
    """Write to standard output. Once it is closed, no more pieces are asked for."""
    if _output_closed:
        return
    for piece in pieces:
        try:
            sys.stdout.write(piece)
        except OSError as error:
            _give_up_output(error)
            return
    try:
        sys.stdout.flush()
    except OSError as error:
        _give_up_output(error)


def write_error(text: str) -> None:
    """Write to standard error. If that fails, there is nowhere left to say so."""
    try:
        sys.stderr.write(text)
        sys.stderr.flush()
    except OSError:
        _discard(sys.stderr)


def read_input_line() -> str:
    """Read a line of standard input; the empty string if it has ended or cannot be read."""
    try:
        return sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace")
    except OSError:
        return ""


def _is_absent(stream: TextIO | None) -> bool:
    """Python sets a stream to None if its descriptor is closed when the process starts."""
    return stream is None or getattr(stream, "closed", False)


def _give_up_output(error: OSError) -> None:
    """Stop printing. Any cause but a closed stream, such as a full disk, is reported."""
    global _output_closed
    _output_closed = True
    _discard(sys.stdout)
    if not (isinstance(error, ConnectionError) or error.errno in _CLOSED):
        raise PerpendError(Text("cli.unwritable", reason=error.strerror)) from None


def _discard(stream: TextIO) -> None:
    """Point a stream at the null device, or Python's last flush would fail on what it holds."""
    with suppress(OSError, AttributeError):  # It may have no descriptor.
        descriptor = stream.fileno()
        null = os.open(os.devnull, os.O_WRONLY)
        if null != descriptor:
            os.dup2(null, descriptor)
            os.close(null)
