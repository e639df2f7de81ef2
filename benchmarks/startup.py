"""The whole `perpend check` process, from a new installation, beside `import numpy`."""

import statistics
import subprocess
import tempfile
import venv
from functools import partial
from pathlib import Path

from benchmarks.measure import ROOT, duration, heading, row, seconds, verdict

_TARGET = 3
_RUNS = 21


def run(networks: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        builder = venv.EnvBuilder(with_pip=True)
        builder.create(folder)
        scripts = Path(builder.ensure_directories(folder).bin_path)

        def timed(program: str, *arguments: object) -> float:
            command = [scripts / program, *map(str, arguments)]
            return seconds(partial(subprocess.run, command, check=True, capture_output=True), 1)

        timed("python", "-m", "pip", "install", ROOT)
        question = "check", networks / "alarm.bif.gz", "HR ⊥ BP | CO, TPR"
        first = timed("perpend", *question)
        pairs = [
            (timed("perpend", *question), timed("python", "-c", "import numpy"))
            for _ in range(_RUNS)
        ]
    later, numpy = map(statistics.median, zip(*pairs, strict=True))

    heading("`perpend check` on alarm", "run", "whole process", "`import numpy`", "ratio", "target")
    for name, spent in (("first after installing", first), ("later", later)):
        target = f"at most {_TARGET}×, {verdict(spent <= _TARGET * numpy)}"
        row(name, duration(spent), duration(numpy), f"{spent / numpy:.2f}×", target)
    return max(first, later) <= _TARGET * numpy
