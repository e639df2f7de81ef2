"""Gibbs updates. Each draws one block of variables from its full conditional.

That reads only the factors that hold a member of the block, and so only its Markov blanket. Where
the blanket has few joint states, the block's conditional is precomputed for all of them.

A block's *choices* are its joint states, and its *terms* are the factors that hold a member.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from perpend._jit import Kernel, small
from perpend._support.arrays import Floats, Longs
from perpend.inference.approximate._gibbs_blocks import Blocks, blocks_of
from perpend.messages import Text
from perpend.models import FactorArrays, Factors, check_cells, cuts_of, spans

_MOST_PRECOMPUTED, _MOST_IN_ALL = 4_096, 1 << 23
"""The most precomputed probabilities for one block, and for all blocks."""
_SLICE = 1 << 20
"""The work of one call of the kernel, which Ctrl-C cannot interrupt."""

_MEMBERS, _CHOICES, _SETTINGS, _TERMS, _OFFSETS, _BLANKET, _PRECOMPUTED = range(7)
"""The columns of `_Plan.cuts`."""

unsigned: Any = np.uint64
"""An unsigned index spares numba its test for a negative one."""


class _Plan(NamedTuple):
    """What the updates read. Block b has the part of each array from `cuts[b]` to `cuts[b + 1]`."""

    cuts: Longs
    members: Longs
    settings: Longs
    """For each choice, the state of each member."""
    terms: Longs
    offsets: Longs
    """For each term and choice, how far the choice moves through the term's cells."""
    blanket: Longs
    blanket_strides: Longs
    """For each variable of the blanket, how far its state moves through `precomputed`."""
    precomputed: Floats


class _Chain(NamedTuple):
    """What the updates of one chain change."""

    states: Longs
    conditional: Floats
    """Room for the conditional of the largest block."""
    sums: Floats
    """For each choice of each block, the sum of its conditional probabilities so far."""


