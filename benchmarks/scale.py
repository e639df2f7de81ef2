"""Growth from 100,000 to 1,000,000 nodes: each size in a process of its own, from arrow text."""

import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import perpend as pp
from benchmarks.measure import (
    ROOT,
    duration,
    heading,
    peak_bytes,
    random_edges,
    row,
    seconds,
    verdict,
)

SMALL, LARGE = 100_000, 1_000_000
_ROUNDS = 3
MOST_GROWTH = 15
_MOST_BYTES = 10**9


def _chain(n: int) -> Iterator[tuple[int, int]]:
    return ((i, i + 1) for i in range(n - 1))


def _ladder(n: int) -> Iterator[tuple[int, int]]:
    yield from ((i, i + 1) for i in range(0, n - 1, 2))
    yield from ((i, i + 2) for i in range(n - 2))


def _zigzag(n: int) -> Iterator[tuple[int, int]]:
    return ((i, i + 1) if i % 2 == 0 else (i + 1, i) for i in range(n - 1))


def _hub(n: int) -> Iterator[tuple[int, int]]:
    """Chains of 100 nodes that all end in the last node: 10,000 parents at full size."""
    return ((i, n - 1 if i % 100 == 99 else i + 1) for i in range(n - 1))


def _random(n: int) -> Iterator[tuple[int, int]]:
    yield from random_edges(n)
    yield from ((i, n - 7 + i) for i in range(6))  # The first three nodes lack six parents.


# Each shape has its edges, Y, and the given nodes. In all but the last, the question crosses it.
SHAPES = {
    "chain": (_chain, lambda n: n - 1, lambda n: []),
    "ladder": (_ladder, lambda n: n - 1, lambda n: []),
    "zigzag of colliders": (_zigzag, lambda n: n - 2, lambda n: range(1, n - 2, 2)),
    "node with 10,000 parents": (_hub, lambda n: n - 100, lambda n: [n - 1]),
    "random, 3 edges a node": (_random, lambda n: n - 1, lambda n: range(n // 2, n - 1, 100)),
}


def run(networks: Path) -> bool:
    jobs = "build", "`separated`", "`explain`, printed", "all three"
    targets = "1 GB", "15×, built and asked", "15×, each job alone"
    heading("1,000,000 nodes (growth from 100,000)", "shape", *jobs, "peak memory", *targets)
    results = []
    for shape in SHAPES:
        rounds = [[_in_new_process(shape, n) for n in (SMALL, LARGE)] for _ in range(_ROUNDS)]
        small, large = (
            [statistics.median(job) for job in zip(*(times for times, _ in runs), strict=True)]
            for runs in zip(*rounds, strict=True)
        )
        peak = max(peak for _, (_, peak) in rounds)
        growth = [after / before for before, after in zip(small, large, strict=True)]
        cells = [f"{duration(t)} ({g:.1f}×)" for t, g in zip(large, growth, strict=True)]
        met = [peak <= _MOST_BYTES, growth[-1] <= MOST_GROWTH, max(growth) <= MOST_GROWTH]
        results += met
        row(shape, *cells, f"{peak / 1e6:.0f} MB", *map(verdict, met))
    return all(results)


def _in_new_process(shape: str, n: int) -> tuple[list[float], int]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "graph.txt")
        with file.open("w") as text:
            text.writelines(f"n{a} -> n{b}\n" for a, b in SHAPES[shape][0](n))
        command = [sys.executable, "-m", "benchmarks.scale", shape, str(n), str(file)]
        return json.loads(subprocess.check_output(command, cwd=ROOT))


def _measure(shape: str, n: int, file: Path) -> tuple[list[float], int]:
    from perpend import _jit

    _jit.ALLOWANCE = 0  # Both sizes run compiled, and loading the kernels is not timed.
    for given in ("D", "A"):
        str(pp.explain(pp.example("diamond"), "B", "C", given))
    _, y, given = SHAPES[shape]
    question = "n0", f"n{y(n)}", [f"n{node}" for node in given(n)]

    def mean(work: Callable[[], object], repeats: int) -> float:
        """Both sizes are timed for about as long, so that the machine's noise weighs alike."""
        return statistics.mean(seconds(work, 1) for _ in range(repeats * LARGE // n))

    build = mean(lambda: pp.read_graph(file), 1)
    g = pp.read_graph(file)
    if pp.separated(g, *question):
        raise SystemExit(f"{shape}: the question should be connected")
    ask = mean(lambda: pp.separated(g, *question), 9)
    explain = mean(lambda: str(pp.explain(g, *question)), 2)
    return [build, ask, explain, build + ask + explain], peak_bytes()


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))))
