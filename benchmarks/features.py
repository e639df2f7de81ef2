"""`select` beside Boruta on the synthetic suite: the blanket's F1, and LightGBM's R² on it."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import perpend as pp
from benchmarks.blankets import f1
from benchmarks.boosting import boruta, score, selected
from benchmarks.measure import duration, heading, row, verdict
from benchmarks.synthetic import FAMILIES, synthetic

_ROWS, _SEED = 2_000, 0
_TARGETS = {100: 12, 1_000: 4}
"""In each family. Boruta takes about a minute for one target of the wide tables."""
_MARGIN, _LEAST_FAMILY, _LEAST_GAIN = 0.15, 0.8, 0.9
_F1, _R2, _TIME = ("Perpend", "Boruta"), ("Perpend", "Boruta", "all", "true blanket"), 2


def run(networks: Path) -> bool:
    met = [_one_width(columns) for columns in _TARGETS]
    return all(met)


def _one_width(columns: int) -> bool:
    heads = *(f"F1: {way}" for way in _F1), *(f"R²: {way}" for way in _R2), "time", "Boruta's"
    heading(f"{_TARGETS[columns]} targets a family, {columns:,} columns", "family", *heads)
    found = []
    with ProcessPoolExecutor() as pool:
        runs = pool.map(partial(_one_family, columns), FAMILIES)
        for family, means in zip(FAMILIES, runs, strict=True):
            found.append(means)
            _row(family, means)
    means = np.mean(found, axis=0)
    _row("mean", means)
    ours, theirs, ours_r2, _, all_r2, true_r2 = means[:-_TIME]
    checks = {
        "F1 over Boruta": (ours - theirs, _MARGIN),
        "F1 of the worst family": (min(each[0] for each in found), _LEAST_FAMILY),
    }
    if columns == max(_TARGETS):
        gain = (ours_r2 - all_r2) / (true_r2 - all_r2)
        checks["Share of the true blanket's gain in R²"] = gain, _LEAST_GAIN
    print()
    for name, (value, least) in checks.items():
        print(f"{name}: {value:.3f} ({least}, {verdict(value >= least)})")
    return all(value >= least for value, least in checks.values())


def _row(name: str, means: np.ndarray) -> None:
    row(name, *(f"{each:.3f}" for each in means[:-_TIME]), *map(duration, means[-_TIME:]))


def _one_family(columns: int, family: str) -> np.ndarray:
    """R² is on as many new rows, and of the numeric targets only."""
    data, found = synthetic(family, columns, 2 * _ROWS, _SEED), []
    train, test = data.frame[:_ROWS], data.frame[_ROWS:]
    with threadpool_limits(1):
        selected(train.iloc[:100, :10], "x0")
        for target in data.targets(_TARGETS[columns]):
            true, chosen, times = pp.blanket(data.graph, target), [], []
            for way in (selected, boruta):
                start = time.perf_counter()
                chosen.append(way(train, target))
                times.append(time.perf_counter() - start)
            sets = *chosen, list(train.columns.drop(target)), list(true)
            numeric = train[target].dtype == float
            scores = [score(train, test, target, names) if numeric else np.nan for names in sets]
            found.append([*(f1(names, true) for names in chosen), *scores, *times])
    return np.nanmean(found, axis=0)
