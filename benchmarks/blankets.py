"""How well `select` finds the true blanket of every node, beside bnlearn's tabu search."""

import statistics
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice, product
from pathlib import Path

import numpy as np

import perpend as pp
from benchmarks.measure import heading, row, verdict
from benchmarks.suite import (
    NETWORKS,
    SEEDS,
    bnlearn_on,
    drawn,
    has_bnlearn,
    model_of,
    saved,
    tabu_graph,
)

_MARGIN = 0.05


def f1(found: Collection[str], true: Collection[str]) -> float:
    return 2 * len({*found} & {*true}) / (len(found) + len(true)) if found or true else 1.0


def run(networks: Path) -> bool:
    met = _beside_tabu(networks, 5000, 100)
    _beside_tabu(networks, 500, 21)
    return met


def _beside_tabu(networks: Path, rows: int, resamples: int) -> bool:
    with_peer = has_bnlearn()
    heading(
        f"Mean F1 of the blankets, {rows:,} rows, {resamples} resamples",
        "network",
        "Perpend",
        "bnlearn tabu",
    )
    scores = []
    with ProcessPoolExecutor() as pool:
        jobs = product(NETWORKS, SEEDS, range(2))
        runs = pool.map(partial(_half_of_table, networks, rows, resamples, with_peer), jobs)
        for name in NETWORKS:
            scores.append(np.concatenate(list(islice(runs, 2 * len(SEEDS)))).mean(axis=0))
            row(name, *(f"{score:.3f}" for score in scores[-1]))
    ours, theirs = map(statistics.fmean, zip(*scores, strict=True))
    met = not with_peer or ours - theirs >= _MARGIN
    row("mean", f"{ours:.3f} ({ours - theirs:+.3f}; +{_MARGIN}, {verdict(met)})", f"{theirs:.3f}")
    return met


def _half_of_table(
    networks: Path, rows: int, resamples: int, with_peer: bool, job: tuple[str, int, int]
) -> list[tuple[float, float]]:
    name, seed, half = job
    frame, model, tabu = drawn(networks, name, rows, seed), model_of(networks, name), None
    if with_peer:
        with saved(frame) as file, bnlearn_on(file) as ask:
            tabu = tabu_graph(ask, frame)
    table = pp.table(frame)
    return [
        (
            f1(pp.select(table, node, resamples, n_jobs=1).features, pp.blanket(model, node)),
            f1(pp.blanket(tabu, node), pp.blanket(model, node)) if tabu else np.nan,
        )
        for node in table.columns[half::2]
    ]
