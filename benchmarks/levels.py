"""How often each test rejects a statement that is true."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.special import expit

import perpend as pp
from benchmarks.measure import heading, row, verdict

_RUNS = 4_000
Draw = Callable[[np.random.Generator], dict[str, np.ndarray]]


def _categories(rows: int, states: int, given: int, evenness: float) -> Draw:
    def draw(rng: np.random.Generator) -> dict[str, np.ndarray]:
        z = rng.integers(3, size=(given, rows))
        stratum = 3 ** np.arange(given) @ z
        chances = rng.dirichlet([evenness] * states, (2, 3**given)).cumsum(axis=2)[:, stratum]
        x, y = (rng.random((2, rows, 1)) > chances).sum(axis=2)
        return {"x": x, "y": y} | {f"z{k}": column for k, column in enumerate(z)}

    return draw


def _numbers(rows: int, width: int) -> Draw:
    def draw(rng: np.random.Generator) -> dict[str, np.ndarray]:
        z = rng.normal(size=(2, rows))
        names = [f"{side}{k}" for side in "xy" for k in range(width)]
        return {n: z.sum(axis=0) + rng.normal(size=rows) for n in names} | {"z0": z[0], "z1": z[1]}

    return draw


def _mixed(rows: int, x: str, y: str, z: str) -> Draw:
    """A letter for each column: c for a category, n for a number."""

    def draw(rng: np.random.Generator) -> dict[str, np.ndarray]:
        table = {
            f"z{k}": rng.integers(3, size=rows) if c == "c" else rng.normal(size=rows)
            for k, c in enumerate(z)
        }
        cause = sum(table.values()) - z.count("c")
        for name, kind in [
            (f"{s}{k}", c) for s, kinds in (("x", x), ("y", y)) for k, c in enumerate(kinds)
        ]:
            coin = (rng.random(rows) < expit(cause)).astype(int)
            table[name] = coin if kind == "c" else cause + rng.normal(size=rows)
        return table

    return draw


def _rare_and_skewed(rng: np.random.Generator) -> dict[str, np.ndarray]:
    return {"x": np.char.mod("s%d", rng.zipf(1.7, 500).clip(max=30)), "y": rng.lognormal(size=500)}


NULLS = {
    "3 × 3 given one, 1,000 rows": _categories(1000, 3, 1, 10),
    "3 × 3 given three, 300 rows": _categories(300, 3, 3, 3),
    "4 × 4 with rare states given two, 500 rows": _categories(500, 4, 2, 0.5),
    "numbers given two, 12 rows": _numbers(12, 1),
    "sets of three numbers given two, 20 rows": _numbers(20, 3),
    "number and category given both kinds, 60 rows": _mixed(60, "n", "c", "cn"),
    "numbers given three categories, 150 rows": _mixed(150, "n", "n", "ccc"),
    "categories given two numbers, 100 rows": _mixed(100, "c", "c", "nn"),
    "a skewed number and 30 mostly rare states, 500 rows": _rare_and_skewed,
    "mixed sets given both kinds, 400 rows": _mixed(400, "cn", "cn", "cn"),
}


def rejections(null: str, runs: int) -> tuple[float, float, str]:
    """The shares at the levels 0.05 and 0.01, and the test that was chosen most often."""
    rng, found = np.random.default_rng(0), []
    for seed in range(runs):
        table = NULLS[null](rng)
        sides = ([name for name in table if name[0] == side] for side in "xyz")
        found.append(pp.ci_test(table, *sides, seed=seed))
    p_values = np.array([test.p_value for test in found], float)
    ((method, _),) = Counter(test.method for test in found).most_common(1)
    return (p_values <= 0.05).mean(), (p_values <= 0.01).mean(), method


def run(networks: Path) -> bool:
    heading(
        f"Rejections of a true statement in {_RUNS:,} runs",
        "data",
        "test",
        "at 5%",
        "at 1%",
        "6.5% and 1.6%",
    )
    results = []
    for null in NULLS:
        loose, strict, method = rejections(null, _RUNS)
        results.append(loose <= 0.065 and strict <= 0.016)
        row(null, method, f"{loose:.1%}", f"{strict:.1%}", verdict(results[-1]))
    return all(results)
