"""How well `select` finds the true blanket of every node of seven networks, beside bnlearn."""

from collections import Counter
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice, product
from pathlib import Path

import numpy as np
import pandas as pd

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

_LEAST = 0.87
_BAGS = 11
"""Bagged tabu has a node in a blanket if most of so many bootstrap samples do."""
_PEERS = "tabu", "bagged tabu", "IAMB"


def f1(found: Collection[str], true: Collection[str]) -> float:
    return 2 * len({*found} & {*true}) / (len(found) + len(true)) if found or true else 1.0


def run(networks: Path) -> bool:
    ours = _beside_bnlearn(networks, 5000)
    row("target", f"{_LEAST}, {verdict(round(ours, 2) >= _LEAST)}")
    _beside_bnlearn(networks, 500)
    return round(ours, 2) >= _LEAST


def _beside_bnlearn(networks: Path, rows: int) -> float:
    peers = _PEERS if has_bnlearn() else ()
    heading(f"Mean F1 of the blankets, {rows:,} rows", "network", "Perpend", *peers)
    scores = []
    with ProcessPoolExecutor() as pool:
        runs = pool.map(partial(_one_table, networks, rows), product(NETWORKS, SEEDS))
        for name in NETWORKS:
            scores.append(np.concatenate(list(islice(runs, len(SEEDS)))).mean(axis=0))
            row(name, *(f"{score:.3f}" for score in scores[-1]))
    means = np.mean(scores, axis=0)
    row("mean", *(f"{mean:.3f}" for mean in means))
    return float(means[0])


def _one_table(networks: Path, rows: int, job: tuple[str, int]) -> list[list[float]]:
    name, seed = job
    frame, model = drawn(networks, name, rows, seed), model_of(networks, name)
    ways = [{node: pp.select(frame, node, n_jobs=1).features for node in frame}]
    if has_bnlearn():
        ways += _by_bnlearn(frame)
    return [[f1(way[node], pp.blanket(model, node)) for way in ways] for node in frame]


def _by_bnlearn(frame: pd.DataFrame) -> list[dict[str, Collection[str]]]:
    with saved(frame) as file, bnlearn_on(file) as ask:
        tabu, bags = tabu_graph(ask, frame), [tabu_graph(ask, frame, k) for k in range(_BAGS)]
        iamb = {node: ask("iamb", node)[1] for node in frame}
    votes = {node: Counter(v for g in bags for v in pp.blanket(g, node)) for node in frame}
    bagged = {node: [v for v, count in votes[node].items() if 2 * count > _BAGS] for node in frame}
    return [{node: pp.blanket(tabu, node) for node in frame}, bagged, iamb]
