"""The `perpend` command: parse, call, print."""

import atexit
import gc
import sys
from collections.abc import Sequence
from typing import NoReturn

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command in `arguments`, by default those of the process, and exit."""
    if arguments is None:
        # No caller shares this process. Loading numba makes many objects and little garbage, and
        # collecting it, meanwhile and again at exit, would take a tenth of a command's time.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    try:
        from perpend.cli._main import run  # Here, so that Ctrl-C is quiet while this loads, too.

        sys.exit(run(list(sys.argv[1:] if arguments is None else arguments)))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
