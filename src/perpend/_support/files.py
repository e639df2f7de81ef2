"""Paths, errors that name their file, and files that are written whole or left as they were."""

import gzip
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from perpend.errors import PerpendError
from perpend.messages import Text


def path_of(path: object) -> Path:
    """The argument as a Path, or a PerpendError if it is no path."""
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
    """Write pieces of text in UTF-8, as `write_bytes` writes."""
    write_bytes(path, (piece.encode(errors="backslashreplace") for piece in pieces))


def write_bytes(path: Path, pieces: Iterable[bytes]) -> None:
    """Write a file whole or not at all, gzipped if its name ends in .gz."""
    try:
        if path.exists() and not (path.is_file() or path.is_dir()):  # A pipe or a device.
            path.write_bytes(b"".join(pieces))
        else:
            _replace(path.resolve(), pieces, packed=path.suffix.lower() == ".gz")
    except PerpendError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise PerpendError(Text("file.unwritable", reason=reason)) from None


def _replace(target: Path, pieces: Iterable[bytes], packed: bool) -> None:
    """Write a draft beside the target, and move it into the target's place once it is complete."""
    draft = target.with_name(f".perpend-{os.urandom(6).hex()}")
    try:
        with draft.open("xb") as file:
            if packed:  # Without a name and a time, the same content gives the same bytes.
                with gzip.GzipFile("", "wb", 6, file, mtime=0) as stream:
                    stream.writelines(pieces)
            else:
                file.writelines(pieces)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
