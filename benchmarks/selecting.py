"""The speed and growth of `select`, and the time to compile."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import perpend as pp
from benchmarks.measure import ROOT, duration, heading, peak_bytes, row, seconds, verdict
from benchmarks.suite import bnlearn_on, drawn, has_bnlearn, saved

_MOST_BYTES, _MOST_COMPILING = 2 * 10**9, 30
_GROWTH = {
    "100,000 to 1,000,000 rows of 40 columns": ((100_000, 40), (1_000_000, 40), 12),
    "100 to 1,000 columns of 10,000 rows": ((10_000, 100), (10_000, 1000), 20),
    "2,000 to 20,000 columns of 200 rows": ((200, 2_000), (200, 20_000), 15),
}
_FIRST, _AFTERWARDS = 15, 2.5
_KINDS = "categories", "numbers"


def run(networks: Path) -> bool:
    met = [not has_bnlearn() or _beside_boot(networks), _growth(), _compiling()]
    return all([*met, _whole_process(networks.parent / "tables" / "processed.cleveland.data")])


def _beside_boot(networks: Path) -> bool:
    frame = drawn(networks, "alarm", 5000, 0)
    table = pp.table(frame)
    pp.select(table, "HR", 2)
    ours = [seconds(partial(pp.select, table, node, n_jobs=1), 1) for node in table.columns]
    with saved(frame) as file, bnlearn_on(file) as ask:
        theirs, _ = ask("boot")
    heading("100 resamples of alarm, one thread", "target", "Perpend", "boot.strength", "speed")
    for label, spent in (("mean of all", statistics.mean(ours)), ("slowest", max(ours))):
        row(
            label,
            duration(spent),
            duration(theirs),
            f"{theirs / spent:.0f}× (10×, {verdict(theirs >= 10 * spent)})",
        )
    return theirs >= 10 * statistics.mean(ours)


def _table(kind: str, rows: int, columns: int) -> dict[str, np.ndarray]:
    """Each column has two parents among the ten before it. Sizes share their first columns."""
    rng, values = np.random.default_rng(0), []
    for place in range(columns):
        parents = np.random.default_rng(place).permutation(range(max(0, place - 10), place))[:2]
        total = rng.normal(size=rows) + sum(0.6 * values[parent] for parent in parents)
        coded = (np.digitize(total, [-0.5, 0.5]) - 1).astype(np.int8)
        values.append(coded if kind == "categories" else total / total.std())
    return {f"x{place}": column for place, column in enumerate(values)}


def _growth() -> bool:
    heading(
        "Growth of select, from a frame on one thread",
        "data",
        "small",
        "large",
        "growth",
        "peak memory",
    )
    met = []
    for kind in _KINDS:
        for what, (*sizes, most) in _GROWTH.items():
            commands = (
                [sys.executable, "-m", "benchmarks.selecting", kind, *map(str, size)]
                for size in sizes
            )
            (small, _), (large, peak) = (
                json.loads(subprocess.check_output(c, cwd=ROOT)) for c in commands
            )
            met += [large / small <= most, peak <= _MOST_BYTES]
            growth = f"{large / small:.1f}× ({most}×, {verdict(met[-2])})"
            row(
                f"{kind}, {what}",
                duration(small),
                duration(large),
                growth,
                f"{peak / 1e6:.0f} MB, {verdict(met[-1])}",
            )
    return all(met)


def _compiling() -> bool:
    heading("First use on a new installation", "command", "compiling", f"{_MOST_COMPILING} s")
    frame = pd.DataFrame(_table("categories", 2000, 8))
    met = []
    for kind, values in (("categories", frame), ("mixed", frame.assign(x0=frame.x0 * 0.5))):
        with saved(values) as file:
            for words in (
                ["learn", file],
                ["select", file, "-t", "x5"],
                ["test", "x1; x2; x3 -> x4", file],
            ):
                with tempfile.TemporaryDirectory() as cache:
                    command = [sys.executable, "-m", "perpend", *words]
                    environment = os.environ | {"NUMBA_CACHE_DIR": cache}
                    call = partial(subprocess.check_output, command, env=environment)
                    spent = seconds(call, 1) - seconds(call, 1)
                met.append(spent <= _MOST_COMPILING)
                row(f"{words[0]}, {kind}", duration(max(spent, 0)), verdict(met[-1]))
    return all(met)


def _whole_process(file: Path) -> bool:
    heading("perpend select on the Cleveland table, whole process", "run", "time", "target")
    command = [sys.executable, "-m", "perpend", "select", file, "--target", "Target", "--jobs", "1"]
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache, "OPENBLAS_NUM_THREADS": "1"}
        call = partial(subprocess.check_output, command, env=environment)
        first, later = seconds(call, 1), seconds(call, 5)
    row("first ever", duration(first), f"{_FIRST} s, {verdict(first <= _FIRST)}")
    row("afterwards", duration(later), f"{_AFTERWARDS} s, {verdict(later <= _AFTERWARDS)}")
    return first <= _FIRST and later <= _AFTERWARDS


def _measure(kind: str, rows: int, columns: int) -> tuple[float, int]:
    pp.select(_table(kind, 1000, 30), "x20", 2)
    frame = pd.DataFrame(_table(kind, rows, columns), copy=False)
    with threadpool_limits(1):
        return seconds(lambda: pp.select(frame, "x20", n_jobs=1), 3), peak_bytes()


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1], *map(int, sys.argv[2:]))))
