"""The choice of `select`'s defaults, on other seeds than are reported, with fewer resamples."""

import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

import perpend as pp
from benchmarks.blankets import f1
from benchmarks.measure import heading, row
from benchmarks.suite import NETWORKS, TUNING_SEEDS, drawn, model_of

_RESAMPLES, _NODES = 11, 30
_TRIED = [
    ("subsample", 0.8),
    ("subsample", 1),
    ("subsample", 1.3),
    ("bootstrap", 0.8),
    ("bootstrap", 1),
]


def run(networks: Path) -> bool:
    heading("Mean F1 of the blankets on the tuning seeds, 5,000 rows", "method", "penalty", "F1")
    with ProcessPoolExecutor() as pool:
        runs = list(pool.map(partial(_one_table, networks), product(NETWORKS, TUNING_SEEDS)))
    for tried, scores in zip(_TRIED, zip(*runs, strict=True), strict=True):
        row(*tried, f"{statistics.fmean(scores):.3f}")
    return True


def _one_table(networks: Path, job: tuple[str, int]) -> list[float]:
    name, seed = job
    table, model = pp.table(drawn(networks, name, 5000, seed)), model_of(networks, name)
    choose = partial(pp.select, table, resamples=_RESAMPLES, n_jobs=1)
    return [
        statistics.fmean(
            f1(choose(node, method=method, penalty=penalty).features, pp.blanket(model, node))
            for node in table.columns[:_NODES]
        )
        for method, penalty in _TRIED
    ]
