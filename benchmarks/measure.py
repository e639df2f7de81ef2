"""Timing, seeded inputs, and the tables that the benchmarks print."""

import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import perpend as pp

ROOT = Path(__file__).resolve().parent.parent
MOST_GIVEN = 5

Question = tuple[str, str, list[str]]


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median of the runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def in_turn(
    ours: Callable[[], object], theirs: Callable[[], object], repeats: int
) -> tuple[float, float]:
    """The medians of runs that alternate, so that a slow spell of the machine falls on both."""
    pairs = [(seconds(ours, 1), seconds(theirs, 1)) for _ in range(repeats)]
    our_times, their_times = zip(*pairs, strict=True)
    return statistics.median(our_times), statistics.median(their_times)


def peak_bytes() -> int:
    # On Linux, ru_maxrss starts from the peak of the process that launched this one.
    if sys.platform == "linux":
        return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def questions(g: pp.Graph, count: int, seed: int = 0) -> list[Question]:
    """Distinct nodes, drawn uniformly: X, Y, and 0 to 5 given."""
    rng = random.Random(seed)
    drawn = (rng.sample(g.nodes, 2 + rng.randint(0, MOST_GIVEN)) for _ in range(count))
    return [(x, y, given) for x, y, *given in drawn]


def random_edges(nodes: int, window: int | None = None, seed: int = 0) -> list[tuple[int, int]]:
    """Each node draws three parents from all earlier nodes, or from the last `window` of them."""
    rng = random.Random(seed)
    return [
        (parent, child)
        for child in range(1, nodes)
        for parent in rng.sample(range(max(0, child - (window or child)), child), min(3, child))
    ]


def random_dag(nodes: int, window: int | None = None) -> pp.Graph:
    """The nodes are listed in shuffled order, so that their numbers tell nothing."""
    names = [f"n{node}" for node in range(nodes)]
    listed = random.Random(1).sample(names, nodes)
    edges = (f"{names[a]} -> {names[b]}" for a, b in random_edges(nodes, window))
    return pp.graph("\n".join([*listed, *edges]))


def require_agreement(peer: str, ours: Sequence[bool], theirs: Sequence[bool]) -> None:
    if list(ours[: len(theirs)]) != list(theirs):
        raise SystemExit(f"{peer} and Perpend disagree")


def duration(value: float) -> str:
    unit, name = next(
        ((u, n) for u, n in ((1, "s"), (1e-3, "ms"), (1e-6, "µs")) if value >= u), (1e-9, "ns")
    )
    return f"{value / unit:.3g} {name}"


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
