"""Gibbs chains, and their convergence diagnostics.

An estimate is Rao-Blackwellised: it is the mean of the conditionals that the updates drew from,
which varies less than a count of the draws. Each chain is cut into batches. The spread of their
means gives the standard error, and the spread between the halves of the chains gives the split
R-hat (Gelman and Rubin 1992).
"""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from perpend._jit import usable_cores
from perpend._support.arrays import Floats, Longs
from perpend._support.progress import progress
from perpend.inference._evidence import Evidence
from perpend.inference.approximate._gibbs_blocks import Blocks
from perpend.inference.approximate._gibbs_updates import Sampler
from perpend.inference.approximate._initial_states import possible_states
from perpend.messages import Text
from perpend.models import Factors, check_cells, spans

BATCHES = 16
MOST_R_HAT, LEAST_ESS = 1.01, 400

_PROBES, _PROBE_SWEEPS = 16, 20
"""So many likely states, and as many arbitrary ones, are tried briefly as starts. The chains take
those that end up farthest apart, so that R-hat sees the modes that any of them has found."""

_Report = Callable[[int], None]
"""Told how many more sweeps are done."""


class Chains(NamedTuple):
    """The outcome of Gibbs sampling."""

    marginals: Floats
    errors: Floats
    r_hat: Floats
    """For each variable, the worst of its states'. So too `ess`."""
    ess: Floats
    irreducible: bool
    """Whether every possible state can be reached for certain."""
    updates: int
    means: Floats
    """The estimates by chain, batch and state. `cuts` tells where each variable's states start."""
    cuts: Longs


def run_chains(evidence: Evidence, chains: int, draws: int, rng: np.random.Generator) -> Chains:
    """Run chains in parallel. Each makes `draws` sweeps, after a burn-in of a fifth as many."""
    factors = evidence.reduced_factors()
    if factors.sizes.min() == 1:  # This takes the variables with one state out of the scopes.
        factors = factors.at(np.full(len(factors.sizes), -1))
    check_cells((chains + 2) * BATCHES * int(factors.state_cuts[-1]), Text("what.chains"))
    count = max(chains, _PROBES)
    probes = np.concatenate(
        [possible_states(evidence, count, rng, likely) for likely in (True, False)]
    )
    sampler, stopped = Sampler(factors), threading.Event()
    choices, targets = _tallies(factors, sampler.blocks)

    def advance(
        states: Longs, sweeps: int, own: np.random.Generator, report: _Report | None = None
    ) -> Floats:
        """Make some sweeps, and return the marginals that they estimate."""
        sums = np.zeros(sampler.blocks.choice_cuts[-1])
        for part in sampler.slices(sweeps):
            if stopped.is_set():
                break
            sampler.run(states, part, own, sums)
            if report:
                report(part)
        return np.asarray(np.bincount(targets, sums[choices], factors.state_cuts[-1]) / sweeps)

    brief = min(_PROBE_SWEEPS, draws // BATCHES)
    estimates = []
    for probe in probes:
        advance(probe, brief, rng)
        estimates.append(advance(probe, brief, rng))
    starts = probes[_far_apart(np.array(estimates), chains)]
    lengths = np.diff(np.arange(BATCHES + 1) * draws // BATCHES).tolist()
    means = np.zeros((chains, BATCHES, factors.state_cuts[-1]))

    def run(report: _Report, chain: int, own: np.random.Generator) -> None:
        advance(starts[chain], draws // 5, own, report)
        for batch, sweeps in enumerate(lengths):
            means[chain, batch] = advance(starts[chain], sweeps, own, report)

    all_sweeps = chains * (draws + draws // 5)
    with (
        progress(Text("gibbs.progress"), all_sweeps) as report,
        ThreadPoolExecutor(min(chains, usable_cores())) as pool,
    ):
        try:
            list(pool.map(partial(run, report), range(chains), rng.spawn(chains)))
        finally:
            stopped.set()
    means[:, :, factors.state_cuts[:-1][factors.sizes == 1]] = 1
    updates = all_sweeps * (len(sampler.blocks.member_cuts) - 1)
    return Chains(
        *_summary(means, factors, chains * draws),
        sampler.blocks.irreducible,
        updates,
        means,
        factors.state_cuts,
    )


def _far_apart(points: Floats, count: int) -> list[int]:
    """The first point, then each time the one that is farthest from those before it."""
    chosen, distances = [0], np.full(len(points), np.inf)
    while len(chosen) < count:
        distances = np.minimum(distances, np.square(points - points[chosen[-1]]).sum(axis=1))
        chosen.append(int(distances.argmax()))
    return chosen


def _tallies(factors: Factors, blocks: Blocks) -> tuple[Longs, Longs]:
    """Pairs of a block's choice and a variable's state whose probability includes that choice's.

    A variable that is in several blocks is estimated from the first.
    """
    variables, places = np.unique(blocks.members, return_index=True)
    block = np.searchsorted(blocks.member_cuts, places, side="right") - 1
    counts, widths = np.diff(blocks.choice_cuts)[block], np.diff(blocks.member_cuts)[block]
    first = blocks.setting_cuts[block] + places - blocks.member_cuts[block]
    steps = spans(np.zeros_like(counts), counts)
    states = blocks.settings[np.repeat(first, counts) + steps * np.repeat(widths, counts)]
    choices = np.repeat(blocks.choice_cuts[block], counts) + steps
    return choices, np.repeat(factors.state_cuts[variables], counts) + states


def _summary(means: Floats, factors: Factors, draws: int) -> tuple[Floats, Floats, Floats, Floats]:
    """The marginals and their standard errors; and each variable's R-hat and effective size."""
    chains, cuts = len(means), factors.state_cuts[:-1]
    marginals = means.mean(axis=(0, 1)).clip(0, 1)
    halves = means.reshape(2 * chains, BATCHES // 2, -1).mean(axis=1).clip(0, 1)
    between, within = halves.var(axis=0, ddof=1), (halves * (1 - halves)).mean(axis=0)
    # Where batches are too short to forget each other, the halves show the larger error.
    by_batches = means.reshape(chains * BATCHES, -1).var(axis=0, ddof=1) / (chains * BATCHES)
    variance = np.maximum(by_batches, between / (2 * chains))
    moved = variance > 1e-24
    r_hat = np.sqrt(1 + np.where(moved, between, 0) / np.maximum(within, 1e-300))
    ess = np.where(moved, marginals * (1 - marginals) / np.maximum(variance, 1e-24), draws)
    worst_r_hat = np.maximum.reduceat(r_hat, cuts)
    worst_r_hat[worst_r_hat > 1e6] = np.inf  # Chains that never move, and disagree.
    least_ess = np.minimum.reduceat(ess.clip(max=draws), cuts)
    return marginals, np.where(moved, np.sqrt(variance), 0), worst_r_hat, least_ess
