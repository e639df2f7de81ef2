"""From a file or a stream to text, within the size limit."""

import gzip
import io
import math
import re
import zlib
from pathlib import Path
from typing import BinaryIO

from perpend._support.text_positions import with_plain_newlines
from perpend.errors import PerpendError, warn
from perpend.messages import Text

MAX_BYTES = 512 << 20

_GZIP = b"\x1f\x8b"
_GUESSES = {"gb18030": "GBK", "cp1252": "Windows-1252"}
_XML_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["'](?!utf|us-ascii)([\w-]+)""", re.IGNORECASE)
_CAUSES = {
    FileNotFoundError: "file.missing",
    IsADirectoryError: "file.folder",
    PermissionError: "file.forbidden",
}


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
    text, guess = _decode(data, encoding or _declared(data))
    text = with_plain_newlines(text)
    if "\0" in text:
        raise PerpendError(Text("file.binary"))
    if not text or text.isspace():
        raise PerpendError(Text("file.empty"))
    if guess and (found := re.search(r"[^\x00-\x7f]", text)):
        sample = text[max(found.start() - 12, text.rfind("\n", 0, found.start()) + 1) :][:30]
        warn(Text("file.guessed", encoding=guess, sample=sample.partition("\n")[0].strip()))
    return text


def _within_limit(stream: BinaryIO | gzip.GzipFile) -> bytearray:
    data = bytearray()
    while piece := stream.read(1 << 20):
        data += piece
        if len(data) > MAX_BYTES:
            raise PerpendError(Text("limit.bytes", limit=MAX_BYTES >> 20))
    return data


def _declared(data: bytearray) -> str | None:
    """What XML says of itself. An editor leaves "UTF-8" standing when it saves another encoding."""
    found = _XML_ENCODING.match(data)
    return found[1].decode() if found else None


def _decode(data: bytearray, encoding: str | None) -> tuple[str, str | None]:
    """The text, and the encoding if that is a guess. Valid UTF-8 is never an accident."""
    from charset_normalizer import from_bytes

    try:
        if encoding is not None:
            return data.decode(encoding), None
        fits = from_bytes(data, cp_isolation=["utf_8", "utf_16", *_GUESSES], threshold=math.inf)
        best = sorted(fits, key=lambda fit: fit.encoding in _GUESSES)[0]
    except (UnicodeError, IndexError):
        raise PerpendError(Text("file.encoding", encoding=encoding or "UTF-8")) from None
    except (LookupError, TypeError, ValueError):
        raise PerpendError(Text("file.no_encoding", encoding=str(encoding))) from None
    return str(best), _GUESSES.get(best.encoding)
