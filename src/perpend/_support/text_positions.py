"""Errors that point at a place in a text."""

from collections.abc import Iterator
from contextlib import contextmanager

from perpend.errors import PerpendError
from perpend.messages import Text, printable, width

_CONTEXT = 45


def with_plain_newlines(text: str) -> str:
    """The text without a byte-order mark, and with every line ending in a line feed."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def error_on_line(line: int, cause: object) -> PerpendError:
    return PerpendError(Text("place.line", line=line, cause=cause))


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Add the number of the line to any error of the block."""
    try:
        yield
    except PerpendError as error:
        raise error_on_line(line, error) from None


def error_at(text: str, offset: int, cause: object, first_line: int = 1) -> PerpendError:
    """The `cause` with its line and column, that line, and a caret under the place."""
    start = text.rfind("\n", 0, offset) + 1
    before = text[max(start, offset - _CONTEXT) : offset]
    after = text[offset : offset + _CONTEXT + 1].partition("\n")[0]
    if offset - start > _CONTEXT:
        before = "…" + before
    if len(after) > _CONTEXT:
        after = after[:_CONTEXT] + "…"
    before, after = (printable(part.replace("\t", " ")) for part in (before, after))
    return PerpendError(
        Text(
            "place.caret",
            line=first_line + text.count("\n", 0, offset),
            column=offset - start + 1,
            cause=cause,
            source=before + after,
            caret=" " * width(before) + "^",
        )
    )
