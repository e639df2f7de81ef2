"""How often `select` chooses anything when the target is independent of every feature."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

import perpend as pp
from benchmarks.measure import heading, row, verdict

_RUNS, _ROWS, _SEED = 200, 500, 1000
_EMPTY = 0.97
_DRAWS = {
    "binary": lambda rng: rng.integers(2, size=_ROWS),
    "three-state": lambda rng: rng.integers(3, size=_ROWS),
    "normal": lambda rng: rng.normal(size=_ROWS),
    "lognormal": lambda rng: rng.lognormal(sigma=0.8, size=_ROWS),
    "rare binary": lambda rng: rng.permutation(_ROWS) < 0.03 * _ROWS,
    "mostly zero": lambda rng: (rng.random(_ROWS) < 0.05) * rng.exponential(size=_ROWS),
}
NOISES = [
    ("binary", 8, "binary"),
    ("three-state", 30, "three-state"),
    ("normal", 30, "normal"),
    ("binary", 200, "normal"),
    ("lognormal", 30, "rare binary"),
    ("rare binary", 30, "lognormal"),
    ("mostly zero", 20, "mostly zero"),
]


def runs_with_a_feature(
    noise: tuple[str, int, str], runs: int, resamples: int, seed: int = _SEED
) -> int:
    target, width, features = noise
    count = 0
    for rng in map(np.random.default_rng, range(seed, seed + runs)):
        table = {"y": _DRAWS[target](rng)} | {f"x{k}": _DRAWS[features](rng) for k in range(width)}
        count += bool(pp.select(table, "y", resamples, n_jobs=1).features)
    return count


def run(networks: Path) -> bool:
    heading(f"Pure noise, {_ROWS} rows, {_RUNS} runs", "target", "features", "nothing chosen")
    empty = []
    with ProcessPoolExecutor() as pool:
        for noise in NOISES:
            one = partial(runs_with_a_feature, noise, 1, 100)
            count = sum(pool.map(one, range(_SEED, _SEED + _RUNS)))
            empty.append((_RUNS - count) / _RUNS)
            said = f"{empty[-1]:.1%} ({_EMPTY:.0%}, {verdict(empty[-1] >= _EMPTY)})"
            row(noise[0], f"{noise[1]} {noise[2]}", said)
    return min(empty) >= _EMPTY
