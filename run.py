"""Run Perpend from a checkout, with nothing installed but Python.

    python run.py check asia tub smoke --given dysp    any perpend command
    python run.py --test [pytest arguments]            the tests

The first use makes a virtual environment in .venv and installs what the job needs there.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    """Install the checkout with an extra, unless that was done here for this pyproject.toml."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = HOME / f"perpend-{extra}.stamp"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Perpend into {HOME}. This is done once.", file=sys.stderr, flush=True)
    venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--editable", f".[{extra}]"], cwd=ROOT, stdout=sys.stderr, check=True)
    stamp.write_text(wanted)


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is run by whatever Python is at hand)
        sys.exit(f"Perpend needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["--test"]
    try:
        install("test" if testing else "all")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The installation failed: {error}")
    except KeyboardInterrupt:
        return 130
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program started below.
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "perpend", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
