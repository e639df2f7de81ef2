"""How often the default test rejects a statement that is true."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit
from threadpoolctl import threadpool_limits

import perpend as pp
from benchmarks.measure import heading, row, verdict

ROWS = 1_000
MOST_REJECTED = 0.08
_RUNS = 1_000

Rng = np.random.Generator
Columns = dict[str, np.ndarray]
Draw = Callable[[Rng], Columns]
"""Gives columns whose names start with x, y or z, for the three parts of a statement."""


def coin(rng: Rng, log_odds: np.ndarray) -> np.ndarray:
    return (rng.random(log_odds.shape) < expit(log_odds)).astype(int)


def named(x: np.ndarray, y: np.ndarray, z: np.ndarray | list[np.ndarray]) -> Columns:
    return {"x": x, "y": y} | {f"z{k}": column for k, column in enumerate(z)}


def _twins(given: int, child: Callable[[np.ndarray, np.ndarray, Rng], np.ndarray]) -> Draw:
    """X and Y are the same function of the normal columns z, each with its own normal noise e.
    Whatever a test fails to fit is then shared in full."""

    def draw(rng: Rng) -> Columns:
        z = rng.normal(size=(given, ROWS))
        return named(*(child(z, rng.normal(size=ROWS), rng) for _ in "xy"), z)

    return draw


def _wild_cell(rng: Rng) -> Columns:
    z, x, y = rng.normal(size=(3, ROWS))
    return named(z + x, z + y, [np.append(-999, z[1:])])


def _wild_rows(rng: Rng) -> Columns:
    z, x, y = rng.normal(size=(3, ROWS))
    x, y = np.where(rng.random((2, ROWS)) < 0.02, 50, 1) * [z + x, z + y]
    return named(x, y, [z])


def _skewed_cause(rng: Rng) -> Columns:
    z = rng.lognormal(sigma=1.5, size=ROWS)
    return named(*(np.sqrt(z) + rng.normal(size=(2, ROWS))), [z])


def _slopes_by_state(rng: Rng) -> Columns:
    state, z = rng.integers(4, size=ROWS), rng.normal(size=ROWS)
    return named(*((state - 1.5) * z + state + rng.normal(size=(2, ROWS))), [state, z])


def _number_and_category(rng: Rng) -> Columns:
    state, z = rng.integers(3, size=ROWS), rng.normal(size=ROWS)
    cause = np.sin(2 * z) + state * z**2 / 2
    x, y = cause + rng.normal(size=(2, ROWS))
    return named(np.exp(x / 2), np.digitize(y, [0, 1, 2]), [state, z])


def _in_groups(rng: Rng) -> Columns:
    group, z = np.arange(ROWS) // 10, rng.normal(size=ROWS)
    shifts = rng.normal(size=(2, ROWS // 10))[:, group]
    return named(*(z**2 + shifts + rng.normal(size=(2, ROWS))), [z]) | {"group": group}


def _categories(rows: int, states: int, given: int, evenness: float) -> Draw:
    def draw(rng: Rng) -> Columns:
        z = rng.integers(3, size=(given, rows))
        stratum = 3 ** np.arange(given) @ z
        chances = rng.dirichlet([evenness] * states, (2, 3**given)).cumsum(axis=2)[:, stratum]
        return named(*(rng.random((2, rows, 1)) > chances).sum(axis=2), z)

    return draw


def _linear(rows: int, x: str, y: str, z: str) -> Draw:
    """A letter for each column: c for a category, n for a number."""

    def draw(rng: Rng) -> Columns:
        table = {
            f"z{k}": rng.integers(3, size=rows) if kind == "c" else rng.normal(size=rows)
            for k, kind in enumerate(z)
        }
        cause = sum(table.values()) - z.count("c")
        for side, kinds in (("x", x), ("y", y)):
            for k, kind in enumerate(kinds):
                number = cause + rng.normal(size=rows)
                table[f"{side}{k}"] = coin(rng, cause) if kind == "c" else number
        return table

    return draw


def _rare_and_skewed(rng: Rng) -> Columns:
    return {"x": np.char.mod("s%d", rng.zipf(1.7, 500).clip(max=30)), "y": rng.lognormal(size=500)}


NULLS = {
    "linear, given three": _twins(3, lambda z, e, rng: z.sum(axis=0) + e),
    "curve: z² + e": _twins(1, lambda z, e, rng: z[0] ** 2 + e),
    "curve: tanh(2z) + e": _twins(1, lambda z, e, rng: np.tanh(2 * z[0]) + e),
    "curve: sin(3z) + e/2": _twins(1, lambda z, e, rng: np.sin(3 * z[0]) + e / 2),
    "curve: a step": _twins(1, lambda z, e, rng: 2 * (z[0] > 0.3) + e),
    "curves of five columns": _twins(5, lambda z, e, rng: np.abs(z).sum(axis=0) + e),
    "interaction: z₀z₁ + e": _twins(2, lambda z, e, rng: z[0] * z[1] + e),
    "interaction: max(z₀, z₁, z₂) + e/2": _twins(3, lambda z, e, rng: z.max(axis=0) + e / 2),
    "interaction: sin(z₀ + z₁ + z₂) + e": _twins(3, lambda z, e, rng: np.sin(z.sum(axis=0)) + e),
    "variance: exp(z/2)·e": _twins(1, lambda z, e, rng: np.exp(z[0] / 2) * e),
    "variance: z₀ + z₁·e": _twins(2, lambda z, e, rng: z[0] + z[1] * e),
    "skew: exp(z + e)": _twins(1, lambda z, e, rng: np.exp(z[0] + e)),
    "skew: a lognormal cause": _skewed_cause,
    "skew: mostly zeros": _twins(2, lambda z, e, rng: (z[0] + z[1] + e - 1).clip(0)),
    "counts: Poisson(exp(1 + 0.7z))": _twins(
        1, lambda z, e, rng: rng.poisson(np.exp(1 + 0.7 * z[0]))
    ),
    "counts: overdispersed, given two": _twins(
        2, lambda z, e, rng: rng.poisson(np.exp((z[0] + z[1] + e) / 2))
    ),
    "outliers: one z is −999": _wild_cell,
    "outliers: 2% of cells 50 times too large": _wild_rows,
    "outliers: Cauchy noise": _twins(1, lambda z, e, rng: z[0] + rng.standard_cauchy(ROWS)),
    "mixed: coins given z²": _twins(1, lambda z, e, rng: coin(rng, 2 * z[0] ** 2 - 2)),
    "mixed: rare coins given three": _twins(3, lambda z, e, rng: coin(rng, z.sum(axis=0) - 4)),
    "mixed: a slope for each state": _slopes_by_state,
    "mixed: a number and a category, given both": _number_and_category,
    "mixed: sets given both kinds": _linear(ROWS, "cn", "cn", "cn"),
    "100 groups of 10 rows": _in_groups,
    "categories: 3 × 3 given one": _categories(ROWS, 3, 1, 10),
    "categories: 4 × 4 with rare states given four": _categories(ROWS, 4, 4, 0.5),
}
SMALL_NULLS = {
    "3 × 3 given three, 300 rows": _categories(300, 3, 3, 3),
    "4 × 4 with rare states given two, 500 rows": _categories(500, 4, 2, 0.5),
    "numbers given two, 12 rows": _linear(12, "n", "n", "nn"),
    "sets of three numbers given two, 20 rows": _linear(20, "nnn", "nnn", "nn"),
    "number and category given both kinds, 60 rows": _linear(60, "n", "c", "cn"),
    "numbers given three categories, 150 rows": _linear(150, "n", "n", "ccc"),
    "categories given two numbers, 100 rows": _linear(100, "c", "c", "nn"),
    "a skewed number and 30 mostly rare states, 500 rows": _rare_and_skewed,
    "mixed sets given both kinds, 400 rows": _linear(400, "cn", "cn", "cn"),
}


def tested(columns: Columns, **options: object) -> pp.IndependenceTest:
    frame = pd.DataFrame(columns)
    table = pp.table(frame, groups="group") if "group" in columns else frame
    sides = ([name for name in columns if name[0] == side] for side in "xyz")
    return pp.ci_test(table, *sides, **options)


def rejections(draw: Draw, runs: int, seed: int = 0) -> tuple[float, float, str]:
    """The shares at the levels 0.05 and 0.01, and the test that was chosen most often."""
    rng = np.random.default_rng(seed)
    found = [tested(draw(rng), seed=run) for run in range(runs)]
    p_values = np.array([test.p_value for test in found if test.p_value is not None])
    ((method, _),) = Counter(test.method for test in found).most_common(1)
    return (p_values <= 0.05).mean(), (p_values <= 0.01).mean(), method


def run(networks: Path) -> bool:
    met = []
    for size, nulls in ((f"{ROWS:,} rows", NULLS), ("small samples", SMALL_NULLS)):
        title = f"Rejections of a true statement in {_RUNS:,} runs, {size}"
        heading(title, "data", "test", "at 5%", "at 1%", f"at most {MOST_REJECTED:.0%} at 5%")
        for name, draw in nulls.items():
            with threadpool_limits(1):
                loose, strict, method = rejections(draw, _RUNS)
            met.append(loose <= MOST_REJECTED)
            row(name, method, f"{loose:.1%}", f"{strict:.1%}", verdict(met[-1]))
    return all(met)