class Sampler:
    """A plan of Gibbs updates. Threads share it, each with a state of its own.

    Attributes
    ----------
    blocks : Blocks
        The variables that are updated together.
    work : int
        A measure of the cost of one sweep.
    """

    def __init__(self, factors: Factors) -> None:
        self.blocks = blocks_of(factors)
        self._plan = plan = _empty_plan(factors, self.blocks)
        self._log_factors = factors.for_kernel(factors.logs())
        counts = np.diff(plan.cuts, axis=0)
        choices, is_precomputed = counts[:, _CHOICES], counts[:, _PRECOMPUTED] > 0
        costs = np.where(is_precomputed, choices, choices * (counts[:, _TERMS] + 4))
        self.work = int(costs.sum()) + 1
        self._most_choices = int(choices.max(initial=1))
        fill = _fill_plan.for_loops(len(plan.offsets) + 10 * len(plan.precomputed))
        fill(plan, self._log_factors, np.zeros(len(factors.sizes), np.int64))

    def run(self, states: Longs, sweeps: int, rng: np.random.Generator, sums: Floats) -> None:
        """Update `states`, adding the conditional of each update to `sums`, an entry a choice."""
        uniforms = rng.random((sweeps, len(self._plan.cuts) - 1))
        chain = _Chain(states, np.empty(self._most_choices), sums)
        _sweep.for_loops(sweeps * self.work)(self._plan, self._log_factors, chain, uniforms)

    def slices(self, sweeps: int) -> Iterator[int]:
        """Split a number of sweeps into parts that each take a moment."""
        most = max(1, _SLICE // self.work)
        return (min(most, sweeps - done) for done in range(0, sweeps, most))


def _empty_plan(factors: Factors, blocks: Blocks) -> _Plan:
    """Find each block's terms and blanket, and make room for what `_fill_plan` computes."""
    count, choices = len(blocks.member_cuts) - 1, np.diff(blocks.choice_cuts)
    member_blocks = np.repeat(np.arange(count), np.diff(blocks.member_cuts))
    entry_cuts, entries = factors.entries
    term_blocks, terms = _listed(member_blocks, blocks.members, entry_cuts, factors.owners[entries])
    blanket_blocks, blanket = _listed(term_blocks, terms, factors.scope_cuts, factors.scopes)
    outside = ~np.isin(blanket_blocks << 32 | blanket, member_blocks << 32 | blocks.members)
    blanket_blocks, blanket = blanket_blocks[outside], blanket[outside]

    # The joint states of a blanket can overflow an integer, so they are counted in logarithms.
    log_cells = np.bincount(blanket_blocks, np.log(factors.sizes[blanket]), count) + np.log(choices)
    few = log_cells < math.log(_MOST_PRECOMPUTED + 0.5)
    cells = np.where(few, np.exp(log_cells.clip(max=30)), 0)
    cells = np.where(cells.cumsum() <= _MOST_IN_ALL, cells.round(), 0).astype(np.int64)
    term_counts = np.bincount(term_blocks, minlength=count)
    check_cells((term_counts * choices).sum(), Text("what.sampler"))

    cuts = np.empty((count + 1, 7), np.int64)
    cuts[:, _MEMBERS] = blocks.member_cuts
    cuts[:, _CHOICES] = blocks.choice_cuts
    cuts[:, _SETTINGS] = blocks.setting_cuts
    cuts[:, _TERMS] = cuts_of(term_counts)
    cuts[:, _OFFSETS] = cuts_of(term_counts * choices)
    cuts[:, _BLANKET] = cuts_of(np.bincount(blanket_blocks, minlength=count))
    cuts[:, _PRECOMPUTED] = cuts_of(cells)
    offsets, precomputed = np.zeros(cuts[-1, _OFFSETS], np.int64), np.empty(cuts[-1, _PRECOMPUTED])
    strides = np.zeros_like(blanket)
    return _Plan(
        cuts, blocks.members, blocks.settings, terms, offsets, blanket, strides, precomputed
    )


def _listed(blocks: Longs, items: Longs, cuts: Longs, targets: Longs) -> tuple[Longs, Longs]:
    """The distinct pairs of a block and a target that one of its items lists, sorted.

    `items[i]` belongs to `blocks[i]`, and item k lists `targets[cuts[k] : cuts[k + 1]]`.
    """
    counts = cuts[items + 1] - cuts[items]
    pairs = np.sort(np.repeat(blocks, counts) << 32 | targets[spans(cuts[items], counts)])
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    return pairs >> 32, pairs & 0xFFFFFFFF


@Kernel
def _fill_plan(plan: _Plan, log_factors: FactorArrays, states: Longs) -> None:
    """Compute the offsets, the strides and the precomputed conditionals. `states` are all 0."""
    for block in range(len(plan.cuts) - 1):
        _fill_offsets(plan, log_factors, block, states)
        _precompute(plan, log_factors, block, states)


@small
def _fill_offsets(plan: _Plan, factors: FactorArrays, block: int, states: Longs) -> None:
    start, stop = plan.cuts[block], plan.cuts[block + 1]
    choices, width = stop[_CHOICES] - start[_CHOICES], stop[_MEMBERS] - start[_MEMBERS]
    for choice in range(choices):
        for i in range(width):
            state = plan.settings[start[_SETTINGS] + choice * width + i]
            states[plan.members[start[_MEMBERS] + i]] = state
        for i in range(stop[_TERMS] - start[_TERMS]):
            factor, place = plan.terms[start[_TERMS] + i], start[_OFFSETS] + i * choices + choice
            for entry in range(factors.scope_cuts[factor], factors.scope_cuts[factor + 1]):
                plan.offsets[place] += states[factors.scopes[entry]] * factors.strides[entry]
    for i in range(start[_MEMBERS], stop[_MEMBERS]):
        states[plan.members[i]] = 0


@small
def _precompute(plan: _Plan, log_factors: FactorArrays, block: int, states: Longs) -> None:
    """Store a block's conditional for each state of its blanket, if it was given room for that."""
    start, stop, sizes = plan.cuts[block], plan.cuts[block + 1], log_factors.sizes
    if start[_PRECOMPUTED] == stop[_PRECOMPUTED]:
        return
    choices = stride = stop[_CHOICES] - start[_CHOICES]
    for i in range(stop[_BLANKET] - 1, start[_BLANKET] - 1, -1):
        plan.blanket_strides[i] = stride
        stride *= sizes[plan.blanket[i]]
    for place in range(start[_PRECOMPUTED], stop[_PRECOMPUTED], choices):
        _conditional(plan, log_factors, block, states, plan.precomputed[place:])
        for i in range(stop[_BLANKET] - 1, start[_BLANKET] - 1, -1):  # Count on to the next state.
            variable = plan.blanket[i]
            states[variable] = (states[variable] + 1) % sizes[variable]
            if states[variable]:
                break


@small
def _conditional(
    plan: _Plan, log_factors: FactorArrays, block: int, states: Longs, result: Floats
) -> None:
    """The probability of each choice of a block, whose members `states` must have at 0."""
    cuts, (_, scope_cuts, scopes, strides, value_cuts, logs) = plan.cuts, log_factors
    choices = unsigned(cuts[block + 1, _CHOICES] - cuts[block, _CHOICES])
    offset = unsigned(cuts[block, _OFFSETS])
    for choice in range(choices):
        result[choice] = 0.0
    for term in range(unsigned(cuts[block, _TERMS]), unsigned(cuts[block + 1, _TERMS])):
        factor = unsigned(plan.terms[term])
        base = value_cuts[factor]
        first, last = unsigned(scope_cuts[factor]), unsigned(scope_cuts[factor + unsigned(1)])
        for entry in range(first, last):
            base += states[unsigned(scopes[entry])] * strides[entry]
        for choice in range(choices):
            result[choice] += logs[unsigned(base + plan.offsets[offset + choice])]
        offset += choices
    top, total = -1e300, 0.0  # If the blanket's state is impossible, all choices get 0.
    for choice in range(choices):
        top = max(top, result[choice])
    for choice in range(choices):
        result[choice] = math.exp(result[choice] - top)
        total += result[choice]
    scale = 1 / max(total, 1.0)
    for choice in range(choices):
        result[choice] *= scale


@Kernel
def _sweep(plan: _Plan, log_factors: FactorArrays, chain: _Chain, uniforms: Floats) -> None:
    """Update every block in turn, once for each row of `uniforms`."""
    cuts, states = plan.cuts, chain.states
    for sweep in range(len(uniforms)):
        for block in range(len(cuts) - 1):
            first, last = unsigned(cuts[block, _MEMBERS]), unsigned(cuts[block + 1, _MEMBERS])
            uniform = uniforms[sweep, block]
            if cuts[block + 1, _PRECOMPUTED] > cuts[block, _PRECOMPUTED]:
                place = _precomputed_place(plan, block, states)
                chosen = _choose(cuts, block, plan.precomputed, place, uniform, chain.sums)
            else:
                for i in range(first, last):
                    states[unsigned(plan.members[i])] = 0
                _conditional(plan, log_factors, block, states, chain.conditional)
                chosen = _choose(cuts, block, chain.conditional, unsigned(0), uniform, chain.sums)
            setting = unsigned(cuts[block, _SETTINGS]) + chosen * (last - first)
            for i in range(last - first):
                states[unsigned(plan.members[first + i])] = plan.settings[setting + i]


@small
def _precomputed_place(plan: _Plan, block: int, states: Longs) -> Any:
    """Where the block's conditional starts in `plan.precomputed`, for this state of its blanket."""
    cuts = plan.cuts
    place = unsigned(cuts[block, _PRECOMPUTED])
    for i in range(unsigned(cuts[block, _BLANKET]), unsigned(cuts[block + 1, _BLANKET])):
        place += unsigned(states[unsigned(plan.blanket[i])] * plan.blanket_strides[i])
    return place


@small
def _choose(
    cuts: Longs, block: int, conditionals: Floats, start: Any, uniform: float, sums: Floats
) -> Any:
    """Draw a choice from the conditional at `start`, and add that conditional to `sums`.

    The last choice that is possible takes what rounding leaves over.
    """
    first = unsigned(cuts[block, _CHOICES])
    cumulative, chosen = 0.0, unsigned(0)
    for choice in range(unsigned(cuts[block + 1, _CHOICES]) - first):
        probability = conditionals[start + choice]
        sums[first + choice] += probability
        chosen = choice if (cumulative <= uniform) & (probability > 0) else chosen
        cumulative += probability
    return chosen
