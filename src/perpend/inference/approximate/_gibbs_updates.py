"""Gibbs updates. Each reads only the factors that hold a member of its block: the Markov blanket.

Where a blanket has few joint states, the block's conditional is tabulated for all of them ahead.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from perpend._jit import Kernel, inlined
from perpend._support.arrays import Floats, Longs
from perpend.inference.approximate._gibbs_blocks import Blocks, blocks_of
from perpend.messages import Text
from perpend.models import Factors, check_cells, cuts_of, spans

_MOST_TABULATED, _MOST_IN_ALL = 4_096, 1 << 23
_SLICE = 1 << 20
"""The work of one call of the kernel, which Ctrl-C cannot interrupt."""

# A block's columns. Each runs to the same column of the next row. A *term* is one of its factors.
_MEMBERS, _CHOICES, _SETTINGS, _TERMS, _OFFSETS, _BLANKET, _TABLE = range(7)


class Sampler:
    """Threads share it, each with a state of its own."""

    def __init__(self, factors: Factors, blocks: Blocks | None = None) -> None:
        self.blocks = blocks = blocks or blocks_of(factors)
        count, choices = len(blocks.member_cuts) - 1, np.diff(blocks.choice_cuts)
        of_member = np.repeat(np.arange(count), np.diff(blocks.member_cuts))
        of_term, terms = _reached(of_member, blocks.members, *factors.entries, factors.owners)
        everyone = np.arange(len(factors.scopes))
        of_near, near = _reached(of_term, terms, factors.scope_cuts, everyone, factors.scopes)
        outside = ~np.isin(of_near << 32 | near, of_member << 32 | blocks.members)
        of_near, near = of_near[outside], near[outside]

        log_cells = np.bincount(of_near, np.log(factors.sizes[near]), count) + np.log(choices)
        cells = np.where(
            log_cells < math.log(_MOST_TABULATED + 0.5), np.exp(log_cells.clip(max=30)), 0
        )
        cells = np.where(cells.cumsum() <= _MOST_IN_ALL, cells.round(), 0).astype(np.int64)
        term_counts = np.bincount(of_term, minlength=count)
        check_cells((term_counts * choices).sum(), Text("what.sampler"))
        columns = [blocks.member_cuts, blocks.choice_cuts, blocks.setting_cuts]
        columns += map(
            cuts_of,
            (term_counts, term_counts * choices, np.bincount(of_near, minlength=count), cells),
        )
        rows = np.stack(columns, axis=1)
        self.work = int(np.where(cells > 0, choices, choices * (term_counts + 4)).sum()) + 1
        """Of one sweep."""
        self._widest = int(choices.max(initial=1))
        offsets, table = np.zeros(rows[-1, _OFFSETS], np.int64), np.empty(rows[-1, _TABLE])
        scopes = factors.scope_cuts, factors.scopes, factors.strides, factors.value_cuts
        plan = (
            rows,
            blocks.members,
            blocks.settings,
            terms,
            offsets,
            near,
            np.zeros_like(near),
            factors.sizes,
        )
        self._arrays = *plan, *scopes, factors.logs(), table
        states = np.zeros(len(factors.sizes), np.int64)
        _prepare.for_loops(len(offsets) + 10 * len(table))(*self._arrays, states)

    def run(self, states: Longs, sweeps: int, rng: np.random.Generator, sums: Floats) -> None:
        """Update `states`, adding the conditional of each update to `sums`, an entry a choice."""
        count = len(self.blocks.member_cuts) - 1
        chances = rng.random((sweeps, count))
        run = _sweep.for_loops(sweeps * self.work)
        run(*self._arrays, states, chances, np.empty(self._widest), sums)

    def slices(self, sweeps: int) -> Iterator[int]:
        """That many sweeps, in parts that each take a moment."""
        most = max(1, _SLICE // self.work)
        return (min(most, sweeps - done) for done in range(0, sweeps, most))


def _reached(
    blocks: Longs, items: Longs, cuts: Longs, places: Longs, targets: Longs
) -> tuple[Longs, Longs]:
    """The distinct pairs of a block and a target that one of its items lists, sorted."""
    counts = cuts[items + 1] - cuts[items]
    pairs = np.sort(np.repeat(blocks, counts) << 32 | targets[places[spans(cuts[items], counts)]])
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    return pairs >> 32, pairs & 0xFFFFFFFF


@inlined
def _conditional(
    rows: Longs,
    block: int,
    terms: Longs,
    offsets: Longs,
    scope_cuts: Longs,
    scopes: Longs,
    strides: Longs,
    value_cuts: Longs,
    logs: Floats,
    states: Longs,
    chances: Floats,
) -> None:
    """The chance of each choice of a block, whose members `states` must have at 0."""
    at = np.uint64
    choices, offset = (
        at(rows[block + 1, _CHOICES] - rows[block, _CHOICES]),
        at(rows[block, _OFFSETS]),
    )
    for choice in range(choices):
        chances[choice] = 0.0
    for term in range(at(rows[block, _TERMS]), at(rows[block + 1, _TERMS])):
        factor = at(terms[term])
        base = value_cuts[factor]
        for entry in range(at(scope_cuts[factor]), at(scope_cuts[factor + at(1)])):
            base += states[at(scopes[entry])] * strides[entry]
        for choice in range(choices):
            chances[choice] += logs[at(base + offsets[offset + choice])]
        offset += choices
    top, total = -1e300, 0.0
    for choice in range(choices):
        top = max(top, chances[choice])
    for choice in range(choices):
        chances[choice] = math.exp(chances[choice] - top)
        total += chances[choice]
    share = 1 / max(total, 1.0)
    for choice in range(choices):
        chances[choice] *= share


@Kernel
def _prepare(
    rows: Longs,
    members: Longs,
    settings: Longs,
    terms: Longs,
    offsets: Longs,
    near: Longs,
    steps: Longs,
    sizes: Longs,
    scope_cuts: Longs,
    scopes: Longs,
    strides: Longs,
    value_cuts: Longs,
    logs: Floats,
    table: Floats,
    states: Longs,
) -> None:
    """Fill the `table`, the `steps` by which a blanket's states move through it, and the
    `offsets` by which a choice moves through a term."""
    for block in range(len(rows) - 1):
        row, end = rows[block], rows[block + 1]
        choices, width = end[_CHOICES] - row[_CHOICES], end[_MEMBERS] - row[_MEMBERS]
        for choice in range(choices):
            for i in range(width):
                states[members[row[_MEMBERS] + i]] = settings[row[_SETTINGS] + choice * width + i]
            for i in range(end[_TERMS] - row[_TERMS]):
                factor, place = terms[row[_TERMS] + i], row[_OFFSETS] + i * choices + choice
                for entry in range(scope_cuts[factor], scope_cuts[factor + 1]):
                    offsets[place] += states[scopes[entry]] * strides[entry]
        for i in range(row[_MEMBERS], end[_MEMBERS]):
            states[members[i]] = 0
        step = choices if end[_TABLE] > row[_TABLE] else 0
        for i in range(end[_BLANKET] - 1, row[_BLANKET] - 1, -1):
            steps[i], step = step, step * sizes[near[i]]
        for start in range(row[_TABLE], end[_TABLE], choices):
            into = table[start:]
            _conditional(
                rows,
                block,
                terms,
                offsets,
                scope_cuts,
                scopes,
                strides,
                value_cuts,
                logs,
                states,
                into,
            )
            for i in range(end[_BLANKET] - 1, row[_BLANKET] - 1, -1):
                states[near[i]] = (states[near[i]] + 1) % sizes[near[i]]
                if states[near[i]]:
                    break


@Kernel
def _sweep(
    rows: Longs,
    members: Longs,
    settings: Longs,
    terms: Longs,
    offsets: Longs,
    near: Longs,
    steps: Longs,
    sizes: Longs,
    scope_cuts: Longs,
    scopes: Longs,
    strides: Longs,
    value_cuts: Longs,
    logs: Floats,
    table: Floats,
    states: Longs,
    chances: Floats,
    fresh: Floats,
    sums: Floats,
) -> None:
    at: Any = np.uint64  # Unsigned places spare numba its test for negative ones.
    for sweep in range(len(chances)):
        for block in range(len(rows) - 1):
            first, last = at(rows[block, _MEMBERS]), at(rows[block + 1, _MEMBERS])
            tally = at(rows[block, _CHOICES])
            choices = at(rows[block + 1, _CHOICES]) - tally
            goal, reached, chosen = chances[sweep, block], 0.0, at(0)
            # The last choice that is possible takes what rounding leaves over.
            if rows[block + 1, _TABLE] > rows[block, _TABLE]:
                place = at(rows[block, _TABLE])
                for i in range(at(rows[block, _BLANKET]), at(rows[block + 1, _BLANKET])):
                    place += at(states[at(near[i])] * steps[i])
                for choice in range(choices):
                    chance = table[place + choice]
                    sums[tally + choice] += chance
                    chosen = choice if (reached <= goal) & (chance > 0) else chosen
                    reached += chance
            else:
                for i in range(first, last):
                    states[members[i]] = 0
                _conditional(
                    rows,
                    block,
                    terms,
                    offsets,
                    scope_cuts,
                    scopes,
                    strides,
                    value_cuts,
                    logs,
                    states,
                    fresh,
                )
                for choice in range(choices):
                    sums[tally + choice] += fresh[choice]
                    chosen = choice if (reached <= goal) & (fresh[choice] > 0) else chosen
                    reached += fresh[choice]
            setting = at(rows[block, _SETTINGS]) + chosen * (last - first)
            for i in range(last - first):
                states[at(members[first + i])] = settings[setting + i]
