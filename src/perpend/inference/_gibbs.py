"""Gibbs chains, and how far to trust them.

An estimate is the mean of the conditionals that the updates drew from, which varies less than a
count of the draws. Each chain is cut into batches. The spread of their means gives the standard
error, and the spread between the halves of the chains gives R-hat (Gelman and Rubin 1992).
"""

import threading
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from perpend._jit import usable_cores
from perpend.graphs.arrays import Floats, Longs
from perpend.inference._blocks import Blocks
from perpend.inference._evidence import Evidence
from perpend.inference._sampler import Sampler
from perpend.inference._starts import possible_states
from perpend.messages import Text
from perpend.models import Factors, check_cells, spans

BATCHES = 16
MOST_R_HAT, LEAST_ESS = 1.01, 400


class Chains(NamedTuple):
    marginals: Floats
    errors: Floats
    r_hat: Floats
    """For each variable, the worst of its states'. So too `ess`."""
    ess: Floats
    whole: bool
    """Whether every possible state can be reached for certain."""
    updates: int


def run_chains(evidence: Evidence, chains: int, draws: int, rng: np.random.Generator) -> Chains:
    """Each chain makes `draws` sweeps, after a fifth as many that are thrown away."""
    factors = evidence.absorbed()
    factors = factors.at(np.full(len(factors.sizes), -1)) if factors.sizes.min() == 1 else factors
    check_cells(chains * BATCHES * int(factors.state_cuts[-1]), Text("what.chains"))
    starts = possible_states(evidence, chains, rng)
    sampler, stopped = Sampler(factors), threading.Event()
    choices, targets = _tallies(factors, sampler.blocks)
    lengths = np.diff(np.arange(BATCHES + 1) * draws // BATCHES).tolist()
    means = np.zeros((chains, BATCHES, factors.state_cuts[-1]))

    def run(chain: int, own: np.random.Generator) -> None:
        states = starts[chain].copy()
        for batch, sweeps in enumerate([draws // 5, *lengths], -1):
            sums = np.zeros(sampler.blocks.choice_cuts[-1])
            for part in sampler.slices(sweeps):
                if stopped.is_set():
                    return
                sampler.run(states, part, own, sums)
            if batch >= 0:
                means[chain, batch] = np.bincount(targets, sums[choices], means.shape[2]) / sweeps

    with ThreadPoolExecutor(min(chains, usable_cores())) as pool:
        try:
            list(pool.map(run, range(chains), rng.spawn(chains)))
        finally:
            stopped.set()
    means[:, :, factors.state_cuts[:-1][factors.sizes == 1]] = 1
    updates = chains * (draws + draws // 5) * (len(sampler.blocks.member_cuts) - 1)
    return Chains(*_summary(means, factors, chains * draws), sampler.blocks.whole, updates)


def _tallies(factors: Factors, blocks: Blocks) -> tuple[Longs, Longs]:
    """Pairs of a choice and a state that it counts for. A variable's first block speaks for it."""
    variables, places = np.unique(blocks.members, return_index=True)
    block = np.searchsorted(blocks.member_cuts, places, side="right") - 1
    counts, widths = np.diff(blocks.choice_cuts)[block], np.diff(blocks.member_cuts)[block]
    first = blocks.setting_cuts[block] + places - blocks.member_cuts[block]
    steps = spans(np.zeros_like(counts), counts)
    states = blocks.settings[np.repeat(first, counts) + steps * np.repeat(widths, counts)]
    choices = np.repeat(blocks.choice_cuts[block], counts) + steps
    return choices, np.repeat(factors.state_cuts[variables], counts) + states


def _summary(means: Floats, factors: Factors, draws: int) -> tuple[Floats, Floats, Floats, Floats]:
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
    worst = np.maximum.reduceat(r_hat, cuts), np.minimum.reduceat(ess.clip(max=draws), cuts)
    return (
        marginals,
        np.where(moved, np.sqrt(variance), 0),
        np.where(worst[0] > 1e6, np.inf, worst[0]),
        worst[1],
    )
