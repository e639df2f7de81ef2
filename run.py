"""Run Perpend from a checkout, with nothing installed but Python.

    python run.py check asia tub smoke --given dysp    any perpend command
    python run.py --test [pytest arguments]            the tests, in parallel
    python run.py --docs                               build the manual as a site, in site/
    python run.py --reference                          write docs/python.md from the docstrings
    python run.py --install [EXTRA ...]                install ahead of time, such as "all"

The first use makes a virtual environment in .venv, and installs Perpend there without its extras.
When a command comes to need an extra, it calls this script to install that, and then carries on.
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
STAMP = HOME / "perpend.stamp"
"""A checksum of the project as it was installed, and then the names of the installed extras."""

TASKS = {
    "--test": ("test", ["-m", "pytest", "-n", "auto", "--maxprocesses=8", "--dist=worksteal"]),
    "--docs": ("docs", ["-m", "mkdocs", "build"]),
    "--reference": ("test", ["tools/reference.py"]),
}
"""For each task, the extra that it needs and the arguments of Python that do it."""


def install(extras: list) -> None:
    """Install the checkout with the extras, unless that was done here for this pyproject.toml."""
    checksum = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = STAMP.read_text().split() if PYTHON.exists() and STAMP.exists() else [""]
    up_to_date, installed = stamp[0] == checksum, set(stamp[1:])
    missing = sorted(set(extras) - installed)
    if up_to_date and not missing:
        return
    what = f"Perpend[{','.join(missing)}]" if missing else "Perpend"
    print(f"Installing {what} into {HOME}. This is done once.", file=sys.stderr, flush=True)
    if not up_to_date and Path(sys.prefix) != HOME:
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    wanted = sorted(installed.union(extras))
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # An older wheel is better than a newer release that needs a compiler.
    pip += ["--prefer-binary", "--editable", f".[{','.join(wanted)}]" if wanted else "."]
    # Standard input and output belong to the command, which may be halfway through them.
    subprocess.run(pip, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)
    STAMP.write_text(" ".join([checksum, *wanted]))


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is run by whatever Python is at hand)
        sys.exit(f"Perpend needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    task = arguments[0] if arguments else None
    try:
        if task == "--install":
            install(arguments[1:])
            return 0
        install([TASKS[task][0]] if task in TASKS else [])
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The installation failed: {error}")
    except KeyboardInterrupt:
        return 130
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program started below.
    if task in TASKS:
        return subprocess.call([PYTHON, *TASKS[task][1], *arguments[1:]], cwd=ROOT)
    environment = {**os.environ, "PERPEND_INSTALLER": str(ROOT / "run.py")}
    return subprocess.call([PYTHON, "-m", "perpend", *arguments], env=environment)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
