"""How often a false statement is rejected, beside causal-learn's RCIT and KCI on the same rows."""

import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
from causallearn.utils.cit import CIT
from threadpoolctl import threadpool_limits

from benchmarks.levels import NULLS, ROWS, Columns, Draw, Rng, coin, named, tested
from benchmarks.measure import heading, row, verdict

_RUNS, _KCI_RUNS = 150, 15
"""KCI takes many times as long as the others, so it gets the first tables only."""
_LEVEL = 0.05
_PEERS_NULLS = (
    "curve: z² + e",
    "variance: exp(z/2)·e",
    "skew: exp(z + e)",
    "outliers: one z is −999",
)

Effect = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""Of X's own noise u, Y's own noise e, and the given columns z."""


def _confounded(given: int, cause: Callable[[np.ndarray], np.ndarray], effect: Effect) -> Draw:
    """x = cause(z) + u and y = cause(z) + effect(u, e, z), with u, e and z standard normal."""

    def draw(rng: Rng) -> Columns:
        z, (u, e) = rng.normal(size=(given, ROWS)), rng.normal(size=(2, ROWS))
        return named(cause(z) + u, cause(z) + effect(u, e, z), z)

    return draw


def _direct(given: int, effect: Effect) -> Draw:
    """x = z/2 + u and y = z/2 + effect(x, e, z), with z the scaled sum of the given columns."""

    def draw(rng: Rng) -> Columns:
        z, (u, e) = rng.normal(size=(given, ROWS)), rng.normal(size=(2, ROWS))
        cause = z.sum(axis=0) / (2 * max(given, 1) ** 0.5)
        return named(cause + u, cause + effect(cause + u, e, z), z)

    return draw


def _counts(rng: Rng) -> Columns:
    z = rng.normal(size=ROWS)
    x = rng.poisson(np.exp(1 + 0.7 * z))
    return named(x, rng.poisson(np.exp(1 + 0.7 * z + 0.1 * np.log1p(x))), [z])


def _skewed(rng: Rng) -> Columns:
    z, u, e = rng.normal(size=(3, ROWS))
    return named(np.exp(z + u), np.exp(z + 0.12 * u + e), [z])


def _category(effect: Callable[[np.ndarray], np.ndarray]) -> Draw:
    def draw(rng: Rng) -> Columns:
        z, u = rng.normal(size=(2, ROWS))
        return named(z / 2 + u, coin(rng, z + effect(z / 2 + u)), [z])

    return draw


ALTERNATIVES = {
    "linear: 0.1x": _direct(1, lambda x, e, z: 0.1 * x + e),
    "linear: 0.12x, given three": _direct(3, lambda x, e, z: 0.12 * x + e),
    "linear, given a curve": _confounded(1, lambda z: z[0] ** 2, lambda u, e, z: 0.12 * u + e),
    "linear, given a product": _confounded(2, lambda z: z[0] * z[1], lambda u, e, z: 0.12 * u + e),
    "monotone: 0.2 tanh(2x)": _direct(1, lambda x, e, z: 0.2 * np.tanh(2 * x) + e),
    "monotone: skewed": _skewed,
    "monotone: counts": _counts,
    "U shape: 0.15x², nothing given": _direct(0, lambda x, e, z: 0.15 * x**2 + e),
    "U shape: 0.1x²": _direct(1, lambda x, e, z: 0.1 * x**2 + e),
    "U shape: 0.25|x|, given three": _direct(3, lambda x, e, z: 0.25 * np.abs(x) + e),
    "wave: 0.3 cos(2x)": _direct(1, lambda x, e, z: 0.3 * np.cos(2 * x) + e),
    "wave: 0.3 sin(4x)": _direct(1, lambda x, e, z: 0.3 * np.sin(4 * x) + e),
    "variance: exp(0.12x)·e": _direct(1, lambda x, e, z: np.exp(0.12 * x) * e),
    "variance: (1 + 0.3|x|)·e": _direct(1, lambda x, e, z: (1 + 0.3 * np.abs(x)) * e),
    "sign change: 0.15xz": _direct(1, lambda x, e, z: 0.15 * x * z[0] + e),
    "sign change: 0.2x·sign(z₀), given two": _direct(
        2, lambda x, e, z: 0.2 * x * np.sign(z[0]) + e
    ),
    "mixed: coin(z + 0.25x)": _category(lambda x: 0.25 * x),
    "mixed: coin(z + 0.25(x² − 1))": _category(lambda x: 0.25 * (x**2 - 1)),
}


def peer_p_value(method: str, array: np.ndarray) -> float:
    """Of the first two columns given the rest, with causal-learn's default settings."""
    with warnings.catch_warnings(action="ignore"):
        return float(CIT(array, method)(0, 1, list(range(2, array.shape[1]))))


def rates(draw: Draw, runs: int, kci_runs: int, seed: int = 0) -> list[float]:
    """The shares rejected by the default test, the linear one, RCIT and KCI."""
    rng = np.random.default_rng(seed)
    np.random.seed(seed)  # noqa: NPY002  (RCIT draws its features from this generator)
    tables = [draw(rng) for _ in range(runs)]
    arrays = [np.column_stack(list(columns.values())).astype(float) for columns in tables]
    p_values = [
        [tested(columns).p_value for columns in tables],
        [tested(columns, method="linear").p_value for columns in tables],
        [peer_p_value("rcit", array) for array in arrays],
        [peer_p_value("kci", array) for array in arrays[:kci_runs]],
    ]
    return [float(np.mean(np.less_equal(each, _LEVEL))) for each in p_values]


def _table(title: str, draws: dict[str, Draw]) -> np.ndarray:
    runs = f"{ROWS:,} rows, {_RUNS} runs ({_KCI_RUNS} for KCI)"
    heading(f"{title} at {_LEVEL:.0%}, {runs}", "data", "default", "linear", "RCIT", "KCI")
    found = []
    for name, draw in draws.items():
        found.append(rates(draw, _RUNS, _KCI_RUNS))
        row(name.replace("|", "\\|"), *(f"{rate:.0%}" for rate in found[-1]))
    return np.mean(found, axis=0)


def run(networks: Path) -> bool:
    with threadpool_limits(1):
        ours, linear, rcit, kci = _table("Rejections of a false statement", ALTERNATIVES)
        target = f"{ours:.0%} (at least RCIT, {verdict(ours >= rcit)})"
        row("mean", target, f"{linear:.0%}", f"{rcit:.0%}", f"{kci:.0%}")
        _table("Rejections of a true statement", {name: NULLS[name] for name in _PEERS_NULLS})
    return bool(ours >= rcit)
