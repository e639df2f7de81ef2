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

import perpend as pp
from benchmarks.measure import ROOT, duration, heading, peak_bytes, row, seconds, verdict
from benchmarks.suite import bnlearn_on, drawn, has_bnlearn, saved

_MOST_BYTES, _MOST_COMPILING = 2 * 10**9, 30
_GROWTH = {
    "rows": ((100_000, 40), (1_000_000, 40), 12),
    "columns": ((10_000, 100), (10_000, 1000), 20),
}
_RESAMPLES = 20
_KINDS = "categories", "numbers"


def run(networks: Path) -> bool:
    return all([not has_bnlearn() or _beside_boot(networks), _growth(), _compiling()])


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
        f"Growth of select, {_RESAMPLES} resamples",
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
                f"{kind}, ten times the {what}",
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


def _measure(kind: str, rows: int, columns: int) -> tuple[float, int]:
    pp.select(_table(kind, 1000, 30), "x20", 2)
    table = _table(kind, rows, columns)
    return seconds(lambda: pp.select(table, "x20", _RESAMPLES), 1), peak_bytes()


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1], *map(int, sys.argv[2:]))))
