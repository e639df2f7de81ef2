"""Machine code on disk. Whatever is wrong with the cache, the worst result is a recompilation.

This takes the place of numba's cache, which notices only changes to the file that a kernel is in,
trusts what it reads, and keeps an index that two processes may overwrite for each other. The
folder is still numba's choice: `NUMBA_CACHE_DIR`, `__pycache__`, or the user's cache folder.

There is one file for each kernel, set of argument types, processor and version of Python. It starts
with a checksum of the kernel's fingerprint and of the rest of the file, so one comparison finds
both a stale file and a damaged one. Either is then overwritten.
"""

import hashlib
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core import config, serialize
from numba.core.caching import CompileResultCacheImpl

from perpend import _jit
from perpend._jit._fingerprint import fingerprint

_CHECKSUM_BYTES = hashlib.sha256().digest_size


class DiskCache:
    """The cache of one function, with the methods that numba calls around a compilation."""

    def __init__(self, source: Callable[..., Any]) -> None:
        self._source = source
        self.cache_path: str | None = None
        with suppress(RuntimeError, OSError):  # No folder can be written to.
            self._serializer = CompileResultCacheImpl(source)
            self.cache_path = self._serializer.locator.get_cache_path()

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The compiled function, or None if it must be compiled."""
        context.refresh()
        try:
            content = self._file(signature, context.codegen()).read_bytes()
        except OSError:
            content = b""
        checksum, payload = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum == self._checksum(signature, payload):
            return self._serializer.rebuild(context, pickle.loads(payload))
        _announce_compiling()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Keep the compiled function, unless the disk is full or cannot be written to."""
        if self.cache_path is None or not self._serializer.check_cachable(compiled):
            return
        payload = serialize.dumps(self._serializer.reduce(compiled))
        content = self._checksum(signature, payload) + payload
        with suppress(OSError):
            _write_atomically(self._file(signature, compiled.codegen), content)

    def _file(self, signature: Any, generator: Any) -> Path:
        if self.cache_path is None:
            raise FileNotFoundError
        target = (generator.magic_tuple(), sys.implementation.cache_tag, config.BOUNDSCHECK)
        variant = hashlib.sha256(f"{signature} {target}".encode()).hexdigest()[:16]
        module = self._source.__module__.rpartition(".")[2]
        return Path(self.cache_path, f"{module}.{self._source.__name__}-{variant}.nbc")

    def _checksum(self, signature: Any, payload: bytes) -> bytes:
        argument_types = getattr(signature, "args", signature)  # A kernel's is a plain tuple.
        return hashlib.sha256(fingerprint(self._source, argument_types) + payload).digest()


def _write_atomically(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f"{uuid.uuid4().hex}.tmp")
    try:
        partial.write_bytes(content)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


@cache  # Once in a process.
def _announce_compiling() -> None:
    with suppress(AttributeError, OSError, ValueError):  # Standard error may be absent, or closed.
        if sys.stderr.isatty():
            print(_jit.notice, file=sys.stderr, flush=True)
