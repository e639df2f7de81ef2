"""Paths, errors that name their file, and files that are written whole or left as they were."""

import gzip
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from perpend.errors import PerpendError
from perpend.messages import Text


def path_of(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise PerpendError(Text("file.path", type=type(path).__name__))
    return Path(path)


@contextmanager
def errors_in(name: object) -> Iterator[None]:
    """Put the name of the file before any error raised inside."""
    try:
        yield
    except PerpendError as error:
        raise PerpendError(Text("place.file", file=str(name), cause=error)) from None


def write_file(path: Path, pieces: Iterable[str]) -> None:
    """In UTF-8."""
    write_bytes(path, (piece.encode(errors="backslashreplace") for piece in pieces))


def write_bytes(path: Path, pieces: Iterable[bytes]) -> None:
    """Gzipped if the name ends in .gz."""
    try:
        if path.exists() and not (path.is_file() or path.is_dir()):  # A pipe or a device.
            path.write_bytes(b"".join(pieces))
            return
        target = path.resolve()
        draft = target.with_name(f".perpend-{os.urandom(6).hex()}")
        try:
            with draft.open("xb") as raw:
                packed = path.suffix.lower() == ".gz"
                with (
                    gzip.GzipFile("", "wb", 6, raw, mtime=0)
                    if packed
                    else nullcontext(raw) as stream
                ):
                    for piece in pieces:
                        stream.write(piece)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except PerpendError:
        raise
    except (OSError, ValueError) as error:
        raise PerpendError(
            Text("file.unwritable", reason=getattr(error, "strerror", None) or str(error))
        ) from None
