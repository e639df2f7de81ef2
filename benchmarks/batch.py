"""100,000 questions at once: as integer arrays, and as lists of names."""

import os
import time
from pathlib import Path

import numpy as np

import perpend as pp
from benchmarks.measure import (
    MOST_GIVEN,
    duration,
    heading,
    in_turn,
    questions,
    require_agreement,
    row,
    seconds,
    verdict,
)
from benchmarks.peers import cifly_by_position, numbered

_COUNT = 100_000
_TARGET = 100
_TARGET_BY_NAME = 2.5
_RUNS = 50
"""Of our batch, for each of the peer's: so both are timed over a like stretch."""


def run(networks: Path) -> bool:
    columns = "Perpend", "cores busy", "ciflypy", "ratio", "ratio on one core", "target"
    heading("100,000 questions as integer arrays", "graph", *columns)
    graphs = {name: pp.read_graph(networks / f"{name}.bif.gz") for name in ("alarm", "munin")}
    met = [_as_arrays(name, g) for name, g in graphs.items()]
    columns = "separated_many", "a loop of separated", "ratio", "target"
    heading("100,000 questions as lists of names", "graph", *columns)
    met += [_by_name(name, g) for name, g in graphs.items()]
    return all(met)


def _by_name(name: str, g: pp.Graph) -> bool:
    asked, separated = questions(g, _COUNT), pp.separated
    sides = [list(side) for side in zip(*asked, strict=True)]

    def batch() -> np.ndarray:
        return pp.separated_many(g, *sides)

    def loop() -> list[bool]:
        return [separated(g, x, y, given) for x, y, given in asked]

    require_agreement("separated", batch().tolist(), loop())
    together, one_by_one = in_turn(batch, loop, 15)
    ratio = one_by_one / together
    met = ratio >= _TARGET_BY_NAME
    target = f"{_TARGET_BY_NAME}×, {verdict(met)}"
    row(name, duration(together), duration(one_by_one), f"{ratio:.1f}×", target)
    return met


def _as_arrays(name: str, g: pp.Graph) -> bool:
    index = numbered(g)[0]
    asked = [(index[x], index[y], [index[n] for n in z]) for x, y, z in questions(g, _COUNT)]
    x, y = (np.array([question[side] for question in asked]) for side in (0, 1))
    given = np.array([z + [-1] * (MOST_GIVEN - len(z)) for _, _, z in asked])

    def ours() -> np.ndarray:
        return pp.separated_many(g, x, y, given)

    ask = cifly_by_position(g)
    require_agreement("ciflypy", ours().tolist(), [ask(*question) for question in asked])
    together, theirs = in_turn(
        lambda: [ours() for _ in range(_RUNS)], lambda: [ask(*q) for q in asked], 7
    )
    together /= _RUNS
    wall, processor = time.perf_counter(), time.process_time()
    seconds(ours, 101)
    busy = (time.process_time() - processor) / (time.perf_counter() - wall)

    alone = "not measured"
    if hasattr(os, "sched_setaffinity"):
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {min(cores)})
        alone = f"{theirs / seconds(ours, 101):.0f}×"
        os.sched_setaffinity(0, cores)

    met = theirs / together >= _TARGET
    ratios = f"{theirs / together:.0f}×", alone, f"{_TARGET}×, {verdict(met)}"
    row(name, duration(together), f"{busy:.1f}", duration(theirs), *ratios)
    return met
