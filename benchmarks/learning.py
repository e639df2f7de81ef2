"""`learn` beside bnlearn, pyAgrum and flopsearch, all on one thread."""

import statistics
import time
from pathlib import Path

import flopsearch
import numpy as np
import pyagrum
from threadpoolctl import threadpool_limits

import perpend as pp
from benchmarks.measure import duration, heading, row, seconds, verdict
from benchmarks.suite import NETWORKS, SEEDS, bnlearn_on, drawn, has_bnlearn, saved, tabu_graph

_RESTARTS = 20


def run(networks: Path) -> bool:
    with threadpool_limits(1):
        met = [_gaussian()]
        if has_bnlearn():
            met.append(_discrete(networks, 5000))
            _discrete(networks, 500)
    return all(met)


def _discrete(networks: Path, rows: int) -> bool:
    columns = (
        "Perpend",
        "bnlearn hc",
        "pyAgrum",
        "speed over it",
        "BIC over tabu: mean",
        "worst seed",
    )
    heading(f"learn on a frame of strings, {rows:,} rows", "network", *columns)
    speeds, gains = [], []
    for name in NETWORKS:
        *times, over = zip(
            *(_one_table(drawn(networks, name, rows, s)) for s in SEEDS), strict=True
        )
        ours, *theirs = map(statistics.mean, times)
        speeds.append(np.divide(theirs, ours))
        gains.append(statistics.mean(over))
        row(
            name,
            *map(duration, (ours, *theirs)),
            f"{speeds[-1][1]:.1f}×",
            f"{gains[-1]:+.0f}",
            f"{min(over):+.0f}",
        )
    over_bnlearn, speed = map(statistics.geometric_mean, zip(*speeds, strict=True))
    row(
        "geometric mean",
        "",
        f"{over_bnlearn:.1f}×",
        "",
        f"{speed:.1f}× (3×, {verdict(speed >= 3)})",
        verdict(min(gains) > -1e-6),
        "",
    )
    return speed >= 3 and min(gains) > -1e-6


def _one_table(frame) -> tuple[float, float, float, float]:
    """Perpend and pyAgrum start from the frame. bnlearn has read it beforehand."""
    frame = frame.astype(str)
    learned, table = pp.learn(frame), pp.table(frame)
    with saved(frame) as file, bnlearn_on(file) as ask:
        over = learned.score - pp.bic(tabu_graph(ask, frame), table)
        rounds = [
            (seconds(lambda: pp.learn(frame), 1), ask("hc")[0], _pyagrum(frame))
            for _ in range(3 if len(table.columns) < 100 else 1)
        ]
    return *map(statistics.median, zip(*rounds, strict=True)), over


def _pyagrum(frame) -> float:
    def learn() -> None:
        learner = pyagrum.BNLearner(frame)
        learner.useGreedyHillClimbing().useScoreBIC().useNoPrior().setNumberOfThreads(1)
        learner.learnDAG()

    return seconds(learn, 1)


def _gaussian() -> bool:
    """At the penalty 2, which flopsearch recommends."""
    columns = (
        "flopsearch's restarts",
        "effort",
        "flopsearch",
        "Perpend",
        "BIC over it: mean",
        "worst seed",
    )
    heading("learn, Gaussian, 1,000 rows", "nodes", "degree", *columns, "target")
    pp.learn(_linear(5, 2, 0))
    met = []
    for nodes, degree in ((50, 4), (50, 8), (200, 4), (200, 8)):
        for restarts, effort in ((_RESTARTS, 1), (0, 0.1)):
            runs = (_beside_flop(_linear(nodes, degree, seed), restarts, effort) for seed in SEEDS)
            theirs, ours, over = zip(*runs, strict=True)
            met.append(sum(ours) <= sum(theirs) and sum(over) > -1e-6)
            times = (duration(statistics.mean(each)) for each in (theirs, ours))
            gains = f"{statistics.mean(over):+.1f}", f"{min(over):+.1f}"
            row(nodes, degree, restarts, effort, *times, *gains, verdict(met[-1]))
    return all(met)


def _linear(nodes: int, degree: int, seed: int) -> np.ndarray:
    rng, shape = np.random.default_rng(seed), (nodes, nodes)
    weights = rng.uniform(0.25, 1, shape) * rng.choice([-1, 1], shape)
    weights *= np.triu(rng.random(shape) < degree / (nodes - 1), 1)
    noise = rng.normal(size=(1000, nodes)) * np.sqrt(rng.uniform(0.5, 2, nodes))
    values = (noise @ np.linalg.inv(np.eye(nodes) - weights))[:, rng.permutation(nodes)]
    return (values - values.mean(axis=0)) / values.std(axis=0)


def _beside_flop(values: np.ndarray, restarts: int, effort: float) -> tuple[float, float, float]:
    start = time.perf_counter()
    matrix = flopsearch.flop(values, 2.0, restarts=restarts)
    middle = time.perf_counter()
    ours = pp.learn(values, penalty=2, effort=effort).graph
    end = time.perf_counter()
    edges = [
        (f"x{a}", "->" if matrix[a, b] == 1 else "--", f"x{b}") for a, b in np.argwhere(matrix)
    ]
    theirs = next(pp.equivalent_dags(pp.graph(edges, nodes=ours.nodes)))
    return (
        middle - start,
        end - middle,
        _searched_score(ours, values) - _searched_score(theirs, values),
    )


def _searched_score(g: pp.Graph, values: np.ndarray) -> float:
    """What both tools maximise, but for a constant."""
    rows, score = len(values), 0.0
    for node in g.nodes:
        parents = values[:, [int(a[1:]) for a, _, b in g.edges if b == node]]
        own = values[:, int(node[1:])]
        residuals = own - parents @ np.linalg.lstsq(parents, own)[0]
        score -= rows / 2 * np.log(residuals @ residuals / rows) + np.log(rows) * parents.shape[1]
    return score
