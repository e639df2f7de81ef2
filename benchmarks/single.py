"""One question by name, with the graph loaded."""

import time
from pathlib import Path

import perpend as pp
from benchmarks.measure import (
    Question,
    duration,
    heading,
    in_turn,
    questions,
    random_dag,
    require_agreement,
    row,
    verdict,
)
from benchmarks.peers import PEERS, Ask

_PATIENCE = 5
"""A slow peer answers the first questions only, for this many seconds."""


def run(networks: Path) -> bool:
    heading("One question by name", "graph", "Perpend", *PEERS, "target on ciflypy")
    return all(
        [
            _compare("alarm", pp.read_graph(networks / "alarm.bif.gz"), 20_000, 2),
            _compare("munin", pp.read_graph(networks / "munin.bif.gz"), 5_000, 4),
            _compare("random, 100,000 nodes", random_dag(100_000), 200, 5),
            _compare("deep random, 100,000 nodes", random_dag(100_000, window=100), 200, 5),
        ]
    )


def _compare(name: str, g: pp.Graph, count: int, target: float) -> bool:
    asked = questions(g, count)
    times = {peer: _beside(peer, load(g), g, asked) for peer, load in PEERS.items()}
    cells = [f"{duration(theirs)} ({theirs / ours:,.1f}×)" for ours, theirs in times.values()]
    ours, theirs = times["ciflypy"]
    met = theirs / ours >= target
    row(name, duration(ours), *cells, f"{target}×, {verdict(met)}")
    return met


def _beside(peer: str, ask: Ask, g: pp.Graph, asked: list[Question]) -> tuple[float, float]:
    """The seconds a question, ours and the peer's, on the same questions."""
    answers, start = [], time.perf_counter()
    for x, y, z in asked:
        answers.append(ask(x, y, z))
        if peer != "ciflypy" and time.perf_counter() - start > _PATIENCE:
            break
    spent = time.perf_counter() - start
    asked, separated = asked[: len(answers)], pp.separated
    require_agreement(peer, [separated(g, *question) for question in asked], answers)
    ours, theirs = in_turn(
        lambda: [separated(g, x, y, z) for x, y, z in asked],
        lambda: [ask(x, y, z) for x, y, z in asked],
        repeats=21 if spent < 1 else 3 if peer == "ciflypy" else 1,
    )
    return ours / len(asked), theirs / len(asked)
