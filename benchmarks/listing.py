"""A list of 2^30 adjustment sets, and one minimal separator on ever larger graphs."""

import time
import tracemalloc
from collections import deque
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import perpend as pp
from benchmarks.measure import duration, heading, in_turn, row, seconds, verdict
from benchmarks.scale import LARGE, MOST_GROWTH, SHAPES, SMALL

_COUNTS = 1_000, 100_000
_AT_ONCE = 0.01
_FLAT = 1.5


def run(networks: Path) -> bool:
    return all([_lazy(), _linear()])


def _lazy() -> bool:
    g = pp.graph("t -> o\n" + "\n".join(f"t <- c{i} -> m{i} -> o" for i in range(30)))

    def take(count: int) -> None:
        deque(islice(pp.adjustment_sets(g, "t", "o"), count), maxlen=0)

    def peak(count: int) -> int:
        tracemalloc.start()
        take(count)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    for _ in range(20):  # Loading the kernels is not timed.
        take(1)
    first, start = seconds(lambda: take(1)), time.perf_counter()
    take(_COUNTS[-1])
    each = (time.perf_counter() - start) / _COUNTS[-1]
    few, many = map(peak, _COUNTS)
    met = first <= _AT_ONCE and many <= _FLAT * few
    peaks = (f"peak over {count:,}" for count in _COUNTS)
    heading(
        "2^30 minimal adjustment sets", "the first", "each further", *peaks, "at once, and flat"
    )
    row(
        duration(first), duration(each), f"{few / 1e3:.0f} kB", f"{many / 1e3:.0f} kB", verdict(met)
    )
    return met


def _linear() -> bool:
    columns = "100,000 nodes", "1,000,000 nodes", "growth", f"at most {MOST_GROWTH}×"
    heading("One minimal separator", "shape", *columns)
    results = []
    for shape in SHAPES:
        small, large = (_question(shape, n) for n in (SMALL, LARGE))
        before, after = in_turn(lambda s=small: [s() for _ in range(LARGE // SMALL)], large, 9)
        growth = after / before * (LARGE // SMALL)
        results.append(growth <= MOST_GROWTH)
        times = duration(after / growth), duration(after)
        row(shape, *times, f"{growth:.1f}×", verdict(results[-1]))
    return all(results)


def _question(shape: str, n: int) -> Callable[[], frozenset[str]]:
    """Two new nodes at the ends of the shape, and a third below all of it that the set must hold.

    So every node is an ancestor of the question, and the search has to cross them.
    """
    edges = [(f"n{a}", f"n{b}") for a, b in SHAPES[shape][0](n)]
    sinks = {b for _, b in edges} - {a for a, _ in edges}
    edges += [("n0", "x"), (f"n{n - 2}", "y"), *((sink, "all") for sink in sorted(sinks))]
    g = pp.graph(edges)

    def ask() -> frozenset[str]:
        return next(pp.minimal_separators(g, "x", "y", must="all"))

    if ask() != {"n0", "all"}:
        raise SystemExit(f"{shape}: the separator should be n0")
    return ask
