"""Inference on ever larger models, and the compiling that a new installation waits for."""

import math
import os
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import perpend as pp
from benchmarks.measure import duration, heading, in_turn, row, seconds, verdict
from benchmarks.scale import MOST_GROWTH
from perpend.models import with_graph

_SMALL, _LARGE = 10_000, 100_000
_MOST_COMPILING = 15


def run(networks: Path) -> bool:
    columns = "10,000 nodes", "100,000 nodes", "peak memory", f"at most {MOST_GROWTH}×"
    heading("Growth of inference", "work", *columns)
    return all(
        [_grow("loopy on a grid", _grid), _grow("exact on a chain", _chain), _compile(networks)]
    )


def _grid(nodes: int) -> Callable[[], object]:
    side = round(math.sqrt(nodes))
    model = pp.example_model(f"grid-{side}x{side}")
    rows = pp.sample(pp.BayesianNetwork({"pixel": 0.5}), side * side)["pixel"]
    given = {
        v: [0.8, 0.2] if s == "0" else [0.2, 0.8] for v, s in zip(model.nodes, rows, strict=True)
    }
    return lambda: pp.infer(model, given, "loopy")


def _chain(nodes: int) -> Callable[[], object]:
    """Half the nodes are observed, and the tree is built each time."""
    model = pp.example_model(f"hmm-{nodes // 2}")
    given = {node: column[0] for node, column in pp.sample(model, 1).items() if node[0] == "x"}
    return lambda: pp.infer(with_graph(model, model.graph), given)


def _grow(work: str, job_for: Callable[[int], Callable[[], object]]) -> bool:
    small, large = job_for(_SMALL), job_for(_LARGE)
    peaks = []
    for job in (small, large):
        job()
        tracemalloc.start()
        job()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    before, after = in_turn(small, large, 5)
    met = max(after / before, peaks[1] / peaks[0]) <= MOST_GROWTH
    memory = f"{peaks[1] / 1e6:.0f} MB ({peaks[1] / peaks[0]:.1f}×)"
    row(work, duration(before), f"{duration(after)} ({after / before:.1f}×)", memory, verdict(met))
    return met


def _compile(networks: Path) -> bool:
    """A run with an empty cache of kernels, less a second run."""
    munin = networks / "munin2.bif.gz"
    row_drawn = pp.sample(pp.read_model(munin), 1)
    x, y, *leaves = [v for v in row_drawn if v.endswith(("_AMP_EW", "_MUPAMP", "_FORCE"))][:7]
    infer = ["infer", munin, "--given", ",".join(f"{v}={row_drawn[v][0]}" for v in leaves)]
    commands = {
        "`infer` on munin2": infer,
        "`infer --method loopy` on munin2": [*infer, "--method", "loopy"],
        "`infer --method gibbs` on munin2": [*infer, "--method", "gibbs", "--sweeps", "100"],
        "`verify` on munin2": ["verify", munin, x, y, "--given", ",".join(leaves)],
        "`verify --against` on munin2": ["verify", munin, "--against", munin],
        "`sample` on munin2": ["sample", *infer[1:], "-n", "1000"],
    }
    heading(
        "Compiling on first use",
        "command",
        "first run",
        "compiling",
        f"at most {_MOST_COMPILING} s",
    )
    results = []
    for name, words in commands.items():
        with tempfile.TemporaryDirectory() as cache:
            command = [sys.executable, "-m", "perpend", *map(str, words)]
            settings = os.environ | {"NUMBA_CACHE_DIR": cache}
            job = partial(subprocess.run, command, env=settings, check=True, capture_output=True)
            first, second = seconds(job, 1), seconds(job, 1)
        results.append(first - second <= _MOST_COMPILING)
        row(name, duration(first), f"{max(first - second, 0):.1f} s", verdict(results[-1]))
    return all(results)
