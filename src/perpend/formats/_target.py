"""From text to a file, which is either written whole or left as it was."""

import gzip
import os
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from perpend.errors import PerpendError
from perpend.messages import Text


def write_file(path: Path, pieces: Iterable[str]) -> None:
    """In UTF-8, and gzipped if the name ends in .gz."""
    try:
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
                        stream.write(piece.encode(errors="backslashreplace"))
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
