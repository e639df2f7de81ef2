"""From a file or a stream to text, within the size limit."""

import gzip
import io
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from perpend.errors import PerpendError
from perpend.graphs import with_plain_newlines
from perpend.messages import Text

MAX_BYTES = 512 << 20

_GZIP = b"\x1f\x8b"
_CAUSES = {
    FileNotFoundError: "file.missing",
    IsADirectoryError: "file.folder",
    PermissionError: "file.forbidden",
}


@contextmanager
def errors_in(name: object) -> Iterator[None]:
    """Put the name of the file before any error raised inside."""
    try:
        yield
    except PerpendError as error:
        raise PerpendError(Text("place.file", file=str(name), cause=error)) from None


def opened(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except (OSError, ValueError) as error:
        key = _CAUSES.get(type(error), "file.unreadable")  # type: ignore[arg-type]
        raise PerpendError(Text(key, reason=str(error))) from None


def read_file(path: Path, encoding: str | None = None) -> str:
    with opened(path) as stream:
        return read_stream(stream, encoding)


def read_stream(stream: BinaryIO, encoding: str | None = None) -> str:
    """The text, unpacked if it is gzipped, with `\\n` for every line break."""
    try:
        data = _within_limit(stream)
        if data.startswith(_GZIP):
            data = _within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)))
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise PerpendError(Text("file.gzip")) from None
    except OSError as error:
        raise PerpendError(Text("file.unreadable", reason=str(error))) from None
    text = with_plain_newlines(_decode(data, encoding))
    if "\0" in text:
        raise PerpendError(Text("file.binary"))
    if not text or text.isspace():
        raise PerpendError(Text("file.empty"))
    return text


def _within_limit(stream: BinaryIO | gzip.GzipFile) -> bytearray:
    data = bytearray()
    while piece := stream.read(1 << 20):
        data += piece
        if len(data) > MAX_BYTES:
            raise PerpendError(Text("limit.bytes", limit=MAX_BYTES >> 20))
    return data


def _decode(data: bytearray, encoding: str | None) -> str:
    from charset_normalizer import from_bytes

    # Only encodings that cannot be mistaken for each other are tried unasked. With GBK among them,
    # the library takes one in eight short UTF-8 graphs for GBK.
    try:
        if encoding is not None:
            return data.decode(encoding)
        return str(from_bytes(data, cp_isolation=["utf_8", "utf_16"], threshold=math.inf)[0])
    except (UnicodeError, IndexError):
        raise PerpendError(Text("file.encoding", encoding=encoding or "UTF-8")) from None
    except (LookupError, TypeError, ValueError):
        raise PerpendError(Text("file.no_encoding", encoding=str(encoding))) from None
